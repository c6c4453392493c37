import json
import threading
from contextlib import closing

import pytest
from PySide6.QtWidgets import QMessageBox

from agent.models.builtin.catalogue import catalogue, memory_gb, recommended
from agent.storage.settings import Server
from desktop.dialogs.model_setup import ModelSetup
from desktop.panes.cards import NoticeCard
from desktop.widgets.rows import RowButton
from tests.fakes.backends import backend_server
from tests.fakes.files import write_text
from tests.fakes.hub import Hub
from tests.fakes.server import refuse, say
from tests.waiting import until


@pytest.fixture
def serve(monkeypatch):
    hubs = []

    def serve(content):
        hubs.append(hub := Hub(recommended(memory_gb()), content))
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("MODELSCOPE_ENDPOINT", hub.url)
        return hub

    yield serve
    for hub in hubs:
        hub.close()


def open_setup(user):
    user.window.commands["set_up_model"].trigger()
    return user.window.findChild(ModelSetup)


async def test_one_click_gets_a_model_that_answers(gguf, newcomer, serve, short_pdf):
    hub, chat = serve(gguf.read_bytes()), newcomer.window.chat
    offer = await until(lambda: chat.welcome.offer and chat.welcome.offer.isVisible() and chat.welcome.offer)
    assert f"({hub.offer.gigabytes} GB)" in offer.get.text() and not hub.starts
    newcomer.click(offer.get)
    await until(lambda: chat.model_bar.badge.text() == "On this computer · built in")
    await newcomer.attach(short_pdf)
    await newcomer.send("What did the solar drying house cost?")
    await until(lambda: not newcomer.session.chat.busy, seconds=100)  # a real model, on a shared processor
    await newcomer.answered()
    assert "1,577" in newcomer.reply.answer.toPlainText()


async def test_a_download_can_be_paused_resumed_and_deleted(newcomer, serve):
    hub = serve(b"GGUF" * 1_000_000)
    hub.cut_after, hub.hold = 2_500_000, threading.Event()
    row = open_setup(newcomer).built_in.rows[catalogue().index(hub.offer)]
    newcomer.click(row.act)
    await until(lambda: newcomer.session.models.downloads.state(hub.offer).share)
    newcomer.click(row.act)
    await until(lambda: row.act.text() == "Resume")
    hub.cut_after = None
    newcomer.click(row.act)
    await until(lambda: row.act.text() == "In use")
    assert hub.starts[1] > 0

    newcomer.click(row.delete)
    next(button for button in row.findChild(QMessageBox).buttons() if button.text() == "Delete").click()
    await until(lambda: row.act.text() == "Download")
    assert not list(newcomer.session.engine.paths.models.iterdir())
    assert newcomer.window.chat.model_bar.picker.text() == "No model"


async def test_servers_are_looked_for_only_on_a_click(newcomer, home):
    with closing(backend_server("lmstudio", "qwen3-4b")) as studio:
        ports = {"ollama": [], "sglang": [], "vllm": [], "llamacpp": [], "lmstudio": [studio.port]}
        write_text(
            home / "profiles.toml", "\n".join(f"[backends.{k}]\nports = {json.dumps(v)}" for k, v in ports.items())
        )
        dialog = open_setup(newcomer)
        newcomer.click(dialog.tabs.buttons[1])
        assert not studio.headers
        newcomer.click(dialog.server.find_servers)
        await until(lambda: "Found LM Studio" in dialog.server.status.text())
        newcomer.click(dialog.server.save)
        await until(lambda: newcomer.session.engine.settings.model == "qwen3-4b")


async def test_the_picker_changes_server_mid_chat_and_the_meter_follows(user, server):
    server.script(say("One.", usage={"prompt_tokens": 12_000, "completion_tokens": 100}))
    await user.ask("First")
    bar = user.window.chat.model_bar
    assert bar.meter.text() == "12k / 32k"
    with closing(backend_server("sglang", "qwq-32b", window=8192)) as other:
        settings = user.session.engine.settings
        await user.session.engine.change_settings(servers=(*settings.servers, Server(other.url, ("qwq-32b",))))
        user.click(bar.picker)
        next(action for action in bar.menu.actions() if action.text() == "qwq-32b").trigger()
        bar.menu.close()
        await until(lambda: user.window.chat.composer.thinking.text() == "Thinking: always, for this model")
        await user.ask("Second")
        assert other.requests[0]["messages"][2]["content"] == "One." and bar.meter.text().endswith("/ 8k")
    assert "always thinks" in user.turn.findChild(NoticeCard).text.text()


async def test_the_menus_budget_reaches_the_server(user, server):
    user.press("Ctrl+T")
    user.window.commands["budget_1024"].trigger()
    await user.ask("Hi")
    assert server.requests[0]["thinking_token_budget"] == 1024


async def test_a_wait_is_visible_and_the_passages_show_meanwhile(user, server, tmp_path):
    go_on = threading.Event()
    progress = 'data: {"prompt_progress": {"total": 300, "cache": 100, "processed": 200}}'
    server.script(
        refuse(429, "Slow down", headers={"Retry-After": "1"}), {"deltas": [progress, go_on, {"content": "Ok"}]}
    )
    await user.attach(write_text(tmp_path / "a.txt", "Text."))
    await user.send("Hi")
    await until(lambda: "Trying again in 1 s" in user.turn.status.text())
    await until(lambda: "reading: 50%" in user.turn.status.text())
    await until(lambda: [it for it in user.turn.search.findChildren(RowButton) if it.text() == "a.txt, line 1"])
    go_on.set()
    await user.answered()
