"""Where the keyboard goes next, and a ring that shows where it is."""

from collections.abc import Iterator, Sequence
from functools import cmp_to_key

from PySide6.QtCore import QObject, QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractItemView, QAbstractScrollArea, QApplication, QScrollArea, QWidget
from shiboken6 import isValid

from desktop import theme
from desktop.widgets.basics import discard

_RING_GAP = 4


def stops(widget: QWidget) -> Iterator[QWidget]:
    """What Tab can reach in `widget`, in reading order. Qt's own order is that of creation."""
    takes_tab = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
    if takes_tab and not (isinstance(widget, QScrollArea) and not widget.verticalScrollBar().maximum()):
        yield widget
    children = [it for it in widget.children() if isinstance(it, QWidget)]
    usable = [it for it in children if it.isVisible() and it.isEnabled() and not it.isWindow()]
    for child in sorted(usable, key=cmp_to_key(_reading_order)):
        yield from stops(child)


def step_stop(window: QWidget, forward: bool) -> bool:
    """Move the focus as Tab or Shift+Tab does. False if it is nowhere that Tab could have put it."""
    order, current = list(stops(window)), window.focusWidget()
    if current not in order:
        return False
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    order[(order.index(current) + (1 if forward else -1)) % len(order)].setFocus(reason)
    return True


def step_pane(panes: Sequence[QWidget], step: int) -> None:
    """Move the focus to the next pane's main thing: its last list or text, which in a chat is the newest."""
    panes = [pane for pane in panes if pane.isVisible() and any(stops(pane))]
    current = panes[0].window().focusWidget()
    at = next((at for at, pane in enumerate(panes) if current and pane.isAncestorOf(current)), None)
    pane = panes[0 if at is None else (at + step) % len(panes)]
    inside = list(stops(pane))
    target = next((it for it in reversed(inside) if isinstance(it, QAbstractScrollArea)), inside[0])
    target.setFocus(Qt.FocusReason.TabFocusReason)
    if isinstance(pane, QScrollArea):
        pane.ensureWidgetVisible(target)


def _reading_order(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    side_by_side = a.top() < b.bottom() and b.top() < a.bottom()
    return a.left() - b.left() if side_by_side else a.top() - b.top()


class Ring(QObject):
    """Marks a list, a page or a text that the keyboard has reached. Buttons and fields show that themselves."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._outline: Outline | None = None

    def follow(self, _left: QWidget | None, reached: QWidget | None) -> None:
        if self._outline and isValid(self._outline):
            discard(self._outline)
        self._outline = None
        if not isinstance(reached, QAbstractScrollArea) or QApplication.mouseButtons():
            return
        has_caret = not isinstance(reached, QAbstractItemView) and reached.property("readOnly") is False
        if not has_caret and reached.window().windowType() != Qt.WindowType.Popup:
            self._outline = Outline(reached)


class Outline(QWidget):
    def __init__(self, around: QWidget) -> None:
        super().__init__(around.window())
        self._around = around
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        tracking = QTimer(self, interval=30)  # no event tells a widget that its ancestors have scrolled
        tracking.timeout.connect(self._fit)
        tracking.start()
        self._fit()
        self.show()

    def _fit(self) -> None:
        if not isValid(self._around):
            return
        seen = self._around.visibleRegion().boundingRect().translated(self._around.mapTo(self.window(), QPoint()))
        self.setGeometry(seen.adjusted(-_RING_GAP, -_RING_GAP, _RING_GAP, _RING_GAP) & self.window().rect())
        self.setVisible(not seen.isEmpty())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.color("accent"), 1.5))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
