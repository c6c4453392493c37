"""A page's text layer in reading order, and the way back from that text to the page.

The text is made only by reordering stretches of PDFium's text, and dropping or swapping single characters,
so every one can be traced. Asking where a character stands is slow: most pages are asked twice a line.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate
from math import pi
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from agent.documents.readers import Box
from agent.documents.readers.pdf_layout import Piece, Row, level
from agent.documents.readers.pdf_order import is_vertical, mended, set_margins_apart

_GRID = 100_000  # PDFium converts to whole device pixels, so pretend that there are many
_MOST_LINES = 3_000  # more are the labels of a map or a drawing, which have no order
_HYPHEN = "\ufffe"  # PDFium's mark for one at the end of a line
_LINE = re.compile(rf"[^\s\0](?:[^\r\n{_HYPHEN}]*[^\s\0])?")
_WORD = re.compile(r"[^\s\0]+")
_DROPPED = re.compile(rf"[\x01-\x08\x0b-\x1f\u00ad\ud800-\udfff\uffff]|{_HYPHEN}(?=[a-zà-ỹ])")
_LEADER = re.compile(r"[.·…](?:[.·…]{4,}|(?: [.·]){4,}(?!\d))")
_SPACES = re.compile(r" [ \0]+")
# Browsers and Qt name a glyph by the radical that shares it. NFKC knows the Kangxi radicals, but not these.
_RADICAL = re.compile("[\u2e80-\u2fd5]")
_LOOK_ALIKES = str.maketrans(
    "⺎⺒⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲",
    "兀巳民虎西见角贝车長长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀",
)


class TextLayer:
    """A piece's key is where it starts in PDFium's text."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._text_page = page.get_textpage()
        self._handle = self._text_page.raw
        self._rect = pdfium_c.FS_RECTF()
        self.raw: str = self._text_page.get_text_range(errors="surrogatepass")
        self._in_step = (
            len(self.raw) == self._text_page.count_chars() == len(self.raw.encode("utf-16-le", "replace")) / 2
        )
        self._turns = 0
        head, body, foot = self._arrange()
        self._rows = head + body + foot
        self._blanked = _blanked("".join(text for text, _ in self._stretches()))
        self.text = self._blanked.replace("\0", "")
        self.margin_lines = len(head), len(foot)

    def boxes(self, start: int, end: int) -> list[Box]:
        """A box for each piece of a line that this span of the text covers."""
        runs: list[list[int]] = []
        for offset in self._offsets[start:end]:
            if offset is None:
                continue
            if runs and offset == runs[-1][1] + 1:
                runs[-1][1] = offset
            else:
                runs.append([offset, offset])
        return [box for first, last in runs for box in self._ink(first, last)]

    def _stretches(self) -> Iterator[tuple[str, int | None]]:
        """The text in order, each stretch with its key. What stands between two pieces has none."""
        before = None
        for row in self._rows:
            for piece in row:
                if before and not before.text.endswith(_HYPHEN) and not _touch(before, piece):
                    yield "\n" if piece is row[0] else " ", None
                yield piece.text, piece.key
                before = piece

    @cached_property
    def _offsets(self) -> list[int | None]:
        offsets = (None if key is None else key + at for text, key in self._stretches() for at in range(len(text)))
        return [offset for offset, character in zip(offsets, self._blanked, strict=True) if character != "\0"]

    def _arrange(self) -> tuple[list[Row], list[Row], list[Row]]:
        """The rows of the header, the body and the footer."""
        spans = [line.span() for line in _LINE.finditer(self.raw)]
        if not 0 < len(spans) <= _MOST_LINES:
            return [], [[Piece(0, 0, 0, 0, self.raw[start:end], start)] for start, end in spans], []
        self._turns = Counter(self._turns_at(start) for start, _ in spans[:: len(spans) // 9 + 1]).most_common()[0][0]
        lines = [self._piece(*span) for span in spans]
        if self._is_overprinted(lines):
            self.raw = self._without_overprint()
            lines = [self._piece(*line.span()) for line in _LINE.finditer(self.raw)]
        if is_vertical(lines):
            return [], [[line] for line in lines], []
        sideways = {it.key for it in lines if it.height > it.right - it.left and self._turns_at(it.key) != self._turns}
        split, usual = cache(self._split), median(it.height for it in lines)
        upright = [line for line in lines if line.key not in sideways]
        if self._turns == 2:  # PDFium puts a row's cells from left to right, even when they are upside down
            upright = [piece for line in upright for piece in sorted(split(line))]
        # PDFium sometimes takes two lines for one.
        pieces = [piece for line in upright for piece in (split(line) if line.height > usual * 1.8 else [line])]
        head, body, foot = set_margins_apart(pieces, *self._paper())
        return head, mended(body, split) + [[line] for line in lines if line.key in sideways], foot

    def _split(self, line: Piece) -> Row:
        """At gaps wider than a space."""
        runs: list[tuple[Piece, float, int]] = []  # each one's first word, right edge and end
        for match in _WORD.finditer(self.raw, line.key, line.key + len(line.text)):
            word = self._piece(*match.span())
            first, right, _ = runs[-1] if runs else (None, 0.0, 0)
            if first and word.left - right < word.height * 0.7 and word.right > first.left and level(first, word):
                runs[-1] = first, max(right, word.right), match.end()
            else:
                runs.append((word, word.right, match.end()))
        return [Piece(it.left, it.top, right, it.bottom, self.raw[it.key : end], it.key) for it, right, end in runs]

    def _is_overprinted(self, lines: Row) -> bool:
        """Bold is sometimes faked by printing twice. PDFium sees through that only for a few letters at a time."""
        places: dict[str, Piece] = {}
        for line in lines:
            end = line.key + len(line.text)
            if (earlier := self.raw.rfind(line.text[-3:], line.key, end - 3)) >= 0 and _coincide(
                self._piece(earlier, earlier + 3), self._piece(end - 3, end)
            ):
                return True
            if line.text in places and _coincide(places[line.text], line):
                return True
            places[line.text] = line
        return False

    def _without_overprint(self) -> str:
        characters = list(self.raw)
        printed: dict[tuple[str, int], Row] = {}
        for at, character in enumerate(characters):
            if not character.isspace():
                piece = self._piece(at, at + 1)
                column = round(piece.left / 8)
                near = (it for step in (-1, 0, 1) for it in printed.get((character, column + step), ()))
                if any(_coincide(it, piece) and it.key != at - 1 for it in near):  # a ligature's letters share a box
                    characters[at] = "\0"
                else:
                    printed.setdefault((character, column), []).append(piece)
        return "".join(characters)

    def _piece(self, start: int, end: int) -> Piece:
        rect = self._rect
        pdfium_c.FPDFText_GetLooseCharBox(self._handle, self._index(start), rect)
        left, bottom, right, top = rect.left, rect.bottom, rect.right, rect.top
        pdfium_c.FPDFText_GetLooseCharBox(self._handle, self._index(end - 1), rect)
        box = self._upright(min(left, rect.left), min(bottom, rect.bottom), max(right, rect.right), max(top, rect.top))
        return Piece(*box, self.raw[start:end], start)

    def _paper(self) -> tuple[float, float]:
        _, top, _, bottom = self._upright(*self._page.get_bbox())
        return top, bottom

    def _upright(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        box = left, -top, right, -bottom
        for _ in range(self._turns):
            box = box[1], -box[2], box[3], -box[0]
        return box

    def _turns_at(self, offset: int) -> int:
        """Quarter turns clockwise."""
        angle: float = pdfium_c.FPDFText_GetCharAngle(self._handle, self._index(offset))
        return round(angle / (pi / 2)) % 4

    def _index(self, offset: int) -> int:
        """Among PDFium's characters, not all of which are in its text."""
        if self._in_step:
            return offset
        index: int = pdfium_c.FPDFText_GetCharIndexFromTextIndex(self._handle, self._utf16_offsets[offset])
        return index

    @cached_property
    def _utf16_offsets(self) -> list[int]:
        return list(accumulate((2 if it > "\uffff" else 1 for it in self.raw), initial=0))

    def _ink(self, first: int, last: int) -> Iterator[Box]:
        first, last = self._index(first), self._index(last)
        for at in range(self._text_page.count_rects(first, last - first + 1)):
            yield box_on(self._page, *self._text_page.get_rect(at))


def box_on(page: pdfium.PdfPage, left: float, bottom: float, right: float, top: float) -> Box:
    converter = pdfium.PdfPosConv(page, (0, 0, _GRID, _GRID, 0))
    xs, ys = zip(converter.to_bitmap(left, top), converter.to_bitmap(right, bottom), strict=True)
    return Box(min(xs) / _GRID, min(ys) / _GRID, max(xs) / _GRID, max(ys) / _GRID)


def _blanked(text: str) -> str:
    """Of the same length, with a null for each character to drop."""
    text = _DROPPED.sub("\0", text).replace(_HYPHEN, "-")
    text = _RADICAL.sub(lambda it: unicodedata.normalize("NFKC", it[0].translate(_LOOK_ALIKES)), text)
    for pattern in (_LEADER, _SPACES):
        text = pattern.sub(lambda run: " ".ljust(len(run[0]), "\0"), text)
    return text


def _coincide(one: Piece, other: Piece) -> bool:
    reach = min(one.right - one.left, one.height) * 0.3
    return abs(one.left - other.left) < reach and abs(one.top - other.top) < one.height * 0.2


def _touch(one: Piece, other: Piece) -> bool:
    """Whether they are parts of one word. A footnote's mark is not."""
    gaps = other.left - one.right, other.top - one.top, other.bottom - one.bottom
    return all(abs(gap) < one.height * 0.08 for gap in gaps)
