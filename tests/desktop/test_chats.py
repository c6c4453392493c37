import asyncio
import threading

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSlider, QApplication, QLineEdit, QMenu
from shiboken6 import isValid

from agent.models.endpoint import Endpoint
from agent.storage.settings import Server
from agent.workspace import Form
from tests.fakes.chats import write_chat
from tests.fakes.files import stored_bytes
from tests.fakes.server import call, refuse, say
from tests.waiting import until
from tests.window_fixtures import launch


def shown(user):
    return [view.turn.question for view in user.window.chat.transcript.views]


def titles(user):
    chats = user.window.chat_list.list
    return [chats.item(at).text() for at in range(chats.count())]


def choose(parent, text):
    menu = next(it for it in parent.findChildren(QMenu) if it.isVisible())
    next(it for it in menu.actions() if it.text().startswith(text)).trigger()
    menu.close()


def on_screen(user, text):
    viewport = user.window.chat.transcript.viewport()
    places = [text.mapTo(viewport, text.cursorRect(it.cursor).center()) for it in text.extraSelections()]
    return any(viewport.rect().contains(it) for it in places)


async def long_chat(user):
    exchanges = [(f"Question {n}", f"Answer {n}.\n\nMore." + " 租金很高" * (n in (7, 150))) for n in range(200)]
    chat_id = await write_chat(user.session.engine.history, "Long", exchanges)
    await user.session.list_chats()
    return chat_id


async def test_a_question_is_edited_and_its_versions_are_a_click_apart(user):
    for question in ("One", "Two", "Three"):
        await user.ask(question)
    question = user.window.chat.transcript.views[1].question
    user.click(question.edit)
    question.box.setPlainText("Deux")
    QTest.keyClick(question.box, Qt.Key.Key_Return)
    await until(lambda: shown(user) == ["One", "Deux"])
    await user.answered()
    assert user.turn.question.count.text() == "2 / 2" and not user.turn.question.next.isEnabled()
    user.click(user.turn.question.previous)
    assert shown(user) == ["One", "Two", "Three"]


async def test_the_keyboard_returns_to_the_question_after_editing_or_deleting(user):
    await user.ask("One")
    for key in (Qt.Key.Key_Escape, Qt.Key.Key_Return):
        user.press("Ctrl+Up")
        box = user.turn.question.box
        assert box.hasFocus()
        QTest.keyClick(box, key)
        await until(lambda box=box: not isValid(box))
        await user.answered()
        assert user.window.chat.composer.box.hasFocus()
    user.window.chat_list.list.setFocus()
    user.window.commands["delete_chat"].trigger()
    assert user.window.chat.composer.box.hasFocus()


async def test_the_trace_shows_nothing_of_the_chat_before(user):
    await user.ask("Zebracorn")
    user.press("Ctrl+2")
    tree, text = user.window.side_panel.trace.tree, user.window.side_panel.trace.text
    tree.setCurrentItem(tree.topLevelItem(0).child(0))
    await until(lambda: "Zebracorn" in text.toPlainText())
    user.press("Ctrl+N")
    await user.ask("Other")
    assert not text.toPlainText()


async def test_a_tool_that_asks_in_a_chat_off_screen_says_so(user):
    await user.ask("One")
    chat = user.session.chat
    user.session.work_in(chat, chat.fill_in(Form("seats", "How many?", {})))
    user.press("Ctrl+N")
    await until(lambda: chat.id in user.session.unseen)


async def test_the_palette_switches_only_the_model_of_a_chat_that_has_its_own(user, server):
    await user.session.models.choose(Server(server.url, ("qwen3-8b", "own", "other")), "qwen3-8b")
    user.session.set_options(model=(server.url, "own"))
    user.press("Ctrl+Shift+K")
    QApplication.focusWidget().insert("other")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    await user.ask("Which?")
    assert (server.requests[-1]["model"], user.session.engine.settings.model) == ("other", "qwen3-8b")


async def test_an_answer_comes_again_from_another_model_and_shows_its_cost(user, server):
    await user.session.models.choose(Server(server.url, ("qwen3-8b", "other")), "qwen3-8b")
    server.script(say("Tea " * 40, usage={"prompt_tokens": 1234, "completion_tokens": 40}))
    await user.ask("Hi")
    user.click(user.turn.footer.again)
    choose(user.turn, "With other")
    await until(lambda: len(server.requests) == 2)
    await user.answered()
    cost = user.turn.footer.cost.text()
    assert cost.startswith("other · 1,234 in, 40 out") and "tokens/s" in cost and cost.endswith(" s")
    assert user.session.engine.settings.model == "qwen3-8b"


