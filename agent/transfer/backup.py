"""Writes everything that the user has made or chosen to one file, while chats go on."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from agent.documents.folders import reason_by_name
from agent.storage.database import explained
from agent.storage.paths import Paths
from agent.storage.rows import UNSOUND, check_pages, check_rows
from agent.transfer.archive import HISTORY, PROFILES, is_allowed, pack
from agent.transfer.job import Home, Job, scratch_folder
from agent.transfer.set_up import gather_set_up, profiles_without_secrets

_CACHES = ("__pycache__", "node_modules")


async def back_up(home: Home, path: Path, job: Job) -> None:
    job.begin("Copying your chats")
    set_up = await gather_set_up(home, job)
    async with scratch_folder(home) as scratch:
        # A stored turn never changes, which is what lets a restore merge by id. So those still running stay out.
        running = [chat.turns[-1].id for chat in home.open_chats.values() if chat.busy]
        readers: list[sqlite3.Connection] = []
        try:
            await job.see_through(home.history.run(lambda _: readers.append(_as_it_is_now(home.paths.history))))
            await job.in_thread(lambda: _snapshot(readers[0], scratch / HISTORY, running, job))
        except UNSOUND as error:  # a backup that cannot be restored must not take the place of one that can
            raise explained(error, home.paths.history) from None
        finally:
            for reader in readers:
                reader.close()
        await job.in_thread(lambda: pack(path, set_up, _files(home.paths, scratch, job), job))
    job.left["Replies that were still being written, and their questions"] += len(running)
    job.added["Libraries"] += len(set_up.libraries)
    job.added["MCP servers"] += len(set_up.mcp)
    job.added["Assistants"] += len(set_up.assistants.assistants)
    job.added["Memories"] += len(set_up.assistants.memories)


def _as_it_is_now(history: Path) -> sqlite3.Connection:
    """An open transaction sees no later write, and holds none up."""
    reader = sqlite3.connect(history, check_same_thread=False)
    reader.executescript("BEGIN; SELECT count(*) FROM chats")
    return reader


def _snapshot(reader: sqlite3.Connection, path: Path, running: list[str], job: Job) -> None:
    def progress(_status: int, remaining: int, total: int) -> None:
        job.done, job.total = total - remaining, total
        job.advance()

    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        reader.backup(copy, pages=1_000, progress=progress)
        copy.executescript("PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        copy.execute("UPDATE chats SET options = json_remove(options, '$.grants', '$.network', '$.allowed_hosts')")
        for turn in zip(running):
            # Another process may have gone on from it.
            copy.execute("UPDATE turns SET parent = (SELECT parent FROM turns WHERE id = ?1) WHERE parent = ?1", turn)
            copy.execute("DELETE FROM turns WHERE id = ?", turn)
            latest = "SELECT id FROM turns WHERE chat = chats.id ORDER BY rowid DESC"
            copy.execute(f"UPDATE chats SET leaf = ({latest}) WHERE leaf = ?", turn)
        check_pages(copy)
        check_rows(copy, job.advance)


def _files(paths: Paths, scratch: Path, job: Job) -> dict[str, Path]:
    """By their names in the backup."""
    with closing(sqlite3.connect(scratch / HISTORY)) as db:
        chats = [it for (it,) in db.execute("SELECT id FROM chats")]
        copies = {f"files/{it}": paths.files / it for (it,) in db.execute("SELECT id FROM documents")}
    kinds = {
        "Copies of attached files": {name: it for name, it in copies.items() if it.exists()},
        "Files that tools made": {
            f"work/{chat}/{name}": path
            for chat in chats
            for name, path in _within(paths.work / chat, job)
            if not name.startswith("attached/")  # copies, which are made again when code runs
        },
        "Files of your own tools and skills": dict(_own_files(paths, job)),
    }
    files = {HISTORY: scratch / HISTORY}
    job.added["Chats"] += len(chats)
    for kind, found in kinds.items():
        files |= (allowed := {name: path for name, path in found.items() if is_allowed(name)})
        job.added[kind] += len(allowed)
        job.left["Files with a name or place that cannot be restored"] += len(found) - len(allowed)
    try:
        if paths.profiles.exists():
            text = profiles_without_secrets(paths.profiles.read_text(encoding="utf-8-sig"))
            (scratch / PROFILES).write_text(text, encoding="utf-8")
            files[PROFILES] = scratch / PROFILES
    except ValueError:
        job.left["Files that could not be read"] += 1
    return files


def _own_files(paths: Paths, job: Job) -> Iterator[tuple[str, Path]]:
    for root, folder in (("tools", paths.tools), ("skills", paths.skills)):
        for name, path in _within(folder, job):
            if reason_by_name(Path(name)):
                job.left["Hidden files and key files among your tools and skills"] += 1
            else:
                yield f"{root}/{name}", path


def _within(folder: Path, job: Job) -> Iterator[tuple[str, Path]]:
    """Never through a link, which could lead anywhere."""
    for parent, folders, names in os.walk(folder):
        job.advance()
        folders[:] = [it for it in folders if it not in _CACHES]
        for path in (Path(parent, name) for name in (*folders, *names)):
            if path.is_symlink():
                job.left["Links, which were not followed"] += 1
            elif path.is_file():
                yield path.relative_to(folder).as_posix(), path
