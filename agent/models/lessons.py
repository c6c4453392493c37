"""What only trying a model can teach. It is remembered for a week, since servers get upgraded."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from agent.files import write_atomically

_KEPT_SECONDS = 7 * 24 * 3600


class Lesson(msgspec.Struct, omit_defaults=True):
    backend: str = ""
    since: float = 0.0
    refused: set[str] = set()
    """Fields, each with the value that was refused."""
    refuses_tools: bool = False
    refuses_pictures: bool = False
    opens_reasoning: bool | None = None
    """Whether its reasoning comes as text with no opening tag."""
    tokens_per_second: float = 0.0
    """Of reading a prompt."""
    token_ratio: float = 1.0
    """The server's count of a text, over ours."""
    passage_budget: int = 0
    """The last that was used, so that `quire search` can use it too."""


class Lessons:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._stored = b""
        self._lessons: dict[str, Lesson] = {}
        if path:
            with suppress(OSError, msgspec.DecodeError):  # it is only a cache
                self._stored = path.read_bytes()
                lessons = msgspec.json.decode(self._stored, type=dict[str, Lesson])
                self._lessons = {key: it for key, it in lessons.items() if time.time() - it.since < _KEPT_SECONDS}

    def about(self, server: str, model: str, backend: str = "") -> Lesson:
        """A fresh one if another kind of server has taken the model's address."""
        key = f"{server} {model}"
        lesson = self._lessons.get(key)
        if lesson is None or (backend and lesson.backend != backend):
            lesson = self._lessons[key] = Lesson(backend, time.time())
        return lesson

    async def save(self) -> None:
        encoded = msgspec.json.encode(self._lessons)
        if self._path and encoded != self._stored:
            self._stored = encoded
            with suppress(OSError):
                await asyncio.to_thread(write_atomically, self._path, encoded, lasting=False)
