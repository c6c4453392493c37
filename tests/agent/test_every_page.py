import asyncio
import csv
import re
import threading
import zipfile

import pytest

from agent import Assistant, Engine
from agent.errors import QuireError
from agent.export import save_comparison
from agent.messages import Cell, Citation, Notice, ToolResult
from agent.tokens import count_tokens
from agent.tools.notes import notes_in
from tests.fakes.files import CAPEX, filler, generate_prose, stored_bytes, write_pdf, write_report, write_text
from tests.fakes.server import call, citing, listing, number_of, refuse, say
from tests.waiting import until

ASK = "List every penalty."


def write_contract(path, **options):
    pages = [filler(page) + f"\nThe penalty is ${page * 100}." * (page % 13 == 0) for page in range(1, 61)]
    return write_pdf(path, pages, **options)


def parts_sent(server):
    return [it["messages"][0]["content"] for it in server.requests if "tools" not in it]


def notices(turn):
    return " ".join(it.text for it in turn.all(Notice))


@pytest.fixture
async def reader(chat, server, tmp_path):
    server.set_window(8_000)
    server.script(listing("The penalty is"))
    chat.attach([write_contract(tmp_path / "contract.pdf")])
    chat.workspace.change(every_page=True)
    return chat


async def test_every_page_is_read_once_and_the_findings_keep_their_citations(reader, server):
    turn = await reader.send(ASK)
    pages = [int(page) for part in parts_sent(server) for page in re.findall(r"contract.pdf, p. (\d+)", part)]
    assert sorted(pages) == list(range(1, 61))
    cited = [(reader.passages[it.n].page, it.check) for it in turn.reply.all(Citation)]
    assert cited == [(13, "found"), (26, "found"), (39, "found"), (52, "found")]
    assert "<passage id=" not in server.requests[-1]["messages"][-1]["content"]
    assert re.match(
        rf"Reading every page takes about [\d,]+ tokens, in {len(parts_sent(server))} requests", notices(turn)
    )


async def test_only_a_few_parts_are_out_at_once_and_a_stop_is_resumed_after_a_restart(reader, engine, server):
    hold, answer = threading.Event(), listing("The penalty is")
    server.script(answer, {"deltas": [hold]})
    asking = asyncio.create_task(reader.send(ASK))
    await until(lambda: len(server.requests) == 5)
    await asyncio.sleep(0.2)
    reader.stop()
    assert "1 of 6 parts were read" in notices(await asking) and len(server.requests) == 5
    await engine.close_chat(reader.id)

    server.requests.clear()
    server.script(answer)
    async with Engine() as again:
        turn = await (await again.open_chat(reader.id, Assistant(server.llm))).regenerate()
    assert len(parts_sent(server)) == 5 and len(turn.reply.all(Citation)) == 4


async def test_a_part_that_failed_is_named_to_the_user_and_the_model(reader, server):
    server.objection = lambda request: 'p. 26"' in str(request["messages"][0]["content"]) and refuse(400, "No.")
    turn = await reader.send(ASK)
    first, last = map(int, re.search(r"could not be read: contract.pdf, pages (\d+)-(\d+)", notices(turn)).groups())
    assert first <= 26 <= last and "could not be read" in turn.all(ToolResult)[0].text
    assert len(turn.reply.all(Citation)) == 3


async def test_a_server_that_fails_everything_is_not_asked_for_everything(reader, server):
    server.script(refuse(401, "Bad key."))
    assert "key" in (await reader.send(ASK)).error and len(server.requests) <= 4


async def test_notes_that_do_not_fit_are_merged_and_the_user_is_told(reader, server):
    def answer(request):
        text = request["messages"][0]["content"]
        if "<passage id=" in text:
            return say("\n".join(f"Lot {n}: {filler(n, 1)} [1]" for n in range(70)), split=500)
        return say("\n".join(dict.fromkeys(f"Tea {it}" for it in re.findall(r"\[\d+\]", text))) or "Done.")

    server.script(answer)
    turn = await reader.send(ASK)
    assert "condensed" in notices(turn) and "left out" not in notices(turn)
    assert len(turn.all(ToolResult)[0].passages) == 6


async def test_the_model_can_propose_it_and_the_user_sees_the_cost_first(reader, server):
    reader.workspace.change(every_page=False)
    server.script(call(("read_every_page", {"question": ASK})), say("Then I cannot."))
    asked = []

    async def deny(call):
        asked.append(call.note)
        return False

    reader.approve = deny
    await reader.send(ASK)
    assert "tokens, in 6 requests" in asked[0] and not parts_sent(server)


