"""One backup, restore or import, as the window follows it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal

from agent.errors import QuireError
from agent.stopping import stop
from agent.transfer.backup import back_up
from agent.transfer.imports import import_chats
from agent.transfer.job import Job
from agent.transfer.restore import Backup, open_backup
from desktop.engine_words import told
from desktop.state.session import Session

Stage = Literal["idle", "working", "review", "done", "stopped", "failed"]


class Transfer(QObject):
    changed = Signal()
    """Its stage. Progress is read from `job`."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.stage: Stage = "idle"
        self.job = Job()
        self.problem = ""
        self.backup: Backup | None = None
        """The one under review."""
        self._session = session
        self._task: asyncio.Task[None] | None = None
        self._trusted: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def back_up(self, path: str) -> None:
        self._start(lambda: back_up(self._session.engine, Path(path), self.job))

    def import_chats(self, paths: list[str]) -> None:
        self._start(lambda: self._adding(import_chats(self._session.engine, list(map(Path, paths)), self.job)))

    def review(self, path: str) -> None:
        """Open a backup, and wait for `restore`."""

        async def work() -> None:
            async with open_backup(self._session.engine, Path(path), self.job) as self.backup:
                self._enter("review")
                await self._adding(self.backup.restore(trusted=await self._trusted))

        self._start(work)

    def restore(self, trusted: bool) -> None:
        self._trusted.set_result(trusted)
        self._enter("working")

    def cancel(self) -> None:
        stop(self._task)

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except QuireError as error:
                self.problem = told(error)

        def end(task: asyncio.Task[None]) -> None:
            self._enter("stopped" if task.cancelled() or task.exception() else "failed" if self.problem else "done")

        self.job, self.problem = Job(), ""
        self._trusted = asyncio.get_running_loop().create_future()
        self._task = self._session.spawn(run())
        self._task.add_done_callback(end)
        self._enter("working")

    async def _adding(self, work: Awaitable[None]) -> None:
        """Show what was added, also if it ends early."""
        session = self._session
        try:
            await work
        finally:
            await session.list_chats()
            await session.libraries.load()
            await session.drafts.load()
            for signal in (session.chat_opened, session.model_changed, session.options_changed):
                signal.emit()

    def _enter(self, stage: Stage) -> None:
        self.stage = stage
        self.changed.emit()
