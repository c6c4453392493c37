"""What an empty chat shows: what to do next."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

import resources
from agent.storage.persona import DEFAULT, destination
from desktop import theme
from desktop.actions import Actions
from desktop.engine_words import as_shown
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, IconLabel, button, centred, column, frame, label, row, scrolling
from desktop.widgets.reflowing import Reflowing
from desktop.words import phrase, tr

if TYPE_CHECKING:
    from desktop.panes.model_offer import ModelOffer

_AROUND_A_QUESTION = 104
_SAMPLE_QUESTIONS = (
    phrase("What did the solar drying house cost?"),
    phrase("How much did revenue rise?"),
    phrase("What are the risks?"),
)


class Welcome(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._title = label("", "display", wrap=True, centre=True)
        self._advice = label("", "lead", wrap=True, centre=True)
        self.sample = button(tr("Try the sample"), actions["open_sample"].trigger, icon="file")
        choose = button(tr("Choose files"), actions["attach_files"].trigger, "primary", "attach")
        self._starts = Reflowing(row(choose), row(self.sample), centre=True)
        self.questions = [button(tr(question), partial(self._ask, question)) for question in _SAMPLE_QUESTIONS]
        self._suggestions = frame(row(STRETCH, column(*self.questions), STRETCH))

        self._set_up = actions["set_up_model"].trigger
        self.offer: ModelOffer | None = None
        self._model_card = frame(column())
        self._model_card.setMinimumHeight(136)

        logo = row(STRETCH, IconLabel(theme.logo(), 56), STRETCH)
        content = column(logo, 8, self._title, self._advice, 12, self._starts, self._suggestions, 20, self._model_card)
        self.setLayout(
            column(
                scrolling(column(STRETCH, centred(frame(content), theme.scaled(480)), STRETCH, margins=(24, 8, 24, 8)))
            )
        )

    def refresh(self) -> None:
        files = self._session.chat.files.all
        has_files = bool(files or self._session.chat.files.libraries)
        self._title.setText(tr("What would you like to know?") if has_files else tr("Ask your documents"))
        self._advice.setText(
            tr("Ask below. Each answer cites its pages, and a click opens them.")
            if has_files
            else tr(
                "Drop documents, spreadsheets, scans or recordings anywhere, and check every answer against the page."
            )
        )
        if (persona := as_shown(self._session.assistant)).id != DEFAULT:
            self._title.setText(persona.name)
            self._advice.setText(persona.about or self._advice.text())
        self._starts.setVisible(not has_files)
        self._suggestions.setVisible([file.label for file in files] == [resources.SAMPLE.name])
        _, model = destination(self._session.chat.workspace.options, self._session.engine.settings)
        self._model_card.setVisible(not model)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for offered, question in zip(self.questions, map(tr, _SAMPLE_QUESTIONS), strict=True):
            room = self.width() - _AROUND_A_QUESTION
            offered.setText(offered.fontMetrics().elidedText(question, Qt.TextElideMode.ElideRight, room))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._model_card.isVisible() and not self.offer:
            QTimer.singleShot(30, self, self._add_offer)  # after the first paint and keys, which it would delay

    def _ask(self, question: str) -> None:
        """The sample is in English, and only a model can search it from another language."""
        _, model = destination(self._session.chat.workspace.options, self._session.engine.settings)
        self._session.ask(tr(question) if model else question)

    def _add_offer(self) -> None:
        from desktop.panes.model_offer import ModelOffer

        if not self.offer and (layout := self._model_card.layout()):
            self.offer = ModelOffer(self._session, self._set_up)
            layout.addWidget(self.offer)
