import asyncio
import json

import pytest

from agent import Assistant
from agent.documents.store import DocumentStore
from agent.messages import Citation, Notice, ToolResult
from agent.storage.settings import Server
from agent.text import without_login
from agent.tools import web_visit
from tests.fakes.files import stored_bytes, write_pdf
from tests.fakes.server import ScriptedServer, call, citing, refuse, say
from tests.fakes.web import article, reply

FACT = "The solar drying house cost $1,577 thousand and opened in March."
FILLER = [f"Paragraph {n} describes the weather of week {n}, which was mild, with some rain. " * 6 for n in range(120)]
JINA = "Title: Drying\n\nURL Source: https://shy.test/\n\nMarkdown Content:\nIt [cost](https://shy.test/a) $1,577."


@pytest.fixture
def visit(chat, server):
    async def visit(urls, *then, tool="visit", question="What did it cost?"):
        chat.workspace.change(web=True)
        server.script(call((tool, {"url": urls, "goal": "cost of the drying house"})), *then or [say("Done.")])
        return (await chat.send(question)).all(ToolResult)[0]

    return visit


@pytest.fixture
def long_page(web):
    return web.page("https://tea.test/long", "Tea news", *FILLER[:90], FACT, *FILLER[90:])


def digest(evidence, summary="It cost $1,577 thousand."):
    return say("```json\n" + json.dumps({"rational": "Costs.", "evidence": evidence, "summary": summary}) + "\n```")


def notices(chat):
    return " ".join(it.text for it in chat.turns[-1].all(Notice))


async def test_a_citation_of_a_page_is_checked_and_opens_its_copy_after_a_restart(web, engine, chat, server, visit):
    await visit(web.page("https://tea.test/a", "Tea news", FACT), citing("It cost $1,577 thousand [n].", "1,577"))
    (citation,) = chat.turns[-1].all(Citation)
    passage = chat.passages[citation.n]
    assert (citation.check, passage.file) == ("found", "Tea news (https://tea.test/a)")
    assert len(server.requests) == 2  # a page that fits needs no summary

    await engine.close_chat(chat.id)
    web.routes.clear()
    text = (await (await engine.open_chat(chat.id)).files.document(passage.document)).sections[passage.section].text
    assert text[slice(*citation.spans[0])] == FACT
    assert "rights reserved" not in text


async def test_the_web_is_off_until_it_is_switched_on(web, chat, server):
    server.script(call(("visit", {"url": web.page("https://tea.test/a", "Tea", FACT)})), say("Done."))
    assert (await chat.send("Go.")).all(ToolResult)[0].outcome == "failed"
    assert not web.requests and "visit" not in json.dumps(server.requests[0]["tools"])


async def test_the_tools_can_be_named_without_the_switch(web, engine, server):
    web.page("https://tea.test/a", "Tea", FACT)
    server.script(call(("web_search", {"query": "solar"}), ("visit", {"url": "tea.test/a"})), say("Done."))
    turn = await engine.new_chat(Assistant(server.llm, function_list=["search", "visit"])).send("Go.")
    assert [it.outcome for it in turn.all(ToolResult)] == ["ok", "ok"]


async def test_what_has_arrived_is_kept_when_the_deadline_passes(web, visit, monkeypatch):
    good = web.redirect("https://old.test/", web.page("https://tea.test/a", "Tea", FACT))
    await visit(good)  # so that the workers are up
    monkeypatch.setattr(web_visit, "DEADLINE", 3)
    result = await visit([web.slow("https://slow.test/"), good, web.broken("https://cut.test/"), "https://tea.test/no"])
    slow, read, broken, missing = result.text.split("\n=======\n")
    assert "did not arrive in time" in slow and "broke off" in broken and "HTTP 404" in missing
    assert read.startswith("Tea (https://tea.test/a)") and FACT in result.passages[0].text and result.outcome == "ok"


async def test_a_long_page_is_summarised_and_invented_evidence_is_dropped(long_page, visit):
    quotes = ["the solar  drying house cost $1,577 thousand", "It cost $9 million and burnt down."]
    result = await visit(long_page, digest(quotes, "It cost a lot [7]."), say("Done."))
    assert [it.text for it in result.passages] == [FACT]
    assert "Evidence in page:\n[1]\n\nSummary:\nIt cost a lot." in result.text and "burnt" not in result.text


