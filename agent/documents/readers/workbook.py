"""Spreadsheets. The content decides the format, since many an ".xls" is a web page or plain text."""

import re
from pathlib import Path

from agent.documents.readers import delimited, ods, xls, xlsx
from agent.documents.readers.damage import DAMAGED
from agent.documents.readers.html import to_blocks
from agent.documents.readers.package import container_of, open_package
from agent.documents.readers.plain import decode
from agent.documents.readers.row_groups import sections_of
from agent.documents.readers.sheets import Book, Sheet
from agent.documents.section import DAMAGED_PART, Section
from agent.errors import DocumentError


def read(path: Path) -> list[Section]:
    return sections_of(sheets(path))


def sheets(path: Path) -> list[Sheet]:
    book = Book()
    match container_of(path):
        case "zip":
            with open_package(path) as package:
                (ods if "content.xml" in package else xlsx).fill(book, package)
            if package.lacks_parts:
                book.add_sheet().unread = DAMAGED_PART
        case "ole":
            xls.fill(book, path)
        case "markup":
            if re.search(r"<(ss:)?Worksheet\b", text := decode(path)):
                xls.fill_from_xml(book, path)
            else:
                _fill_from_page(book, text)
        case "text":
            return delimited.sheets(path)
        case _:
            raise DocumentError(DAMAGED)
    return book.sheets


def _fill_from_page(book: Book, html: str) -> None:
    book.add_sheet()
    number = 0
    for block in to_blocks(html, title=False):
        for cells in [[block.lstrip("# ")]] if isinstance(block, str) else [*block, []]:
            book.add_row(number := number + 1, cells)
