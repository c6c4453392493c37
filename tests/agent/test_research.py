import asyncio
import json
import threading
from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Assistant, BaseTool, Engine
from agent.agents.research.notebook import Notebook
from agent.agents.research.tools import plan_in
from agent.errors import QuireError
from agent.messages import (
    Citation,
    Compaction,
    Memories,
    Message,
    Notice,
    Passage,
    Research,
    Text,
    ToolCall,
    ToolResult,
)
from agent.prompt import build_prompt, compacted
from agent.research import means_wrap_up
from agent.tokens import count_tokens
from tests.fakes.files import generate_prose, stored_bytes, write_pdf
from tests.fakes.research import MILLS, QUESTION, address, follow, narrow, prompt_of, publish, report, search, visit
from tests.fakes.server import ScriptedServer, call, refuse, say
from tests.waiting import until

NAMES = list(MILLS)


@pytest.fixture
def chat(chat, web):
    publish(web)
    chat.workspace.change(research=True)
    return chat


def visits(names):
    return [visit(address(name)) for name in names]


def progress(turn):
    return turn.all(Research)[-1]


def notices(turn):
    return [it.text for it in turn.all(Notice)]


def checks(turn):
    return [it.check for it in turn.reply.all(Citation)]


def reporting_when_told(step):
    return lambda request: report(request) if "Write the report now" in prompt_of(request) else call(step)


async def test_a_model_that_only_searches_and_visits_needs_no_other_request(chat, server):
    follow(server, search("Alder"), *visits(["Alder"]), report)
    turn = await chat.send(QUESTION)
    assert (checks(turn), notices(turn), len(server.requests)) == (["found"], [], 3)
    assert server.requests[0]["messages"][0]["content"].startswith("You are Quire, a researcher")
    assert f"Current date: {date.today()}" in server.requests[0]["messages"][0]["content"]
    assert (progress(turn).steps, progress(turn).pages, chat.research) == (2, 1, None)
    assert progress(turn).tokens == sum(it.tokens_in + it.tokens_out for it in turn.steps.values() if it.window)


@pytest.mark.parametrize("tool_format", ["native", "nous"])
async def test_findings_outlast_their_pages_and_the_prompt_grows_at_its_end(engine, web, server, tool_format):
    publish(web)
    too_long = narrow(server)
    chat = engine.new_chat(Assistant(server.llm | {"tool_format": tool_format}, system_message="Be dry."))
    chat.workspace.change(research=True)
    await engine.change_settings(research_steps=30)
    follow(server, *visits(NAMES), report)
    turn = await chat.send(QUESTION)
    assert (checks(turn), too_long) == (["found"] * 30, [])
    assert all(QUESTION in prompt_of(it) and "Be dry." in prompt_of(it) for it in server.requests)
    cuts = sum(not prompt_of(b).startswith(prompt_of(a)) for a, b in pairwise(server.requests))
    assert 1 < cuts == len(turn.all(Compaction)) <= 7
    assert len([it for it in notices(turn) if "notes now stand for" in it]) == 1
    assert len({it.id for it in turn.all(ToolCall)}) == 30  # the server gave them all one id

    chat.workspace.change(research=False)
    server.script(say("Alder."))
    assert (await chat.send("Which dried least?")).reply.text == "Alder."
    assert not too_long


async def test_the_models_own_plan_and_notes_are_kept_and_need_no_approval(chat, server):
    narrow(server)
    plan = call(("update_plan", {"plan": ["1. Find the mills", "Add up"]}), ("take_note", {"note": "Ask in Lao Cai."}))
    follow(server, plan, ("update_plan", {"done": 1}), *visits(NAMES[:12]), report)
    turn = await chat.send(QUESTION)
    assert {it.outcome for it in turn.all(ToolResult)} == {"ok"}
    notes = turn.all(Compaction)[-1].summary
    assert "- Find the mills (done)\n- Add up\n" in notes
    assert "You noted: Ask in Lao Cai." in notes
    assert (progress(turn).plan, progress(turn).done) == (("Find the mills", "Add up"), 1)