async def test_bad_json_and_overflow_are_tried_again_with_less(long_page, visit, server):
    overflow = refuse(400, "This model's maximum context length is 30000 tokens. However, you requested 40000 tokens.")
    result = await visit(long_page, say("It is about tea."), overflow, digest(FACT), say("Done."))
    sizes = [len(it["messages"][0]["content"]) for it in server.requests[1:4]]
    assert "Paragraph 3 " in server.requests[1]["messages"][0]["content"]  # the answer may be in other words
    assert sizes[0] > sizes[1] > sizes[2] and [it.text for it in result.passages] == [FACT]


@pytest.mark.parametrize("answer", [say("{no"), digest(["Nothing like this is on the page."]), refuse(403, "No.")])
async def test_without_a_sound_summary_the_best_passages_are_given(long_page, visit, answer):
    result = await visit(long_page, lambda request: say("Done.") if "tools" in request else answer)
    assert FACT in result.passages[0].text and "Summary" not in result.text
    assert sum(it.tokens for it in result.passages) <= 4_000


async def test_another_model_can_write_the_summaries(long_page, visit, engine, server):
    small = ScriptedServer("qwen3-0.6b")
    small.script(digest(FACT))
    await engine.change_settings(servers=(Server(small.url),), summary_url=small.url, summary_model="qwen3-0.6b")
    result = await visit(long_page)
    small.close()
    assert "Summary:" in result.text and (len(small.requests), len(server.requests)) == (1, 2)


async def test_eight_pages_fit_a_small_window(web, visit, server, chat):
    server.set_window(8_192)
    urls = [web.page(f"https://tea.test/{n}", f"Tea {n}", *FILLER[n : n + 30], FACT) for n in range(8)]
    result = await visit(urls, lambda request: say("Done.") if "tools" in request else digest(FACT))
    assert [it.text for it in result.passages] == [FACT] * 8 and not notices(chat)


async def test_the_extractor_gives_the_text_with_no_summary(web, visit, server):
    result = await visit(web.page("https://tea.test/a", "Tea", *FILLER[:20]), tool="web_extractor")
    text = "\n".join(it.text for it in result.passages)
    assert text.index("Paragraph 0 ") < text.index("Paragraph 19 ") and len(server.requests) == 2


async def test_documents_go_through_the_readers(web, visit, tmp_path):
    pdf = write_pdf(tmp_path / "a.pdf", ["Tea.", FACT]).read_bytes()
    urls = [
        web.serve("https://tea.test/download", reply(pdf)),
        web.serve("https://tea.test/t", reply("item,cost\nhouse,1577", kind="text/csv")),
        web.serve(
            "https://tea.test/zh",
            reply(article("茶", "烘干房造价一百万。").encode("gbk"), kind="text/html;charset=gb2312"),
        ),
        web.serve("https://tea.test/song.mp3", reply(b"ID3", kind="audio/mpeg")),
    ]
    result = await visit(urls)
    assert next(it.page for it in result.passages if "$1,577" in it.text) == 2
    text = "".join(it.text for it in result.passages)
    assert "house|1577" in text and "烘干房造价一百万。" in text and "but audio/mpeg" in result.text


@pytest.mark.parametrize(
    "direct", [reply("No robots.", 403), reply("<html><body><script>draw()</script></body></html>")]
)
async def test_jina_is_a_second_route_only_when_it_is_on(web, visit, monkeypatch, direct):
    url = web.serve("https://shy.test/", direct)
    web.routes[f"r.jina.ai/{url}"] = reply(JINA, kind="text/plain")
    assert (await visit(url)).outcome == "failed" and not web.to("r.jina.ai")
    monkeypatch.setenv("JINA_API_KEY", "jina-key")
    (passage,) = (await visit(url)).passages
    assert (passage.file, passage.text) == ("Drying (https://shy.test/)", "It cost $1,577.")
    assert web.to("r.jina.ai")[0].headers["Authorization"] == "Bearer jina-key"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (reply(status=401), "check that"),
        (reply(status=402), "no credit"),
        (reply(status=429), "rate limit"),
        (reply(status=451), "not allowed"),
        (reply("Title: 404\n\nWarning: Target URL returned error 404: Not Found\n\nMarkdown Content:\nOops"), "404"),
    ],
)
async def test_the_faults_of_jina_are_named(web, visit, engine, answer, words):
    await engine.change_settings(jina_reader=True)
    url = web.serve("https://shy.test/", reply(status=503))
    web.routes[f"r.jina.ai/{url}"] = answer
    result = await visit(url)
    assert result.outcome == "failed" and words in result.text and "HTTP 503" in result.text


