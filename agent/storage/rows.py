"""What a sound history holds. A damaged one, or one that anyone may have written, is checked against this.

Everything here blocks, and raises one of `UNSOUND`.
"""

import re
import sqlite3
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from agent.messages import AttachedFile, ChatOptions, Message, Step

Row = tuple[Any, ...]

UNSOUND = (sqlite3.Error, msgspec.DecodeError, zlib.error, ValueError, TypeError, RecursionError)
ID = "[0-9a-f]{16}"
DOCUMENT = r"[0-9a-f]{32}\.[a-z]{1,20}"
LARGEST_VALUE = 256 * 10**6
STRAY_TURN = (
    "parent IS NOT NULL AND NOT EXISTS"
    " (SELECT 1 FROM turns WHERE id = child.parent AND chat = child.chat AND rowid < child.rowid)"
)
"""Of `turns AS child`: it follows no earlier turn of its chat. In a circle, the chat would never open."""


class Table(NamedTuple):
    columns: str
    types: Any
    last: Any = None
    """The type that the last column holds as JSON."""


TABLES = {
    "chats": Table(
        "id, title, updated, thinking, leaf, options", tuple[str, str, float, int, str | None, str], ChatOptions
    ),
    "turns": Table("id, chat, parent", tuple[str, str, str | None]),
    "messages": Table("id, turn, body", tuple[str, str, str], Message),
    "steps": Table("id, turn, input, output, body", tuple[str, str, bytes | None, bytes | None, str], Step),
    "files": Table("id, chat, body", tuple[str, str, str], AttachedFile),
    "documents": Table("id, chat", tuple[str, str]),
    "notes": Table("chat, key, text", tuple[str, str, str]),
    "drafts": Table("chat, text", tuple[str, str]),
}


def insertion(table: str) -> str:
    """The statement that adds a row of `TABLES`, unless it is there."""
    columns = TABLES[table].columns
    return f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({', '.join('?' for _ in columns.split())})"


def check_pages(db: sqlite3.Connection) -> None:
    (finding,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    require(finding == "ok", finding.rpartition("\n")[2])


def check_rows(db: sqlite3.Connection, after_each: Callable[[], None] = lambda: None) -> None:
    for table, (columns, _, _) in TABLES.items():
        for row in db.execute(f"SELECT {columns} FROM {table}"):
            check_row(table, row)
            after_each()
    stray = db.execute(f"SELECT 1 FROM turns AS child WHERE {STRAY_TURN}").fetchone()
    require(not stray, "a chat's turns are out of order")


def check_row(table: str, row: Row) -> None:
    _, types, last = TABLES[table]
    msgspec.convert(row, types, builtin_types=[bytes])
    if (at := {"chats": 0, "turns": 1}.get(table)) is not None:
        require(re.fullmatch(ID, row[at]), "a chat has no proper id")  # it names a folder
    documents = {row[0]} if table == "documents" else set()
    if isinstance(value := last and msgspec.json.decode(row[-1], type=last), Message):
        require(value.role != "system", "a chat holds instructions that nobody would see")
        documents = {it.document for it in value.passages} | {it.document for it in value.pictures} - {""}
    require(all(re.fullmatch(DOCUMENT, it) for it in documents), "a file has no proper id")  # it names a file
    for packed in (it for it in row if it and isinstance(it, bytes)):
        (unpacker := zlib.decompressobj()).decompress(packed, LARGEST_VALUE).decode()
        require(unpacker.eof, "a trace is too large")


def require(condition: object, reason: str) -> None:
    if not condition:
        raise sqlite3.DatabaseError(reason)
