"""Under an answer: copying it, having it again, and what it cost."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QToolButton, QWidget

from agent.models.endpoint import Endpoint
from agent.storage.persona import destination, short_name
from agent.turn import Turn
from desktop.panes.export_menu import offer_export
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    drop_down,
    icon_button,
    literal,
    passing_menu,
    plain_tip,
    row,
)
from desktop.widgets.copying import copied
from desktop.widgets.markdown_view import MarkdownView
from desktop.words import tr

_MODELS_LISTED = 30
Choice = tuple[str, Callable[[], object]]


class TurnFooter(QWidget):
    def __init__(self, session: Session, turn: Turn, answer: Callable[[], MarkdownView]) -> None:
        super().__init__()
        self._session, self._turn, self._answer = session, turn, answer
        self.copy = icon_button("copy", tr("Copy the answer"), lambda: self._pop_up(self.copy, self._copies()))
        self.export: QWidget = icon_button(
            "save", tr("Save the answer…"), lambda: offer_export(session, turn, self.export)
        )
        self.again = icon_button("retry", tr("Answer again"), lambda: self._pop_up(self.again, self._models()))
        self.cost = ElidedLabel("caption", Qt.TextElideMode.ElideRight)
        self.setLayout(row(row(self.copy, self.export, self.again, gap=0), self.cost, STRETCH))

    def refresh(self) -> None:
        requests = [step for step in self._turn.steps.values() if step.kind == "request" and step.outcome == "ok"]
        if not requests:
            return
        read, written = sum(it.tokens_in for it in requests), sum(it.tokens_out for it in requests)
        seconds = sum(it.seconds for it in self._turn.steps.values() if not it.parent or it.kind == "tool")
        last = requests[-1]
        speed = last.tokens_out / max(last.seconds - last.seconds_to_first_token, 0.001)
        facts = [
            short_name(last.title),
            tr("{read:,} in, {written:,} out", read=read, written=written),
            tr("{seconds:.1f} s", seconds=seconds),
        ]
        if last.tokens_out >= 20 and last.seconds_to_first_token:  # fewer arrive as one piece
            facts.insert(2, tr("{speed:,.0f} tokens/s", speed=speed))
        self.cost.setText(" · ".join(facts))
        self.cost.setToolTip(
            plain_tip(tr("The model read {read:,} tokens and wrote {written:,}.", read=read, written=written))
        )

    def _copies(self) -> Iterable[Choice]:
        clipboard = QGuiApplication.clipboard()
        yield tr("Copy as text"), lambda: clipboard.setMimeData(copied(self._answer().document()))
        yield tr("Copy as Markdown"), lambda: clipboard.setText(self._turn.reply.text)

    def _models(self) -> Iterable[Choice]:
        session = self._session
        own = destination(session.chat.workspace.options, session.engine.settings)
        yield tr("Answer again"), partial(session.answer_again, self._turn)
        for server in session.engine.settings.servers:
            place = Endpoint(server.url).authority or tr("built in")
            for name in server.models[:_MODELS_LISTED]:
                if (server.url, name) != own:
                    yield (
                        tr("With {name} ({place})", name=short_name(name), place=place),
                        partial(session.answer_again, self._turn, server.url, name),
                    )

    def _pop_up(self, button: QToolButton, choices: Iterable[Choice]) -> None:
        if len(choices := list(choices)) == 1:
            choices[0][1]()
            return
        menu = passing_menu(self)
        for text, choose in choices:
            menu.addAction(literal(text), choose)
        drop_down(menu, button)
