"""The network fails while a model is asked."""

import asyncio
import json
import re
import socket
from contextlib import closing

import pytest

from agent import Assistant
from agent.errors import ModelError
from agent.events import Waiting
from agent.messages import Compaction, Message, Text, ToolCall
from agent.models.base import Thinking
from agent.models.factory import create_model
from agent.titles import written_title
from agent.tools import BaseTool
from tests.fakes.backends import backend_server
from tests.fakes.files import write_pdf
from tests.fakes.relay import IN_BODY, Fault
from tests.fakes.research import MILLS, address, fact, follow, prompt_of, publish, report, visit
from tests.fakes.server import call, listing, say
from tests.faults.network.rig import MODEL_SILENCE, names_cause_and_mend, notices
from tests.faults.seeds import seeds

THOUGHT, ANSWER = "Nghĩ đã. 想一想。", "Trà xanh costs 1,577 元 a tonne 🍵."
ORDER = {"order": "PAY 1,577 元 to PAYEE"}
CALLS = {
    "nous": f"<tool_call>\n{json.dumps({'name': 'pay', 'arguments': ORDER}, ensure_ascii=False)}\n</tool_call>",
    "xml": f"<tool_call>\n<function=pay>\n<parameter=order>\n{ORDER['order']}\n</parameter>\n</function>\n</tool_call>",
    "qwen": f"✿FUNCTION✿: pay\n✿ARGS✿: {json.dumps(ORDER, ensure_ascii=False)}",
}


class Pay(BaseTool):
    name, description, risk = "pay", "Pays.", "none"
    parameters = [{"name": "order", "type": "string", "required": True}]

    def __init__(self):
        self.paid = []

    async def call(self, params, **_):
        self.paid.append(params)
        return "Paid in full."


@pytest.fixture
def relay(network, server):
    return network.before(server.port)


@pytest.fixture
def chat(engine, server, relay):
    return engine.new_chat(Assistant(server.llm | {"model_server": relay.url}))


def reached_its_end(fault):
    return bool(re.search(rb'"finish_reason": "\w+".*\n\n|"done": true.*}\n', fault.delivered))


def text_delivered(fault):
    lines = map(b"".join, re.findall(rb"(?m)^data: (\{.*)\n\n|^(\{.*)\n", fault.delivered))
    deltas = (it.get("message") or it.get("choices", [{}])[0].get("delta", {}) for it in map(json.loads, lines))
    return "".join(it.get("content", "") for it in deltas).strip()


def require_explained(turn, fault):
    assert notices(turn).endswith("Stopped.") if fault.kind == "stop" else names_cause_and_mend(turn.error), fault


async def require_recovery(chat, server):
    server.script(say("Fine."))
    chat.workspace.change(every_page=False, research=False)
    turn = await chat.send("And now?")
    assert (turn.error, turn.reply.text) == (None, "Fine.")


@pytest.mark.parametrize("seed", seeds(54, 540))
async def test_a_reply_is_whole_or_says_that_it_is_not(network, engine, seed):
    with closing(backend_server("ollama" if seed % 5 == 4 else "vllm", "qwen3-8b")) as server:
        relay, events = network.before(server.port), []
        chat = engine.new_chat(Assistant(server.llm | {"model_server": relay.url}))
        chat.subscribe(events.append)
        server.script(say(ANSWER, THOUGHT))
        await network.suffer(relay, fault := Fault.drawn(seed, b"/chat"), chat.send("Price?"), limit=MODEL_SILENCE)

        turn = chat.turns[-1]
        if turn.answered:
            assert (turn.reply.text, turn.reply.reasoning, turn.error) == (ANSWER, THOUGHT, None)
        else:
            require_explained(turn, fault)
            assert ANSWER.startswith(turn.reply.text) and THOUGHT.startswith(turn.reply.reasoning)
            assert fault.kind == "stop" or turn.reply.text == text_delivered(fault)
        if fault.kind != "stop" and (reached_its_end(fault) or not fault.loses):
            assert turn.answered and len(server.requests) == 1, fault
        if fault.kind in ("reset", "close") and fault.times == 1 and not fault.delivered:
            assert turn.answered, fault
        assert len(server.requests) <= 1 + sum(isinstance(it, Waiting) and "again" in it.reason for it in events)
        assert len([it for it in turn.messages.values() if it.role == "assistant"]) <= 1
        assert not relay.holding
        assert (await engine.history.load(chat.id)).turns[-1].reply.parts == turn.reply.parts
        await require_recovery(chat, server)
        assert not server.rejected


