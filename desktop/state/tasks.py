"""The one launcher of background work: it keeps each task alive, shows its failure, and ends it on quitting."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from agent.errors import QuireError
from agent.stopping import stop
from desktop.engine_words import told
from desktop.words import tr

Work = Coroutine[Any, Any, Any]
_log = logging.getLogger(__name__)


class Tasks:
    def __init__(self, show_problem: Callable[[str], None]) -> None:
        self._show_problem = show_problem
        self._must_finish: dict[asyncio.Task[Any], bool] = {}
        self.closed = False

    def spawn(self, work: Work, *, must_finish: bool = False) -> asyncio.Task[Any]:
        """It starts in the loop's next round, so more keys and clicks may come first.

        Quitting cancels it, unless it `must_finish`: that is for short work that the user takes to be done.
        """
        task = asyncio.create_task(work)
        self._must_finish[task] = must_finish
        task.add_done_callback(self._on_done)
        if self.closed and not must_finish:
            task.cancel()
        return task

    async def close(self) -> None:
        self.closed = True
        for task, must_finish in self._must_finish.items():
            if not must_finish:
                stop(task)
        while self._must_finish:
            await asyncio.wait(list(self._must_finish))

    def _on_done(self, task: asyncio.Task[Any]) -> None:
        del self._must_finish[task]
        error = None if task.cancelled() else task.exception()
        if isinstance(error, QuireError):
            self._show_problem(told(error))
        elif error:
            _log.error("A background task failed", exc_info=error)
            self._show_problem(tr("Quire ran into an unexpected {name}.", name=type(error).__name__))
