"""The rows of a search through chats: a title, and under it the words that matched."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from desktop import theme

MATCH = Qt.ItemDataRole.AccessibleDescriptionRole
Index = QModelIndex | QPersistentModelIndex


class MatchDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, option.fontMetrics.height() * 2 + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("accent_soft" if option.state & QStyle.StateFlag.State_Selected else "hover"))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 8, 8)
        area = option.rect.adjusted(8, 6, -8, -6)
        lines = (index.data(), "body", "text"), (index.data(MATCH), "caption", "muted")
        for (text, size, ink), side in zip(
            lines, (Qt.AlignmentFlag.AlignTop, Qt.AlignmentFlag.AlignBottom), strict=True
        ):
            painter.setFont(theme.font(size))
            painter.setPen(theme.color(ink))
            painter.drawText(
                area, side, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
            )
        painter.restore()
