"""Opening and scrolling a chat of 2,000 messages, and searching 100,000."""

import asyncio
import time
from statistics import median

from PySide6.QtWidgets import QAbstractSlider

from agent import Engine
from tests.benchmarks.measuring import fresh_home, in_window, report, watching_stalls
from tests.fakes.chats import write_chat
from tests.fakes.haystacks import haystack
from tests.waiting import until

_TABLE = "\n\n| Year | Sum |\n| --- | --- |\n| 2025 | 1,200 |\n| 2026 | 1,350 |\n\n- One **point**\n- Another"


def exchanges(language, count):
    lines = haystack(language, count * 130)[0].split("\n\n")
    return [(line[:80], line + _TABLE * (at % 3 == 0)) for at, line in enumerate(lines[:count])]


async def long_chat():
    from tests.window_fixtures import launch

    async with launch() as user:
        history, transcript = user.session.engine.history, user.window.chat.transcript
        chats = [await write_chat(history, "Long", exchanges("en", 1_000)) for _ in range(2)]
        for which, chat_id in zip(("first after launch", "next"), chats, strict=True):
            started = time.perf_counter()
            user.session.open_chat(chat_id)
            await until(lambda it=chat_id: user.session.chat.id == it and transcript.views)
            transcript.grab()
            seconds = time.perf_counter() - started
            report(f"2,000 messages open, {which}", f"{seconds * 1000:.0f} ms", seconds < 0.2)
            await asyncio.sleep(0.5)
        async with watching_stalls() as stalls:
            for _ in range(600):
                for _ in range(3):
                    transcript.verticalScrollBar().triggerAction(QAbstractSlider.SliderAction.SliderSingleStepSub)
                await asyncio.sleep(1 / 60)
        stalls.report("scrolling up, 60 steps a second")


async def search():
    async with Engine() as engine:
        said = [it for language in ("en", "zh", "vi") for it in exchanges(language, 16_700)]
        for at in range(0, len(said), 10):
            await write_chat(engine.history, said[at][0], said[at : at + 10])
        started = time.perf_counter()
        await engine.history.index()
        report(f"indexing {len(said) * 2:,} messages, once", f"{time.perf_counter() - started:.1f} s")
        seconds = []
        for query in (
            "point",
            "warehouse code",
            "仓库的门",
            "nha kho",
            "b",
            "zebra",
            said[9][0][:20],
            said[20_000][0][:4],
        ):
            started = time.perf_counter()
            await engine.history.search(query)
            seconds.append((time.perf_counter() - started) * 1000)
        report(
            "searching them: median, longest", f"{median(seconds):.0f} ms, {max(seconds):.0f} ms", max(seconds) < 100
        )


def run(options):
    with fresh_home():
        in_window(long_chat())
    with fresh_home():
        asyncio.run(search())
