"""What an answer puts on the clipboard: text in which a table's cells are parted by tabs, as spreadsheets take them."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument, QTextListFormat

from agent.text import as_cell
from desktop.widgets.markdown_frames import backdrop_of, first_part

_CITED_FIGURE = re.compile(r"([-+(]?[$€£¥]?[\d.,]+[%)]?)(?: ?\[\d+\])+")


def copied(document: QTextDocument, start: int = 0, end: int | None = None) -> QMimeData:
    texts, marked_up = [], []
    pieces = _pieces(document, start, document.characterCount() if end is None else end)
    for table, group in groupby(pieces, lambda it: _table_of(it[0])):
        if table is None:
            for block, text in group:
                label = _list_label(block) if block.position() >= start else ""
                texts.append(label + text)
                marked_up += [f'<p style="white-space: pre-wrap">{html.escape(it)}</p>' for it in texts[-1].split("\n")]
            continue
        rows = [[_cell(text) for _, text in line] for _, line in groupby(group, lambda it: _row_of(it[0]))]
        texts.append("\n".join("\t".join(row) for row in rows))
        cells = ("".join(f"<td>{html.escape(it)}</td>" for it in row) for row in rows)
        marked_up.append(f"<table>{''.join(f'<tr>{it}</tr>' for it in cells)}</table>")
    data = QMimeData()
    data.setText("\n".join(texts).strip("\n"))
    if any(it.startswith("<table>") for it in marked_up):
        data.setHtml(f'<meta charset="utf-8">{"".join(marked_up)}')
    return data


def _pieces(document: QTextDocument, start: int, end: int) -> Iterator[tuple[QTextBlock, str]]:
    block = document.findBlock(start)
    while block.isValid() and block.position() < end:
        table = QTextCursor(block).currentTable()
        is_code = table and backdrop_of(table) == "code"
        is_caption = is_code and table.cellAt(block.position()).row() < table.rows() - 1
        is_filler = block.length() == 1 and not (is_code or _table_of(block) is not None)  # Qt's, around each table
        if not (is_caption or is_filler):
            yield block, "".join(_fragments(block, start, end)).replace("\u2028", "\n").replace("\xa0", " ")
        block = block.next()


def _fragments(block: QTextBlock, start: int, end: int) -> Iterator[str]:
    for piece in block.textFormats():
        cursor, first = QTextCursor(block), block.position() + piece.start
        if max(first, start) < min(first + piece.length, end):
            cursor.setPosition(max(first, start))
            cursor.setPosition(min(first + piece.length, end), QTextCursor.MoveMode.KeepAnchor)
            is_formula = piece.format.isImageFormat()
            yield f"${piece.format.toolTip().replace('&lt;', '<')}$" if is_formula else cursor.selectedText()


def _table_of(block: QTextBlock) -> int | None:
    table = QTextCursor(block).currentTable()
    return first_part(table) if table and not backdrop_of(table) else None


def _row_of(block: QTextBlock) -> tuple[int, int]:
    table = QTextCursor(block).currentTable()
    return table.objectIndex(), table.cellAt(block.position()).row()


def _list_label(block: QTextBlock) -> str:
    if not (owner := block.textList()):
        return ""
    is_numbered = owner.format().style() == QTextListFormat.Style.ListDecimal
    return "  " * (owner.format().indent() - 1) + (f"{owner.itemText(block)} " if is_numbered else "- ")


def _cell(text: str) -> str:
    """A figure loses its citation, or the spreadsheet would take it for text."""
    text = " ".join(text.split())
    return as_cell(figure[1] if (figure := _CITED_FIGURE.fullmatch(text)) else text)
