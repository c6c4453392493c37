"""Merges a backup into what is here. It may be someone else's, so its set-up comes only if the user vouches for it."""

import os
import shutil
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import msgspec

from agent.documents.store import is_true_copy
from agent.errors import QuireError
from agent.files import make_folder
from agent.text import well_formed
from agent.transfer.archive import HISTORY, PROFILES, DamagedError, unpack
from agent.transfer.job import Home, Job, scratch_folder
from agent.transfer.merge import merge_chats, prepare_search
from agent.transfer.set_up import HERE_ALREADY, merge_settings, merge_trusted
from agent.transfer.vetting import vet_history


class Backup:
    """One that has been unpacked and checked. Making it blocks."""

    def __init__(self, home: Home, path: Path, scratch: Path, job: Job) -> None:
        self._home, self._job = home, job
        set_up, self._files = unpack(path, scratch, job)
        try:
            self._set_up = set_up.checked()
        except (ValueError, QuireError, msgspec.ValidationError) as error:
            raise DamagedError(error) from None
        self._copies = self._true_copies()
        vet_history(self._files[HISTORY], set(self._copies), home.paths.files / "restored", job)
        self._documents: defaultdict[str, list[str]] = defaultdict(list)
        with closing(sqlite3.connect(self._files[HISTORY])) as db:
            self.chats: int = db.execute("SELECT count(*) FROM chats").fetchone()[0]
            for document_id, chat_id in db.execute("SELECT id, chat FROM documents"):
                self._documents[chat_id].append(document_id)
        self._work, self._skills = self._folders("work"), self._folders("skills")

    @property
    def needing_trust(self) -> dict[str, list[str]]:
        """By kind, what could run code, instruct a model, read the user's files or send text elsewhere."""
        set_up = self._set_up
        kinds = {
            "Servers that would be sent your text": set_up.addresses,
            "Own tools, which run as programs": list(self._under("tools")),
            "Tools that are switched on": list(set_up.settings.tools),
            "MCP servers": list(set_up.mcp),
            "Folders that libraries read": [well_formed(os.fsdecode(it.folder)) for it in set_up.libraries],
            "Skills": list(self._skills),
            "Assistants": [it.name for it in set_up.assistants.assistants],
            "Memories": [it.text for it in set_up.assistants.memories],
            "Descriptions of servers and models": [PROFILES] * (PROFILES in self._files),
            "Other settings": set_up.other_settings,
        }
        return {kind: names for kind, names in kinds.items() if names}

    async def restore(self, *, trusted: bool) -> None:
        home, job = self._home, self._job
        await merge_chats(home, self._files[HISTORY], job, trusted=trusted, bring_files=self._bring_files)
        job.begin("Adding the set-up")
        await merge_settings(home, self._set_up.settings, job, trusted=trusted)
        if trusted:
            await job.in_thread(self._bring_own_files)
            await merge_trusted(home, self._set_up, job)
        else:
            job.left.update({kind: len(names) for kind, names in self.needing_trust.items()})
        await prepare_search(home, job)

    def _true_copies(self) -> dict[str, Path]:
        given, copies = self._under("files"), {}
        self._job.begin("Checking the backup", len(given))
        for document_id, path in given.items():
            if is_true_copy(path, document_id):
                copies[document_id] = path
            self._job.advance(1)
        self._job.left["Copies of attached files that had been altered"] += len(given) - len(copies)
        return copies

    def _under(self, root: str) -> dict[str, Path]:
        return {name.partition("/")[2]: path for name, path in self._files.items() if name.startswith(f"{root}/")}

    def _folders(self, root: str) -> dict[str, dict[str, Path]]:
        folders: dict[str, dict[str, Path]] = {}
        for name, path in self._under(root).items():
            folder, _, rest = name.partition("/")
            folders.setdefault(folder, {})[rest] = path
        return folders

    def _bring_files(self, chat_id: str) -> None:
        paths, job = self._home.paths, self._job
        for document_id in self._documents[chat_id]:
            if copy := self._copies.pop(document_id, None):
                job.added["Copies of attached files"] += _place(copy, paths.files, document_id)
        for name, file in self._work.get(chat_id, {}).items():
            is_placed = _place(file, paths.work, f"{chat_id}/{name}")
            job.added["Files that tools made"] += is_placed
            job.left["Files that tools made, whose names are taken"] += not is_placed

    def _bring_own_files(self) -> None:
        paths = self._home.paths
        for name, file in self._under("tools").items():
            self._count("Files of your own tools", _place(file, paths.tools, name))
        for skill, files in self._skills.items():
            if is_new := not os.path.lexists(paths.skills / skill):  # two skills' files must not mix
                for name, file in files.items():
                    _place(file, paths.skills, f"{skill}/{name}")
            self._count("Skills", is_new)
        if PROFILES in self._files:
            is_new = _place(self._files[PROFILES], paths.profiles.parent, paths.profiles.name)
            self._count("Descriptions of servers and models, from the next start", is_new)

    def _count(self, kind: str, is_new: bool) -> None:
        self._job.added[kind] += is_new
        self._job.left[HERE_ALREADY] += not is_new


@asynccontextmanager
async def open_backup(home: Home, path: Path, job: Job) -> AsyncIterator[Backup]:
    async with scratch_folder(home) as scratch:
        yield await job.in_thread(lambda: Backup(home, path, scratch, job))


def _place(file: Path, root: Path, name: str) -> bool:
    """Unless its name is taken, or a link or a file stands where one of its folders should."""
    folders = [root / it for it in Path(name).parents[:-1]]
    if os.path.lexists(root / name) or any(it.is_symlink() or it.is_file() for it in folders):
        return False
    make_folder((root / name).parent)
    file.chmod(0o600)
    shutil.move(file, root / name)
    return True
