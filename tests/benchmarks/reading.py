"""From handing over a long report, never seen before, until a search of it returns; and opening a citation in it."""

import asyncio
import sys
import time

from agent import Engine
from tests.benchmarks.measuring import (
    compare,
    fresh_home,
    in_new_process,
    in_window,
    peer_says,
    report,
    seconds_until_first_line,
    watching_memory,
)
from tests.benchmarks.reports import long_report, pages_of_report
from tests.waiting import until

QUERY = "How much cash came from operating activities?"


async def through_library(path):
    async with Engine() as engine:
        started = time.perf_counter()
        chat = engine.new_chat()
        chat.attach([path])
        await chat.send(QUERY)
        assert chat.passages
        return time.perf_counter() - started


async def read(user, path):
    started = time.perf_counter()
    user.drop(path)
    await until(lambda: user.session.chat.files.ready, seconds=600)
    await user.session.chat.files.select(QUERY, 4000)
    return time.perf_counter() - started


async def memory_while_reading(path, what, most_megabytes):
    """Apart from the timing, which watching memory slows."""
    from tests.window_fixtures import launch

    async with launch() as user, watching_memory(f"{what}, while it is read", most_megabytes):
        await read(user, path)


async def through_window(path):
    from tests.window_fixtures import launch

    async with launch() as user:
        await asyncio.sleep(1)
        seconds = await read(user, path)
        await user.ask(QUERY)
        await asyncio.sleep(1)  # to read the answer
        clicks = [await click(user, source) for source in user.reply.sources[:2]]
        figures = ", ".join(f"{it * 1000:.0f} ms" for it in clicks)
        report("  citation click until the highlight shows: first, next", figures, max(clicks) < 0.15)
        return seconds


async def click(user, source):
    started = time.perf_counter()
    user.click(source)
    view, page = user.window.side_panel.source.pdf, int(source.text().rpartition(" ")[2]) - 1
    await until(lambda: view.is_drawn(page) and view.highlight_rects(), every=0.002)
    view.grab()
    seconds = time.perf_counter() - started
    await asyncio.sleep(0.5)
    return seconds


def each_way(path, what, most_megabytes=None):
    with fresh_home():
        in_new_process(in_window, memory_while_reading, path, what, most_megabytes)
    with fresh_home():
        window = in_new_process(in_window, through_window, path)
    with fresh_home():
        library = in_new_process(asyncio.run, through_library, path)
    with fresh_home():
        new, known = (
            seconds_until_first_line(sys.executable, "-m", "desktop", "search", QUERY, "--file", path) for _ in range(2)
        )
    report("  until searchable: window, library, `quire search`", f"{window:.2f} s, {library:.2f} s, {new:.2f} s")
    report("  `quire search` on the known file, whole process", f"{known:.2f} s", known < 0.5)
    return window


def run(options):
    with fresh_home() as folder:
        window = each_way(path := long_report(options, folder), "the report", 300)
        if options.peer:
            (theirs,) = peer_says(options, "search", str(path), QUERY, str(folder / "peer"), 1)
            compare(theirs, window, 40, "Qwen-Agent, after its imports")
        for pages in (10, 1_000, 10_000):
            window = each_way(path := pages_of_report(options, folder, pages), f"{pages:,} pages")
            if options.peer and pages == 10:
                (theirs,) = peer_says(options, "search", str(path), QUERY, str(folder / "peer"), 1)
                compare(theirs, window, 5, "Qwen-Agent, after its imports")
