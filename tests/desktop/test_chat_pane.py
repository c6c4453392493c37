import asyncio
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSlider, QApplication

from agent import BaseTool, register_tool
from agent.messages import Message, Text, ToolResult
from agent.storage.history import ChatInfo
from agent.turn import Turn
from desktop import theme
from desktop.panes.cards import ApprovalCard, NoticeCard
from desktop.state.session import Session
from desktop.widgets.flow_text import FlowText
from tests.fakes.files import filler, generate_prose, write_text
from tests.fakes.server import call, refuse, say
from tests.waiting import until


def held(text):
    """A reply that waits after `text` for the returned event."""
    go_on = threading.Event()
    return {"deltas": [{"content": text}, go_on, {"content": "\n\n" + filler(2) + "\n\nThe end."}], "split": 50}, go_on


def shown(user):
    return user.reply.answer.toPlainText() if user.turn.replies else ""


async def test_enter_that_confirms_composed_text_does_not_send(user, server):
    box = user.window.chat.composer.box
    box.insertPlainText("a")
    QApplication.sendEvent(box, QInputMethodEvent("nihao", []))
    QTest.keyClick(box, Qt.Key.Key_Return)
    commit = QInputMethodEvent()
    commit.setCommitString("你好")
    QApplication.sendEvent(box, commit)
    QTest.keyClick(box, Qt.Key.Key_Return)
    await asyncio.sleep(0.05)
    QTest.keyClick(box, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert (box.toPlainText(), user.session.chat.turns) == ("a你好\n", [])
    await user.ask("吗")
    assert server.requests[0]["messages"][-1]["content"] == "a你好\n吗"


async def test_stop_keeps_the_text_and_offers_another_try(user, server):
    server.script(held("So far")[0], say("Whole."))
    await user.send("Tell me")
    await until(lambda: shown(user) == "So far")
    user.click(user.window.chat.composer.stop)
    await user.answered()
    notice = user.turn.findChild(NoticeCard)
    assert (shown(user), notice.text.text()) == ("So far", "Stopped.")
    user.click(notice.mends[0])
    await until(lambda: shown(user) == "Whole.")
    assert len(user.window.chat.transcript.views) == 1


async def test_scrolling_up_stops_the_following(user, server):
    reply, go_on = held(generate_prose(80))
    server.script(reply)
    bar = user.window.chat.transcript.verticalScrollBar()
    await user.send("Tell me")
    await until(lambda: shown(user).count(".") == 80 and bar.value() == bar.maximum() > 500)
    await asyncio.sleep(0.1)
    bar.triggerAction(QAbstractSlider.SliderAction.SliderPageStepSub)
    position, length = bar.value(), bar.maximum()
    go_on.set()
    await user.answered()
    assert bar.maximum() > length and bar.value() == position


async def test_thinking_is_folded_away_and_remembered_per_chat(user, server):
    server.script(say("Four.", thought="Two and two."))
    user.click(user.window.chat.composer.thinking)
    await user.ask("Sum?")
    first = user.session.chat.id
    assert not user.reply.thinking.findChild(FlowText)
    user.click(user.reply.thinking.header)
    assert user.reply.thinking.findChild(FlowText).toPlainText() == "Two and two."
    user.press("Ctrl+N")
    user.press("Ctrl+T")
    assert not user.session.chat.thinking
    user.session.open_chat(first)
    await until(user.window.commands["thinking"].isChecked)


async def test_a_reply_goes_on_in_its_own_chat_while_another_is_shown(user, server):
    reply, go_on = held("First")
    server.script(reply, say("Second."))
    await user.send("One")
    await until(lambda: shown(user) == "First")
    first = user.session.chat
    user.press("Ctrl+N")
    await user.ask("Two")
    go_on.set()
    await until(lambda: first.id not in user.session.engine.open_chats)
    assert shown(user) == "Second."
    chats = user.window.chat_list.list
    user.click_row(chats, chats.item(2))
    await until(lambda: shown(user).endswith("The end."))


async def test_an_error_offers_its_mend(user, server):
    server.script(refuse(401, "A <b>bad</b> key"))
    await user.ask("Hi")
    notice = user.turn.findChild(NoticeCard)
    assert "<b>bad</b>" in notice.text.text() and notice.text.textFormat() == Qt.TextFormat.PlainText
    assert [mend.text() for mend in notice.mends] == ["Set up a model", "Try again"]


@pytest.mark.parametrize(("choice", "outcome"), [("allow", "ok"), ("deny", "denied")])
async def test_an_approval_is_a_card_in_the_chat(user, server, choice, outcome):
    register_tool("erase")(type("Erase", (BaseTool,), {"call": lambda self, params: "gone"}))
    await user.session.engine.change_settings(tools=("erase",))
    server.script(call(("erase", {"path": "notes"})), say("Done."))
    await user.send("Go")
    card = await until(lambda: (card := user.turn.findChild(ApprovalCard)) and card.isVisible() and card)
    assert '"path": "notes"' in card.findChild(FlowText).toPlainText()
    user.click(getattr(card, choice))
    await user.answered()
    assert user.turn.turn.all(ToolResult)[0].outcome == outcome


async def test_a_citation_of_nothing_says_so(user, server, tmp_path):
    server.script(say("It is 5 [1]. It is 6 [7]."))
    await user.attach(write_text(tmp_path / "a.txt", "It is 4."))
    await user.ask("What is it?")
    assert [(row.text(), row.remark.partition(":")[0]) for row in user.reply.sources] == [
        ("a.txt, line 1", "not found in the source"),
        ("No source", "cites nothing"),
        ("6", "not found in any passage that the model was given"),
    ]
    user.click_text(user.reply.answer, "[7]")
    await until(lambda: "[7] cites nothing" in user.window.chat.problem.text())


async def test_code_can_be_copied(user, server):
    server.script(say("```python\nprint(a[1], '$x$')\n```"))
    await user.ask("Code")
    user.click_text(user.reply.answer, "Copy")
    assert QGuiApplication.clipboard().text() == "print(a[1], '$x$')"


async def test_the_theme_switches_at_once(user, server):
    server.script(say("Text with `code`."))
    await user.ask("Hi")
    for name, dark in (("dark", True), ("light", False)):
        user.window.commands[f"theme_{name}"].trigger()
        assert (user.window.grab().toImage().pixelColor(700, 500).lightness() < 100) == dark
        assert user.reply.answer.document().find("code").charFormat().background().color() == theme.color("well")


async def test_an_answer_that_cites_nothing_can_still_be_checked(user, server, tmp_path):
    server.script(say("The lease ends in May."))
    await user.attach(write_text(tmp_path / "a.txt", "Rent is due. The lease ends on 31 May. Pets are welcome."))
    await user.ask("When does it end?")
    user.click(user.turn.uncited)
    (selection,) = await until(user.window.side_panel.source.text.extraSelections)
    assert selection.cursor.selectedText() == "The lease ends on 31 May."


async def test_a_reply_that_a_crash_cut_short_does_not_look_finished(user):
    history, turn = user.session.engine.history, Turn(None)
    info = ChatInfo("crashed", "Total?", 0, False, turn.id)
    history.save_question(info, info, turn, Message("user", (Text("Total?"),)))
    history.save_message(turn.id, Message("assistant", (Text("The total is 1,2"),), complete=False))
    user.session.open_chat("crashed")
    await until(lambda: user.window.chat.transcript.views)
    assert "before this reply was finished" in user.turn.findChild(NoticeCard).text.text()


async def test_a_chat_begun_while_the_list_loads_stays_listed(engine, strict_qt, monkeypatch):
    loaded = asyncio.Event()

    async def slow_listing():
        await loaded.wait()
        return []

    monkeypatch.setattr(engine.history, "chats", slow_listing)
    session = Session(engine)
    await session.chat.send("Early")
    loaded.set()
    await asyncio.sleep(0.05)
    assert [info.title for info in session.chats] == ["Early"]
