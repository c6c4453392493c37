"""Random sequences of everything, while replies stream in several chats."""

import asyncio
import gc

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from agent import BaseTool, Engine, register_tool
from desktop.dialogs.palette import Palette
from desktop.panes.turn_view import TurnView
from desktop.state.drafts import Queued
from desktop.widgets.basics import KEY
from tests.fakes.files import stored_bytes
from tests.fakes.server import say
from tests.faults.seeds import seeds
from tests.waiting import until
from tests.wanderer import Wanderer, marks_in, reply_to

STEPS = 150
EXPECTED_PROBLEMS = {"A reply is still on its way. Wait for it, or stop it."}


async def come_to_rest(wanderer, sleep=asyncio.sleep):
    """Lets every reply end, and then compares the screen with the chat."""
    window, session = wanderer.window, wanderer.session
    open_chats = session.engine.open_chats.values()
    # Between a turn and the next queued question no chat is busy, but the task that sends the question is pending.
    while (busy := [chat for chat in open_chats if chat.busy or chat.files.busy]) or session._tasks._must_finish:
        if busy:
            session.open_chat(busy[0].id)
        await sleep(0.02)
        wanderer.answer_approval()
    await sleep(0.1)  # for the panes' refresh timers
    wanderer.check_screen()
    chat, chats = session.chat, window.chat_list.list
    views = window.chat.transcript.views
    assert bool(views) == bool(chat.turns)
    for view in views:
        assert marks_in([it.answer.toPlainText() for it in view.replies.values()]) == marks_in(view.turn.reply.text)
        assert view.status.isHidden()
    stored = {it.id: it.title for it in await session.engine.history.chats() if it.id not in wanderer.deleted}
    assert {it.data(KEY): it.text() for it in map(chats.item, range(chats.count())) if it.data(KEY)} == stored
    assert [it.data(KEY) for it in chats.selectedItems()] == [chat.id] * bool(chat.info.title)


async def check_nothing_is_left_over(wanderer):
    window, session = wanderer.window, wanderer.session
    window.commands["new_chat"].trigger()
    await until(lambda: set(session.engine.open_chats) - wanderer.deleted == {session.chat.id})
    await until(lambda: not any(window.findChildren(kind) for kind in (TurnView, QDialog, Palette)))
    gc.collect()
    alive = [it for it in gc.get_objects() if isinstance(it, TurnView) and it._session is session]
    assert not alive


async def check_history(wanderer, home):
    async with Engine() as engine:
        assert {name: getattr(engine.settings, name) for name in wanderer.look} == wanderer.look
        chats = {it.id: await engine.history.load(it.id) for it in await engine.history.chats()}
        drafts = await engine.history.drafts()
    assert not wanderer.deleted & set(chats) and set(drafts) <= {"", *chats}
    kept = marks_in(drafts.get(""))
    assert all(wanderer.home_of[mark] not in chats for mark in kept)
    for chat_id, chat in chats.items():
        assert not [mark for mark in marks_in([chat, drafts.get(chat_id)]) if wanderer.home_of[mark] != chat_id]
        assert chat.info.title == wanderer.titles.get(chat_id, chat.info.title)
        kept |= marks_in([[turn.question for turn in chat.turns], drafts.get(chat_id)])
    assert not {mark for mark in wanderer.written - kept if wanderer.home_of[mark] not in wanderer.deleted}
    listed = {file.label for chat in chats.values() for file in chat.files}
    for label, wanted in wanderer.files.items():
        assert (label in listed) == (wanted and wanderer.home_of[label.partition(".")[0]] in chats), label
    on_disk = stored_bytes(home)
    gone = [mark for mark, chat_id in wanderer.home_of.items() if chat_id in wanderer.deleted]
    assert not [mark for mark in gone for kind in ("Question", "Draft") if f"{kind} {mark} ".encode() in on_disk]


async def test_a_stream_that_is_broken_off_is_closed_on_the_loop():
    async def stream():
        try:
            yield
        finally:
            await asyncio.sleep(0)
            closed.append(True)

    closed = []
    await anext(stream())
    await until(lambda: closed)


async def test_come_to_rest_waits_for_queued_questions(server, strict_qt, tmp_path, monkeypatch):
    """Each poll of the chat comes after one turn has finished and before the next queued question is sent."""
    wanderer, send_allowed = Wanderer(0, server, tmp_path), asyncio.Event()
    await wanderer.start()
    session = wanderer.session
    send_next = session._send_next

    async def send_next_when_allowed(chat):
        await send_allowed.wait()
        send_allowed.clear()
        await send_next(chat)

    async def advance_chat(_seconds):
        """Replace a sleep: finish the running turn, or else start the next one."""
        if session.chat.busy:
            while session.chat.busy:
                await asyncio.sleep(0.01)
        elif session.drafts.queued[session.chat.id]:
            send_allowed.set()
            while not session.chat.busy:
                await asyncio.sleep(0)
        else:
            await asyncio.sleep(0.01)

    try:
        server.script(say("Done."))
        monkeypatch.setattr(session, "_send_next", send_next_when_allowed)
        for question in ("One", "Two", "Three"):
            session.drafts.enqueue(session.chat, Queued(question, ()))
        session.work_in(session.chat, session._send_next(session.chat))
        await come_to_rest(wanderer, sleep=advance_chat)
        assert [(turn.question, turn.answered) for turn in session.chat.turns] == [
            ("One", True),
            ("Two", True),
            ("Three", True),
        ]
    finally:
        await wanderer.quit()


@pytest.mark.parametrize("seed", seeds(6, 300))
async def test_random_use_mixes_nothing_up_and_loses_nothing(seed, server, strict_qt, tmp_path, home):
    register_tool("erase")(type("Erase", (BaseTool,), {"call": lambda self, params: f"Erased {params}"}))
    async with Engine() as engine:
        await engine.change_settings(tools=("erase",))
    server.script(reply_to)
    await asyncio.sleep(0.01)  # for the windows of earlier tests to go
    widgets, tasks = len(QApplication.allWidgets()), asyncio.all_tasks()

    wanderer = Wanderer(seed, server, tmp_path)
    await wanderer.start()
    try:
        for _ in range(STEPS):
            await wanderer.step()
        if seed % 2:  # the others quit in the thick of it
            await come_to_rest(wanderer)
            await check_nothing_is_left_over(wanderer)
    finally:
        print(*wanderer.done)
        await wanderer.quit()

    await until(lambda: asyncio.all_tasks() <= tasks)
    await until(lambda: len(QApplication.allWidgets()) <= widgets)
    assert set(wanderer.problems) <= EXPECTED_PROBLEMS
    for request in server.requests:
        assert len({wanderer.home_of[mark] for mark in marks_in(request)}) == 1
    await check_history(wanderer, home)
