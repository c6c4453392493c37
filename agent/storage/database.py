"""The history's file: opening it, writing behind the program, and saying what is wrong when that fails."""

import asyncio
import os
import shutil
import sqlite3
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import msgspec

from agent.errors import DamagedHistoryError, NewerFileError, StorageError
from agent.files import DISK_FULL, NOT_ALLOWED, cause_of, make_folder, scratch
from agent.messages import new_id
from agent.storage import migrations
from agent.storage.rows import require
from agent.storage.sharing import PATIENCE_SECONDS, locked

T = TypeVar("T")
Write = asyncio.Future[None]

FAILURES = (sqlite3.Error, OSError, msgspec.DecodeError, zlib.error, UnicodeDecodeError)
_RETRY_SECONDS = 5.0
_NEXT_TO_NO_ROOM = 1 << 20


class Database:
    """One thread does all the work in the order asked, so a read sees every earlier write."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "quire-history")
        self._db: sqlite3.Connection | None = None
        self._is_damaged = False
        self._unwritten: dict[str, Callable[[sqlite3.Connection], object]] = {}
        self._failure = 0.0, ""
        """When a write last failed, and why."""
        self._retry: asyncio.TimerHandle | None = None

    def run(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """As one transaction, in the history's thread."""

        def run(asked: float) -> T:
            with suppress(StorageError):  # what is stored can be read all the same
                self._catch_up(asked)
            return self._transact(work)

        return asyncio.get_running_loop().run_in_executor(self._thread, run, time.perf_counter())

    def write(self, work: Callable[[sqlite3.Connection], object], key: str = "") -> Write:
        """One that the disk refuses is kept and tried again, and later ones wait behind it.

        One with the same `key` takes its place meanwhile.
        """

        def write(asked: float) -> None:
            self._unwritten[key or new_id()] = work
            self._catch_up(asked)

        written = asyncio.get_running_loop().run_in_executor(self._thread, write, time.perf_counter())
        written.add_done_callback(self._retry_if_failed)
        return written

    async def close(self) -> None:
        def close() -> None:
            with suppress(StorageError):  # each chat has said that it is not saved
                self._catch_up(asked)
            self._unwritten.clear()
            self._disconnect()

        asked = time.perf_counter()
        await asyncio.get_running_loop().run_in_executor(self._thread, close)
        if self._retry:
            self._retry.cancel()
        self._thread.shutdown(wait=False)

    def _retry_if_failed(self, written: Write) -> None:
        def retry() -> None:
            self._retry = None
            self.write(lambda _: None, "retry")

        if not written.cancelled() and written.exception() and self._unwritten and not self._retry:
            self._retry = written.get_loop().call_later(_RETRY_SECONDS, retry)

    def _catch_up(self, asked: float) -> None:
        if self._unwritten and asked < self._failure[0]:  # or each in the queue would wait for a lock in turn
            raise StorageError(self._failure[1])
        while self._unwritten:
            key, work = next(iter(self._unwritten.items()))
            try:
                self._transact(work, "BEGIN IMMEDIATE")
            except StorageError as error:
                self._failure = time.perf_counter(), str(error)
                raise
            except Exception:
                del self._unwritten[key]
                raise
            del self._unwritten[key]

    def _transact(self, work: Callable[[sqlite3.Connection], T], begin: str = "") -> T:
        is_lasting = bool(self._db)
        try:
            if not self._db:
                frozen = _is_frozen(self.path)
                self._db = _open(self.path, frozen)
                _prepare(self._db, self.path)
                is_lasting = not frozen
            with self._db:
                self._db.execute(begin)
                require_known(self._db, self.path)  # a newer Quire may have migrated it since
                return work(self._db)
        except FAILURES as error:
            is_lasting &= _code(error) != sqlite3.SQLITE_READONLY  # it would stay so, even once the file is not
            self._is_damaged |= not trouble_with(error, self.path.parent)
            raise explained(error, self.path) from None
        finally:
            if not is_lasting:
                self._disconnect()

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            with ExitStack() as closes:
                # The last to close writes the log into the file, unless it can only read. A stale log would ruin it.
                with suppress(sqlite3.Error):
                    if self._is_damaged:
                        migrations.version_of(closes.enter_context(closing(connect(self.path, "mode=ro"))))
                db.close()


def explained(error: Exception, path: Path) -> StorageError:
    if reason := trouble_with(error, path.parent):
        return StorageError(f"The chat history in {path} cannot be used. {reason}")
    return DamagedHistoryError(path, error)


def trouble_with(error: Exception, folder: Path) -> str:
    """The cause and the mend, unless the cause is what a database holds."""
    code = _code(error)
    if isinstance(error, OSError):
        return cause_of(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL):
        return "Another program is holding it. Close that program."
    if code == sqlite3.SQLITE_FULL or (code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and _is_full(folder)):
        return DISK_FULL
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        return NOT_ALLOWED
    return "Check the disk, and any limit on your share of it." if code == sqlite3.SQLITE_IOERR else ""


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def connect(path: Path, option: str) -> sqlite3.Connection:
    return sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?{option}", uri=True, timeout=PATIENCE_SECONDS)


def require_known(db: sqlite3.Connection, path: Path) -> int:
    if (found := migrations.version_of(db)) > len(migrations.MIGRATIONS):
        raise NewerFileError(path)
    return found


def _open(path: Path, frozen: bool) -> sqlite3.Connection:
    make_folder(path.parent)
    if not path.exists():
        path.touch(mode=0o600)
    # SQLite gives its logs the file's mode once, so they would stay read-only after the file no longer is.
    for file in (path, beside(path, "-wal"), beside(path, "-shm")):
        with suppress(OSError):
            file.chmod(path.stat().st_mode & 0o600)
    return connect(path, f"immutable={frozen}")


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    size, has_log = path.stat().st_size, beside(path, "-wal").exists()
    found = require_known(db, path)
    (size_by_log,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    # A history never shrinks, so such a log was left by an earlier file. SQLite would cut the file back to it.
    require(size_by_log >= size or not has_log, "its log is older than it is")
    if found < len(migrations.MIGRATIONS):
        _upgrade(db, path)
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        db.execute(f"PRAGMA {pragma}")


def _upgrade(db: sqlite3.Connection, path: Path) -> None:
    with locked(path):
        found = require_known(db, path)  # another process may have been quicker
        if 0 < found < len(migrations.MIGRATIONS):
            with scratch(path.parent) as folder:
                (partial := folder / path.name).touch(mode=0o600)
                with closing(sqlite3.connect(partial)) as backup:
                    db.backup(backup)
                partial.replace(beside(path, f".version-{found}"))
        db.execute("PRAGMA journal_mode = WAL")  # of two that try this at once, one fails without waiting
        migrations.migrate(db)


def _is_frozen(path: Path) -> bool:
    """In a read-only folder, SQLite reads a file only if told that nobody can change it."""
    return path.exists() and not os.access(path.parent, os.W_OK) and not beside(path, "-wal").exists()


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _NEXT_TO_NO_ROOM
    return False


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
