"""Counts what a run of research uses, and says when that is enough."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from msgspec.structs import replace

from agent.events import Event, MessageSet, StepFinished
from agent.messages import Message, Research, new_id
from agent.run import Run

Q = TypeVar("Q")
A = TypeVar("A")

_TICK_SECONDS = 0.25
_SHOWN_EVERY = 5  # seconds


class Ledger:
    """Its state is one message of the turn, set again as it changes. So it is shown, and it outlives a crash."""

    def __init__(self, run: Run) -> None:
        self.state = next(iter(run.question.all(Research)), Research(run.question.text))
        if self.state.ending != "asked":  # the budget may have been raised since
            self.state = replace(self.state, ending="")
        self._run, self._id = run, new_id()
        self._questions_open = 0
        self._counted = self._shown = time.monotonic()

    def change(self, **changes: Any) -> None:
        self._count_time()
        self.state, self._shown = replace(self.state, **changes), time.monotonic()
        self._run.emit(MessageSet(Message("notice", (self.state,), self._id)))

    def is_over(self, *, between_steps: bool) -> bool:
        """The last step that is allowed may finish. Nothing else waits for one."""
        self._count_time()
        state, budget = self.state, self._run.workspace.app.settings
        reasons = {
            "asked": self._run.wrap_up.is_set(),
            "time": state.seconds >= budget.research_minutes * 60,
            "tokens": state.tokens >= budget.research_tokens,
            "steps": between_steps and state.steps >= budget.research_steps,
        }
        if not state.ending and any(reasons.values()):
            self.change(ending=next(reason for reason, holds in reasons.items() if holds))
            self._run.wrap_up.set()
        return bool(self.state.ending)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Count every request, also those that tools make, and all time but that spent waiting for the user."""
        run, emit = self._run, self._run.emit

        def count(event: Event) -> None:
            if isinstance(event, StepFinished) and (step := event.step).kind == "request":
                self.state = replace(self.state, tokens=self.state.tokens + step.tokens_in + step.tokens_out)
            emit(event)

        run.emit, run.approve, run.fill_in = count, self._untimed(run.approve), self._untimed(run.fill_in)
        self.change()
        clock = asyncio.create_task(self._keep_time())
        try:
            yield
        finally:
            clock.cancel()
            self.change()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self.is_over(between_steps=False)
            if time.monotonic() - self._shown > _SHOWN_EVERY and not self._questions_open:
                self.change()

    def _count_time(self) -> None:
        before, self._counted = self._counted, time.monotonic()
        if not self._questions_open:
            self.state = replace(self.state, seconds=self.state.seconds + self._counted - before)

    def _untimed(self, ask: Callable[[Q], Awaitable[A]]) -> Callable[[Q], Awaitable[A]]:
        async def untimed(question: Q) -> A:
            self._count_time()
            self._questions_open += 1
            try:
                return await ask(question)
            finally:
                self._count_time()
                self._questions_open -= 1

        return untimed
