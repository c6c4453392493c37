"""A tour of every view and dialog of the real window, for the screenshots and the accessibility tests.

Dialogs are found through the table of actions, so a new one joins the tour by itself.
"""

import asyncio
import re
import threading

from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

import resources
from agent import BaseTool, register_tool
from agent.messages import ToolResult
from agent.tools.mcp.config import parse_servers
from desktop.actions import COMMANDS
from desktop.dialogs.mcp_page import McpPage
from desktop.dialogs.palette import Palette
from desktop.panes.cards import ApprovalCard
from desktop.panes.contents import Contents
from desktop.panes.selection_bar import SelectionBar
from desktop.shell import Shell
from desktop.widgets.tabs import Tabs
from tests.fakes.files import write_pdf, write_text
from tests.fakes.server import call, refuse, say
from tests.waiting import until

QUESTION = "What did the drying house cost?"
THOUGHT = "The cost is under Investment, and the results are above it. " * 4
ANSWER = """The new solar drying house cost **$1,577 thousand** and cut the fuel used in drying by 62% [2].

The year could carry it:

| In thousands of dollars | 2026 | 2025 |
| --- | --: | --: |
| Revenue | 18,600 | 16,320 |
| Operating surplus | 2,580 | 2,030 |

Revenue rose 14%, mostly from oolong [1]. The board expects about $22 million in 2027 [3]."""


async def tour(user, server, folder):
    """Yields the name of each view, and its window, while it is on screen."""
    parts = (
        _chat(user, server),
        _dialogs(user),
        _trouble(user, server, folder),
        _research(user, server),
        _quick_ask(user, server),
        _in_use(user, server, folder),
    )
    for part in parts:
        async for name, window in part:
            window.activateWindow()
            await asyncio.sleep(0.1)  # for the layout to settle
            yield name, window


async def open_citation(user):
    user.click_text(user.reply.answer, "[2]")
    panel = await until(lambda: user.window.commands["side_panel"].isChecked() and user.window.side_panel)
    await until(lambda: panel.source.pdf.is_drawn(2))


async def open_trace(user):
    user.window.commands["show_trace"].trigger()
    trace = user.window.side_panel.trace
    trace.tree.setCurrentItem(trace.tree.topLevelItem(0).child(1))
    await until(trace.text.toPlainText)


async def _chat(user, server):
    window = user.window
    yield "welcome", window
    await user.attach(resources.SAMPLE)
    yield "file-attached", window
    window.commands["thinking"].trigger()
    server.script(say(ANSWER, thought=THOUGHT))
    await user.ask(QUESTION)
    yield "answer", window
    window.commands["pin_chat"].trigger()
    window.commands["find_in_chat"].trigger()
    window.chat_list.search.setText("drying")
    await until(window.chat_list.results.isVisible)
    yield "search", window
    window.chat_list.search.clear()
    window.chat.finder.hide()
    await open_citation(user)
    yield "source", window
    window.commands["find"].trigger()
    window.commands["show_text"].trigger()
    await until(window.side_panel.source.text.isVisible)
    yield "source-text", window
    window.side_panel.source.text.selectAll()
    await until(window.side_panel.findChild(SelectionBar).isVisible)
    yield "selection", window
    window.commands["contents"].trigger()
    contents = window.side_panel.findChild(Contents)
    await until(lambda: contents.outline.entries or contents.pages.pictures)
    yield "contents", window
    contents.tabs.buttons[1].click()
    await until(lambda: contents.pages.pictures)
    yield "thumbnails", window
    await open_trace(user)
    yield "trace", window


async def _dialogs(user):
    window = user.window
    for command in COMMANDS:
        if not command.text.endswith("…") and command.name != "about":
            continue
        window.commands[command.name].trigger()
        name = command.name.replace("_", "-")
        for palette in filter(Palette.isVisible, window.findChildren(Palette)):
            yield name, window
            palette.dismiss()
        for dialog in filter(QDialog.isVisible, window.findChildren(QDialog)):
            if not isinstance(dialog, QFileDialog):  # the system's own
                async for page in _pages(dialog):
                    yield "-".join([name, *re.findall(r"\w+", page.lower())]), dialog
            dialog.reject()


