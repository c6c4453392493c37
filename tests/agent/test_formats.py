import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Assistant
from agent.events import ReasoningDelta, TextDelta
from agent.messages import Message, Text, ToolResult
from agent.models.base import ToolSpec
from agent.models.calls import NativeCalls, arguments_of, make_call, read_text_call
from agent.models.formats import write_prompt
from agent.models.profiles import Profile, Profiles
from agent.models.reply_parser import ReplyParser
from tests.fakes.server import say

PROFILES = Profiles.load()
TYPES = {"s": "string", "code": "string", "n": "integer", "x": "number", "b": "boolean", "l": "array", "o": "object"}
TOOL = ToolSpec("f", "Does it.", {"type": "object", "properties": {key: {"type": it} for key, it in TYPES.items()}})
words = st.lists(st.sampled_from([*"a茶ơ \n\"'\\{}`<>:✿", "007", "null", "True", "</tool_call>", "<think>"])).map(
    "".join
)
values = {"s": words, "code": words, "n": st.integers(), "x": st.floats(-1e9, 1e9), "b": st.booleans()}
values |= {"l": st.lists(words | st.none(), max_size=3), "o": st.dictionaries(words, st.integers(), max_size=2)}
CALLS = {
    "nous": '<tool_call>\n{"name": "retrieval", "arguments": {"query": "tea"}}\n</tool_call>',
    "xml": "<tool_call>\n<function=retrieval>\n<parameter=query>\ntea\n</parameter>\n</function>\n</tool_call>",
    "bare xml": "<function=retrieval>\n<parameter=query>\ntea\n</function>\n</tool_call>",
    "qwen": '✿FUNCTION✿: retrieval\n✿ARGS✿: {"query": "tea"}\n✿RESULT✿: invented\n✿RETURN✿: invented',
}


def profile(model):
    return Profile(PROFILES.backends["compatible"], PROFILES.family(model), 8192, False, "unknown")


@pytest.mark.parametrize(
    ("name", "model"), [("native", ""), ("nous", ""), ("nous", "deepresearch"), ("xml", "qwen3.5"), ("qwen", "")]
)
@given(st.lists(st.fixed_dictionaries({}, optional=values), min_size=1, max_size=3), st.integers(1, 9))
def test_each_format_round_trips(name, model, calls, size):
    made = [make_call("f", arguments) for arguments in calls]
    results = tuple(ToolResult("ok", call_id=call.id) for call in made)
    said = [Message("user", (Text("Go"),)), Message("assistant", tuple(made)), Message("tool", results)]
    written = write_prompt(name, [*said, Message("assistant", (Text("Done"),)), said[0]], [TOOL], profile(model))[
        "messages"
    ]
    reply = next(message for message in written if message["role"] == "assistant")

    parser, native = ReplyParser(find_calls=True), NativeCalls()
    shown = [
        piece for at in range(0, len(reply["content"]), size) for piece in parser.feed(reply["content"][at : at + size])
    ]
    for fragment in reply.get("tool_calls", ()):
        native.add(fragment)
    assert not shown + parser.flush()
    read = native.finish(set()) or [read_text_call(body, [TOOL]) for body in parser.call_bodies]
    assert [(call.name, arguments_of(call)) for call in read] == [("f", arguments) for arguments in calls]


@pytest.mark.parametrize("asked", ["native", "nous", "xml", "qwen"])
@pytest.mark.parametrize("written", CALLS)
async def test_a_call_in_any_format_is_understood_and_never_shown(engine, server, asked, written):
    server.script(say(f"Looking.\n{CALLS[written]}", split=1), say("✿RETURN✿: Green."))
    chat, shown = engine.new_chat(Assistant(server.llm | {"tool_format": asked})), []
    chat.subscribe(lambda event: isinstance(event, TextDelta | ReasoningDelta) and shown.append(event.text))
    turn = await chat.send("Tea?")
    assert "".join(shown).split() == ["Looking.", "Green."]
    assert [result.text for result in turn.all(ToolResult)] == ["No readable files are attached."]
    sent = json.dumps(server.requests[1], ensure_ascii=False)
    assert "No readable files" in sent and "invented" not in sent


@pytest.mark.parametrize("written", CALLS)
async def test_a_call_that_was_cut_off_never_runs(chat, server, written):
    server.script(say(CALLS[written].partition("tea")[0] + "te", finish="length"))
    turn = await chat.send("Tea?")
    assert "length limit" in turn.error and not turn.all(ToolResult) and not turn.reply.text


@pytest.mark.parametrize(
    ("text", "finish", "answer", "reasoning", "results"),
    [
        ("Add.\n</think>\n\n4", "stop", "4", "Add.", 0),
        ("Just 4.", "stop", "Just 4.", "", 0),
        ("Let me add", "length", "", "Let me add", 0),
        (f"I should look.\n{CALLS['xml']}", "stop", "", "I should look.", 1),
    ],
)
async def test_reasoning_that_the_template_opened(engine, server, text, finish, answer, reasoning, results):
    server.script(say(text, finish=finish), say("Done.", thought="So."))
    chat, shown = engine.new_chat(Assistant(server.llm | {"model": "qwen3.5-9b"})), []
    chat.subscribe(lambda event: isinstance(event, TextDelta) and shown.append(event.text))
    chat.thinking = True
    turn = await chat.send("Sum?")
    first = next(message for message in turn.messages.values() if message.role == "assistant")
    assert (first.text, first.reasoning, len(turn.all(ToolResult))) == (answer, reasoning, results)
    assert "".join(shown).removesuffix("Done.") == answer


async def test_deepresearch_answers_without_its_tags(engine, server):
    server.script(say("<think>\nHm.\n</think>\n<answer>Green.</answer>"))
    turn = await engine.new_chat(Assistant(server.llm | {"model": "Tongyi-DeepResearch-30B"})).send("Tea?")
    assert turn.reply.text == "Green."


def test_each_xml_model_gets_its_own_preamble():
    opening = [Message("system", (Text("Be brief."),)), Message("user", (Text("Go"),))]
    coder, later = (
        write_prompt("xml", opening, [TOOL], profile(it))["messages"][0]["content"] for it in ("qwen3-coder", "qwen3.5")
    )
    assert coder.startswith("Be brief.") and "<function>\n<name>f</name>" in coder
    assert later.endswith("Be brief.") and '<tools>\n{"type": "function"' in later


@pytest.mark.parametrize(("raw", "value"), [("3", 3), ("3-5", "3-5"), ("None", None), ("[1]", "[1]")])
def test_xml_values_of_a_union_type(raw, value):
    either = {"anyOf": [{"type": "integer"}, {"type": ["string", "null"]}]}
    call = read_text_call(
        f"<function=f><parameter=p>{raw}</parameter></function>", [ToolSpec("f", "", {"properties": {"p": either}})]
    )
    assert arguments_of(call) == {"p": value}
