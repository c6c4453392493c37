"""A question and all that came of it."""

import time
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from agent.events import Delta, Event, MessageSet, PromptProgress, StepStarted, TurnFinished, Waiting
from agent.messages import (
    Citation,
    Compaction,
    Comparison,
    Message,
    Notice,
    Picture,
    Quote,
    Research,
    Step,
    ToolCall,
    ToolResult,
)
from agent.turn import Turn
from desktop.actions import Actions
from desktop.engine_words import told
from desktop.panes.blocks import BlocksView, Thumbnails
from desktop.panes.cards import ApprovalCard, CallFold, NoticeCard, search_fold
from desktop.panes.code_fold import CodeFold
from desktop.panes.memory_card import MemoryCard
from desktop.panes.question_view import QuestionView
from desktop.panes.quotes import quoted_passages
from desktop.panes.reply_view import ReplyView
from desktop.panes.research_card import ResearchCard, StepList, call_fold
from desktop.panes.turn_footer import TurnFooter
from desktop.state.session import Approval, Session
from desktop.widgets.basics import column, discard, label, row
from desktop.widgets.flow_text import FlowText
from desktop.widgets.rows import Fold, RowButton
from desktop.words import phrase, tr

_FRAME_SECONDS = 0.02
_SLOW_MS = 1_500
_MOST_NOTICES = 4  # in research, any more from tools stay with their steps
_DOING = {
    "retrieval": phrase("Searching your files"),
    "request": phrase("The model is reading"),
    "tool": phrase("Running a tool"),
}