async def _pages(dialog):
    tabs = next(filter(Tabs.isVisible, dialog.findChildren(Tabs)), None)
    if not tabs:
        yield ""
    for tab in tabs.buttons if tabs else ():
        tab.click()
        yield tab.text()
        if (servers := dialog.findChild(McpPage)) and servers.isVisible():
            servers.add.click()
            yield "MCP editor"


async def _trouble(user, server, folder):
    register_tool("erase", allow_overwrite=True)(type("Erase", (BaseTool,), {"call": lambda self, params: "gone"}))
    await user.session.engine.change_settings(tools=("erase",))
    server.script(call(("erase", {"path": "notes"})), refuse(401, "The key is wrong."))
    await user.send("Erase my notes.")
    card = await until(lambda: user.turn.findChild(ApprovalCard))
    yield "approval", user.window
    card.deny.click()
    await user.answered()
    await user.attach(write_text(folder / "broken.docx", "x"), write_pdf(folder / "locked.pdf", ["x"], password="p"))
    user.window.chat.show_problem("A reply is still on its way. Wait for it, or stop it.")
    yield "errors", user.window
    user.window.chat.banner.hide()
    yield "crash", (crash := QApplication.instance().show_failure(""))
    crash.reject()
    user.window.commands["edit_question"].trigger()
    yield "editing", user.window
    user.window.commands["delete_chat"].trigger()
    await until(user.window.chat.undo.isVisible)
    yield "deleted", user.window
    user.session.keeper.carry_out_deletion()


async def _research(user, server):
    """The model searches no web, so none is needed."""
    hold = threading.Event()
    plan = call(("update_plan", {"plan": [QUESTION, "2025", "2027"], "done": 1}))
    server.script(plan, call(("retrieval", {"query": QUESTION})), lambda _: hold.wait(20) and say(ANSWER))
    await user.attach(resources.SAMPLE)
    user.window.commands["research"].trigger()
    await user.send(QUESTION)
    await until(lambda: len(user.turn.turn.all(ToolResult)) == 2)
    yield "research", user.window
    hold.set()
    await user.answered()
    yield "report", user.window


async def _quick_ask(user, server):
    user.window.commands["quick_ask"].trigger()
    quick = user.window.findChild(Shell).quick
    yield "quick-ask", quick
    server.script(say("**Oolong** is partly oxidised:\n\n- green tea, not at all\n- black tea, fully"))
    quick.box.setPlainText("What makes a tea an oolong?")
    quick.box.submitted.emit()
    await until(lambda: "fully" in quick.answer.toPlainText() and not quick.stop.isVisible())
    yield "quick-answer", quick
    quick.close()


async def _in_use(user, server, folder):
    """What shows only once something has been added, or taken away."""
    window, session = user.window, user.session
    window.commands["side_panel"].trigger()
    window.commands["new_chat"].trigger()
    await session.libraries.add(str(write_text(folder / "2026" / "1.txt", "1").parent), "")
    server.script(say("1."), call(("erase", {})), lambda _: hold.wait(20) and say("2."))
    hold = threading.Event()
    await user.ask(QUESTION)
    window.commands["regenerate"].trigger()
    (await until(lambda: user.turn.findChild(ApprovalCard))).in_chat.click()
    window.chat.composer.box.setPlainText(QUESTION)
    window.chat.composer.box.submitted.emit()
    yield "waiting-message", window
    hold.set()
    await until(lambda: len(session.chat.turns) == 2 and not session.chat.busy)

    await session.engine.mcp.add(parse_servers({"mcpServers": {"time": {"command": "uvx", "args": ["time"]}}}))
    for command, name in (("libraries", "library"), ("assistants", "assistant"), ("grants", "granted")):
        window.commands[command].trigger()
        dialog = next(filter(QDialog.isVisible, window.findChildren(QDialog)))
        if command == "assistants":
            dialog.list.setCurrentRow(1)
        yield name, dialog
        if command == "grants":
            dialog.tabs.choose(list(dialog.pages).index("MCP servers"))
            yield "mcp-server", dialog
        dialog.reject()

    await session.models.forget(server.url)
    window.commands["new_chat"].trigger()
    window.activateWindow()
    await until(lambda: window.chat.welcome.offer)
    yield "no-model", window
