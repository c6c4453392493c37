"""A tool's question as a card in the chat."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from desktop.state.session import Session
from desktop.widgets.basics import column, discard

if TYPE_CHECKING:
    from desktop.widgets.form import FormCard


class FormCards(QWidget):
    """Those of the chat on screen. The others wait hidden, with what was typed in them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.cards: dict[asyncio.Future[Any], FormCard] = {}
        self._session = session
        self._column = column()
        self.setLayout(self._column)
        self.hide()
        session.forms.changed.connect(self._refresh)
        session.chat_opened.connect(self._refresh)

    def _refresh(self) -> None:
        waiting = self._session.forms.open
        for answer in self.cards.keys() - {it.answer for it in waiting}:
            discard(self.cards.pop(answer))
        for chat_id, form, answer in waiting:
            if answer not in self.cards:
                from desktop.widgets.form import FormCard  # start-up can do without it

                self.cards[answer] = FormCard(form, partial(_settle, answer))
                self._column.addWidget(self.cards[answer])
            self.cards[answer].setVisible(chat_id == self._session.chat.id)
        self.setVisible(any(it.chat_id == self._session.chat.id for it in waiting))


def _settle(answer: asyncio.Future[Any], values: object) -> None:
    if not answer.done():
        answer.set_result(values)