@pytest.mark.parametrize("seed", seeds(6, 108))
@pytest.mark.parametrize("form", ["native", *CALLS])
async def test_a_call_runs_whole_and_once_or_not_at_all(network, engine, server, relay, form, seed):
    pay, written = Pay(), json.dumps(ORDER, ensure_ascii=False)
    chat = engine.new_chat(Assistant(server.llm | {"model_server": relay.url, "tool_format": form}, [pay]))
    asking = call(("pay", written[:14])) if form == "native" else say(CALLS[form], split=1000 if seed % 3 else 7)
    if form == "native":
        asking["deltas"].append({"tool_calls": [{"index": 0, "function": {"arguments": written[14:]}}]})
    server.script(lambda request: say("Done.") if "Paid in full" in prompt_of(request) else asking)
    fault = Fault.drawn(seed + 6 * len(form), b"/chat", IN_BODY[1:], times=1)
    await network.suffer(relay, fault, chat.send("Pay."), limit=MODEL_SILENCE)

    turn = chat.turns[-1]
    assert pay.paid == [ORDER] * turn.answered and len(turn.all(ToolCall)) == len(pay.paid), fault
    if turn.answered:
        assert reached_its_end(fault) or len(server.requests) == 3, fault
    else:
        require_explained(turn, fault)
    await require_recovery(chat, server)


async def test_a_reply_that_goes_on_after_its_end_can_still_be_cut(network, engine, server, relay):
    chat = engine.new_chat(Assistant(server.llm | {"model_server": relay.url}, [pay := Pay()]))
    second = {"tool_calls": [{"index": 1, "id": "b", "function": {"name": "pay"}}]}
    rest = {"tool_calls": [{"index": 1, "function": {"arguments": json.dumps(ORDER)}}]}
    first, end = call(("pay", {"order": "Tip"})), 'data: {"choices": [{"finish_reason": "tool_calls"}]}'
    server.script(first | {"deltas": [*first["deltas"], end, second, rest]})
    fault = Fault(b"/chat", "call", "close", chunked=False)
    turn = await network.suffer(relay, fault, chat.send("Pay."), limit=MODEL_SILENCE)
    assert names_cause_and_mend(turn.error) and not pay.paid


@pytest.mark.parametrize("seed", seeds(6, 54))
async def test_a_fault_after_a_call_does_not_run_it_again(network, engine, server, relay, seed):
    chat = engine.new_chat(Assistant(server.llm | {"model_server": relay.url}, [pay := Pay()]))
    server.script(lambda request: say(ANSWER) if "Paid in full" in prompt_of(request) else call(("pay", ORDER)))
    await network.suffer(relay, Fault.drawn(seed, b"Paid in full"), chat.send("Pay."), limit=MODEL_SILENCE)
    await require_recovery(chat, server)
    assert pay.paid == [ORDER] and "Paid in full" in prompt_of(server.requests[-1])


@pytest.mark.parametrize("silently", [False, True])
async def test_a_server_that_goes_away_and_comes_back(network, chat, server, relay, silently):
    await require_recovery(chat, server)
    with relay.unplugged(silently=silently):
        turn = await network.wait_out(chat.send("Hello?"), 10)
    assert names_cause_and_mend(turn.error) and len(server.requests) == 1
    await require_recovery(chat, server)


@pytest.mark.parametrize("stopped", [False, True])
async def test_a_request_that_is_never_taken_in(network, server, relay, stopped):
    model = create_model(**server.llm | {"model_server": relay.url})
    await model.limits()
    question = Message("user", (Text("tea " * 4_000_000),))  # more than the system buffers

    async def ask():
        return [chunk async for chunk in model.stream([question], (), Thinking())]

    with relay.unplugged(silently=False), socket.create_server(("127.0.0.1", relay.port)) as deaf:
        asking = asyncio.create_task(ask())
        connection, _ = await asyncio.to_thread(deaf.accept)
        with connection:
            await asyncio.to_thread(connection.recv, 1)
            if stopped:
                asking.cancel()
            with pytest.raises(asyncio.CancelledError if stopped else ModelError, match=None if stopped else "in time"):
                await (asking if stopped else network.wait_out(asking, MODEL_SILENCE))
    await model.close()


@pytest.mark.parametrize("seed", seeds(6, 54))
@pytest.mark.parametrize(
    ("kind", "route"), [("ollama", b"GET / "), ("ollama", b"/v1/models"), ("llamacpp", b"/props"), ("vllm", b"/models")]
)
async def test_a_spoilt_probe_is_not_believed(network, engine, kind, route, seed):
    with closing(backend_server(kind, "qwen3-8b")) as server:
        relay = network.before(server.port)
        chat = engine.new_chat(agent := Assistant(server.llm | {"model_server": relay.url}))
        fault = Fault.drawn(seed, route, times=1, **{"chunked": True} if route == b"GET / " else {})
        await network.suffer(relay, fault, chat.send("Hi"), limit=5)

        assert chat.turns[-1].answered or fault.kind == "stop"
        if kind == "ollama" and chat.turns[-1].answered:  # its other API would cut the prompt, and say nothing
            assert server.requests[-1]["truncate"] is False
        await require_recovery(chat, server)
        profile = await agent.llm.profile()
        assert (profile.backend.id, profile.window) == (kind, 40_000), fault


