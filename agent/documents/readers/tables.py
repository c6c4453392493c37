"""Finds the tables on a sheet, each with its title and header."""

import re
from collections.abc import Iterator
from itertools import compress, count, pairwise, zip_longest
from statistics import median_high
from typing import NamedTuple

from agent.documents.readers.sheets import Row

MISSING = frozenset(("", "-", "--", "–", "—", "n/a", "n.a.", "na", "nan", "null", "none", "#n/a", "无"))
"""What people write where there is no figure."""
_LOOK_AHEAD = 40
_YEAR = re.compile(r"(19|20)\d\d")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}([ T].*)?")
_FIGURE = re.compile(r"[-−+($€£¥￥₫ ]*\.?\d[\d.,' ]*(e[-+]?\d+)?[-)%$€£₫đ元 ]*", re.IGNORECASE)


class SheetTable(NamedTuple):
    title: list[Row]
    """Whatever stands above the header."""
    header: Row | None
    rows: list[Row]


def tables_of(rows: list[Row]) -> Iterator[SheetTable]:
    start = 0
    while start < len(rows):
        top = start + _header_place(rows[start : start + _LOOK_AHEAD])
        header = None if _is_data(*(row.cells for row in rows[top : top + 2])) else rows[top]
        first = top + bool(header)
        end = next((at for at in range(first + 1, len(rows)) if _starts_table(rows, at, header)), len(rows))
        body = rows[first:end]
        if header and any(map(_shape, rows[first].cells if body else ())):  # printed reports repeat their header
            body = [row for row in body if row.cells != header.cells]
        yield _without_empty_columns(SheetTable(rows[start:top], header, body))
        start = end


def subtitles(table: SheetTable) -> set[int]:
    """The numbers of the rows that name the rows below them, such as "Assets" or "Year to June 2022"."""
    most = min(2, len(table.header.cells) // 2) if table.header else 0

    def stands_off(above: Row | None, row: Row) -> bool:
        """Unlike a record of which only the name is filled in."""
        return above is None or row.number > above.number + 1 or len(table.rows[0].cells) == 1

    return {
        row.number
        for above, row, below in zip([None, *table.rows], table.rows, table.rows[1:], strict=False)
        if _filled(row) <= most
        and _is_wording(row)
        and not _is_wording(below)
        and (any(same_layout(row, it) for it in table.title) if len(row.cells) > 1 else stands_off(above, row))
    }


def same_layout(one: Row, other: Row) -> bool:
    return len(one.cells) > 1 and list(map(bool, one.cells)) == list(map(bool, other.cells))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _shape(cell: str) -> str:
    """Empty for words."""
    return (
        "year"
        if _YEAR.fullmatch(cell)
        else "date"
        if _DATE.fullmatch(cell)
        else "figure" * bool(_FIGURE.fullmatch(cell))
    )


def _is_wording(row: Row) -> bool:
    return all(_shape(cell) in ("", "year") for cell in row.cells)


def _header_place(rows: list[Row]) -> int:
    """That of the first row about as full as the table's. Of a header in several rows, the last."""
    rows = rows[
        : next((at for at in range(3, len(rows)) if _starts_table(rows, at, None) and _ends_data(rows, at)), None)
    ]
    wide = [row for row in rows if _filled(row) > 1]
    if not wide or (len(wide) == 1 and len(rows) > 4):
        return 0
    filled, reach = median_high(map(_filled, wide)), median_high(len(row.cells) for row in wide)
    at = next(
        at
        for at, row in enumerate(rows)
        if _filled(row) >= max(2, filled / 2 if len(row.cells) >= reach else filled * 0.7)
    )
    while at + 2 < len(rows) and _completes(rows[at], rows[at + 1]) and not _is_wording(rows[at + 2]):
        at += 1
    return at


def _ends_data(rows: list[Row], at: int) -> bool:
    """A small table with a header of its own is not the title of the next."""
    has_header = any(_filled(row) > 1 and _is_wording(row) for row in rows[: at - 2])
    return has_header and all("figure" in map(_shape, row.cells) for row in rows[at - 2 : at])


def _completes(upper: Row, lower: Row) -> bool:
    gaps = sum(not above and bool(below) for above, below in list(zip_longest(upper.cells, lower.cells))[1:])
    return gaps > 0 and _is_wording(upper) and _is_wording(lower)


def _is_data(cells: list[str], below: list[str] | None = None) -> bool:
    """A header may hold years, dates or a count such as 1, 2, 3, but not what the row below holds."""
    counts = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5]
    if len(counts) > 2 and not _shape(cells[0]) and all(b == a + 1 for a, b in pairwise(counts)):
        return False
    pairs = [(_shape(cell), _shape(under)) for cell, under in zip(cells, below or (), strict=False)]
    alike = sum(bool(shape) and shape == under for shape, under in pairs)
    return alike > sum(bool(under) and shape != under for shape, under in pairs)


def _starts_table(rows: list[Row], at: int, header: Row | None) -> bool:
    """After empty rows and perhaps a title comes a new header: words where there were figures, and figures below."""
    if rows[at].number == rows[at - 1].number + 1:
        return False
    ahead = [row for row in rows[at : at + 6] if _filled(row) > 1][:2]
    if len(ahead) < 2 or not _is_wording(ahead[0]) or _is_wording(ahead[1]):
        return False
    if header and ahead[0].cells == header.cells:
        return ahead[0] is not rows[at]  # under a title of its own
    figures = [column for column, cell in enumerate(ahead[1].cells) if _shape(cell)]
    names = dict(enumerate(ahead[0].cells))
    named = all(names.get(column, "").lower() not in MISSING for column in figures if column)
    return named and any(map(_shape, rows[at - 1].cells)) and not _is_data(ahead[0].cells, ahead[1].cells)


def _without_empty_columns(table: SheetTable) -> SheetTable:
    upper = [row for row in table.title if _filled(row) > 1]
    rows = [*upper, *filter(None, [table.header]), *table.rows]
    empty = set(range(max(len(row.cells) for row in rows)))
    for row in rows:
        empty.difference_update(compress(count(), row.cells))
        if not empty:
            break

    def narrow(row: Row) -> Row:
        return Row(row.number, [cell for at, cell in enumerate(row.cells) if at not in empty]) if empty else row

    title = [narrow(row) if _filled(row) > 1 else Row(row.number, row.cells[-1:]) for row in table.title]
    return SheetTable(title, table.header and narrow(table.header), list(map(narrow, table.rows)))
