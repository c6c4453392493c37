"""The welcome view's card for someone with no model: one click gets one."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from agent.models.builtin.catalogue import memory_gb, recommended
from desktop import theme
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, IconLabel, button, column, label, progress_bar, row
from desktop.widgets.fields import Status
from desktop.widgets.reflowing import Reflowing
from desktop.words import tr


class ModelOffer(QFrame):
    def __init__(self, session: Session, set_up: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._offer = session, recommended(memory_gb())
        self.setProperty("look", "card")
        self.status = Status("muted")
        self._bar = progress_bar()
        self.get = button("", lambda: session.models.get(self._offer))
        self.set_up = button(tr("Other models and servers…"), set_up, "quiet")
        title = label(tr("Add a model for written answers"), "strong", wrap=True)
        words = column(
            title, self.status, self._bar, 4, Reflowing(row(self.get, STRETCH), row(self.set_up, STRETCH)), gap=4
        )
        line = row(column(IconLabel(theme.icon("model", "accent"), 24), STRETCH), words, gap=12, margins=16, grow=words)
        self.setLayout(line)
        session.models.downloads.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        offer, state = self._offer, self._session.models.downloads.state(self._offer)
        idle = tr("It runs on this computer and needs no key. Until then, a question finds the best passages.")
        self.status.say(
            state.problem or (f"{offer.name}: {state.text}" if state.text else idle), "bad" if state.problem else ""
        )
        self._bar.setVisible(state.stage == "running")
        self._bar.setValue(round(state.share * 100))
        verbs = {"running": tr("Pause"), "paused": tr("Resume"), "ready": tr("Use {name}", name=offer.name)}
        self.get.setText(
            verbs.get(state.stage, tr("Get {name} ({gigabytes} GB)", name=offer.name, gigabytes=offer.gigabytes))
        )
