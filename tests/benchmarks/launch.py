"""From starting the process until a letter typed at the first paint is on screen."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median

import psutil

from agent import Engine
from agent.tools.mcp.config import parse_servers
from tests.benchmarks.measuring import ROOT, fresh_home, peer_process, report, seconds_until_first_line
from tests.fakes.chats import write_chat
from tests.fakes.mcp import plain

_PROBE = """
import gc, os
from desktop.launch import main, remove_import_hook
gc.disable()  # as Quire does before it imports Qt
remove_import_hook()
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QTextEdit

def painted(window, event, keys=[QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, "a")]):
    if keys:
        QApplication.postEvent(window.focusWidget(), keys.pop())

def box_painted(box, event, paint=QTextEdit.paintEvent):
    paint(box, event)
    if box.toPlainText():
        up(box)

def up(box):
    print("up", flush=True)
    os._exit(0)

QMainWindow.paintEvent, QTextEdit.paintEvent = painted, box_painted
"""
_EMPTY = """
import os, qasync
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event):
        print("up", flush=True)
        os._exit(0)
loop = qasync.QEventLoop(QApplication([]))
window = Empty()
window.resize(1280, 820)
window.show()
loop.run_forever()
"""
_THEN_TYPING = """
import time
from PySide6.QtCore import QTimer

def up(box, ticks=[]):
    def tick():
        ticks.append(time.perf_counter())
        if ticks[-1] - ticks[0] > 5:
            print(max(later - earlier for earlier, later in zip(ticks, ticks[1:])), flush=True)
            box.window().close()
            timer.stop()
    if not ticks:
        ticks.append(time.perf_counter())
        timer = QTimer(box, interval=2, timeout=tick)
        timer.start()
"""
_QUIRE = "main()"


async def fill(chats):
    async with Engine() as engine:
        if not engine.settings.model:
            await engine.change_settings(server_url="http://127.0.0.1:9/v1", model="qwen3-8b")
        for at in range(chats):
            await write_chat(engine.history, f"Question {at}", [("What is it?", "It is this. " * 40)] * 2)
        await engine.history.index()
        await engine.mcp.start()
        if chats and not engine.mcp.servers:
            await engine.mcp.add(parse_servers({"mcpServers": {f"server{at}": plain() for at in range(10)}}))
            for server in list(engine.mcp.servers.values()):
                await engine.mcp.approve(server)
            await engine.mcp.check()


def peer_launch(options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    started = time.perf_counter()
    with peer_process(options, "launch", port) as process:
        while process.poll() is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                seconds = time.perf_counter() - started
                time.sleep(2)
                megabytes = psutil.Process(process.pid).memory_info().rss / 1e6
                process.kill()
                return seconds, megabytes
            time.sleep(0.02)
    raise AssertionError("Qwen-Agent did not start")


def compare(when, peer):
    rounds = [
        [seconds_until_first_line(sys.executable, "-c", program) for program in (_EMPTY, _PROBE + _QUIRE)]
        for _ in range(15)
    ]
    empty, quire = map(median, zip(*rounds, strict=True))
    report(when, f"{quire:.2f} s, {quire / empty:.2f}x an empty window's {empty:.2f} s", quire <= 2 * empty)
    if peer:
        report("  sooner than Qwen-Agent", f"{peer / quire:.1f}x", peer >= 10 * quire)
    stall = json.loads(subprocess.check_output([sys.executable, "-c", _PROBE + _THEN_TYPING + _QUIRE], cwd=ROOT))
    report("  the longest stall in the next 5 s", f"{stall * 1000:.0f} ms", stall < 0.1)


def run(options):
    peer = 0
    if options.peer:
        peer, megabytes = sorted(peer_launch(options) for _ in range(3))[1]
        report("Qwen-Agent, without its browser", f"{peer:.1f} s, {megabytes:.0f} MB")
    with fresh_home():
        compare("with nothing set up", peer)
        for when, more in (("a model", 0), ("5,000 chats and ten MCP servers", 5_000), ("50,000 chats too", 45_000)):
            asyncio.run(fill(more))
            compare(f"with {when}", peer)
