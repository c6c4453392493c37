"""What runs in a worker process. Each job imports only the reader that it needs."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from msgspec.structs import replace

from agent.documents.document import Chunk, OutlineEntry
from agent.documents.readers import MOST_CHARACTERS, Box, PageImage, PdfSource, PdfSurvey
from agent.documents.readers.pdf_margins import Page
from agent.documents.section import DAMAGED_PART, Section, gap
from agent.errors import DocumentError
from agent.messages import Picture, Region, Span
from agent.text import well_formed
from agent.tokens import encoding

if TYPE_CHECKING:
    from PIL.Image import Image

Batch = tuple[list[Section], list[Chunk]]

PAGED_READERS = "pdf", "image"

_SIGNS_OF_LOSS = "\0" * 4, "\ufffd" * 4
_SCAN_PIXELS = 6_000_000  # a letter page at 250 dots an inch


class _PagedReader(Protocol):
    def survey(self, source: PdfSource) -> PdfSurvey: ...
    def read(self, source: PdfSource, pages: range) -> list[Page]: ...
    def render(self, source: PdfSource, page: int, width: int) -> PageImage: ...
    def scan(self, source: PdfSource, section: Section, pixels: int) -> "Image": ...


def _paged(reader: str) -> _PagedReader:
    return cast(_PagedReader, import_module(f"agent.documents.readers.{reader}"))


def load_pdf_reader() -> None:
    _paged("pdf")


def warm_up() -> None:
    load_pdf_reader()
    encoding()


def read_whole(reader: str, path: Path) -> Batch:
    from agent.documents.chunking import chunk_sections  # start-up can do without it

    sections: list[Section] = import_module(f"agent.documents.readers.{reader}").read(path)
    if sum(len(section.text) for section in sections) > MOST_CHARACTERS:
        raise DocumentError(f"It holds more than {MOST_CHARACTERS:,} characters. Split it into parts.")
    lost = any(sign in section.text for section in sections for sign in _SIGNS_OF_LOSS)
    lost = lost and not any(section.heading == DAMAGED_PART for section in sections)
    sections = [replace(it, text=_clean(it.text), heading=_clean(it.heading)) for it in sections] + gap(lost)
    return sections, chunk_sections(sections)


def _clean(text: str) -> str:
    return well_formed(text).replace("\0", "")


def survey(source: PdfSource, reader: str) -> PdfSurvey:
    return _paged(reader).survey(source)


def read_pages(source: PdfSource, pages: range, reader: str = "pdf") -> list[Page]:
    return _paged(reader).read(source, pages)


def recognise(source: PdfSource, section: Section, reader: str) -> Section:
    from agent.documents.ocr.page import recognised

    return recognised(section, _paged(reader).scan(source, section, _SCAN_PIXELS))


def read_outline(path: Path) -> list[OutlineEntry]:
    from agent.documents.readers import pdf

    return pdf.outline(path)


def render_page(source: PdfSource, page: int, width: int, reader: str) -> PageImage:
    return _paged(reader).render(source, page, width)


def picture_page(
    source: PdfSource, reader: str, page: int, size: tuple[float, float], region: Region, side: int
) -> Picture:
    from agent.documents.pictures import drawn

    return drawn(source, reader, page, size, region, side)


def locate_spans(source: PdfSource, section: Section, spans: list[Span]) -> list[list[Box]]:
    from agent.documents.readers import pdf

    return pdf.locate(source, section, spans)
