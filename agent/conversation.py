"""The one thing that a front end drives, and the only writer of history."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from agent.documents.libraries import Libraries
from agent.documents.shelf import Shelf
from agent.errors import QuireError
from agent.events import (
    BranchChosen,
    Delta,
    DocumentKept,
    Event,
    FileChanged,
    FileRemoved,
    Listener,
    MessageSet,
    SaveFailed,
    StepFinished,
    StepStarted,
    TurnFinished,
    TurnStarted,
    Waiting,
)
from agent.focus import focus, quotes_of
from agent.messages import ChatOptions, Comparison, Message, Notice, Passage, Quote, Research, Text, ToolCall
from agent.models.base import Thinking
from agent.pasted_text import Question, classify_parts, get_typed_text, join_parts, rewrite_parts, strip_parts
from agent.research import means_wrap_up
from agent.run import Run, numbered_passages
from agent.stopping import stop
from agent.storage.database import Write
from agent.storage.history import ChatInfo, StepDetail, StoredChat
from agent.text import one_line, well_formed, without_login
from agent.titles import LONGEST, title_from
from agent.turn import Turn, last_below
from agent.web.links import links_with_passwords
from agent.workspace import App, Approver, Form, FormFiller, Workspace

Responder = Callable[[Run], Awaitable[None]]

_SAVE_DRAFT_SECONDS = 0.3
_log = logging.getLogger(__name__)


async def _deny(call: ToolCall) -> bool:
    return False


async def _deny_host(host: str) -> bool:
    return False


async def _decline(form: Form) -> None:
    return None


class Conversation:
    def __init__(
        self, stored: StoredChat, respond: Responder, app: App, libraries: Libraries, password: str = ""
    ) -> None:
        self.info = stored.info
        self._tree = {turn.id: turn for turn in stored.turns}
        self.turns = self._branch_to(self.info.leaf)
        """The current branch, oldest first."""
        self.approve: Approver = _deny
        """Asked before any tool that has a risk runs."""
        self.approve_host: Callable[[str], Awaitable[bool]] = _deny_host
        """Asked before the chat's content first goes to a remote host that the user has not chosen for it."""
        self.fill_in: FormFiller = _decline
        """Asked when a tool has a question for the user."""
        self.thinking_budget = 0
        """The tokens that thinking may take; 0 sets no limit."""
        self.patience: float | None = None
        """The seconds that a question waits for files that can already be searched in part. By default, for all."""
        self.has_lost_files = False
        """A file was removed since the chat was opened."""
        self.files = Shelf(libraries.store, self._on_file_event)
        self.workspace = Workspace(app, self.id, self.info.options, self._save_options)
        self._respond = respond
        self._history = app.history
        self._libraries = libraries
        self._held: set[str] = set()
        self._listeners: list[Listener] = []
        self._task: asyncio.Task[None] | None = None
        self._wrap_up = asyncio.Event()
        self._draft_timer: asyncio.TimerHandle | None = None
        self._unsaved_details: dict[str, StepDetail] = {}
        self._writes: set[Write] = set()
        self._save_failed = False
        self.files.restore(stored.files, password)

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def busy(self) -> bool:
        return self._task is not None

    @property
    def turn_count(self) -> int:
        """On all branches."""
        return len(self._tree)

    @property
    def thinking(self) -> bool:
        return bool(self.info.thinking)

    @thinking.setter
    def thinking(self, on: bool) -> None:
        self._save_choice(self.info._replace(thinking=on))

    @property
    def messages(self) -> list[Message]:
        return [message for turn in self.turns for message in turn.messages.values()]

    @property
    def passages(self) -> dict[int, Passage]:
        """What each `[n]` of this chat stands for."""
        return numbered_passages(self.messages)

    @property
    def research(self) -> Research | None:
        """The run that is going on, or that was cut short and can be resumed."""
        runs = self.turns[-1].all(Research) if self.turns else []
        return runs[-1] if runs and not self.turns[-1].answered else None

    def subscribe(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def attach(self, paths: Iterable[str | Path], password: str = "") -> None:
        """Start reading files and folders. The next question waits for them."""
        self.files.attach(paths, password)

    async def send(self, question: Question, *quotes: Quote) -> Turn:
        """Ask, and wait for the turn to end. A failure or a stop is recorded in the turn, not raised."""
        if self.research and means_wrap_up(join_parts(classify_parts(question))):
            return await self.resume(question)
        return await self._ask(question, len(self.turns), *quotes)

    async def resume(self, remark: Question = "") -> Turn:
        """Go on with research that was cut short. `remark` is added to its question, unless it means "wrap up"."""
        self._require_idle()
        if not (research := self.research):
            raise QuireError("There is no unfinished research to resume. Ask a question.")
        parts, remark_parts = self.turns[-1].question_parts, self._storable(remark)
        if means_wrap_up(remark := join_parts(remark_parts)):
            research = replace(research, ending="asked")
        elif remark not in research.question:
            research = replace(research, question=f"{research.question}\n\n{remark}")
            parts += (Text("\n\n", origin="typed"), *remark_parts)
        self.workspace.change(research=True, every_page=False)
        return await self._ask(parts, len(self.turns), research)

    def wrap_up(self) -> None:
        """Have research write its report from what it has found so far."""
        self._wrap_up.set()

    async def compare(self, questions: Iterable[str], files: Iterable[str] = ()) -> Turn:
        """Put each question to each file, or to those with these labels. The reply is a table."""
        lines = (" ".join(self._remove_logins(question).split()) for question in questions)
        asked = tuple(dict.fromkeys(filter(None, lines)))
        text = "\n".join(["For each file:", *asked]) if asked else ""
        return await self._ask(text, len(self.turns), Comparison(asked, tuple(files)))

    async def use_libraries(self, ids: Iterable[str]) -> None:
        self.workspace.change(libraries=tuple(ids))
        await self.open_libraries()

    async def open_libraries(self) -> None:
        """Those that the chat uses, and that still exist."""
        known = await self._libraries.all() if self.workspace.options.libraries else []
        self.files.libraries = [it for it in known if it.id in self.workspace.options.libraries]

    async def edit(self, turn: Turn, question: Question) -> Turn:
        """Ask `question` in place of `turn`. The old branch stays in history."""
        return await self._ask(question, self.turns.index(turn), *quotes_of(turn))

    async def regenerate(self, turn: Turn | None = None, respond: Responder | None = None) -> Turn:
        """Answer a question again, by default the last. `respond` stands in for the chat's agent this once."""
        turn = turn or self.turns[-1]
        asked = (it for it in turn.messages.values() if it.role == "user" and self.workspace.options.research)
        resumed = [research for message in asked for research in message.all(Research)]
        more: list[Comparison | Quote | Research] = [*turn.all(Comparison), *resumed, *quotes_of(turn)]
        return await self._ask(turn.question_parts, self.turns.index(turn), *more, respond=respond)

    def versions(self, turn: Turn) -> list[Turn]:
        """The turn, and those that were asked in its place, oldest first."""
        return [it for it in self._tree.values() if it.parent == turn.parent]

    def choose(self, turn_id: str) -> None:
        """Go over to the branch that has this turn, and on it to the turn that was added last."""
        if turn_id not in self._tree or any(it.id == turn_id for it in self.turns):
            return
        self._require_idle()
        leaf = last_below(turn_id, {it.id: it.parent for it in self._tree.values()})
        self.turns = self._branch_to(leaf)
        self._save_choice(self.info._replace(leaf=leaf))
        self._emit(BranchChosen(turn_id))

    async def reload(self) -> None:
        """Take in what a restore or an import has added to this chat."""
        stored = await self._history.load(self.id)
        self._tree = {turn.id: turn for turn in stored.turns} | self._tree
        known = {file.id for file in self.files.all}
        self.files.restore(file for file in stored.files if file.id not in known)
        self.info = self.info._replace(updated=max(self.info.updated, stored.info.updated))
        if stored.info.leaf and not self.busy:
            self.choose(stored.info.leaf)

    def rename(self, title: str) -> None:
        if title := one_line(well_formed(title), LONGEST):
            self._save_choice(self.info._replace(title=title))
            self.workspace.change(named=True)

    def stop(self) -> None:
        stop(self._task)

    async def step_detail(self, step_id: str) -> StepDetail:
        """A step's exact input and output. They are large, so they stay on disk until asked for."""
        return self._unsaved_details.get(step_id) or await self._history.step_detail(step_id)

    async def close(self) -> None:
        self.stop()
        if self._task:
            await asyncio.wait([self._task])
        await asyncio.gather(self.files.close(), self.workspace.close())
        await self._saved()

    def _storable(self, question: Question) -> tuple[Text, ...]:
        """Without the names and passwords in its links, which neither history nor the model may get."""
        parts = classify_parts(question)
        for link in links_with_passwords(self.files.without_logins(well_formed(get_typed_text(parts)))):
            self.workspace.logins[without_login(link)] = link
        return strip_parts(rewrite_parts(parts, self._remove_logins))

    def _remove_logins(self, text: str) -> str:
        text = self.files.without_logins(well_formed(text))
        for link in links_with_passwords(text):
            text = text.replace(link, without_login(link))
        return text

    def _require_idle(self) -> None:
        if self.busy:
            raise QuireError("A reply is still on its way. Wait for it, or stop it.")

    def _branch_to(self, leaf: str | None) -> list[Turn]:
        branch = []
        while leaf in self._tree:
            branch.append(self._tree[leaf])
            leaf = branch[-1].parent
        return branch[::-1]

    async def _ask(
        self, question: Question, position: int, *more: Comparison | Quote | Research, respond: Responder | None = None
    ) -> Turn:
        self._require_idle()
        parts = self._storable(question)
        if not parts:
            raise QuireError("The question is empty.")
        turn = Turn(self.turns[position - 1].id if position else None)
        self.turns[position:] = [turn]
        self._tree[turn.id] = turn
        keeps_title = position or self.info.options.named
        topic = next((it.questions[0] for it in more if isinstance(it, Comparison)), join_parts(parts))
        title = self.info.title if keeps_title else title_from(topic)
        before, self.info = self.info, self.info._replace(title=title, updated=time.time(), leaf=turn.id)
        self._wrap_up, self._save_failed = asyncio.Event(), False
        asked = MessageSet(Message("user", (*parts, *more)))
        redact = self.files.holds_locked_text
        self._watch(stored := self._history.save_question(self.info, before, turn, asked.message, redact=redact))

        self._task = task = asyncio.create_task(self._answer(turn, respond or self._respond, stored))
        task.add_done_callback(lambda _: self._finish(turn, stopped=task.cancelled()))
        self._emit(TurnStarted(turn.id))
        turn.apply(asked)
        self._emit(asked)
        try:
            await asyncio.wait([task])
        finally:  # cancelling the caller is a stop too
            if not task.done():
                self.stop()
                await asyncio.wait([task])
            await self._saved()
        return turn

    async def _answer(self, turn: Turn, respond: Responder, stored: Write) -> None:
        record = partial(self._record, turn)
        try:
            await self.open_libraries()
            if self.files.busy or any(library.busy for library in self.files.libraries):
                record(Waiting("Waiting for your files to be read"))
            needs_all = self.workspace.options.every_page or turn.all(Comparison)
            await self.files.settle(None if needs_all else self.patience)
            thinking = Thinking(self.thinking, self.thinking_budget)
            run = Run(self.messages, self.files, self.workspace, record, self.approve, self.fill_in, thinking)
            run.wrap_up = self._wrap_up
            for problem in self.files.problems(of_photos=False):
                run.notify_once(problem)
            await focus(run)
            if not stored.done():  # no crash may lose a question that has gone out
                await asyncio.wait([stored])
            await respond(run)
        except QuireError as error:
            record(MessageSet(Message("notice", (Notice(str(error), error=True, mend=error.mend),))))
        except Exception as error:
            _log.exception("A turn failed")
            notice = Notice(f"Quire ran into an unexpected {type(error).__name__}.", error=True, mend="retry")
            record(MessageSet(Message("notice", (notice,))))

    def _finish(self, turn: Turn, *, stopped: bool) -> None:
        if stopped:
            self._record(turn, MessageSet(Message("notice", (Notice("Stopped.", mend="retry"),))))
        self._task = None
        self._emit(TurnFinished(turn.id))

    def _record(self, turn: Turn, event: Event) -> None:
        turn.apply(event)
        if isinstance(event, Delta):
            self._draft_timer = self._draft_timer or asyncio.get_running_loop().call_later(
                _SAVE_DRAFT_SECONDS, self._save_draft, turn
            )
        elif isinstance(event, MessageSet):
            self._watch(self._history.save_message(turn.id, event.message, redact=self.files.holds_locked_text))
            for document_id in {passage.document for passage in event.message.passages}:
                self._hold(document_id)
                self.files.retain(document_id)
        elif isinstance(event, StepStarted | StepFinished):
            self._save_step(turn, event)
        self._emit(event)

    def _save_draft(self, turn: Turn) -> None:
        self._draft_timer = None
        if turn.draft:
            self._watch(self._history.save_message(turn.id, turn.draft.message(), redact=self.files.holds_locked_text))

    def _save_step(self, turn: Turn, event: StepStarted | StepFinished) -> None:
        step = event.step
        detail = StepDetail(event.input) if isinstance(event, StepStarted) else StepDetail(output=event.output)
        if self.files.holds_locked_text:
            earlier = self._unsaved_details.get(step.id, StepDetail())
            self._unsaved_details[step.id] = StepDetail(detail.input or earlier.input, detail.output)
        self._watch(self._history.save_step(turn.id, step, detail, redact=self.files.holds_locked_text))

    def _on_file_event(self, event: Event) -> None:
        if isinstance(event, FileChanged) and not event.file.progress:
            if not self.info.title:
                self._save_choice(self.info._replace(title=one_line(event.file.label, LONGEST), updated=time.time()))
            self._watch(self._history.save_file(self.id, event.file))
            self._hold(event.file.document)
            self.has_lost_files |= event.file.state == "skipped"  # an earlier release may have stored a copy
        elif isinstance(event, DocumentKept):
            self._hold(event.document_id)
        elif isinstance(event, FileRemoved):
            self.has_lost_files = True
            self._watch(self._history.remove_file(event.file_id))
        self._emit(event)

    def _hold(self, document_id: str) -> None:
        if document_id and document_id not in self._held:
            self._held.add(document_id)
            self._watch(self._history.hold_document(self.id, document_id))

    def _save_options(self, options: ChatOptions) -> None:
        self._save_choice(self.info._replace(options=options))

    def _save_choice(self, info: ChatInfo) -> None:
        before, self.info = self.info, info
        if info.title and info != before:  # a chat with nothing in it is not listed
            self._watch(self._history.save_chat(info, before))

    def _watch(self, write: Write) -> None:
        """Writes go on behind the stream. The first to fail in a turn is reported."""

        def written(write: Write) -> None:
            self._writes.discard(write)
            if (error := write.exception()) and not self._save_failed:
                self._save_failed = True
                self._emit(SaveFailed(f"This chat is not being saved. {error}"))

        self._writes.add(write)
        write.add_done_callback(written)

    async def _saved(self) -> None:
        if self._writes:
            await asyncio.wait(self._writes)

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)
