"""From the server's sending a delta until it is painted, and how long the window stalls while a reply streams."""

import asyncio
import time
from bisect import bisect_left
from itertools import accumulate, count
from statistics import median

from desktop.widgets.markdown_view import MarkdownView
from tests.benchmarks.measuring import fresh_home, in_window, report, watching_stalls
from tests.benchmarks.reports import pages_of_report
from tests.benchmarks.timed_server import timed_server
from tests.fakes.files import filler, generate_prose
from tests.fakes.server import say
from tests.waiting import until
from tests.window_fixtures import launch

_GREETING = "Hello [1]."
_TOKEN = 4  # characters
_GAP = 1 / 200
_TIMED = 600  # deltas at each end


def code(n):
    return f'def area_{n}(side):\n    """Of a square."""\n    return round(side * side * {n}, 2)  # in m2\n\n'


def table_row(n):
    return f"| Region {n} | {n * 1_037:,} | {n % 90}.5% | **{filler(n, 1)[:24].strip()}** |\n"


_HEAD = "| Region | Sales | Share | Note |\n| --- | ---: | ---: | --- |\n"


def of_everything(n):
    prose, rows = filler(n, 4).replace("\n", " "), "".join(map(table_row, range(n, n + 6)))
    return f"## Part {n}\n\n{prose} [1]\n\n{_HEAD}{rows}\n```python\n{code(n) * 3}```\n\n- One **point**\n- Two\n\n"


SHAPES = {
    "prose, tables and code": ("", of_everything),
    "one block of code": ("```python\n", code),
    "one table": (_HEAD, table_row),
    "one paragraph": ("", lambda n: f"{generate_prose(1, n)} [1]\n"),
    "one list": ("", lambda n: f"{n + 1}. {generate_prose(1, n)} [1]\n"),
}


def pieces_of(shape, tokens):
    text, part = SHAPES[shape]
    for n in count():
        if len(text := text + part(n)) >= tokens * _TOKEN:
            return [text[at : at + _TOKEN] for at in range(0, len(text), _TOKEN)]
    return None


def watch_painting():
    """A list that gains the time and the length of the text whenever the end of an answer has been painted."""
    painted, paint = [], MarkdownView.paintEvent

    def noted(view, event):
        paint(view, event)
        if (
            view.text != _GREETING
            and view.viewport().visibleRegion().boundingRect().bottom() >= view.viewport().height() - 2
        ):
            painted.append((time.monotonic(), len(view.text)))

    MarkdownView.paintEvent = noted
    return painted


async def start(user, server, folder, options):
    server.script(say(_GREETING))
    await user.attach(pages_of_report(options, folder, 2))
    await user.ask("Hello")
    await asyncio.sleep(1)


async def long_reply(server, folder, options, painted, shape, tokens):
    """200 deltas a second at both ends, and ten times as many between."""
    pieces = pieces_of(shape, tokens)
    between = len(pieces) - 2 * _TIMED - 2
    async with launch(server) as user:
        await start(user, server, folder, options)
        server.pace(pieces, [_GAP] * _TIMED + [1] + [_GAP / 10] * between + [2] + [_GAP] * _TIMED)
        await user.send("Go")
        painted.clear()
        await until(lambda: len(server.sent()) > len(pieces) - _TIMED + 10, seconds=600, every=0.5)
        async with watching_stalls() as stalls:
            await until(lambda: not user.session.chat.busy, every=0.1)
            await asyncio.sleep(1)
    lengths, delays = [length for _, length in painted], []
    for piece, sent, end in zip(pieces, server.sent(), accumulate(map(len, pieces)), strict=True):
        at = min(bisect_left(lengths, end - len(piece) + len(piece.rstrip())), len(painted) - 1)
        delays.append(max(painted[at][0] - sent, 0) * 1000 if piece.strip() else None)
    ends = [sorted(filter(None, it)) for it in (delays[:_TIMED], delays[-_TIMED:])]
    figures = "; ".join(f"{median(it):.0f} ms, {it[len(it) * 99 // 100]:.0f} ms" for it in ends)
    report(f"{tokens:,} tokens, {shape}", figures, all(it[len(it) * 99 // 100] < 50 for it in ends))
    stalls.report("  at its end, and while it is checked")


async def while_reading(server, folder, options, pages):
    path, pieces = pages_of_report(options, folder, pages), pieces_of("prose, tables and code", 20_000)
    async with launch(server) as user:
        await start(user, server, folder, options)
        server.pace(pieces, [_GAP] * len(pieces))
        await user.send("Go")
        await asyncio.sleep(0.5)
        async with watching_stalls() as stalls:
            user.drop(path)
            await until(lambda: len(user.session.chat.files.ready) == 2, seconds=600, every=0.1)
            await asyncio.sleep(2)  # for its index
        stalls.report(f"200 tokens a second, while {pages:,} pages are read")


def run(options):
    painted = watch_painting()
    report("delta to screen: median and 99th percentile, at the start; at the end", "")
    with fresh_home() as folder, timed_server() as server:
        for shape, tokens in (*((it, 20_000) for it in SHAPES), ("prose, tables and code", 200_000)):
            in_window(long_reply(server, folder, options, painted, shape, tokens))
        for pages in (100, 1_000, 10_000):
            in_window(while_reading(server, folder, options, pages))