async def test_only_a_model_elsewhere_is_asked_for_a_title(user, server, monkeypatch):
    await user.ask("Please tell me about tea.")
    assert titles(user) == ["Today", "Tell me about tea."] and len(server.requests) == 1
    monkeypatch.setattr(Endpoint, "runs_here", lambda *_: False)
    server.script(say("It is green."), say('"Green tea"'))
    user.press("Ctrl+N")
    await user.ask("What colour is it?")
    await until(lambda: titles(user)[1] == "Green tea")


async def test_a_chat_is_renamed_and_pinned(user):
    await user.ask("Old")
    user.press("F2")
    editor = user.window.chat_list.list.findChild(QLineEdit)
    editor.setText("Kept")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    await until(lambda: user.session.chat.info.title == "Kept")
    user.window.commands["pin_chat"].trigger()
    user.press("Ctrl+N")
    await user.ask("Newer")
    await user.session.list_chats()
    assert titles(user) == ["Pinned", "Kept", "Today", "Newer"]


async def test_a_new_name_is_kept_when_another_chat_opens_meanwhile(user):
    other = await long_chat(user)
    await user.ask("Old")
    user.press("F2")
    editor = user.window.chat_list.list.findChild(QLineEdit)
    editor.setText("Kept")
    await user.session.open_chat(other)
    assert editor.isVisible() and [item.text() for item in user.window.chat_list.list.selectedItems()] == ["Long"]
    QTest.keyClick(editor, Qt.Key.Key_Return)
    await until(lambda: titles(user) == ["Today", "Kept", "Long"])
    assert [it.text() for it in user.window.chat_list.list.selectedItems()] == ["Long"]


async def test_a_deletion_can_be_undone_and_is_carried_out_on_quitting(server, strict_qt, home):
    async with launch(server) as user:
        await user.ask("Zebracorn")
        for undo in (True, False):
            user.window.commands["delete_chat"].trigger()
            await until(user.window.chat.undo.isVisible)
            assert not titles(user) and user.window.chat.welcome.isVisible()
            if undo:
                user.click(user.window.chat.undo)
                await until(lambda: shown(user) == ["Zebracorn"] and titles(user))
    assert b"Zebracorn" not in stored_bytes(home)


async def test_a_search_of_all_chats_jumps_to_the_message_even_on_another_branch(user):
    await long_chat(user)
    await user.ask("Turbines")
    await user.session.chat.edit(user.turn.turn, "Other")
    pane = user.window.chat_list
    for query, question in (("租金", "Question 150"), ("turbine", "Turbines")):
        pane.search.setText(query)
        await until(lambda query=query: pane.results.count() and query in pane.results.item(0).toolTip().lower())
        user.click_row(pane.results, pane.results.item(0))
        view = await until(
            lambda it=question: next((v for v in user.window.chat.transcript.views if v.turn.question == it), None)
        )
        await until(
            lambda it=view: any(
                on_screen(user, text) for text in (it.question.text, *(r.answer for r in it.replies.values()))
            )
        )


async def test_find_in_a_chat_goes_to_turns_that_are_far_up(user):
    user.session.open_chat(await long_chat(user))
    await until(lambda: shown(user))
    user.press("Ctrl+F")
    finder = user.window.chat.finder
    finder.box.setText("租金")
    QTest.keyClick(finder.box, Qt.Key.Key_Return)
    assert finder.count.text() == "1 of 2"
    (reply,) = next(it for it in user.window.chat.transcript.views if it.turn.question == "Question 7").replies.values()
    await asyncio.sleep(0.3)
    assert on_screen(user, reply.answer)
    await user.ask("And now?")
    assert shown(user)[-2:] == ["Question 199", "And now?"]


async def test_scrolling_up_brings_earlier_turns_without_a_jump(user):
    user.session.open_chat(await long_chat(user))
    await until(lambda: shown(user))
    await asyncio.sleep(0.3)
    transcript = user.window.chat.transcript
    first = transcript.views[0]
    assert len(transcript.views) < 20
    transcript.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderToMinimum)
    top = first.mapTo(transcript.viewport(), QPoint()).y()
    await until(lambda: transcript.views.index(first) > 2)
    await asyncio.sleep(0.3)
    assert first.mapTo(transcript.viewport(), QPoint()).y() == top


