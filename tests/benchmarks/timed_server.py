"""The scripted server in a process of its own, where its work does not count as Quire's. It notes when it acts."""

import time
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.managers import BaseManager
from types import SimpleNamespace

from tests.fakes.server import ScriptedServer, citing, say


class _Timed:
    def __init__(self):
        self._server = ScriptedServer(window=1_000_000)
        self._server.objection = self._note_request
        self._asked, self._sent = [], []

    def url(self):
        return self._server.url

    def set_window(self, tokens):
        self._server.set_window(tokens)

    def script(self, *replies):
        self._server.script(*replies)

    def cite(self, answer):
        self._server.script(lambda request: citing(answer, "")(request) if "tools" in request else say("Title"))

    def pace(self, pieces, gaps):
        """One reply, with each piece sent that many seconds after the one before."""

        def deltas():
            due = time.monotonic()
            for piece, gap in zip(pieces, gaps, strict=True):
                time.sleep(max((due := due + gap) - time.monotonic(), 0))
                self._sent.append(time.monotonic())
                yield {"content": piece}

        self._sent.clear()
        self._server.script({"deltas": deltas(), "split": 1_000, "pause": 0}, say("Title"))

    def asked(self):
        """When each request had arrived, on the monotonic clock, which processes share."""
        return self._asked

    def sent(self):
        return self._sent

    def _note_request(self, request):
        self._asked.append(time.monotonic())
        self._server.requests.clear()
        for message in request["messages"]:  # Qwen-Agent leaves these out around a native call
            message |= {"content": "", "tool_call_id": "call_1"} | message


class _Manager(BaseManager):
    pass


_Manager.register("Timed", _Timed)


@contextmanager
def timed_server():
    with _Manager(ctx=get_context("spawn")) as manager:
        remote = manager.Timed()
        methods = {name: getattr(remote, name) for name in ("set_window", "script", "cite", "pace", "asked", "sent")}
        yield SimpleNamespace(url=remote.url(), llm={"model": "qwen3-8b", "model_server": remote.url()}, **methods)
