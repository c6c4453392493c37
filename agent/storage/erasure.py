"""Erases a chat from the history, and from the copies that migrations and rescues leave. Everything here blocks."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from agent.files import write_atomically
from agent.storage.carving import carve_messages
from agent.storage.database import beside, connect, trouble_with
from agent.storage.migrations import version_of

_COPY_SUFFIX = re.compile(r"\.(?:version-\d+|damaged-\d+-[0-9a-f]+)(?:\.txt)?")
_SALVAGE_SUFFIX = ".txt"
_CONTROL_BYTES = re.compile(rb"[\x00-\x1f]")


def erase_chat(db: sqlite3.Connection, chat_id: str) -> None:
    db.execute("DELETE FROM chats WHERE id = ?", (chat_id,))
    if version_of(db) > 1:
        db.execute("DELETE FROM drafts WHERE chat = ?", (chat_id,))
        db.execute("INSERT INTO said (said) VALUES ('optimize')")  # until then, the index still has its words


def erase_chat_from_copies(db: sqlite3.Connection, history_path: Path, chat_id: str) -> dict[Path, str]:
    """Return the cause and fix for each copy that could not be changed. `db` must still contain the chat."""
    rows = db.execute("SELECT id FROM turns WHERE chat = ?", (chat_id,))
    erased_ids = {chat_id.encode(), *(turn_id.encode() for (turn_id,) in rows)}
    failures = {}
    for path in sorted(history_path.parent.glob(f"{history_path.name}.*")):
        if not _COPY_SUFFIX.fullmatch(suffix := path.name.removeprefix(history_path.name)):
            continue
        try:
            if path.suffix == _SALVAGE_SUFFIX:
                _erase_from_salvage(path, erased_ids)
            elif suffix.startswith(".damaged") or not _erase_from_backup(path, chat_id):
                _replace_with_salvage(db, path, chat_id.encode(), erased_ids)
        except (OSError, sqlite3.Error) as error:
            failures[path] = trouble_with(error, path.parent)
    return failures


def _erase_from_backup(path: Path, chat_id: str) -> bool:
    """Return False if the backup is corrupt."""
    try:
        with closing(connect(path, "mode=rw")) as backup, backup:
            backup.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            erase_chat(backup, chat_id)
    except sqlite3.Error as error:
        if trouble_with(error, path.parent):
            raise
        return False
    return True


def _replace_with_salvage(db: sqlite3.Connection, path: Path, chat_id: bytes, erased_ids: set[bytes]) -> None:
    """If the corrupt file at `path` contains the chat, reduce it to the other chats' messages that `db` lacks.

    Rows cannot be deleted from a corrupt file, and its index and free pages hold text that belongs to no row.
    """
    wal_path = beside(path, "-wal")
    database, wal = path.read_bytes(), wal_path.read_bytes() if wal_path.exists() else b""
    messages = carve_messages(database, wal)
    others = [message for message in messages if erased_ids.isdisjoint((message.chat_id, message.turn_id))]
    if len(others) == len(messages) and chat_id not in database and chat_id not in wal:
        return
    lines = [
        b" ".join(_CONTROL_BYTES.sub(b"?", field) for field in (message.chat_id, message.turn_id, message.body))
        for message in others
        if not db.execute("SELECT 1 FROM messages WHERE id = ?", (message.id.decode(errors="replace"),)).fetchone()
    ]
    if lines:
        write_atomically(beside(path, _SALVAGE_SUFFIX), b"\n".join(lines))
    for file in (wal_path, beside(path, "-shm"), path):
        file.unlink(missing_ok=True)


def _erase_from_salvage(path: Path, erased_ids: set[bytes]) -> None:
    lines = path.read_bytes().splitlines()
    kept_lines = [line for line in lines if erased_ids.isdisjoint(line.split(b" ", 2)[:2])]
    if not kept_lines:
        path.unlink()
    elif kept_lines != lines:
        write_atomically(path, b"\n".join(kept_lines))
