"""The user's question: editing it, and going between its versions."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from agent.turn import Turn
from desktop.panes.question_box import QuestionBox
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    button,
    column,
    discard,
    frame,
    icon_button,
    label,
    row,
    takes_escape,
)
from desktop.widgets.flow_text import FlowText
from desktop.words import tr


class QuestionView(QWidget):
    def __init__(self, session: Session, turn: Turn) -> None:
        super().__init__()
        self._session, self._turn = session, turn
        self.text = FlowText()
        self.box: QuestionBox | None = None
        self._editor: QFrame | None = None
        self._natural_width = 0
        self._bubble = frame(row(self.text, margins=(16, 8, 16, 8)), "bubble")
        self.edit = icon_button("edit", tr("Edit the question"), self.start_editing)
        self._shown = frame(row(STRETCH, row(self.edit), self._bubble, gap=4))
        self._layout = column(self._shown, gap=0, margins=(0, 0, 8, 8))
        self.setLayout(self._layout)
        self.setMinimumWidth(1)

        versions = [it.id for it in session.chat.versions(turn)]
        if len(versions) > 1:
            at = versions.index(turn.id)
            self.previous = icon_button(
                "left", tr("Previous version"), partial(session.choose_version, versions[at - 1])
            )
            self.next = icon_button("right", tr("Next version"), lambda: session.choose_version(versions[at + 1]))
            self.previous.setEnabled(at > 0)
            self.next.setEnabled(at + 1 < len(versions))
            self.count = label(f"{at + 1} / {len(versions)}", "caption")
            self._layout.addLayout(row(STRETCH, self.previous, self.count, self.next, gap=0))

    def show_question(self, question: str) -> None:
        self.text.append_plain(question)
        self._natural_width = max(map(self.text.fontMetrics().horizontalAdvance, question[:2000].split("\n"))) + 36
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def event(self, event: QEvent) -> bool:
        is_editing = isinstance(event, QKeyEvent) and self._editor is not None
        return (is_editing and takes_escape(event, self._stop_editing)) or super().event(event)

    def _fit(self) -> None:
        self._bubble.setFixedWidth(min(self._natural_width, max(int(self.width() * 0.85) - 24, 60)))

    def start_editing(self) -> None:
        if self._editor:
            return
        self.box = QuestionBox()
        self.box.set_question(self._turn.question_parts)
        self.box.submitted.connect(self._send)
        note = label(tr("The earlier version is kept."), "caption", wrap=True)
        buttons = row(
            4, note, button(tr("Cancel"), self._stop_editing), button(tr("Send"), self._send, "primary"), grow=note
        )
        self._editor = frame(column(self.box, buttons, margins=12), "composer")
        self._layout.insertWidget(0, self._editor)
        self._editor.show()
        self._shown.hide()
        self.box.setFocus()

    def _stop_editing(self) -> None:
        if self._editor:
            self.window().setFocus()
            discard(self._editor)
        self._editor = self.box = None
        self._shown.show()

    def _send(self) -> None:
        if self.box and self.box.toPlainText().strip():
            self.window().setFocus()
            self._session.edit(self._turn, self.box.get_parts())