async def test_notes_on_a_locked_file_stay_off_the_disk(chat, server, tmp_path, home):
    server.script(lambda request: say("Done." if "tools" in request else "Zebracorn [1]"))
    chat.attach([write_pdf(tmp_path / "secret.pdf", ["The word is Zebracorn."], password="pw")], "pw")
    chat.workspace.change(every_page=True)
    assert "Zebracorn" in (await chat.send(ASK)).all(ToolResult)[0].text
    assert b"Zebracorn" not in stored_bytes(home)


def leases(folder):
    texts = {
        "a|b.txt": "The rent is $900.\nThe tenant is =HYPERLINK(1) | *x*.",
        "河内.txt": "The rent is $1,200.",
        "c.txt": "Tea.",
    }
    return [write_text(folder / name, text) for name, text in texts.items()]


def answering(request):
    text = request["messages"][0]["content"]
    found = re.search(r"The rent is (.*)\." if "rent?" in text else r"The tenant is (.*)\.", text)
    return say(f"{found[1].replace('1,200', '1,300')} [{number_of(request, found[0])}]" if found else "NONE")


async def test_a_comparison_has_a_checked_answer_in_each_cell_and_exports_as_text(chat, server, tmp_path):
    server.script(answering)
    chat.attach(leases(tmp_path))
    reply = (await chat.compare(["What is the rent?", " ", "Who is the tenant?"])).reply
    assert len(reply.all(Cell)) == len(server.requests) == 6
    assert all(reply.text[slice(*it.marker)] == f"[{it.n}]" for it in reply.all(Citation))

    save_comparison(reply, chat.passages, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as saved:
        header, first, second, third = csv.reader(saved)
    assert header == ["File", "What is the rent?", "Source", "Who is the tenant?", "Source"]
    assert (first[0], first[1], first[3]) == ("a|b.txt", "$900", "'=HYPERLINK(1) | *x*") and first[2].startswith(
        "a|b.txt"
    )
    assert second[1] == "$1,300" and "not found in the source" in second[2]
    assert third == ["c.txt", "Not found", "", "Not found", ""]
    save_comparison(reply, chat.passages, tmp_path / "out.xlsx")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml") and b">=HYPERLINK(1)" in book.read(
            "xl/sharedStrings.xml"
        )
    with pytest.raises(QuireError, match="csv or"):
        save_comparison(reply, chat.passages, tmp_path / "out.pdf")


async def test_a_comparison_can_be_run_again_and_asked_about(chat, server, tmp_path):
    server.script(answering)
    chat.attach(leases(tmp_path))
    await chat.compare(["What is the rent?"], ["河内.txt"])
    assert [it.file for it in (await chat.regenerate()).reply.all(Cell)] == ["河内.txt"]
    server.script(say("That one."))
    assert not (await chat.send("Which is dearer?")).error
    assert "$1,300 [1]" in server.requests[-1]["messages"][2]["content"]


async def test_without_a_model_a_comparison_quotes_each_file(engine, tmp_path):
    chat = engine.new_chat()
    chat.attach(leases(tmp_path))
    reply = (await chat.compare(["rent"])).reply
    assert [reply.text[slice(*it.span)] for it in reply.all(Cell)] == [
        "The rent is $900. [1]",
        "The rent is $1,200. [2]",
        "Not found",
    ]


async def test_a_comparison_has_terms_written_once_for_files_in_another_language(chat, server, tmp_path):
    server.script(say("capital expenditure"), citing("15.77 [n]", CAPEX))
    chat.attach([write_report(tmp_path / f"{pages}.pdf", pages) for pages in (40, 50)])
    reply = (await chat.compare(["买设备花了多少钱？"])).reply
    assert [chat.passages[it.n].page for it in reply.all(Citation)] == [17, 17] and len(server.requests) == 3


@pytest.mark.parametrize(
    "line",
    [
        "NONE",
        "**None.**",
        "- NONE [2]",
        "[2] NONE",
        "Passage 2: NONE",
        "NONE. It is about tea.",
        "无。",
        "Không có",
        "```",
    ],
)
def test_a_line_that_finds_nothing_is_no_note(line):
    kept = ["None [1]", "无 [1]", "Penalty: NONE [1]", "NONE of the fees is due [1]", "None of it is due", "0"]
    assert notes_in("\n".join([*kept, line])) == kept


async def test_an_indented_note_gets_the_number_of_its_passage_too(reader, server):
    def answer(request):
        text = listing("The penalty is")(request)["deltas"][0]["content"]
        return say(text if "tools" in request else f"NONE\n    - {text}")

    server.script(answer)
    turn = await reader.send(ASK)
    assert [reader.passages[it.n].page for it in turn.reply.all(Citation)] == [13, 26, 39, 52]
    assert "NONE" not in turn.all(ToolResult)[0].text


