"""What the window and its workers hold when idle: their resident sizes added up, so shared pages count each time."""

import asyncio
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil

from tests.benchmarks.launch import fill
from tests.benchmarks.measuring import ROOT, fresh_home, in_new_process, in_window, report
from tests.benchmarks.reports import QUESTIONS, pages_of_report
from tests.benchmarks.timed_server import timed_server
from tests.fakes.files import generate_prose
from tests.fakes.server import say
from tests.waiting import until

_IDLE_SECONDS = 35  # long enough for workers to retire
_ANSWER = "The report gives these figures [1]:\n\n| Year | Sum |\n| --- | --- |\n| 2021 | 1,200 |\n| 2022 | 1,350 |\n\n"
_TURNS_A_CHAT = 100


def megabytes(process):
    return sum(it.memory_info().rss for it in (process, *process.children(recursive=True))) / 1e6


def when_opened(what, *files):
    with subprocess.Popen([sys.executable, "-m", "desktop", *files], cwd=ROOT, stderr=subprocess.DEVNULL) as app:
        time.sleep(_IDLE_SECONDS + 5 if files else 5)
        held = megabytes(psutil.Process(app.pid))
        app.terminate()
    report(what, f"{held:.0f} MB", held < 180)


async def long_use(url, paths):
    """Each chat has a long report and a short one, and every tenth answer's source is opened."""
    from tests.window_fixtures import launch

    async with launch(SimpleNamespace(url=url)) as user:
        for turn in range(1, 1_001):
            if turn % _TURNS_A_CHAT == 1:
                user.session.new_chat()
                await user.attach(*paths[turn // _TURNS_A_CHAT])
            await user.ask(f"{QUESTIONS[turn % len(QUESTIONS)]} See part {turn}.")
            if turn % 10 == 0:
                user.click(user.reply.sources[0])
                await until(user.window.side_panel.source.pdf.highlight_rects)
            if turn in (100, 500, 1_000):
                busy = megabytes(psutil.Process())
                await asyncio.sleep(_IDLE_SECONDS)
                idle = megabytes(psutil.Process())
                report(f"after {turn:,} turns: at once, and when idle", f"{busy:.0f} MB, {idle:.0f} MB", idle < 350)


def run(options):
    with fresh_home() as folder:
        asyncio.run(fill(0))
        when_opened("just opened")
        when_opened("opened on a report of 200 pages", pages_of_report(options, folder, 200))
    with fresh_home() as folder, timed_server() as server:
        server.set_window(32_768)
        server.script(say(_ANSWER + generate_prose(7), split=16))
        paths = [[pages_of_report(options, folder, pages + chat) for pages in (200, 10)] for chat in range(10)]
        in_new_process(in_window, long_use, server.url, paths)
