"""The page for the web: who searches, a second route to pages, and which model summarises them."""

import os
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget
from shiboken6 import isValid

from agent.errors import QuireError
from agent.models.endpoint import BUILT_IN, Endpoint
from agent.web.addresses import parse
from agent.web.services import Keyed, key_variable, set_key
from desktop import theme
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, row
from desktop.widgets.fields import Status, labelled
from desktop.widgets.form import check_box
from desktop.words import phrase, tr

_SEARCHING = phrase("The Web switch under the question lets the model search. These are tried from the top down.")
_READING = phrase(
    "Quire fetches pages itself. Jina Reader can get those that turn it away or are drawn by scripts, and then "
    "learns their addresses."
)
_SUMMARIES = phrase("A long page is cut down to what bears on the question. A small, quick model does that well.")


class WebPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, settings = session, session.engine.settings
        self.status = Status("bad")
        self.keys: dict[Keyed, QLineEdit] = {}
        self.remove: dict[Keyed, QWidget] = {}

        example = os.environ.get("SEARXNG_URL") and tr("From SEARXNG_URL")
        self.searxng = QLineEdit(settings.searxng_url, placeholderText=example or "http://localhost:8888")
        self.searxng.editingFinished.connect(self._set_searxng)
        self.keyless = check_box(tr("DuckDuckGo, and Crossref and arXiv for papers"), settings.keyless_search)
        self.keyless.toggled.connect(lambda on: session.change_settings(keyless_search=on))
        self.jina = check_box(tr("Try it when a page cannot be read"), settings.jina_reader)
        self.jina.clicked.connect(lambda on: session.change_settings(jina_reader=on))

        self.summary = QComboBox()
        self.summary.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        served = [(it.url, name) for it in settings.servers if it.url != BUILT_IN for name in it.models]
        self._models = [("", ""), *served]
        self.summary.addItems(
            [
                tr("The chat's own"),
                *(tr("{name} on {host}", name=name, host=Endpoint(url).authority) for url, name in served),
            ]
        )
        chosen = settings.summary_url, settings.summary_model
        self.summary.setCurrentIndex(self._models.index(chosen) if chosen in served else 0)
        self.summary.currentIndexChanged.connect(self._set_summary_model)

        searching = {
            tr("Serper key"): self._key_field("Serper"),
            "SearXNG": self.searxng,
            tr("With no key"): self.keyless,
        }
        reading = {"Jina Reader": self.jina, tr("Jina key"): self._key_field("Jina")}
        self.setLayout(
            column(
                _group(tr("Searching"), tr(_SEARCHING), searching),
                _group(tr("Reading pages"), tr(_READING), reading),
                _group(tr("Summaries"), tr(_SUMMARIES), {tr("Model"): self.summary}),
                self.status,
                STRETCH,
                gap=16,
            )
        )
        self._show_keys()

    def _key_field(self, service: Keyed) -> QWidget:
        field = self.keys[service] = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        field.setAccessibleName(tr("{service} key", service=service))
        field.editingFinished.connect(partial(self._take_key, service))
        self.remove[service] = button(tr("Remove"), partial(self._set_key, service, ""))
        return frame(row(field, self.remove[service]))

    def _show_keys(self) -> None:
        settings = self._session.engine.settings
        for service, field in self.keys.items():
            variable = key_variable(service)
            source = (
                tr("Saved")
                if service in settings.web_keys
                else tr("From {variable}", variable=variable) * bool(os.environ.get(variable))
            )
            field.setPlaceholderText(source or tr("Optional"))
            self.remove[service].setVisible(service in settings.web_keys)
        has_key = self.keys["Jina"].placeholderText() != tr("Optional")
        self.jina.setChecked(settings.jina_reader or has_key)
        self.jina.setEnabled(not has_key)

    def _take_key(self, service: Keyed) -> None:
        if key := self.keys[service].text().strip():
            self._set_key(service, key)

    def _set_key(self, service: Keyed, key: str) -> None:
        session = self._session

        async def save() -> None:
            if not await set_key(session.engine, service, key):
                session.problem.emit(
                    tr(
                        "This computer has no keyring that Quire can use, so the key lasts until you quit. "
                        "To keep it, set the environment variable {service}.",
                        service=key_variable(service),
                    )
                )
            if isValid(self):
                self._show_keys()

        self.keys[service].clear()
        session.spawn(save())

    def _set_searxng(self) -> None:
        address = self.searxng.text().strip()
        try:
            has_password = bool(address and parse(address).userinfo)
            problem = tr("Put an address with a password in the environment variable SEARXNG_URL.") * has_password
        except QuireError:
            problem = tr("Give an address such as http://localhost:8888.")
        self.status.say(problem and tr("Not saved. {problem}", problem=problem))
        if not problem:
            self._session.change_settings(searxng_url=address)

    def _set_summary_model(self, at: int) -> None:
        self._session.change_settings(summary_url=self._models[at][0], summary_model=self._models[at][1])


def _group(title: str, about: str, fields: dict[str, QWidget]) -> QWidget:
    form = labelled(fields, theme.scaled(112))  # so that the groups line up
    return frame(column(label(title, "strong"), label(about, "muted", wrap=True), 4, form, gap=4))
