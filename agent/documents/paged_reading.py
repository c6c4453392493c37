"""The reading of one file with pages: their text first, in batches, and then their scans, one by one."""

import asyncio
from bisect import bisect_left
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, NamedTuple, TypeVar

from agent.documents import jobs
from agent.documents.credentials import screen_document
from agent.documents.document import Chunk, Document, reader_of
from agent.documents.readers import PdfSource, PdfSurvey
from agent.documents.readers.pdf_margins import Page, without_running_lines
from agent.documents.section import Section
from agent.documents.workers import Workers
from agent.errors import DocumentError

Result = TypeVar("Result")

_PAGES_PER_JOB = 24
_MOST_FAILURES = 8  # each may be a hang, which takes minutes
_SCANNING = "Reading scanned pages"


class Progress(NamedTuple):
    share: float
    activity: str = ""
    """Named if it is slow, such as "Reading scanned pages"."""
    so_far: Document | None = None
    """What can be searched already."""


Report = Callable[[Progress], None]
Scans = dict[int, Section]
"""The scanned pages that have been read, by their place in the file."""


class PagedReading:
    def __init__(
        self, document_id: str, source: PdfSource, readers: Workers, scanner: Workers, report: Report, screen: bool
    ) -> None:
        """With `screen`, partial results are checked for credentials before they are reported."""
        self._screen = screen
        self._id = document_id
        self._reader = reader_of(document_id)
        self._source = source
        self._readers = readers
        self._scanner = scanner
        self._report = report
        self._lanes = asyncio.Semaphore(
            readers.size + 1
        )  # a long file's jobs must not all queue ahead of the next file
        self._survey = PdfSurvey((), locked=False)
        self._pages_read = 0
        self._failures: list[DocumentError] = []
        self._sections: list[Section] = []
        self._chunks: list[Chunk] = []
        self._scans: Scans = {}

    async def run(self, scans: Scans) -> Document:
        """`scans` are not read again, and each one that is read joins them, unless the file has a password."""
        self._survey = await self._readers.run(jobs.survey, self._source, self._reader)
        numbers = range(len(self._survey.page_sizes))
        batches = [numbers[at : at + _PAGES_PER_JOB] for at in numbers[::_PAGES_PER_JOB]]
        pages = await _joined(map(self._read_batch, batches))
        self._sections = await asyncio.to_thread(without_running_lines, pages)
        self._sections = [scans.get(at, section) for at, section in enumerate(self._sections)]
        self._chunks = await _joined(map(self._chunk, batches))
        if waiting := [at for at, page in enumerate(pages) if page.scanned and at not in scans]:
            self._scans = {} if self._survey.locked else scans
            await self._read_scans(waiting)
        if self._failures and not self._chunks:
            raise self._failures[0]
        return self._document()

    async def _read_batch(self, numbers: range) -> list[Page]:
        async with self._lanes:
            pages = await self._read(numbers)
        self._pages_read += len(numbers)
        self._report(Progress(self._pages_read / len(self._survey.page_sizes)))
        return pages

    async def _read(self, numbers: range) -> list[Page]:
        if len(self._failures) < _MOST_FAILURES:
            try:
                return await self._readers.run(jobs.read_pages, self._source, numbers, self._reader)
            except DocumentError as error:
                self._failures.append(error)
            if len(numbers) > 1:  # find the page that is to blame
                return [page for at in numbers for page in await self._read(range(at, at + 1))]
        return [Page(Section("", at + 1, unread=True)) for at in numbers]

    async def _chunk(self, numbers: range) -> list[Chunk]:
        from agent.documents.chunking import chunk_sections  # start-up can do without it

        async with self._lanes:
            return await self._readers.run(chunk_sections, self._sections[numbers.start : numbers.stop], numbers.start)

    async def _read_scans(self, numbers: list[int]) -> None:
        self._report(Progress(0, _SCANNING, await self._get_partial_document()))
        failures = shown = 0
        for done, at in enumerate(numbers, 1):
            try:
                self._sections[at] = self._scans[at] = await self._scanner.run(
                    jobs.recognise, self._source, self._sections[at], self._reader
                )
            except DocumentError as error:
                self._failures.append(error)
                if (failures := failures + 1) == _MOST_FAILURES:
                    return
            else:
                self._replace_chunks(at, await self._chunk(range(at, at + 1)))
            if done < len(numbers):
                is_due = done > shown * 1.25  # each is indexed anew, so they must grow rarer
                shown = done if is_due else shown
                self._report(
                    Progress(done / len(numbers), _SCANNING, await self._get_partial_document() if is_due else None)
                )

    def _replace_chunks(self, section: int, chunks: list[Chunk]) -> None:
        start, end = (bisect_left(self._chunks, at, key=lambda it: it.section) for at in (section, section + 1))
        self._chunks[start:end] = chunks

    async def _get_partial_document(self) -> Document:
        return await screen_document(self._document()) if self._screen else self._document()

    def _document(self) -> Document:
        tokens = sum(chunk.tokens for chunk in self._chunks)
        return Document(self._id, tuple(self._sections), tuple(self._chunks), tokens, *self._survey)


async def _joined(batches: Iterable[Coroutine[Any, Any, list[Result]]]) -> list[Result]:
    tasks = [asyncio.create_task(batch) for batch in batches]
    try:
        return [item for task in tasks for item in await task]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
