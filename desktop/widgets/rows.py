"""One-line rows of the transcript: a button that reads as a sentence, and one that unfolds."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from desktop import theme
from desktop.widgets.basics import clicks_on_enter, column, frame, plain_tip

_HEIGHT, _ICON, _PAD = 28, 16, 8


class RowButton(QAbstractButton):
    """An icon or a number, a text, and a remark in a colour of its own."""

    def __init__(self, text: str, icon: str = "", number: str = "", ink: str = "muted") -> None:
        super().__init__()
        self.remark = self._remark_icon = ""
        self._remark_ink = "muted"
        self._icon, self._number, self._ink = icon, number, ink
        self.setText(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def set_remark(self, remark: str, icon: str = "", ink: str = "muted") -> None:
        self.remark, self._remark_icon, self._remark_ink = remark, icon, ink
        self.setAccessibleDescription(remark)
        self.setToolTip(plain_tip(f"{self.text()}\n{remark}".strip()))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(sum(self._widths()) + 2 * _PAD, theme.scaled(_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, theme.scaled(_HEIGHT))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not clicks_on_enter(self, event):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lead, text, remark, arrow = self._widths()
        spare = self.width() - 2 * _PAD - lead - arrow
        text = min(text, max(spare - remark, spare // 3))
        remark = min(remark, spare - text)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.setPen(theme.color("accent" if self.hasFocus() else "hover"))
                painter.setBrush(theme.color("hover"))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 8, 8)
            self._draw(painter, _PAD, lead, self._icon, self._number, "accent" if self._number else "muted")
            self._draw(painter, _PAD + lead, text, "", self.text(), self._ink)
            self._draw(painter, _PAD + lead + text, remark, self._remark_icon, self.remark, self._remark_ink)
            if arrow:
                direction = "down" if self.isChecked() else "right"
                self._draw(painter, _PAD + lead + text + remark - 4, arrow, direction, "", "muted")

    def _widths(self) -> tuple[int, int, int, int]:
        advance = self.fontMetrics().horizontalAdvance
        lead = (advance(self._number) if self._number else _ICON) + _PAD
        remark = self.remark and advance(self.remark) + (_ICON + 4 if self._remark_icon else 0) + _PAD
        return lead, advance(self.text()) + _PAD, remark or 0, (_ICON - 4) * self.isCheckable()

    def _draw(self, painter: QPainter, left: int, width: int, icon: str, text: str, ink: str) -> None:
        if icon:
            theme.icon(icon, ink).paint(painter, QRect(left, (self.height() - _ICON) // 2, _ICON, _ICON))
            left, width = left + _ICON + 4, width - _ICON - 4
        painter.setPen(theme.color(ink))
        elide = Qt.TextElideMode.ElideRight if text == self.remark else Qt.TextElideMode.ElideMiddle
        text = self.fontMetrics().elidedText(text, elide, width - _PAD + 2)
        painter.drawText(QRect(left, 0, width, self.height()), Qt.AlignmentFlag.AlignVCenter, text)


class Fold(QWidget):
    """A row that opens. What it holds is made when it is first opened."""

    def __init__(self, text: str, icon: str, make_content: Callable[[], QWidget]) -> None:
        super().__init__()
        self.header = RowButton(text, icon)
        self.header.setCheckable(True)
        self.header.toggled.connect(self.refresh)
        self._make_content = make_content
        self._content: QWidget | None = None
        self._layout = column(self.header, gap=0)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        if self._content:
            self._content.hide()
            self._content.deleteLater()
        self._content = None
        if self.header.isChecked():
            self._content = frame(column(self._make_content(), margins=(8, 4, 0, 4)), "folded")
            self._layout.addWidget(self._content)
