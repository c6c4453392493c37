"""Imports the data exports of ChatGPT and Claude."""

import math
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from agent.messages import ChatOptions
from agent.storage.migrations import migrate
from agent.storage.rows import insertion
from agent.text import well_formed
from agent.titles import title_from
from agent.transfer import chatgpt, claude
from agent.transfer.dialogue import Dialogue
from agent.transfer.exports import entries
from agent.transfer.job import Home, Job, TransferError, scratch_folder
from agent.transfer.merge import merge_chats, prepare_search

_READERS = {"mapping": chatgpt.read, "chat_messages": claude.read}
_NAMED = msgspec.json.encode(ChatOptions(named=True)).decode()


async def import_chats(home: Home, paths: Sequence[Path], job: Job) -> None:
    async with scratch_folder(home) as scratch:
        await job.in_thread(lambda: _stage(paths, scratch / "history.db", job))
        await merge_chats(home, scratch / "history.db", job)
    await prepare_search(home, job)


def _stage(paths: Sequence[Path], staged: Path, job: Job) -> None:
    with closing(sqlite3.connect(staged)) as db:
        migrate(db)
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        for path in paths:
            seen = understood = 0
            for entry in entries(path, job):
                seen += 1
                understood += _take(db, entry, job)
                job.advance()
            if seen and not understood:
                raise TransferError(
                    f"{path.name} has no conversation that Quire can read, so nothing was imported. "
                    "Choose an export from ChatGPT or Claude."
                )
        db.commit()


def _take(db: sqlite3.Connection, entry: object, job: Job) -> bool:
    """One that cannot be read does not keep out the others."""
    read = next((it for field, it in _READERS.items() if isinstance(entry, dict) and field in entry), None)
    try:
        if read:
            _save(db, read(entry), job)
            return True
    except (msgspec.ValidationError, ValueError, OverflowError):
        pass
    job.left["Conversations that could not be read"] += 1
    return False


def _save(db: sqlite3.Connection, dialogue: Dialogue, job: Job) -> None:
    turns, leaf = dialogue.turns()
    if not turns:
        job.left["Empty conversations"] += 1
        return
    chat_id, title = dialogue.id_for(), well_formed(dialogue.title).strip() or title_from(turns[0].question)
    db.execute(  # two exports of one account may have been chosen
        "INSERT INTO chats VALUES (?1, ?2, ?3, 0, ?4, ?5)"
        " ON CONFLICT (id) DO UPDATE SET title = ?2, updated = ?3, leaf = ?4 WHERE updated < ?3",
        (chat_id, title, 0 if math.isnan(dialogue.updated) else dialogue.updated, leaf, _NAMED),
    )
    db.executemany(insertion("turns"), [(it.id, chat_id, it.parent) for it in turns])
    db.executemany(
        insertion("messages"),
        [(it.id, turn.id, msgspec.json.encode(it).decode()) for turn in turns for it in turn.messages.values()],
    )
    job.left.update(dialogue.omissions)
