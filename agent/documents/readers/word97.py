"""Word 97-2003 documents. The names and offsets are those of Microsoft's specification, [MS-DOC]."""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent.documents.readers.damage import DAMAGED, failing_as_damaged
from agent.documents.readers.markdown import by_heading
from agent.documents.readers.numbering import Counters, Level
from agent.documents.readers.package import LOCKED, open_ole
from agent.documents.readers.prose import Block, Flow, appendix, markdown, marked
from agent.documents.section import Section
from agent.errors import DocumentError

# Where the file's header (the FIB) keeps each thing.
_VERSION, _FLAGS, _STORY_LENGTHS = 0x02, 0x0A, 0x4C
_CHARACTER_PAGES, _PARAGRAPH_PAGES, _PIECES, _LISTS, _LIST_USES = 0xFA, 0x102, 0x1A2, 0x2E2, 0x2EA
_ENCRYPTED, _SECOND_TABLE, _ONE_BYTE_TEXT = 0x100, 0x200, 1 << 30
_WORD_95 = 105
_STORIES = ("Footnotes", "Page headers and footers", "Macros", "Comments", "Endnotes", "Text boxes", "Header boxes")
# The properties (sprms) that matter to the text. A paragraph's style is filed among them.
_STYLE, _DELETED, _STRUCK, _HIDDEN, _POSITION = 0, 0x0800, 0x0837, 0x083C, 0x2A48
_IN_TABLE, _ROW_END, _OUTLINE, _LIST, _LIST_LEVEL, _STORED_APART = 0x2416, 0x2417, 0x2640, 0x460B, 0x260A, 0x6646
_TABLE_SHAPE = 0xD608
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_NUMBER_STYLES = {1: "upperRoman", 2: "lowerRoman", 3: "upperLetter", 4: "lowerLetter", 23: "bullet"}
_NUMBER_STYLES |= dict.fromkeys((10, 11, 37, 39), "chineseCounting")
_PAGE = 512
_MARK = re.compile(r"[\r\x07\x0c\x13\x14\x15]|[^\r\x07\x0c\x13\x14\x15]+")
_SIGNS = dict.fromkeys(range(1, 32)) | {9: "\t", 11: "\n", 14: "\n", 30: "-"}  # nulls stay, as a sign of damage

Properties = dict[int, int]


def read(path: Path) -> list[Section]:
    with open_ole(path) as container, failing_as_damaged(IndexError):  # every offset comes from the file
        main = container.openstream("WordDocument").read()
        if _word(main, _VERSION) <= _WORD_95:
            raise DocumentError("It is from Word 95 or earlier. Open it and save it as DOCX.")
        if _word(main, _FLAGS) & _ENCRYPTED:
            raise DocumentError(LOCKED)
        table = container.openstream("1Table" if _word(main, _FLAGS) & _SECOND_TABLE else "0Table").read()
        data = container.openstream("Data").read() if container.exists("Data") else b""
        return by_heading(markdown(_Document(main, table, data).blocks()))


class _Run(NamedTuple):
    end: int
    """An offset in the main stream."""
    properties: Properties


