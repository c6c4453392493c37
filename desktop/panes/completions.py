"""A list above the question that offers ways to finish what is being typed."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidgetItem, QTextEdit, QWidget

from desktop.state.session import Session
from desktop.widgets.basics import KEY, column, plain_list

_ROWS_SHOWN = 6


class Completions(QWidget):
    def __init__(self, name: str, session: Session, box: QTextEdit) -> None:
        super().__init__()
        self._session, self._box = session, box
        self.list = plain_list(name)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._column = column(self.list)
        self.setLayout(self._column)
        self.hide()
        self.list.itemClicked.connect(lambda item: self._choose(item.data(KEY)))
        box.textChanged.connect(self._offer)
        box.installEventFilter(self)
        session.chat_opened.connect(self._close)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease or not self.list.isVisible():
            return False
        keys: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Up: partial(self._move, -1),
            Qt.Key.Key_Down: partial(self._move, 1),
            Qt.Key.Key_Escape: self._close,
            **dict.fromkeys((Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab), self._choose_current),
        }
        if action := keys.get(event.key()):
            event.accept()  # before the window's shortcuts
            if event.type() == QEvent.Type.KeyPress:
                action()
        return action is not None

    def _offers(self) -> Iterable[tuple[str, str]]:
        """For what is typed now: each row's key and its text."""
        raise NotImplementedError

    def _choose(self, key: str) -> None:
        raise NotImplementedError

    def _offer(self) -> None:
        self._close()
        self.list.clear()
        for key, text in self._offers():
            QListWidgetItem(text, self.list).setData(KEY, key)
        if count := self.list.count():
            self.list.setCurrentRow(0)
            self.list.show()
            self.show()
            self.list.setFixedHeight(self.list.sizeHintForRow(0) * min(count, _ROWS_SHOWN))

    def _close(self) -> None:
        self.hide()

    def _move(self, rows: int) -> None:
        self.list.setCurrentRow((self.list.currentRow() + rows) % self.list.count())

    def _choose_current(self) -> None:
        self._choose(self.list.currentItem().data(KEY))