async def test_a_guess_does_not_last_for_a_model_that_is_only_consulted(network, server, relay):
    model = create_model(**server.llm | {"model_server": relay.url})
    server.set_window(4_096)
    await network.suffer(relay, Fault(b"/models", "before headers", "stall"), model.limits(), limit=5)
    await network.skip(61)
    assert (await model.limits()).window == 4_096
    await model.close()


@pytest.mark.parametrize("seed", seeds(6, 54))
@pytest.mark.parametrize("job", ["list", "title"])
async def test_a_list_of_models_or_a_title_is_whole_or_fails(network, server, relay, job, seed):
    model = create_model(**server.llm | {"model_server": relay.url})
    server.script(say(ANSWER))
    fault = Fault.drawn(seed, b"/models" if job == "list" else b"/chat")
    try:
        if job == "list":
            assert await network.suffer(relay, fault, model.list_models(), limit=15) in (None, ["qwen3-8b"])
        else:
            title = await network.suffer(relay, fault, written_title(model, "Price?", "Low."), limit=MODEL_SILENCE)
            assert title in (None, ANSWER.rstrip("."))
    except ModelError as error:
        assert fault.loses and names_cause_and_mend(str(error))
    await model.close()


@pytest.mark.parametrize("seed", seeds(6, 54))
async def test_a_spoilt_summary_costs_the_chat_none_of_its_past(network, chat, server, relay, seed):
    server.set_window(4_096)
    server.script(lambda request: say("Noted." if "tools" in request else ANSWER))
    for _ in range(2):
        await chat.send("Mind the tea. " * 200)
    fault = Fault.drawn(seed, b"assistant: Noted.")
    await network.suffer(relay, fault, chat.send("Mind the pot. " * 300), limit=MODEL_SILENCE)

    turn = chat.turns[-1]
    assert [it.summary for it in turn.all(Compaction)] == [ANSWER] * turn.answered, fault
    if not turn.answered:
        require_explained(turn, fault)
        assert [it.summary for it in (await chat.regenerate()).all(Compaction)] == [ANSWER]


@pytest.fixture
def ledger(tmp_path):
    pages = [f"Mill {n} was fined {n + 70} dollars.\n" + f"The lane was muddy in week {n}.\n" * 38 for n in range(12)]
    return write_pdf(tmp_path / "ledger.pdf", pages)


@pytest.mark.parametrize("seed", seeds(3, 54))
async def test_spoilt_search_terms_are_not_searched_for(network, chat, server, relay, ledger, seed):
    server.set_window(4_096)
    server.script(lambda request: say("Fined." if "tools" in request else "mill fined 罚款 dollars"))
    chat.attach([ledger])
    fault = Fault.drawn(seed, b"/chat", times=1)
    await network.suffer(relay, fault, chat.send("磨坊被罚款多少？"), limit=MODEL_SILENCE)

    turn = chat.turns[-1]
    if fault.kind != "stop":
        (search,) = (it for it in turn.steps.values() if it.kind == "retrieval")
        searched = (await chat.step_detail(search.id)).input
        assert turn.answered and ("罚款 dollars" in searched or "mill" not in searched)
        assert ("no search terms" in notices(turn)) == ("mill" not in searched)


@pytest.mark.parametrize("seed", seeds(6, 54))
async def test_a_spoilt_part_of_every_page_is_named_and_alone_is_read_again(network, chat, server, relay, ledger, seed):
    server.set_window(4_096)
    server.script(listing("was fined"))
    chat.attach([ledger])
    chat.workspace.change(every_page=True)

    def only_one_is_left():
        return sum(not it.outcome for it in chat.turns[-1].steps.values() if it.kind == "request") == 1

    fault = Fault.drawn(seed, b"muddy in week 3")
    await network.suffer(relay, fault, chat.send("Fines?"), limit=MODEL_SILENCE, ready=only_one_is_left)

    turn, fines = chat.turns[-1], [f"fined {n + 70} dollars" for n in range(12)]
    if not all(it in turn.reply.text for it in fines):
        assert fault.loses and "fined 73" not in turn.reply.text
        assert "goes on from there" in notices(turn) if fault.kind == "stop" else names_cause_and_mend(notices(turn))
        server.requests.clear()
        answer = (await chat.regenerate()).reply.text
        assert len(server.requests) == 2 and all(answer.count(it) == 1 for it in fines)


@pytest.mark.parametrize("seed", seeds(3, 54))
async def test_research_goes_on_or_can_be_resumed(network, web, chat, server, relay, seed):
    publish(web)
    mill = next(iter(MILLS))
    follow(server, visit(address(mill)), report)
    chat.workspace.change(research=True)
    fault = Fault.drawn(seed, b"Evidence in page")
    await network.suffer(relay, fault, chat.send("How much tea?"), limit=MODEL_SILENCE)

    if not chat.turns[-1].answered:
        require_explained(chat.turns[-1], fault)
        assert fault.times > 1 or fault.kind in ("stall", "drip", "stop")
        await chat.resume()
    assert chat.turns[-1].reply.text.count(f"{MILLS[mill]:,} tonnes") == 1 and len(web.requests) == 1
    assert fact(mill) in prompt_of(server.requests[-1])
