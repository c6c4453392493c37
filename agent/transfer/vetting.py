"""Checks a backup's history, which anyone may have written, and takes out of it whatever points at this computer.

Everything here blocks.
"""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from agent.documents.reading import is_link
from agent.messages import AttachedFile
from agent.storage.database import trouble_with
from agent.storage.migrations import MIGRATIONS, migrate, version_of
from agent.storage.rows import LARGEST_VALUE, TABLES, UNSOUND, check_pages, check_rows, require
from agent.transfer.archive import DamagedError, NewerError
from agent.transfer.job import Job

_INDEX_TABLE = re.compile(r"said_(data|idx|content|config)")  # SQLite's own, and never read here


def vet_history(path: Path, copies: set[str], nowhere: Path, job: Job) -> None:
    """Bring it to today's format. `copies` are the documents that came with it, and `nowhere` is no folder."""
    try:
        with closing(sqlite3.connect(path)) as db:
            db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LARGEST_VALUE)
            db.set_progress_handler(lambda: job.cancelled, 10_000)
            db.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")
            _require_our_tables(db)
            job.begin("Checking the backup")
            check_pages(db)
            migrate(db)
            job.total = sum(db.execute(f"SELECT count(*) FROM {it}").fetchone()[0] for it in TABLES)
            check_rows(db, lambda: job.advance(1))
            with db:
                _detach_files(db, copies, nowhere)
    except UNSOUND as error:
        if trouble_with(error, path.parent):  # this computer's fault, not the backup's
            raise
        raise DamagedError(error) from None


def _require_our_tables(db: sqlite3.Connection) -> None:
    """Before any is read, since a view or a trigger is code."""
    version = version_of(db)
    if version > len(MIGRATIONS):
        raise NewerError
    with closing(sqlite3.connect(":memory:")) as ours:
        ours.executescript(";".join(it for step in MIGRATIONS[:version] for it in step))
        require(version > 0 and _tables(db) == _tables(ours), "its history is not Quire's")


def _tables(db: sqlite3.Connection) -> set[tuple[str, str, str]]:
    rows = db.execute("SELECT type, name, coalesce(sql, '') FROM sqlite_master")
    return {(kind, name, "" if _INDEX_TABLE.fullmatch(name) else "".join(sql.split())) for kind, name, sql in rows}


def _detach_files(db: sqlite3.Connection, copies: set[str], nowhere: Path) -> None:
    """Opening a chat reads each file's path or address again. A restored chat has only the copies."""
    for position, body in db.execute("SELECT position, body FROM files").fetchall():
        file = msgspec.json.decode(body, type=AttachedFile)
        if file.dropped_paths:  # resuming it would read paths that the backup chose
            problem = "The backup was made before all of its files were listed. Attach it again."
            file = AttachedFile(file.id, file.path, file.label, "failed", problem)
        name = re.sub(r"[^\w.-]", "_", file.label.rpartition("/")[2])[-60:].strip(".")
        path = os.fsencode(nowhere / f"{position}-{name}")
        explicit = file.explicit or is_link(os.fsdecode(file.path))  # the new path does not show that it was a URL
        file = replace(file, path=path, explicit=explicit, document=file.document if file.document in copies else "")
        db.execute("UPDATE files SET body = ? WHERE position = ?", (msgspec.json.encode(file).decode(), position))
