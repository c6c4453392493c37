"""Names a table's columns, and tells its records from the totals and notes among them."""

import math
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from agent.documents.readers.sheets import Row
from agent.documents.readers.tables import MISSING, SheetTable, same_layout, subtitles
from agent.documents.sql.numerals import numeral

_TOTAL = r"(grand |sub-? ?)?totals?|sum|[合总總小共] ?[计計]|[汇匯][总總]|总和|t[ổo]ng( c[ộo]ng| số)?|cộng"
_IS_TOTAL = re.compile(rf"\W*({_TOTAL})( ?\(.*\))?\W*", re.IGNORECASE)
_SAYS_TOTAL = re.compile(rf"(?<![a-z])({_TOTAL})(?![a-z])", re.IGNORECASE)


def column_names(table: SheetTable) -> list[str]:
    """One that is blank or repeated takes the name that spans it in the row above."""
    header = table.header.cells if table.header else []
    width = max(len(header), *(len(row.cells) for row in table.rows))
    header = header + [""] * (width - len(header))
    above = table.title[-1].cells if table.header and table.title and len(table.title[-1].cells) > 1 else []
    uses = Counter(header)
    repeated = [at for at, name in enumerate(header) if name and uses[name] > 1]
    spans = bool(repeated) and any(above[repeated[0] : repeated[0] + 1])  # or its labels stand elsewhere in their span
    names = []
    for at, name in enumerate(header):
        if not name or uses[name] > 1:
            spanning = next(filter(None, reversed(above[: at + 1] if name and spans else above[at : at + 1])), "")
            name = f"{spanning} {name}".strip()
        names.append(name or f"column{at + 1}")
    return names


def split_records(table: SheetTable) -> tuple[list[Row], list[Row]]:
    """The records, and the rows that a sum or a count must not take in."""
    aside = {*subtitles(table), *_units_row(table), *_footnotes(table.rows)}
    aside |= set(_totals([row for row in table.rows if row.number not in aside]))
    return [row for row in table.rows if row.number not in aside], [row for row in table.rows if row.number in aside]


def sections(table: SheetTable, records: list[Row]) -> list[str]:
    """For each record, the subtitle that it stands under, such as its year. Empty if the table has none."""
    named = subtitles(table)
    marks = [row for row in table.rows if row.number in named]
    marks = [row for row in table.title if marks and same_layout(row, marks[0])] + marks
    labels = ["", *(" ".join(filter(None, row.cells)) for row in marks)]
    return [labels[bisect(marks, row.number, key=lambda mark: mark.number)] for row in records] if marks else []


def _units_row(table: SheetTable) -> Iterator[int]:
    if table.header and len(table.rows) > 1:
        first, second = table.rows[:2]
        pairs = [it for it in zip(first.cells, second.cells, strict=False) if it[0].lower() not in MISSING]
        if pairs and all(len(cell) < 12 and not numeral(cell) and numeral(below) for cell, below in pairs):
            yield first.number


def _footnotes(rows: list[Row]) -> Iterator[int]:
    """Lines of words at the end, if they stand off from the table: after a gap or a total, or behind a mark."""
    end = len(rows)
    while end and len(rows[end - 1].cells) == 1 and not numeral(rows[end - 1].cells[0]):
        end -= 1
    apart = False
    for above, row in pairwise(rows[end - 1 :] if end else ()):
        after_total = _SAYS_TOTAL.search(above.cells[0])
        if apart := apart or bool(row.number > above.number + 1 or after_total or not row.cells[0][0].isalnum()):
            yield row.number


def _totals(rows: list[Row]) -> Iterator[int]:
    """A row labelled only "Total" is one. "Total Sports Ltd", or a last row with no label, must also add up."""
    sums = _RunningSums()
    for row in rows:
        unlabelled = row is rows[-1] and rows[0].cells[0] and not row.cells[0] and not _words(row)
        if (unlabelled or _SAYS_TOTAL.search("|".join(row.cells))) and (_is_labelled_total(row) or sums.match(row)):
            sums.end_group()
            yield row.number
        else:
            sums.waiting.append(row)


def _words(row: Row) -> list[str]:
    return [
        cell for cell in row.cells if cell.lower() not in MISSING and not cell.startswith("=") and not numeral(cell)
    ]


def _is_labelled_total(row: Row) -> bool:
    words = _words(row)
    has_figures = len(words) < len(row.cells) - row.cells.count("")
    return has_figures and any(map(_IS_TOTAL.fullmatch, words if len(words) < 3 else words[:1]))


class _RunningSums:
    """Of every column, under either decimal mark: since the last total, and since the top."""

    def __init__(self) -> None:
        self.waiting: list[Row] = []  # most tables never need adding up
        self._group: dict[tuple[int, int], tuple[float, int]] = {}
        self._all: dict[tuple[int, int], tuple[float, int]] = {}

    def match(self, row: Row) -> bool:
        self._catch_up()
        candidates = (
            (value, *sums.get(key, (0, 0))) for key, value in _figures(row) for sums in (self._group, self._all)
        )
        return any(count > 1 and math.isclose(total, value) for value, total, count in candidates)

    def end_group(self) -> None:
        self._catch_up()
        self._group = {}

    def _catch_up(self) -> None:
        for key, value in (figure for row in self.waiting for figure in _figures(row)):
            for sums in (self._group, self._all):
                total, count = sums.get(key, (0, 0))
                sums[key] = total + value, count + 1
        self.waiting = []


def _figures(row: Row) -> Iterator[tuple[tuple[int, int], float]]:
    for column, number in enumerate(map(numeral, row.cells)):
        for mark, value in enumerate((number.with_point, number.with_comma) if number else ()):
            if value:
                yield (column, mark), value
