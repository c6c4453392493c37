"""PowerPoint files, a section for each slide."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml.etree import _Element as Element

from agent.documents.readers import drawing
from agent.documents.readers.damage import DAMAGED
from agent.documents.readers.package import Link, Package, attribute, get_linked_part, name_of, open_package
from agent.documents.readers.prose import Block, cell_text, markdown
from agent.documents.section import Section, gap
from agent.errors import DocumentError
from agent.text import one_line

_TITLES = ("title", "ctrTitle")


def read(path: Path) -> list[Section]:
    with open_package(path) as package:
        deck, links = package.xml(package.main_part), package.links(package.main_part)
        if name_of(deck) != "presentation":
            raise DocumentError(DAMAGED)
        parts = (get_linked_part(links, attribute(it, "id")) for it in deck.iterfind("{*}sldIdLst/{*}sldId"))
        return [_slide(package, part, number) for number, part in enumerate(parts, 1)] + gap(package.lacks_parts)


def slide_section(
    number: int, title: str, body: Iterable[Block], notes: Iterable[Block], *, hidden: bool, pictured: bool
) -> Section:
    title, shown, said = cell_text([title]), markdown(body), markdown(notes)
    place = f"{number}{' (hidden)' * hidden}{': ' * bool(title)}{title}"
    text = markdown([f"# Slide {place}", shown, said and f"Notes: {said}"]) + "\n\n" if title or shown or said else ""
    return Section(text, heading=one_line(f"slide {place}", 80), whole=True, unread=pictured and not (title or shown))


def _slide(package: Package, part: str, number: int) -> Section:
    slide, links = drawing.with_plain_maths(package.xml(part)), package.links(part)
    package.lacks_parts |= not links  # every slide links to its layout
    shapes = list(_shapes(slide))
    title = next((it for it in shapes if _role(it) in _TITLES), None)
    body = [block for it in shapes if it is not title for block in _blocks(it, package, links)]
    notes = [drawing.text_of(it) for page in package.linked(part, "notesSlide") for it in _notes(package.xml(page))]
    for comments in package.linked(part, "comments"):
        said = (it.findtext("{*}text") or drawing.text_of(it) for it in package.xml(comments))
        body += [f"Comment: {text}" for text in said if text]
    return slide_section(
        number,
        "" if title is None else drawing.text_of(title),
        body,
        notes,
        hidden=slide.get("show") in ("0", "false"),
        pictured=any(link.kind in ("image", "chartEx", "oleObject") for link in links.values()),
    )


def _shapes(parent: Element) -> Iterator[Element]:
    """Groups are opened. A fallback only repeats its shape for older programs."""
    for element in parent:
        if name_of(element) in ("sp", "graphicFrame"):
            if _role(element) != "sldNum":
                yield element
        elif name_of(element) != "Fallback":
            yield from _shapes(element)


def _notes(page: Element) -> Iterator[Element]:
    return (shape for shape in _shapes(page) if _role(shape) not in ("hdr", "ftr", "dt"))


def _role(shape: Element) -> str:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return "" if placeholder is None else placeholder.get("type", "")


def _blocks(shape: Element, package: Package, links: dict[str, Link]) -> Iterator[Block]:
    if name_of(shape) == "sp":
        yield drawing.text_of(shape)
    yield from map(drawing.table, shape.iter("{*}tbl"))
    for reference in shape.iter("{*}chart", "{*}relIds"):
        yield from drawing.figure(package, links, reference)
