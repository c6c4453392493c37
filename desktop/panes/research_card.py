"""A run of research: a card with its plan and progress, and its steps, of which only the latest are shown."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from agent.messages import Message, Notice, Research, ToolCall, ToolResult
from agent.research import progress_line
from desktop import theme
from desktop.actions import Actions
from desktop.engine_words import told
from desktop.panes.cards import CallFold, NoticeCard
from desktop.panes.code_fold import CodeFold, code_of
from desktop.panes.reply_view import ReplyView
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    IconLabel,
    breakable,
    button,
    column,
    discard,
    frame,
    label,
    progress_bar,
    row,
)
from desktop.widgets.flow_text import FlowText
from desktop.widgets.rows import Fold, RowButton
from desktop.words import tr

_LATEST = 3


class ResearchCard(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._session = session
        self._shown: tuple[object, ...] = ()
        self._notes = ""
        self.title = ElidedLabel("strong", Qt.TextElideMode.ElideRight)
        self.progress = label("", "caption", wrap=True)
        self.budget = button(tr("Budget…"), actions["research_budget"].trigger, "quiet")
        self.wrap_up = button(tr("Wrap up"), lambda: session.chat.wrap_up())
        self.wrap_up.setToolTip(tr("Write the report now, from what has been found so far"))
        self.notes = Fold("", "file", lambda: FlowText(self._notes, "body", muted=True))
        self.plan: QWidget = QWidget()
        self._bar = progress_bar()
        heading = row(IconLabel(theme.icon("research", "accent")), self.title, STRETCH, self.budget, self.wrap_up)
        heading.addStrut(32)  # the same height once the buttons have gone
        self._body = column(heading, self.plan, self._bar, self.progress, margins=(8, 0, 8, 4))
        self.setLayout(column(self._body, self.notes, gap=0, margins=8))
        self.notes.hide()

    def show_progress(self, research: Research, *, live: bool, answered: bool) -> None:
        budget, working = self._session.engine.settings, live and not research.ending
        doing = tr("Researching") if working else tr("Writing the report")
        self.title.setText(doing if live else tr("Research") if answered else tr("Research, unfinished"))
        self.progress.setText(told(progress_line(research, budget if live else None)))
        self.notes.header.setText(tr("Notes that stand for {n} step(s)", "", research.condensed))
        spent = (
            research.steps / budget.research_steps,
            research.seconds / 60 / budget.research_minutes,
            research.tokens / budget.research_tokens,
        )
        self._bar.setValue(round(min(max(spent), 1) * 100))
        self._bar.setVisible(live)
        self.wrap_up.setVisible(working)
        self.budget.setVisible(working)
        if self._shown != (shown := (research.plan, research.done, working)):
            self._shown = shown
            self._show_plan(research, working)

    def show_notes(self, notes: str) -> None:
        self._notes = notes
        self.notes.show()
        self.notes.refresh()

    def _show_plan(self, research: Research, working: bool) -> None:
        items = column(gap=4)
        for at, item in enumerate(research.plan):
            current = working and at == research.done
            icon = ("check", "good") if at < research.done else ("right", "accent") if current else ("dash", "muted")
            line = row(IconLabel(theme.icon(*icon)), label(breakable(item), "" if current else "muted", wrap=True))
            line.setStretch(1, 1)
            items.addLayout(line)
        discard(self.plan)
        self.plan = frame(items)
        self._body.insertWidget(1, self.plan)
        self.plan.setVisible(bool(research.plan))


class StepView(QWidget):
    """A reply with calls, and what came of them."""

    def __init__(self, session: Session, actions: Actions, reply: Message) -> None:
        super().__init__()
        self._actions = actions
        self.calls = {call.id: call_fold(session, call) for call in reply.all(ToolCall)}
        self._rows = column(*self.calls.values(), gap=4)
        self.setLayout(self._rows)
        if reply.text or reply.reasoning:
            self._rows.insertWidget(0, said := ReplyView(session))
            said.settle(reply, checked=True)

    def add(self, message: Message) -> None:
        for result in message.all(ToolResult):
            self.calls[result.call_id].finish(result)
        for notice in message.all(Notice):
            self._rows.addWidget(NoticeCard(notice, self._actions))


class StepList(QWidget):
    """A step has rows only while it is shown, so a hundred cost no more than three."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self.views: dict[int, StepView] = {}
        self._make_view = partial(StepView, session, actions)
        self._steps: list[list[Message]] = []
        self._latest = 0
        self.earlier = RowButton("", "text")
        self.earlier.setCheckable(True)
        self.earlier.toggled.connect(self._refresh)
        self._rows = column(self.earlier, gap=4)
        self.setLayout(self._rows)
        self._refresh()

    @property
    def open_calls(self) -> list[str]:
        step = self._steps[-1] if self._steps else []
        finished = {result.call_id for message in step for result in message.all(ToolResult)}
        return [call.id for message in step for call in message.all(ToolCall) if call.id not in finished]

    def add(self, message: Message) -> None:
        if message.role != "assistant":
            self._steps[-1].append(message)
            if view := self.views.get(len(self._steps) - 1):
                view.add(message)
            return
        if self._steps and self._steps[-1][0].id == message.id:  # again, with its citations checked
            self._steps.pop()
            self._drop(len(self._steps))
        self._steps.append([message])
        self._refresh()

    def set_live(self, live: bool) -> None:
        self._latest = _LATEST * live
        if not live and self.open_calls:
            self.add(Message("tool", tuple(ToolResult("", "interrupted", call_id=it) for it in self.open_calls)))
        self._refresh()

    def _refresh(self) -> None:
        folded = max(len(self._steps) - self._latest, 0)
        self.earlier.setText(tr("{n} earlier step(s)", "", folded) if self._latest else tr("{n} step(s)", "", folded))
        self.earlier.setVisible(folded > 0)
        first = 0 if self.earlier.isChecked() else folded
        for at in [at for at in self.views if at < first]:
            self._drop(at)
        for at, (reply, *rest) in enumerate(self._steps[first:], first):
            if at not in self.views:
                self.views[at] = view = self._make_view(reply)
                self._rows.insertWidget(1 + at - first, view)
                for message in rest:
                    view.add(message)

    def _drop(self, at: int) -> None:
        if view := self.views.pop(at, None):
            self._rows.removeWidget(view)
            discard(view)


def call_fold(session: Session, call: ToolCall) -> CallFold | CodeFold:
    return (CodeFold if code_of(call) else CallFold)(session, call)
