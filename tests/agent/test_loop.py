import asyncio
import json
import threading

import pytest

from agent import Agent, Assistant, BaseTool, FnCallAgent, register_tool
from agent.errors import QuireError
from agent.events import TextDelta
from agent.messages import Notice, ToolResult
from agent.tools.base import BUILT_IN, REGISTRY, create_tool
from tests.fakes.server import call, say
from tests.waiting import until


def tool(work, name="work", risk="none", parameters=({"name": "x", "type": "integer"},)):
    return type(name, (BaseTool,), {"name": name, "risk": risk, "parameters": list(parameters), "call": work})()


def results_sent(request):
    return [message["content"] for message in request["messages"] if message["role"] == "tool"]


async def test_a_plain_agent_streams_deltas(engine, server):
    server.script(say("Hello there", usage={"prompt_tokens": 7, "completion_tokens": 2}))
    chat, events = engine.new_chat(Agent(server.llm, "Be brief.")), []
    chat.subscribe(events.append)
    turn = await chat.send("Hi")
    assert [event.text for event in events if isinstance(event, TextDelta)] == ["Hel", "lo ", "the", "re"]
    assert server.requests[0]["messages"] == [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Hi"},
    ]
    assert "tools" not in server.requests[0]
    assert [(step.tokens_in, step.tokens_out) for step in turn.steps.values()] == [(7, 2)]


async def test_steps_and_turns_only_add_to_the_prompt(engine, server):
    server.script(call(("work", {"x": 1})), call(("work", {"x": 2})), say("Four."), say("Yes."))
    chat = engine.new_chat(FnCallAgent(server.llm, [tool(lambda _, params: params["x"] * 2)]))
    await chat.send("Double twice.")
    await chat.send("Sure?")
    assert results_sent(server.requests[-1]) == ["2", "4"]
    for earlier, later in zip(server.requests, server.requests[1:], strict=False):
        assert later["messages"][: len(earlier["messages"])] == earlier["messages"]
        assert later["tools"] == earlier["tools"]


async def test_plain_tools_run_together_off_the_loop_and_answer_in_call_order(engine, server):
    everyone, order = threading.Barrier(40, timeout=10), range(40)

    def work(self, params):
        everyone.wait()
        return str(params["x"])

    server.script(call(*(("work", {"x": x}) for x in order)), say("Done."))
    await engine.new_chat(FnCallAgent(server.llm, [tool(work)])).send("Go.")
    assert results_sent(server.requests[1]) == list(map(str, order))


async def test_a_tool_that_declares_text_gets_json_text(engine, server):
    def work(self, params: str, **kwargs) -> str:
        return str(json.loads(params)["x"])

    server.script(call(("work", {"x": 5})), say("Done."))
    await engine.new_chat(FnCallAgent(server.llm, [tool(work)])).send("Go.")
    assert results_sent(server.requests[1]) == ["5"]


@pytest.mark.parametrize(
    ("name", "arguments", "told"),
    [
        ("nothing", {}, "no tool named 'nothing'"),
        ("work", '{"x": ', "one JSON object"),
        ("work", "[1]", "one JSON object"),
        ("work", {"x": "many"}, "x: 'many' is not of type 'integer'"),
        ("work", {"x": 0}, "ZeroDivisionError"),
        ("work", {"x": -1}, "SystemExit"),
    ],
)
async def test_a_bad_call_goes_back_to_the_model(engine, server, name, arguments, told):
    def work(self, params):
        if params["x"] < 0:
            raise SystemExit(3)
        return 1 / params["x"]

    server.script(call((name, arguments)), say("Sorry."))
    turn = await engine.new_chat(FnCallAgent(server.llm, [tool(work)])).send("Go.")
    assert told in results_sent(server.requests[1])[0]
    assert (turn.reply.text, turn.all(ToolResult)[0].outcome) == ("Sorry.", "failed")


@pytest.mark.parametrize("allowed", [True, False, None])
async def test_a_tool_runs_only_when_approved(engine, server, allowed):
    ran = []

    @register_tool("erase")
    class Erase(BaseTool):
        def call(self, params):
            ran.append(True)

    async def approve(call):
        return allowed

    server.script(call(("erase", {})), say("Done."))
    chat = engine.new_chat(Assistant(server.llm, ["erase"]))
    if allowed is not None:
        chat.approve = approve
    turn = await chat.send("Go.")
    assert (ran, turn.all(ToolResult)[0].outcome) == (([True], "ok") if allowed else ([], "denied"))


