"""A PDF's pages in one scrolling column, drawn by a worker process as they come into view."""

import asyncio
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from agent.documents.document import Document
from agent.documents.readers import Box
from agent.errors import DocumentError
from agent.messages import Span
from desktop import theme
from desktop.panes.page_selection import PageSelection, Spot
from desktop.state.session import Session
from desktop.words import tr

Marks = Mapping[int, Sequence[Span]]
"""Spans, by section."""

_GAP = 12
_EYE_LINE = 120
_PICTURES_KEPT = 6


class _Picture(NamedTuple):
    asked_width: int
    image: QImage | None
    """None for a page that could not be drawn."""


class PdfView(QAbstractScrollArea):
    page_changed = Signal(int)
    zoom_requested = Signal(int)
    selection_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._document: Document | None = None
        self._zoom = 1.0
        self._tops: list[float] = [0]
        self._pictures: dict[int, _Picture] = {}
        self._matches: Marks = {}
        self._focus: Marks = {}
        self._boxes: dict[tuple[int, Span], list[Box]] = {}
        self._scroll_to_focus = False
        self._loader: asyncio.Task[None] | None = None
        self._selection = PageSelection(None)
        self._pressed: Spot | None = None
        self._pointer = QPointF()
        self._past_the_edge = QTimer(self, interval=30)
        self._past_the_edge.timeout.connect(self._drag)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.setAccessibleName(tr("Document"))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(32)
        self.horizontalScrollBar().setSingleStep(32)

    @property
    def page_count(self) -> int:
        return len(self._tops) - 1

    @property
    def page(self) -> int:
        """The one that the eye is on."""
        bar = self.verticalScrollBar()
        return self.page_count - 1 if 0 < bar.value() == bar.maximum() else self._page_at(bar.value() + _EYE_LINE)

    def highlight_rects(self) -> list[QRectF]:
        """Where the highlight is, in the viewport."""
        return [rect for page in self._focus for rect in self._rects(page, self._focus)]

    def selected(self) -> dict[int, Span]:
        """By page."""
        return self._selection.spans()

    def is_drawn(self, page: int) -> bool:
        return page in self._pictures

    def page_rect(self, page: int) -> QRectF:
        left = max((self.viewport().width() - self._page_width) / 2, _GAP) - self.horizontalScrollBar().value()
        top = self._tops[page] - self.verticalScrollBar().value()
        return QRectF(left, top, self._page_width, self._tops[page + 1] - self._tops[page] - _GAP)

    def set_document(self, document: Document | None) -> None:
        if document is not self._document:
            if self._loader:
                self._loader.cancel()
            self._document, self._loader = document, None
            self._pictures, self._boxes, self._matches, self._focus = {}, {}, {}, {}
            self._selection, self._pressed = PageSelection(document), None
            self.selection_changed.emit()
            self._lay_out()

    def go_to(self, page: int) -> None:
        self.verticalScrollBar().setValue(int(self._tops[page] - _GAP))

    def mark(self, section: int, spans: Sequence[Span], matches: Marks) -> None:
        """Highlight `spans` and bring them into view. `matches` are tinted more lightly."""
        self._focus, self._matches = {section: spans}, matches
        self._scroll_to_focus = bool(spans)
        if not spans or section not in self._visible_pages():
            self.go_to(section)
        self._load()

    def clear_marks(self) -> None:
        self._focus, self._matches = {}, {}
        self.viewport().update()

    def set_zoom(self, zoom: float) -> None:
        """1 fits each page to the width."""
        self._scroll_to_focus = any(rect.intersects(self.viewport().rect()) for rect in self.highlight_rects())
        self._zoom = zoom
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.page_changed.emit(self.page)
        self._load()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoom_requested.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.page_count:
            self._pressed, self._pointer = self._spot(event.position()), event.position()
            self._select(None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (
            self._selection.ends
            or (event.position() - self._pointer).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._pointer = event.position()
            self._drag()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        self._drag()

    def paintEvent(self, event: QPaintEvent) -> None:
        selected = self.selected()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), theme.color("desk"))
            for page in self._visible_pages():
                area, picture = self.page_rect(page), self._pictures.get(page)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                painter.fillRect(area, Qt.GlobalColor.white)
                if picture and picture.image:
                    painter.drawImage(area, picture.image)
                elif picture:
                    painter.setPen(Qt.GlobalColor.darkGray)
                    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, tr("This page could not be drawn."))
                # Like a marker pen: it tints the paper and leaves the ink dark.
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Darken)
                painter.setPen(Qt.PenStyle.NoPen)
                focus = self._rects(page, self._focus)
                others = [rect for rect in self._rects(page, self._matches) if rect not in focus]
                lines = [_on(area, it) for it in self._selection.areas(page, selected.get(page, (0, 0)))]
                for rects, ink in ((others, "match"), (focus, "highlight"), (lines, "match")):
                    painter.setBrush(theme.color(ink))
                    for rect in rects:
                        painter.drawRoundedRect(rect.adjusted(-2, -2, 2, 2), 2, 2)
                painter.setBrush(theme.color("margin_mark"))
                for rect in focus:  # a small page's highlight is easy to miss
                    painter.drawRect(QRectF(area.left(), rect.top() - 2, 4, rect.height() + 4))

    @property
    def _page_width(self) -> int:
        return max(int((self.viewport().width() - 2 * _GAP) * self._zoom), 40)

    def _page_at(self, y: float) -> int:
        return max(min(bisect_right(self._tops, y) - 1, self.page_count - 1), 0)

    def _visible_pages(self) -> range:
        top = self.verticalScrollBar().value()
        return range(self._page_at(top), min(self._page_at(top + self.viewport().height()) + 1, self.page_count))

    def _rects(self, page: int, marks: Marks) -> list[QRectF]:
        area = self.page_rect(page)
        return [_on(area, box) for span in marks.get(page, ()) for box in self._boxes.get((page, span), ())]

    def _spot(self, point: QPointF) -> Spot:
        area = self.page_rect(page := self._page_at(point.y() + self.verticalScrollBar().value()))
        return Spot(page, (point.x() - area.x()) / area.width(), (point.y() - area.y()) / area.height())

    def _drag(self) -> None:
        self._past_the_edge.stop()
        if self._pressed:
            if beyond := min(self._pointer.y(), 0) + max(self._pointer.y() - self.viewport().height(), 0):
                self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(beyond))
                self._past_the_edge.start()
            self._select((self._pressed, self._spot(self._pointer)))

    def _select(self, ends: tuple[Spot, Spot] | None) -> None:
        self._selection.ends = ends
        self.selection_changed.emit()
        self._load()

    def _lay_out(self) -> None:
        vertical, horizontal, view = self.verticalScrollBar(), self.horizontalScrollBar(), self.viewport()
        page = self._page_at(vertical.value())
        was = self.page_rect(page) if self.page_count else QRectF(0, 0, 1, 1)
        sizes = self._document.page_sizes if self._document else ()
        width = self._page_width
        self._tops = list(accumulate((round(width * min(h / w, 20)) + _GAP for w, h in sizes), initial=_GAP))
        vertical.setRange(0, max(int(self._tops[-1]) - view.height(), 0))
        vertical.setPageStep(view.height())
        if page < self.page_count:  # keep the same line at the top
            vertical.setValue(round(self._tops[page] - was.top() / was.height() * self.page_rect(page).height()))
        across = horizontal.value() / horizontal.maximum() if horizontal.maximum() else 0.5
        horizontal.setRange(0, max(width + 2 * _GAP - view.width(), 0))
        horizontal.setPageStep(view.width())
        horizontal.setValue(round(across * horizontal.maximum()))
        self._load()

    def _load(self) -> None:
        self.viewport().update()
        if self._document and (self._loader is None or self._loader.done()):
            self._loader = self._session.spawn(self._fetch(self._document))

    async def _fetch(self, document: Document) -> None:
        """One thing at a time, chosen afresh each time, so that fast scrolling leaves no queue behind."""
        files = self._session.chat.files
        while True:
            shown = self._visible_pages()
            near = [*shown, *(page for page in (shown.stop, shown.start - 1) if 0 <= page < self.page_count)]
            width = round(self._page_width * self.devicePixelRatioF())
            unplaced = {page: spans for page in (*self._focus, *shown) if (spans := self._unplaced(page))}
            stale = [page for page in near if page not in self._pictures or self._pictures[page].asked_width != width]
            if unplaced:
                page, spans = next(iter(unplaced.items()))
                for span, boxes in zip(spans, await files.locate(document, page, spans), strict=True):
                    self._boxes[page, span] = boxes
            elif self._scroll_to_focus:
                self._scroll_to_focus = False
                self._reveal_focus()
            elif (unread := self._selection.wanted(shown)) is not None:
                await self._selection.load(files, unread)
                self.selection_changed.emit()
            elif stale:
                self._pictures[stale[0]] = await self._draw(document, stale[0], width)
                for page in sorted(self._pictures, key=lambda it: abs(it - shown.start))[len(near) + _PICTURES_KEPT :]:
                    del self._pictures[page]
            else:
                return
            self.viewport().update()

    def _unplaced(self, page: int) -> list[Span]:
        spans = (*self._focus.get(page, ()), *self._matches.get(page, ()))
        return [span for span in spans if (page, span) not in self._boxes]

    async def _draw(self, document: Document, page: int, width: int) -> _Picture:
        try:
            drawn = await self._session.chat.files.render(document, page, width)
        except DocumentError:
            return _Picture(width, None)
        return _Picture(width, QImage(drawn.pixels, drawn.width, drawn.height, QImage.Format.Format_RGB32).copy())

    def _reveal_focus(self) -> None:
        rects = self.highlight_rects()
        if not rects:
            return
        view, vertical, horizontal = self.viewport().rect(), self.verticalScrollBar(), self.horizontalScrollBar()
        top, bottom = min(rect.top() for rect in rects), max(rect.bottom() for rect in rects)
        if top < 24 or bottom > view.height() - 24:
            room = max(view.height() - (bottom - top), 72)
            vertical.setValue(round(vertical.value() + top - room / 3))
        if not 0 <= rects[0].left() <= view.width() - 40:
            horizontal.setValue(round(horizontal.value() + rects[0].left() - 24))
        self.page_changed.emit(next(iter(self._focus)))


def _on(page: QRectF, box: Box) -> QRectF:
    width, height = (box.right - box.left) * page.width(), (box.bottom - box.top) * page.height()
    return QRectF(page.x() + box.left * page.width(), page.y() + box.top * page.height(), width, height)
