"""Searching one and ten million tokens."""

import asyncio
import time
from statistics import median

from agent import Engine
from tests.benchmarks.measuring import (
    compare,
    fresh_home,
    peer_says,
    report,
)
from tests.fakes.files import write_text
from tests.fakes.haystacks import haystack


async def search(path, needles):
    async with Engine() as engine:
        chat, started = engine.new_chat(), time.perf_counter()
        chat.attach([path])
        await chat.files.warm_up()
        ready, found, seconds = time.perf_counter() - started, 0, []
        for question, answer in needles:
            started = time.perf_counter()
            selection = await chat.files.select(question, 4000)
            seconds.append(time.perf_counter() - started)
            found += any(answer in passage.text for passage in selection.passages)
        tokens = (await chat.files.document(chat.files.ready[0].document)).tokens

        again, started = engine.new_chat(), time.perf_counter()
        again.attach([path])
        await again.files.warm_up()
        figures = f"{found} of {len(needles)} needles, {median(seconds) * 1000:.1f} ms a question"
        return (
            tokens,
            median(seconds),
            f"{figures}; read in {ready:.1f} s, again in {time.perf_counter() - started:.2f} s",
        )


def run(options):
    for language in ("en", "zh", "vi"):
        for size in (1_000_000, 10_000_000):
            text, needles = haystack(language, size)
            with fresh_home() as folder:
                path = write_text(folder / "long.txt", text)
                tokens, seconds, figures = asyncio.run(search(path, needles))
                report(f"{language}, {tokens / 1e6:.1f}M tokens", figures, seconds < (0.02 if size < 10**7 else 0.1))
                if options.peer and (language, size) == ("en", 1_000_000):
                    _, theirs = peer_says(options, "search", str(path), needles[0][0], str(folder / "peer"), 2)
                    compare(theirs, seconds, 500, "Qwen-Agent, on the file that it has read")
