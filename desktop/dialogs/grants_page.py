"""The tools that may run without asking."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    discard,
    empty_state,
    frame,
    label,
    row,
    scrolling,
)
from desktop.words import phrase, tr

_ABOUT = phrase(
    "These run without asking. A permission lapses when its tool's definition, file or server command changes."
)


class GrantsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.withdraw: dict[tuple[str | None, str], QPushButton] = {}
        """By chat, or None for all, and by tool."""
        self._content = QWidget()
        self._layout = column(self._content)
        self.setLayout(self._layout)
        session.options_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.withdraw = {}
        discard(self._content)
        if cards := list(self._cards()):
            self._content = scrolling(column(label(tr(_ABOUT), "muted", wrap=True), *cards, STRETCH))
        else:
            advice = tr("When you allow a tool for a chat, or always, it is listed here and can be withdrawn.")
            self._content = empty_state("lock", tr("Every tool that acts asks first"), advice)
        self._layout.addWidget(self._content)

    def _cards(self) -> Iterator[QWidget]:
        engine = self._session.engine
        for grant in engine.settings.grants.items():
            yield self._card(None, tr("In every chat"), *grant)
        for listed in self._session.chats:
            chat = engine.open_chats[listed.id].info if listed.id in engine.open_chats else listed
            for grant in chat.options.grants.items():
                yield self._card(chat.id, tr("In “{title}”", title=chat.title), *grant)

    def _card(self, chat_id: str | None, place: str, tool: str, fingerprint: str) -> QWidget:
        name, where = ElidedLabel("strong"), ElidedLabel("caption")
        name.setText(tool)
        where.setText(" · ".join(filter(None, [place, fingerprint.partition(" ")[2]])))
        withdraw = self.withdraw[chat_id, tool] = button(tr("Withdraw"), partial(self._withdraw, chat_id, tool))
        line = row(frame(column(name, where, gap=2)), withdraw, margins=(16, 12, 12, 12))
        line.setStretch(0, 1)
        return frame(line, "card")

    def _withdraw(self, chat_id: str | None, tool: str) -> None:
        def without(grants: dict[str, str]) -> dict[str, str]:
            return {name: fingerprint for name, fingerprint in grants.items() if name != tool}

        if chat_id is None:
            self._session.change_settings(grants=without(self._session.engine.settings.grants))
        else:
            self._session.change_chat(chat_id, lambda it: it.workspace.change(grants=without(it.info.options.grants)))
