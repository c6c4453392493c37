"""Shares the work on a file out among worker processes."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from agent.documents import jobs
from agent.documents.document import Document, OutlineEntry, headings, reader_of
from agent.documents.paged_reading import PagedReading, Progress, Report, Scans
from agent.documents.readers import Box, PageImage, PdfSource
from agent.documents.workers import Workers
from agent.errors import DocumentError
from agent.messages import WHOLE, Picture, Region, Span

__all__ = ["Parser", "Progress", "Report"]


class Parser:
    def __init__(self) -> None:
        self.readers = Workers(min(os.cpu_count() or 1, 4))
        # A page shows at once, however many files are being read.
        self._viewer = Workers(1, job_seconds=30, stall_seconds=30)
        self._scanner = Workers(1, job_seconds=300, in_background=True)  # OCR uses several cores itself

    async def warm_up(self) -> None:
        """Start the readers, when a file is about to come."""
        await asyncio.gather(*(self.readers.run(jobs.warm_up) for _ in range(self.readers.size)))

    async def warm_viewer(self) -> None:
        """Start the process that draws pages, when a citation is about to come."""
        await self._viewer.run(jobs.load_pdf_reader)

    async def parse(
        self,
        document_id: str,
        path: Path,
        password: str,
        report: Report,
        scans: Scans | None = None,
        *,
        screen: bool = False,
    ) -> Document:
        reader = reader_of(document_id)
        if reader in jobs.PAGED_READERS:
            source = PdfSource(path, password)
            reading = PagedReading(document_id, source, self.readers, self._scanner, report, screen)
            document = await reading.run({} if scans is None else scans)
        else:
            sections, chunks = await self.readers.run(jobs.read_whole, reader, path)
            document = Document(document_id, tuple(sections), tuple(chunks), sum(it.tokens for it in chunks))
        if not document.chunks and not document.unread_pages:  # a model that can see may make something of those
            raise DocumentError("It holds no text.")
        return document

    async def outline(self, document: Document, path: Path) -> list[OutlineEntry]:
        if document.locked:
            return []  # an outline is kept in history, and a locked file's text must not be
        if document.reader == "pdf":
            with suppress(DocumentError):  # bookmarks are optional, and often broken
                if bookmarks := await self.readers.run(jobs.read_outline, path):
                    return bookmarks
        return headings(document.sections)

    async def render(self, document: Document, path: Path, password: str, page: int, width: int) -> PageImage:
        return await self._viewer.run(jobs.render_page, PdfSource(path, password), page, width, document.reader)

    async def picture(
        self, document: Document, path: Path, password: str, page: int, side: int, region: Region = WHOLE
    ) -> Picture:
        """For a model that can see, with no side longer than `side`. As in `render`, the first page is 0."""
        source, size = PdfSource(path, password), document.page_sizes[page]
        drawn = await self.readers.run(jobs.picture_page, source, document.reader, page, size, region, side)
        return replace(drawn, document=document.id, section=page, region=region, locked=document.locked)

    async def locate(
        self, document: Document, path: Path, password: str, page: int, spans: list[Span]
    ) -> list[list[Box]]:
        section = document.sections[page]
        boxes = [[Box(*it.box) for it in section.placed if start < it.end and it.start < end] for start, end in spans]
        if not section.layer_length:
            return boxes
        in_layer = await self._viewer.run(jobs.locate_spans, PdfSource(path, password), section, spans)
        return [first + rest for first, rest in zip(in_layer, boxes, strict=True)]

    async def close(self) -> None:
        await asyncio.gather(self.readers.close(), self._viewer.close(), self._scanner.close())
