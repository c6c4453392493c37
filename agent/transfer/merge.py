"""Adds the chats of a staged history to the user's, by id. Nothing that is there is replaced."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from agent.messages import ChatOptions
from agent.storage.rows import TABLES, insertion
from agent.text import one_line
from agent.titles import LONGEST
from agent.transfer.job import Home, Job
from agent.turn import last_below

_SLICE_SECONDS = 0.05
_EARLIEST = 86_400  # Windows has no dates before 1970 in any time zone


async def merge_chats(
    home: Home, staged: Path, job: Job, *, trusted: bool = False, bring_files: Callable[[str], None] = lambda _: None
) -> None:
    """In slices, between which running chats are saved. Cancelling leaves each chat whole or absent.

    `bring_files` is called in a thread with the id of each chat, before that chat can be opened.
    """
    changed: set[str] = set()
    with closing(sqlite3.connect(staged, check_same_thread=False)) as theirs:
        waiting = await job.in_thread(lambda: theirs.execute("SELECT id FROM chats ORDER BY updated").fetchall())
        job.begin("Adding chats", len(waiting))

        def merge_some(ours: sqlite3.Connection) -> None:
            ours.execute("BEGIN IMMEDIATE")
            deadline = time.monotonic() + _SLICE_SECONDS
            while waiting and time.monotonic() < deadline and not job.cancelled:
                (chat_id,) = waiting.pop()
                if _merge(ours, theirs, chat_id, job, trusted):
                    changed.add(chat_id)
                bring_files(chat_id)
                job.done += 1

        try:
            while waiting:
                await job.see_through(home.history.run(merge_some))
        finally:
            for chat in [chat for chat_id, chat in home.open_chats.items() if chat_id in changed]:
                await chat.reload()


async def prepare_search(home: Home, job: Job) -> None:
    """Or the first search would have to wait for it."""
    job.begin("Making the chats searchable")
    await home.history.index()


def _merge(ours: sqlite3.Connection, theirs: sqlite3.Connection, chat_id: str, job: Job, trusted: bool) -> bool:
    """Whether anything was added."""

    def copy(table: str, key: str, value: str) -> int:
        rows = theirs.execute(f"SELECT {TABLES[table].columns} FROM {table} WHERE {key} = ? ORDER BY rowid", (value,))
        return ours.executemany(insertion(table), rows).rowcount

    title, updated, thinking, leaf, options = theirs.execute(
        "SELECT title, updated, thinking, leaf, options FROM chats WHERE id = ?", (chat_id,)
    ).fetchone()
    updated = min(max(updated, _EARLIEST), time.time())
    row = chat_id, one_line(title, LONGEST) or "Untitled", updated, thinking, _options(options, trusted)
    is_new = ours.execute("INSERT OR IGNORE INTO chats VALUES (?, ?, ?, ?, NULL, ?)", row).rowcount

    known = {None, *(it for (it,) in ours.execute("SELECT id FROM turns WHERE chat = ?", (chat_id,)))}
    added: dict[str, str | None] = {}
    for turn_id, parent in theirs.execute("SELECT id, parent FROM turns WHERE chat = ? ORDER BY rowid", (chat_id,)):
        turn, can_hang = (turn_id, chat_id, parent), parent in known or parent in added
        if can_hang and ours.execute(insertion("turns"), turn).rowcount:
            added[turn_id] = parent
            for table in ("messages", "steps"):
                copy(table, "turn", turn_id)
    if added:
        _move_on(ours, chat_id, added, leaf, updated)
    if is_new:
        copy("drafts", "chat", chat_id)
    others = sum(copy(table, "chat", chat_id) for table in ("files", "documents", "notes"))

    if changed := bool(is_new or added or others):
        job.added["Chats" if is_new else "Chats that gained messages or files"] += 1
    else:
        job.left["Chats that you have already"] += 1
    return changed


def _move_on(
    ours: sqlite3.Connection, chat_id: str, added: dict[str, str | None], leaf: str | None, updated: float
) -> None:
    """The branch that is shown goes on into what was added. Whatever forks from it is another version."""
    (shown,) = ours.execute("SELECT leaf FROM chats WHERE id = ?", (chat_id,)).fetchone()
    above = leaf
    while above in added:
        above = added[above]
    leaf = leaf if above == shown and leaf not in added.values() else last_below(shown, added)
    ours.execute("UPDATE chats SET leaf = ?, updated = max(updated, ?) WHERE id = ?", (leaf, updated, chat_id))


def _options(stored: str, trusted: bool) -> str:
    """Never a permission. Without trust, nothing that reaches a library, a server or the web either."""
    theirs = msgspec.json.decode(stored, type=ChatOptions)
    plain = ChatOptions(pinned=theirs.pinned, named=theirs.named, every_page=theirs.every_page)
    return msgspec.json.encode(
        replace(theirs, grants={}, network=False, allowed_hosts=()) if trusted else plain
    ).decode()
