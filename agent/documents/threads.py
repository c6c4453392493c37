"""Work in a thread that is never left running, for writes that someone may be about to delete."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Result = TypeVar("Result")


async def uninterrupted(work: Callable[[], Result]) -> Result:
    """As `asyncio.to_thread`, but a cancellation waits for the work to end."""
    running = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(running)
    finally:
        while not running.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([running])
