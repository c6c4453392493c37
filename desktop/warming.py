"""Loads what the next step needs while the user types or reads, since start-up has left all of it out."""

import asyncio
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from agent.events import Event, FileChanged, TurnFinished
from agent.tokens import encoding
from desktop.window import MainWindow

# Modules without Qt load in a thread. Those with it load between events, in pieces that stall nothing.
_TO_ASK = (
    *("agent.agents.named", "agent.agents.finder", "agent.tools.own", "agent.tools.skills", "agent.tools.sql"),
    *("markdown_it.tree", "pygments.lexers", "jsonschema", "httpcore2", "anyio._backends._asyncio"),
)
_TO_SHOW_A_TURN = ("desktop.widgets.markdown_view", "desktop.panes.blocks", "desktop.panes.turn_view")
_TO_SHOW_A_SOURCE = ("desktop.panes.source", "desktop.panes.side_panel")


class Warming(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session = window.session
        self._for_question: asyncio.Task[None] | None = None
        self._for_click: asyncio.Task[None] | None = None
        self._for_counting: asyncio.Task[object] | None = None
        self._pause = QTimer(self, singleShot=True, interval=600)
        self._pause.timeout.connect(self._load_vocabulary)
        window.chat.composer.box.textChanged.connect(self._on_typing)
        window.session.happened.connect(self._on_event)
        window.session.sources.approached.connect(self._expect_click)

    def _on_typing(self) -> None:
        self._expect_question()
        if not self._for_counting:
            self._pause.start()

    def _load_vocabulary(self) -> None:
        """In a pause, because tiktoken holds Python for a tenth of a second. Short prompts do without its 40 MB."""
        if self._session.chat.files.ready:
            self._for_counting = self._session.spawn(asyncio.to_thread(encoding))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, FileChanged) and event.file.state == "ready":
            self._expect_question()
        elif isinstance(event, TurnFinished) and any(it.page for it in self._session.chat.turns[-1].passages):
            self._expect_click()

    def _expect_click(self) -> None:
        async def load() -> None:
            viewer = self._session.engine.store.parser.warm_viewer()
            await asyncio.gather(viewer, _load_between_events(_TO_SHOW_A_SOURCE))

        if not self._for_click or self._for_click.done():  # the process that draws pages exits when idle
            self._for_click = self._session.spawn(load())

    def _expect_question(self) -> None:
        async def load() -> None:
            for module in _TO_ASK:
                await asyncio.to_thread(import_module, module)
            await _load_between_events(_TO_SHOW_A_TURN)
            if model := self._session.engine.model:
                await model.warm_up()

        self._for_question = self._for_question or self._session.spawn(load())


async def _load_between_events(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(module)
        await asyncio.sleep(0.005)
