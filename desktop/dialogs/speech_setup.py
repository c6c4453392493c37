"""Choosing where recordings are transcribed: on this computer, or by a server."""

import asyncio
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from agent.documents.recordings.local import DEFAULT_WHISPER, WHISPERS
from agent.documents.recordings.server import check_server
from agent.errors import QuireError
from agent.models.endpoint import Endpoint
from desktop.dialogs.base import Dialog
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, row
from desktop.widgets.fields import KeyField, Status, labelled
from desktop.widgets.tabs import Tabs
from desktop.words import tr


class SpeechSetup(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Transcription"), 560, 340)
        self._session, settings = session, session.engine.settings
        self._testing: asyncio.Task[None] | None = None

        self.whisper = QComboBox()
        for name, offer in WHISPERS.items():
            self.whisper.addItem(
                tr("{model} (recommended)", model=offer.title) if name == DEFAULT_WHISPER else offer.title, name
            )
        local = settings.speech_model if settings.speech_model in WHISPERS else DEFAULT_WHISPER
        self.whisper.setCurrentIndex(self.whisper.findData(local))
        self.address = QLineEdit(settings.speech_url, placeholderText="https://api.openai.com/v1")
        self.key = KeyField(self.address)
        self.model = QLineEdit(settings.speech_model if settings.speech_url else "", placeholderText="gpt-transcribe")
        self.model.setAccessibleName(tr("Model"))
        self.test = button(tr("Test"), self._test)
        self.save = button(tr("Save"), self._save, "primary")
        self.status = Status()
        self.tabs = Tabs(tr("On this computer"), tr("On a server"))

        fields = {tr("Address"): self.address, tr("API key"): self.key, tr("Model"): frame(row(self.model, self.test))}
        self._pages = (
            _page(tr("Recordings never leave this computer."), {tr("Model"): self.whisper}),
            _page(tr("Any OpenAI-compatible server that transcribes."), fields),
        )
        heading = row(label(tr("Transcription"), "title"), STRETCH, self.tabs)
        buttons = row(STRETCH, button(tr("Cancel"), self.reject), self.save)
        self.setLayout(column(heading, *self._pages, self.status, STRETCH, buttons, gap=12, margins=24))

        for changed in (self.tabs.changed, self.whisper.currentIndexChanged, self.address.textChanged):
            changed.connect(self._describe)
        self.finished.connect(self._stop_testing)
        self.tabs.choose(int(bool(settings.speech_url)))
        self.tabs.buttons[self.tabs.current].setFocus()

    def _describe(self) -> None:
        self._stop_testing()
        self._pages[1 - self.tabs.current].hide()
        self._pages[self.tabs.current].show()
        host = self.key.host
        if self.tabs.current:
            self.status.say(
                tr("The speech in every recording that you attach will be sent to {host}.", host=host) if host else ""
            )
            return
        offer = WHISPERS[name := self.whisper.currentData()]
        fetched = (self._session.engine.paths.models / name).exists()
        fetching = (
            tr("It is on this computer.")
            if fetched
            else tr("The first recording downloads it: {megabytes:,} MB.", megabytes=offer.megabytes)
        )
        self.status.say(f"{told(offer.note)} {fetching}")

    def _server(self) -> tuple[Endpoint, str, str] | None:
        """The address, model and key, if they will do."""
        try:
            endpoint = Endpoint.parse(self.address.text().strip().removesuffix("/audio/transcriptions"))
        except QuireError as error:
            self.status.say(told(error), "bad")
            return None
        if not self.model.text().strip():
            self.status.say(tr("Type the name of the server's speech model."), "bad")
            return None
        return endpoint, self.model.text().strip(), self.key.bind()

    def _test(self) -> None:
        async def test(endpoint: Endpoint, model: str, key: str) -> None:
            try:
                await check_server(endpoint, model, key or partial(self._session.engine.keys.get, endpoint))
            except QuireError as error:
                self.status.say(told(error), "bad")
            else:
                self.status.say(
                    tr("Connected. {host} transcribes with {model}.", host=endpoint.authority, model=model), "good"
                )

        self._stop_testing()
        if server := self._server():
            self.status.say(tr("Connecting…"))
            self._testing = self._session.spawn(test(*server))

    def _save(self) -> None:
        session = self._session

        async def use(endpoint: Endpoint, model: str, key: str) -> None:
            if key and (notice := await session.engine.keys.set(endpoint, key)):
                session.problem.emit(notice)
            await session.engine.change_settings(speech_url=endpoint.url, speech_model=model)

        if not self.tabs.current:
            session.change_settings(speech_url="", speech_model=self.whisper.currentData())
        elif server := self._server():
            session.spawn(use(*server))
        else:
            return
        self.accept()

    def _stop_testing(self) -> None:
        if self._testing:
            self._testing.cancel()


def _page(advice: str, fields: dict[str, QWidget]) -> QWidget:
    return frame(column(label(advice, "muted", wrap=True), 8, labelled(fields)))
