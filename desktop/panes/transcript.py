"""The turns of the chat on screen, in a column that follows the stream until the user scrolls up.

Only a run of turns near what is on screen has widgets. More are made as the user scrolls towards them.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget
from shiboken6 import isValid

from agent.events import BranchChosen, Event, TurnStarted
from agent.turn import Turn
from desktop import theme
from desktop.actions import Actions
from desktop.panes.consent_card import ConsentCard
from desktop.panes.form_card import FormCards
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, centred, column, discard, frame
from desktop.widgets.flow_text import FlowText

if TYPE_CHECKING:
    from desktop.panes.turn_view import TurnView

_TURNS_AT_FIRST = 6
_TURNS_BEHIND_A_NEW_ONE = 12
_MOST_TURNS = 40


class Transcript(QScrollArea):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__(widgetResizable=True)
        self.views: list[TurnView] = []
        self._session, self._actions = session, actions
        self._from_bottom: int | None = 0
        """The distance to hold while the content grows: 0 follows the stream, None holds the top."""
        self._first = 0
        """The place among the chat's turns of the first that has a view."""
        self._marked: list[FlowText] = []
        self._anchor: tuple[QWidget, int] | None = None
        """A widget, and how far under the top of the viewport to keep it while others come and go."""
        self._turns = column(gap=16)
        self.forms = FormCards(session)
        self.consent = ConsentCard(session)
        page = frame(column(self._turns, self.consent, self.forms, STRETCH, margins=(0, 24, 0, 8)))
        self._page = frame(centred(page, theme.SIZE["column"], margins=(16, 0, 4, 0)), "page")
        self.setWidget(self._page)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Or the text would wrap anew when the bar appears.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

        self._extending = QTimer(self, singleShot=True)
        self._extending.timeout.connect(self._extend)
        self._page.installEventFilter(self)
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(self._hold_position)
        bar.valueChanged.connect(lambda: self._extending.start())
        bar.sliderReleased.connect(self._extending.start)
        bar.actionTriggered.connect(self._on_user_scroll)
        session.chat_opened.connect(self._load)
        session.turn_requested.connect(self.reveal)
        session.happened.connect(self._apply)
        session.approvals_changed.connect(self._show_approvals)

    def reveal(self, turn: Turn | None, words: str = "", nth: int = 0) -> None:
        """Scroll to a turn, and in it to the `nth` place of `words`."""
        for text in filter(isValid, self._marked):
            text.mark("")
        self._marked = []
        if turn is None or turn not in self._session.chat.turns:
            return
        if all(view.turn is not turn for view in self.views):
            self._load(max(self._session.chat.turns.index(turn) - 1, 0))
        view = next(view for view in self.views if view.turn is turn)
        self._marked = [view.question.text, *(reply.answer for reply in view.replies.values())]
        wordings = (
            [(it, place) for it in self._marked for place in it.mark(wording)] for wording in (words, *words.split())
        )
        self._from_bottom, self._anchor = None, (view, 24)
        if places := next(filter(None, wordings), None):
            text, place = places[min(nth, len(places) - 1)]
            QTimer.singleShot(0, text, lambda: self._keep_at(text, self.height() // 3 - text.cursorRect(place).top()))
        self._hold_position()

    def edit_last_question(self) -> None:
        self.reveal(last := self._session.chat.turns[-1])
        next(view for view in self.views if view.turn is last).question.start_editing()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            QTimer.singleShot(0, self, self._hold_position)
        return super().eventFilter(watched, event)

    @property
    def _has_end(self) -> bool:
        return self._first + len(self.views) >= len(self._session.chat.turns)

    def _load(self, first: int | None = None) -> None:
        turns, self._anchor = self._session.chat.turns, None
        while self.views:
            discard(self.views.pop())
        self._first = max(len(turns) - _TURNS_AT_FIRST, 0) if first is None else first
        for turn in turns[self._first : self._first + _TURNS_AT_FIRST]:
            self._insert(len(self.views), turn)
        self._from_bottom = 0 if first is None else None
        self._show_approvals()
        self._extending.start()

    def _extend(self) -> None:
        """One turn at a time, so that scrolling never waits for more than that."""
        bar, turns, reach = self.verticalScrollBar(), self._session.chat.turns, self.height()
        if not self.views or not self.isVisible() or bar.isSliderDown():
            return
        if self._first and bar.value() < reach:
            self._anchor_to_top()
            self._first -= 1
            self._insert(0, turns[self._first])
            if len(self.views) > _MOST_TURNS:
                discard(self.views.pop())
        elif not self._has_end and bar.maximum() - bar.value() < reach:
            self._anchor_to_top()
            self._insert(len(self.views), turns[self._first + len(self.views)])
            self._show_approvals()
            if len(self.views) > _MOST_TURNS:
                self._first += 1
                discard(self.views.pop(0))
        else:
            return
        self._extending.start(16)

    def _anchor_to_top(self) -> None:
        if self._from_bottom is None and (not self._anchor or abs(self._anchor[1]) > 2 * self.height()):
            tops = ((view, view.mapTo(self.viewport(), QPoint()).y()) for view in self.views)
            self._anchor = min(tops, key=lambda it: abs(it[1]))

    def _keep_at(self, widget: QWidget, top: int) -> None:
        self._anchor = widget, top
        self._hold_position()

    def _insert(self, position: int, turn: Turn) -> None:
        from desktop.panes.turn_view import TurnView  # brings in the Markdown parser, which start-up can do without

        chat = self._session.chat
        is_last = turn is chat.turns[-1]
        view = TurnView(self._session, self._actions, turn, live=is_last and chat.busy)
        if not is_last:
            view.retire()
        self.views.insert(position, view)
        self._turns.insertWidget(position, view)
        view.show()

    def _apply(self, event: Event) -> None:
        turns = self._session.chat.turns
        if isinstance(event, BranchChosen):
            at = next(at for at, turn in enumerate(turns) if turn.id == event.turn_id)
            old = self.views[at - self._first] if 0 <= at - self._first < len(self.views) else None
            top = old.mapTo(self.viewport(), QPoint()).y() if old else 24
            self._load(first := max(at - _TURNS_AT_FIRST // 2, 0))
            self._keep_at(self.views[at - first], top)
        elif isinstance(event, TurnStarted):
            while self.views and self.views[-1].turn.id != turns[-1].parent:
                discard(self.views.pop())
            if self.views:
                self.views[-1].retire()
                self._insert(len(self.views), turns[-1])
                while len(self.views) > _TURNS_BEHIND_A_NEW_ONE:
                    self._first += 1
                    discard(self.views.pop(0))
            else:
                self._load()
            self._from_bottom, self._anchor = 0, None
            self._hold_position()
        elif self.views and self._has_end:
            self.views[-1].apply(event)

    def _show_approvals(self) -> None:
        if self.views and self._has_end and self._session.chat.busy:
            self.views[-1].show_approvals(self._session.approvals)

    def _hold_position(self) -> None:
        bar = self.verticalScrollBar()
        bar.setEnabled(bar.maximum() > 0)
        if self._anchor and isValid(self._anchor[0]):
            bar.setValue(self._anchor[0].mapTo(self._page, QPoint()).y() - self._anchor[1])
        elif self._from_bottom is not None:
            bar.setValue(bar.maximum() - self._from_bottom)

    def _on_user_scroll(self) -> None:
        bar = self.verticalScrollBar()
        self._from_bottom = 0 if bar.sliderPosition() >= bar.maximum() - 4 and self._has_end else None
        if self._anchor and isValid(self._anchor[0]) and self._from_bottom is None:
            self._anchor = self._anchor[0], self._anchor[1] - (bar.sliderPosition() - bar.value())
        else:
            self._anchor = None
