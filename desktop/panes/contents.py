"""A document's outline and small pictures of its pages. The pane is narrow, so they take the document's place."""

import asyncio
import re
from contextlib import suppress
from itertools import groupby

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStackedWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from agent.documents.document import Document, OutlineEntry, headings
from agent.errors import DocumentError
from desktop import theme
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, column, frame, row
from desktop.widgets.tabs import Tabs
from desktop.words import tr

Index = QModelIndex | QPersistentModelIndex

_NARROWEST, _CAPTION, _PAD, _INDENT = 128, 24, 8, 16
_PICTURE_SIDE = 220
_PICTURES_KEPT = 60  # besides those in view
_ROWS = re.compile(r", rows? [\d-]+$")


class _Entries(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[OutlineEntry] = []

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.entries[index.row()].title if role == Qt.ItemDataRole.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "_Places") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.cell()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        is_current = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if is_current or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("accent_soft" if is_current else "hover"))
            painter.drawRoundedRect(option.rect, theme.SIZE["radius"], theme.SIZE["radius"])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self._view.draw(painter, option.rect.adjusted(_PAD, 0, -_PAD, 0), self._view.entries[index.row()])
        painter.restore()


class _Places(QListView):
    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._document: Document | None = None
        self._model = _Entries()
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._choose)

    @property
    def entries(self) -> list[OutlineEntry]:
        return self._model.entries

    def fill(self, document: Document | None, entries: list[OutlineEntry]) -> None:
        self._model.beginResetModel()
        self._document, self._model.entries = document, entries
        self._model.endResetModel()

    def point_at(self, section: int) -> None:
        before = [(it.section, at) for at, it in enumerate(self.entries) if it.section <= section]
        self.setCurrentIndex(self._model.index(max(before, default=(0, 0))[1]))
        self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)

    def cell(self) -> QSize:
        return QSize(_NARROWEST, self.fontMetrics().height() + 12)

    def draw(self, painter: QPainter, area: QRect, entry: OutlineEntry) -> None:
        if self._document and self._document.page_sizes:
            painter.setPen(theme.color("muted"))
            painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, str(entry.section + 1))
            area = area.adjusted(0, 0, -44, 0)
        area = area.adjusted(min(entry.level, 6) * _INDENT, 0, 0, 0)
        painter.setPen(theme.color("text"))
        title = self.fontMetrics().elidedText(entry.title, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, title)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(self.entries[index.row()].section)


class _Thumbnails(_Places):
    """A page is drawn once it is painted empty, and not by the worker that a citation's page waits for."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Pages"))
        self._session = session
        self.pictures: dict[int, QImage] = {}
        self._missing: dict[int, None] = {}
        self._loader: asyncio.Task[None] | None = None
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)

    def fill(self, document: Document | None, entries: list[OutlineEntry]) -> None:
        self.pictures, self._missing = {}, {}
        super().fill(document, entries)
        self.setGridSize(self.cell())

    def cell(self) -> QSize:
        room = self.viewport().width() - 4
        width = room // max(room // _NARROWEST, 1)
        across, down = self._document.page_sizes[0] if self._document and self._document.page_sizes else (1, 1)
        return QSize(width, round((width - 2 * _PAD) * min(max(down / across, 0.5), 1.5)) + _PAD + _CAPTION)

    def draw(self, painter: QPainter, area: QRect, entry: OutlineEntry) -> None:
        assert self._document
        room = area.adjusted(0, _PAD, 0, -_CAPTION)
        size = QSize(*map(round, self._document.page_sizes[entry.section]))
        paper = QRect(room.topLeft(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        paper.moveCenter(room.center())
        painter.fillRect(paper, Qt.GlobalColor.white)
        if entry.section in self.pictures:
            painter.drawImage(paper, self.pictures[entry.section])
        else:
            self._missing[entry.section] = None
            if not self._loader or self._loader.done():
                self._loader = self._session.spawn(self._fetch())
        painter.setPen(theme.color("border_strong"))
        painter.drawRect(paper)
        painter.setPen(theme.color("muted"))
        painter.drawText(area.adjusted(0, area.height() - _CAPTION, 0, 0), Qt.AlignmentFlag.AlignCenter, entry.title)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setGridSize(self.cell())
        super().resizeEvent(event)

    def _is_shown(self, page: int) -> bool:
        return self.isVisible() and self.visualRect(self._model.index(page)).intersects(self.viewport().rect())

    async def _fetch(self) -> None:
        """It is never cancelled, which would cost a worker."""
        while self._missing and (document := self._document):
            page, pictures, image = next(iter(self._missing)), self.pictures, QImage()
            del self._missing[page]
            if page in pictures or not self._is_shown(page):
                continue
            with suppress(DocumentError):
                side = round(_PICTURE_SIDE * self.devicePixelRatioF())
                image.loadFromData((await self._session.chat.files.picture(document, page, side=side)).data)
            pictures[page] = image
            for old in [it for it in pictures if not self._is_shown(it)][:-_PICTURES_KEPT]:
                del pictures[old]
            self.viewport().update()


class Contents(QWidget):
    chosen = Signal(int)
    """A section."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._document: Document | None = None
        self._section = 0
        self.outline, self.pages = _Places(tr("Outline")), _Thumbnails(session)
        self.tabs = Tabs(tr("Outline"), tr("Pages"))
        self._switch = frame(row(self.tabs, STRETCH))
        self._lists = QStackedWidget()
        for places in (self.outline, self.pages):
            self._lists.addWidget(places)
            places.chosen.connect(self.chosen)
        self.tabs.changed.connect(self._show)
        self.setLayout(column(self._switch, self._lists, gap=4, margins=(8, 8, 0, 0)))

    def open(self, document: Document, section: int) -> None:
        self._section = section
        if document is not self._document:
            self.clear()
            self._document = document
            self.pages.fill(document, [OutlineEntry(str(at + 1), 0, at) for at in range(len(document.page_sizes))])
            self._session.spawn(self._read_outline(document))
        self._switch.setVisible(bool(document.page_sizes))
        self._show(self.tabs.current if document.page_sizes else 0)

    def clear(self) -> None:
        self._document = None
        self.outline.fill(None, [])
        self.pages.fill(None, [])

    def _show(self, tab: int) -> None:
        places = (self.outline, self.pages)[tab]
        self._lists.setCurrentWidget(places)
        places.point_at(self._section)
        places.setFocus()

    async def _read_outline(self, document: Document) -> None:
        entries = await self._session.chat.files.outline(document) or headings(document.sections)
        if not document.page_sizes:  # a long chapter or sheet is many sections
            runs = groupby(entries, lambda it: (_ROWS.sub("", it.title), it.level))
            entries = [next(run)._replace(title=title) for (title, _), run in runs]
        if document is self._document:
            top = min((it.level for it in entries), default=0)
            self.outline.fill(document, [it._replace(level=it.level - top) for it in entries])
            self.outline.point_at(self._section)
            if not entries and document.page_sizes:
                self.tabs.choose(1)
