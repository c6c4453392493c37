"""The list of what one assistant remembers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget
from shiboken6 import isValid

from agent.storage.assistants import LONGEST_MEMORY, MEMORY_ROOM, Assistants, Memory
from agent.storage.persona import Persona
from desktop.dialogs.assistants_form import Attempt
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    breakable,
    button,
    column,
    discard,
    empty_state,
    icon_button,
    label,
    restyle,
    row,
    scrolling,
)
from desktop.words import tr


class MemoryPage(QWidget):
    def __init__(self, session: Session, attempt: Attempt) -> None:
        super().__init__()
        self._assistants, self._attempt = session.engine.assistants, attempt
        self._persona_id = self._editing = ""
        self.rows: dict[str, MemoryRow] = {}
        self.switch = QCheckBox(tr("Use memory"))
        self.switch.clicked.connect(
            lambda on: attempt(partial(self._assistants.change, self._persona_id, remembers=on))
        )
        self.room = label("", "caption")
        about = tr("Memories go to the model with your questions. Only you can add one: no file, page or model can.")
        self._list = column(gap=4)
        self._page = scrolling(column(self._list, STRETCH))
        self._empty = empty_state(
            "memory", tr("Nothing so far"), tr("Begin a message with “Remember that”, or write it below.")
        )
        self.text = QLineEdit(
            placeholderText=tr("For example: our financial year ends in March"), maxLength=LONGEST_MEMORY
        )
        self.text.setAccessibleName(tr("Something to remember"))
        self.text.returnPressed.connect(self._save)
        self.add, self.cancel = button(tr("Add"), self._save), button(tr("Cancel"), self._edit)
        top = row(self.switch, STRETCH, self.room), label(about, "caption", wrap=True)
        layout = column(*top, self._empty, self._page, row(self.text, self.add, self.cancel))
        layout.setStretchFactor(self._empty, 1)
        layout.setStretchFactor(self._page, 1)
        self.setLayout(layout)

    def show_persona(self, persona: Persona) -> None:
        memories = {it.id: it for it in self._assistants.memories(persona.id)}
        if persona.id != self._persona_id or self._editing not in ("", *memories):
            self._edit()
        self._persona_id = persona.id
        for gone in self.rows.keys() - memories.keys():
            discard(self.rows.pop(gone))
        for memory in memories.values():
            if memory.id not in self.rows:
                self.rows[memory.id] = MemoryRow(self._assistants, memory, self._attempt, self._edit)
                self._list.addWidget(self.rows[memory.id])
            self.rows[memory.id].show_memory(memory, in_use=persona.remembers and memory.on)
        self.switch.setChecked(persona.remembers)
        self.room.setText(
            tr("{used:,} of {room:,} characters", used=self._assistants.room_used(persona.id), room=MEMORY_ROOM)
        )
        self._empty.setVisible(not memories)
        self._page.setVisible(bool(memories))

    def _edit(self, memory: Memory | None = None) -> None:
        self._editing = memory.id if memory else ""
        self.text.setText(memory.text if memory else "")
        self.add.setText(tr("Save") if memory else tr("Add"))
        self.cancel.setVisible(memory is not None)
        if memory:
            self.text.setFocus()

    def _save(self) -> None:
        persona_id, memory_id, text = self._persona_id, self._editing, self.text.text()

        async def save() -> None:
            if memory_id:
                await self._assistants.change_memory(memory_id, text=text)
            else:
                await self._assistants.remember(persona_id, text)
            if isValid(self) and self.text.text() == text:  # the dialog may have closed meanwhile
                self._edit()

        self._attempt(save)


class MemoryRow(QFrame):
    def __init__(
        self, assistants: Assistants, memory: Memory, attempt: Attempt, on_edit: Callable[[Memory], None]
    ) -> None:
        super().__init__()
        self._memory = memory
        self.setProperty("look", "card")
        self.on = QCheckBox()
        self.on.setToolTip(tr("Use this memory"))
        self.on.clicked.connect(lambda on: attempt(partial(assistants.change_memory, memory.id, on=on)))
        self.text = label(wrap=True)
        self.edit = icon_button("edit", tr("Edit this memory"), lambda: on_edit(self._memory))
        self.remove = icon_button(
            "trash", tr("Delete this memory"), lambda: attempt(partial(assistants.forget, memory.id))
        )
        line = row(self.on, self.text, self.edit, self.remove, gap=4, margins=(12, 4, 4, 4), grow=self.text)
        self.setLayout(line)

    def show_memory(self, memory: Memory, *, in_use: bool) -> None:
        self._memory = memory
        self.on.setChecked(memory.on)
        self.on.setAccessibleName(memory.text)
        self.text.setText(breakable(memory.text))
        restyle(self.text, "" if in_use else "muted")
