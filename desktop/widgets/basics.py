"""Short ways to make the widgets that every pane needs, styled by their `look`."""

import html
import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QListWidget,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from desktop import theme
from desktop.words import tr

KEY = Qt.ItemDataRole.UserRole
"""Where a row of a list or tree keeps the id of what it shows."""
STRETCH = None
Item = QWidget | QLayout | int | None
"""A number is that much space, and `STRETCH` is all the spare space."""
Margins = int | tuple[int, int, int, int]


def row(*items: Item, gap: int = 8, margins: Margins = 0, grow: Item = None) -> QBoxLayout:
    """`grow` is the item that gets the spare space."""
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margins, grow)


def column(*items: Item, gap: int = 8, margins: Margins = 0, grow: Item = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margins, grow)


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def centred(widget: QWidget, width: int, margins: Margins = 0) -> QBoxLayout:
    """`widget` as wide as there is room for, up to `width`."""
    widget.setMaximumWidth(width)
    layout = row(gap=0, margins=margins)
    layout.addStretch(1)
    layout.addWidget(widget, 1000)
    layout.addStretch(1)
    return layout


def scrolling(layout: QLayout, name: str = "") -> QScrollArea:
    made = _ScrollArea(widgetResizable=True)
    made.setAccessibleName(name or tr("Contents"))
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # until there is something to scroll
    made.verticalScrollBar().rangeChanged.connect(made.offer_focus)
    made.setWidget(frame(layout, "page"))
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def label(text: str = "", look: str = "", *, wrap: bool = False, centre: bool = False) -> QLabel:
    """Always plain text: Qt would otherwise take a file name or an error for HTML."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("look", look)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the pane
    if centre:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def breakable(text: str) -> str:
    """A label breaks lines only between words, and a file name can be longer than the line."""
    return re.sub(r"[!-~]{24}(?=[!-~])", "\\g<0>\u200b", text)


def literal(text: str) -> str:
    """For a button or a menu, where Qt would take a single & for a shortcut."""
    return text.replace("&", "&&")


def plain_tip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>"


def restyle(widget: QWidget, look: str) -> None:
    widget.setProperty("look", look)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def button(text: str, on_click: Callable[[], object], look: str = "", icon: str = "") -> QPushButton:
    made = _PushButton(text, autoDefault=False)
    made.setProperty("look", look)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        made.setIcon(theme.icon(icon, "on_accent" if look == "primary" else "muted"))
        made.setIconSize(QSize(20, 16))  # the extra width parts the icon from the text
    made.clicked.connect(lambda: on_click())
    return made


def icon_button(icon: str, tip: str, on_click: Callable[[], object]) -> QToolButton:
    made = _tool_button(tip)
    made.setIcon(theme.icon(icon))
    made.setToolTip(tip)
    made.clicked.connect(lambda: on_click())
    return made


def action_button(action: QAction) -> QToolButton:
    made = _tool_button(action.iconText())
    made.setDefaultAction(action)
    return made


def plain_list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setUniformItemSizes(True)
    made.setMouseTracking(True)
    made.setIconSize(QSize(14, 14))  # no taller than the text, so that a row keeps its height
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def progress_bar() -> QProgressBar:
    return QProgressBar(textVisible=False)


def passing_menu(parent: QWidget) -> QMenu:
    """One that goes when it closes."""
    made = QMenu(parent)
    made.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return made


def drop_down(menu: QMenu, under: QWidget) -> None:
    """In place of a button's setMenu(), which shows the menu in a nested event loop."""
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def clicks_on_enter(pressed: QAbstractButton, event: QKeyEvent) -> bool:
    """Qt's buttons answer only to Space."""
    is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    if is_enter and not event.isAutoRepeat():
        pressed.click()
    return is_enter


def takes_escape(event: QEvent, act: Callable[[], object]) -> bool:
    """Also from the window's shortcuts, where it would stop the reply."""
    if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape):
        return False
    event.accept()
    if event.type() == QEvent.Type.KeyPress:
        act()
    return True


class _ScrollArea(QScrollArea):
    def offer_focus(self, _least: int, most: int) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if most else Qt.FocusPolicy.NoFocus)


class _PushButton(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not clicks_on_enter(self, event):
            super().keyPressEvent(event)


class _ToolButton(QToolButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not clicks_on_enter(self, event):
            super().keyPressEvent(event)


class IconLabel(QWidget):
    def __init__(self, icon: QIcon, size: int = 16) -> None:
        super().__init__()
        self.icon = icon
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.icon.paint(painter, QRect(0, 0, self.width(), self.height()))


class ElidedLabel(QLabel):
    """One line that gives way when there is no room: by default in its middle, which suits a file's name."""

    def __init__(self, look: str = "", elide: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._elide = elide
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(24, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), self._elide, self.width() + 1)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


def empty_state(icon: str, title: str, advice: str, *buttons: QWidget) -> QFrame:
    picture = row(STRETCH, IconLabel(theme.icon(icon, "border_strong"), 40), STRETCH)
    words = label(title, "strong", centre=True), label(advice, "muted", wrap=True, centre=True)
    return frame(column(STRETCH, picture, 4, *words, row(STRETCH, *buttons, STRETCH, margins=4), STRETCH, margins=32))


def _tool_button(name: str) -> QToolButton:
    made = _ToolButton()
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setIconSize(QSize(18, 18))
    made.setFixedSize(32, 32)
    return made


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: int, margins: Margins, grow: Item
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    return layout
