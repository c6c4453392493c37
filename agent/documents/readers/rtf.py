"""Rich Text Format, with its tables, notes, page headers and text boxes."""

import codecs
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from agent.documents.readers.markdown import by_heading
from agent.documents.readers.plain import as_text
from agent.documents.readers.prose import Flow, appendix, markdown, marked
from agent.documents.section import Section, gap

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_BODY = "body"
_STORIES = {
    "footnote": "Footnotes",
    "annotation": "Comments",
    "shptxt": "Text boxes",
    **{f"{side}{pages}": f"Page {side}s" for side in ("header", "footer") for pages in ("", "l", "r", "f")},
}
_NOT_TEXT = re.compile(r"fonttbl|colortbl|stylesheet|info|pict|fldinst|nonesttables|shprslt|sp|xe|tc|list\w*table")
_HEADING_STYLE = re.compile(rb" ?[Hh]eading ([1-9])[;,]")
_HOLDS_TEXT = ("shpinst", "nesttableprops", *_STORIES)  # although marked as safe to skip
_SIGNS = {
    "line": "\n",
    "tab": "\t",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "emspace": " ",
    "enspace": " ",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "~": " ",
    "_": "-",
    "nestcell": " ",
    "nestrow": "; ",
}
_CODE_PAGES = {0: 1252, 77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_CODECS = {936: "gb18030", 10000: "mac_roman", 65001: "utf-8"}


def read(path: Path) -> list[Section]:
    stories = (parser := _Parser()).parse(path.read_bytes().rstrip(b"\0"))
    blocks = stories.pop(_BODY, Flow()).finish()
    for title, story in stories.items():
        blocks += appendix(title, story.finish())
    return by_heading(markdown(blocks)) + gap(parser.is_damaged)


@dataclass
class _State:
    """What a group inherits, and gives back when it ends."""

    story: str = _BODY
    skipped: bool = False
    hidden: bool = False
    deleted: bool = False
    raised: bool = False
    struck: bool = False
    font: int | None = None
    stand_ins: int = 1
    """How many characters follow a Unicode one, for programs that do not know it."""
    in_table: bool = False
    style: int | None = None
    heading_level: int = 0


class _Parser:
    def __init__(self) -> None:
        self.is_damaged = False
        self._stories: dict[str, Flow] = defaultdict(Flow)
        self._state = _State()
        self._outer: list[_State] = []
        self._fonts: dict[int | None, int] = {}
        self._heading_levels: dict[int | None, int] = {}
        self._code_page, self._default_font = 1252, 0
        self._bytes = bytearray()
        self._to_skip = 0
        self._optional = self._was_raised = False

    def parse(self, data: bytes) -> dict[str, Flow]:
        at = 0
        while token := _TOKEN.search(data, at):
            at = token.end()
            word, number, code, symbol, brace, text = token.groups()
            if code or text or symbol in (b"\\", b"{", b"}"):
                characters = bytes([int(code, 16)]) if code else text or symbol
                self.is_damaged |= b"\0\0\0\0" in characters
                if not self._state.skipped:
                    self._bytes += characters[self._to_skip :]
                elif named := _HEADING_STYLE.match(characters):
                    self._heading_levels[self._state.style] = int(named[1])
                self._to_skip = max(self._to_skip - len(characters), 0)
                continue
            self._flush()
            if word == b"bin":
                at += max(int(number or 0), 0)
            elif brace:
                self._group(opens=brace == b"{")
            else:
                self._command((word or symbol).decode("latin-1"), int(number) if number else None)
        self._flush()
        self.is_damaged |= bool(self._outer)  # it ends within a group
        return self._stories

    def _group(self, opens: bool) -> None:
        if opens:
            self._outer.append(replace(self._state))
        elif self._outer:
            ended, self._state = self._state, self._outer.pop()
            if ended.story != self._state.story:
                self._stories[ended.story].end_paragraph()

    def _command(self, word: str, number: int | None) -> None:
        state, on = self._state, number != 0
        optional, self._optional = self._optional, word == "*"
        if (optional and word not in _HOLDS_TEXT) or _NOT_TEXT.fullmatch(word):
            state.skipped = True
        elif word in _STORIES:
            state = self._state = _State(_STORIES[word], state.skipped, font=state.font, stand_ins=state.stand_ins)
        elif word in _SIGNS:
            self._write(_SIGNS[word])
        match word:
            case "u" if number is not None:
                self._write(chr(number % 0x10000))
                self._to_skip = state.stand_ins
            case "uc":
                state.stand_ins = max(number or 0, 0)
            case "f":
                state.font = number
            case "fcharset" if number in _CODE_PAGES:
                self._fonts[state.font] = _CODE_PAGES[number]
            case "ansicpg":
                self._code_page = number or 1252
            case "deff":
                self._default_font = number or 0
            case "plain":
                state.font = None
                state.hidden = state.deleted = state.raised = state.struck = False
            case "v":
                state.hidden = on
            case "strike":
                state.struck = on
            case "deleted":
                state.deleted = on
            case "super" | "sub" | "nosupersub":
                state.raised = word == "super" and on
            case "pard":
                state.in_table, state.heading_level = False, 0
            case "s":
                state.style, state.heading_level = number, self._heading_levels.get(number, 0)
            case "intbl":
                state.in_table = True
            case "outlinelevel" if number is not None and 0 <= number < 9:
                state.heading_level = number + 1
            case "par" | "sect" | "page" | "\n" | "\r" | "cell" | "row" if not state.skipped:
                self._end(word)

    def _end(self, word: str) -> None:
        flow = self._stories[self._state.story]
        if word == "cell":
            flow.end_cell()
        elif word == "row":
            flow.end_row()
        elif self._state.in_table:
            flow.end_line()
        else:
            flow.end_paragraph(self._state.heading_level)

    def _flush(self) -> None:
        """Bytes are gathered first, since a Chinese character takes two."""
        self._to_skip = 0
        if self._bytes:
            font = self._default_font if self._state.font is None else self._state.font
            page = self._fonts.get(font, self._code_page)
            if page == 1252 and self._code_page in (936, 950, 1258) and self._fits(self._code_page):
                page = self._code_page  # simple programs leave every font marked as Western
            self._write(as_text(bytes(self._bytes), _codec(page), "replace"))
            self._bytes.clear()

    def _fits(self, page: int) -> bool:
        return set(self._fonts.values()) == {1252} and "\ufffd" not in self._bytes.decode(_codec(page), "replace")

    def _write(self, text: str) -> None:
        state = self._state
        if not (state.skipped or state.hidden or state.deleted):
            self._stories[state.story].text.append(
                marked(text, raised=state.raised and not self._was_raised, struck=state.struck)
            )
            self._was_raised = state.raised


def _codec(page: int) -> str:
    with suppress(LookupError):
        return codecs.lookup(_CODECS.get(page, f"cp{page}")).name
    return "cp1252"
