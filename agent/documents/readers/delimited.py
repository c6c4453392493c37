"""CSV and TSV, whichever sign parts their cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from agent.documents.readers.package import container_of
from agent.documents.readers.plain import decode
from agent.documents.readers.row_groups import sections_of
from agent.documents.readers.sheets import Book, Sheet
from agent.documents.section import Section

_SEPARATORS = "\t;|,"  # on a tie the first wins, since commas also stand within numbers and names
_SAMPLE_LINES = 200
_DECLARED = re.compile(r'"?sep=([^"\n])"?\s*', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop Excel from dropping leading zeros

csv.field_size_limit(2**31 - 1)


def read(path: Path) -> list[Section]:
    return sections_of(sheets(path))


def sheets(path: Path) -> list[Sheet]:
    if container_of(path) in ("zip", "ole"):
        from agent.documents.readers import workbook

        return workbook.sheets(path)
    book, text = Book(), decode(path)
    book.expect(0, len(text))
    lines = [f"{line}\n" for line in text.split("\n")]
    if declared := _DECLARED.fullmatch(lines[0]):
        separator, lines = declared[1], lines[1:]
    else:
        separator = _separator(lines[:_SAMPLE_LINES])
    if '"' not in text:  # then counting separators is enough to refuse at once
        book.expect(text.count(separator) - text.count(separator * 2) * 2)
    book.add_sheet()
    for number, cells in enumerate(_records(lines, separator), 1):
        book.add_row(number, [_KEPT_AS_TEXT.sub(r"\1", it) if it.startswith('="') else it for it in cells])
    return book.sheets


def _separator(lines: list[str]) -> str:
    """The one that gives the most rows the same width. A list of single values has none."""

    def agreement(separator: str) -> int:
        widths = Counter(len(cells) for cells in _records(lines, separator) if "".join(cells).strip())
        rows, single = widths.total(), widths.pop(1, 0)
        enough = widths and (single <= rows / 2 or (max(widths.values()) > 1 and single <= min(rows * 0.75, 10)))
        return max(widths.values()) if enough else 0

    def quotes_left(separator: str) -> int:
        return sum(cell.count('"') for cells in _records(lines, separator) for cell in cells)

    best = max(_SEPARATORS, key=lambda separator: (agreement(separator), -quotes_left(separator)))
    return best if agreement(best) else "\x1f"


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    done = 0
    while done < len(lines):
        start, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield cells
                done = start + reader.line_num
        except csv.Error:  # a stray quote must not swallow the rows after it
            line = lines[done].rstrip("\n")
            paired = line.count('"') % 2 == 0
            yield (
                next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                if paired
                else line.split(separator)
            )
            done += 1
