import asyncio
import json
import os
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from multiprocessing import get_context
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


def report(what, figure, met=None):
    """`met` is whether the figure reaches its target, if it has one."""
    print(f"  {what:<64} {figure}{'' if met in (None, True) else '   MISSED'}", flush=True)


def compare(theirs, ours, target, what="Qwen-Agent"):
    report(f"  {what} (target: {target}x)", f"{theirs:.2f} s, {theirs / ours:,.1f}x", theirs >= target * ours)


@contextmanager
def peer_process(options, function, *arguments, cwd=None):
    """Runs a function of `peer.py`. It keeps a cache in its working folder."""
    command = [options.peer.absolute(), "-P", Path(__file__).with_name("peer.py"), function, json.dumps(arguments)]
    environment = os.environ | {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_OFFLINE": "1", "PYTHONPATH": ""}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=cwd or folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process,
    ):
        yield process


def peer_says(options, function, *arguments, cwd=None):
    with peer_process(options, function, *arguments, cwd=cwd) as process:
        return json.loads(process.communicate()[0].splitlines()[-1])


@contextmanager
def fresh_home():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QUIRE_HOME"] = folder
        yield Path(folder)


def seconds_until_first_line(*command):
    """The wall time from starting a process to its first line of output."""
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline(), f"{command} printed nothing"
        seconds = time.perf_counter() - started
        process.communicate()
    return seconds


class Stalls(list):
    def report(self, what):
        usual, longest = sorted(self)[len(self) * 99 // 100], max(self)
        report(f"{what}: stalls, 99% and longest", f"{usual:.0f} ms, {longest:.0f} ms", usual < 16 and longest < 100)


@asynccontextmanager
async def watching_stalls():
    """How late a 2 ms timer fires while the work inside runs."""

    async def tick():
        while True:
            started = time.perf_counter()
            await asyncio.sleep(0.002)
            stalls.append((time.perf_counter() - started) * 1000 - 2)

    stalls, ticking = Stalls(), asyncio.create_task(tick())
    yield stalls
    ticking.cancel()


@asynccontextmanager
async def watching_memory(what, most_megabytes=None):
    """Reports the most that this process and its workers hold together. Shared pages count once (PSS)."""
    peak, done = 0, threading.Event()

    def watch():
        nonlocal peak
        while not done.wait(0.1):
            with suppress(psutil.Error):
                family = [psutil.Process(), *psutil.Process().children(recursive=True)]
                peak = max(
                    peak, sum(getattr(info, "pss", info.rss) for info in map(psutil.Process.memory_full_info, family))
                )

    threading.Thread(target=watch, daemon=True).start()
    yield
    done.set()
    report(f"{what}: memory at most", f"{peak / 1e6:.0f} MB", most_megabytes and peak / 1e6 < most_megabytes)


def in_window(coroutine):
    from tests.window_fixtures import qt_loop

    with asyncio.Runner(loop_factory=qt_loop) as runner:
        return runner.run(coroutine)


def in_new_process(run, work, *arguments):
    """Has `run`, which is `in_window` or `asyncio.run`, await `work` where nothing is warmed or filled yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_run, run, work, arguments).result()


def _run(run, work, arguments):
    return run(work(*arguments))
