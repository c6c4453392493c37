"""A model's stream in which one chunk is damaged, or of an unexpected shape."""

import json
import random

import pytest

from agent import Assistant
from tests.fakes.damage import odd_json
from tests.fakes.server import say
from tests.faults.seeds import LONG, seeds

CALL = {"index": 0, "id": "a", "type": "function", "function": {"name": "f", "arguments": '{"a": 1}'}}
CHUNKS = [
    {"prompt_progress": {"total": 9, "cache": 1, "processed": 5}, "choices": []},
    {"choices": [{"index": 0, "delta": {"reasoning": "Hm", "reasoning_details": [{"text": "Hm"}]}}]},
    {"choices": [{"index": 0, "delta": {"content": [{"text": "Tea"}]}}, {"delta": {"content": "Rice"}}]},
    {"choices": [{"index": 0, "delta": {"content": ".", "tool_calls": [CALL]}, "finish_reason": "stop"}]},
    {"usage": {"prompt_tokens": 900, "completion_tokens": 2}, "timings": {"prompt_n": 900, "prompt_ms": 5.0}},
]


@pytest.mark.timeout(1800 if LONG else 300)
async def test_a_reply_of_any_shape_ends_the_turn_and_the_next_one_works(engine, server):
    for seed in seeds(30, 800):
        chance, events = random.Random(seed), [json.dumps(it) for it in CHUNKS]
        at = chance.randrange(len(events))
        events[at] = odd_json(CHUNKS[at], seed).decode(errors="replace")
        server.script({"deltas": [*(f"data: {it}" for it in events), "data: [DONE]"], "finish": None})
        chat = engine.new_chat(Assistant(server.llm))
        assert "unexpected" not in ((await chat.send("Tea?")).error or ""), events[at][:300]
        server.script(say("Done."))
        assert not (await chat.send("Rice?")).error, events[at][:300]
        await engine.delete_chat(chat.id)
