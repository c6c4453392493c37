"""Shows in the chat what was saved to memory, and takes it back."""

from PySide6.QtWidgets import QFrame

from agent.messages import Notice
from desktop import theme
from desktop.actions import Actions
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import IconLabel, breakable, button, label, row
from desktop.words import tr


class MemoryCard(QFrame):
    def __init__(self, session: Session, notice: Notice, actions: Actions) -> None:
        super().__init__()
        self._assistants, self._notice = session.engine.assistants, notice
        self.setProperty("look", "card")
        self.text = label(wrap=True)
        self.undo = button(tr("Undo"), lambda: session.spawn(self._assistants.forget(notice.memory)), "quiet")
        self.manage = button(tr("Memory…"), actions["memory"].trigger, "quiet")
        icon = IconLabel(theme.icon("memory", "accent"))
        line = row(icon, 4, self.text, self.undo, self.manage, gap=4, margins=(12, 4, 4, 4), grow=self.text)
        self.setLayout(line)
        session.assistants_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        assistants = self._assistants
        kept = any(it.id == self._notice.memory for persona in assistants.all for it in assistants.memories(persona.id))
        self.text.setText(breakable(told(self._notice.text)) if kept else tr("Removed from memory."))
        self.undo.setVisible(kept)
