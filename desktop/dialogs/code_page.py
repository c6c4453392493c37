"""The page for running code: its switch, the container engine, and a team's own servers."""

import asyncio
import re
from collections.abc import Coroutine

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from agent.errors import QuireError
from agent.models.endpoint import Endpoint
from agent.sandbox.docker import HOW_TO_GET, Docker
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, progress_bar, row
from desktop.widgets.fields import Status
from desktop.words import tr

_TOOL = "code_interpreter"
_GET_DOCKER = "https://docs.docker.com/get-started/get-docker/"


class EngineState(QObject):
    """It belongs to the session, so that a build goes on when the dialog closes."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.docker: Docker | None = None
        self.has_image = self.is_missing = False
        self.step: tuple[int, int] | None = None
        """Of a build that is under way."""
        self.problem = ""
        self._spawn = session.spawn
        self._task: asyncio.Task[None] | None = None

    def act(self) -> None:
        """The one thing that makes sense now: cancel the build, build, or look again."""
        if self._task and self.step:
            self._task.cancel()
        elif self.docker and not self.has_image and not self._task:
            self._show_step(0, 1)
            self._start(self._build(self.docker))
        else:
            self.check()

    def check(self) -> None:
        if not self._task:
            self._start(self._look())

    def _start(self, work: Coroutine[None, None, None]) -> None:
        def ended(_: object) -> None:
            self._task = self.step = None
            self.changed.emit()

        self.problem = ""
        self._task = self._spawn(work)
        self._task.add_done_callback(ended)
        self.changed.emit()

    async def _look(self) -> None:
        try:
            docker = await Docker.find()
            self.docker, self.has_image = docker, await docker.has_image()
        except QuireError as error:
            self.docker, self.problem, self.is_missing = None, told(error), HOW_TO_GET in str(error)

    async def _build(self, docker: Docker) -> None:
        try:
            await docker.build_image(self._show_step)
            self.has_image = True
        except QuireError as error:
            self.problem = told(error)

    def _show_step(self, at: int, steps: int) -> None:
        self.step = at, steps
        self.changed.emit()


class CodePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._state = session.findChild(EngineState) or EngineState(session)

        self.switch = QCheckBox(tr("Let the model run Python"))
        self.switch.clicked.connect(lambda on: session.switch_tool(_TOOL, on))
        about = tr(
            "For calculations, plots and new files. Code runs in a container that sees only copies of the chat's "
            "files, and has no network unless you allow it in that chat."
        )

        self.title, self.status = label("", "strong"), Status("caption")
        self._bar = progress_bar()
        self.get = button(tr("Get Docker"), lambda: QDesktopServices.openUrl(QUrl(_GET_DOCKER)), "primary")
        self.act = button("", self._state.act)
        card = row(column(self.title, self.status, self._bar, gap=4), self.get, self.act, margins=(16, 12, 12, 12))
        card.setStretch(0, 1)

        self.servers = QLineEdit(", ".join(session.engine.settings.sandbox_fusion))
        self.servers.setPlaceholderText("http://sandbox-1:8080, http://sandbox-2:8080")
        self.servers.setAccessibleName(tr("SandboxFusion servers"))
        self.servers.editingFinished.connect(self._set_servers)
        self.servers_note = Status("caption")
        for_teams = tr(
            "Code runs on these servers in place of Docker, trying each in turn. They keep no variables between "
            "calls, and set their own rules for the network. You are asked before files are sent."
        )
        self.setLayout(
            column(
                *(self.switch, label(about, "muted", wrap=True), 4, frame(card, "card"), 16),
                *(label(tr("SandboxFusion, for teams"), "strong"), label(for_teams, "muted", wrap=True)),
                *(self.servers, self.servers_note, STRETCH),
            )
        )
        self._state.changed.connect(self._show_engine)
        self._show_engine()

    def showEvent(self, event: QShowEvent) -> None:
        self.switch.setChecked(_TOOL in self._session.engine.settings.tools)
        self._state.check()

    def _show_engine(self) -> None:
        state = self._state
        if state.step:
            at, steps = state.step
            self._bar.setValue(100 * max(at - 1, 0) // steps)
            words = (
                tr("Building the sandbox"),
                tr("Step {at} of {steps}", at=at, steps=steps) if at else tr("Starting…"),
                tr("Cancel"),
            )
        elif state.docker and state.has_image:
            words = tr("{name} is running", name=state.docker.name), tr("The sandbox is ready."), tr("Check again")
        elif state.docker:
            advice = tr("The sandbox is built when code first runs. That takes a few minutes and 2 GB of disk, once.")
            words = tr("{name} is running", name=state.docker.name), advice, tr("Build now")
        else:
            words = (
                tr("No container engine") if state.problem else tr("Looking for Docker or Podman…"),
                "",
                tr("Check again"),
            )
        self.title.setText(words[0])
        self.status.say(state.problem or words[1], "bad" if state.problem and state.docker else "")
        self.act.setText(words[2])
        self._bar.setVisible(bool(state.step))
        self.get.setVisible(bool(state.problem) and not state.docker and state.is_missing)

    def _set_servers(self) -> None:
        try:
            addresses = re.findall(r"[^\s,，;]+", self.servers.text())
            servers = tuple(dict.fromkeys(Endpoint.parse(address).root for address in addresses))
        except QuireError:
            advice = tr("Not saved. Give addresses such as http://sandbox:8080, with no password in them.")
            self.servers_note.say(advice, "bad")
            return
        self.servers.setText(", ".join(servers))
        self.servers_note.say(tr("Saved. Code runs on SandboxFusion.") if servers else "", "good")
        self._session.change_settings(sandbox_fusion=servers)
