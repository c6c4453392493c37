"""Reading order from positions alone: prose column by column, and everything else row by row.

It serves a page whose text is drawn out of order, and a scan, whose text has no order.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

_LONG = 18  # letters; a line of prose has more, and most cells of a table have fewer
_COLUMN_LINES = 3
_CELL_LINES = 4
_MOST_GUTTERS = 12
IDEOGRAPH = re.compile("[\u3000-\u9fff\uff00-\uffef]")
_LETTER = re.compile(r"[^\W\d_]")


class Piece(NamedTuple):
    """Part of a line with no wide gap in it. The text is upright, and y grows downwards."""

    left: float
    top: float
    right: float
    bottom: float
    text: str
    key: int
    """By which the caller knows it again."""

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def shares_width_with(self, other: "Piece") -> bool:
        return self.left < other.right and other.left < self.right


Row = list[Piece]


def reading_order(pieces: Row) -> list[Row]:
    rows: list[Row] = []
    waiting = [pieces]
    while waiting:
        region = waiting.pop()
        if parts := _around_gutter(region):
            waiting += reversed(parts)
        else:
            rows += (row for band in _bands(region) for row in _band_rows(band))
    return rows


def has_columns(pieces: Row) -> bool:
    return bool(_around_gutter(pieces))


def lines_of(pieces: Row) -> list[Row]:
    return [sorted(line) for line in runs_of(sorted(pieces, key=lambda it: it.middle), level, like=0)]


def runs_of(pieces: Row, belongs: Callable[[Piece, Piece], bool], like: int = -1) -> list[Row]:
    """Runs of pieces that each belong with the one before, or with `like=0`, with the first of their run."""
    runs: list[Row] = []
    for piece in pieces:
        if runs and belongs(runs[-1][like], piece):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def is_long(text: str, lines: int = 1) -> bool:
    """Whether it has the letters of that many lines of prose."""
    return len(_LETTER.findall(text)) + len(IDEOGRAPH.findall(text)) >= _LONG * lines


def is_figure(text: str) -> bool:
    return sum(map(str.isdigit, text)) > len(_LETTER.findall(text))


def level(one: Piece, other: Piece) -> bool:
    _, top, _, bottom, _, _ = one  # this is asked of every word, and properties are slow
    _, other_top, _, other_bottom, _, _ = other
    return abs((top + bottom) / 2 - (other_top + other_bottom) / 2) < max(bottom - top, other_bottom - other_top) * 0.4


def wraps(upper: Piece, lower: Piece) -> bool:
    """Whether `lower` looks like the rest of a sentence that `upper` had no room for."""
    if not 0.5 * upper.height < lower.middle - upper.middle < 1.7 * upper.height:
        return False
    if not upper.shares_width_with(lower) or is_figure(upper.text):
        return False
    if IDEOGRAPH.match(upper.text[-1]):
        return len(upper.text) >= 10 and lower.right < upper.right + upper.height and upper.text[-1] not in "。：）"
    return lower.text[0].islower() and " " in upper.text


def _around_gutter(region: Row) -> list[Row]:
    """What is above, left of, right of and below the tallest gap between two columns of prose."""
    long = {piece for piece in region if is_long(piece.text)}
    if len(long) < 2 * _COLUMN_LINES:
        return []
    margins = runs_of(sorted(long), lambda first, it: it.left - first.left < it.height / 2, like=0)
    first_end = min(piece.right for piece in long)
    margins = sorted((it for it in margins if it[0].left > first_end), key=len, reverse=True)[:_MOST_GUTTERS]
    best: list[Row] = []
    lines, most = lines_of(region), 0
    for x in (margin[0].left - margin[0].height / 4 for margin in margins):
        crossed = [at for at, line in enumerate(lines) if any(it.left < x < it.right for it in line)]
        for above, below in zip([-1, *crossed], [*crossed, len(lines)], strict=True):
            slab = _without_strays(lines[above + 1 : below], long)
            left = [side for line in slab if (side := [it for it in line if it.right <= x])]
            right = [side for line in slab if (side := [it for it in line if it.left >= x])]
            if len(slab) > most and _are_columns(left, right, long):
                first = lines.index(slab[0], above + 1)
                parts = lines[:first], left, right, lines[first + len(slab) :]
                best, most = [[it for line in part for it in line] for part in parts], len(slab)
    return best


def _without_strays(lines: list[Row], long: set[Piece]) -> list[Row]:
    """A heading or a table that stands apart is of neither column, though it may not cross the gap between them."""
    gaps = (
        at for at, (upper, lower) in enumerate(pairwise(lines), 1) if lower[0].top > upper[0].bottom + lower[0].height
    )
    blocks = [range(*ends) for ends in pairwise([0, *gaps, len(lines)])]
    prose = [block for block in blocks if sum(not long.isdisjoint(lines[at]) for at in block) > 1]
    return lines[prose[0].start : prose[-1].stop] if prose else lines


def _are_columns(left: list[Row], right: list[Row], long: set[Piece]) -> bool:
    sides = [line[-1] for line in left], [line[0] for line in right]
    prose = [[piece for piece in side if piece in long] for side in sides]
    if any(len(lines) < max(_COLUMN_LINES, len(side) * 0.3) for lines, side in zip(prose, sides, strict=True)):
        return False
    if all(sum(map(wraps, side, side[1:])) >= len(lines) * 0.4 for lines, side in zip(prose, sides, strict=True)):
        return True
    # Lists and verse do not wrap. Unlike a table's, their columns are equally wide and have no short cells beside them.
    narrow, wide = sorted(median(it.right - it.left for it in lines) for lines in prose)
    pieces = [piece for line in left + right for piece in line]
    return narrow > wide * 0.7 and sum(piece in long for piece in pieces) > len(pieces) * 0.7


def _bands(region: Row) -> list[Row]:
    """Cut across wherever that parts no line, and no cell whose text wraps."""
    bands: list[Row] = []
    above: Row = []
    for line in lines_of(region):
        if bands and (_overlaps(above, line) or _continues(above, line)):
            bands[-1] += line
        else:
            bands.append(list(line))
        above = line
    return bands


def _overlaps(above: Row, line: Row) -> bool:
    """Close rows may touch. Lines that touch side by side are one row's, such as a figure's and its long label's."""
    slack = 0.4 if any(it.shares_width_with(upper) for it in line for upper in above) else 0.05
    return min(it.top + it.height * slack for it in line) < max(it.bottom for it in above)


def _continues(above: Row, line: Row) -> bool:
    if all(any(is_figure(it.text) for it in row) for row in (above, line)):
        return False
    words = [it for it in line if not is_figure(it.text)]
    full = [
        it for it in above if (len(line) < len(above) or is_long(it.text)) and line[0].top - it.bottom < it.height / 3
    ]
    return any(wraps(upper, lower) for lower in words for upper in full)


def _band_rows(band: Row) -> list[Row]:
    cells: list[Row] = []
    right = 0.0
    for piece in sorted(band, key=lambda it: it.left):
        if not cells or piece.left > right:
            cells.append([])
            right = piece.right
        cells[-1].append(piece)
        right = max(right, piece.right)
    stacks = [lines_of(cell) for cell in cells]
    if len(stacks) == 1 or sum(sum(is_figure(it.text) for it in cell) > 1 for cell in cells) > 1:
        return lines_of(band)  # several figures in each of several cells are rows that stand too close to be cut apart
    if max(map(len, stacks)) <= _CELL_LINES:
        return [[piece for stack in stacks for line in stack for piece in line]]
    return [line for stack in stacks for line in stack]
