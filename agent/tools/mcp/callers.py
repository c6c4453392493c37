"""Who is waiting for a server: how long they will, and whom its questions go to."""

import asyncio
import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

import anyio

from agent.models.base import Json
from agent.workspace import Form, FormFiller


@dataclass(eq=False)
class Caller:
    seconds: float
    fill_in: FormFiller | None
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    forms: list[asyncio.Future[Json | None]] = field(default_factory=list)


_current: ContextVar[Caller | None] = ContextVar("caller", default=None)


class Callers:
    def __init__(self) -> None:
        self._waiting: list[Caller] = []
        self._pauses = 0

    @property
    def can_ask(self) -> bool:
        return self._asked is not None

    @contextmanager
    def waiting(self, seconds: float, fill_in: FormFiller | None = None) -> Iterator[Caller]:
        """Raises `TimeoutError` after `seconds` of silence."""
        self._waiting.append(caller := Caller(seconds, fill_in))
        outer = _current.set(caller)
        try:
            with caller.scope:
                self.rewind(caller)
                yield caller
        finally:
            _current.reset(outer)
            self.dismiss(caller)
        if caller.scope.cancelled_caught:
            raise TimeoutError

    def dismiss(self, caller: Caller) -> None:
        """Stop its clock, and take back its open forms."""
        if caller in self._waiting:
            self._waiting.remove(caller)
            caller.scope.deadline = math.inf
            for form in caller.forms:
                form.cancel()

    def rewind(self, *callers: Caller) -> None:
        for caller in callers:
            caller.scope.deadline = math.inf if self._pauses else anyio.current_time() + caller.seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time that the user takes does not count."""
        self._pauses += 1
        self.rewind(*self._waiting)
        try:
            yield
        finally:
            self._pauses -= 1
            self.rewind(*self._waiting)

    async def ask(self, form: Form) -> Json | None:
        if not (caller := self._asked) or not caller.fill_in:
            return None
        caller.forms.append(answer := asyncio.ensure_future(caller.fill_in(form)))
        try:
            with self.paused():
                await asyncio.wait([answer])
            return None if answer.cancelled() else answer.result()
        finally:
            answer.cancel()

    @property
    def _asked(self) -> Caller | None:
        """An older server does not say which call its question belongs to. The latest is the best guess."""
        likely = (_current.get(), *reversed(self._waiting))
        return next((it for it in likely if it and it.fill_in and it in self._waiting), None)
