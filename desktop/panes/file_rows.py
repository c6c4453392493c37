"""The rows of the Files pane."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from agent.documents.reading import doubts_about
from agent.messages import AttachedFile
from desktop import theme
from desktop.engine_words import told
from desktop.widgets.basics import KEY
from desktop.words import tr

Index = QModelIndex | QPersistentModelIndex

_ROW_HEIGHT = 48
_ICONS = {"locked": ("lock", "warning"), "failed": ("alert", "danger"), "skipped": ("skip", "muted")}


def status_of(file: AttachedFile) -> str:
    if file.state == "reading" or file.activity:
        doing = f"{told(file.activity)}…" if file.activity else tr("Reading…")
        return f"{doing} {file.progress:.0%}" if file.progress else doing
    if file.state == "ready":
        doubt = (
            tr("{count} unread", count=len(file.unread_pages))
            if file.unread_pages
            else tr("see the note") * bool(file.remarks)
        )
        return f"{told(file.extent)} · {doubt}" if doubt else told(file.extent)
    return tr("Skipped. {problem}", problem=told(file.problem)) if file.state == "skipped" else told(file.problem)


class FileDelegate(QStyledItemDelegate):
    remove_requested = Signal(str)

    def __init__(self, files: dict[str, AttachedFile], parent: QObject) -> None:
        super().__init__(parent)
        self._files = files

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.scaled(_ROW_HEIGHT))

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        released = event.type() == QEvent.Type.MouseButtonRelease
        if released and isinstance(event, QMouseEvent) and _cross(option.rect).contains(event.position().toPoint()):
            self.remove_requested.emit(index.data(KEY))
            return True
        return False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        file, area = self._files[index.data(KEY)], option.rect
        icon, ink = _ICONS.get(file.state, ("file", "warning" if doubts_about(file) else "accent"))
        hovered = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if hovered or option.state & QStyle.StateFlag.State_Selected:
            painter.setBrush(theme.color("hover"))
            painter.drawRoundedRect(area.adjusted(0, 1, 0, -1), 8, 8)
        theme.icon(icon, ink).paint(painter, QRect(area.left() + 8, area.top() + 14, 20, 20))
        if hovered:
            theme.icon("close").paint(painter, _cross(area).adjusted(6, 6, -6, -6))
        words = area.adjusted(36, 4, -28 if hovered else -8, -4)
        if file.state == "reading" or file.activity:
            painter.setBrush(theme.color("accent"))
            painter.drawRoundedRect(QRect(words.left(), area.bottom() - 4, int(words.width() * file.progress), 2), 1, 1)

        def write(text: str, size: str, ink: str, top: int, elide: Qt.TextElideMode) -> None:
            painter.setFont(theme.font(size))
            painter.setPen(theme.color(ink))
            text = painter.fontMetrics().elidedText(text, elide, words.width())
            painter.drawText(
                QRect(words.left(), top, words.width(), theme.scaled(20)), Qt.AlignmentFlag.AlignVCenter, text
            )

        name_ink = "muted" if file.state == "skipped" else "text"
        write(file.label, "body", name_ink, words.top() + 1, Qt.TextElideMode.ElideMiddle)
        status_ink = "muted" if ink == "accent" else ink
        write(status_of(file), "caption", status_ink, words.top() + theme.scaled(19), Qt.TextElideMode.ElideRight)
        painter.restore()


def _cross(area: QRect) -> QRect:
    return QRect(area.right() - 28, area.top() + 10, 28, 28)
