"""OpenDocument texts and presentations."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from lxml.etree import _Element as Element

from agent.documents.readers.damage import parse_integer
from agent.documents.readers.markdown import by_heading
from agent.documents.readers.numbering import Counters, Level
from agent.documents.readers.package import Package, attribute, name_of, open_package, require_element, resolve
from agent.documents.readers.prose import WIDEST_SPAN, Block, Rows, appendix, cell_text, markdown, marked, prefixed
from agent.documents.readers.slides import slide_section
from agent.documents.section import Section, gap

_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}
_FLOATING = ("frame", "custom-shape", "g", "rect", "ellipse")
_APART = {"annotation", "tracked-changes", "notes", "ruby-text", "page-number", "number", "binary-data", *_FLOATING}
_NUMBER_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman", "一": "chineseCounting"}
_LISTED_TEXT = re.compile(rb'full-path="(styles\.xml|[\w ]+/content\.xml)"')
_SPACE = re.compile(r"[ \t\r\n]+")


def read(path: Path) -> list[Section]:
    with open_package(path) as package:
        content = package.xml("content.xml")
        styles = package.xml("styles.xml") if "styles.xml" in package else content
        lost = gap(not all(part.decode() in package for part in _LISTED_TEXT.findall(package.manifest)))
        writer = _Writer(package, [styles, content])
        if pages := content.findall("{*}body/{*}presentation/{*}page"):
            return [writer.slide(page, number) for number, page in enumerate(pages, 1)] + lost
        body = require_element(content, "{*}body")
        blocks = list(writer.blocks(body))
        notes = (f"[^{it.findtext('{*}note-citation')}]: {cell_text(writer.blocks(it))}" for it in body.iter("{*}note"))
        blocks += appendix("Footnotes", notes)
        blocks += appendix("Comments", (cell_text(writer.blocks(it)) for it in body.iter("{*}annotation")))
        for side in ("header", "footer"):
            margins = (it for it in styles.iterfind(".//{*}master-page/*") if name_of(it).startswith(side))
            blocks += appendix(f"Page {side}s", (block for it in margins for block in writer.blocks(it)))
        return by_heading(markdown(blocks)) + lost


def inline_text(element: Element, raised: Container[str] = (), struck: Container[str] = ()) -> str:
    """`raised` and `struck` name the styles that look so."""
    pieces = [_SPACE.sub(" ", element.text or "")]
    for child in element:
        name = name_of(child)
        if name == "note":
            pieces.append(f"[^{child.findtext('{*}note-citation')}]")
        elif name not in _APART and isinstance(child.tag, str):
            text = _SIGNS.get(name) or inline_text(child, raised, struck)
            style = attribute(child, "style-name")
            pieces.append(marked(text, raised=style in raised, struck=style in struck))
        pieces.append(_SPACE.sub(" ", child.tail or ""))
    return "".join(pieces)


class _Writer:
    def __init__(self, package: Package, roots: list[Element]) -> None:
        self._package = package
        self._counters = Counters()
        styles = {attribute(it, "name"): it for root in roots for it in root.iter("{*}style")}

        def styles_with(setting: str, value: str) -> set[str]:
            return {
                name for name, it in styles.items() if any(re.match(value, attribute(look, setting)) for look in it)
            }

        self._raised = styles_with("text-position", "super|[1-9]")
        self._struck = styles_with("text-line-through-style", "solid")
        self._hidden = styles_with("visibility", "hidden")
        rules = (it for root in roots for it in root.iter("{*}list-style", "{*}outline-style"))
        self._lists = {
            "Outline" if name_of(it) == "outline-style" else attribute(it, "name"): [
                _level(rule, depth) for depth, rule in enumerate(it, 1)
            ]
            for it in rules
        }

    def slide(self, page: Element, number: int) -> Section:
        titles = [it for it in page if attribute(it, "class") == "title"]
        return slide_section(
            number,
            cell_text(self.blocks(titles)),
            self.blocks([it for it in page if it not in titles]),
            [block for notes in page.iterfind("{*}notes") for block in self.blocks(notes)],
            hidden=attribute(page, "style-name") in self._hidden,
            pictured=page.find(".//{*}image") is not None,
        )

    def blocks(self, parent: Element | list[Element], style: str = "", depth: int = -1) -> Iterator[Block]:
        for at, element in enumerate(parent):
            name = name_of(element)
            if name in ("p", "h"):
                level = parse_integer(attribute(element, "outline-level", "1")) if name == "h" else 0
                label = ""
                if depth >= 0 and at == 0:
                    label = self._label(style, depth)
                elif level and attribute(element, "is-list-header") != "true":
                    label = self._label("Outline", level - 1)
                yield prefixed(inline_text(element, self._raised, self._struck), level, label)
                yield from self.blocks(list(_floating(element)))
            elif name == "list":
                yield from self._list(element, attribute(element, "style-name", style), depth + 1)
            elif name == "table":
                yield self._table(element)
            elif name == "object":  # a chart keeps its data in a table
                if (part := resolve("", f"{attribute(element, 'href')}/content.xml")) in self._package:
                    chart = self._package.xml(part)
                    yield from map(inline_text, chart.iterfind(".//{*}title/{*}p"))
                    yield from map(self._table, chart.iterfind(".//{*}chart/{*}table"))
            elif name in _FLOATING or name not in _APART:
                yield from self.blocks(element)

    def _list(self, element: Element, style: str, depth: int) -> Iterator[Block]:
        continues = attribute(element, "continue-numbering") == "true" or attribute(element, "continue-list")
        if depth == 0 and not continues:
            self._counters.restart(style)
        for item in element:
            yield from self.blocks(item, style, depth if name_of(item) == "list-item" else -1)

    def _label(self, style: str, depth: int) -> str:
        return self._counters.next_label(style, self._lists.get(style, ()), depth)

    def _table(self, parent: Element) -> Rows:
        rows: Rows = []
        for element in parent:
            if name_of(element) != "table-row":
                rows += self._table(element)
                continue
            rows.append([])
            for cell in element:
                repeats = min(parse_integer(attribute(cell, "number-columns-repeated", "1")), WIDEST_SPAN)
                if cell.find(".//{*}table") is not None:  # or each depth of tables would multiply the text
                    repeats = 1
                rows[-1] += [cell_text(self.blocks(cell))] * repeats
        return rows


def _floating(parent: Element) -> Iterator[Element]:
    for element in parent:
        if name_of(element) in _FLOATING:
            yield element
        elif name_of(element) in ("span", "a"):
            yield from _floating(element)


def _level(rule: Element, depth: int) -> Level:
    if name_of(rule).endswith(("bullet", "image")):
        return Level(1, "bullet", "")
    sign, shown = attribute(rule, "num-format")[:1], parse_integer(attribute(rule, "display-levels", "1"))
    numbers = ".".join(f"%{at}" for at in range(max(depth - shown, 0) + 1, depth + 1)) if sign else ""
    pattern = attribute(rule, "num-prefix") + numbers + attribute(rule, "num-suffix")
    return Level(
        parse_integer(attribute(rule, "start-value", "1")), _NUMBER_STYLES.get(sign, "decimal"), pattern.strip()
    )
