"""The cells of a spreadsheet, whatever its format."""

import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from agent.documents.readers import MOST_CHARACTERS
from agent.documents.readers.cell_values import Number
from agent.errors import DocumentError

UNCALCULATED = "formulas with no saved result"
MOST_CELLS = 5_000_000


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Its last one is not empty."""


@dataclass
class Sheet:
    name: str = ""
    hidden: bool = False
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Comments and text boxes."""
    unread: str = ""
    """What it holds that could not be read."""

    def merge_down(self, column: int, first: int, last: int) -> None:
        """A label that spans rows belongs to each. A figure does not, or it would be counted again."""
        start, end = (bisect_left(self.rows, it, key=lambda row: row.number) for it in (first, last + 1))
        top = self.rows[start].cells if start < end and self.rows[start].number == first else []
        if column < len(top) and not isinstance(top[column], Number):
            for _, cells in self.rows[start + 1 : end]:
                if column < len(cells):
                    cells[column] = cells[column] or top[column]


class Book:
    """Gathers sheets, and refuses as soon as they hold too much."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._cells = self._characters = 0

    def add_sheet(self, name: str = "", hidden: bool = False) -> Sheet:
        self.sheets.append(Sheet(name, hidden))
        return self.sheets[-1]

    def add_row(self, number: int, cells: list[str]) -> None:
        cells = [it if type(it) is Number else unicodedata.normalize("NFC", " ".join(it.split())) for it in cells]
        while cells and not cells[-1]:
            cells.pop()
        self._characters += sum(map(len, cells))
        self._cells += len(cells)
        self.expect(self._cells, self._characters)
        if cells:
            self.sheets[-1].rows.append(Row(number, cells))

    def expect(self, cells: int, characters: int = 0) -> None:
        if cells > MOST_CELLS or characters > MOST_CHARACTERS:
            raise DocumentError(
                f"It holds more than {MOST_CELLS:,} cells or {MOST_CHARACTERS:,} characters. Split it into parts."
            )
