"""How full the model's window is."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel

from desktop import theme
from desktop.words import number, tr

_RING = 14
_NEARLY_FULL = 0.75


class Meter(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self._share = 0.0
        self._figures, self._has_room = "", True
        self.setProperty("look", "caption")
        self.setContentsMargins(_RING + 12, 0, 4, 0)

    def set_level(self, used: int, window: int) -> None:
        self._share = min(used / window, 1)
        self._figures = f"{_short(used)} / {_short(window)}"
        self.show_figures(self._has_room)
        self.setToolTip(
            tr(
                "The last request and its reply took {used:,} of the model's {window:,} tokens.",
                used=used,
                window=window,
            )
        )
        self.update()

    def show_figures(self, on: bool) -> None:
        """In a narrow bar the ring stands alone."""
        self._has_room = on
        self.setText(self._figures if on else "")

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ring = QRect(4, (self.height() - _RING) // 2, _RING, _RING)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for ink, share in (("border", 1.0), ("warning" if self._share > _NEARLY_FULL else "accent", self._share)):
                painter.setPen(QPen(theme.color(ink), 2.5, c=Qt.PenCapStyle.RoundCap))
                painter.drawArc(ring, 90 * 16, -round(share * 360 * 16))


def _short(tokens: int) -> str:
    thousands = tokens / (1024 if tokens % 1024 == 0 else 1000)  # so that 32,768 reads as people know it
    return str(tokens) if tokens < 1000 else number(round(thousands, thousands < 10), "g") + "k"