def test_memories_outlast_a_cut_within_their_turn():
    history = read(["Tea."], QUESTION)
    history.insert(1, Message("context", (Memories(("I count in tonnes.",)),)))
    prompt = build_prompt("", compacted(history, Compaction(history[2].id, "Notes.")))
    assert [it.role for it in prompt] == ["user", "assistant", "tool"]
    assert "I count in tonnes." in prompt[0].text


async def test_a_plan_that_is_only_written_out_is_shown(chat, server):
    first = call(search("Alder"))
    first["deltas"].insert(0, {"content": "My plan:\n1. **Search**\n2. Read"})
    follow(server, first, report)
    assert progress(await chat.send(QUESTION)).plan == ("Search", "Read")


async def test_thoughts_that_fill_the_window_give_way_too(chat, server):
    too_long = narrow(server)
    steps = [call(it) for it in visits(NAMES[:3])]
    for step in steps:
        step["deltas"].insert(0, {"content": generate_prose(430)})
        step["split"] = 5_000
    follow(server, *steps, report)
    assert (checks(await chat.send(QUESTION)), too_long) == (["found"] * 3, [])


@pytest.mark.parametrize(("limit", "ending"), [({"research_steps": 2}, "steps"), ({"research_tokens": 900}, "tokens")])
async def test_a_spent_budget_ends_in_a_report(engine, chat, server, limit, ending):
    await engine.change_settings(**limit)
    follow(server, reporting_when_told(visit(address("Alder"))))
    turn = await chat.send(QUESTION)
    assert (turn.answered, progress(turn).ending) == (True, ending)
    assert any(ending in it for it in notices(turn))


async def test_the_default_is_a_hundred_steps_and_a_model_that_calls_on_is_left_its_notes(chat, server):
    too_long = narrow(server)
    follow(server, *visits(["Alder"]), lambda it: call(("take_note", {"note": "Hm."})) if "tools" in it else report(it))
    turn = await chat.send(QUESTION)
    assert (progress(turn).steps, len(server.requests) - len(too_long), checks(turn)) == (100, 102, ["found"])
    assert [it["role"] for it in server.requests[-1]["messages"]] == ["system", "user"]


@pytest.mark.parametrize("ending", ["asked", "time"])
async def test_wrapping_up_does_not_wait_for_a_page(engine, chat, server, web, ending):
    follow(server, *visits(["Alder"]), visit(web.slow("https://slow.test/")), report)
    asking = asyncio.create_task(chat.send(QUESTION))
    await until(lambda: web.to("slow.test"))
    chat.wrap_up() if ending == "asked" else await engine.change_settings(research_minutes=0.0001)
    turn = await asking
    assert [it.outcome for it in turn.all(ToolResult)] == ["ok", "interrupted"]
    assert (progress(turn).ending, checks(turn)) == (ending, ["found"])


async def test_waiting_for_the_user_costs_no_time(engine, web, server):
    class Ask(BaseTool):
        name = "ask"

        def call(self, params):
            return "42"

    async def approve(call):
        return await asyncio.sleep(0.6, True)

    chat = engine.new_chat(Assistant(server.llm, [Ask()]))
    chat.workspace.change(research=True)
    chat.approve = approve
    follow(server, ("ask", {}), say("Done."))
    started = asyncio.get_running_loop().time()
    turn = await chat.send(QUESTION)
    assert turn.all(ToolResult)[0].text == "42"
    assert progress(turn).seconds <= asyncio.get_running_loop().time() - started - 0.6


