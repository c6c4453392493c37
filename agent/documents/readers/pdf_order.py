"""Mends the order in which a page draws its lines, where that is not the order to read them in.

It nearly always is, and its maker knew more than positions tell, so it is given up only on evidence.
"""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from agent.documents.readers.pdf_layout import (
    Piece,
    Row,
    has_columns,
    is_figure,
    is_long,
    level,
    lines_of,
    reading_order,
    runs_of,
    wraps,
)

Splitter = Callable[[Piece], Row]
"""Cuts a line at its wide gaps, which is slow."""

_MARGIN = 0.12
_MARGIN_ROWS = 4
_FEWEST_ROWS = 3
_FIGURE = 24  # characters
_NUMBERED_LINES = 15
_SAMPLES = 4


def set_margins_apart(lines: Row, top: float, bottom: float) -> tuple[list[Row], Row, list[Row]]:
    """The header's rows, the body's lines as they were, and the footer's rows. Either is often drawn out of turn."""
    rows = lines_of(lines)
    reach = (bottom - top) * _MARGIN
    head = _margin(rows, lambda it: it.bottom < top + reach)
    foot = _margin(rows[len(head) :][::-1], lambda it: it.top > bottom - reach or it.text.isdecimal())[::-1]
    apart = {line.key for row in head + foot for line in row}
    return head, [line for line in lines if line.key not in apart], foot


def is_vertical(lines: Row) -> bool:
    """Chinese that is set from top to bottom."""
    return sum(it.text[0] > "\u2e80" and it.height >= (it.right - it.left) * 0.9 for it in lines) > len(lines) / 2


def mended(lines: Row, split: Splitter) -> list[Row]:
    if not lines:
        return []
    runs = runs_of(lines, lambda last, line: line.middle > last.middle or level(last, line))
    returns = sum(_goes_back(run[-1], following[0]) for run, following in pairwise(runs))
    if returns > max(len(lines) / 8, 2) and (rows := _by_position(lines, split)):
        return rows
    is_reversed = any(map(_is_right_before_left, runs, runs[1:]))
    if is_reversed or _seems_drawn_across_columns(lines, split, len(lines) if returns else _SAMPLES):
        pieces = [piece for line in lines for piece in split(line)]
        rows = _by_position(lines, split) if has_columns(pieces) else []
        # A table of long cells looks the same, but its sentences are whole as they are drawn.
        if rows and (is_reversed or len(_joints(list(chain(*rows)))) >= 2 * len(_joints(pieces))):
            return rows
    if len(runs) > 1 and (cells := [*_figures_drawn_by_column(lines), *_words_drawn_by_column(runs)]):
        top, bottom = min(it.top for it in cells), max(it.bottom for it in cells)
        if rows := _by_position([it for it in lines if top < it.middle < bottom], split):
            above = [it for it in lines if it.middle <= top]
            return mended(above, split) + rows + mended([it for it in lines if it.middle >= bottom], split)
    return _as_drawn(_latecomers_in_place(lines) if returns else lines)


def _margin(rows: list[Row], is_outside: Callable[[Piece], bool]) -> list[Row]:
    """Those of the first rows that are near the edge, up to the last blank line."""
    count = 0
    for at, (row, following) in enumerate(pairwise(rows[: _MARGIN_ROWS + 1]), 1):
        if not all(map(is_outside, row)):
            break
        if abs(row[0].middle - following[0].middle) > 0.85 * (row[0].height + following[0].height):
            count = at
    return rows[:count]


def _as_drawn(lines: Row) -> list[Row]:
    return runs_of(lines, lambda last, line: line.left > last.left and level(last, line))


def _by_position(lines: Row, split: Splitter) -> list[Row]:
    """Nothing, if that would tear apart prose that was drawn as one, as it may beside a chart or a side bar."""
    pieces = [piece for line in lines for piece in split(line)]
    rows = reading_order(pieces)
    joints = _joints(pieces)
    return [] if len(joints - _joints(list(chain(*rows)))) > max(len(joints) / 20, 1) else rows


