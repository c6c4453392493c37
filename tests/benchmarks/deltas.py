"""The CPU time of a turn in the library and the command line, when its reply comes in many small pieces at once."""

import asyncio
import json
import resource
import subprocess
import sys
import time

from agent import BaseTool, Engine, FnCallAgent
from tests.benchmarks.measuring import ROOT, compare, fresh_home, peer_says, report
from tests.benchmarks.timed_server import timed_server
from tests.fakes.files import generate_prose
from tests.fakes.server import say


class Note(BaseTool):
    name, risk, seconds = "note", "none", 0
    parameters = {"type": "object", "properties": {"text": {"type": "string"}}}

    def __init__(self):
        self.lengths = []

    def call(self, params):
        self.lengths.append(len(params["text"]))
        time.sleep(self.seconds)
        return "Noted."


def text_call(text):
    return f"<tool_call>\n{json.dumps({'name': 'note', 'arguments': {'text': text}})}\n</tool_call>\n"


def native_call(text):
    written = json.dumps({"text": text})
    pieces = [
        {"name": "note", "arguments": ""},
        *({"arguments": written[at : at + 4]} for at in range(0, len(written), 4)),
    ]
    fragments = [{"index": 0, "function": it} for it in pieces]
    fragments[0]["id"] = "call_1"
    return {"deltas": [{"tool_calls": [it]} for it in fragments], "finish": "tool_calls"}


async def timed_turn(llm, tool):
    """As `peer.with_tool`. The CPU time is that of all threads."""
    async with Engine() as engine:
        agent = FnCallAgent(llm, [tool])
        for _ in range(2):
            wall, cpu = time.perf_counter(), time.process_time()
            assert (await engine.new_chat(agent).send("Go.")).answered
        return time.perf_counter() - wall, time.process_time() - cpu, tool.lengths


def cases(times):
    code = ('def area(side):\n    return f"{side * side} m2"\n\n' * 7_000)[: 32_768 * times]
    yield f"{20_000 * times:,} deltas", False, [say(generate_prose(2_000 * times)[: 100_000 * times], split=5)], []
    yield f"a {32 * times} KB argument, native", True, [native_call(code), say("Done.")], [len(code)]
    yield f"a {32 * times} KB argument, as text", False, [say(text_call(code), split=4), say("Done.")], [len(code)]


def command_cpu(server, reply):
    server.script(reply)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "desktop", "ask", "Go.", "--base-url", server.url, "--model", "qwen3-8b"]
    subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def run(options):
    with fresh_home(), timed_server() as server:
        for times in (1, 10):
            for what, native, replies, lengths in cases(times):
                server.script(say("Hi."), *replies)
                llm = server.llm | {"tool_format": "native" if native else "nous"}
                _, ours, given = asyncio.run(timed_turn(llm, Note()))
                assert given == lengths
                report(what, f"{ours * 1000:.0f} ms")
                if options.peer and times == 1:  # its time grows with the square of the length
                    server.script(say("Hi."), *replies)
                    _, theirs, given = peer_says(options, "with_tool", server.url, 0, native)
                    assert given == lengths
                    compare(theirs, ours, 5)
        short, long = (command_cpu(server, say("word " * words, split=5)) for words in (1, 20_000))
        report("`quire ask`, whole process: one delta, 20,000", f"{short:.2f} s, {long:.2f} s")
