"""From sending a question until the server has the request, with a document attached and read."""

import asyncio
import math
import subprocess
import sys
import time
from itertools import pairwise
from statistics import median
from types import SimpleNamespace

from agent import Assistant, Engine
from tests.benchmarks.measuring import (
    ROOT,
    compare,
    fresh_home,
    in_new_process,
    in_window,
    peer_says,
    report,
    watching_stalls,
)
from tests.benchmarks.reports import QUESTIONS, pages_of_report
from tests.benchmarks.timed_server import timed_server
from tests.fakes.server import say

_TYPING_SECONDS = 2
_WINDOW = 131_072


async def through_window(url, path):
    from tests.window_fixtures import launch

    sent = []
    async with launch(SimpleNamespace(url=url)) as user:
        await user.attach(path)
        for question in QUESTIONS * 4:
            async with watching_stalls() as stalls:
                user.window.chat.composer.box.insertPlainText(question)
                await asyncio.sleep(0.3 if sent else _TYPING_SECONDS)
            if not sent:
                report("the longest stall before a first question is sent", f"{max(stalls):.0f} ms", max(stalls) < 100)
            sent.append(time.monotonic())
            await user.ask("")
    return sent


async def through_library(url, path):
    sent = []
    async with Engine() as engine:
        chat = engine.new_chat(agent := Assistant({"model": "qwen3-8b", "model_server": url}))
        chat.attach([path])
        await asyncio.gather(chat.files.warm_up(), agent.llm.warm_up())
        for question in QUESTIONS * 4:
            sent.append(time.monotonic())
            assert (await chat.send(question)).answered
    return sent


def waits(server, sent, which=0):
    """For each question, the seconds until the first request for it, or with -1 the last."""
    asked = server.asked()
    return [[it for it in asked if start < it < end][which] - start for start, end in pairwise([*sent, math.inf])]


def whole_process(*command):
    started = time.monotonic()
    subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    return started


def run(options):
    with fresh_home() as folder, timed_server() as server:
        server.set_window(_WINDOW)
        server.script(say("It is in the report [1]."))
        for pages in (2, 200, 2_000):
            path = pages_of_report(options, folder, pages)
            for way, drive, work in (
                ("window", in_window, through_window),
                ("library", asyncio.run, through_library),
            ):
                first, *later = seconds = waits(server, in_new_process(drive, work, server.url, path))
                figures = ", ".join(f"{it * 1000:.0f} ms" for it in (first, median(later), max(later)))
                report(f"{pages:,} pages, {way}: first, then median and longest of 19", figures, max(seconds) < 0.05)
            ask = (sys.executable, "-m", "desktop", "ask", QUESTIONS[0], "--file", path, "--base-url", server.url)
            command = median(waits(server, [whole_process(*ask, "--model", "qwen3-8b") for _ in range(5)]))
            report("  from starting `quire ask` on the known file", f"{command:.2f} s")
            if options.peer and pages <= 200:
                # It asks for key words first, which this server gives at once.
                sent = peer_says(options, "chat", server.url, str(path), QUESTIONS[:3], cwd=folder)
                compare(median(waits(server, sent[1:], -1)), median(later), 5, "Qwen-Agent, on later questions")
                started = time.monotonic()
                peer_says(options, "chat", server.url, str(path), QUESTIONS[:1], cwd=folder)
                compare(waits(server, [started], -1)[0], command, 5, "Qwen-Agent, from its start")
