"""A question and all that came of it, folded from events."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from agent.events import Delta, Event, MessageSet, ReasoningDelta, StepFinished, StepOutput, StepStarted, TextDelta
from agent.messages import (
    Message,
    Notice,
    P,
    Part,
    Passage,
    Reasoning,
    Step,
    Text,
    ToolCall,
    ToolResult,
    new_id,
)


class Draft:
    """A reply that is still streaming."""

    def __init__(self, message_id: str) -> None:
        self.id = message_id
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self.started = self._last_thought = 0.0

    def apply(self, delta: Delta) -> None:
        self.started = self.started or time.monotonic()
        if isinstance(delta, TextDelta):
            self._text.append(delta.text)
        elif isinstance(delta, ReasoningDelta):
            self._reasoning.append(delta.text)
            self._last_thought = time.monotonic()
        else:
            self._text, self._reasoning = [], []

    def message(self, calls: Iterable[ToolCall] = (), details: str = "", *, complete: bool = False) -> Message:
        parts: list[Part] = []
        self._text, self._reasoning = ["".join(self._text)], ["".join(self._reasoning)]  # it is asked for each frame
        if (reasoning := self._reasoning[0].strip()) or details:
            parts.append(Reasoning(reasoning, round(max(self._last_thought - self.started, 0), 1), details))
        if text := self._text[0].strip():
            parts.append(Text(text))
        return Message("assistant", (*parts, *calls), self.id, complete)


@dataclass(eq=False)
class Turn:
    """A node of the history tree. Editing or regenerating gives it a sibling."""

    parent: str | None
    id: str = field(default_factory=new_id)
    messages: dict[str, Message] = field(default_factory=dict)
    steps: dict[str, Step] = field(default_factory=dict)
    draft: Draft | None = None
    printed: dict[str, list[str]] = field(default_factory=dict)
    """The output so far of the steps that are running."""

    def apply(self, event: Event) -> None:
        if isinstance(event, Delta):
            self.draft = self.draft or Draft(event.message_id)
            self.draft.apply(event)
        elif isinstance(event, MessageSet):
            self.messages[event.message.id] = event.message
            if self.draft and self.draft.id == event.message.id:
                self.draft = None
        elif isinstance(event, StepStarted | StepFinished):
            self.steps[event.step.id] = event.step
            self.printed.pop(event.step.id, None)
        elif isinstance(event, StepOutput) and (step := self.steps.get(event.step_id)) and not step.outcome:
            self.printed.setdefault(step.id, []).append(event.text)

    def all(self, kind: type[P]) -> list[P]:
        return [part for message in self.messages.values() for part in message.all(kind)]

    @property
    def question(self) -> str:
        return next((message.text for message in self.messages.values() if message.role == "user"), "")

    @property
    def question_parts(self) -> tuple[Text, ...]:
        return next((tuple(message.all(Text)) for message in self.messages.values() if message.role == "user"), ())

    @property
    def reply(self) -> Message:
        """The last assistant message, or an empty one."""
        replies = (message for message in reversed(self.messages.values()) if message.role == "assistant")
        return next(replies, Message("assistant", (), complete=False))

    @property
    def answered(self) -> bool:
        return self.reply.complete and not self.reply.all(ToolCall)

    @property
    def passages(self) -> list[Passage]:
        return [passage for message in self.messages.values() for passage in message.passages]

    @property
    def error(self) -> str | None:
        return next((notice.text for notice in self.all(Notice) if notice.error), None)

    def result_of(self, call: ToolCall) -> ToolResult | None:
        return next((result for result in self.all(ToolResult) if result.call_id == call.id), None)


def last_below(start: str | None, parents: Mapping[str, str | None]) -> str | None:
    """The turn that was added last of those that follow `start`, or else `start`. `parents` is oldest first."""
    below, last = {start}, start
    for turn_id, parent in parents.items():
        if parent in below:
            below.add(last := turn_id)
    return last
