"""Cuts streaming Markdown into what is settled and the end that can still change, and keeps that end short."""

from typing import NamedTuple

from markdown_it.token import Token

from agent.markup import line_starts, markdown
from desktop.widgets.highlighting import plain_line_ends

# A block that outgrows these is cut too.
_MOST_LINES = 24
_MOST_CELLS = 40
_MOST_ITEMS = 10
_LONGEST_STRING = 150  # lines of code that are kept together for their colour's sake
_LONGEST_FORMULA = 4_500  # characters
_ENOUGH_TO_TELL = 12  # characters, after which a line's kind is known


class Piece(NamedTuple):
    source: str
    offset: int
    """Added to a place in `source`, it gives that place in the answer."""
    continues: bool = False
    """Its first block is the rest of a paragraph, a list, a table or code, with their opening lines repeated."""
    goes_on: bool = False
    """The next piece continues it."""


class _Cut(NamedTuple):
    line: int
    opening: range | None = None
    """Within a block, the lines that its rest needs."""


class Cutter:
    def __init__(self) -> None:
        self.settled = 0
        self._opening: str | None = None

    def rest(self, text: str) -> Piece:
        opening = self._opening or ""
        return Piece(opening + text[self.settled :], self.settled - len(opening), self._opening is not None)

    def settle(self, text: str) -> Piece | None:
        """What no more text can change, of that which was not settled before."""
        rest = self.rest(text)
        starts = line_starts(rest.source)
        if not (cut := _last_cut(markdown().parse(rest.source.replace("\r", " ")), starts)):
            return None
        source = rest.source[: starts[cut.line]]
        in_formula = source.count("$$") % 2 or source.rfind("\\[") > source.rfind("\\]")
        if in_formula and len(source) < _LONGEST_FORMULA:
            return None
        lines = cut.opening
        self.settled = rest.offset + len(source)
        self._opening = None if lines is None else source[starts[lines.start] : starts[lines.stop]]
        return rest._replace(source=source, goes_on=lines is not None)


def _last_cut(tokens: list[Token], starts: list[int]) -> _Cut | None:
    blocks = [(at, token.map[0]) for at, token in enumerate(tokens) if token.level == 0 and token.map]
    if not blocks:
        return None
    at, line = blocks[-1]
    if cut := _cut_within(tokens[at:], line):
        return cut
    if starts[line + 1] == starts[-1] and starts[-1] - starts[line] < _ENOUGH_TO_TELL:
        blocks.pop()  # what looks like a new paragraph may yet join the list before it
    return _Cut(blocks[-1][1]) if len(blocks) > 1 else None


def _cut_within(block: list[Token], line: int) -> _Cut | None:
    """Before the last line but one, since the last may turn out to be no part of the block."""
    first = block[0]
    if first.type == "fence" and (count := first.content.count("\n")) > _MOST_LINES:
        plain = [it for it in plain_line_ends(first.content, first.info) if _MOST_LINES // 2 < it < count - 1]
        if kept := max(plain, default=count - 2 if count > _LONGEST_STRING else 0):
            return _Cut(line + 1 + kept, range(line, line + 1))
    if first.type == "paragraph_open" and len(lines := block[1].content.split("\n")) > _MOST_LINES:
        plain = [at for at, it in enumerate(lines[:-1]) if at and it[:1].isalpha()]  # others might begin a list
        return _Cut(line + plain[-1], range(0)) if plain else None
    rows = [it.map[0] for it in block if it.type == "tr_open" and it.map] if first.type == "table_open" else []
    if len(rows) > 4 and sum(it.type == "td_open" for it in block) > _MOST_CELLS:
        return _Cut(rows[-2], range(line, line + 2))
    items = [it.map[0] for it in block if it.type == "list_item_open" and it.level == 1 and it.map]
    return _Cut(items[-2], range(0)) if len(items) > _MOST_ITEMS else None
