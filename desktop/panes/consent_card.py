"""Asks whether the chat on screen may be sent to a remote host."""

from PySide6.QtWidgets import QFrame

from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, breakable, button, column, label, row
from desktop.words import tr


class ConsentCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setProperty("look", "caution")
        self.title = label("", "strong", wrap=True)
        self.detail = label(
            tr(
                "Its earlier messages and passages would leave this computer, including those of files that you "
                "removed. If you allow it, this chat will not ask about this host again."
            ),
            wrap=True,
        )
        self.allow = button(tr("Allow"), lambda: session.consents.answer_request(session.chat.id, True), "primary")
        self.deny = button(tr("Deny"), lambda: session.consents.answer_request(session.chat.id, False))
        self.setLayout(column(self.title, self.detail, row(self.allow, self.deny, STRETCH, gap=4), margins=12))
        self.hide()
        session.consents.changed.connect(self._refresh)
        session.chat_opened.connect(self._refresh)

    def _refresh(self) -> None:
        if request := self._session.consents.pending.get(self._session.chat.id):
            self.title.setText(tr("Send this chat to {host}?", host=breakable(request.host)))
        self.setVisible(request is not None)
