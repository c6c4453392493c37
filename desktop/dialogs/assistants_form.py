"""The choices that make up one assistant."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from agent.models.endpoint import Endpoint
from agent.storage.assistants import LONGEST_NAME
from agent.storage.persona import DEFAULT, Persona, short_name
from agent.text import one_line
from agent.tools.own import is_on
from agent.tools.skills import UseSkill
from desktop import theme
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    column,
    discard,
    empty_state,
    frame,
    label,
    literal,
    scrolling,
)
from desktop.widgets.fields import labelled
from desktop.words import phrase, tr

Attempt = Callable[[Callable[[], Awaitable[object]]], None]

_INHERITED = phrase("As in the settings")
_TYPING_PAUSE_MS = 400


class Choice(QComboBox):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(minimumContentsLength=16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values: list[object] = []
        self.activated.connect(lambda at: self.chosen.emit(self._values[at]))

    def offer(self, names: Mapping[Any, str], current: object) -> None:
        if list(names) != self._values:
            self._values = list(names)
            self.clear()
            self.addItems(list(names.values()))
        self.setCurrentIndex(self._values.index(current))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the form must not change the model


class Subset(QWidget):
    """A tuple of keys, or None for whichever are switched on."""

    chosen = Signal(object)

    def __init__(self, no_choice: str) -> None:
        super().__init__()
        self.mode = Choice()
        self.boxes: dict[str, QCheckBox] = {}
        self._none = label(no_choice, "muted", wrap=True)
        self._column = column(self.mode, self._none)
        self.setLayout(self._column)
        self.setFocusProxy(self.mode)
        self.mode.chosen.connect(lambda some: self.chosen.emit(self._checked() if some else None))

    def offer(self, names: Mapping[str, str], current: tuple[str, ...] | None) -> None:
        names = {**names, **{it: tr("{name} (not available)", name=it) for it in current or () if it not in names}}
        self.mode.offer({False: tr(_INHERITED), True: tr("Only these")}, current is not None)
        for gone in self.boxes.keys() - names.keys():
            discard(self.boxes.pop(gone))
        for key, name in names.items():
            if key not in self.boxes:
                self.boxes[key] = QCheckBox()
                self.boxes[key].clicked.connect(lambda: self.chosen.emit(self._checked()))
                self._column.addWidget(self.boxes[key])
            self.boxes[key].setText(literal(one_line(name, 48)))
            self.boxes[key].setChecked(key in (current or ()))
            self.boxes[key].setVisible(current is not None)
        self._none.setVisible(current is not None and not names)

    def _checked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.boxes.items() if box.isChecked())


class AssistantForm(QWidget):
    def __init__(self, session: Session, attempt: Attempt) -> None:
        super().__init__()
        self._session, self._attempt = session, attempt
        self._persona = Persona("", "")
        """As it is stored. The boxes differ from it by what has yet to be saved."""
        self._own_tools: dict[str, str] = {}

        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.about = QLineEdit(placeholderText=tr("One line, shown in an empty chat"), maxLength=160)
        self.instructions = QPlainTextEdit(placeholderText=tr("What it does, and how it answers"), tabChangesFocus=True)
        self.instructions.setAccessibleName(tr("Instructions"))
        self.instructions.setFixedHeight(theme.scaled(112))
        self.choices = {name: Choice() for name in ("model", "thinking", "code", "web")}
        self.subsets = {
            "servers": Subset(tr("No MCP server is switched on.")),
            "own_tools": Subset(tr("You have no tools or skills of your own.")),
            "libraries": Subset(tr("There are no libraries yet.")),
        }
        self.subsets["libraries"].mode.hide()

        instructions = frame(column(self.instructions, margins=4), "card")
        form = labelled({tr("Name"): self.name, tr("Description"): self.about, tr("Instructions"): instructions})
        form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        titles = (
            tr("Model"),
            tr("Thinking"),
            tr("Run Python code"),
            tr("Web"),
            tr("MCP servers"),
            tr("Your own tools"),
            tr("Libraries"),
        )
        widgets: dict[str, Choice | Subset] = {**self.choices, **self.subsets}
        for title, (field, widget) in zip(titles, widgets.items(), strict=True):
            form.addRow(title, widget)
            (widget.mode if isinstance(widget, Subset) else widget).setAccessibleName(title)
            widget.chosen.connect(partial(self._choose, field))
        note = tr("A chat takes the model, thinking, web and libraries when you choose the assistant for it.")
        self._fields = scrolling(column(label(note, "caption", wrap=True), form, STRETCH, gap=12, margins=(0, 0, 4, 0)))
        self._fixed = empty_state(
            "assistant", tr("It follows the settings"), tr("Duplicate it, or choose New, to make your own.")
        )
        self.setLayout(column(self._fields, self._fixed))

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.instructions.textChanged.connect(self._pause.start)
        self.name.editingFinished.connect(self.save)
        self.about.editingFinished.connect(self.save)
        listing = session.spawn(self._find_choices())
        self.destroyed.connect(lambda: listing.cancel())

    @property
    def edited(self) -> Persona:
        return replace(self._persona, **self._typed())

    def show_persona(self, persona: Persona) -> None:
        same = persona.id == self._persona.id
        if not same:
            self.save()
        unsaved, self._persona = self._typed() if same else {}, persona
        setters = {
            "name": self.name.setText,
            "about": self.about.setText,
            "instructions": self.instructions.setPlainText,
        }
        for field in self._typed().keys() - unsaved.keys():
            setters[field](getattr(persona, field))
        if not same:
            self.about.setCursorPosition(0)
        self._fields.setVisible(persona.id != DEFAULT)
        self._fixed.setVisible(persona.id == DEFAULT)
        self._offer()

    def save(self) -> None:
        """What was typed, field by field, so that a refused name does not cost the instructions."""
        self._pause.stop()
        if not self._session.engine.assistants.get(self._persona.id).missing:
            for field, text in self._typed().items():
                self._choose(field, text)

    def _typed(self) -> dict[str, Any]:
        name = one_line(self.name.text(), LONGEST_NAME)
        texts = {"name": name, "about": self.about.text(), "instructions": self.instructions.toPlainText()}
        return {field: text for field, text in texts.items() if text != getattr(self._persona, field)}

    def _choose(self, field: str, value: object) -> None:
        self._attempt(partial(self._session.engine.assistants.change, self._persona.id, **{field: value}))

    def _offer(self) -> None:
        engine, persona = self._session.engine, self._persona
        models: dict[tuple[str, str] | None, str] = {None: tr(_INHERITED)}
        for url, name in [(it.url, name) for it in engine.settings.servers for name in it.models]:
            models[url, name] = "  ·  ".join([short_name(name), Endpoint(url).authority or tr("Built in")])
        if persona.model:
            models.setdefault(persona.model, tr("{model} (not set up)", model=short_name(persona.model[1])))
        switch = {None: tr(_INHERITED), True: tr("On"), False: tr("Off")}
        for field, choice in self.choices.items():
            choice.offer(models if field == "model" else switch, getattr(persona, field))
        servers = {name: name for name, server in engine.mcp.servers.items() if not server.config.disabled}
        self.subsets["servers"].offer(servers, persona.servers)
        self.subsets["own_tools"].offer(self._own_tools, persona.own_tools)
        libraries = {it.id: it.name for it in self._session.libraries.all}
        self.subsets["libraries"].offer(libraries, tuple(it for it in persona.libraries if it in libraries))

    async def _find_choices(self) -> None:
        engine = self._session.engine
        await self._session.libraries.load()
        (tools, _), (skills, _) = await engine.own_tools.scan(), await engine.skills.scan()
        self._own_tools = {it.tool.name: it.tool.name for it in tools if is_on(it.tool.name, engine.settings)}
        if skills:
            self._own_tools[UseSkill.name] = tr("Skills")
        self._offer()
