"""The middle of the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from agent.events import BranchChosen, Event, FileChanged, FileRemoved, TurnFinished, TurnStarted
from desktop import theme
from desktop.actions import EXPORTS, Actions
from desktop.engine_words import told
from desktop.panes.composer import Composer
from desktop.panes.model_bar import ModelBar
from desktop.panes.transcript import Transcript
from desktop.panes.welcome import Welcome
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    IconLabel,
    button,
    centred,
    column,
    frame,
    icon_button,
    label,
    row,
)
from desktop.words import tr

if TYPE_CHECKING:
    from desktop.panes.chat_find import ChatFind


class ChatPane(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.model_bar = ModelBar(session, actions)
        self.welcome = Welcome(session, actions)
        self.transcript = Transcript(session, actions)
        self.composer = Composer(session, actions)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.transcript)

        self.problem = label(wrap=True)
        dismiss = icon_button("close", tr("Dismiss"), lambda: self.banner.hide())
        line = row(
            IconLabel(theme.icon("alert", "warning")), self.problem, dismiss, margins=(20, 8, 8, 8), grow=self.problem
        )
        self.banner = frame(line, "banner")
        self._deleted = ElidedLabel()
        self.undo = button(tr("Undo"), session.keeper.undo)
        self._undo_bar = frame(row(self._deleted, STRETCH, self.undo, margins=(20, 4, 8, 4)), "bar")
        self.finder: ChatFind | None = None
        self._bars = column(self.banner, self._undo_bar, gap=0)
        composer = centred(self.composer, theme.SIZE["column"], margins=(16, 4, 16, 16))
        layout = column(self.model_bar, self._bars, self._pages, composer, gap=0, grow=self._pages)
        self.setLayout(layout)
        self.setMinimumWidth(380)
        self.banner.hide()
        self._undo_bar.hide()

        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self._refresh)
        session.keeper.deleting.connect(self._offer_undo)
        session.problem.connect(self.show_problem)
        session.happened.connect(self._on_event)
        session.model_changed.connect(self._refresh)
        session.chat_opened.connect(self._refresh)
        session.options_changed.connect(self._refresh)
        session.libraries.changed.connect(self._refresh)
        session.assistants_changed.connect(self._refresh)
        self._refresh()

    def show_problem(self, text: str) -> None:
        self.problem.setText(told(text))
        self.banner.show()

    def start_find(self) -> None:
        from desktop.panes.chat_find import ChatFind  # start-up can do without it

        if self.finder is None:
            self.finder = ChatFind(self._session, self.transcript.reveal)
            self._bars.addWidget(self.finder)
        self.finder.start()

    def _offer_undo(self, title: str) -> None:
        self._deleted.setText(tr("Deleted “{title}”", title=title))
        self._undo_bar.setVisible(bool(title))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TurnStarted | TurnFinished | BranchChosen):
            self._refresh()
        elif isinstance(event, FileChanged | FileRemoved) and not self._soon.isActive():
            self._soon.start()  # once for all the files of a large folder

    def _refresh(self) -> None:
        chat = self._session.chat
        self._actions["thinking"].setChecked(chat.thinking)
        self._actions["web"].setChecked(chat.workspace.options.web)
        self._actions["every_page"].setChecked(chat.workspace.options.every_page)
        self._actions["research"].setChecked(chat.workspace.options.research)
        self._actions["resume"].setEnabled(bool(chat.research) and not chat.busy)
        self._actions["code_network"].setChecked(chat.workspace.options.network)
        self._actions["run_code"].setChecked(self._session.assistant.runs_code(self._session.engine.settings))
        self._actions["run_code"].setEnabled(self._session.assistant.code is None)
        self._actions["code_network"].setEnabled(
            self._actions["run_code"].isChecked() or chat.workspace.options.network
        )
        self._actions["compare"].setEnabled(bool(chat.files.ready) and not chat.busy)
        for kind in EXPORTS:
            self._actions[f"export_{kind}"].setEnabled(bool(chat.turns))
        self._actions["stop"].setEnabled(chat.busy)
        self._actions["regenerate"].setEnabled(bool(chat.turns) and not chat.busy)
        self._actions["edit_question"].setEnabled(bool(chat.turns) and not chat.busy)
        self._actions["pin_chat"].setChecked(chat.workspace.options.pinned)
        for name in ("rename_chat", "pin_chat", "delete_chat"):
            self._actions[name].setEnabled(bool(chat.info.title))
        self._pages.setCurrentWidget(self.transcript if chat.turns else self.welcome)
        self.welcome.refresh()
        self.composer.refresh()
