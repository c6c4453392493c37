"""Shows Markdown as it streams, redrawing only the blocks that can still change."""

import re
from bisect import bisect_left
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData, QPoint, QRect, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QCursor,
    QDesktopServices,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextFrame,
    QTextTable,
)
from PySide6.QtWidgets import QToolTip

from agent.markup import Formula
from desktop import theme
from desktop.widgets import maths
from desktop.widgets.copying import copied
from desktop.widgets.flow_text import FlowText
from desktop.widgets.markdown_frames import INSET, backdrop_of, code_in, continues
from desktop.widgets.markdown_pieces import Cutter
from desktop.widgets.markdown_writer import CitationInk, MarkdownWriter
from desktop.words import tr

if TYPE_CHECKING:
    from asyncio import Task

Spawn = Callable[[Coroutine[None, None, None]], "Task[None]"]

_QUICK_TO_DRAW = 4_000  # characters
_LINK_DEFINITION = re.compile(r"^\[(?!\d+\])[^]\n]+\]: ", re.MULTILINE)  # it changes the text above it


class MarkdownView(FlowText):
    citation_clicked = Signal(int, int)
    """The marker's offset in the text, and the number."""

    def __init__(self, citation_ink: CitationInk, spawn: Spawn) -> None:
        super().__init__()
        self._citation_ink = citation_ink
        self._spawn = spawn
        self.text = ""
        self._typesetting: Task[None] | None = None
        self.document().setIndentWidth(24)
        self.setTabStopDistance(32)
        self.anchorClicked.connect(self._follow)
        self._start_over()

    def stream(self, text: str, *, refresh: bool = False) -> None:
        """Show `text`, which usually continues what is shown. With `refresh`, settled markers and formulas follow."""
        if not text.startswith(self.text[: self._cutter.settled]):
            self._start_over()
        self.text = text
        document = self.document()
        document.undo()  # the unsettled end
        if refresh:
            self._writer.refresh()
        if piece := self._cutter.settle(text):
            self._writer.append(piece, for_good=True)
        document.clearUndoRedoStacks()
        self._writer.append(self._cutter.rest(text), for_good=False)
        self._typeset()

    def show_whole(self, text: str) -> None:
        """Show a finished text. A long one that has streamed is not drawn again, which would stall the window."""
        if self._cutter.settled > _QUICK_TO_DRAW and not _LINK_DEFINITION.search(text):
            self.stream(text, refresh=True)
        else:
            self._draw_anew(text)

    def citation_at(self, point: QPoint | None) -> tuple[tuple[int, int] | None, QRect]:
        """The one under a point, or with None, the one that the Tab key has reached; and about where it is."""
        cursor = self.textCursor() if point is None else self.cursorForPosition(point)
        reached = cursor.charFormat().anchorHref() if cursor.hasSelection() else ""
        link = QUrl(reached if point is None else self.anchorAt(point))
        return _cited(link), self.cursorRect(cursor).adjusted(-12, 0, 12, 0)

    def restyled(self) -> None:
        if getattr(self, "text", ""):
            self._draw_anew(self.text)

    def createMimeDataFromSelection(self) -> QMimeData:
        cursor = self.textCursor()
        return copied(self.document(), cursor.selectionStart(), cursor.selectionEnd())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's text frames have no round corners, so their backgrounds are painted here."""
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            area = event.rect()
            top, bottom = (self.cursorForPosition(QPoint(0, it)).position() for it in (area.top(), area.bottom()))
            frames = self.document().rootFrame().childFrames()
            first, last = (bisect_left(frames, it, key=QTextFrame.lastPosition) for it in (top, bottom))
            frames = frames[max(first - 1, 0) : last + 2]
            for frame in frames:
                frames += frame.childFrames()
                if isinstance(frame, QTextTable) and backdrop_of(frame):
                    self._paint_backdrop(painter, frame)
        super().paintEvent(event)

    def _paint_backdrop(self, painter: QPainter, table: QTextTable) -> None:
        # From the text's own position: frameBoundingRect() is off by the first cell's padding.
        first, last = self.cursorRect(table.firstCursorPosition()), self.cursorRect(table.lastCursorPosition())
        left = table.format().leftMargin() + (0 if table.parentFrame() == self.document().rootFrame() else INSET)
        area = QRectF(left, first.top(), self.viewport().width() - left, last.bottom() - first.top())
        area.translate(-self.horizontalScrollBar().value(), 0)
        kind, radius = backdrop_of(table), theme.SIZE["radius"]
        painter.setBrush(theme.color("well" if kind == "code" else "border_strong"))
        if kind == "code":  # a later part covers the corners of the one before
            painter.drawRoundedRect(area.adjusted(0, -3 * radius if continues(table) else -8, 0, 12), radius, radius)
        elif kind == "quote":
            painter.drawRoundedRect(QRectF(area.left(), area.top(), 3, area.height() + 2), 1.5, 1.5)
        else:
            painter.drawRect(QRectF(area.left(), round(area.center().y()), area.width(), 1))

    def _start_over(self) -> None:
        self.document().clear()
        self.document().setUndoRedoEnabled(True)
        self._cutter = Cutter()
        self._writer = MarkdownWriter(self.document(), self._citation_ink, self.devicePixelRatioF())

    def _draw_anew(self, text: str) -> None:
        self._start_over()
        self.text = text
        self._writer.append(self._cutter.rest(text), for_good=False)
        self._typeset()

    def _typeset(self) -> None:
        async def then_redraw(formulas: list[Formula]) -> None:
            for formula in formulas:
                await maths.typeset(formula)
            self._typesetting = None
            self._writer.waiting = [it for it in self._writer.waiting if not maths.is_typeset(it)]
            if self._cutter.settled:
                self.stream(self.text, refresh=True)
            else:
                self._draw_anew(self.text)

        if self._writer.waiting and not self._typesetting:
            self._typesetting = task = self._spawn(then_redraw(list(dict.fromkeys(self._writer.waiting))))
            self.destroyed.connect(lambda: task.cancel())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.textCursor()
        if self.anchorAt(event.position().toPoint()) and re.fullmatch(rf"\[\d+\]|{tr('Copy')}", cursor.selectedText()):
            cursor.clearSelection()  # Qt would leave a dotted frame round the link
            self.setTextCursor(cursor)

    def _follow(self, link: QUrl) -> None:
        if cited := _cited(link):
            self.citation_clicked.emit(*cited)
        elif link.scheme() == "copy":
            QGuiApplication.clipboard().setText(code_in(cast(QTextTable, self.document().object(int(link.path())))))
            QToolTip.showText(QCursor.pos(), tr("Copied"), self)
        else:
            QDesktopServices.openUrl(link)


def _cited(link: QUrl) -> tuple[int, int] | None:
    marker_start, _, n = link.path().partition(":")
    return (int(marker_start), int(n)) if link.scheme() == "cite" else None
