"""The chat that is on screen, the others that are open, and the way from the engine's events to Qt's signals."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from agent.conversation import Conversation
from agent.engine import Engine
from agent.errors import QuireError
from agent.events import Event, FileChanged, SaveFailed, TurnFinished, TurnStarted
from agent.messages import Message, Quote, ToolCall
from agent.pasted_text import Question
from agent.storage.history import ChatInfo
from agent.storage.persona import Persona
from agent.turn import Turn
from agent.workspace import Form, Verdict
from desktop.engine_words import told
from desktop.state.consents import Consents
from desktop.state.drafts import Drafts, Queued
from desktop.state.keeper import Keeper
from desktop.state.libraries import Libraries
from desktop.state.mcp import Forms
from desktop.state.models import Models
from desktop.state.sources import Sources
from desktop.state.tasks import Tasks, Work
from desktop.words import tr

_PATIENCE_SECONDS = 5  # for scanned pages and libraries, when there is something to search already


class Approval(NamedTuple):
    chat_id: str
    call: ToolCall
    answer: asyncio.Future[Verdict]


class Session(QObject):
    chat_opened = Signal()
    happened = Signal(object)
    """An `Event` of the chat on screen."""
    chats_changed = Signal()
    model_changed = Signal()
    approvals_changed = Signal()
    options_changed = Signal()
    """The switches of the chat on screen, or the settings."""
    assistants_changed = Signal()
    quoted = Signal(object, str, str)
    """For the next question: the `Quote`s of a selection, its text, and words to begin with."""
    problem = Signal(str)
    needs_attention = Signal(str, str)
    """A chat's id, and what has happened in it."""
    turn_requested = Signal(object, str)
    """A turn to scroll to, and words to mark in it."""

    def __init__(self, engine: Engine) -> None:
        super().__init__()
        self.engine = engine
        self._tasks = Tasks(self.problem.emit)
        self.spawn = self._tasks.spawn
        self.forms, self.drafts, self.sources = Forms(), Drafts(engine.history), Sources(self)
        self.consents = Consents()
        self.consents.changed.connect(self.approvals_changed)
        self.keeper, self.models, self.libraries = Keeper(self), Models(self), Libraries(self)
        self.chats: list[ChatInfo] = []
        self.unseen: set[str] = set()
        """Chats off screen that have finished, or wait for the user."""
        self._approvals: list[Approval] = []
        self._open: set[Conversation] = set()
        self._work: defaultdict[str, set[asyncio.Task[Any]]] = defaultdict(set)
        self._opening: asyncio.Task[None] | None = None
        self.chat = self._adopt(engine.new_chat())
        self.drafts.begin(self.chat)
        engine.assistants.on_change = self._on_assistants
        self.spawn(engine.assistants.load())
        self.spawn(self.list_chats())
        self.spawn(self.drafts.load(), must_finish=True)  # or saving them would replace one unseen

    @property
    def approvals(self) -> list[Approval]:
        return [approval for approval in self._approvals if approval.chat_id == self.chat.id]

    @property
    def assistant(self) -> Persona:
        return self.engine.assistants.get(self.chat.workspace.options.assistant)

    def work_in(self, chat: Conversation, work: Work) -> None:
        """The chat stays open for it, on screen or not, and deleting the chat cancels it."""

        def end(task: asyncio.Task[Any]) -> None:
            self._work[chat.id].discard(task)
            self._release(chat)

        self._work[chat.id].add(task := self.spawn(work))
        task.add_done_callback(end)

    def ask(self, question: Question, quotes: tuple[Quote, ...] = ()) -> None:
        """Always by way of the queue, where it is safe until its turn has begun."""
        self.drafts.enqueue(self.chat, Queued(question, quotes))
        self.work_in(self.chat, self._send_next(self.chat))

    def edit(self, turn: Turn, question: Question) -> None:
        self._replace(turn, partial(self.chat.edit, turn, question))

    def answer_again(self, turn: Turn, url: str = "", model: str = "") -> None:
        self._replace(turn, partial(self.chat.regenerate, turn, self.engine.responder(url, model) if model else None))

    def choose_version(self, turn_id: str) -> None:
        try:
            self.chat.choose(turn_id)
        except QuireError as error:
            self.problem.emit(told(error))

    def new_chat(self) -> None:
        if self._opening and self._opening.cancel():
            self.chats_changed.emit()  # the list still marks the one that was clicked
        if not self.drafts.is_blank(self.chat):
            self.drafts.begin(chat := self._adopt(self.engine.new_chat()))
            self._show(chat)

    def open_chat(self, chat_id: str, turn_id: str = "", words: str = "") -> asyncio.Task[None]:
        async def load() -> None:
            chat = await self.chat_aside(chat_id)
            if chat_id in self.keeper.hidden:
                self._release(chat)
                return
            self._show(chat)
            if turn_id:
                self.choose_version(turn_id)
                self.turn_requested.emit(next((it for it in chat.turns if it.id == turn_id), None), words)

        if self._opening:
            self._opening.cancel()
        self._opening = self.spawn(load())
        return self._opening

    async def chat_aside(self, chat_id: str) -> Conversation:
        """That chat, or with no id a new one, without bringing it on screen."""
        return self._adopt(await self.engine.open_chat(chat_id) if chat_id else self.engine.new_chat())

    async def close_chat(self, chat_id: str) -> None:
        if chat := self.engine.open_chats.get(chat_id):
            await self.engine.close_chat(chat_id)
            self._open.discard(chat)

    def change_chat(self, chat_id: str, change: Callable[[Conversation], None]) -> None:
        """Any chat, open or not."""

        async def carry_out() -> None:
            change(chat := await self.chat_aside(chat_id))
            self.relist(chat)
            self.options_changed.emit()
            self._release(chat)

        self.spawn(carry_out(), must_finish=True)

    def put_away(self, chat: Conversation) -> None:
        """For a chat that is being deleted."""
        chat.stop()
        for task in self._work[chat.id]:
            task.cancel()
        self.drafts.take_back(chat)
        self.relist(chat)
        if chat is self.chat:
            self.new_chat()

    def relist(self, chat: Conversation) -> None:
        """Show what has changed of its title, its place in the list or its state."""
        self._list([*self.chats, chat.info])

    def mark_seen(self, chat_id: str) -> None:
        if chat_id in self.unseen:
            self.unseen.discard(chat_id)
            self.chats_changed.emit()

    async def list_chats(self) -> None:
        # What an open chat did while the list was loading is not in it yet.
        self._list([*await self.engine.history.chats(), *(chat.info for chat in self._open)])

    def change_settings(self, **changes: Any) -> None:
        async def change() -> None:
            try:
                await self.engine.change_settings(**changes)
            finally:
                self.options_changed.emit()

        self.spawn(change(), must_finish=True)

    def set_thinking(self, on: bool) -> None:
        self.chat.thinking = on
        self.change_settings(thinking=on)

    def switch_tool(self, name: str, on: bool) -> None:
        self.change_settings(tools=tuple(it for it in self.engine.settings.tools if it != name) + (name,) * on)

    def set_options(self, **changes: Any) -> None:
        self.chat.workspace.change(**changes)
        self.options_changed.emit()

    def use_assistant(self, persona_id: str, before: Persona) -> None:
        self.engine.use_assistant(self.chat, self.engine.assistants.get(persona_id), before)
        self.options_changed.emit()
        self.spawn(self.libraries.open_for(self.chat))

    def waits_for_user(self, chat_id: str) -> bool:
        chat_ids = {it.chat_id for it in self._approvals} | {it.chat_id for it in self.forms.open}
        return chat_id in chat_ids or chat_id in self.consents.pending

    async def export_table(self, reply: Message, path: str) -> None:
        from agent.export import save_comparison
        from agent.export.destination import check_destination

        passages = self.chat.passages
        await check_destination(Path(path), self.chat.files)
        await asyncio.to_thread(save_comparison, reply, passages, Path(path))

    async def close(self) -> None:
        self.engine.assistants.on_change = lambda: None
        self.libraries.close()
        self.keeper.carry_out_deletion()
        await self._tasks.close()
        await asyncio.gather(*(self.close_chat(chat.id) for chat in self._open))
        await self._tasks.close()  # again, for what their last events began
        self.drafts.save()

    def _list(self, chats: list[ChatInfo]) -> None:
        latest = {info.id: info for info in chats if info.title and info.id not in self.keeper.hidden}
        self.chats = sorted(latest.values(), key=lambda info: info.updated, reverse=True)
        self.chats_changed.emit()

    def _adopt(self, chat: Conversation) -> Conversation:
        if chat not in self._open:
            self._open.add(chat)
            chat.subscribe(partial(self._on_event, chat))
            chat.approve = partial(self._ask_approval, chat)
            chat.approve_host = partial(self._ask_consent, chat)
            chat.fill_in = partial(self._ask_form, chat)
            chat.patience = _PATIENCE_SECONDS
            if chat.workspace.options.libraries:
                self.spawn(self.libraries.open_for(chat))
        return chat

    def _show(self, chat: Conversation) -> None:
        previous, self.chat = self.chat, chat
        self.mark_seen(chat.id)
        if previous is not chat:
            self.chat_opened.emit()
            self._release(previous)

    def _release(self, chat: Conversation) -> None:
        """A chat that is off screen stays open only while it has work to finish."""

        async def close() -> None:
            is_closing = self._tasks.closed or self.engine.open_chats.get(chat.id) is not chat
            if is_closing or chat is self.chat or chat.busy or self._work[chat.id]:
                return
            if chat.files.busy:
                self.work_in(chat, chat.files.settle())
            elif not (chat.files.holds_locked_text or chat.workspace.holds_state):  # passwords, and code's variables
                self.chats = [chat.info if known.id == chat.id else known for known in self.chats]
                await self.close_chat(chat.id)

        if chat is not self.chat:
            self.spawn(close(), must_finish=True)

    def _replace(self, turn: Turn, ask: Callable[[], Awaitable[Turn]]) -> None:
        async def replace(chat: Conversation) -> None:
            chat.choose(turn.id)  # the user may have gone to another version meanwhile
            await ask()

        self.work_in(self.chat, replace(self.chat))

    async def _send_next(self, chat: Conversation) -> None:
        if self.drafts.queued[chat.id] and not chat.busy:
            text, quotes = self.drafts.next_for(chat)
            await chat.send(text, *quotes)

    def _on_assistants(self) -> None:
        self.assistants_changed.emit()
        if problem := self.engine.assistants.take_problem():
            self.problem.emit(problem)

    def _on_event(self, chat: Conversation, event: Event) -> None:
        if chat is self.chat:
            self.happened.emit(event)
        if isinstance(event, SaveFailed):
            self.problem.emit(event.problem)
        elif isinstance(event, TurnFinished):
            self._after_turn(chat)
        elif isinstance(event, TurnStarted) or (
            isinstance(event, FileChanged) and all(known.id != chat.id for known in self.chats)
        ):
            self.relist(chat)
            self.drafts.save_soon()  # under the chat's own id, now that it has a title

    def _after_turn(self, chat: Conversation) -> None:
        turn = chat.turns[-1]
        if self.drafts.queued[chat.id] and turn.answered and not turn.error:
            self.work_in(chat, self._send_next(chat))
        else:
            self.drafts.take_back(chat)  # any that wait were written for an answer that did not come
            if turn.error or turn.answered:
                self._call_attention(chat, tr("A reply failed.") if turn.error else tr("A reply is ready."))
            self.work_in(chat, self.keeper.entitle(chat))
        self.relist(chat)

    def _call_attention(self, chat: Conversation, reason: str) -> None:
        if chat.id in self.keeper.hidden:
            return
        if chat is not self.chat:
            self.unseen.add(chat.id)
            self.relist(chat)
        self.needs_attention.emit(chat.id, reason)

    async def _ask_form(self, chat: Conversation, form: Form) -> dict[str, Any] | None:
        self._call_attention(chat, tr("A tool is waiting for your answer."))
        return await self.forms.ask(chat.id, form)

    async def _ask_consent(self, chat: Conversation, host: str) -> bool:
        self._call_attention(chat, tr("A chat is waiting for your approval."))
        return await self.consents.request_consent(chat.id, host)

    async def _ask_approval(self, chat: Conversation, call: ToolCall) -> Verdict:
        approval = Approval(chat.id, call, asyncio.get_running_loop().create_future())
        self._approvals.append(approval)
        self._call_attention(chat, tr("A tool is waiting for your approval."))
        self.approvals_changed.emit()
        try:
            return await approval.answer
        finally:
            self._approvals.remove(approval)
            self.approvals_changed.emit()
