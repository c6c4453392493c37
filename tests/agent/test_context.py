import pytest

from agent import Assistant, Engine
from agent.documents.follow_ups import context_of
from agent.messages import Compaction, Notice
from agent.models.budget import passage_budget
from agent.models.lessons import Lesson
from agent.models.profiles import Profiles
from agent.tokens import count_tokens
from tests.fakes.files import CAPEX, filler, generate_prose, write_pdf, write_report
from tests.fakes.server import call, refuse, say


def size(request):
    return count_tokens("".join(message["content"] for message in request["messages"]) + str(request.get("tools", "")))


def is_summary(request):
    return request["messages"][0]["content"].startswith("Summarise")


def told(chat):
    return [notice.text for turn in chat.turns for notice in turn.all(Notice)]


async def test_old_results_shrink_before_any_turn_is_summarised(chat, server, tmp_path):
    server.set_window(4600)
    chat.attach([write_report(tmp_path / "report.pdf")])
    long_answer = say(f"First answer. {generate_prose(70)}", split=99)
    server.script(call(("doc_parser", {"file": "report.pdf", "pages": "20-30"})), long_answer, say("Next."))
    await chat.send("Capital expenditure of the factory?")
    await chat.send("Freight policy for the region?")
    last = server.requests[-1]
    assert not any(map(is_summary, server.requests)) and "First answer." in str(last)
    assert [message["role"] for message in last["messages"]] == [
        "system",
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
    ]
    assert (
        "left out to make room" in last["messages"][3]["content"] and "<passage id=" in last["messages"][-1]["content"]
    )
    assert "earlier questions were left out" in told(chat)[0]


async def test_old_turns_become_a_summary_rarely_and_it_outlasts_a_restart(chat, server, tmp_path):
    server.set_window(6000)
    server.script(
        lambda request: say("They asked about spending." if is_summary(request) else generate_prose(40), split=99)
    )
    chat.attach([write_report(tmp_path / "report.pdf")])
    for turn in range(16):
        assert (await chat.send(f"Question {turn} on capital expenditure")).error is None
    async with Engine() as later:
        await (await later.open_chat(chat.id, Assistant(server.llm))).send("Capital expenditure, once more")

    asked = [request for request in server.requests if not is_summary(request)]
    assert 1 <= len(server.requests) - len(asked) <= 3 and all(size(request) < 4800 for request in server.requests)
    for request in asked:
        assert request["messages"][0] == asked[0]["messages"][0]
        assert str(request).count(CAPEX) == str(request).count("Attached files") == 1
    assert "They asked about spending." in asked[-1]["messages"][1]["content"] and "Question 0" not in str(asked[-1])
    assert "only a summary of the first" in told(chat)[0]


async def test_if_summarising_fails_the_chat_goes_on_and_says_so(chat, server):
    server.set_window(2500)
    server.script(lambda request: refuse(400, "No.") if is_summary(request) else say(generate_prose(100), split=99))
    for question in ("About tea", "About rice", "About salt"):
        assert (await chat.send(question)).error is None
    assert "summarising them failed" in told(chat)[0] and "The user asked: About tea" in str(server.requests[-1])


async def test_a_long_run_of_calls_keeps_the_question_and_each_call_with_its_result(chat, server, tmp_path):
    server.set_window(4000)
    chat.attach([write_report(tmp_path / "report.pdf")])
    server.script(
        *(call(("doc_parser", {"file": "report", "pages": f"{at}-{at + 2}"})) for at in range(1, 25, 3)), say("Done.")
    )
    assert (await chat.send("Read it all")).reply.text == "Done."
    assert sum(message["role"] == "tool" for message in server.requests[-1]["messages"]) == 8
    for request in server.requests:
        assert size(request) < 3300 and request["messages"][1]["content"].endswith("Read it all")
        assert "passage" in request["messages"][-1]["content"].lower()


@pytest.mark.parametrize(
    "complaint",
    [
        {"error": {"message": "This model's maximum context length is 1500 tokens. However, you requested more."}},
        {"error": {"message": "Range of input length should be [1, 1500]"}},
        {"object": "error", "message": "The input is longer than the model's context length (1500 tokens)."},
        {
            "error": {
                "type": "exceed_context_size_error",
                "message": "exceeds the available context size",
                "n_ctx": 1500,
            }
        },
        {"error": "The number of tokens to keep is greater than the context length"},
        {"error": {"code": "context_length_exceeded", "message": "Your input exceeds the context window."}},
    ],
)
async def test_an_overflow_is_refitted_and_tried_again(chat, server, tmp_path, complaint):
    server.script(lambda request: {"status": 400, "body": complaint} if size(request) > 1500 else say("Fits."))
    chat.attach([write_report(tmp_path / "report.pdf")])
    turn = await chat.send("Capital expenditure of the factory?")
    assert turn.reply.text == "Fits." and CAPEX in str(server.requests[-1])
    assert turn.all(Compaction) and "was cut" in told(chat)[-1]