class _Document:
    def __init__(self, main: bytes, table: bytes, data: bytes) -> None:
        self._main, self._table, self._data = main, table, data
        self._characters = sorted(self._runs(_CHARACTER_PAGES), key=_end)
        self._paragraphs = sorted(self._runs(_PARAGRAPH_PAGES), key=_end)
        self._lists = self._list_rules()
        self._counters = Counters()

    def blocks(self) -> list[Block]:
        """The text is one row of characters: the body, then each other story."""
        start, *lengths = struct.unpack_from("<8I", self._main, _STORY_LENGTHS)
        blocks = self._story(0, start)
        for title, length in zip(_STORIES, lengths, strict=True):
            blocks += appendix(title, self._story(start, start + length))
            start += length
        return blocks

    def _story(self, start: int, end: int) -> list[Block]:
        flow = Flow()
        fields: list[bool] = []  # for each that is open: whether its instructions are over
        for text, offset, look in self._marks(start, end):
            shown = all(fields) and not (look.get(_DELETED, 0) & 1 or look.get(_HIDDEN, 0) & 1)
            if text == "\x13":
                fields.append(False)
            elif text in "\x14\x15":
                fields[-1:] = [True] if fields and text == "\x14" else []
            elif text == "\x07" or (shown and text in "\r\x0c"):
                self._end_paragraph(flow, text, _run_at(self._paragraphs, offset).properties)
            elif shown and (text := text.translate(_SIGNS)):
                flow.text.append(marked(text, raised=look.get(_POSITION) == 1, struck=bool(look.get(_STRUCK, 0) & 1)))
        return flow.finish()

    def _end_paragraph(self, flow: Flow, mark: str, look: Properties) -> None:
        family, levels = self._lists.get(look.get(_LIST, 0), (0, []))
        label = self._counters.next_label(family, levels, look.get(_LIST_LEVEL, 0))
        if look.get(_ROW_END):
            flow.end_row()
        elif mark == "\x07":
            flow.end_cell(label)
        elif look.get(_IN_TABLE):
            flow.end_line(label)
        else:
            level = style if 1 <= (style := look.get(_STYLE, 0)) <= 9 else (look.get(_OUTLINE, 9) + 1) % 10
            flow.end_paragraph(level, label)

    def _marks(self, start: int, end: int) -> Iterator[tuple[str, int, Properties]]:
        """Each control mark, and each stretch of text in one look, with its offset in the main stream."""
        for offset, stop, width in self._pieces(start, end):
            while offset < stop:
                run = _run_at(self._characters, offset)
                until = min(run.end, stop)
                stored = self._main[offset:until]
                if len(stored) < until - offset:
                    raise DocumentError(DAMAGED)
                # One character for each two bytes, so that offsets hold.
                halves = map(chr, struct.unpack(f"<{len(stored) // 2}H", stored)) if width == 2 else None
                text = "".join(halves) if halves else stored.decode("cp1252", "replace")
                for mark in _MARK.finditer(text):
                    yield mark[0], offset + mark.start() * width, run.properties
                offset = until

    def _pieces(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Where the characters from `start` to `end` are stored, and how many bytes each takes."""
        listing, at = self._block(_PIECES), 0
        while listing[at] == 1:
            at += 3 + _word(listing, at + 1)
        count = (_long(listing, at + 1) - 4) // 12
        bounds = struct.unpack_from(f"<{count + 1}I", listing, at + 5)
        for piece in range(count):
            place = _long(listing, at + 5 + 4 * (count + 1) + 8 * piece + 2)
            offset, width = ((place - _ONE_BYTE_TEXT) // 2, 1) if place & _ONE_BYTE_TEXT else (place, 2)
            first, last = max(bounds[piece], start) - bounds[piece], min(bounds[piece + 1], end) - bounds[piece]
            yield offset + first * width, offset + last * width, width

    def _runs(self, pages_at: int) -> Iterator[_Run]:
        listing = self._block(pages_at)
        for entry in range(len(listing) // 8 * 4 + 4, len(listing), 4):
            start = (_long(listing, entry) & 0x3FFFFF) * _PAGE
            page = self._main[start : start + _PAGE]
            count, of_paragraphs = page[_PAGE - 1], pages_at == _PARAGRAPH_PAGES
            if not count:
                raise DocumentError(DAMAGED)
            for run in range(count):
                at = 2 * page[4 * (count + 1) + run * (13 if of_paragraphs else 1)]
                look = self._paragraph(page, at) if of_paragraphs else _properties(page[at + 1 : at + 1 + page[at]])
                yield _Run(_long(page, 4 * (run + 1)), look if at else {})

    def _paragraph(self, page: bytes, at: int) -> Properties:
        stored = page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
        look = _properties(stored[2:]) | {_STYLE: int.from_bytes(stored[:2], "little")}
        if at and (apart := look.get(_STORED_APART)) is not None:
            look |= _properties(self._data[apart + 2 : apart + 2 + _word(self._data, apart)])
        return look

    def _list_rules(self) -> dict[int, tuple[int, list[Level]]]:
        """By the number that a paragraph gives: the list's id, and its levels."""
        lists, uses = self._block(_LISTS), self._block(_LIST_USES)
        if not lists or not uses:
            return {}
        levels: dict[int, list[Level]] = {}
        at = _long(self._main, _LISTS) + 2 + 28 * _word(lists, 0)
        for entry in range(2, 2 + 28 * _word(lists, 0), 28):
            rules = levels[_long(lists, entry)] = []
            for _ in range(1 if lists[entry + 26] & 1 else 9):
                text_at = at + 28 + self._table[at + 24] + self._table[at + 25] + 2
                end = text_at + 2 * _word(self._table, text_at - 2)
                text = self._table[text_at:end].decode("utf-16-le", "replace")
                pattern = text.translate({level: f"%{level + 1}" for level in range(9)})
                rules.append(Level(_long(self._table, at), _NUMBER_STYLES.get(self._table[at + 4], ""), pattern))
                at = end
        families = (_long(uses, 4 + 16 * use) for use in range(_long(uses, 0)))
        return {number: (family, levels.get(family, [])) for number, family in enumerate(families, 1)}

    def _block(self, at: int) -> bytes:
        start, length = struct.unpack_from("<2I", self._main, at)
        return self._table[start : start + length]


def _properties(stored: bytes) -> Properties:
    found, at = {}, 0
    while at + 2 < len(stored):
        code, at = _word(stored, at), at + 2
        size = _OPERAND_SIZES[code >> 13] or 1 + int.from_bytes(stored[at : at + 1 + (code == _TABLE_SHAPE)], "little")
        found[code] = int.from_bytes(stored[at : at + min(size, 4)], "little")
        at += size
    return found


def _end(run: _Run) -> int:
    return run.end


def _run_at(runs: list[_Run], offset: int) -> _Run:
    at = bisect_right(runs, offset, key=_end)
    return runs[at] if at < len(runs) else _Run(1 << 40, {})


def _word(data: bytes, at: int) -> int:
    return int(struct.unpack_from("<H", data, at)[0])


def _long(data: bytes, at: int) -> int:
    return int(struct.unpack_from("<I", data, at)[0])
