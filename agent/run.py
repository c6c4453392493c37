"""Everything that an agent and its tools are given for one turn."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import count
from typing import Literal, Protocol

from msgspec.structs import replace

from agent.documents.follow_ups import context_of
from agent.documents.shelf import Shelf
from agent.events import Listener, MessageSet, StepFinished, StepOutput, StepStarted
from agent.messages import Message, Notice, Outcome, Passage, Step, new_id
from agent.models.base import Limits, Model, Thinking
from agent.models.budget import DEFAULT_BUDGET
from agent.workspace import Approver, FormFiller, Workspace

_open_step: ContextVar[str | None] = ContextVar("open_step", default=None)


class Consultant(Protocol):
    """The chat's model, for a question on the side that does not join the chat."""

    @property
    def llm(self) -> Model: ...

    async def limits(self) -> Limits: ...

    async def consult(self, run: "Run", prompt: str) -> str: ...


@dataclass
class StepReport:
    """What the work inside `Run.step` fills in."""

    id: str
    outcome: Outcome = "ok"
    output: str = ""
    tokens_in: int = 0
    tokens_out: int = 0
    window: int = 0
    first_token: float = 0.0
    """On the monotonic clock."""


class Run:
    def __init__(
        self,
        history: Sequence[Message],
        files: Shelf,
        workspace: Workspace,
        emit: Listener,
        approve: Approver,
        fill_in: FormFiller,
        thinking: Thinking,
    ) -> None:
        self.history = list(history)
        self.files = files
        self.emit = emit
        self.workspace = workspace
        self.approve = approve
        self.fill_in = fill_in
        self.thinking = thinking
        self.budget = DEFAULT_BUDGET
        """The tokens that one retrieval or tool result may take. The agent keeps it within the window."""
        self.patience: int | None = None
        """For a slow model: passages after the best one are added only up to this."""
        self.queue = asyncio.Lock()
        """For the calls that must run in the order that the model made them."""
        self.wrap_up = asyncio.Event()
        """Set when research should end, and write its report."""
        self.consultant: Consultant | None = None
        """The agent sets it, if it has a model."""
        self.summariser: Consultant | None = None
        """Another model for web pages, if the user has chosen one."""
        self.passages = numbered_passages(history)
        self.outdated_passages = _find_outdated_passages(self.passages.values(), files)
        """The numbers of the passages whose file has since been edited, or removed from its library."""
        self._numbers = {_identity(passage): n for n, passage in self.passages.items()}
        self._unused = count(max(self.passages, default=0) + 1)  # safe to draw on from a thread

    @property
    def question(self) -> Message:
        return next(message for message in reversed(self.history) if message.role == "user")

    @property
    def queries(self) -> list[str]:
        """A follow-up may yet be a change of subject, so it is searched for both with what it leans on and alone."""
        context = context_of([message.text for message in self.history if message.role == "user"])
        return [f"{context}\n{self.question.text}"] * bool(context) + [self.question.text]

    def add(self, message: Message) -> None:
        self.history.append(message)
        self.emit(MessageSet(message))

    def notify(self, text: str) -> None:
        self.add(Message("notice", (Notice(text),)))

    def notify_once(self, text: str) -> None:
        if all(notice.text != text for message in self.history for notice in message.all(Notice)):
            self.notify(text)

    def printer(self) -> Callable[[str], None]:
        """Adds to the output of the step that is open now, whichever task calls it later."""
        step_id = _open_step.get() or ""
        return lambda text: self.emit(StepOutput(step_id, text))

    def number(self, passages: Iterable[Passage]) -> tuple[Passage, ...]:
        """Give each passage its `[n]`: the one it had before, or the next."""
        numbered = []
        for passage in passages:
            n = self._numbers.get(key := _identity(passage)) or self._numbers.setdefault(key, next(self._unused))
            self.passages[n] = replace(passage, n=n)
            numbered.append(self.passages[n])
        return tuple(numbered)

    @contextmanager
    def step(
        self, kind: Literal["retrieval", "request", "tool"], title: str, input: str, parent: str | None = None
    ) -> Iterator[StepReport]:
        """Trace the work inside. A step opened within another becomes its child."""
        step = Step(new_id(), kind, title, parent or _open_step.get())
        report = StepReport(step.id)
        self.emit(StepStarted(step, input))
        started, outer = time.monotonic(), _open_step.set(step.id)
        try:
            yield report
        except asyncio.CancelledError:
            report.outcome = "interrupted"
            raise
        except Exception as error:
            report.outcome, report.output = "failed", f"{report.output}\n\n{error}".strip()
            raise
        finally:
            _open_step.reset(outer)
            finished = replace(
                step,
                outcome=report.outcome,
                seconds=time.monotonic() - started,
                tokens_in=report.tokens_in,
                tokens_out=report.tokens_out,
                window=report.window,
                seconds_to_first_token=max(report.first_token - started, 0.0),
            )
            self.emit(StepFinished(finished, report.output))


def numbered_passages(history: Iterable[Message]) -> dict[int, Passage]:
    return {passage.n: passage for message in history for passage in message.passages}


def _find_outdated_passages(passages: Collection[Passage], files: Shelf) -> frozenset[int]:
    if not passages:
        return frozenset()
    listed = [file for collection in (files, *files.libraries) for file in collection.all]
    labels = {file.label for file in listed if file.state == "ready"}
    current_versions = {(file.label, file.document) for file in listed}
    library_prefixes = tuple(f"{library.name}/" for library in files.libraries if not library.missing)
    return frozenset(
        passage.n
        for passage in passages
        if (passage.file in labels or passage.file.startswith(library_prefixes))
        and (passage.file, passage.document) not in current_versions
    )


def _identity(passage: Passage) -> tuple[str, str, int, int, int]:
    return passage.file, passage.document, passage.section, passage.start, passage.end
