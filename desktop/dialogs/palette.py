"""The command palette: type a few letters to run a command, open a chat or switch the model."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from anyascii import anyascii
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPixmap
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from agent.models.endpoint import Endpoint, is_model_file
from agent.storage.persona import destination
from desktop import theme
from desktop.actions import COMMANDS, Actions
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    centred,
    column,
    discard,
    frame,
    label,
    takes_escape,
)
from desktop.words import phrase, tr

_MOST_SHOWN = 100
_ROW_HEIGHT, _ROWS_IN_VIEW = 32, 9
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Entry(NamedTuple):
    text: str
    remark: str
    icon: str
    run: Callable[[], object]
    also: str = ""
    """More words that find it."""


class Palette(QFrame):
    """It lies over the window, and is no pop-up: input methods do not reach those on every desktop."""

    prompt = phrase("Find a command, a chat or a model")

    def __init__(self, session: Session, window: QWidget, actions: Actions) -> None:
        super().__init__(window)
        self._session, self._actions, self._window = session, actions, window
        # Spelt in ASCII too, so that "bao cao" finds báo cáo, and "baogao" 报告.
        self._entries = [(it, f"{it.text} {anyascii(it.text)} {it.also}".casefold()) for it in self.entries()]
        self._found: list[Entry] = []
        self._had_focus: QWidget | None = None
        self.box = QLineEdit(placeholderText=tr(self.prompt), maxLength=200)
        self.box.setAccessibleName(tr(self.prompt))
        self.list = QTreeWidget(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderHidden(True)
        self.list.setAccessibleName(tr("Matches"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.nothing = label(tr("Nothing matches."), "muted", centre=True)
        self.nothing.setMinimumHeight(48)
        self._card = frame(column(self.box, self.list, self.nothing, margins=8), "floating")
        self.setProperty("look", "scrim")
        self.setLayout(column(centred(self._card, theme.scaled(560)), STRETCH, margins=(24, 72, 24, 24)))

        self.box.textChanged.connect(self._filter)
        self.list.itemClicked.connect(self._run)
        self.box.installEventFilter(self)
        window.installEventFilter(self)
        self._filter()

    def open(self) -> None:
        for other in self._window.findChildren(Palette):
            if other.isVisible():
                other.dismiss()
        self._had_focus = self._window.focusWidget()
        if self._had_focus:
            self._had_focus.destroyed.connect(self._forget_focus)
        self.setGeometry(self._window.rect())
        self.show()
        self.box.setFocus()

    def dismiss(self) -> None:
        self.box.removeEventFilter(self)
        if self._had_focus and self.box.hasFocus():
            self._had_focus.setFocus()
        discard(self)

    def entries(self) -> Iterator[Entry]:
        for command in COMMANDS:
            action, submenu = self._actions[command.name], tr(command.submenu)
            if action.isEnabled() and command.name != "palette":
                text = f"{submenu}: {action.text()}" if submenu else action.text()
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                yield Entry(
                    text, keys, "check" if action.isChecked() else command.icon, action.trigger, also=command.text
                )
        for chat in self._session.chats:
            yield Entry(chat.title, tr("Chat"), "text", partial(self._session.open_chat, chat.id))
        yield from self._models()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.box:
            if event.type() == QEvent.Type.Resize:
                self.setGeometry(self._window.rect())
        elif event.type() == QEvent.Type.FocusOut and self._window.focusWidget() is not self.box:
            self.dismiss()
        elif takes_escape(event, self.dismiss):
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._on_key(event)
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._card.geometry().contains(event.position().toPoint()):
            self.dismiss()

    def _models(self) -> Iterator[Entry]:
        session, settings = self._session, self._session.engine.settings
        in_use = destination(session.chat.workspace.options, settings)
        for server in settings.servers:
            for name in server.models:
                yield Entry(
                    PurePath(name).stem if is_model_file(name) else name,
                    Endpoint(server.url).authority or tr("Built in"),
                    "check" if (server.url, name) == in_use else "model",
                    partial(session.models.switch, server, name),
                    also=self._actions["switch_model"].iconText(),
                )

    def _on_key(self, event: QKeyEvent) -> bool:
        if event.key() in _MOVES:
            QApplication.sendEvent(self.list, event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._run()
        else:
            return event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        return True

    def _filter(self) -> None:
        typed = self.box.text().casefold().strip()
        matches = [it for it, words in self._entries if all(word in words for word in typed.split())]
        self._found = sorted(matches, key=lambda it: not it.text.casefold().startswith(typed))[:_MOST_SHOWN]
        self.list.clear()
        no_icon = QPixmap(16, 16)  # it keeps the texts in line
        no_icon.fill(Qt.GlobalColor.transparent)
        for entry in self._found:
            item = QTreeWidgetItem(self.list, [entry.text, entry.remark])
            item.setIcon(0, theme.icon(entry.icon) if entry.icon else no_icon)
            item.setSizeHint(0, QSize(0, theme.scaled(_ROW_HEIGHT)))
            item.setForeground(1, theme.color("muted"))
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        self.list.setFixedHeight(min(len(self._found), _ROWS_IN_VIEW) * theme.scaled(_ROW_HEIGHT))
        self.list.setVisible(bool(self._found))
        self.nothing.setVisible(not self._found)

    def _run(self) -> None:
        if self._found:
            entry = self._found[self.list.currentIndex().row()]
            self.dismiss()
            entry.run()

    def _forget_focus(self) -> None:
        self._had_focus = None


class ModelPalette(Palette):
    prompt = phrase("Find a model")

    def entries(self) -> Iterator[Entry]:
        yield from self._models()
        yield Entry(self._actions["set_up_model"].text(), "", "plus", self._actions["set_up_model"].trigger)