@pytest.mark.parametrize("how", ["stop", "failure", "quit"])
async def test_a_run_is_resumed_without_repeating_itself(web, server, how):
    publish(web)
    narrow(server)
    cut = refuse(401, "Bad key") if how == "failure" else {"deltas": [{"content": "Next"}, threading.Event()]}
    follow(server, *visits(NAMES[:12]), cut, *visits(NAMES[12:20]), report)
    async with Engine() as engine:
        chat = engine.new_chat(Assistant(server.llm))
        chat.workspace.change(research=True)
        asking = asyncio.create_task(chat.send(QUESTION))
        await until(lambda: asking.done() or (chat.turns and chat.turns[0].draft))
        if how == "stop":
            chat.stop()
            await asking
    await asking
    async with Engine() as engine:
        chat = await engine.open_chat(chat.id, Assistant(server.llm))
        assert chat.research.steps == 12
        turn = await chat.resume()
        assert address(NAMES[11]) in json.dumps(server.requests[13])
        assert (checks(turn), progress(turn).steps, progress(turn).pages) == (["found"] * 20, 20, 20)
        assert len(web.requests) == 20
        with pytest.raises(QuireError, match="no unfinished research"):
            await chat.resume()


async def test_a_stopped_run_can_be_told_to_wrap_up(chat, server):
    follow(server, *visits(["Alder"]), refuse(401, "Bad key"), reporting_when_told(search("more")))
    await chat.send(QUESTION)
    turn = await chat.send("Kết thúc đi")
    assert (turn.question, checks(turn), turn.all(ToolCall)) == (QUESTION, ["found"], [])


async def test_answering_a_wrap_up_again_rewrites_the_report_and_starts_no_new_run(engine, chat, server, web):
    follow(server, *visits(["Alder"]), refuse(401, "Bad key"), reporting_when_told(search("more")))
    await chat.send(QUESTION)
    await chat.send("Wrap up")
    await engine.change_settings(research_steps=3)
    turn = await chat.regenerate(respond=engine.responder(server.url, "other"))
    assert (checks(turn), turn.all(ToolCall), server.requests[-1]["model"]) == (["found"], [], "other")


async def test_one_empty_or_broken_reply_does_not_end_the_run(chat, server):
    follow(server, *visits(["Alder"]), say(""), *visits(["Birch"]), say("Half a", finish=None), report)
    assert checks(await chat.send(QUESTION)) == ["found"] * 2


async def test_what_was_not_opened_is_pointed_out(chat, server, web):
    moved = web.redirect("https://old.test/", address("Alder"))
    said = f"See {moved}, ({address('Alder')}), https://gone.test/x and [Birch]({address('Birch')}) [7]."
    follow(server, search("Birch"), visit(moved, "https://gone.test/x"), say(said))
    turn = await chat.send(QUESTION)
    assert checks(turn) == ["not_found"]
    assert notices(turn) == [
        f"The report names addresses that were not opened: https://gone.test/x, {address('Birch')}."
    ]


async def test_a_report_from_memory_says_so(chat, server):
    follow(server, say("About 900 tonnes [1]."))
    turn = await chat.send(QUESTION)
    assert checks(turn) == ["not_found"]
    assert "opened no page" in notices(turn)[0]


@pytest.mark.parametrize("name", ["Tongyi-DeepResearch-30B-A3B", "my-tune"])
async def test_tongyi_calls_and_answers_in_its_own_way(engine, web, name):
    publish(web)
    server = ScriptedServer(name)
    opening = json.dumps({"name": "visit", "arguments": {"url": address("Alder"), "goal": "tonnes"}})
    code = '{"name": "PythonInterpreter", "arguments": {}}\n<code>\nprint(2 * 1000)\n</code>'
    calls = (say(f"<think>Next.</think>\n<tool_call>\n{it}\n</tool_call>") for it in (opening, code))
    follow(server, *calls, say("<think>Enough.</think>\n<answer>\nIt dried 1,000 tonnes [1].\n</answer>"))

    class Python(BaseTool):
        name, aliases, risk = "code_interpreter", ("PythonInterpreter",), "none"
        parameters = [{"name": "code", "type": "string", "required": True}]

        def call(self, params):
            return params["code"].strip()

    chat = engine.new_chat(Assistant(server.llm | {"tool_format": "nous"}, [Python()]))
    chat.workspace.change(research=True)
    turn = await chat.send(QUESTION)
    server.close()
    assert (turn.reply.text, checks(turn), server.rejected) == ("It dried 1,000 tonnes [1].", ["found"], [])
    assert turn.all(ToolResult)[1].text == "print(2 * 1000)"


