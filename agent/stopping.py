"""Cancelling a task so that it stops."""

import asyncio
from typing import Any
from weakref import WeakSet

_TRIES, _PAUSE_SECONDS = 20, 0.005
_stopping: WeakSet[asyncio.Task[Any]] = WeakSet()


def stop(task: asyncio.Task[Any] | None) -> None:
    """Only once, so that a second stop does not break into the task's clearing up."""
    if task and task not in _stopping:
        _stopping.add(task)
        _cancel(task, _TRIES)


def _cancel(task: asyncio.Task[Any], tries: int) -> None:
    # Making a connection, or timing out, cancels the task for a moment. Ours would merge with that, and be swallowed.
    if task.cancelling() and tries and not task.done():
        task.get_loop().call_later(_PAUSE_SECONDS, _cancel, task, tries - 1)
    else:
        task.cancel()
