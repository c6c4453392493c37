"""`quire ask --research`."""

import asyncio
import signal
from argparse import Namespace

from msgspec.structs import replace

from agent.cli.shared import tell
from agent.conversation import Conversation
from agent.errors import QuireError
from agent.messages import Research
from agent.research import progress_line
from agent.storage.settings import Settings

_LIMITS = ("research_steps", "research_minutes", "research_tokens")


def with_budget(settings: Settings, options: Namespace) -> Settings:
    limits = {name: value for name in _LIMITS if (value := getattr(options, name))}
    if limits and not options.research:
        raise QuireError(f"--{next(iter(limits)).replace('_', '-')} is a limit for --research. Give both.")
    return replace(settings, **limits)


async def research(chat: Conversation, question: str) -> None:
    """Resume the chat's run if it is unfinished. The first Ctrl+C wraps up, and the next stops, as ever."""
    loop, usual = asyncio.get_running_loop(), signal.getsignal(signal.SIGINT)

    def wrap_up() -> None:
        tell("Wrapping up. Press Ctrl+C again to stop.")
        chat.wrap_up()

    def on_interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        loop.call_soon_threadsafe(wrap_up)

    signal.signal(signal.SIGINT, on_interrupt)
    try:
        await (chat.resume(question) if chat.research or not question else chat.send(question))
    finally:
        signal.signal(signal.SIGINT, usual)


class ResearchProgress:
    """Tells the plan when it changes, and a line at each step."""

    def __init__(self) -> None:
        self._told = Research("")

    def __call__(self, research: Research) -> None:
        before, self._told = self._told, research
        if research.plan and (research.plan, research.done) != (before.plan, before.done):
            items = (f"  [{'x' if at < research.done else ' '}] {item}" for at, item in enumerate(research.plan))
            tell("\n".join(["Plan:", *items]))
        if research.steps != before.steps:
            tell(progress_line(research))
