"""A real Quire to kill, and what must hold afterwards. As a module, it is the window with someone typing."""

import asyncio
import os
import pty
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import psutil

from agent import Assistant, Engine
from agent.documents.document import Document
from agent.documents.store import is_true_copy
from agent.events import TextDelta
from tests.fakes.server import say
from tests.waiting import gone, until

QUESTION = "What did capital expenditure come to?"
_WORDS_A_SECOND = 50


def endless_reply(_request):
    def words():
        for number in range(10**6):
            yield {"content": f"w{number} "}

    return {"deltas": words(), "split": 99, "pause": 1 / _WORDS_A_SECOND}


class Victim:
    """It writes to a terminal, where an answer shows as it streams."""

    def __init__(self, module, *arguments):
        self.shown, self.children = [], set()
        ours, theirs = pty.openpty()
        self.process = psutil.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"TMPDIR": tempfile.gettempdir(), "QT_QPA_PLATFORM": "offscreen"},
            stdin=subprocess.DEVNULL,
            stdout=theirs,
        )
        os.close(theirs)
        threading.Thread(target=self._watch, args=(ours,), daemon=True).start()

    def kill(self, once, seconds_later):
        """It may have finished by then."""
        try:
            deadline = time.monotonic() + 60
            while not once() and self.process.poll() is None:
                assert time.monotonic() < deadline, "The moment never came."
                time.sleep(0.001)
            time.sleep(seconds_later)
        finally:
            self._killed_at = time.monotonic()
            with suppress(psutil.NoSuchProcess):
                self.process.suspend()  # so that it starts no child that is not counted
                self.children = set(self.process.children(recursive=True))
                self.commands = [word for child in self.children for word in _command(child)]
                self.process.kill()
        assert self.process.wait() in (0, -9)

    async def leaves_no_child(self):
        def all_gone():
            for child in list(self.children):
                with suppress(psutil.NoSuchProcess):
                    self.children |= set(child.children(recursive=True))
            return all(map(gone, self.children))

        await until(all_gone, 40)

    def lost_at_most_a_second(self, stored):
        """By the clock or by the count of words, since a busy machine can upset one of the two."""
        text = "".join(piece for _, piece in self.shown)
        older = "".join(piece for when, piece in self.shown if when < self._killed_at - 1)
        assert text.startswith(stored) or stored.startswith(text.strip())
        assert stored.startswith(older.strip()) or len(text.split()) - len(stored.split()) <= _WORDS_A_SECOND

    def _watch(self, terminal):
        with suppress(OSError):
            while piece := os.read(terminal, 4096):
                self.shown.append((time.monotonic(), piece.decode()))
        os.close(terminal)


def _command(process):
    with suppress(psutil.NoSuchProcess):
        return process.cmdline()
    return []


def passes_its_check(history):
    with closing(sqlite3.connect(history)) as db:
        return [*db.execute("PRAGMA integrity_check"), *db.execute("PRAGMA foreign_key_check")] == [("ok",)]


def leftovers(home):
    """But for the few bytes, under a name of eight letters, with which Python tries out a temporary folder."""
    return [*Path(tempfile.gettempdir()).glob("?????????*"), *home.rglob("*.part")]


async def goes_on(victim, server, home):
    """Checks all that any kill must leave sound. Returns the turns of the latest chat, as they were found."""
    await victim.leaves_no_child()
    was_sent = any(QUESTION in str(request) for request in server.requests)
    async with Engine() as engine:
        chats = await engine.history.chats()
        await until(lambda: not leftovers(home))
        assert passes_its_check(engine.paths.history)
        assert all(is_true_copy(copy, copy.name) for copy in engine.paths.files.glob("*"))
        for cached in engine.paths.cache.glob("*"):
            msgspec.msgpack.decode(cached.read_bytes(), type=Document)
        assert chats or not was_sent
        agent = Assistant(server.llm)
        chat = await engine.open_chat(chats[0].id, agent) if chats else engine.new_chat(agent)
        found = list(chat.turns)
        assert all(turn.question and all(it.outcome for it in turn.steps.values()) for turn in found)
        assert not was_sent or found[-1].question == QUESTION
        server.script(say("Resumed."))
        assert (await chat.send("Go on")).reply.text == "Resumed."
        assert all(file.state == "ready" for file in chat.files.all)
        assert all(engine.store.copy_of(file.document).exists() for file in chat.files.all)
    return found


async def _use_the_window(*paths):
    from tests.window_fixtures import launch

    async with launch() as user:
        user.session.happened.connect(lambda it: isinstance(it, TextDelta) and print(it.text, end="", flush=True))
        if paths:
            await user.session.libraries.add(paths[0], "")
            user.drop(*paths[1:])
        await user.send(QUESTION)
        await asyncio.Event().wait()


if __name__ == "__main__":
    from tests.window_fixtures import qt_loop

    with asyncio.Runner(loop_factory=qt_loop) as runner:
        runner.run(_use_the_window(*sys.argv[1:]))
