"""The parts that the forms in dialogs are made of."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLabel, QLineEdit, QWidget

from agent.errors import QuireError
from agent.models.endpoint import Endpoint
from desktop.widgets.basics import breakable, label, restyle
from desktop.words import tr


def labelled(fields: Mapping[str, QWidget], label_width: int = 0) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=16, verticalSpacing=8)
    form.setContentsMargins(0, 0, 0, 0)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields.items():
        caption = label(name)
        caption.setMinimumWidth(label_width)
        caption.setBuddy(field)
        form.addRow(caption, field)
    return form


def endpoint_in(address: QLineEdit) -> Endpoint | None:
    try:
        return Endpoint.parse(address.text())
    except QuireError:
        return None


class Status(QLabel):
    """How something stands, or what went wrong. It takes no room while it has nothing to say."""

    def __init__(self, look: str = "muted") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._look = look
        self.setMinimumWidth(1)
        self.hide()

    def say(self, text: str, look: str = "") -> None:
        self.setText(breakable(text))
        restyle(self, look or self._look)
        self.setVisible(bool(text))


class KeyField(QLineEdit):
    """It empties when the address goes to another host: a key typed for one server must not go to the next."""

    def __init__(self, address: QLineEdit) -> None:
        super().__init__(echoMode=QLineEdit.EchoMode.Password, placeholderText=tr("Leave empty to keep a saved key"))
        self._address, self._typed_for = address, ""
        self.textEdited.connect(self.bind)
        address.textChanged.connect(self._guard)

    @property
    def host(self) -> str:
        endpoint = endpoint_in(self._address)
        return endpoint.authority if endpoint else ""

    def bind(self) -> str:
        """The key, which from now on is for the present host alone."""
        self._typed_for = self.host
        return self.text().strip()

    def _guard(self) -> None:
        if self._typed_for not in ("", self.host):
            self.clear()
