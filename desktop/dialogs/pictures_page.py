"""The page for pictures: the service that makes them, and what else the model can do with them."""

import re

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from agent.errors import QuireError
from agent.models.endpoint import Endpoint
from agent.storage.settings import ImageService
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, label, row
from desktop.widgets.fields import KeyField, Status, labelled
from desktop.words import phrase, tr

_EXAMPLES = {
    phrase("DashScope (Alibaba Model Studio)"): ImageService(
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "qwen-image", "dashscope"
    ),
    phrase("OpenAI-compatible"): ImageService("https://api.openai.com/v1", "gpt-image-2.6-flare", "openai"),
}
_SIZE = re.compile(r"(\d{2,5}) *[x×*] *(\d{2,5})", re.IGNORECASE)
_ABOUT = phrase("With a service set up here, the model can make pictures in any chat. The service may bill each one.")
_ELSE = phrase(
    "Drop or paste a picture to ask about it. A model that sees can also zoom in, and look at the pages of a PDF; "
    "any other gets the picture's text. With Web on, the model can search for pictures through Serper or SearXNG."
)


class PicturesPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        examples = list(_EXAMPLES.values())
        service = session.engine.settings.image_service or examples[0]

        self.api = QComboBox()
        self.api.addItems([tr(name) for name in _EXAMPLES])
        self.api.setCurrentIndex([it.api for it in examples].index(service.api))
        self.address, self.model = QLineEdit(service.url), QLineEdit(service.model)
        self.key = KeyField(self.address)
        self.pixels = QLineEdit(service.size, placeholderText=tr("The model's own, or such as 1024x1024"))
        self.save = button(tr("Save"), self._save, "primary")
        self.off = button(tr("Switch off"), lambda: session.spawn(self._switch_off()))
        self.status = Status()

        names = tr("Service"), tr("Address"), tr("API key"), tr("Model"), tr("Size")
        form = labelled(dict(zip(names, (self.api, self.address, self.key, self.model, self.pixels), strict=True)))
        actions = row(self.status, self.off, self.save, grow=self.status)
        making = label(tr("Making pictures"), "strong"), label(tr(_ABOUT), "muted", wrap=True), 4, form, 4, actions
        self.setLayout(
            column(
                *making, 16, label(tr("Seeing and finding"), "strong"), label(tr(_ELSE), "muted", wrap=True), STRETCH
            )
        )

        self.api.currentIndexChanged.connect(self._offer_example)
        session.options_changed.connect(self._describe)
        self._describe()

    @property
    def _example(self) -> ImageService:
        return list(_EXAMPLES.values())[self.api.currentIndex()]

    def _offer_example(self) -> None:
        """In place of another example, but never of what the user typed."""
        if self.address.text() in ("", *(it.url for it in _EXAMPLES.values())):
            self.address.setText(self._example.url)
            self.model.setText(self._example.model)

    def _save(self) -> None:
        try:
            self._session.spawn(self._use(self._chosen(), self.key.text().strip()))
        except QuireError as error:
            self.status.say(told(error), "bad")
        else:
            self.key.clear()

    def _chosen(self) -> ImageService:
        endpoint = Endpoint.parse(self.address.text().strip().removesuffix("/images/generations"))
        if not (model := self.model.text().strip()):
            raise QuireError(tr("Type the name of the service's image model."))
        size = _SIZE.fullmatch(typed := self.pixels.text().strip())
        if typed and not size:
            raise QuireError(tr("Give the size as width and height, such as 1024x1024, or leave it empty."))
        return ImageService(endpoint.url, model, self._example.api, "x".join(size.groups()) if size else "")

    async def _use(self, service: ImageService, key: str) -> None:
        engine = self._session.engine
        if key and (notice := await engine.keys.set(Endpoint(service.url), key)):
            self._session.problem.emit(notice)
        await engine.change_settings(image_service=service)
        self._session.options_changed.emit()

    async def _switch_off(self) -> None:
        engine = self._session.engine
        settings, service = engine.settings, engine.settings.image_service
        await engine.change_settings(image_service=None)
        if service and not settings.server(service.url) and settings.speech_url != service.url:  # they share its key
            await engine.keys.forget(Endpoint(service.url))
        self._session.options_changed.emit()

    def _describe(self) -> None:
        service = self._session.engine.settings.image_service
        self.off.setVisible(bool(service))
        if service:
            self.status.say(tr("On. Descriptions go to {host}.", host=Endpoint(service.url).authority), "good")
        else:
            self.status.say(tr("Off until you save a service."))
