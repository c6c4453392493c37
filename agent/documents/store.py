"""Reads files into documents, once for each content.

A document's id is its content's hash and its reader's name. The cache holds what was read, and can
be deleted at any time. The store holds a copy of each file that a chat refers to, so that its
citations open on the very bytes that were read, whatever becomes of the original.
"""

import asyncio
import hashlib
import shutil
import stat
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from agent.documents import archives
from agent.documents.credentials import SCREENING_VERSION, CredentialsError, screen_document
from agent.documents.document import Document
from agent.documents.paged_reading import Scans
from agent.documents.parsing import Parser, Report
from agent.documents.readers import reader_for
from agent.documents.threads import uninterrupted
from agent.errors import DocumentError, QuireError
from agent.files import cause_of, replacing, write_atomically
from agent.messages import Picture

if TYPE_CHECKING:
    from agent.documents.recordings.transcriber import Transcriber

Download = Callable[[str], AbstractAsyncContextManager[tuple[Path, str]]]
"""From a web address to a passing file, and what to call it."""
Claim = Callable[[str], None]

_CACHE_FORMAT = 4  # raise it when a reader, the chunks or the terms change
_UNFINISHED = ".scans"
_LARGEST_FILE = 1_000_000_000
_LARGEST_RECORDING = 4_000_000_000


class UnavailableError(DocumentError):
    """The same file may open later, such as when another program lets go of it."""


class DocumentStore:
    def __init__(self, cache: Path, store: Path, transcriber: Callable[[], "Transcriber"], download: Download) -> None:
        self._download = download
        self._transcriber = transcriber
        self._cache = cache
        self._store = store
        self.parser = Parser()

    async def read(
        self,
        path: Path,
        password: str,
        report: Report,
        *,
        keep: bool,
        claim: Claim = lambda _: None,
        screen: bool = False,
    ) -> Document:
        """Read a user's file, and with `keep`, store a copy of it.

        `claim` gets its id before anything is written, so that a reading that is cut short can be cleared away too.
        With `screen`, a file of credentials raises `CredentialsError` before it is cached or copied.
        """
        async with _on_disk(path) as source:
            document_id = await asyncio.to_thread(_identify, source, path)
            claim(document_id)
            document = await self.cached(document_id, screen=screen)
            if document is None:
                document = await self._parse(document_id, source, password, report, screen)
                await asyncio.to_thread(_require_same, source, path, document_id)
                await self._remember(document)
            if keep:
                await uninterrupted(lambda: self._keep(source, path, document_id))
        return document

    async def read_link(self, url: str, password: str, *, keep: bool, claim: Claim) -> tuple[Document, str]:
        """Read an address that the user gave. Returns its label too."""
        try:
            async with self._download(url) as (path, label):
                return await self.read(path, password, lambda _: None, keep=keep, claim=claim), label
        except DocumentError:
            raise
        except QuireError as error:
            raise DocumentError(str(error)) from None

    async def reopen(self, document_id: str, password: str, report: Report, *, screen: bool = False) -> Document:
        """A document that was kept earlier."""
        if document := await self.cached(document_id, screen=screen):
            return document
        if not await asyncio.to_thread(self._has_true_copy, document_id):
            raise DocumentError("Quire's copy of it is gone or damaged. Attach it again.")
        return await self._remember(await self._parse(document_id, self.copy_of(document_id), password, report, screen))

    async def cached(self, document_id: str, *, screen: bool = False) -> Document | None:
        def load() -> Document:
            return msgspec.msgpack.decode(self._cache_file(document_id).read_bytes(), type=Document)

        try:
            document = await asyncio.to_thread(load)
        except (OSError, msgspec.DecodeError):
            return None
        if screen and document.screening_version < SCREENING_VERSION:
            async with self._evict_if_rejected(document_id):
                return await self._remember(await screen_document(document))
        return document

    async def keep(self, path: Path, document_id: str) -> None:
        """Store a copy of a file that was read without one."""
        async with _on_disk(path) as source:
            await asyncio.to_thread(self._keep, source, path, document_id)

    async def key_frames(self, path: Path, most: int) -> list[Picture]:
        return await self._transcriber().key_frames(path, most)

    def copy_of(self, document_id: str) -> Path:
        return self._store / document_id

    def discard(self, still_read: set[str], document_ids: list[str]) -> None:
        """Delete their copies, and what was read from those that are not `still_read`. This blocks."""
        self._forget(set(document_ids) - still_read)
        for document_id in document_ids:
            self.copy_of(document_id).unlink(missing_ok=True)

    async def forget_unless_kept(self, document_ids: set[str]) -> None:
        """Delete what was read from those of which no copy is kept."""
        await asyncio.to_thread(lambda: self._forget({it for it in document_ids if not self.copy_of(it).exists()}))

    async def close(self) -> None:
        await self.parser.close()

    async def _parse(self, document_id: str, path: Path, password: str, report: Report, screen: bool) -> Document:
        from agent.documents.chunking import chunk_sections  # start-up can do without it

        async with self._evict_if_rejected(document_id):
            if document_id.endswith(".recording"):
                sections = await self._transcriber().transcribe(path, report)
                chunks = await asyncio.to_thread(chunk_sections, sections)
                document = Document(document_id, tuple(sections), tuple(chunks), sum(chunk.tokens for chunk in chunks))
            else:
                async with self._scans(document_id) as scans:
                    document = await self.parser.parse(document_id, path, password, report, scans, screen=screen)
            return await screen_document(document) if screen else document

    @asynccontextmanager
    async def _evict_if_rejected(self, document_id: str) -> AsyncIterator[None]:
        """An earlier release, or an interrupted OCR run, may have cached the text of a file of credentials."""
        try:
            yield
        except CredentialsError:
            with suppress(OSError):  # a read-only cache
                await self.forget_unless_kept({document_id})
            raise

    @asynccontextmanager
    async def _scans(self, document_id: str) -> AsyncIterator[Scans]:
        """They are cached while a reading is unfinished, so that quitting does not cost hours of OCR."""
        file, scans = self._cache_file(document_id + _UNFINISHED), Scans()
        with suppress(OSError, msgspec.DecodeError):
            scans = await asyncio.to_thread(lambda: msgspec.msgpack.decode(file.read_bytes(), type=Scans))
        try:
            yield scans
        except asyncio.CancelledError:
            with suppress(OSError):
                if scans:
                    await uninterrupted(lambda: write_atomically(file, msgspec.msgpack.encode(scans)))
            raise
        with suppress(OSError):
            if scans:
                await asyncio.to_thread(file.unlink)

    def _cache_file(self, document_id: str) -> Path:
        return self._cache / f"{document_id}.{_CACHE_FORMAT}"

    async def _remember(self, document: Document) -> Document:
        if not document.locked:
            with suppress(OSError):  # without a cache, reading is only slower
                packed = await asyncio.to_thread(msgspec.msgpack.encode, document)
                await uninterrupted(lambda: write_atomically(self._cache_file(document.id), packed, lasting=False))
        return document

    def _keep(self, source: Path, path: Path, document_id: str) -> None:
        if not self._has_true_copy(document_id):
            try:
                with replacing(self.copy_of(document_id)) as partial:
                    shutil.copyfile(source, partial)
                    _require_same(partial, path, document_id)
            except OSError as error:
                reason = cause_of(error)
                raise UnavailableError(f"Quire could not keep a copy of it in {self._store}. {reason}") from None

    def _has_true_copy(self, document_id: str) -> bool:
        with suppress(OSError):
            return is_true_copy(self.copy_of(document_id), document_id)
        return False

    def _forget(self, document_ids: set[str]) -> None:
        """In every format of the cache, a newer Quire's too."""
        for file in self._cache.glob("*.*.*") if document_ids else ():
            if file.stem.removesuffix(_UNFINISHED) in document_ids:
                file.unlink(missing_ok=True)


