"""The Qt tables that hold an answer's code, quotations and tables.

Qt lays a table out whole at every change, so a long one that streams is made of parts that look like one.
"""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtGui import QTextCursor, QTextDocument, QTextFormat, QTextLength, QTextTable, QTextTableFormat

from desktop import theme

BACKDROP = QTextFormat.Property.UserProperty.value + 1
"""On a table that stands for a `code` block, a `quote` or a `rule`, which the view paints behind it."""
LIST_DEPTH = BACKDROP + 1
"""The depth to go on at after it."""
_FIRST_PART = BACKDROP + 2

INSET = 16


def backdrop_of(table: QTextTable) -> str:
    return table.format().stringProperty(BACKDROP)


def first_part(table: QTextTable) -> int:
    """The same number for all parts of one table."""
    look = table.format()
    return look.intProperty(_FIRST_PART) if look.hasProperty(_FIRST_PART) else table.objectIndex()


def continues(table: QTextTable) -> bool:
    return first_part(table) != table.objectIndex()


def last_table(document: QTextDocument) -> QTextTable:
    """Of a document that ends in one."""
    return QTextCursor(document.lastBlock().previous()).currentTable()


def leave_open(table: QTextTable) -> None:
    """Let the next part follow closely, with the columns that this one has now."""
    look = table.format()
    look.setBottomMargin(0)
    if not backdrop_of(table) and not continues(table):
        _fix_columns(table, look)
    table.setFormat(look)


def _fix_columns(table: QTextTable, look: QTextTableFormat) -> None:
    document, layout = table.document(), table.document().documentLayout()
    if document.textWidth() <= 0:  # it has not been shown yet
        document.setTextWidth(theme.SIZE["column"])
    cells = (table.cellAt(0, column).firstCursorPosition().block() for column in range(table.columns()))
    lefts, whole = [layout.blockBoundingRect(it).left() for it in cells], layout.frameBoundingRect(table).width()
    shares = [(right - left) * 100 / whole for left, right in pairwise([*lefts, lefts[0] + whole])]
    look.setColumnWidthConstraints([QTextLength(QTextLength.Type.PercentageLength, it) for it in shares])
    if whole > document.textWidth() + 1:
        look.setWidth(whole)


def look_after(previous: QTextTable) -> QTextTableFormat:
    look = previous.format()
    look.setObjectIndex(-1)
    look.setProperty(_FIRST_PART, first_part(previous))
    if backdrop_of(previous):
        look.clearColumnWidthConstraints()
    return look


def code_in(first: QTextTable) -> str:
    texts = []
    for part in _parts(first):
        cell = part.cellAt(part.rows() - 1, 0)
        cursor = cell.firstCursorPosition()
        cursor.setPosition(cell.lastPosition(), QTextCursor.MoveMode.KeepAnchor)
        texts.append(cursor.selectedText().replace("\u2029", "\n"))
    return "\n".join(texts)


def _parts(first: QTextTable) -> Iterator[QTextTable]:
    part: object = first
    while isinstance(part, QTextTable) and first_part(part) == first.objectIndex():
        yield part
        part = first.document().frameAt(part.lastPosition() + 2)