async def test_stop_keeps_the_partial_answer(chat, server):
    server.script({"deltas": [{"content": "So far"}, threading.Event()]}, say("Going on."))
    asking = asyncio.create_task(chat.send("Tell me."))
    await until(lambda: chat.turns and chat.turns[0].draft and chat.turns[0].draft.message().text == "So far")
    chat.stop()
    turn = await asking
    assert (turn.reply.text, turn.reply.complete, turn.error) == ("So far", False, None)
    assert [step.outcome for step in turn.steps.values()] == ["interrupted"]
    assert (await chat.send("Go on.")).reply.text == "Going on."
    assert server.requests[1]["messages"][2] == {"role": "assistant", "content": "So far"}


@pytest.mark.parametrize("ticks", [0, 1, 3, 10])
async def test_stop_before_any_answer_leaves_a_usable_history(chat, server, ticks):
    server.script(lambda request: say("Yes.") if "Second" in str(request) else {"deltas": [threading.Event()]})
    asking = asyncio.create_task(chat.send("First"))
    for _ in range(ticks + 1):
        await asyncio.sleep(0)
    chat.stop()
    await asking
    assert (await chat.send("Second")).reply.text == "Yes."


async def test_stop_does_not_wait_for_a_hung_tool_and_keeps_finished_results(engine, server):
    hung = threading.Event()
    server.script(call(("work", {"x": 1}), ("work", {"x": 0})), say("Fine."))
    chat = engine.new_chat(FnCallAgent(server.llm, [tool(lambda _, params: params["x"] and hung.wait())]))
    asking = asyncio.create_task(chat.send("Go."))
    await until(lambda: chat.turns and chat.turns[0].all(ToolResult))
    chat.stop()
    assert [result.outcome for result in (await asking).all(ToolResult)] == ["ok", "interrupted"]
    await chat.send("And now?")
    assert results_sent(server.requests[1]) == ["The user stopped this call before it finished.", "0"]
    hung.set()


async def test_at_the_step_limit_the_model_is_asked_for_its_best_answer(engine, server):
    ran = []
    last = {"deltas": [{"content": "Best guess."}, *call(("work", {}))["deltas"]]}
    server.script(call(("work", {})), call(("work", {})), last, say("Next."))
    chat = engine.new_chat(FnCallAgent(server.llm, [tool(lambda *_: ran.append(1))], max_steps=2))
    turn = await chat.send("Go.")
    assert (turn.reply.text, len(ran)) == ("Best guess.", 2)
    assert "best answer" in server.requests[2]["messages"][-1]["content"]
    assert "limit of 2 steps" in turn.all(Notice)[0].text
    assert (await chat.send("More.")).error is None


async def test_a_long_result_is_cut_and_the_user_told(engine, server):
    server.script(call(("work", {})), say("Done."))
    turn = await engine.new_chat(FnCallAgent(server.llm, [tool(lambda *_: "word " * 50_000)])).send("Go.")
    assert len(results_sent(server.requests[1])[0]) < 25_000
    assert "of 250,000 characters" in turn.all(Notice)[0].text


async def test_one_question_at_a_time(chat, server):
    server.script({"deltas": [threading.Event()]})
    asking = asyncio.create_task(chat.send("One"))
    await until(lambda: chat.busy)
    with pytest.raises(QuireError, match="still on its way"):
        await chat.send("Two")
    asking.cancel()
    await asyncio.wait([asking])
    assert not chat.busy


def test_a_taken_name_needs_allow_overwrite():
    class Mine(BaseTool):
        def call(self, params):
            return ""

    with pytest.raises(ValueError, match="allow_overwrite"):
        register_tool("retrieval")(Mine)
    register_tool("retrieval", allow_overwrite=True)(Mine)
    assert REGISTRY["retrieval"] is Mine


@pytest.mark.parametrize(
    ("name", "members", "problem"),
    [
        ("has space", {}, "1 to 64"),
        ("t", {"parameters": {"type": "object", "properties": {"x": {"type": "text"}}}}, "not a valid schema"),
        ("t", {"parameters": [{"type": "string"}]}, "needs a name"),
        ("t", {"parameters": {"type": "string"}}, "type 'object'"),
        ("t", {"parameters": {"type": "object", "properties": {}, "required": ["x"]}}, "does not define"),
    ],
)
def test_a_bad_definition_is_refused_at_registration(name, members, problem):
    with pytest.raises(ValueError, match=problem):
        register_tool(name)(type("Bad", (BaseTool,), {"call": lambda *_: "", **members}))
    assert name not in REGISTRY


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_built_in_tools_pass_the_same_check(name):
    tool = create_tool(name)
    tool.check(tool)
    assert name in (tool.name, *tool.aliases)


def test_a_programs_own_tool_may_have_the_name_of_a_newer_built_in(server):
    @register_tool("sql")
    class Own(BaseTool):
        def call(self, params):
            return "Mine."

    assert isinstance(Assistant(server.llm, ["sql"]).tools["sql"], Own)
    assert not isinstance(Assistant(server.llm).tools["sql"], Own)
