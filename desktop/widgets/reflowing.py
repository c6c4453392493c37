"""Rows of buttons that stand side by side where there is room, and otherwise one under the other."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from desktop.widgets.basics import row


class Reflowing(QWidget):
    def __init__(self, *rows: QBoxLayout, centre: bool = False) -> None:
        super().__init__()
        self._rows, self._layout = rows, row(*rows, gap=4)
        self._layout.addStretch(1000)  # or the rows would share the spare room
        if centre:
            self._layout.insertStretch(0, 1000)
        self.setLayout(self._layout)
        self.setMinimumWidth(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = sum(it.sizeHint().width() + self._layout.spacing() for it in self._rows) <= self.width()
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
