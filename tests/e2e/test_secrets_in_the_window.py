"""Markers are typed into the real dialogs. None is then on screen, or in anything that the window has written."""

import json
import random

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QTextEdit

from agent.messages import ToolResult
from desktop import crashes
from desktop.dialogs.model_setup import ModelSetup
from desktop.dialogs.speech_setup import SpeechSetup
from desktop.dialogs.tools import ToolsDialog
from desktop.dialogs.transfer import TransferDialog
from tests.fakes.files import stored_bytes
from tests.fakes.mcp_echo import TOOLS
from tests.faults.seeds import seeds
from tests.secret_world import secret_world
from tests.waiting import until
from tests.window_fixtures import launch


@pytest.fixture
def world(seed, tmp_path, server, web, monkeypatch, caplog):
    with secret_world(seed, tmp_path, server, web, monkeypatch, caplog) as world:
        yield world


def fill(fields):
    for field, text in fields.items():
        field.clear()
        QTest.keyClicks(field, text)


def save_as(parent, path):
    dialog = next(it for it in parent.findChildren(QFileDialog) if it.isVisible())
    dialog.fileSelected.emit(str(path))
    dialog.close()
    return until(path.exists)


def read_the_screen(world):
    for widget in QApplication.allWidgets():
        shown = [widget.toolTip(), widget.windowTitle()]
        if isinstance(widget, QTextEdit | QPlainTextEdit):
            shown.append(widget.toPlainText())
        elif isinstance(widget, QLabel | QLineEdit):
            shown.append(widget.displayText() if isinstance(widget, QLineEdit) else widget.text())
        if any(shown):
            world.markers.search(f"a {type(widget).__name__}", shown, meant=["PDF text"])


async def set_up_the_models(user, world):
    marker, settings = world.markers, lambda: user.session.engine.settings
    user.window.commands["set_up_model"].trigger()
    form = user.window.findChild(ModelSetup).server
    fill({form.key: marker("model key")})
    user.click(form.save)
    await until(lambda: settings().servers[0].has_key)

    user.window.commands["set_up_speech"].trigger()
    speech = user.window.findChild(SpeechSetup)
    user.click(speech.tabs.buttons[1])
    fill({speech.address: world.speech.url, speech.key: marker("speech key"), speech.model: "ears"})
    user.click(speech.test)
    await until(lambda: "You sent" in speech.status.text())
    read_the_screen(world)
    user.click(speech.save)
    await until(lambda: settings().speech_url)


async def set_up_the_tools(user, world):
    marker, engine = world.markers, user.session.engine
    user.window.commands["tools"].trigger()
    dialog = user.window.findChild(ToolsDialog)

    def turn_to(name):
        user.click(dialog.tabs.buttons[list(dialog.pages).index(name)])
        return dialog.pages[name]

    web = turn_to("Web")
    for service, kind in (("Serper", "search key"), ("Jina", "Jina key")):
        fill({web.keys[service]: f"{marker(kind)}\r"})
        await until(lambda service=service: service in engine.settings.web_keys)
    fill({web.searxng: f"https://{marker.login('SearXNG')}@searx.test\r"})
    assert "Not saved" in web.status.text()
    web.searxng.clear()

    pictures = turn_to("Pictures")
    pictures.api.setCurrentText("OpenAI-compatible")
    fill({pictures.address: world.pictures, pictures.key: marker("picture key")})
    user.click(pictures.save)
    await until(lambda: engine.settings.image_service)

    page = turn_to("MCP servers")
    for name in ("local", "keyed", "login"):
        user.click(next(it for it in page.findChildren(QPushButton) if it.isVisible() and it.text() == page.add.text()))
        page.editor.json.setPlainText(json.dumps({name: world.mcp_servers()[name]}))
        user.click(page.editor.save)
        await until(lambda: not page.editor and page.details.approve.isVisible())
        user.click(page.details.approve)
        await until(page.details.resources.count)
        read_the_screen(world)
    dialog.accept()


@pytest.mark.parametrize("seed", seeds(quick=1, long=10))
async def test_through_the_window(world, seed, server, tmp_path, home, strict_qt, caplog, capfd):
    marker, chance = world.markers, random.Random(seed)
    async with launch(server) as user:
        window, engine = user.window, user.session.engine
        await set_up_the_models(user, world)
        await set_up_the_tools(user, world)

        window.chat.composer.box.insertPlainText(f"What does {world.link} say? ")
        await until(lambda: b"What does" in stored_bytes(home))  # as a draft
        user.click(window.chat.composer.link_offer)
        user.drop(world.locked)
        await until(window.files.password.isVisible)
        QTest.keyClicks(window.files.password, world.password)
        QTest.keyClick(window.files.password, Qt.Key.Key_Return)
        await until(lambda: len(user.session.chat.files.ready) == 2)

        async def allow(_call):
            return True

        user.session.chat.approve = allow
        for command in ("web", "show_trace"):
            window.commands[command].trigger()
        calls = [(f"{name}-{chance.choice(TOOLS)}", {}) for name in engine.mcp.servers]
        calls += [("search", {"query": "first tea"}), ("image_gen", {"prompt": "Tea"})]
        world.script_calls(*calls)
        await user.ask("And the vault?")
        assert len(user.session.chat.turns[-1].all(ToolResult)) == len(calls)
        world.script_refusal(chance.choice([200, 400, 401]))
        await user.ask("And now?")
        read_the_screen(world)

        for kind in ("pdf", "docx", "md", "json"):
            window.commands[f"export_{kind}"].trigger()
            await save_as(window, tmp_path / f"chat.{kind}")
        window.commands["back_up"].trigger()
        user.click((transfer := window.findChild(TransferDialog)).go)
        await save_as(transfer, tmp_path / "backup.zip")
        with crashes.caught((reports := []).append):
            QTimer.singleShot(0, lambda: {}[marker("model key")])
            marker.search("a crash report", await until(lambda: reports))
        world.search_everything()  # while the database's log is there

    marker.search("the log", caplog.text)
    marker.search("the output", capfd.readouterr())
    assert world.search_everything() == []
    assert {"model key", "speech key", "search key", "picture key", "link password", "MCP header"} <= world.sent()
