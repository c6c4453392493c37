"""Selected text beside the question that is about it: while that is typed, and in the chat."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from agent.messages import Passage, Quote
from agent.text import one_line
from desktop.state.session import Session
from desktop.widgets.basics import ElidedLabel, breakable, column, frame, icon_button, label, row
from desktop.words import tr

_SHOWN = 240  # characters


class PendingQuote(QFrame):
    """It stays out of the question's box, where it would count as the user's own words."""

    def __init__(self, session: Session, box: QTextEdit) -> None:
        super().__init__()
        self._session, self._box = session, box
        self._by_chat: dict[str, tuple[tuple[Quote, ...], str]] = {}
        self.setProperty("look", "bubble")
        self.file, self.text = ElidedLabel("section"), ElidedLabel(elide=Qt.TextElideMode.ElideRight)
        self.remove = icon_button("close", tr("Ask without the selected text"), self.take)
        self.setLayout(row(column(self.file, self.text, gap=0), self.remove, margins=(12, 4, 4, 4)))
        self.hide()
        session.quoted.connect(self._hold)
        session.chat_opened.connect(self._refresh)

    def must_wait(self) -> bool:
        """And says so. A queued message is stored as words alone, so it would lose its selection."""
        if waits := self._session.chat.busy and not self.isHidden():
            self._session.problem.emit(tr("A question about selected text can be sent when this reply has ended."))
        return waits

    def take(self) -> tuple[Quote, ...]:
        quotes, _ = self._by_chat.pop(self._session.chat.id, ((), ""))
        self._refresh()
        return quotes

    def _hold(self, quotes: tuple[Quote, ...], text: str, question: str) -> None:
        self._by_chat[self._session.chat.id] = quotes, one_line(text, _SHOWN)
        self._refresh()
        self._box.insertPlainText(question)
        self._box.setFocus()

    def _refresh(self) -> None:
        quotes, text = self._by_chat.get(self._session.chat.id, ((), ""))
        self.file.setText(tr("Selected in {file}", file=quotes[0].file) if quotes else "")
        self.text.setText(text)
        self.setVisible(bool(quotes))


def quoted_passages(session: Session, passages: Sequence[Passage]) -> QWidget:
    from desktop.panes.reply_view import passage_row  # brings in the Markdown parser, which start-up can do without

    text = one_line(" ".join(it.text for it in passages), _SHOWN)
    words = [row(label(breakable(text), "muted", wrap=True), margins=(8, 0, 8, 0))] if text else []
    places = (passage_row(it, partial(session.sources.show_passage, it)) for it in passages)
    return frame(column(*words, *places, gap=0, margins=(8, 4, 0, 0)), "folded")
