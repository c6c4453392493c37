import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.models.base import ReasoningChunk, TextChunk
from agent.models.calls import NativeCalls, arguments_of, one_by_one, read_text_call
from agent.models.reply_parser import ReplyParser

CALL = '<tool_call>\n{"name": "f", "arguments": {"x": 1}}\n</tool_call>'
FRAGMENTS = [
    *("✿FUNCTION✿", "✿ARGS✿", "✿RESULT✿", "✿RETURN✿", "✿", ":", "FUNCTION"),
    *("<think>", "</think>", "<tool_call>", "</tool_call>", "<tool_response>", "<function=f>", "</function>"),
    *("<code>", "</code>", CALL, "```", "~~~", "`", "\n", " ", '"', "'", "\\", "{", "}", "[", "<", "<t", "word", "茶"),
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.sampled_from(FRAGMENTS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)


def parse(chunks, presume=False):
    parser, text, reasoning = ReplyParser(find_calls=True, presume_reasoning=presume), "", ""
    for piece in [piece for chunk in chunks for piece in parser.feed(chunk)] + parser.flush():
        if isinstance(piece, TextChunk):
            text += piece.text
        elif isinstance(piece, ReasoningChunk):
            reasoning += piece.text
        else:
            text = reasoning = ""
    calls = [read_text_call(it, ()) for body in parser.call_bodies for it in one_by_one(body)]
    return text.strip(), reasoning.strip(), [(call.name, arguments_of(call)) for call in calls]


@given(
    st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join),
    st.lists(st.integers(0, 150), max_size=12),
    st.booleans(),
)
def test_any_chunking_gives_the_same_result(text, cuts, presume):
    cuts = [0, *sorted(cuts), len(text) + 150]
    chunks = [text[start:end] for start, end in pairwise(cuts)]
    assert parse(chunks, presume) == parse([text], presume) == parse(text, presume)


@given(st.dictionaries(st.text(max_size=5), json_values, max_size=3))
def test_any_arguments_survive_a_text_call(arguments):
    body = json.dumps({"name": "f", "arguments": arguments}, ensure_ascii=False)
    assert parse(f"Hm.\n<tool_call>\n{body}\n</tool_call>") == ("Hm.", "", [("f", arguments)])


def test_several_calls_may_be_listed_in_one_pair_of_tags():
    listed = json.dumps([{"name": "f", "arguments": {"x": x}} for x in (1, 2)], indent=1)
    assert parse(f"<tool_call>\n{listed}\n</tool_call>") == ("", "", [("f", {"x": 1}), ("f", {"x": 2})])
    assert parse("See <tool_call> [1].") == ("See <tool_call> [1].", "", [])


@given(st.lists(st.dictionaries(st.text(max_size=5), json_values, max_size=2), max_size=3), st.randoms())
def test_interleaved_native_fragments_are_put_together(calls, random):
    native, pending = NativeCalls(), {}
    for index, arguments in enumerate(calls):
        native.add({"index": index, "id": f"id{index}", "function": {"name": "f"}})
        pending[index] = json.dumps(arguments)
    while pending := {index: rest for index, rest in pending.items() if rest}:
        index, size = random.choice(list(pending)), random.randint(1, 9)
        native.add({"index": index, "id": "", "function": {"name": None, "arguments": pending[index][:size]}})
        pending[index] = pending[index][size:]
    assert [arguments_of(call) for call in native.finish(set())] == calls


@pytest.mark.parametrize(
    "text",
    [f"Like this:\n```\n{CALL}\n```", f"~~~xml\n{CALL}\n~~~", "Write `<tool_call>{}` first.", "A <tool_call> tag."],
)
def test_an_example_is_text(text):
    assert parse(text) == (text, "", [])


def test_a_call_after_a_closed_fence_runs():
    assert parse(f"```py\nx\n```\n{CALL}")[2] == [("f", {"x": 1})]


def test_a_call_before_a_lone_closing_tag_was_only_thought():
    assert parse(f"Maybe {CALL} no.\n</think>\nGreen.") == ("Green.", f"Maybe {CALL} no.", [])


def test_half_a_call_is_not_repaired():
    assert parse('<tool_call>{"name": "f", "arguments": {"x": "delete all exc')[2] == [("f", None)]


def test_a_result_invented_without_a_call_is_no_answer():
    assert parse("<tool_response>\nPage 11 says so.\n</tool_response>") == ("", "", [])


@pytest.mark.parametrize(
    "text",
    [
        f'```python\ns = "```"\n{CALL}\n```',
        f"```markdown\n```xml\n{CALL}\n```\n```",
        f"Like this: ```xml\n{CALL}\n```",
        'Like this:\n\n    <tool_call>{"name": "f"}</tool_call>',
        "Results come back so:\n<tool_response>\nx\n</tool_response>\nand go on.",
    ],
)
def test_examples_in_awkward_places_stay_text(text):
    assert parse(text) == (text, "", [])


@pytest.mark.parametrize(
    "text",
    [
        f"Let`s look. {CALL}",
        f"Code goes in ``` fences. Let me look.\n{CALL}",
        f"```\ncode```\n{CALL}",
        CALL.replace("\n{", "\n```json\n{").replace("}\n", "}\n```\n"),
        '✿FUNCTION✿: f\n✿ARGS✿: {"x": 1}\nI will wait.',
    ],
)
def test_real_calls_in_awkward_places_run(text):
    assert parse(text)[2] == [("f", {"x": 1})]


def test_a_call_that_is_not_closed_ends_at_the_next():
    assert parse(CALL.removesuffix("</tool_call>") + CALL)[2] == [("f", {"x": 1})] * 2


@pytest.mark.parametrize("presume", [True, False])
def test_thinking_aloud_about_calls_runs_none(presume):
    assert parse(f"Maybe {CALL} and get <tool_response> back. No.\n</think>\nGreen.", presume)[::2] == ("Green.", [])
    assert not parse(f"I could call {CALL} but it is green.", presume=True)[2]


def test_native_calls_with_neither_index_nor_id():
    native = NativeCalls()
    for name in "fg":
        native.add({"function": {"name": name, "arguments": '{"x": 1}'}})
    assert [call.name for call in native.finish(set())] == ["f", "g"]