async def test_jina_is_never_told_of_a_private_address(web, visit, engine):
    await engine.change_settings(jina_reader=True)
    web.names |= {"wiki.test": ["10.0.0.5"], "unknown.test": []}
    url = web.serve("http://wiki.test/", reply(status=503))
    await visit([url, "http://wiki.test/other", "https://unknown.test/"], question=f"See {url}")
    assert [it.host for it in web.requests] == ["wiki.test"]


async def test_an_attached_address_is_fetched_once_and_again_when_attached_again(web, engine, chat, server):
    url = web.page("https://tea.test/a", "Tea news", FACT)
    chat.attach([url, "https://tea.test/gone"])
    server.script(citing("It cost $1,577 thousand [n].", "1,577"))
    assert (await chat.send("What did it cost?")).all(Citation)[0].check == "found"
    assert "HTTP 404" in notices(chat)

    await engine.close_chat(chat.id)
    chat = await engine.open_chat(chat.id)
    await chat.files.settle()
    (file,) = chat.files.ready
    assert file.label == f"Tea news ({url})" and len(web.requests) == 2
    chat.attach([web.page(url, "Later news", "It burnt down.")])
    await chat.files.settle()
    assert [it.label for it in chat.files.ready] == [f"Later news ({url})"]


def test_the_command_line_reads_an_address_and_takes_the_switch(web, quire, server):
    url = web.page(f"http://localhost:{web.port}/a", "Tea news", FACT)
    assert quire("read", url).stdout == f"# Tea news\n\n{FACT}\n"
    missing = quire("read", f"{web.local}/gone")
    assert missing.returncode == 1 and "HTTP 404" in missing.stderr
    server.script(call(("visit", {"url": [url], "goal": "cost"})), citing("It cost $1,577 thousand [n].", "1,577"))
    done = quire("ask", f"What did it cost? See {url}.", "--web", "--json", "--base-url", server.url)
    assert [(it["file"], it["check"]) for it in done.json["citations"]] == [(f"Tea news ({url})", "found")]


@pytest.mark.parametrize("password", ["hunter2", "hunter2@x", "hunter2#x", "hunter2/x"])
async def test_the_password_in_an_attached_address_is_not_kept(web, engine, chat, server, home, password):
    url = web.page("https://tea.test/a", "Tea news", FACT)
    chat.attach(given := [it.replace("//", f"//ann:{password}@") for it in (url, "https://tea.test/gone")])
    assert (await chat.send(f"What did it cost? {given[0]}")).question == f"What did it cost? {url}"
    if password == "hunter2":
        assert [it.label for it in chat.files.ready] == [f"Tea news ({url})"]
        assert web.requests[0].headers["Authorization"] == "Basic YW5uOmh1bnRlcjI="
    await engine.close_chat(chat.id)
    assert b"hunter2" not in stored_bytes(home) and "hunter2" not in str(server.requests)
    assert [it.path for it in (await engine.history.load(chat.id)).files] == [url.encode(), b"https://tea.test/gone"]


async def test_a_password_that_was_only_typed_opens_that_page_and_no_other(web, engine, chat, server, home, visit):
    urls = [web.page(f"https://tea.test/{it}", "Tea news", FACT) for it in "ab"]
    result = await visit(urls, question="What is at https://ann:hunter2@Tea.test/a?")
    logins = {it.path: it.headers["Authorization"] for it in web.requests}
    assert result.outcome == "ok" and logins == {"/a": "Basic YW5uOmh1bnRlcjI=", "/b": None}
    await engine.close_chat(chat.id)
    assert b"hunter2" not in stored_bytes(home) and "hunter2" not in str(server.requests)


@pytest.mark.parametrize("url", ["https://a.test/@ann", "http://a.test:80/@ann", "http://[::1]/@ann", "http://a?b=c@d"])
def test_an_at_sign_after_the_host_is_no_login(url):
    assert without_login(url) == url


@pytest.mark.parametrize("attached", [False, True])
async def test_a_page_being_saved_goes_with_its_chat(web, engine, chat, server, home, monkeypatch, attached):
    url, written, remember = web.page("https://tea.test/a", "Tea news", FACT), asyncio.Event(), DocumentStore._remember

    async def remember_slowly(library, document):
        await remember(library, document)
        written.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(DocumentStore, "_remember", remember_slowly)
    chat.workspace.change(web=True)
    chat.attach([url] * attached)
    server.script(call(("visit", {"url": [url]})))
    asking = asyncio.create_task(chat.send("What did it cost?"))
    await written.wait()
    await engine.delete_chat(chat.id)
    await asking
    assert b"1,577" not in stored_bytes(home)
