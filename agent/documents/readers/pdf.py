"""PDF text, pictures of pages, and where on a page a piece of its text stands."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from msgspec.structs import replace

from agent.documents.document import OutlineEntry
from agent.documents.readers import Box, PageImage, PdfSource, PdfSurvey
from agent.documents.readers.damage import failing_as_damaged
from agent.documents.readers.pdf_damage import damaged_pages, shows_damage
from agent.documents.readers.pdf_garbling import is_garbled
from agent.documents.readers.pdf_margins import Page, before_cutting, margin_spans
from agent.documents.readers.pdf_notes import notes
from agent.documents.readers.pdf_text import TextLayer
from agent.documents.section import Section
from agent.errors import DocumentError, PasswordNeededError
from agent.messages import Span

if TYPE_CHECKING:
    from PIL.Image import Image

_DAMAGED = "It is damaged, or not a PDF. Download or export it again."
_MOST_PAGES = 20_000
_MOST_PIXELS = 30_000_000
_MANY_SHAPES = 20
_MANY_OBJECTS = 2_000
_STAMP = 100  # characters: a scan may carry a little text, such as a stamp or a page number
_CAPTION = 300


def survey(source: PdfSource) -> PdfSurvey:
    with suppress(PasswordNeededError):
        return _survey(PdfSource(source.path), locked=False)
    return _survey(source, locked=True)


def _survey(source: PdfSource, locked: bool) -> PdfSurvey:
    with _open(source) as document:
        if len(document) > _MOST_PAGES:
            raise DocumentError(f"It has more than {_MOST_PAGES:,} pages. Split it into parts.")
        return PdfSurvey(tuple(_size(document, page) for page in range(len(document))), locked)


def read(source: PdfSource, pages: range) -> list[Page]:
    with _open(source) as document:
        document.init_forms()
        found = [_read_page(document, page) for page in pages]
        encrypted = pdfium_c.FPDF_GetSecurityHandlerRevision(document) >= 0
        repaired = not pdfium_c.FPDF_DocumentHasValidCrossReferenceTable(document)
    if not (repaired or shows_damage(source.path, encrypted=encrypted)):
        return found
    damaged = damaged_pages(source, pages, encrypted=encrypted)
    return [  # in such a file, a blank page has more likely lost its content
        it._replace(section=replace(it.section, unread=True)) if number in damaged or not it.section.text else it
        for number, it in zip(pages, found, strict=True)
    ]


@failing_as_damaged(message=_DAMAGED)
def outline(path: Path) -> list[OutlineEntry]:
    import pypdf  # slow to load, and most files do without it

    reader = pypdf.PdfReader(path)

    def walk(items: list[Any], level: int) -> Iterator[OutlineEntry]:
        for item in items:
            if isinstance(item, list):
                yield from walk(item, level + 1)
            elif (page := reader.get_destination_page_number(item)) is not None:
                yield OutlineEntry(" ".join(str(item.title).split()), level, page)

    return list(walk(reader.outline, 0))


def render(source: PdfSource, page: int, width: int) -> PageImage:
    with _open(source) as document:
        document.init_forms()
        page_width, page_height = _size(document, page)
        scale = min(width / page_width, (_MOST_PIXELS / (page_width * page_height)) ** 0.5)
        bitmap = document[page].render(scale=scale, force_bitmap_format=pdfium_c.FPDFBitmap_BGRx)
        return PageImage(bitmap.width, bitmap.height, bytes(bitmap.buffer))


def scan(source: PdfSource, section: Section, pixels: int) -> "Image":
    """For OCR, so without the text that the section holds already."""
    assert section.page
    with _open(source) as document:
        page = document[section.page - 1]
        for text in page.get_objects([pdfium_c.FPDF_PAGEOBJ_TEXT]) if section.layer_length else ():
            pdfium_c.FPDFPageObj_SetIsActive(text, False)
        width, height = _size(document, section.page - 1)
        image: Image = page.render(scale=(pixels / (width * height)) ** 0.5, draw_annots=False).to_pil().convert("RGB")
        return image


def locate(source: PdfSource, section: Section, spans: list[Span]) -> list[list[Box]]:
    """For each span of the section's text, a box for each piece of a line of the text layer that it covers."""
    assert section.page
    with _open(source) as document:
        layer = TextLayer(document[section.page - 1])
        return [
            [
                box
                for span in before_cutting(section, start, min(end, section.layer_length))
                for box in layer.boxes(*span)
            ]
            for start, end in spans
        ]


@contextmanager
def _open(source: PdfSource) -> Iterator[pdfium.PdfDocument]:
    with failing_as_damaged(message=_DAMAGED):
        try:
            with pdfium.PdfDocument(source.path, password=source.password or None) as document:
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code == pdfium_c.FPDF_ERR_PASSWORD:
                problem = "That password is wrong." if source.password else "It needs a password."
                raise PasswordNeededError(problem) from None
            raise DocumentError(_DAMAGED) from None


def _size(document: pdfium.PdfDocument, page: int) -> tuple[float, float]:
    with suppress(pdfium.PdfiumError):
        width, height = document.get_page_size(page)
        if isfinite(width * height):
            return max(width, 1), max(height, 1)
    return 612, 792  # a broken page keeps its place, and is reported as unread


def _read_page(document: pdfium.PdfDocument, number: int) -> Page:
    try:
        page = document[number]
        layer = TextLayer(page)
    except pdfium.PdfiumError:
        return Page(Section("", number + 1, unread=True))
    garbled = is_garbled(layer.raw)
    text = "" if garbled or layer.text.isspace() else layer.text
    scanned = garbled or (len(text) < _CAPTION and _is_picture(page, has_text=bool(text)))
    section = Section(text, number + 1, unread=scanned and len(text) < _STAMP)
    section = section.extended([[note] for note in notes(page).items()])
    page.close()
    return Page(section, margin_spans(text, *layer.margin_lines), scanned)


def _is_picture(page: pdfium.PdfPage, has_text: bool) -> bool:
    """A blank page is not one."""
    objects = list(islice(page.get_objects(), _MANY_OBJECTS))
    images = [it for it in objects if it.type == pdfium_c.FPDF_PAGEOBJ_IMAGE]
    shapes = sum(it.type == pdfium_c.FPDF_PAGEOBJ_PATH for it in objects)  # letters may have been turned into outlines
    if not has_text:
        return bool(images) or shapes >= _MANY_SHAPES
    return shapes >= _MANY_SHAPES * 25 or sum(map(_area, images)) > page.get_width() * page.get_height() / 3


def _area(image: pdfium.PdfObject) -> float:
    area = 1.0
    while image:  # each form that holds it scales it again
        a, b, c, d, _, _ = image.get_matrix().get()
        area, image = area * abs(a * d - b * c), image.container
    return area
