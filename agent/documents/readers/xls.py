"""The two formats of Excel 97-2003: binary, and XML."""

import io
import struct
from pathlib import Path

import xlrd

from agent.documents.readers.cell_values import BUILT_IN_FORMATS, iso_date, shown
from agent.documents.readers.damage import DAMAGED, parse_integer
from agent.documents.readers.package import LOCKED, attribute, open_ole, parse_xml
from agent.documents.readers.sheets import Book
from agent.documents.section import DAMAGED_PART
from agent.errors import DocumentError

_WIDEST = 16_384
_END_OF_SHEET = 0x0A


def fill(book: Book, path: Path) -> None:
    with open_ole(path) as container:  # xlrd's own reader of the container never ends on some damaged ones
        records = container.openstream("Workbook" if container.exists("Workbook") else "Book").read()
        try:
            source = xlrd.open_workbook(
                file_contents=records, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
            )
        except xlrd.XLRDError as error:
            raise DocumentError(LOCKED if "encrypted" in str(error) else DAMAGED) from None
        _copy(source, book)
        if _has_blank_record(records):
            book.add_sheet().unread = DAMAGED_PART


def _has_blank_record(records: bytes) -> bool:
    """A stretch of zeros, which xlrd passes over as it does any kind of record that it does not know."""
    at = kind = 0
    while at + 4 <= len(records):
        before, (kind, length) = kind, struct.unpack_from("<HH", records, at)
        if not kind:
            return before != _END_OF_SHEET  # after which there may be padding
        at += 4 + length
    return False


def _copy(source: xlrd.Book, book: Book) -> None:
    codes = BUILT_IN_FORMATS | {key: it.format_str for key, it in source.format_map.items() if it.format_str}

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            code = codes.get(source.xf_list[cell.xf_index].format_key, "")
            return shown(cell.value, code, from_1904=bool(source.datemode))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if cell.value else "FALSE"
        return str(xlrd.error_text_from_code.get(cell.value) if cell.ctype == xlrd.XL_CELL_ERROR else cell.value)

    for page in source.sheets():
        sheet = book.add_sheet(page.name, bool(page.visibility))
        for number, row in enumerate(page.get_rows(), 1):
            book.add_row(number, list(map(text, row)))
        for top, bottom, left, _ in page.merged_cells:
            sheet.merge_down(left, top + 1, bottom)
        sheet.notes += [f"{xlrd.cellname(*place)}: {note.text}" for place, note in page.cell_note_map.items()]


def fill_from_xml(book: Book, path: Path) -> None:
    root = parse_xml(path.read_bytes().lstrip())
    codes = {
        attribute(it, "ID"): attribute(it.find("{*}NumberFormat"), "Format").replace("Percent", "0%")
        for it in root.iter("{*}Style")
    }
    for page in root.iterfind("{*}Worksheet"):
        book.add_sheet(attribute(page, "Name"), "Hidden" in (page.findtext(".//{*}Visible") or ""))
        number = 0
        for row in page.iterfind("{*}Table/{*}Row"):
            cells: list[str] = []
            for cell in row.iterfind("{*}Cell"):
                data = cell.find("{*}Data")
                value = attribute(cell, "Formula") if data is None else "".join(map(str, data.itertext()))
                if attribute(data, "Type") == "Number":
                    code = codes.get(attribute(cell, "StyleID"), "")
                    value = shown(value, code if "0" in code else "")  # the rest are names, such as "Standard"
                elif attribute(data, "Type") == "DateTime":
                    value = iso_date(value).removeprefix("1899-12-31 ")
                before, after = (
                    min(parse_integer(attribute(cell, it, "0")), _WIDEST) for it in ("Index", "MergeAcross")
                )
                cells += [*[""] * (before - 1 - len(cells)), value, *[""] * after]
            book.add_row(number := parse_integer(attribute(row, "Index") or number + 1), cells)