async def test_drafts_survive_a_restart(server, strict_qt):
    async with launch(server) as user:
        await user.ask("Hello")
        chat_id, box = user.session.chat.id, user.window.chat.composer.box
        box.insertPlainText("For the old chat")
        user.press("Ctrl+N")
        assert box.toPlainText() == ""
        box.insertPlainText("For a new one")
    async with launch(server) as user:
        box = user.window.chat.composer.box
        await until(lambda: box.toPlainText() == "For a new one")
        user.session.open_chat(chat_id)
        await until(lambda: box.toPlainText() == "For the old chat")


async def test_a_message_typed_during_a_reply_waits_for_it_and_comes_back_if_it_fails(user, server):
    box = user.window.chat.composer.box
    for last, questions, draft in ((say("Ok"), ["First", "Next"], ""), (refuse(400, "No."), ["First"], "Next")):
        hold = threading.Event()
        server.script(lambda _, hold=hold, last=last: hold.wait(10) and last)
        await user.send("First")
        box.insertPlainText("Next")
        QTest.keyClick(box, Qt.Key.Key_Return)
        assert user.window.chat.composer.waiting.isVisible() and not box.toPlainText()
        hold.set()
        await until(lambda it=(questions, draft): (shown(user), box.toPlainText()) == it and not user.session.chat.busy)
        user.press("Ctrl+N")


async def test_stopping_at_an_approval_sends_no_waiting_message(user, server):
    server.script(call(("read_every_page", {"question": "All"})))
    box, told = user.window.chat.composer.box, []
    user.window.commands["open_sample"].trigger()
    await user.send("First")
    await until(lambda: user.session.approvals)
    user.session.needs_attention.connect(lambda *news: told.append(news))
    box.insertPlainText("Next")
    QTest.keyClick(box, Qt.Key.Key_Return)
    user.window.commands["stop"].trigger()
    await until(lambda: box.toPlainText() == "Next")
    assert (shown(user), told) == (["First"], [])


async def test_a_chat_that_finishes_off_screen_is_marked_until_it_is_opened(user, server):
    hold, told = threading.Event(), []
    user.session.needs_attention.connect(lambda *news: told.append(news))
    server.script({"deltas": [hold, {"content": "Slow."}]}, say("Quick."))
    await user.send("Slow?")
    slow = user.session.chat.id
    await until(lambda: server.requests)
    user.press("Ctrl+N")
    await user.ask("Quick?")
    hold.set()
    await until(lambda: (slow, "A reply is ready.") in told)
    chats = user.window.chat_list.list
    assert "something new" in chats.item(2).toolTip()
    user.click_row(chats, chats.item(2))
    await until(lambda: shown(user) == ["Slow?"] and not user.session.unseen)


async def test_an_answer_is_copied_as_text_with_tables_for_a_spreadsheet_or_as_markdown(user, server):
    answer = (
        "**Costs**\n\n1. Tea\n\n| Item | Sum |\n| --- | --- |\n| =A1 | -5 |\n| a<br>b | 1,200 |\n\n```py\nx = 1\n```"
    )
    server.script(say(answer))
    await user.ask("Hi")
    clipboard = QGuiApplication.clipboard()
    user.click(user.turn.footer.copy)
    choose(user.turn, "Copy as text")
    assert clipboard.text() == "Costs\n1. Tea\nItem\tSum\n'=A1\t-5\na b\t1,200\nx = 1"
    assert "<td>a b</td><td>1,200</td>" in clipboard.mimeData().html()
    whole = clipboard.text()
    user.click(user.turn.footer.copy)
    choose(user.turn, "Copy as Markdown")
    assert clipboard.text() == answer
    user.reply.answer.selectAll()
    user.reply.answer.copy()
    assert clipboard.text() == whole
    QApplication.clipboard().clear()


async def test_a_deleted_chat_leaves_the_search_results_until_it_is_brought_back(user):
    await user.ask("Zebracorn")
    pane = user.window.chat_list
    pane.search.setText("zebracorn")
    await until(pane.results.count)
    user.window.commands["delete_chat"].trigger()
    await until(lambda: not pane.results.count())
    user.click(user.window.chat.undo)
    await until(pane.results.count)