async def test_a_server_that_counts_more_tokens_than_we_do_gets_less(engine, server):
    server.set_window(4000)
    server.script(lambda request: say("Ok.", usage={"prompt_tokens": size(request) * 2}))
    chat = engine.new_chat(agent := Assistant(server.llm))
    await chat.send(filler(1, 40))
    assert (await agent.llm.limits()).usable == pytest.approx(2000, rel=0.05)


@pytest.mark.parametrize(
    ("kind", "here", "speed", "window", "budget"),
    [
        ("dashscope", False, 0, 1_000_000, 12_000),
        ("dashscope", False, 0, 10_000, 2_500),
        ("vllm", True, 0, 32_768, 4_000),
        ("ollama", True, 0, 32_768, 2_000),
        ("llamacpp", True, 13, 32_768, 1_024),
        ("llamacpp", True, 100, 32_768, 2_000),
        ("llamacpp", True, 5_000, 32_768, 3_000),
    ],
)
def test_the_passage_budget_follows_the_model(kind, here, speed, window, budget):
    backend = Profiles.load().backends[kind]
    assert passage_budget(backend, Lesson(tokens_per_second=speed), window, runs_here=here) == budget


async def test_a_slow_model_gets_what_it_reads_in_twenty_seconds_but_at_least_the_best_page(chat, server, tmp_path):
    def at(speed):
        timings = f'data: {{"timings": {{"cache_n": 0, "prompt_n": {speed * 100}, "prompt_ms": 100000}}}}'
        return {"deltas": [{"content": "Ok."}, timings]}

    server.script(at(40), at(5))
    chat.attach([write_report(tmp_path / "report.pdf")])
    turns = [await chat.send("Capital expenditure of the factory?") for _ in range(3)]
    assert [len(turn.passages) for turn in turns] == [11, 2, 1] and CAPEX in turns[2].passages[0].text


async def test_a_follow_up_is_searched_for_with_its_context(engine, server, tmp_path):
    pages = [f"The year before.\n{filler(page)}" for page in range(20)]
    pages[3], pages[11] = f"Dividends in 2018.\n{filler(3)}", f"Dividends, the year before.\n{filler(11)}"
    chat = engine.new_chat(Assistant(server.llm, budget=400))
    chat.attach([write_pdf(tmp_path / "a.pdf", pages)])
    assert [it.page for it in (await chat.send("What were dividends in 2018?")).passages] == [4]
    assert {it.page for it in (await chat.send("And the year before?")).passages} <= {4, 12}


@pytest.mark.parametrize(
    ("question", "leans"),
    [
        *(
            (it, True)
            for it in ("and the year before?", "Why did it fall?", "2017?", "那前一年呢？", "Còn năm trước thì sao?")
        ),
        *((it, False) for it in ("Who is the chief executive?", "Summarise this document", "公司的总部在哪里？")),
    ],
)
def test_what_counts_as_a_follow_up(question, leans):
    assert context_of(["Old subject here", "What was capex in 2018?", question]) == "What was capex in 2018?" * leans


async def test_a_paste_that_was_too_long_costs_no_history_and_a_larger_window_is_noticed(chat, server):
    server.set_window(2000)
    await chat.send("Remember the teapot")
    assert (await chat.send("word " * 9000)).error
    await chat.send("And now?")
    assert "teapot" in str(server.requests[-1]) and not any(map(is_summary, server.requests))
    assert (await chat.send("word " * 9000)).error
    server.set_window(32_768)
    assert (await chat.regenerate()).error is None


async def test_a_summary_that_can_be_tried_again_loses_nothing(chat, server):
    server.set_window(2500)
    server.script(lambda request: refuse(401, "No.") if is_summary(request) else say(generate_prose(200), split=99))
    await chat.send("About tea")
    turn = await chat.send("About rice")
    assert "API key" in turn.error and not turn.all(Compaction)
