"""Model downloads. They go on when the dialog that started them closes."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QLocale, QObject, Signal

from agent.errors import QuireError
from agent.models.builtin.catalogue import HUBS, Hub, Offer, delete, partial_files
from agent.stopping import stop
from desktop.engine_words import told
from desktop.words import tr


class DownloadState(NamedTuple):
    stage: Literal["absent", "running", "paused", "ready"]
    text: str = ""
    share: float = 0.0
    problem: str = ""


class Downloads(QObject):
    changed = Signal()

    def __init__(
        self,
        folder: Path,
        spawn: Callable[[Coroutine[None, None, None]], asyncio.Task[None]],
        on_ready: Callable[[Path], Awaitable[None]],
    ) -> None:
        super().__init__()
        # Hugging Face cannot be reached from mainland China. The other hub is tried if the first fails.
        self.first_hub: Hub = "ModelScope" if QLocale.system().territory() == QLocale.Country.China else "Hugging Face"
        self._folder, self._spawn, self._on_ready = folder, spawn, on_ready
        self._tasks: dict[Offer, asyncio.Task[None]] = {}
        self._running: dict[Offer, DownloadState] = {}
        self._problems: dict[Offer, str] = {}

    def path(self, offer: Offer) -> Path:
        return self._folder / offer.file

    def state(self, offer: Offer) -> DownloadState:
        if offer in self._running:
            return self._running[offer]
        if self.path(offer).exists():
            return DownloadState("ready")
        problem = self._problems.get(offer, "")
        if have := max((part.stat().st_size for part in partial_files(self.path(offer))), default=0):
            return DownloadState("paused", tr("Paused at {have:.2f} GB", have=have / 1000000000.0), problem=problem)
        return DownloadState("absent", problem=problem)

    def toggle(self, offer: Offer) -> None:
        """Start, resume or pause."""
        if offer in self._tasks:
            stop(self._tasks[offer])
            return
        self._problems.pop(offer, None)
        self._tasks[offer] = task = self._spawn(self._download(offer))
        task.add_done_callback(lambda _: self._end(offer))
        self._show(offer, tr("Connecting…"), 0)

    async def delete(self, offer: Offer) -> None:
        self._problems.pop(offer, None)
        try:
            await asyncio.to_thread(delete, self.path(offer))
        except OSError as error:
            self._problems[offer] = tr("It could not be deleted: {reason}.", reason=error.strerror)
        self.changed.emit()

    async def _download(self, offer: Offer) -> None:
        from agent.models.builtin.download import download  # brings in the HTTP client

        def progress(have: int, size: int) -> None:
            self._show(
                offer,
                tr("Checking…")
                if have == size
                else tr("{have:.2f} of {size:.2f} GB", have=have / 1000000000.0, size=size / 1000000000.0),
                have / size,
            )

        hubs = (self.first_hub, *(hub for hub in HUBS if hub != self.first_hub))
        try:
            await self._on_ready(await download(offer, self._folder, progress, hubs))
        except QuireError as error:
            self._problems[offer] = told(error)

    def _show(self, offer: Offer, text: str, share: float) -> None:
        earlier, self._running[offer] = self._running.get(offer), DownloadState("running", text, share)
        if earlier is None or earlier.text != text:
            self.changed.emit()

    def _end(self, offer: Offer) -> None:
        del self._tasks[offer], self._running[offer]
        self.changed.emit()