class TurnView(QWidget):
    def __init__(self, session: Session, actions: Actions, turn: Turn, *, live: bool) -> None:
        super().__init__()
        self.turn = turn
        self.replies: dict[str, ReplyView] = {}
        self._session, self._actions, self._live = session, actions, live
        self._calls: dict[str, CallFold | CodeFold] = {}
        self.search: Fold | None = None
        self.research: ResearchCard | None = None
        self.steps: StepList | None = None
        self._progress = Research("")
        self._request_is_aside = False
        self.notices: list[NoticeCard] = []
        self._approvals: dict[Approval, ApprovalCard] = {}
        self._doing, self._since = tr("Working"), time.monotonic()

        self._rows = column(gap=4)
        self.status = label("", "muted", wrap=True)
        self.question = QuestionView(session, turn)
        self.footer = TurnFooter(session, turn, lambda: self.replies[turn.reply.id].answer)
        footer = row(8, self.status, self.footer, gap=0)
        footer.setStretch(1, 1)
        footer.setStretch(2, 1)
        footer.addStrut(32)  # the same height while streaming and after, so that nothing jumps
        self.uncited = RowButton(tr("This answer cites nothing."), "info")
        self.uncited.set_remark(tr("Show the closest passage"), ink="accent")
        self.uncited.clicked.connect(lambda: session.sources.show_closest(turn.reply.text, turn.passages))
        self.setLayout(column(self._rows, self.uncited, footer, gap=4))

        self._redraw = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._redraw.timeout.connect(self._draw_draft)
        self._next_redraw = 0.0
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._show_status)
        if live:
            session.forms.changed.connect(self._show_status)
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(self._offer_passages)
        for message in turn.messages.values():
            self._show(message)
        if not live and not turn.answered and not any(notice.mend or notice.error for notice in turn.all(Notice)):
            self._show(Message("notice", (Notice(tr("Quire closed before this reply was finished."), mend="retry"),)))
        self._draw_draft()
        self._show_footer()

    def apply(self, event: Event) -> None:
        if isinstance(event, Delta):
            if not self._redraw.isActive():
                self._redraw.start(int(max(self._next_redraw - time.monotonic(), 0) * 1000))
        elif isinstance(event, MessageSet):
            self._show(event.message)
        elif isinstance(event, Waiting):
            self._begin(told(event.reason))
        elif isinstance(event, PromptProgress) and not self._request_is_aside:
            self._doing = tr("The model is reading: {share:.0%}", share=event.share)
            self._show_status()
        elif isinstance(event, StepStarted):
            self._request_is_aside = self._is_aside(event.step)
            if not self._request_is_aside:
                self._begin(tr(_DOING[event.step.kind]))
        elif isinstance(event, TurnFinished):
            self._live = False
            for message_id, view in self.replies.items():
                view.settle(self.turn.messages[message_id], checked=True)
            self._show_footer()

    def retire(self) -> None:
        """A mend is offered only for the last turn."""
        for notice in self.notices:
            notice.hide_mends()

    def show_approvals(self, approvals: list[Approval]) -> None:
        for approval in set(self._approvals) - set(approvals):
            discard(self._approvals.pop(approval))
        for approval in approvals:
            if approval not in self._approvals:
                self._approvals[approval] = ApprovalCard(approval)
                self._rows.addWidget(self._approvals[approval])
        self._begin(tr(_DOING["tool"]))

    def _is_aside(self, step: Step) -> bool:
        """A tool or a comparison that makes many requests says itself how far it has got."""
        return step.kind == "request" and bool(step.parent or self.turn.all(Comparison))

    def _show(self, message: Message) -> None:
        if pictures := message.all(Picture):  # above the question, which they came with
            self._rows.insertWidget(0, Thumbnails(self._session, pictures, from_user=True))
        if message.role == "user":
            self._rows.addWidget(self.question)
            self.question.show_question(message.text)
        elif message.all(Quote):
            self._rows.addWidget(quoted_passages(self._session, message.passages))
            return
        for progress in message.all(Research):
            self._show_research(progress)
        if self.steps and self._belongs_to_step(message, self.steps):
            self._show_step(message, self.steps)
            return
        if message.role == "context" and any(passage.sent for passage in message.passages):
            self.search = search_fold(self._session, message.passages)
            self._rows.addWidget(self.search)
            self._slow.start()
        elif message.role == "assistant":
            if message.text or message.reasoning or message.id in self.replies:
                self._reply(message.id).settle(message, checked=not self._live)
            for call in message.all(ToolCall):
                if call.id not in self._calls:
                    self._calls[call.id] = call_fold(self._session, call)
                    self._rows.addWidget(self._calls[call.id])
        for result in message.all(ToolResult):
            (fold := self._calls[result.call_id]).finish(result)
            if result.blocks:  # under their own call, whichever finished first
                self._rows.insertWidget(self._rows.indexOf(fold) + 1, BlocksView(self._session, result.blocks))
        for notice in message.all(Notice):
            if notice.memory:
                self._rows.addWidget(MemoryCard(self._session, notice, self._actions))
                continue
            # To try research again from its start would throw its work away.
            self.notices.append(NoticeCard(notice, self._actions, resumes=bool(self.research)))
            self._rows.addWidget(self.notices[-1])
        for plan in message.all(Compaction):
            if self.research and self._progress.condensed:
                self.research.show_notes(plan.summary)
            elif plan.summary:
                self._rows.addWidget(
                    Fold(tr("The summary it was given"), "file", partial(FlowText, plan.summary, "body"))
                )

    def _show_research(self, progress: Research) -> None:
        if not self.research:
            self.research = ResearchCard(self._session, self._actions)
            self.steps = StepList(self._session, self._actions)
            self._rows.addWidget(self.research)
            self._rows.addWidget(self.steps)
            self.steps.set_live(self._live)
        self._progress = progress
        self.research.show_progress(progress, live=self._live, answered=self.turn.answered)

    def _belongs_to_step(self, message: Message, steps: StepList) -> bool:
        crowded = len(self.notices) >= _MOST_NOTICES and bool(steps.open_calls)
        remarks = [it for it in message.all(Notice) if not (it.error or it.mend or it.memory)]
        return bool(message.all(ToolCall) or message.all(ToolResult) or (crowded and remarks))

    def _show_step(self, message: Message, steps: StepList) -> None:
        while self.replies:  # it streamed here, before it was known to be no report
            discard(self.replies.popitem()[1])
        steps.add(message)
        if message.role == "assistant":  # below any notices, so that the next reply follows the latest step
            self._rows.removeWidget(steps)
            self._rows.addWidget(steps)
        for result in message.all(ToolResult):
            if result.blocks:  # a plot is not folded away
                self._rows.addWidget(BlocksView(self._session, result.blocks))

    def _reply(self, message_id: str) -> ReplyView:
        if message_id not in self.replies:
            self.replies[message_id] = ReplyView(self._session)
            self._rows.addWidget(self.replies[message_id])
        return self.replies[message_id]

    def _draw_draft(self) -> None:
        draft = self.turn.draft and self.turn.draft.message()
        if draft and draft.parts:
            started = time.monotonic()
            self._begin("")
            self._reply(draft.id).stream(draft)
            # A block that is slow to draw is drawn less often, which leaves the window time to respond.
            self._next_redraw = started + min(max(_FRAME_SECONDS, (time.monotonic() - started) * 3), 0.3)

    def _offer_passages(self) -> None:
        """While a slow model reads them, so can the user."""
        if self._live and self.search and not (self.replies or self._calls or self.research):
            self.search.header.setChecked(True)

    def _begin(self, doing: str) -> None:
        self._doing, self._since = doing, time.monotonic()
        self._show_status()

    def _show_status(self) -> None:
        seconds = round(time.monotonic() - self._since)
        doing = tr("Waiting for you") if self._session.waits_for_user(self._session.chat.id) else self._doing
        doing += "…" * doing[-1:].isalpha()
        self.status.setText(
            "  ·  ".join([doing, tr("{seconds} s", seconds=seconds)]) if doing and seconds > 1 else doing
        )

    def _show_footer(self) -> None:
        answered = (
            not self._live and bool(self.turn.reply.text) and not (self.research and self.turn.reply.all(ToolCall))
        )
        self.status.setVisible(self._live)
        self.uncited.setVisible(answered and bool(self.turn.passages) and not self.turn.all(Citation))
        self.footer.setVisible(answered)
        if answered:
            self.footer.refresh()
        self._show_status()
        if self.steps:
            self.steps.set_live(self._live)
            self._show_research(self._progress)
        if self._live:
            self._clock.start()
        else:
            self._clock.stop()
            for call_id in self._calls.keys() - {result.call_id for result in self.turn.all(ToolResult)}:
                self._calls[call_id].finish(ToolResult("", "interrupted"))
