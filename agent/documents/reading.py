"""A list of files that are read in the background, and read again when they are edited."""

import asyncio
import os
from collections.abc import Coroutine, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import replace

from agent.documents.credentials import CredentialsError
from agent.documents.credentials.names import get_name_reason
from agent.documents.document import Document
from agent.documents.folders import stamp_of
from agent.documents.parsing import Progress
from agent.documents.readers import find_reader
from agent.documents.store import DocumentStore
from agent.errors import DocumentError, PasswordNeededError
from agent.events import DocumentKept, FileChanged, FileRemoved, Listener
from agent.messages import AttachedFile, new_id
from agent.text import page_list, some, without_login

_READ_TOGETHER = 4
_FEW_PAGES = 2


class ReadingList:
    def __init__(self, store: DocumentStore, emit: Listener, *, keep: bool) -> None:
        """Without `keep` no copy of a file is stored, so its pages cannot be shown."""
        self.documents: dict[str, Document] = {}
        self._store = store
        self._emit = emit
        self._keep = keep
        self._files: dict[str, AttachedFile] = {}
        self._passwords: dict[str, str] = {}
        self._logins: dict[str, str] = {}
        """For each address that is listed, how it was given. Its name and password are never stored."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._reading_slots = asyncio.Semaphore(_READ_TOGETHER)

    @property
    def all(self) -> list[AttachedFile]:
        return list(self._files.values())

    @property
    def ready(self) -> list[AttachedFile]:
        return [file for file in self._files.values() if file.state == "ready"]

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def restore(self, files: Iterable[AttachedFile], password: str = "") -> None:
        for file in files:
            self._files[file.id] = file
            if file.state not in ("skipped", "failed") or file.document:
                self._read(file, password)

    def without_logins(self, text: str) -> str:
        """For a question that repeats an attached address, as one does that it was pasted into."""
        for url, given in self._logins.items():
            text = text.replace(given, url)
        return text

    def retry(self, file_id: str, password: str = "") -> None:
        self._read(self._files[file_id], password)

    def remove(self, file_id: str) -> None:
        if task := self._tasks.get(file_id):
            task.cancel()
        del self._files[file_id]
        self._emit(FileRemoved(file_id))

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _finish(self, deadline: float | None) -> None:
        """Wait for the work in hand. With a `deadline` on the loop's clock, only for what may be done by then."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                while any(deadline is None or not self._is_slow(key) for key in self._tasks):
                    await asyncio.wait(list(self._tasks.values()), timeout=deadline and 0.1)

    def _is_slow(self, key: str) -> bool:
        file = self._files.get(key)
        return bool(file and file.activity and not 0 < len(file.unread_pages) <= _FEW_PAGES)

    def _start(self, key: str, work: Coroutine[None, None, None]) -> None:
        if earlier := self._tasks.get(key):
            earlier.cancel()
        task = self._tasks[key] = asyncio.create_task(work)

        def done(_: object) -> None:
            if self._tasks.get(key) is task:
                del self._tasks[key]
                if not self._tasks and not task.cancelled():
                    self._on_idle()

        task.add_done_callback(done)

    def _on_idle(self) -> None:
        """All that was asked for has been read."""

    def _on_searchable(self, file: AttachedFile) -> None:
        """Part of the file can be searched, while the slow work on it goes on."""

    def _on_failed(self, file: AttachedFile, error: DocumentError) -> None:
        """The file's row says so already."""

    def _claim(self, document_id: str) -> None:
        self._emit(DocumentKept(document_id))

    def _update(self, file: AttachedFile, **changes: Any) -> AttachedFile:
        self._files[file.id] = file = replace(file, **changes)
        self._emit(FileChanged(file))
        return file

    def _take_link(self, given: str, password: str) -> None:
        """One that is listed already is fetched again."""
        self._logins[url := without_login(given)] = given
        known = next((file for file in self.all if file.path == url.encode()), None)
        self._read(replace(known, document="") if known else AttachedFile(new_id(), url.encode(), url), password)

    def _read(self, file: AttachedFile, password: str) -> None:
        file = self._update(file, state="reading", problem="", progress=0.0, activity="")
        self._start(file.id, self._load(file, password))

    async def _load(self, file: AttachedFile, password: str) -> None:
        def show(document: Document, **more: Any) -> AttachedFile:
            self.documents[document.id] = document
            if document.locked:
                self._passwords[document.id] = password
            facts = {"extent": document.extent, "unread_pages": document.unread_pages, "remarks": document.remarks}
            return self._update(file, state="ready", document=document.id, stamp=stamp, **facts, **more)

        def report(now: Progress) -> None:
            if now.activity:  # slow work has workers of its own, and must not keep other files waiting
                slot.close()
            if now.so_far:
                self._on_searchable(show(now.so_far, activity=now.activity))
            self._update(self._files[file.id], progress=now.share, activity=now.activity)

        screen = needs_screening(file)
        await self._reading_slots.acquire()
        try:
            with ExitStack() as slot:
                slot.callback(self._reading_slots.release)
                # An earlier release may have listed it. The label keeps the name, whereas a restore rewrites the path.
                if screen and (reason := get_name_reason(PurePath(file.label))):
                    raise CredentialsError(reason)
                stamp = await asyncio.to_thread(stamp_of, path_of(file)) or file.stamp
                document = None
                if file.document and stamp == file.stamp:
                    document = await self._store.cached(file.document, screen=screen)
                    if not document and await asyncio.to_thread(self._store.copy_of(file.document).exists):
                        document = await self._store.reopen(file.document, password, report, screen=screen)
                if not document and is_link(url := os.fsdecode(file.path)):
                    given = self._logins.get(url, url)
                    document, label = await self._store.read_link(given, password, keep=self._keep, claim=self._claim)
                    file = replace(file, label=label)
                document = document or await self._store.read(
                    path_of(file), password, report, keep=self._keep, claim=self._claim, screen=screen
                )
        except CredentialsError as error:
            self._update(AttachedFile(file.id, file.path, file.label), state="skipped", problem=str(error))
        except DocumentError as error:
            state = "locked" if isinstance(error, PasswordNeededError) else "failed"
            self._update(file, state=state, problem=str(error))
            self._on_failed(file, error)
        else:
            show(document)


def is_link(given: str | Path) -> bool:
    return isinstance(given, str) and given.lower().startswith(("http://", "https://"))


def needs_screening(file: AttachedFile) -> bool:
    """Rows of earlier releases lack `explicit`, but a URL or a format with no reader never came from a directory."""
    return not (file.explicit or is_link(os.fsdecode(file.path))) and bool(find_reader(path_of(file)))


def path_of(file: AttachedFile) -> Path:
    return Path(os.fsdecode(file.path))


def problems_of(files: list[AttachedFile]) -> list[str]:
    """What a model will not see of these files, in words for the user."""
    skipped = [f"{file.label} ({file.problem.rstrip('.')})" for file in files if file.state == "skipped"]
    problems = [f"Skipped: {some(skipped)}."] if skipped else []
    for file in files:
        if file.state in ("failed", "locked"):
            problems.append(f"{file.label} was not read. {file.problem}")
        elif file.state == "ready" and file.activity:
            problems.append(f"{file.label} is still being read, so {page_list(file.unread_pages)} went unsearched.")
        problems += [f"{file.label}: {doubt}" for doubt in doubts_about(file)]
    return problems


def doubts_about(file: AttachedFile) -> list[str]:
    """Of a file whose reading has ended."""
    unread = [f"no text could be read on {page_list(file.unread_pages)}."] * bool(file.unread_pages)
    return [*unread, *file.remarks] if file.state == "ready" and not file.activity else []
