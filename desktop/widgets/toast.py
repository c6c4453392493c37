"""A short message that floats over a pane for a while."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from desktop.widgets.basics import ElidedLabel, button, row
from desktop.words import tr

_SHOWN_MS = 10_000
_BELOW_THE_BAR = 56


class Toast(QFrame):
    def __init__(self, pane: QWidget) -> None:
        super().__init__(pane)
        self._pane = pane
        self._on_open: Callable[[], object] = self.hide
        self.text = ElidedLabel()
        self.open = button(tr("Open"), self._open, "primary")
        self.setProperty("look", "floating")
        self.setLayout(row(self.text, self.open, gap=16, margins=(16, 8, 8, 8)))
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def announce(self, sentence: str, on_open: Callable[[], object]) -> None:
        self._on_open = on_open
        self.text.setText(sentence)
        self.show()
        self.resize(self.sizeHint().boundedTo(self._pane.size()))
        self.move((self._pane.width() - self.width()) // 2, _BELOW_THE_BAR)
        self.raise_()
        self._timer.start()

    def _open(self) -> None:
        self.hide()
        self._on_open()