def _joints(pieces: Row) -> set[tuple[Piece, Piece]]:
    """Neighbours in this order, of which the second goes on with the first's sentence."""
    return {(upper, lower) for upper, lower in pairwise(pieces) if is_long(upper.text) and wraps(upper, lower)}


def _latecomers_in_place(lines: Row) -> Row:
    """Each block of lines goes before the first that stands under it."""
    placed: Row = []
    for block in runs_of(lines, lambda last, line: -0.5 * last.height < line.middle - last.middle < 1.7 * last.height):
        first, last = block[0], block[-1]
        under = (at for at, it in enumerate(placed) if it.middle > last.bottom and it.shares_width_with(first))
        at = next(under, len(placed))
        placed[at:at] = block
    return placed


def _goes_back(last: Piece, line: Piece) -> bool:
    """Going up is natural only on the way to the next column or cell."""
    return line.left < last.left + last.height


def _seems_drawn_across_columns(lines: Row, split: Splitter, count: int) -> bool:
    """A line of each column at a time. It looks at `count` of the wider rows."""
    wide = sorted(_as_drawn(lines), key=lambda row: row[-1].right - row[0].left)[len(lines) // 3 :]
    rows = (row for row in wide[:: len(wide) // count + 1] if is_long("".join(it.text for it in row), lines=2))
    samples = ([piece for line in row for piece in split(line)] for row in rows)
    return any(is_long(one.text) and is_long(other.text) for pieces in samples for one, other in pairwise(pieces))


def _is_right_before_left(run: Row, following: Row) -> bool:
    last = run[-1]
    beside = [it for it in following if it.right < last.left and run[0].top < it.middle < last.bottom]
    return sum(is_long(it.text) for it in beside) >= _FEWEST_ROWS


def _figures_drawn_by_column(lines: Row) -> Iterator[Piece]:
    row_of = {line.key: row for row in lines_of(lines) if len(row) > 1 for line in row}
    for column in runs_of(lines, lambda last, line: line.shares_width_with(last) and not level(last, line)):
        figures = [line for line in column if len(line.text) < _FIGURE and is_figure(line.text)]
        if len(figures) >= max(_FEWEST_ROWS, len(column) / 2) and not _are_line_numbers(figures):
            beside = [it for figure in figures for it in row_of.get(figure.key, ()) if it is not figure]
            if len(beside) >= len(figures) * 0.7 and not _is_prose(beside):
                yield from (it for line in column for it in row_of.get(line.key, ()))


def _words_drawn_by_column(runs: list[Row]) -> Iterator[Piece]:
    """Two columns are as likely two lists or two addresses, unless one labels the other."""
    followed_a_column = False
    for run, following in pairwise(runs):
        pairs = [(it, line) for line in following for it in run if it.right <= line.left and level(it, line)]
        left, right = [it for it, _ in pairs], [it for _, it in pairs]
        is_column = len(pairs) >= _FEWEST_ROWS
        is_third = (
            is_column and followed_a_column and len(pairs) > len(run) * 0.85 and all(map(_are_rows, (left, right)))
        )
        if is_third or (is_column and _mostly(left, lambda text: text.endswith((":", "：")))):
            yield from left + right
        followed_a_column = is_column


def _mostly(lines: Row, holds: Callable[[str], bool]) -> bool:
    return sum(holds(line.text) for line in lines) > len(lines) / 2


def _is_prose(lines: Row) -> bool:
    return sum(is_long(line.text) and wraps(line, below) for line, below in pairwise(lines)) > len(lines) / 2


def _are_rows(lines: Row) -> bool:
    """As against the lines of one cell, which are few and close."""
    spaced = lines[-1].middle - lines[0].middle > 1.3 * lines[0].height * (len(lines) - 1)
    wrapped = sum(map(wraps, lines, lines[1:])) > len(lines) / 4
    return (spaced or len(lines) > 2 * _FEWEST_ROWS) and not wrapped and not _mostly(lines, is_long)


def _are_line_numbers(run: Row) -> bool:
    numbers = [int(line.text) for line in run if line.text.isdecimal() and len(line.text) < 5]
    return sum(after == number + 1 for number, after in pairwise(numbers)) >= _NUMBERED_LINES
