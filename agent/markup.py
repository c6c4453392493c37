"""Finds the maths and the citation markers in an answer's Markdown, leaving code and links alone.

The citation checker and the window share it, so that they agree on what a citation is.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from agent.text import HAN

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


class Marker(NamedTuple):
    """`[1]`, `[1, 2]`, `[1-3]` or `【1】`."""

    start: int
    end: int
    numbers: tuple[int, ...]


class Formula(NamedTuple):
    start: int
    end: int
    latex: str
    display: bool


_LONGEST_RANGE = 20
_INLINE = re.compile(
    r"""
      (?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?!\n)){1,2000}?(?<!`)(?P=ticks)(?!`)
    | https?://[^\s<>\[\]]+(?:\[\d+\][=&\[/][^\s<>]*)?
    | \$\$(?P<block>[^$]{1,4000})\$\$
    | \\\[(?![\d,\ –-]+\\\])(?P<bracketed>(?s:.){1,4000}?)\\\]
    | \\\((?P<parenthesised>.{1,1000}?)\\\)
    | \\\[(?P<escaped>[1-9]\d{0,4})\\\]
    | \\.
    | (?<![A-Za-z0-9])\$(?![\s,.)])(?P<inline>[^$\n`]{1,1000})(?<![\s\\(])\$(?![A-Za-z0-9])
    | (?:(?<![\w'’&./])(?<!\d\ )[a-z]|_[a-z]{1,30})(?:\[\d+\])+          # a subscript outside backticks
    | [\[【［](?:\^|[Pp]assages?\ |[Ss]ources?\ )?
      (?P<numbers>[1-9]\d{0,4}(?:\ ?[,，、;–-]\ ?[1-9]\d{0,4}){0,30})
      (?:,\ (?:pp?\.|page)\ ?[\d–-]+)?[\]】］](?!\((?:\w+:|[/\#]))
    """,
    re.VERBOSE,
)
_PRICE = re.compile(rf"[\d,.]+[A-Za-z]*[,.;]?(?:\s+[A-Za-z]{{2}}|\s*[\[{HAN}，。]|\s*[-–/|]\s*$)")
_MAY_HOLD_CODE = re.compile(r"```|~~~|    |\t")
_PLACEHOLDER = re.compile("\ufdd0(\\d+)\ufdd1")  # non-characters, which no text holds
# CommonMark sees no emphasis in **收入：**为, for want of a space. A letter-like filler beside the stars mends that.
_TIGHT_EMPHASIS = re.compile(r"(?<=[^\w\s*\\])(?=\*\*[\w\ufdd0])|(?<=[\w\ufdd1]\*\*)(?=[“「《（\"])")


class Parsed:
    """A Markdown tree in which the markers and formulas were kept from the parser."""

    def __init__(self, source: str) -> None:
        from markdown_it.tree import SyntaxTreeNode

        self.source, self._items = source, list(scan(source))
        pieces, position = [], 0
        for number, item in enumerate(self._items):
            pieces += [source[position : item.start].replace("\ufdd0", ""), f"\ufdd0{number}\ufdd1"]
            position = item.end
        pieces.append(source[position:].replace("\ufdd0", ""))
        self.tree = SyntaxTreeNode(markdown().parse(_TIGHT_EMPHASIS.sub("\ufdd2", "".join(pieces))))

    def pieces(self, text: str) -> Iterator[str | Marker | Formula]:
        """Of a text node. Models break lines in table cells with <br>; every other tag stays as written."""
        for at, piece in enumerate(_PLACEHOLDER.split(re.sub(r"<br ?/?>", "\u2028", text.replace("\ufdd2", "")))):
            yield self._items[int(piece)] if at % 2 else piece

    def restored(self, text: str) -> str:
        """As it was written, where the parser took for code what the scanner did not."""

        def original(match: re.Match[str]) -> str:
            item = self._items[int(match[1])]
            return self.source[item.start : item.end]

        return _PLACEHOLDER.sub(original, text.replace("\ufdd2", ""))


@cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def line_starts(text: str) -> list[int]:
    """The offset of each line as the Markdown parser counts them, and one past the last."""
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def scan(text: str) -> Iterator[Marker | Formula]:
    for position, end in _outside_code_blocks(text):
        while match := _INLINE.search(text, position, end):
            position = match.end()
            if listed := match["numbers"] or match["escaped"]:
                if numbers := _expand(listed):
                    yield Marker(*match.span(), numbers)
            elif match["inline"] and _PRICE.match(match["inline"]):
                position = match.start() + 1
            elif latex := match["inline"] or match["parenthesised"]:
                yield Formula(*match.span(), latex.strip(), display=False)
            elif latex := match["block"] or match["bracketed"]:
                yield Formula(*match.span(), latex.strip(), display=True)


def escape(text: str) -> str:
    """Make `text` show as itself in Markdown."""
    return re.sub(r"[\\`*_\[<>#|~]|\$(?=\D.*\$)|&(?=#?\w+;)|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", text)


def find_code_blocks(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start offset, end offset and info string of each code block."""
    if _MAY_HOLD_CODE.search(text):
        starts = line_starts(text)
        for token in markdown().parse(text.replace("\r", " ")):
            if token.type in ("fence", "code_block") and token.map:
                yield starts[token.map[0]], starts[token.map[1]], token.info.strip()


def _outside_code_blocks(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    for start, end, _ in find_code_blocks(text):
        yield position, start
        position = end
    yield position, len(text)


def _expand(numbers: str) -> tuple[int, ...]:
    expanded: list[int] = []
    for item in re.split("[,，、;]", numbers):
        bounds = [int(bound) for bound in re.split("[–-]", item)]
        if not 0 <= bounds[-1] - bounds[0] <= _LONGEST_RANGE:
            return ()
        expanded += range(bounds[0], bounds[-1] + 1)
    return tuple(dict.fromkeys(expanded))
