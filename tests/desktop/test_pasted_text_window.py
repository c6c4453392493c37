"""The window records which text was pasted, and the record reaches the engine by every path."""

import threading

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QTextCursor
from PySide6.QtTest import QTest

from agent.messages import ToolResult
from desktop.shell import Shell
from tests.fakes.server import call, say
from tests.waiting import until
from tests.window_fixtures import launch

URL = "http://10.0.0.5/wiki"
PROSE = f"🍵 See {URL}"
"""Short enough that only the window's record identifies it as pasted."""
EXPECTED = [("Explain ", "typed"), (PROSE, "pasted"), (" now", "typed")]


def paste_text(box, text):
    QGuiApplication.clipboard().setText(text)
    QTest.keySequence(box, "Ctrl+V")


def enter_question(box, pasted=PROSE):
    QTest.keyClicks(box, "Explain ")
    paste_text(box, pasted)
    QTest.keyClicks(box, " now")


def list_origins(parts):
    return [(part.text, part.origin) for part in parts]


async def submit_question(box, session):
    previous = session.chat.turns[-1:]
    QTest.keyClick(box, Qt.Key.Key_Return)
    await until(lambda: session.chat.turns[-1:] != previous and not session.chat.busy)
    return session.chat.turns[-1]


@pytest.fixture
def box(user):
    return user.window.chat.composer.box


@pytest.mark.parametrize(("pasted", "expected"), [(PROSE, "failed"), (URL, "ok")])
async def test_a_private_url_opens_only_if_pasted_by_itself_also_after_an_edit(
    web, user, box, server, pasted, expected
):
    web.page(URL, "Wiki", "Green tea is dried.")
    user.session.set_options(web=True)
    server.script(*[call(("visit", {"url": [URL]})), say("Done.")] * 2)
    enter_question(box, pasted)
    assert (await submit_question(box, user.session)).all(ToolResult)[0].outcome == expected
    user.turn.question.start_editing()
    QTest.keyClicks(user.turn.question.box, ", briefly")
    turn = await submit_question(user.turn.question.box, user.session)
    assert turn.question == f"Explain {pasted} now, briefly" and turn.all(ToolResult)[0].outcome == expected


async def test_origins_follow_edits_undo_and_input_methods(box):
    enter_question(box)
    box.selectAll()
    QTest.keySequence(box, "Ctrl+C")
    assert list_origins(box.get_parts()) == EXPECTED
    QTest.keyClick(box, Qt.Key.Key_Delete)
    box.undo()
    assert list_origins(box.get_parts()) == EXPECTED

    box.clear()
    data = QMimeData()
    data.setText(f"See\r\n\r\n{URL}")
    box.insertFromMimeData(data)  # as for a middle click or a drop
    box.moveCursor(QTextCursor.MoveOperation.StartOfBlock)
    QTest.keyClicks(box, "x ")
    box.moveCursor(QTextCursor.MoveOperation.End)
    QTest.keyClick(box, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    commit = QInputMethodEvent()
    commit.setCommitString("总结")
    QGuiApplication.sendEvent(box, commit)
    box.moveCursor(QTextCursor.MoveOperation.Start)
    QTest.keyClicks(box, "A")
    assert list_origins(box.get_parts()) == [("A", "typed"), (f"See\n\nx {URL}", "pasted"), ("\n总结", "typed")]

    box.clear()
    paste_text(box, PROSE)
    box.selectAll()
    QTest.keyClicks(box, "Mine")
    assert list_origins(box.get_parts()) == [("Mine", "typed")]
    while box.toPlainText() != PROSE:
        assert box.document().isUndoAvailable()
        box.undo()
    assert list_origins(box.get_parts()) == [(PROSE, "pasted")]


async def test_origins_survive_the_queue_and_taking_a_message_back(user, box, server):
    release = threading.Event()
    server.script(lambda _: release.wait(10) and say("Done."))
    await user.send("First")
    enter_question(box)
    QTest.keyClick(box, Qt.Key.Key_Return)
    user.click(user.window.chat.composer.take_back)
    assert list_origins(box.get_parts()) == EXPECTED
    QTest.keyClick(box, Qt.Key.Key_Return)
    release.set()
    await until(lambda: len(user.session.chat.turns) == 2)
    assert list_origins(user.session.chat.turns[1].question_parts) == EXPECTED


async def test_origins_survive_a_saved_draft_and_a_restart(server, strict_qt):
    async with launch(server) as user:
        enter_question(user.window.chat.composer.box, PROSE.replace("//", "//ann:hunter2@"))
    async with launch(server) as user:
        box = user.window.chat.composer.box
        await until(box.toPlainText)
        assert list_origins((await submit_question(box, user.session)).question_parts) == EXPECTED


async def test_quick_ask_passes_on_origins(user):
    user.window.commands["quick_ask"].trigger()
    quick = user.window.findChild(Shell).quick
    await until(quick.isActiveWindow)
    enter_question(quick.box)
    QTest.keyClick(quick.box, Qt.Key.Key_Return)
    await until(quick.question.text)
    assert list_origins(user.session.engine.open_chats[quick.chat_id].turns[0].question_parts) == EXPECTED


async def test_links_of_pasted_prose_are_not_offered_as_attachments(user, box):
    offer = user.window.chat.composer.link_offer
    paste_text(box, f"Hi Ann,\n\nSee {URL} and https://shop.test/")
    assert not offer.isVisible()
    QTest.keyClicks(box, " Compare ")
    paste_text(box, "https://tea.test/a")
    assert offer.text() == "Attach the page at tea.test"
