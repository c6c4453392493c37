"""The bar above the chat: which assistant and model answer, and where the model runs."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from agent.events import BranchChosen, StepFinished, TurnFinished
from agent.messages import ChatOptions
from agent.models.endpoint import BUILT_IN, Endpoint
from agent.storage.persona import destination, has_usable_model, short_name
from desktop import theme
from desktop.actions import Actions
from desktop.panes.assistant_picker import AssistantPicker
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    IconLabel,
    action_button,
    button,
    drop_down,
    literal,
    plain_tip,
    row,
)
from desktop.widgets.meter import Meter
from desktop.words import tr

_MODELS_LISTED = 30
_FIRST_PROBE_DELAY_MS = 300  # the HTTP client loads after the first paint
_ROOMY, _ROOM_FOR_FIGURES = 640, 460


class ModelBar(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._set_up = session, actions["set_up_model"]
        self._remote_hosts: dict[tuple[str, str], str | None] = {}
        """By server and model, the last result of `Engine.find_remote_host`."""
        self._probe_timer = QTimer(self, singleShot=True)
        self._probe_timer.timeout.connect(lambda: session.spawn(self._probe_host(session.chat.workspace.options)))
        self._probe_timer.start(_FIRST_PROBE_DELAY_MS)
        self.setProperty("look", "bar")
        self.setFixedHeight(48)
        self.assistant = AssistantPicker(session, actions)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.picker: QPushButton = button("", lambda: drop_down(self.menu, self.picker), "quiet", "down")
        self.picker.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.picker.setAccessibleDescription(tr("Choose a model"))
        self._badge_icon = IconLabel(theme.icon("computer"))
        self.badge = ElidedLabel("caption", Qt.TextElideMode.ElideRight)
        self.meter = Meter()
        actions["side_panel"].setIcon(theme.icon("panel"))
        panel = action_button(actions["side_panel"])
        who = self.assistant, self.picker, 4, self._badge_icon, self.badge
        self.setLayout(row(*who, STRETCH, self.meter, panel, gap=4, margins=(12, 0, 8, 0)))
        for changed in (session.model_changed, session.chat_opened, session.options_changed, session.consents.changed):
            changed.connect(self._refresh)
            changed.connect(lambda: self._probe_timer.start(0))
        session.happened.connect(lambda event: self._probe_timer.start(0) if isinstance(event, TurnFinished) else None)
        session.chat_opened.connect(self._measure)
        session.happened.connect(lambda it: self._measure() if isinstance(it, StepFinished | BranchChosen) else None)
        self._refresh()
        self._measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.assistant.show_name(self.width() > theme.scaled(_ROOMY))
        self._measure()

    def _measure(self) -> None:
        steps = (step for turn in reversed(self._session.chat.turns) for step in reversed(turn.steps.values()))
        last = next((step for step in steps if step.window), None)
        self.meter.setVisible(last is not None)
        self.meter.show_figures(self.width() > theme.scaled(_ROOM_FOR_FIGURES))
        if last:
            self.meter.set_level(last.tokens_in + last.tokens_out, last.window)

    async def _probe_host(self, options: ChatOptions) -> None:
        engine = self._session.engine
        url, name = destination(options, engine.settings)
        if name and url != BUILT_IN:
            self._remote_hosts[url, name] = await engine.find_remote_host(replace(options, model=(url, name)))
        self._refresh()

    def _refresh(self) -> None:
        settings, options = self._session.engine.settings, self._session.chat.workspace.options
        url, model = destination(options, settings)
        self.picker.setText(literal(short_name(model)) or tr("No model"))
        endpoint, remote_host = Endpoint(url), self._remote_hosts.get((url, model))
        if not model:
            icon, text, tip = "computer", tr("On this computer · search only"), tr("Nothing leaves this computer.")
        elif not has_usable_model(options, settings):
            icon, text, tip = (
                "alert",
                tr("No longer set up"),
                tr("Nothing is sent until you choose a model for this chat."),
            )
        elif url == BUILT_IN:
            icon, text = "computer", tr("On this computer · built in")
            tip = tr("The model reads your questions and passages inside Quire.")
        elif remote_host is None and endpoint.runs_here(model):
            icon, text = "info", tr("Not checked yet · {host}", host=endpoint.authority)
            tip = tr(
                "The server at {host} has not yet said whether it runs this model on this computer.",
                host=endpoint.authority,
            )
        elif remote_host == "":
            icon, text = "computer", tr("On this computer · {host}", host=endpoint.authority)
            tip = tr(
                "Your questions and passages go to the server at {host}, on this computer.", host=endpoint.authority
            )
        else:
            icon, host = "cloud", remote_host or endpoint.authority
            text = (
                tr("Elsewhere · through {host}", host=host)
                if endpoint.is_local and host == endpoint.authority
                else tr("Elsewhere · {host}", host=host)
            )
            tip = tr(
                "Your questions, and passages from your files, leave this computer by way of {host}.",
                host=endpoint.authority,
            )
        if model and (options.web or options.research):
            tip += "\n" + tr("The web is on, so searches and the addresses of pages leave this computer.")
        self._badge_icon.icon = theme.icon(icon, {"computer": "good", "info": "muted"}.get(icon, "warning"))
        self.badge.setText(text)
        self.badge.setToolTip(plain_tip(tip))
        self.update()

    def _fill_menu(self) -> None:
        settings = self._session.engine.settings
        in_use = destination(self._session.chat.workspace.options, settings)
        self.menu.clear()
        for server in settings.servers:
            self.menu.addAction(Endpoint(server.url).authority or tr("Built in")).setEnabled(False)
            for name in server.models[:_MODELS_LISTED]:
                action = self.menu.addAction(
                    literal(short_name(name)), partial(self._session.models.switch, server, name)
                )
                action.setCheckable(True)
                action.setChecked((server.url, name) == in_use)
            self.menu.addSeparator()
        self.menu.addAction(self._set_up)
