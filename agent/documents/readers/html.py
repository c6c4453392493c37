"""Web pages: all the text that a page shows, written out as Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lxml import etree

from agent.documents.readers.markdown import by_heading
from agent.documents.readers.plain import decode
from agent.documents.readers.prose import WIDEST_SPAN, Block, Rows, cell_text, markdown, prefixed
from agent.documents.section import Section

_NOT_SHOWN = re.compile(r"script|style|template|noscript|iframe|svg|datalist|xml|rp|annotation(-xml)?")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BLOCK = re.compile(
    r"address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    r"|h[1-6r]|header|legend|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]|title"
)
_HEADING = re.compile(r"h[1-6]")
_OPENERS = {"br": "\n", "sup": "^", "rt": "(", "s": "~~", "del": "~~", "strike": "~~", "option": " ", "button": " "}
_CLOSERS = _OPENERS | {"br": "", "sup": "", "rt": ")"}
_SPACE = re.compile(r"\s+")
_DEEPEST_TABLE = 100
_WIDEST_ROW = 256  # past this, cells that span rows no longer push the others aside, or they could add up without end
_LONGEST_CELL = 2_000  # characters; a longer one is a column of the page's layout


def read(path: Path) -> list[Section]:
    return by_heading(to_markdown(decode(path)))


def to_markdown(html: str, *, title: bool = True) -> str:
    return markdown(to_blocks(html, title=title))


def to_blocks(html: str, *, title: bool = True) -> list[Block]:
    # Events, not a tree: a page that never closes its tags nests deeper than a tree may.
    writer: Any = _Writer(title)
    parser = etree.HTMLParser(target=writer, encoding="utf-8", huge_tree=True)
    parser.feed(html.encode(errors="replace") or b" ")
    blocks: Any = parser.close()
    return list(blocks)


@dataclass
class _Cell:
    columns: int = 1
    rows: int = 1
    blocks: list[Block] = field(default_factory=list)

    @property
    def is_layout(self) -> bool:
        return any(isinstance(it, list) for it in self.blocks) or sum(map(len, self.blocks)) > _LONGEST_CELL


class _Writer:
    def __init__(self, title: bool) -> None:
        self._title = title
        self._cells = [_Cell()]  # the page itself, then each cell that is open
        self._tables: list[list[list[_Cell]]] = []
        self._lists: list[int | None] = []
        self._text: list[str] = []
        self._label = ""
        self._level = self._hidden = self._preformatted = self._table_depth = 0

    @property
    def _is_in_table(self) -> bool:
        """One that lies too deep reads as paragraphs, since each depth copies all that it holds."""
        return 0 < self._table_depth <= _DEEPEST_TABLE

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        hides = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
        # A page that is hidden as a whole is shown by its scripts.
        hidden = (hides and tag not in ("html", "body")) or _NOT_SHOWN.fullmatch(tag)
        if self._hidden or hidden or (tag == "title" and not self._title):
            self._hidden += 1
        elif _BLOCK.fullmatch(tag):
            self._end_paragraph()
            self._open(tag, attributes)
        elif tag == "img" and attributes.get("alt", "").strip():
            self.data(f" {attributes['alt']} ")
        else:
            self._text.append(_OPENERS.get(tag, ""))

    def end(self, tag: str) -> None:
        if self._hidden:
            self._hidden -= 1
        elif _BLOCK.fullmatch(tag):
            self._end_paragraph()
            self._shut(tag)
        else:
            self._text.append(_CLOSERS.get(tag, ""))

    def data(self, text: str) -> None:
        if not self._hidden:
            self._text.append(text if self._preformatted else _SPACE.sub(" ", text).replace("\xad", ""))

    def close(self) -> list[Block]:
        self._end_paragraph()
        return self._cells[0].blocks

    def _open(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._table_depth += tag == "table"
        if tag == "table" and self._is_in_table:
            self._tables.append([[]])
        elif tag == "tr" and self._is_in_table:
            self._tables[-1].append([])
        elif tag in ("td", "th") and self._is_in_table:
            columns, rows = (max(_number(attributes, name), 1) for name in ("colspan", "rowspan"))
            self._cells.append(_Cell(min(columns, WIDEST_SPAN), rows))
            self._tables[-1][-1].append(self._cells[-1])
        elif tag in ("ol", "ul"):
            self._lists.append(_number(attributes, "start") if tag == "ol" else None)
        elif tag == "li" and self._lists and (count := self._lists[-1]) is not None:
            count = _number(attributes, "value", count)
            self._label, self._lists[-1] = f"{count}.", count + 1
        elif tag == "li":
            self._label = "-"
        elif tag == "pre":
            self._preformatted += 1
        elif _HEADING.fullmatch(tag):
            self._level = int(tag[1])

    def _shut(self, tag: str) -> None:
        if tag == "table":
            self._cells[-1].blocks += _arranged(self._tables.pop()) if self._is_in_table else []
            self._table_depth -= 1
        elif tag in ("td", "th") and self._is_in_table:
            self._cells.pop()
        elif tag in ("ol", "ul"):
            self._lists.pop()
        elif tag == "li":
            self._label = ""
        elif tag == "pre":
            self._preformatted -= 1
        elif _HEADING.fullmatch(tag):
            self._level = 0

    def _end_paragraph(self) -> None:
        text, self._text = "".join(self._text), []
        if not text.strip():
            return
        if self._preformatted:
            text = "```\n" + text.strip("\n") + "\n```"
        else:
            text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
        self._cells[-1].blocks.append(prefixed(text, self._level, self._label))
        self._label = ""


def _number(attributes: Mapping[str, str], name: str, default: int = 1) -> int:
    value = attributes.get(name, "").strip()
    return int(value[:9]) if value.isdecimal() else default


def _arranged(table: list[list[_Cell]]) -> list[Block]:
    """Rows of data stay rows. A row that only lays the page out gives up its paragraphs."""
    if all(len(row) < 2 for row in table):
        return [block for row in table for cell in row for block in cell.blocks]
    rows: Rows = []
    blocks: list[Block] = []
    covered_until: dict[int, int] = {}
    for at, row in enumerate(table):
        if any(cell.is_layout for cell in row):
            blocks += [rows, *(block for cell in row for block in cell.blocks)]
            rows = []
            continue
        texts: list[str] = []
        for cell in row:
            while covered_until.get(len(texts), 0) > at and len(texts) < _WIDEST_ROW:
                texts.append("")
            covered_until |= dict.fromkeys(range(len(texts), len(texts) + cell.columns), at + cell.rows)
            texts += [cell_text(cell.blocks), *[""] * (cell.columns - 1)]
        if texts:
            rows.append(texts)
    return [block for block in (*blocks, rows) if block]
