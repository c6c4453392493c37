"""The Trace pane: every retrieval, request and tool call of the chat, with exactly what went in and out."""

import asyncio

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QSplitter, QStackedWidget, QTreeWidget, QTreeWidgetItem

from agent.events import BranchChosen, Event, StepFinished, StepOutput, StepStarted, TurnStarted
from agent.messages import Step
from agent.storage.history import StepDetail
from agent.text import one_line
from agent.turn import Turn
from desktop import theme
from desktop.panes.cards import indented
from desktop.panes.code_fold import outcome_of
from desktop.state.session import Session
from desktop.widgets.basics import KEY, STRETCH, column, empty_state, frame, icon_button, plain_tip, row
from desktop.widgets.tabs import Tabs
from desktop.words import number, phrase, tr

_ROOMY = 400
_KINDS = {
    "retrieval": (phrase("Search for “{name}”"), "search", phrase("Query"), phrase("Passages")),
    "request": (phrase("Request to {name}"), "model", phrase("Request"), phrase("Reply")),
    "tool": (phrase("Call {name}"), "tool", phrase("Arguments"), phrase("Result")),
}


class TracePane(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._items: dict[str, QTreeWidgetItem] = {}
        self._followed: QTreeWidgetItem | None = None
        self._detail = StepDetail()
        self._fetching: asyncio.Task[None] | None = None

        self.tree = QTreeWidget()
        self.tree.setAccessibleName(tr("Trace"))
        self.tree.setUniformRowHeights(True)
        self.tree.setIndentation(12)
        self.tree.setHeaderLabels([tr("Step"), tr("Time"), tr("Tokens")])
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setResizeContentsPrecision(0)  # only the rows in view are measured
        for figures in (1, 2):
            header.setSectionResizeMode(figures, QHeaderView.ResizeMode.ResizeToContents)
        self.sides = Tabs(tr("Input"), tr("Output"))
        self.text = QPlainTextEdit(readOnly=True, placeholderText=tr("Select a step to see what went in and out."))
        self.text.setFont(theme.font("caption", mono=True))
        self.text.setAccessibleName(tr("Details of the step"))
        self.text.setAcceptDrops(False)
        copy = icon_button("copy", tr("Copy"), lambda: QGuiApplication.clipboard().setText(self._shown))
        self._split = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self._split.addWidget(frame(column(self.tree, margins=(8, 0, 4, 0))))
        self._split.addWidget(frame(column(row(self.sides, STRETCH, copy), self.text, gap=4, margins=8)))
        self._split.setSizes([400, 600])
        advice = tr("Ask a question. Each search, request and tool call will appear here as it happens.")
        self.addWidget(empty_state("tool", tr("Nothing has run yet"), advice))
        self.addWidget(self._split)

        self.tree.currentItemChanged.connect(self._select)
        self.sides.changed.connect(self._show_detail)
        session.chat_opened.connect(self._load)
        session.happened.connect(self._on_event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tree.setColumnHidden(2, self.width() < theme.scaled(_ROOMY))  # the names matter more than the tokens

    def showEvent(self, event: QShowEvent) -> None:
        if not self._items:
            self._load()

    @property
    def _shown(self) -> str:
        return self._detail[self.sides.current]

    def _load(self) -> None:
        """The tree is built only once the pane is looked at."""
        self._items.clear()
        self._followed = None
        self.tree.clear()
        self._select()
        for turn in self._session.chat.turns if self.isVisible() else ():
            for step in turn.steps.values():
                self._show(turn, step)
        self.setCurrentIndex(bool(self._items))
        self.tree.scrollToBottom()

    def _on_event(self, event: Event) -> None:
        if not (self._items or self.isVisible()):
            return
        if isinstance(event, StepOutput):
            self._follow(event)
        elif isinstance(event, BranchChosen):
            self._load()
        elif isinstance(event, TurnStarted) and self.tree.topLevelItemCount() >= len(self._session.chat.turns):
            self._load()  # a turn was replaced
        elif isinstance(event, StepStarted | StepFinished):
            bar = self.tree.verticalScrollBar()
            at_end = bar.value() == bar.maximum()
            self._show(self._session.chat.turns[-1], event.step)
            if at_end:
                self.tree.scrollToBottom()
            self.setCurrentWidget(self._split)
            if self.tree.currentItem() is self._items[event.step.id]:
                self._select()

    def _follow(self, printed: StepOutput) -> None:
        """A step that starts to print is brought up, unless the user is looking at another."""
        item, chosen = self._items.get(printed.step_id), self.tree.currentItem()
        if item and item is not chosen and chosen in (None, self._followed):
            self._followed = item
            self.sides.choose(1)
            self.tree.setCurrentItem(item)
        elif item is chosen and self._fetching and self._fetching.done():
            self._detail = self._detail._replace(output=self._detail.output + printed.text)
            if self.sides.current == 1:
                bar = self.text.verticalScrollBar()
                at_end = bar.value() == bar.maximum()
                cursor = QTextCursor(self.text.document())
                cursor.movePosition(QTextCursor.MoveOperation.End)
                cursor.insertText(printed.text)
                if at_end:
                    bar.setValue(bar.maximum())

    def _show(self, turn: Turn, step: Step) -> None:
        if turn.id not in self._items:
            self._items[turn.id] = question = QTreeWidgetItem(self.tree, [one_line(turn.question, 200)])
            question.setFont(0, theme.font(bold=True))
            question.setFirstColumnSpanned(True)
        if step.id not in self._items:
            parent = self._items[step.parent or turn.id]
            self._items[step.id] = QTreeWidgetItem(parent)
            parent.setExpanded(True)
        item = self._items[step.id]
        wording, icon, *_ = _KINDS[step.kind]
        went_wrong = step.outcome not in (None, "ok")
        item.setData(0, KEY, (step.id, step.kind))
        item.setIcon(0, theme.icon("alert", "warning") if went_wrong else theme.icon(icon))
        item.setText(0, tr(wording, name=step.title) + (f" ({outcome_of(step.outcome)})" if went_wrong else ""))
        item.setToolTip(0, plain_tip(item.text(0)))
        item.setText(1, _duration(step.seconds) if step.outcome else tr("running…"))
        item.setText(2, " → ".join(number(count) for count in (step.tokens_in, step.tokens_out) if count))

    def _select(self) -> None:
        async def fetch(step_id: str) -> None:
            chat = self._session.chat
            detail = await chat.step_detail(step_id)
            printed = chat.turns[-1].printed.get(step_id)
            self._detail = detail._replace(output="".join(printed)) if printed else detail
            self._show_detail()

        if self._fetching:
            self._fetching.cancel()
        item = self.tree.currentItem()
        if chosen := item and item.data(0, KEY):
            self.sides.rename(*map(tr, _KINDS[chosen[1]][2:]))
            self._fetching = self._session.spawn(fetch(chosen[0]))
        else:
            self._detail = StepDetail()
            self._show_detail()

    def _show_detail(self) -> None:
        self.text.setPlainText(indented(self._shown))


def _duration(seconds: float) -> str:
    return tr("{ms:.0f} ms", ms=seconds * 1000) if seconds < 1 else tr("{seconds:.1f} s", seconds=seconds)
