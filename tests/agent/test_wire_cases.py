"""Streams of the shapes that real servers send. Each stands for a whole kind of fault."""

import json
from pathlib import Path

import pytest

from agent import Assistant, BaseTool

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "fakes/wire-cases.jsonl").read_bytes().splitlines()]


class Lookup(BaseTool):
    name = "lookup"
    risk = "none"
    parameters = {
        "type": "object",
        "properties": {
            "q": {"type": "string"},
            "limit": {"type": "integer"},
            "exact": {"type": "boolean"},
            "tags": {"type": "array", "items": {"type": "string"}},
            "code": {"type": "string"},
        },
    }

    def __init__(self):
        self.calls = []

    async def call(self, params):
        self.calls.append(params)
        return "a result"


@pytest.mark.parametrize("tool_format", ["auto", "nous"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
async def test_wire_case(engine, server, case, tool_format):
    server.script(*json.loads(json.dumps(case["replies"]).replace("TOOL", "lookup")))
    lookup, expected = Lookup(), case["expect"]
    llm = server.llm | {"model": case.get("model", "qwen3-8b"), "tool_format": tool_format}
    chat = engine.new_chat(Assistant(llm, [lookup]))
    chat.thinking = True

    turn = await chat.send("Go.")

    assert sorted(lookup.calls, key=str) == sorted(expected["calls"], key=str)
    if expected.get("fails") or (expected.get("may_fail") and turn.error):
        assert turn.error and "unexpected" not in turn.error and not turn.reply.complete
        return
    assert (turn.error, turn.reply.text) == (None, expected["answer"])
    assert turn.reply.reasoning == expected.get("reasoning", "") or "reasoning" not in expected
    assert "never_sent" not in expected or expected["never_sent"] not in json.dumps(server.requests)
