"""Find in the chat on screen."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from agent.turn import Turn
from desktop.state.session import Session
from desktop.widgets.basics import icon_button, label, row, takes_escape
from desktop.words import tr

_MOST_MATCHES = 1_000
_EMPHASIS = re.compile(r"[*`\\]")


class ChatFind(QFrame):
    def __init__(self, session: Session, reveal: Callable[[Turn | None, str, int], None]) -> None:
        """`reveal` is given a turn, the words, and which of their places in that turn to show."""
        super().__init__()
        self._session, self._reveal = session, reveal
        self._found: list[tuple[Turn, int]] = []
        self._at = 0
        self.setProperty("look", "bar")
        self.box = QLineEdit(placeholderText=tr("Find in this chat"), maxLength=200)
        self.box.setAccessibleName(tr("Find in this chat"))
        self.count = label("", "caption")
        earlier = icon_button("up", tr("Earlier match (Enter)"), lambda: self._step(-1))
        later = icon_button("down", tr("Later match"), lambda: self._step(1))
        close = icon_button("close", tr("Close"), self._close)
        self.setLayout(row(self.box, 8, self.count, 4, earlier, later, close, gap=0, margins=(16, 4, 8, 4)))
        self.box.textChanged.connect(self._find)
        self.box.returnPressed.connect(lambda: self._step(-1))
        session.chat_opened.connect(self._close)

    def start(self) -> None:
        self.show()
        self.box.setFocus()
        self.box.selectAll()

    def event(self, event: QEvent) -> bool:
        return takes_escape(event, self._close) or super().event(event)

    def _find(self, words: str) -> None:
        turns = self._session.chat.turns if words.strip() else ()
        self._found = [(it, nth) for it in turns for nth in range(_said(it).count(words.lower()))][-_MOST_MATCHES:]
        self._at = len(self._found) - 1
        self._step(0)

    def _step(self, by: int) -> None:
        if self._found:
            self._at = (self._at + by) % len(self._found)
            self.count.setText(tr("{at} of {count}", at=self._at + 1, count=len(self._found)))
            turn, nth = self._found[self._at]
            self._reveal(turn, self.box.text(), nth)
        else:
            self.count.setText(tr("No matches") if self.box.text().strip() else "")
            self._reveal(None, "", 0)

    def _close(self) -> None:
        self.box.clear()
        self.hide()


def _said(turn: Turn) -> str:
    answers = (_EMPHASIS.sub("", it.text) for it in turn.messages.values() if it.role == "assistant")
    return "\n".join([turn.question, *answers]).lower()