def is_true_copy(path: Path, document_id: str) -> bool:
    """A copy is found by its content's hash, so a false one would stand in for a file of the user's."""
    return _hash(path) == document_id.partition(".")[0]


@asynccontextmanager
async def _on_disk(path: Path) -> AsyncIterator[Path]:
    """The file itself, or for a member of an archive, a copy that lasts as long as the block."""
    try:
        if await asyncio.to_thread(archives.holder_of, path):
            with archives.scratch_file() as copy:
                await uninterrupted(lambda: archives.unpack(path, copy))
                yield copy
        else:
            yield path
    except FileNotFoundError:
        raise DocumentError("It does not exist. Check the name, or attach it again.") from None
    except OSError as error:
        reason = cause_of(error)
        raise UnavailableError(f"It could not be read. {reason}") from None


def _require_same(source: Path, path: Path, document_id: str) -> None:
    if _identify(source, path) != document_id:
        raise DocumentError("It changed while it was being read. Attach it again.")


def _identify(source: Path, path: Path) -> str:
    """The id of the content at `source`, which the user knows as `path`."""
    status, reader = source.stat(), reader_for(path)
    largest = _LARGEST_RECORDING if reader == "recording" else _LARGEST_FILE
    if not stat.S_ISREG(status.st_mode):
        raise DocumentError("It is not an ordinary file.")
    if status.st_size == 0:
        raise DocumentError("It is empty. If it is still downloading, attach it again afterwards.")
    if status.st_size > largest:
        raise DocumentError(f"It is larger than {largest // 10**6:,} MB. Split it into parts.")
    return f"{_hash(source)}.{reader}"


def _hash(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:32]
