"""Excel workbooks. One pass over each sheet gives values, formats and formulas together."""

import re
from functools import cache

from lxml.etree import _Element as Element

from agent.documents.readers import drawing
from agent.documents.readers.cell_values import BUILT_IN_FORMATS, iso_date, shown
from agent.documents.readers.damage import DAMAGED, parse_integer
from agent.documents.readers.package import Package, attribute, get_linked_part, name_of
from agent.documents.readers.prose import cell_text
from agent.documents.readers.sheets import UNCALCULATED, Book, Sheet
from agent.errors import DocumentError
from agent.text import well_formed

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RANGE = re.compile(r"([A-Z]+)(\d+):[A-Z]+(\d+)")
_DIGITS = "0123456789"


def fill(book: Book, package: Package) -> None:
    workbook, links = package.xml(package.main_part), package.links(package.main_part)
    if name_of(workbook) != "workbook":
        raise DocumentError(DAMAGED)
    book.expect(sum(package.count(part, b"</c>") for part in package.linked(package.main_part, "worksheet")))
    cells = _Cells(package, workbook)
    for entry in workbook.iterfind("{*}sheets/{*}sheet"):
        sheet = book.add_sheet(entry.get("name", ""), entry.get("state", "visible") != "visible")
        if not (link := attribute(entry, "id")):  # an old macro module
            continue
        part, number = get_linked_part(links, link), 0
        for element in package.stream(part, "row", "mergeCell", "drawing", "legacyDrawing"):
            if name_of(element) == "row":
                number = parse_integer(element.get("r") or number + 1)
                book.add_row(number, cells.of(element, sheet))
            elif merged := _RANGE.fullmatch(element.get("ref", "")):
                sheet.merge_down(_column(merged[1]), parse_integer(merged[2]), parse_integer(merged[3]))
            elif drawn := attribute(element, "id"):
                package.lacks_parts |= drawn not in package.links(part)
        _add_notes(sheet, package, part)


class _Cells:
    def __init__(self, package: Package, workbook: Element) -> None:
        parts = package.linked(package.main_part, "sharedStrings")
        self._strings = [_string(it) for part in parts for it in package.stream(part, "si")]
        self._from_1904 = any(it.get("date1904") in ("1", "true") for it in workbook.iterfind("{*}workbookPr"))
        self._formats: dict[str, str] = {}
        # These cannot be done without: a date would read as a number.
        for styles in (package.xml(it.part) for it in package.links(package.main_part).values() if it.kind == "styles"):
            own = styles.iterfind("{*}numFmts/{*}numFmt")
            codes = BUILT_IN_FORMATS | {parse_integer(it.get("numFmtId", "0")): it.get("formatCode", "") for it in own}
            for at, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                self._formats[str(at)] = codes.get(parse_integer(style.get("numFmtId", "0")), "")

    def of(self, row: Element, sheet: Sheet) -> list[str]:
        cells: list[str] = []
        column = -1
        for cell in row:
            column = _column(place.rstrip(_DIGITS)) if (place := cell.get("r")) else column + 1
            if len(cell) and (text := self._text(cell, sheet)):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        return cells

    def _text(self, cell: Element, sheet: Sheet) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            return "".join(map(_string, cell.iterfind("{*}is")))
        value = cell[0].text if cell[0].tag.endswith("}v") else cell.findtext("{*}v")
        if not value:
            formula = cell.findtext("{*}f")
            if formula is None or (kind == "str" and value == ""):
                return ""
            sheet.unread = UNCALCULATED
            return f"={formula or '(as the cell before)'}"
        match kind:
            case "n":
                return shown(value, self._formats.get(cell.get("s", "0"), ""), from_1904=self._from_1904)
            case "s":
                if not 0 <= (index := parse_integer(value)) < len(self._strings):
                    raise DocumentError(DAMAGED)
                return self._strings[index]
            case "b":
                return "TRUE" if value in ("1", "true") else "FALSE"
            case "d":
                return iso_date(value)
        return value


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise DocumentError(DAMAGED)
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def _string(item: Element) -> str:
    """Without its phonetic guide."""
    text = "".join(
        (it.text if name_of(it) == "t" else it.findtext("{*}t")) or "" for it in item.iterchildren("{*}t", "{*}r")
    )
    return well_formed(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)) if "_x" in text else text


def _add_notes(sheet: Sheet, package: Package, part: str) -> None:
    for comments in package.linked(part, "comments"):
        for comment in package.xml(comments).iter("{*}comment"):
            sheet.notes.append(f"{comment.get('ref')}: {cell_text(map(_string, comment))}")
    for drawn in package.linked(part, "drawing"):
        sheet.notes += filter(None, [drawing.text_of(package.xml(drawn))])
        if not sheet.rows and package.linked(drawn, "image"):
            sheet.unread = "pictures"
