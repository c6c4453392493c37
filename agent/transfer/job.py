"""What backing up, restoring and importing share: progress, cancelling, a scratch folder, and the account given."""

import asyncio
import shutil
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO, Protocol, TypeVar

from agent.documents.libraries import Libraries
from agent.errors import QuireError
from agent.files import make_scratch
from agent.storage.assistants import Assistants
from agent.storage.database import trouble_with
from agent.tools.mcp import SavedServers
from agent.turn import Turn
from agent.workspace import App

T = TypeVar("T")


class TransferError(QuireError):
    pass


class OpenChat(Protocol):
    turns: list[Turn]

    @property
    def busy(self) -> bool: ...

    async def reload(self) -> None: ...


class Home(App, Protocol):
    """The part of the engine that is used here."""

    libraries: Libraries
    assistants: Assistants

    @property
    def mcp(self) -> SavedServers: ...

    @property
    def open_chats(self) -> Mapping[str, OpenChat]: ...


class Job:
    """A front end reads its fields whenever it likes, and cancels it by cancelling the task."""

    def __init__(self) -> None:
        self.doing = ""
        self.done = self.total = 0
        self.added: Counter[str] = Counter()
        self.left: Counter[str] = Counter()
        """Both count things by a phrase for the user."""
        self.cancelled = False

    def begin(self, doing: str, total: int = 0) -> None:
        self.doing, self.done, self.total = doing, 0, total

    def advance(self, amount: int = 0) -> None:
        """Called often by work in a thread, which it ends once the job is cancelled."""
        self.done += amount
        if self.cancelled:
            raise TransferError("Cancelled.")

    def copy(self, source: IO[bytes], target: IO[bytes]) -> None:
        while piece := source.read(1 << 20):
            self.advance(target.write(piece))

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await self.see_through(asyncio.get_running_loop().run_in_executor(None, work))

    async def see_through(self, work: asyncio.Future[T]) -> T:
        """If cancelled, it still waits for the thread, which may be using files that are about to go."""
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            self.cancelled = True
            await asyncio.gather(work, return_exceptions=True)
            raise


@asynccontextmanager
async def scratch_folder(home: Home) -> AsyncIterator[Path]:
    """Beside the history, since the system's own may be small, and so that files can be moved into place."""
    data = home.paths.history.parent
    try:
        folder = await asyncio.to_thread(make_scratch, data)
        try:
            yield folder
        finally:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
    except (OSError, sqlite3.OperationalError) as error:
        reason = trouble_with(error, data) or f"{error}."
        raise TransferError(f"Quire could not work in {data}. {reason}") from None
