"""OpenDocument spreadsheets."""

import re

from lxml.etree import _Element as Element

from agent.documents.readers.cell_values import clock, iso_date, shown
from agent.documents.readers.damage import parse_integer
from agent.documents.readers.opendocument import inline_text
from agent.documents.readers.package import Package, attribute, name_of
from agent.documents.readers.sheets import UNCALCULATED, Book, Sheet

_OFFICE, _TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table"))
_DURATION = re.compile(r"(-?)PT(\d{1,9})H(\d{1,9})M(\d{1,9}(?:\.\d*)?)S")
_BETTER_AS_SHOWN = re.compile(r"0\d+|TRUE|FALSE|#[A-Z].*|Err:.*")


def fill(book: Book, package: Package) -> None:
    hidden_styles: set[str] = set()
    merges: list[tuple[int, int, int]] = []
    sheet, number = book.add_sheet(), 1
    for element in package.stream("content.xml", "style", "table-row", "table"):
        if name_of(element) == "style":
            if attribute(element.find("{*}table-properties"), "display") == "false":
                hidden_styles.add(attribute(element, "name"))
        elif name_of(element) == "table-row":
            repeats = parse_integer(element.get(f"{_TABLE}number-rows-repeated", "1"))
            if cells := _cells(element, number, book, merges):
                book.expect(len(cells) * repeats)
                for again in range(repeats):
                    book.add_row(number + again, cells)
            number += repeats
        else:  # a sheet's element ends after its rows
            sheet.name, sheet.hidden = attribute(element, "name"), attribute(element, "style-name") in hidden_styles
            for merge in merges:
                sheet.merge_down(*merge)
            sheet, number, merges = book.add_sheet(), 1, []
    book.sheets.pop()


def _cells(row: Element, number: int, book: Book, merges: list[tuple[int, int, int]]) -> list[str]:
    cells: list[str] = []
    column, sheet = 0, book.sheets[-1]
    for cell in row:
        repeats = parse_integer(cell.get(f"{_TABLE}number-columns-repeated", "1"))
        if (text := _value(cell, sheet)).strip():
            book.expect(column + repeats)
            cells += [""] * (column - len(cells)) + [text] * repeats
            if span := cell.get(f"{_TABLE}number-rows-spanned"):
                merges.append((column, number, number + parse_integer(span) - 1))
        column += repeats
    for note in row.iter("{*}annotation"):
        sheet.notes.append(f"Row {number}: {' '.join(map(inline_text, note.iterfind('{*}p')))}")
    return cells


def _value(cell: Element, sheet: Sheet) -> str:
    text = " ".join(map(inline_text, cell.iterchildren("{*}p")))
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency" if not _BETTER_AS_SHOWN.fullmatch(text):
            return shown(cell.get(f"{_OFFICE}value", text))
        case "percentage":
            return shown(cell.get(f"{_OFFICE}value", text), "0%")
        case "date":
            return iso_date(cell.get(f"{_OFFICE}date-value", text))
        case "time" if time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
            return time[1] + clock(int(time[2]) * 3600 + int(time[3]) * 60 + float(time[4]))
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value", text).upper()
        case None if not len(cell) and (formula := cell.get(f"{_TABLE}formula")):
            sheet.unread = UNCALCULATED
            return formula.removeprefix("of:")
    return text or cell.get(f"{_OFFICE}string-value", "")
