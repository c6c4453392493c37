"""Named folders that any chat can search, kept up to date as their files change."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from agent.documents.credentials import CREDENTIAL_REASONS
from agent.documents.folders import IS_HIDDEN, MOST_ENTRIES, Found, Stamp, expand, stamp_of, stamps
from agent.documents.reading import ReadingList, doubts_about, path_of
from agent.documents.store import DocumentStore, UnavailableError
from agent.documents.threads import uninterrupted
from agent.errors import DocumentError, NewerFileError, QuireError, StorageError
from agent.files import cause_of, is_newer, write_atomically
from agent.messages import AttachedFile, Value, new_id
from agent.text import counted, one_line, some, well_formed

_SCAN = "scan"
_WATCH_SECONDS = 20.0


class _Manifest(Value, frozen=True):
    name: str
    folder: bytes
    files: tuple[AttachedFile, ...] = ()


class FolderLibrary(ReadingList):
    """It takes no memory and no time until it is first used."""

    def __init__(self, owner: "Libraries", library_id: str, manifest: _Manifest) -> None:
        super().__init__(owner.store, lambda _: owner.on_change(), keep=False)
        self.id, self.name, self.folder = library_id, manifest.name, Path(os.fsdecode(manifest.folder))
        self.missing = False
        """Its folder cannot be found, perhaps because a drive is not connected."""
        self._owner = owner
        self._saved = manifest
        self._stamps: dict[str, Stamp | None] | None = None
        self._seen: dict[bytes, Stamp | None] = {}
        self._claimed = {file.document for file in manifest.files}
        """All that it may have in the cache, also from files that have changed or gone since."""
        self._unavailable: set[str] = set()
        self._closed = False
        self._watching: asyncio.TimerHandle | None = None
        self._saving = asyncio.Lock()

    @property
    def document_ids(self) -> set[str]:
        return {file.document for file in (*self._saved.files, *self.all) if file.document}

    @property
    def status(self) -> str:
        states = Counter(file.state for file in (self.all if self._stamps is not None else self._saved.files))
        unread = states["failed"] + states["locked"]
        if self.missing:
            return "The folder cannot be found"
        if states["reading"] and self.busy:
            return f"{states['ready'] + unread:,} of {states.total() - states['skipped']:,} read"
        if states["reading"] or (self._stamps is None and not states):
            return "Not read yet"
        return counted(states["ready"], "file") + f" · {unread:,} unread" * bool(unread)

    def refresh(self) -> None:
        """Start taking in what has changed, and go on doing so from time to time."""
        if self._closed:  # it was removed under a chat
            return
        if self._watching:
            self._watching.cancel()
        self._watching = asyncio.get_running_loop().call_later(_WATCH_SECONDS, self.refresh)
        if _SCAN not in self._tasks:
            self._start(_SCAN, self._scan())

    async def settle(self, deadline: float | None = None) -> None:
        self.refresh()
        if scan := self._tasks.get(_SCAN):
            await asyncio.wait([scan])  # however long: a deleted file must not be searched
        await self._finish(deadline)

    def problems(self) -> list[str]:
        if self.missing:
            return [f"The library {self.name} was not searched: {self.folder} cannot be found."]
        if whole := next((it for it in self.all if path_of(it) == self.folder), None):
            return [f"The library {self.name} was not searched. {whole.problem}"]
        skipped = [file for file in self.all if file.state == "skipped" and file.problem != IS_HIDDEN]
        kinds = {
            "still being read": [it for it in self.all if it.state == "reading" or it.activity],
            "that could not be read": [it for it in self.all if it.state in ("failed", "locked")],
            "read only in part": [it for it in self.ready if doubts_about(it)],
            "left out": [file for file in skipped if file.problem not in CREDENTIAL_REASONS],
            "left out as passwords or keys": [file for file in skipped if file.problem in CREDENTIAL_REASONS],
        }
        named = {kind: [well_formed(path_of(it).name) for it in files] for kind, files in kinds.items() if files}
        return [f"{self.name} has {counted(len(it), 'file')} {kind}: {some(it, 3)}." for kind, it in named.items()]

    async def save(self) -> None:
        async with self._saving:
            files = self._saved.files if self._stamps is None or self.missing else tuple(self.all)
            self._saved = _Manifest(self.name, self._saved.folder, files)
            self._claimed |= await self._owner.update(self, self._saved)
        await self._owner.forget_unused(self._claimed)

    async def close(self) -> None:
        self._closed = True
        if self._watching:
            self._watching.cancel()
        was_busy = self.busy
        await super().close()
        if was_busy:
            with suppress(StorageError):
                await self.save()

    async def empty(self) -> None:
        """Stop reading, and delete what was read, unless a chat or another library has it too."""
        await self.close()
        for file in self.all:
            self.remove(file.id)
        self.documents.clear()
        await self._owner.forget_unused(self._claimed)

    def _claim(self, document_id: str) -> None:
        self._claimed.add(document_id)

    def _on_failed(self, file: AttachedFile, error: DocumentError) -> None:
        if isinstance(error, UnavailableError):
            self._unavailable.add(file.id)

    def _on_idle(self) -> None:
        self._owner.on_change()
        if not self._closed and not self.missing and tuple(self.all) != self._saved.files:
            self._start("save", self._record())

    async def _record(self) -> None:
        in_use = {file.document for file in self.ready}
        self.documents = {key: it for key, it in self.documents.items() if key in in_use}
        with suppress(StorageError):  # without the list, its files are only hashed again next time
            await self.save()

    def _label(self, path: Path) -> str:
        return well_formed(f"{self.name}/{path.relative_to(self.folder).as_posix()}")

    async def _scan(self) -> None:
        now = await asyncio.to_thread(lambda: stamps(self.folder) if self.folder.is_dir() else None)
        self.missing = now is None
        for file_id in self._unavailable & self._files.keys():
            self.retry(file_id)
        self._unavailable.clear()
        if now is not None and now == self._stamps:
            return
        found = {} if self.missing else await asyncio.to_thread(_stamped, self.folder)
        known = {file.path: file for file in (self._saved.files if self._stamps is None else self.all)}
        self._stamps = now
        self._seen = {path: stamp for path, stamp in self._seen.items() if path in found and not found[path][0].skipped}
        for file in self.all:
            if file.path not in found:
                self.remove(file.id)
        for path, (entry, stamp) in found.items():
            file = known.get(path) or AttachedFile(new_id(), path, self._label(entry.path))
            if entry.skipped:
                self._update(AttachedFile(file.id, path, file.label), state="skipped", problem=entry.skipped)
            elif self._seen.get(path) != stamp:
                self._seen[path] = stamp
                self._read(file if file.stamp == stamp else AttachedFile(file.id, path, file.label), "")
                await asyncio.sleep(0)


class Libraries:
    def __init__(self, folder: Path, store: DocumentStore) -> None:
        self.store = store
        self.on_change: Callable[[], None] = lambda: None
        self._folder = folder
        self._all: dict[str, FolderLibrary] = {}
        self._gone: set[str] = set()
        """Those that were removed, here or by another process."""

    async def all(self) -> list[FolderLibrary]:
        """Also those that another process has added meanwhile."""
        for library_id, manifest in (await asyncio.to_thread(self._load, {*self._all, *self._gone})).items():
            if library_id not in self._all and library_id not in self._gone:
                self._all[library_id] = FolderLibrary(self, library_id, manifest)
        return sorted(self._all.values(), key=lambda it: it.name.casefold())

    async def named(self, name: str) -> FolderLibrary:
        libraries = await self.all()
        if found := next((it for it in libraries if it.name.casefold() == name.casefold()), None):
            return found
        names = some(it.name for it in libraries) or "none yet; add one under File > Libraries in the window"
        raise QuireError(f"There is no library named {name!r}. The libraries are: {names}.")

    async def add(self, folder: str | Path, name: str = "") -> FolderLibrary:
        """Start reading a folder. Unless it is given a name, it takes the folder's."""
        path = await asyncio.to_thread(lambda: Path(folder).expanduser().absolute())
        if not await asyncio.to_thread(path.is_dir):
            raise QuireError(f"{path} is not a folder. Choose the folder that holds the documents.")
        name = one_line(well_formed(name.strip() or path.name or "Library"), 60)
        if await asyncio.to_thread(lambda: len(stamps(path))) > MOST_ENTRIES:
            raise QuireError(f"The folder holds more than {MOST_ENTRIES:,} files. Make libraries of its parts.")
        for other in await self.all():
            if other.folder == path or other.name.casefold() == name.casefold():
                raise QuireError(
                    f"There is a library {other.name} already, for {other.folder}. Give another name or folder."
                )
        library = await self._create(new_id(), _Manifest(name, os.fsencode(path)))
        library.refresh()
        return library

    async def adopt(self, library_id: str, name: str, folder: bytes) -> bool:
        """Add one from a backup without reading it, unless its id, name or folder is taken."""
        for other in await self.all():
            if (
                other.id == library_id
                or os.fsencode(other.folder) == folder
                or other.name.casefold() == name.casefold()
            ):
                return False
        await self._create(library_id, _Manifest(name, folder))
        return True

    async def remove(self, library: FolderLibrary) -> None:
        """The folder stays as it is. What was read from it goes, but for what chats have cited."""
        self._all.pop(library.id, None)
        self._gone.add(library.id)
        await library.empty()
        path = self._file(library.id)
        try:
            await self.forget_unused(await asyncio.to_thread(self._listed, library.id))
            await uninterrupted(lambda: path.unlink(missing_ok=True))
        except OSError as error:
            reason = cause_of(error)
            raise StorageError(f"{path} could not be deleted. {reason}") from None
        finally:
            self.on_change()

    async def in_use(self) -> set[str]:
        """The documents that libraries list."""
        with suppress(StorageError):  # a list that cannot be read must not keep a chat from being deleted
            await self.all()
        return set().union(*(it.document_ids for it in self._all.values() if it.id not in self._gone))

    async def forget_unused(self, document_ids: Iterable[str]) -> None:
        with suppress(OSError):  # a read-only cache
            await self.store.forget_unless_kept(set(filter(None, document_ids)) - await self.in_use())

    async def update(self, library: FolderLibrary, manifest: _Manifest) -> set[str]:
        """Returns the documents that were listed before, perhaps by another process."""
        if not await asyncio.to_thread(self._file(library.id).exists):  # another process has removed it
            self._gone.add(library.id)
            return set()
        before = await asyncio.to_thread(self._read, library.id)  # so a newer Quire's is not written over
        await uninterrupted(lambda: self._write(library.id, manifest))
        return {it.document for it in before.files}

    async def close(self) -> None:
        await asyncio.gather(*(library.close() for library in self._all.values()))

    async def _create(self, library_id: str, manifest: _Manifest) -> FolderLibrary:
        await uninterrupted(lambda: self._write(library_id, manifest))
        self._gone.discard(library_id)
        return self._all.setdefault(library_id, FolderLibrary(self, library_id, manifest))

    def _file(self, library_id: str) -> Path:
        return self._folder / f"{library_id}.json"

    def _write(self, library_id: str, manifest: _Manifest) -> None:
        try:
            write_atomically(self._file(library_id), msgspec.json.encode(manifest))
        except OSError as error:
            reason = cause_of(error)
            raise StorageError(f"The library could not be saved in {self._folder}. {reason}") from None

    def _read(self, library_id: str) -> _Manifest:
        path = self._file(library_id)
        try:
            if is_newer(content := path.read_bytes()):
                raise NewerFileError(path)
            return msgspec.json.decode(content, type=_Manifest)
        except (OSError, msgspec.DecodeError, UnicodeDecodeError):
            raise StorageError(f"{path} cannot be read. Delete it, and add that library again.") from None

    def _listed(self, library_id: str) -> set[str]:
        with suppress(StorageError):
            return {it.document for it in self._read(library_id).files}
        return set()

    def _load(self, known: set[str]) -> dict[str, _Manifest]:
        return {it.stem: self._read(it.stem) for it in self._folder.glob("*.json") if it.stem not in known}


def _stamped(folder: Path) -> dict[bytes, tuple[Found, Stamp | None]]:
    return {os.fsencode(it.path): (it, stamp_of(it.path)) for it in expand([folder])}
