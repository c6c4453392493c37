"""Choosing a server, its key and one of its models."""

import asyncio

from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from agent.errors import QuireError
from agent.models.endpoint import BUILT_IN, PRESETS, Endpoint
from agent.models.probe import find_servers
from agent.storage.settings import Server
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, row
from desktop.widgets.fields import KeyField, Status, endpoint_in, labelled
from desktop.words import tr


class ServerForm(QWidget):
    def __init__(self, session: Session, dialog: QDialog) -> None:
        super().__init__()
        self._session, self._dialog = session, dialog
        self._testing: asyncio.Task[None] | None = None
        self._found: dict[str, tuple[str, ...]] = {}

        self.preset = QComboBox()
        for preset in PRESETS:
            self.preset.addItem(told(preset.name), preset.url)
        for server in session.engine.settings.servers:
            if server.url != BUILT_IN and self.preset.findData(server.url) < 0:
                self.preset.addItem(Endpoint(server.url).authority, server.url)
        self.preset.addItem(tr("Another OpenAI-compatible server"), "")
        self.address = QLineEdit(placeholderText="http://localhost:8080/v1")
        self.key = KeyField(self.address)
        self.model = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.model.setAccessibleName(tr("Model"))
        self.model.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if name_box := self.model.lineEdit():
            name_box.setPlaceholderText(tr("Press Test to list the models"))
        self.test = button(tr("Test"), self._test)
        self.save = button(tr("Use this model"), self._save, "primary")
        self.find_servers = button(tr("Find servers on this computer"), self._find, icon="search")
        self.forget = button(tr("Remove"), self._forget)
        self.status = Status()

        model_row = frame(row(self.model, self.test, grow=self.model))
        form = labelled(
            {tr("Server"): self.preset, tr("Address"): self.address, tr("API key"): self.key, tr("Model"): model_row}
        )
        advice = label(
            tr("Any OpenAI-compatible server: on this computer, or hosted with your own key."), "muted", wrap=True
        )
        buttons = row(self.find_servers, self.forget, STRETCH, button(tr("Cancel"), dialog.reject), self.save)
        self.setLayout(column(advice, 8, form, 4, self.status, STRETCH, buttons))

        self.preset.activated.connect(lambda: self.address.setText(self.preset.currentData()))
        self.address.textChanged.connect(self._on_address)
        self.model.currentTextChanged.connect(lambda name: self.save.setEnabled(bool(name.strip())))
        self.key.returnPressed.connect(self._test)
        self.address.returnPressed.connect(self._test)
        dialog.finished.connect(self._stop_testing)
        self.save.setEnabled(False)
        current = session.engine.settings.server_url
        self.address.setText(PRESETS[0].url if current in ("", BUILT_IN) else current)

    def _on_address(self) -> None:
        self._stop_testing()
        endpoint, settings = endpoint_in(self.address), self._session.engine.settings
        known = settings.server(endpoint.url) if endpoint else None
        preset = self.preset.findData(endpoint.url) if endpoint else -1
        self.preset.setCurrentIndex(preset if preset >= 0 else self.preset.count() - 1)
        local = endpoint is None or endpoint.is_local
        hint = tr("Usually not needed on this computer") if local else tr("Kept in your system's keyring")
        self.key.setPlaceholderText(tr("Leave empty to keep the saved key") if known and known.has_key else hint)
        self.forget.setVisible(known is not None)
        found = self._found.get(endpoint.url if endpoint else "", ())
        self._list(found or (known.models if known else ()), settings.model if known else "")
        if endpoint is None or local:
            self.status.say("")
        else:
            self.status.say(
                tr("Your questions, and passages from your files, will be sent to {host}.", host=endpoint.authority)
            )

    def _test(self) -> None:
        async def test(address: str, key: str) -> None:
            try:
                models = await self._session.engine.model_at(address, "", key=key).list_models()
            except QuireError as error:
                self.status.say(told(error), "bad")
                return
            typed = self.model.currentText().strip() if self.model.findText(self.model.currentText()) < 0 else ""
            self._list(tuple(models), self.model.currentText())
            self.model.setCurrentText(typed or self.model.currentText())
            if models:
                self.status.say(tr("Connected. The server offers {n} model(s).", "", len(models)), "good")
            else:
                self.status.say(
                    tr("The server answered, but lists no models. Load one there, or type its name."), "bad"
                )

        self._stop_testing()
        self.status.say(tr("Connecting…"))
        self._testing = self._session.spawn(test(self.address.text(), self.key.bind()))

    def _save(self) -> None:
        try:
            endpoint = Endpoint.parse(self.address.text())
        except QuireError as error:
            self.status.say(told(error), "bad")
            return
        name = self.model.currentText().strip()
        models = tuple(dict.fromkeys([name, *map(self.model.itemText, range(self.model.count()))]))
        self._session.spawn(self._session.models.choose(Server(endpoint.url, models), name, self.key.text().strip()))
        self._dialog.accept()

    def _find(self) -> None:
        async def find() -> None:
            servers = await find_servers(self._session.engine.profiles)
            self._testing = None
            for server in servers:
                self._found[server.url] = tuple(server.models)
                if self.preset.findData(server.url) < 0:
                    self.preset.insertItem(0, f"{server.name} ({Endpoint(server.url).authority})", server.url)
            if not servers:
                self.status.say(tr("No server answers at the usual ports. Start yours, or type its address."))
                return
            self.address.setText(servers[0].url)
            self._on_address()
            found = (
                tr("{name} at {host} ({n} model(s))", "", len(it.models), name=it.name, host=Endpoint(it.url).authority)
                for it in servers
            )
            self.status.say(tr("Found {servers}.", servers=", ".join(found)), "good")

        self._stop_testing()
        self.status.say(tr("Looking…"))
        self._testing = self._session.spawn(find())

    def _forget(self) -> None:
        if endpoint := endpoint_in(self.address):
            self._session.spawn(self._session.models.forget(endpoint.url))
            self._dialog.accept()

    def _list(self, models: tuple[str, ...], chosen: str) -> None:
        self.model.clear()
        self.model.addItems(models)
        if chosen in models:
            self.model.setCurrentText(chosen)

    def _stop_testing(self) -> None:
        if self._testing:
            self._testing.cancel()
