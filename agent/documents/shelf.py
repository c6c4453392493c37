"""The files of one chat and the libraries that it uses: searching them, and showing their pages."""

import asyncio
import os
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from agent.documents.document import Document, OutlineEntry
from agent.documents.drops import PendingDrops
from agent.documents.folders import Found, expand, make_absolute, stamp_of
from agent.documents.libraries import FolderLibrary
from agent.documents.parsing import Report
from agent.documents.readers import Box, PageImage
from agent.documents.reading import ReadingList, is_link, needs_screening, path_of, problems_of
from agent.documents.retrieval import Selection, abridge, select
from agent.documents.store import DocumentStore
from agent.errors import DocumentError
from agent.events import Listener
from agent.messages import WHOLE, AttachedFile, Passage, Picture, Region, Span, new_id
from agent.text import well_formed

if TYPE_CHECKING:
    from agent.documents.ranking import Ranker

Labelled = list[tuple[str, Document]]


class Shelf(ReadingList):
    def __init__(self, store: DocumentStore, emit: Listener, *, keep: bool = True) -> None:
        super().__init__(store, emit, keep=keep)
        self.libraries: Sequence[FolderLibrary] = ()
        self._drops = PendingDrops(emit)
        self._listing = asyncio.Lock()
        self._copying: dict[str, asyncio.Task[None]] = {}
        self._origins: dict[str, AttachedFile] = {}
        """The files whose text was handed out, since a library may go before that is cited."""
        self._indexing = threading.Lock()
        self._indexed: tuple[list[tuple[str, int]], Ranker] | None = None

    @property
    def ready(self) -> list[AttachedFile]:
        """All that can be searched, the libraries' files too."""
        return super().ready + [file for library in self.libraries for file in library.ready]

    @property
    def photos(self) -> list[AttachedFile]:
        """The attached images of one page."""
        return list(filter(_is_photo, self.all))

    @property
    def sandbox_inputs(self) -> list[AttachedFile]:
        """A file that has not been read cannot have been checked for credentials, so it must have been named."""
        return [
            file
            for file in self.all
            if file.state == "ready" or (file.state in ("reading", "failed") and not needs_screening(file))
        ]

    @property
    def holds_locked_text(self) -> bool:
        return bool(self._passwords)

    def attach(self, paths: Iterable[str | Path], password: str = "") -> None:
        """Start reading files, folders, archives and web addresses. A path that is attached already is read again."""
        if self._keep:  # a question will follow, and NumPy can load while the readers work
            asyncio.get_running_loop().run_in_executor(None, import_module, "agent.documents.ranking")
        given = list(paths)
        for url in filter(is_link, given):
            self._take_link(well_formed(str(url)), password)
        if local_paths := [make_absolute(Path(path)) for path in given if not is_link(path)]:
            drop_id = self._drops.add_drop(local_paths)
            self._start(drop_id, self._list_drop(drop_id, password))

    def restore(self, files: Iterable[AttachedFile], password: str = "") -> None:
        """Also resume the drops that were still being listed."""
        for file in files:
            if not file.dropped_paths:
                super().restore([file], password)
            elif file.id not in self._drops.records:
                self._drops.records[file.id] = file
                self._start(file.id, self._list_drop(file.id, password))

    def remove(self, file_id: str) -> None:
        self._drops.exclude_path(self._files[file_id].path)
        super().remove(file_id)

    async def settle(self, patience: float | None = None) -> None:
        """Wait until every file is read, reading again any that was edited since. Cancelling only stops the wait.

        After `patience` seconds, libraries and files that can be searched in part are not waited for.
        The text of photos is then not waited for at all, since a model may not need it: see `read_photos`.
        """
        deadline = None if patience is None else asyncio.get_running_loop().time() + patience
        for file in await asyncio.to_thread(_edited, super().ready):
            if file.id in self._files:
                self._read(file, self._passwords.get(file.document, ""))
        await asyncio.gather(self._finish(deadline), *(library.settle(deadline) for library in self.libraries))
        while any(key not in self._files or self._files[key].state == "reading" for key in self._tasks):
            await asyncio.wait(list(self._tasks.values()), timeout=0.1)

    async def read_photos(self, seconds: float | None = None) -> None:
        """Wait for their text."""
        if tasks := [self._tasks[it.id] for it in self.photos if it.id in self._tasks]:
            await asyncio.wait(tasks, timeout=seconds)

    async def warm_up(self) -> None:
        """Have the libraries read and indexed before the question comes."""
        await self.settle()
        await asyncio.to_thread(self._ranker, self._shelves())

    def problems(self, *, of_photos: bool = True) -> list[str]:
        left_out = set() if of_photos else {it.id for it in self.photos}
        own = problems_of([it for it in self.all if it.id not in left_out])
        return own + [problem for library in self.libraries for problem in library.problems()]

    async def select(
        self, query: str, budget: int, only: AttachedFile | None = None, also: Sequence[str] = ()
    ) -> Selection:
        """`also` are other wordings of the query, whose matches take turns with its own."""
        shelves = self._shelves()
        within = next((it for shelf in shelves for _, it in shelf if only and it.id == only.document), None)
        if only and not within:  # it holds no text
            return Selection((), (), whole=True)
        return await asyncio.to_thread(lambda: select(self._ranker(shelves), [*also, query], budget, within))

    async def abridge(self, label: str, document: Document, question: str, budget: int) -> list[Passage]:
        shelves = self._shelves()
        return await asyncio.to_thread(lambda: abridge(self._ranker(shelves), label, document, question, budget))

    async def coverage(self, question: str) -> float:
        shelves = self._shelves()
        return await asyncio.to_thread(lambda: self._ranker(shelves).coverage(question))

    def texts(self, files: Iterable[AttachedFile]) -> Labelled:
        """The documents of ready files, each content once."""
        distinct = {file.document: file for file in reversed(list(files))}
        self._origins |= distinct
        found = ((file.label, self._known(file.document)) for file in reversed(distinct.values()))
        return [(label, document) for label, document in found if document and document.chunks]

    async def document(self, document_id: str, report: Report = lambda _: None) -> Document:
        """Any document that this chat has held, also one that was since removed or edited."""
        if not (document := self._known(document_id)):
            if copying := self._copying.get(document_id):
                await asyncio.shield(copying)
            document = self.documents[document_id] = await self._store.reopen(document_id, "", report)
        return document

    async def adopt(self, path: Path) -> Document:
        """Read and keep a file that can be cited without being attached, such as a page that a tool fetched."""
        document = await self._store.read(path, "", lambda _: None, keep=self._keep, claim=self._claim)
        return self.documents.setdefault(document.id, document)

    def retain(self, document_id: str) -> None:
        """Keep a copy of a file that has none yet, so that its citations open whatever becomes of it."""
        wanted = self._keep and document_id not in self._copying
        origin = self._origins.get(document_id)
        if wanted and (file := next((it for it in self.ready if it.document == document_id), origin)):
            self._copying[document_id] = asyncio.create_task(self._copy(file))

    async def outline(self, document: Document) -> list[OutlineEntry]:
        return await self._store.parser.outline(document, (await self._source(document))[0])

    async def render(self, document: Document, page: int, width: int) -> PageImage:
        return await self._store.parser.render(document, *await self._source(document), page, width)

    async def locate(self, document: Document, page: int, spans: list[Span]) -> list[list[Box]]:
        return await self._store.parser.locate(document, *await self._source(document), page, spans)

    async def picture(self, document: Document, page: int, region: Region = WHOLE, side: int = 2_000) -> Picture:
        return await self._store.parser.picture(document, *await self._source(document), page, side, region)

    async def key_frames(self, document: Document, most: int) -> list[Picture]:
        return await self._store.key_frames((await self._source(document))[0], most)

    def path_of(self, file: AttachedFile) -> Path:
        """Where its bytes are, not to be changed: Quire's copy if it has one, otherwise the user's own file."""
        is_kept = file.document and file.id in self._files and not file.activity
        return self._store.copy_of(file.document) if is_kept else path_of(file)

    async def close(self) -> None:
        await asyncio.gather(super().close(), *self._copying.values())

    def _is_slow(self, key: str) -> bool:
        return super()._is_slow(key) or (key in self._files and _is_photo(self._files[key]))

    def _on_idle(self) -> None:
        if self._keep:  # while the user types the question
            asyncio.get_running_loop().run_in_executor(None, self._ranker, self._shelves())

    def _on_searchable(self, file: AttachedFile) -> None:
        self.retain(file.document)

    async def _list_drop(self, drop_id: str, password: str) -> None:
        """Idempotent: a path that has a row already keeps that row, and is read again."""
        paths = [Path(os.fsdecode(path)) for path in self._drops.records[drop_id].dropped_paths]
        found = await asyncio.to_thread(expand, paths)
        async with self._listing:  # overlapping drops must see each other's rows
            file_ids = {file.path: file.id for file in self.all}
            name_counts = Counter(entry.path.name for entry in found)
            labels = {file.label for file in self.all}
            for entry in found:
                if (path := os.fsencode(entry.path)) in self._drops.records[drop_id].removed_paths:
                    continue
                if not (file := self._files.get(file_ids.get(path, ""))):
                    labels.add(label := _choose_label(entry.path, labels, name_counts[entry.path.name] > 1))
                    file = AttachedFile(new_id(), path, label)
                self._add_entry(file, entry, password)
                await asyncio.sleep(0)  # a large directory must not block the event loop
        self._drops.finish_drop(drop_id)

    def _add_entry(self, file: AttachedFile, entry: Found, password: str) -> None:
        if not entry.skipped:
            file = replace(file, stamp=(0, 0), explicit=file.explicit or entry.explicit)
            self._read(file, password or self._passwords.get(file.document, ""))
        elif file.id not in self._files:
            self._update(file, state="skipped", problem=entry.skipped)

    async def _copy(self, file: AttachedFile) -> None:
        with suppress(DocumentError):  # it has just changed; the passages themselves are kept in history
            await self._store.keep(path_of(file), file.document)

    async def _source(self, document: Document) -> tuple[Path, str]:
        copy = self._store.copy_of(document.id)
        if copying := self._copying.get(document.id):
            await asyncio.shield(copying)
        elif file := next(
            (it for library in self.libraries for it in library.ready if it.document == document.id), None
        ):
            copy = copy if await asyncio.to_thread(copy.exists) else path_of(file)
        return copy, self._passwords.get(document.id, "")

    def _known(self, document_id: str) -> Document | None:
        return next(filter(None, (it.documents.get(document_id) for it in (*self.libraries, self))), None)

    def _shelves(self) -> list[Labelled]:
        shelves, seen = [], set[str]()
        for files in (*(library.ready for library in self.libraries), super().ready):
            shelves.append(self.texts(file for file in files if file.document not in seen))
            seen.update(file.document for file in files)
        return shelves

    def _ranker(self, shelves: list[Labelled]) -> "Ranker":
        """This blocks."""
        from agent.documents.index import Index  # NumPy, which start-up can do without
        from agent.documents.ranking import Ranker

        key = [(label, id(document)) for shelf in shelves for label, document in shelf]
        with self._indexing:
            if not self._indexed or self._indexed[0] != key:
                index = Index(*([document for _, document in shelf] for shelf in shelves))
                self._indexed = key, Ranker(index, [label for label, _ in key])
            return self._indexed[1]


def _choose_label(path: Path, taken: set[str], shares_name: bool) -> str:
    """The file's name, with as many parent directories as it takes to make it unique."""
    endings = (well_formed("/".join(path.parts[-depth:])) for depth in range(1 + shares_name, len(path.parts)))
    return next((label for label in endings if label not in taken), well_formed(str(path)))


def _is_photo(file: AttachedFile) -> bool:
    return file.state == "ready" and file.document.endswith(".image") and file.extent == "1 page"


def _edited(files: list[AttachedFile]) -> list[AttachedFile]:
    """A file that was moved or deleted is not among them: the stored copy serves."""
    return [file for file in files if stamp_of(path_of(file)) not in (None, file.stamp)]
