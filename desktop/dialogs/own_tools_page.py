"""The user's own tools and skills, and what is wrong with any of them."""

import asyncio
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from agent.errors import StorageError
from agent.text import one_line
from agent.tools.own import OwnTool, is_on
from agent.tools.skills import Problem, Skill
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, breakable, button, column, empty_state, frame, label, row, scrolling
from desktop.words import phrase, tr

_WATCH_MILLISECONDS = 1500
_CARD_MARGINS = (16, 12, 16, 12)
_ABOUT_TOOLS = phrase("A tool is a Python file with @register_tool. It runs on this computer, with your rights.")
_ABOUT_SKILLS = phrase(
    "A skill is a folder with a SKILL.md. The model loads it when needed; its scripts run in the sandbox."
)


class OwnToolsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, engine = session, session.engine
        self.switches: dict[str, QCheckBox] = {}
        self._shown: object = None
        self._scanning: asyncio.Task[None] | None = None
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._scan)
        self._list = scrolling(column(label(tr("Loading…"), "muted", centre=True)))
        self.open_tools = button(tr("Open the tools folder"), partial(self._open, engine.paths.tools), icon="folder")
        self.open_skills = button(tr("Open the skills folder"), partial(self._open, engine.paths.skills), icon="folder")
        self.setLayout(column(self._list, row(self.open_tools, self.open_skills, STRETCH), gap=12))

    def showEvent(self, event: QShowEvent) -> None:
        self._watch.start()
        self._scan()

    def hideEvent(self, event: QHideEvent) -> None:
        self._watch.stop()
        if self._scanning:
            self._scanning.cancel()

    def _scan(self) -> None:
        async def scan() -> None:
            engine = self._session.engine
            found = await asyncio.gather(engine.own_tools.scan(), engine.skills.scan())
            if found != self._shown:
                self._shown = found
                self._show(*found[0], *found[1])

        if not self._scanning or self._scanning.done():
            self._scanning = self._session.spawn(scan())

    def _show(
        self, tools: list[OwnTool], tool_problems: list[Problem], skills: list[Skill], skill_problems: list[Problem]
    ) -> None:
        self.switches = {}
        if tools or tool_problems or skills or skill_problems:
            content = column(
                _part(tr("Tools"), tr(_ABOUT_TOOLS), tool_problems, map(self._tool_card, tools)),
                _part(tr("Skills"), tr(_ABOUT_SKILLS), skill_problems, map(_skill_card, skills)),
                STRETCH,
                gap=24,
            )
        else:
            advice = "\n".join(
                [tr(_ABOUT_TOOLS), tr(_ABOUT_SKILLS), tr("Put either in its folder, and it appears here.")]
            )
            content = column(empty_state("tool", tr("No tools or skills of your own yet"), advice))
        position = self._list.verticalScrollBar().value()
        self._list.setWidget(frame(content, "page"))
        self._list.verticalScrollBar().setValue(position)

    def _tool_card(self, own: OwnTool) -> QFrame:
        name = own.tool.name
        self.switches[name] = switch = QCheckBox(name)
        switch.setChecked(is_on(name, self._session.engine.settings))
        switch.clicked.connect(lambda on: self._switch(name, on))
        manner = tr("runs without asking") if own.tool.risk == "none" else tr("asks first")
        title = row(switch, STRETCH, label(f"{one_line(own.file, 32)} · {manner}", "caption"))
        return frame(column(title, _detail(own.tool.description), gap=4, margins=_CARD_MARGINS), "card")

    def _switch(self, name: str, on: bool) -> None:
        settings = self._session.engine.settings
        self._session.change_settings(
            tools=tuple(it for it in settings.tools if it != name),
            tools_off=tuple(it for it in settings.tools_off if it != name) + (name,) * (not on),
        )

    def _open(self, folder: Path) -> None:
        async def open_folder() -> None:
            try:
                await asyncio.to_thread(folder.mkdir, mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise StorageError(
                    tr("{folder} could not be made: {reason}.", folder=folder, reason=error.strerror)
                ) from None
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder))

        self._session.spawn(open_folder())


def _part(title: str, about: str, problems: list[Problem], cards: Iterable[QFrame]) -> QFrame:
    return frame(
        column(label(title, "strong"), label(about, "muted", wrap=True), *map(_problem_card, problems), *cards)
    )


def _skill_card(skill: Skill) -> QFrame:
    return frame(column(label(skill.name), _detail(skill.description), gap=4, margins=_CARD_MARGINS), "card")


def _problem_card(problem: Problem) -> QFrame:
    words = label(breakable(problem.file), "strong", wrap=True), label(breakable(told(problem.text)), wrap=True)
    return frame(column(*words, gap=4, margins=_CARD_MARGINS), "error")


def _detail(description: str) -> QWidget:
    return label(breakable(one_line(description, 240)), "caption", wrap=True)
