"""Selectable text that takes the height it needs, leaving scrolling to the page around it."""

import math

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextOption, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QTextEdit

from desktop import theme
from desktop.words import tr


class FlowText(QTextBrowser):
    def __init__(self, text: str = "", size: str = "reading", *, muted: bool = False, mono: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(tr("Text"))
        self.setOpenLinks(False)
        self.setAcceptDrops(False)
        self.setFont(theme.font(size, mono=mono))
        self.setProperty("look", "muted" if muted else "")
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().rangeChanged.connect(self.updateGeometry)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.append_plain(text)

    def append_plain(self, text: str) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(text)

    def mark(self, words: str) -> list[QTextCursor]:
        """Highlight each place of `words`, and return them."""
        places, marks, cursor = [], [], QTextCursor(self.document())
        while words and not (cursor := self.document().find(words, cursor)).isNull():
            places.append(cursor)
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = cursor
            mark.format.setBackground(theme.color("match"))
            mark.format.setForeground(Qt.GlobalColor.black)
        self.setExtraSelections(marks)
        return places

    def sizeHint(self) -> QSize:
        bar = self.horizontalScrollBar()
        return QSize(
            100, math.ceil(self.document().size().height()) + (bar.sizeHint().height() if bar.maximum() else 0)
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(24, 0)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Never: text from a model must not make Quire open a file or an address."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            super().wheelEvent(event)  # sideways, for a table that is too wide
        else:
            event.ignore()

    def restyled(self) -> None:
        """The theme changed."""

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # One also comes between two themes, when there is no style sheet.
        if event.type() == QEvent.Type.StyleChange and self.style().inherits("QStyleSheetStyle"):
            self.restyled()
