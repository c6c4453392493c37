"""A form that is made from a schema."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit, QWidget

from agent.errors import QuireError
from agent.text import one_line
from agent.tools.mcp.forms import Field, fields_of
from agent.workspace import Form
from desktop.engine_words import told
from desktop.widgets.basics import (
    STRETCH,
    breakable,
    button,
    column,
    frame,
    label,
    literal,
    row,
)
from desktop.widgets.fields import Status
from desktop.widgets.flow_text import FlowText
from desktop.words import tr


class FormCard(QFrame):
    def __init__(
        self,
        form: Form,
        on_answer: Callable[[dict[str, Any] | None], object],
        title: str = "",
        verbs: tuple[str, str] | None = None,
    ) -> None:
        """The answer is None if the user declines. With no second verb, they cannot."""
        super().__init__()
        self.setProperty("look", "card")
        verbs = verbs or (tr("Send"), tr("Decline"))
        self.inputs: dict[str, QWidget] = {}
        self._on_answer = on_answer
        self._readers: list[tuple[Field, Callable[[], Any]]] = []
        self.accept = button(tr("Open in the browser") if form.url else verbs[0], self._accept, "primary")
        self.decline = button(verbs[1], lambda: on_answer(None))
        self.problem = Status("bad")

        layout = column(label(title or tr("{asker} asks", asker=form.asker), "strong", wrap=True), margins=16)
        if form.message:
            layout.addWidget(label(breakable(one_line(form.message, 2000)), wrap=True))
        if form.url:
            layout.addWidget(FlowText(form.url, "caption", muted=True, mono=True))
        for field in fields_of(form.schema):
            layout.addLayout(column(4, *self._field(field), gap=4))
        layout.addLayout(column(self.problem, row(self.accept, self.decline, STRETCH), margins=(0, 4, 0, 0)))
        self.setLayout(layout)
        self.setFocusProxy(next(iter(self.inputs.values()), self.accept))
        self.decline.setVisible(bool(verbs[1]))

    def _field(self, field: Field) -> list[QWidget]:
        self.inputs[field.name], read = self._input(field)
        self.inputs[field.name].setAccessibleName(field.title)
        self._readers.append((field, read))
        title = (
            []
            if field.kind == "boolean"
            else [label(field.title if field.required else tr("{title} (optional)", title=field.title), wrap=True)]
        )
        help_text = [label(breakable(field.description), "caption", wrap=True)] if field.description else []
        return [*title, self.inputs[field.name], *help_text]

    def _input(self, field: Field) -> tuple[QWidget, Callable[[], Any]]:
        if field.kind == "boolean":
            box = check_box(field.title, field.default is True)
            return box, box.isChecked
        if field.choices and field.kind == "array":
            chosen = field.default if isinstance(field.default, list) else []
            boxes = {check_box(title, value in chosen): value for value, title in field.choices}
            return frame(column(*boxes, gap=4)), lambda: [value for it, value in boxes.items() if it.isChecked()]
        if field.choices:
            choices, menu = [(None, ""), *field.choices], QComboBox()
            menu.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            menu.addItems([title for _, title in choices])
            menu.setCurrentIndex(next((at for at, it in enumerate(choices) if it[0] == field.default), 0))
            return menu, lambda: choices[menu.currentIndex()][0]
        line = QLineEdit("" if field.default is None else str(field.default))
        if field.schema.get("format") == "password":
            line.setEchoMode(QLineEdit.EchoMode.Password)
        line.returnPressed.connect(self._accept)
        return line, lambda: line.text().strip()

    def _accept(self) -> None:
        try:
            values = {field.name: field.read(read()) for field, read in self._readers}
        except QuireError as error:
            self.problem.say(told(error))
        else:
            self._on_answer({name: value for name, value in values.items() if value is not None})


def check_box(text: str, checked: bool) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(checked)
    return made
