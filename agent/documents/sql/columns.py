"""Decides what each column of a table holds, and says so wherever that is not plain."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal, NamedTuple

from agent.documents.readers.tables import MISSING
from agent.documents.sql.numerals import Numeral, is_code, is_currency, numeral
from agent.text import counted, one_line

_DAYS = (
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y-%m-%d",
    "%Y年%m月%d日",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%b %d, %Y",
    "%B %d, %Y",
)
_DAYS_EITHER_WAY = [sign.join((*order, "%Y")) for sign in "/.-" for order in (("%d", "%m"), ("%m", "%d"))]
_DATE_FORMATS = [day + time for day in (*_DAYS, *_DAYS_EITHER_WAY) for time in ("", " %H:%M", " %H:%M:%S")]
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{2,4}\b")
_SAMPLE = 500


class Column(NamedTuple):
    kind: Literal["TEXT", "REAL", "INTEGER"]
    values: Sequence[str | float | None]
    unit: str = ""
    caveat: str = ""
    """What the model is told with every result that depends on it."""
    strays: Sequence[str | None] = ()
    """Of a column of numbers, the words that stood in place of one."""


def typed(columns: Sequence[Sequence[str]]) -> list[Column]:
    """A column such as 1,200 and 3,400 shows no decimal mark, so it takes that of the table's other columns."""
    found = [_column(cells, set()) for cells in columns]
    marks = {mark for _, own in found for mark in own or ()}
    return [_column(cells, marks)[0] if own is None else it for cells, (it, own) in zip(columns, found, strict=True)]


def _column(cells: Sequence[str], table_marks: set[str]) -> tuple[Column, set[str] | None]:
    """With the decimal marks that it shows, or None if it needs one and shows none."""
    present = [cell for cell in cells if cell.lower() not in MISSING]
    sample = present[:: len(present) // _SAMPLE + 1]
    if not present or sum(numeral(cell) is not None for cell in sample) < len(sample) / 2:
        return _dates(cells, present) or _text(cells), set()
    if any(map(is_code, present)):
        return _text(cells), set()
    numerals = list(map(numeral, cells))
    written = [it for it in numerals if it]
    units = {it.unit for it in written}
    if len(units - {""}) > 1 or (len(units) > 1 and not is_currency(max(units))):
        listed = one_line(", ".join(unit or "none" for unit in sorted(units)), 60)
        return _text(cells, f"is text, because its figures have different units ({listed})"), set()
    marks = {"." if it.with_comma is None else "," for it in written if None in it[:2]}
    doubtful = next((cell for cell, it in zip(cells, numerals, strict=True) if it and _is_doubtful(it)), None)
    if doubtful and len(marks or table_marks) != 1:
        reason = f"is text, because the mark in {doubtful} may be for thousands or for decimals"
        return _text(cells, f"{reason}. Decide which, say so, and use CAST(REPLACE(...) AS REAL)"), marks or None
    return _numbers(cells, numerals, (marks or table_marks) == {","})._replace(unit=max(units)), marks


def _is_doubtful(number: Numeral) -> bool:
    return None not in number[:2] and number.with_point != number.with_comma


def _numbers(cells: Sequence[str], numerals: list[Numeral | None], decimal_comma: bool) -> Column:
    values = [
        it and (it.with_comma if it.with_point is None or (decimal_comma and _is_doubtful(it)) else it.with_point)
        for it in numerals
    ]
    # All but years are REAL, because SQLite divides integers without a remainder.
    years = all(value.is_integer() and 1900 <= value < 2100 for value in values if value is not None)
    column = Column("INTEGER" if years and not any(it and it.unit for it in numerals) else "REAL", values)
    strays = [None if it or not cell.strip("-–—") else cell for cell, it in zip(cells, numerals, strict=True)]
    if words := [cell for cell in strays if cell]:
        examples = ", ".join(repr(one_line(word, 30)) for word in list(dict.fromkeys(words))[:3])
        caveat = f"is NULL, and so left out of sums, in {counted(len(words), 'row')} with no number ({examples})"
        return column._replace(caveat=caveat, strays=strays)
    return column


def _text(cells: Sequence[str], caveat: str = "") -> Column:
    return Column("TEXT", [cell or None for cell in cells], caveat=caveat)


def _dates(cells: Sequence[str], present: list[str]) -> Column | None:
    """As ISO dates, which sort and which SQLite's functions read."""
    written = [cell for cell in dict.fromkeys(present) if not _ISO_DATE.match(cell)]
    if not written:
        return None
    readings: list[dict[str, str]] = []
    for pattern in _DATE_FORMATS:
        with suppress(ValueError):
            reading = {cell: str(datetime.strptime(cell, pattern)).removesuffix(" 00:00:00") for cell in written}
            readings += [reading] * (reading not in readings)
    if len(readings) == 1:
        return _text([readings[0].get(cell, cell) for cell in cells])
    if readings or _DATE.match(written[0]):
        return _text(
            cells, f"is as written ({one_line(written[0], 30)}), because the order of day and month is unclear"
        )
    return None
