"""Word documents, written out as Markdown."""

import re
from collections.abc import Iterator
from pathlib import Path

from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from agent.documents.readers import drawing, word97
from agent.documents.readers.damage import DAMAGED, parse_integer
from agent.documents.readers.markdown import by_heading
from agent.documents.readers.package import Package, attribute, container_of, name_of, open_package, parse_xml
from agent.documents.readers.prose import WIDEST_SPAN, Block, appendix, cell_text, markdown, marked, prefixed
from agent.documents.readers.word_numbering import Numbering, setting
from agent.documents.section import Section, gap
from agent.errors import DocumentError

_PARAGRAPH, _TABLE, _ROW, _CELL, _RUN = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:r"))
_ON = ("true", "1", "on")
_TEXTS = {qn("w:t"), qn("m:t")}
_SIGNS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOTE_MARKS = {qn("w:footnoteReference"): "", qn("w:endnoteReference"): "e"}
_BOX, _FALLBACK = qn("w:txbxContent"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_NOT_SHOWN = {*map(qn, ("w:pPr", "w:rPr", "w:del", "w:moveFrom")), _FALLBACK}  # a fallback repeats a text box
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": qn("w:")[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": qn("m:")[1:-1].encode(),
}


def read(path: Path) -> list[Section]:
    if container_of(path) == "ole":
        return word97.read(path)
    with open_package(path) as package:
        document = _xml(package, package.main_part)
        if document.tag != qn("w:document"):
            raise DocumentError(DAMAGED)
        writer = _Writer(package)
        blocks = list(writer.blocks(document))
        for kind, mark in (("footnotes", ""), ("endnotes", "e")):
            notes = ((attribute(it, "id"), cell_text(writer.blocks(it))) for it in _children(package, kind))
            blocks += appendix(kind.title(), (f"[^{mark}{key}]: {text}" for key, text in notes if text))
        said = ((attribute(it, "author"), cell_text(writer.blocks(it))) for it in _children(package, "comments"))
        blocks += appendix("Comments", (": ".join(filter(None, comment)) for comment in said))
        for side in ("header", "footer"):
            blocks += appendix(f"Page {side}s", writer.blocks(_children(package, side)))
        unread = [Section("", heading="embedded document", unread=True) for _ in document.iter(qn("w:altChunk"))]
        unlinked = "word/styles.xml" in package and not package.links(package.main_part)
        return by_heading(markdown(blocks)) + unread[:1] + gap(package.lacks_parts or unlinked)


def _xml(package: Package, part: str) -> Element:
    data = package.read(part)
    for strict, usual in _STRICT.items():
        data = data.replace(strict, usual)
    return drawing.with_plain_maths(parse_xml(data))


def _children(package: Package, kind: str) -> list[Element]:
    return [child for part in package.linked(package.main_part, kind) for child in _xml(package, part)]


class _Writer:
    def __init__(self, package: Package) -> None:
        self._package, self._links = package, package.links(package.main_part)
        self._styles = {attribute(it, "styleId"): it for it in _children(package, "styles") if it.tag == qn("w:style")}
        self._numbering = Numbering(_children(package, "numbering"))

    def blocks(self, parent: Element | list[Element]) -> Iterator[Block]:
        for element in parent:
            if element.tag == _TABLE:
                yield [self._row(it) for it in _nearest(element, _ROW) if not setting(it, "trPr", "del")]
            elif element.tag == _PARAGRAPH:
                floating: list[Element] = []
                yield self._paragraph(element, _text(element, floating))
                for it in floating:
                    yield from self.blocks(it) if it.tag == _BOX else self._figure(it)
            elif element.tag not in _NOT_SHOWN:  # content controls, notes and the like wrap more blocks
                yield from self.blocks(element)

    def _row(self, row: Element) -> list[str]:
        cells = [""] * min(parse_integer(setting(row, "trPr", "gridBefore") or 0), WIDEST_SPAN)
        for cell in _nearest(row, _CELL):
            columns = min(parse_integer(setting(cell, "tcPr", "gridSpan") or 1), WIDEST_SPAN)
            cells += [cell_text(self.blocks(cell)), *[""] * (columns - 1)]
        return cells

    def _paragraph(self, paragraph: Element, text: str) -> str:
        style = self._styles.get(setting(paragraph, "pPr", "pStyle"))

        def look(*path: str) -> str:
            return setting(paragraph, "pPr", *path) or setting(style, "pPr", *path)

        named = re.fullmatch(r"heading (\d)|title", setting(style, "name"), re.IGNORECASE)
        level = int(named[1] or 1) if named else (parse_integer(look("outlineLvl") or 9) + 1) % 10
        # An empty item takes a number too.
        return prefixed(
            text, level, self._numbering.next_label(look("numPr", "numId"), parse_integer(look("numPr", "ilvl") or 0))
        )

    def _figure(self, reference: Element) -> list[Block]:
        return drawing.figure(self._package, self._links, reference)


def _nearest(parent: Element, tag: str) -> Iterator[Element]:
    for element in parent:
        yield from [element] if element.tag == tag else _nearest(element, tag)


def _text(element: Element, floating: list[Element]) -> str:
    """Text boxes, charts and diagrams are put in `floating`, so that they do not break a sentence."""
    tag = element.tag
    if tag in _TEXTS:
        return element.text or ""
    if tag in _NOT_SHOWN:
        return ""
    if tag in _NOTE_MARKS:
        return f"[^{_NOTE_MARKS[tag]}{attribute(element, 'id')}]"
    if tag == _BOX or name_of(element) in ("chart", "relIds"):
        floating.append(element)
        return ""
    inner = _SIGNS.get(tag) or "".join(_text(child, floating) for child in element)
    if tag == _RUN and inner.strip():
        if setting(element, "rPr", "vanish") in _ON:
            return ""
        raised = setting(element, "rPr", "vertAlign") == "superscript" and not inner.startswith("[^")
        return marked(inner, raised=raised, struck=setting(element, "rPr", "strike") in _ON)
    return inner
