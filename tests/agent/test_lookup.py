"""With many tools, the model looks them up."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.events import StepStarted
from agent.messages import ToolCall
from agent.tokens import count_tokens
from agent.tools.lookup import FindTools, UseTool, ranked, too_many, unwrapped
from tests.fakes.mcp import Rig, plain

CITY = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
WEATHER = {"name": "getForecast", "description": "Tomorrow's weather in a city.", "inputSchema": CITY}


async def test_two_hundred_tools_take_two_places_in_the_prompt(engine, server):
    filler = [{"name": f"report_{n}", "description": f"Get report number {n}."} for n in range(199)]
    rig = Rig(engine, server, {"big": plain(tools=[*filler, WEATHER])})
    assert await rig.listed() == ["find_tools", "use_tool"]
    assert count_tokens(json.dumps(server.requests[0]["tools"][-2:])) < 300

    found = await rig.call("find_tools", query="get the weather")
    assert json.loads(found.text.splitlines()[1])["parameters"] == CITY
    assert "'city' is a required" in (await rig.call("use_tool", name="big-getForecast", arguments={})).text
    result = await rig.call("use_tool", name="big-getForecast", arguments={"city": "Huế"})
    assert result.text == 'getForecast {"city": "Huế"}'

    assert [(it.name, it.arguments) for it in rig.asked] == [("big-getForecast", '{"city": "Huế"}')]
    steps = [it.step.title for it in rig.events if isinstance(it, StepStarted) and it.step.kind == "tool"]
    assert steps == ["find_tools", "big-getForecast", "big-getForecast"]
    replayed = {it["function"]["name"] for said in server.requests[-1]["messages"] for it in said.get("tool_calls", ())}
    assert replayed == {"find_tools", "use_tool"}
    assert len({json.dumps(request["tools"]) for request in server.requests}) == 1


async def test_a_small_window_lists_fewer(engine, server):
    server.set_window(4096)
    tools = [{"name": f"tool_{n}", "description": "Does one thing well. " * 50} for n in range(10)]
    assert await Rig(engine, server, {"a": plain(tools=tools)}).listed() == ["find_tools", "use_tool"]


def test_a_small_source_stays_listed_beside_a_large_one():
    large, small = [UseTool()] * 41, [FindTools([])]
    assert too_many([large, small], window=32_768) == large


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("creating an issue", "git-createIssue"),
        ("list issues", "git-list_issues"),
        ("查一下明天的天气", "sky-ChaXun"),
        ("gui thu", "mail-send"),
        ("git-comment", "git-comment"),
    ],
)
def test_ranking(query, best):
    described = {
        "git-comment": "Create a comment on an issue, or list them.",
        "git-createIssue": "Open a new one.",
        "git-list_issues": "",
        "sky-ChaXun": "查询城市天气",
        "mail-send": "Gửi thư cho ai đó",
    }
    tools = [SimpleNamespace(name=name, description=text, aliases=()) for name, text in described.items()]
    assert ranked(tools, query)[0].name == best
    assert ranked(tools, "zebra") == []


@given(st.dictionaries(st.text("abé"), st.integers() | st.text()))
def test_arguments_may_be_an_object_a_string_or_beside_the_name(arguments):
    for written in ({"arguments": arguments}, {"arguments": json.dumps(arguments)}, arguments):
        meant = unwrapped(ToolCall("1", "use_tool", json.dumps({"name": "real"} | written)))
        assert (meant.id, meant.name, json.loads(meant.arguments)) == ("1", "real", arguments)
