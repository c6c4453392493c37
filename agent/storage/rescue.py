"""Makes a sound history of what can be read in a damaged one. Everything here blocks."""

import heapq
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from agent.errors import DamagedHistoryError
from agent.files import scratch
from agent.messages import Message, Text, new_id
from agent.storage.database import FAILURES, beside, connect, explained, require_known
from agent.storage.migrations import migrate
from agent.storage.rows import STRAY_TURN, TABLES, UNSOUND, Row, check_row, insertion

_JOIN_UP = (
    # Messages whose turn is lost come to a chat of their own, and turns whose chat is lost get one anew.
    "INSERT INTO turns SELECT turn, :spare, NULL FROM messages WHERE turn NOT IN (SELECT id FROM turns)"
    " GROUP BY turn ORDER BY min(position)",
    "DELETE FROM turns WHERE id NOT IN (SELECT turn FROM messages)",
    """INSERT OR IGNORE INTO messages SELECT -min(position), turn, turn, json_set(:lost, '$.id', turn) FROM messages
        GROUP BY turn HAVING NOT max(json_extract(body, '$.role') = 'user')""",
    "INSERT OR IGNORE INTO chats SELECT chat, 'Rescued chat', :now, 0, NULL, '{}' FROM turns",
    f"""UPDATE turns AS child SET parent = (
        SELECT id FROM turns WHERE chat = child.chat AND rowid < child.rowid ORDER BY rowid DESC
    ) WHERE chat = :spare OR {STRAY_TURN}""",
    "DELETE FROM steps WHERE turn NOT IN (SELECT id FROM turns)",
    *(f"DELETE FROM {it} WHERE chat NOT IN (SELECT id FROM chats)" for it in ("files", "documents", "notes")),
)
_HEADER, _PAGE = 100, 4096
_LONGEST_GAP = 50_000  # rows: more than lie under one inner page of a table


class Rescued(NamedTuple):
    chats: int
    messages: int
    original: Path
    """Where the file is now, just as it was."""


def rescue(path: Path) -> Rescued:
    original = beside(path, f".damaged-{time.strftime('%Y%m%d')}-{new_id()[:6]}")
    try:
        with scratch(path.parent) as folder:
            endings = ["", "-wal"] if beside(path, "-wal").exists() else [""]
            for ending in endings:
                shutil.copy(beside(path, ending), folder / f"original{ending}")
            _require_unused(path)
            for ending in endings:
                (folder / f"original{ending}").replace(beside(original, ending))
            chats, messages = _rebuild(original, endings, folder)
            for ending in ("-wal", "-shm"):
                beside(path, ending).unlink(missing_ok=True)
            (folder / "sound").replace(path)
    except FAILURES as error:
        raise explained(error, path) from None
    return Rescued(chats, messages, original)


def _require_unused(path: Path) -> None:
    """This may write the log into the file."""
    try:
        with closing(sqlite3.connect(path, timeout=0)) as db:
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            require_known(db, path)
    except sqlite3.Error as error:
        if not isinstance(explained(error, path), DamagedHistoryError):
            raise


def _rebuild(original: Path, endings: list[str], folder: Path) -> tuple[int, int]:
    """From the file with its log and without, since the log may be the latest of it, or a stale one."""
    (target := folder / "sound").touch(mode=0o600)
    with ExitStack() as opened:
        migrate(sound := opened.enter_context(closing(sqlite3.connect(target))))
        first_page = target.read_bytes()[:_PAGE]
        sources = [opened.enter_context(closing(_readable(original, it, folder, first_page))) for it in endings[::-1]]
        with sound:
            for table in TABLES:
                rows = heapq.merge(*(_rows(it, table) for it in sources), key=lambda it: it[0])
                sound.executemany(insertion(table), (it[1] for it in rows))
            lost = msgspec.json.encode(Message("user", (Text("(This question was lost.)"),))).decode()
            names = {"spare": new_id(), "now": time.time(), "lost": lost}
            for statement in _JOIN_UP:
                sound.execute(statement, names)
        chats, messages = sound.execute("SELECT (SELECT count(*) FROM chats), count(*) FROM messages").fetchone()
    return chats, messages


def _readable(original: Path, log: str, folder: Path, first_page: bytes) -> sqlite3.Connection:
    """A copy with a new history's header, and if need be its whole first page, which says where the tables begin."""
    copy = shutil.copyfile(original, folder / f"source{len(log)}")
    for size in (_HEADER, _PAGE):
        if log:
            shutil.copyfile(beside(original, log), beside(copy, log))
        with copy.open("rb+") as file:
            file.write(first_page[:28] + bytes(4) + first_page[32:size])  # with no count of pages, the size counts
        db = connect(copy, "mode=ro")
        with suppress(*FAILURES):
            db.execute("EXPLAIN SELECT * FROM chats, turns, messages")
            break
        if size == _HEADER:
            db.close()
    return db


def _rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[int, Row]]:
    """One at a time, so as to step over those on damaged pages."""
    db.row_factory, db.text_factory = sqlite3.Row, lambda it: it.decode(errors="replace")
    at = gap = 0
    while gap < _LONGEST_GAP:
        try:
            row = db.execute(f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1", (at,)).fetchone()
            if row is None:
                return
            named = {"options": "{}"} | dict(row)  # format 1 had none
            check_row(table, values := tuple(named[it] for it in TABLES[table].columns.split(", ")))
        except (*UNSOUND, KeyError, MemoryError):
            at, gap = at + 1, gap + 1
        else:
            at, gap = max(row[0], at + 1), 0
            yield at, values