async def test_an_attached_file_reaches_the_notes_but_a_locked_one_not_the_disk(chat, server, tmp_path, home):
    narrow(server)
    secret = "The Hidden mill dried 7,777 tonnes of tea."
    chat.attach([write_pdf(tmp_path / "own.pdf", [secret], password="pw")], "pw")
    chat.approve = lambda call: asyncio.sleep(0, True)
    follow(server, *visits(NAMES[:12]), lambda request: say(f"Seen: {secret + ' [1]' in prompt_of(request)}"))
    assert (await chat.send(QUESTION)).reply.text == "Seen: True"
    assert "own.pdf (1 page" in chat.turns[-1].all(Compaction)[-1].summary
    assert b"7,777" not in stored_bytes(home)


async def test_without_a_model_research_says_what_it_needs(engine):
    chat = engine.new_chat()
    chat.workspace.change(research=True)
    assert "Research takes a model" in (await chat.send(QUESTION)).error


def read(texts, goal):
    history = [Message("user", (Text(goal),))]
    for n, text in enumerate(texts, 1):
        passage = Passage(f"d{n}", f"Page {n}", 0, 0, text, len(text), 1, n=n)
        history.append(Message("assistant", (ToolCall(f"c{n}", "visit", json.dumps({"goal": goal})),)))
        history.append(Message("tool", (ToolResult("", passages=(passage,), call_id=f"c{n}"),)))
    return history


@pytest.mark.parametrize(
    ("goal", "before", "finding"),
    [
        ("height of the tower", "# The height of the tower\nIt rains a lot.[4] ", "The tower rises to 96 metres."),
        ("塔的高度", "这座城市经常下雨，游客很多。", "这座塔的高度为96米。"),
        ("chiều cao của tháp", "Thành phố này hay có mưa lớn. ", "Tháp có chiều cao 96 mét."),
    ],
)
def test_the_sentence_that_answers_is_the_one_that_is_kept(goal, before, finding):
    history = read([before + finding], goal)
    notes = Notebook(history).write(history, count_tokens(finding) + 20)
    assert f"Page 1: {finding} [1]\n" in notes.text + "\n"


@given(st.lists(st.text(min_size=1, max_size=300), max_size=8), st.text(max_size=30), st.integers(50, 400))
def test_notes_keep_to_their_room(texts, goal, room):
    history = read(texts, goal)
    assert count_tokens(Notebook(history).write(history, room).text) <= room + 40  # their two headings


def test_notes_say_when_a_page_got_no_room():
    history = read([f"Mill {n} dried {n} tonnes of tea that year." for n in range(50)], "tonnes of tea")
    assert [Notebook(history).write(history, room).crowded for room in (200, 4_000)] == [True, False]


@pytest.mark.parametrize(
    "words", ["wrap up", "OK, wrap it up please!", "收尾吧。", "请总结一下", "Kết thúc đi", "tong ket"]
)
def test_ways_to_say_wrap_up(words):
    assert means_wrap_up(words)


@pytest.mark.parametrize(
    "words", ["", "please", "don't wrap up", "How do I wrap up a gift?", "不要结束", "chưa kết thúc"]
)
def test_words_that_only_mention_it(words):
    assert not means_wrap_up(words)


@given(st.text())
def test_any_text_gives_a_short_plan_or_none(text):
    plan = plan_in(f"- {text}\n" * 2 + text)
    assert len(plan) != 1
    assert all(0 < len(item) <= 160 and "\n" not in item for item in plan)
