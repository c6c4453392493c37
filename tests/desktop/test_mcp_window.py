"""MCP in the window: the page, a form in the chat, and slash commands."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from agent.messages import ToolResult
from agent.tools.mcp.config import parse_servers
from agent.workspace import Form
from desktop.dialogs.mcp_page import McpPage
from desktop.state import mcp
from tests.fakes.mcp import plain
from tests.fakes.mcp_guarded import agree, guarded
from tests.fakes.server import call, say
from tests.waiting import until
from tests.window_fixtures import launch


@pytest.fixture
async def page(user):
    page = McpPage(user.session)
    page.setParent(user.window)
    page.resize(720, 520)
    page.show()
    return page


async def connect(user):
    saved = user.session.engine.mcp
    await saved.add(parse_servers({"tea": plain()}))
    await saved.approve(saved.servers["tea"])
    await until(lambda: saved.prompts)


async def save_and_approve(user, page):
    user.click(page.editor.save)
    await until(lambda: not page.editor and page.details.approve.isVisible())
    user.click(page.details.approve)


async def test_from_pasted_json_to_an_attached_resource(user, page):
    user.click(page.add)
    page.editor.json.setPlainText("{oops")
    user.click(page.editor.save)
    assert "not valid JSON" in await until(page.editor.problem.text)
    page.editor.json.setPlainText(json.dumps({"servers": {"tea": plain(env={"API_KEY": "${input:tea-key}"})}}))
    await save_and_approve(user, page)

    details = page.details
    assert "mcp_plain.py" in details.command.toPlainText()
    await until(lambda: details.server.state == "incomplete")
    (box,) = details.secrets.inputs.values()
    assert box.accessibleName() == "tea-key"
    QTest.keyClicks(box, "sesame")
    QTest.keyClick(box, Qt.Key.Key_Return)
    await until(details.resources.count)
    assert "until you quit" in page.notice.text()
    assert page.list.item(0).text() == "tea\n9 tools"

    details.tools.item(0).setCheckState(Qt.CheckState.Unchecked)
    await until(lambda: details.server.config.disabled_tools == ("ask",))
    user.click(details.tabs.buttons[1])
    user.click(details.attach)
    await until(lambda: user.session.chat.files.ready)
    await user.ask("How large was the harvest?")
    assert [(it.file, it.text) for it in user.session.chat.passages.values()] == [
        ("harvest.txt", "The harvest came to 412 tonnes.")
    ]

    user.click(details.remove)
    user.click(next(it for it in page.findChild(QMessageBox).buttons() if it.text() == "Remove"))
    await until(lambda: page.details is None)
    await user.session.engine.mcp.start()  # which waits its turn behind the removal
    assert json.loads(user.session.engine.paths.mcp.read_text()) == {"mcpServers": {}}


async def test_an_edited_command_is_shown_again(user, page):
    await connect(user)
    user.click(page.details.edit)
    page.editor.tabs.choose(1)
    page.editor.target.insert(" --verbose")
    page.editor.pairs.setPlainText("API_KEY=sesame")
    await save_and_approve(user, page)
    assert page.details.command.toPlainText().endswith("--verbose\nAPI_KEY=••••")
    await until(page.details.tools.count)


async def test_the_browser_opens_only_for_the_sign_in_button(user, page, monkeypatch):
    opened = []
    monkeypatch.setattr(mcp.QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    with guarded() as url:
        user.click(page.add)
        page.editor.tabs.choose(1)
        page.editor.name.setText("cloud")
        page.editor.target.setText(url)
        await save_and_approve(user, page)
        await until(page.details.sign_in.isVisible)
        assert not opened
        user.click(page.details.sign_in)
        await agree(Form("", "", {}, (await until(lambda: opened))[0]))
        await until(page.details.sign_out.isVisible)


async def test_a_form_in_the_chat(user, server):
    async def allow(call):
        return True

    await connect(user)
    fields = {
        "seats": {"type": "integer", "minimum": 1},
        "tea": {"type": "string", "enum": ["green", "black"], "default": "black"},
        "milk": {"type": "boolean"},
    }
    question = {"message": "Book?", "requestedSchema": {"type": "object", "properties": fields, "required": ["seats"]}}
    user.session.chat.approve, cards = allow, user.window.chat.transcript.forms.cards
    server.script(call(("tea-ask", question)), say("Done."), call(("tea-ask", question)))
    await user.send("Book a table")
    (card,) = await until(lambda: list(cards.values()))
    assert user.turn.status.text().startswith("Waiting for you")
    user.click(card.accept)
    assert card.problem.text() == "seats is needed."
    card.inputs["seats"].setText("4")
    user.click(card.accept)
    await user.answered()
    (result,) = user.session.chat.turns[0].all(ToolResult)
    assert json.loads(result.text)["content"] == {"seats": 4, "tea": "black", "milk": False}

    await user.send("Again")
    await until(lambda: cards)
    user.session.chat.stop()
    await until(lambda: not cards)
    await user.answered()


async def test_saved_servers_start_with_the_window_and_offer_their_prompts(server, strict_qt):
    async with launch(server) as user:
        await connect(user)
    async with launch(server) as user:
        await until(lambda: user.session.engine.mcp.prompts)
        box, commands = user.window.chat.composer.box, user.window.chat.composer.commands
        QTest.keyClicks(box, "/")
        assert commands.list.count() == 2
        QTest.keyClick(box, Qt.Key.Key_Down)
        QTest.keyClick(box, Qt.Key.Key_Return)
        commands.card.inputs["topic"].setText("the lease")
        user.click(commands.card.accept)
        await until(lambda: box.toPlainText() == "Please review the lease.")
        assert not user.session.chat.turns

        box.clear()
        await user.ask("/etc/hosts is what?")
        assert user.session.chat.turns[0].question == "/etc/hosts is what?"
