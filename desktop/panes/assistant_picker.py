"""The button in the bar that says which assistant the chat speaks to, and offers the others."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QPushButton

from agent.events import TurnFinished, TurnStarted
from agent.text import one_line
from desktop import theme
from desktop.actions import Actions
from desktop.engine_words import as_shown
from desktop.state.session import Session
from desktop.widgets.basics import drop_down, literal, plain_tip
from desktop.words import tr


class AssistantPicker(QPushButton):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(autoDefault=False)
        self._session, self._actions = session, actions
        self._named = True
        self.setProperty("look", "quiet")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setIcon(theme.icon("assistant", "accent"))
        self.setIconSize(QSize(20, 16))
        self.setAccessibleDescription(tr("Choose an assistant"))
        self.choices = QMenu(self, toolTipsVisible=True)
        self.choices.aboutToShow.connect(self._fill_menu)
        self.clicked.connect(lambda: drop_down(self.choices, self))
        for changed in (session.assistants_changed, session.chat_opened, session.options_changed):
            changed.connect(self._refresh)
        session.happened.connect(lambda it: self._refresh() if isinstance(it, TurnStarted | TurnFinished) else None)
        self._refresh()

    def show_name(self, on: bool) -> None:
        """In a narrow bar the name gives way, so that the badge need not."""
        self._named = on
        self._refresh()

    def _refresh(self) -> None:
        persona = as_shown(self._session.assistant)
        self.setText(literal(one_line(persona.name, 24)) if self._named else "")
        self.setAccessibleName(persona.name)
        self.setToolTip(plain_tip(f"{persona.name}\n{persona.about}".strip()))
        self.setEnabled(not self._session.chat.busy)

    def _fill_menu(self) -> None:
        session = self._session
        self.choices.clear()
        for persona in map(as_shown, session.engine.assistants.all):
            action = self.choices.addAction(literal(persona.name), partial(self._choose, persona.id))
            action.setToolTip(plain_tip(persona.about or persona.name))
            action.setCheckable(True)
            action.setChecked(persona.id == session.assistant.id)
        self.choices.addSeparator()
        self.choices.addActions([self._actions["assistants"], self._actions["memory"]])

    def _choose(self, persona_id: str) -> None:
        if persona_id != self._session.assistant.id:
            self._session.use_assistant(persona_id, self._session.assistant)