async def test_typing_the_same_question_again_reads_nothing_twice(reader, server):
    await reader.send("Summarise this")
    await reader.send("Summarise this")
    assert len(parts_sent(server)) == 6


async def test_a_page_that_is_larger_than_the_window_is_read_in_pieces(chat, server, tmp_path):
    server.set_window(1_500)
    server.script(listing("The penalty is"))
    page = " ".join(filler(1, 100).split()[:1_150]) + "\nThe penalty is $7."
    chat.attach([write_pdf(tmp_path / "dense.pdf", ["\n".join(re.findall(r".{1,170}(?:\s|$)", page))])])
    chat.workspace.change(every_page=True)
    await chat.send(ASK)
    assert max(it.tokens for it in next(iter(chat.files.documents.values())).chunks) > 1_000
    assert max(map(count_tokens, parts_sent(server))) < 1_000 and "$7" in "".join(parts_sent(server))


@pytest.mark.parametrize("merged", ["NONE", "I cannot do that.", "Tea [900]"])
async def test_notes_are_not_lost_to_a_merge_that_fails_to_cite_them(reader, server, merged):
    notes = say("\n".join(f"Lot {n}: {filler(n, 1)} [1]" for n in range(70)), split=500)
    server.script(lambda request: notes if "<passage id=" in request["messages"][0]["content"] else say(merged))
    turn = await reader.send(ASK)
    assert turn.all(ToolResult)[0].passages and "left out" in notices(turn)


async def test_what_is_cited_of_a_library_that_goes_meanwhile_still_opens(chat, engine, server, tmp_path):
    (tmp_path / "Deals").mkdir()
    write_pdf(tmp_path / "Deals" / "a.pdf", ["The penalty is $7."])
    await chat.use_libraries([(library := await engine.libraries.add(tmp_path / "Deals")).id])
    chat.workspace.change(every_page=True)
    server.script({"deltas": [hold := threading.Event(), {"content": "$7 [1]"}]})
    asking = asyncio.create_task(chat.send(ASK))
    await until(lambda: server.requests)
    await engine.libraries.remove(library)
    hold.set()
    await asking
    assert (await chat.files.render(await chat.files.document(chat.passages[1].document), 0, 100)).width == 100


async def test_a_file_that_was_not_read_has_a_row_that_says_so(chat, server, tmp_path):
    server.script(answering)
    chat.attach([write_text(tmp_path / "broken.pdf", "No PDF"), leases(tmp_path)[2]])
    reply = (await chat.compare(["What is the rent?"])).reply
    cells = {it.file: reply.text[slice(*it.span)] for it in reply.all(Cell)}
    assert cells == {"c.txt": "Not found", "broken.pdf": "Not read"}


async def test_another_model_takes_notes_of_its_own(reader, engine, server):
    await reader.send(ASK)
    await engine.close_chat(reader.id)
    server.routes["/v1/models"]["data"][0]["id"] = "qwen3-32b"
    await (await engine.open_chat(reader.id, Assistant(server.llm | {"model": "qwen3-32b"}))).regenerate()
    assert len(parts_sent(server)) == 12


@pytest.fixture
async def short_reader(chat, tmp_path):
    chat.attach([write_text(tmp_path / "terms.txt", "The penalty is $100.")])
    chat.workspace.change(every_page=True)
    return chat


@pytest.mark.parametrize("more", ["The penalty is $100 [1].\n" * 60, "".join(f"And {n}.\n" for n in range(1_200))])
async def test_notes_that_never_end_are_cut_off_and_what_they_found_is_kept(short_reader, server, more):
    endless = {"deltas": [{"content": f"The penalty is $100 [1].\n{more}"}, threading.Event()], "split": 50}
    server.script(endless, say("It is $100 [1]."))
    turn = await asyncio.wait_for(short_reader.send(ASK), 60)
    assert turn.all(ToolResult)[0].text.count("The penalty is $100 [1].") == 1
    assert turn.answered and "cut off and may be incomplete" in notices(turn)


async def test_long_thought_is_not_taken_for_rambling_unless_it_never_ends(short_reader, server):
    server.script(say("The penalty is $100 [1].", generate_prose(300), split=500), say("It is $100 [1]."))
    assert "cut off" not in notices(turn := await short_reader.send(ASK)) and turn.answered
    server.script({"deltas": [{"reasoning_content": generate_prose(900)}, threading.Event()], "split": 500})
    assert "exceeded the length limit" in (await asyncio.wait_for(short_reader.send("List every fee."), 60)).error
