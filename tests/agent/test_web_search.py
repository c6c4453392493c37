import json
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.messages import Notice, ToolResult
from agent.web import article, jina
from agent.web.addresses import WebError
from agent.web.scholar import read_arxiv, read_crossref
from agent.web.search import hit, read_duckduckgo
from agent.web.services import set_key
from tests.fakes.server import call, say
from tests.fakes.web import DUCKDUCKGO, SEARXNG, SERPER, reply
from tests.fakes.web import article as page_of

CROSSREF, ARXIV = "api.crossref.org/works", "export.arxiv.org/api/query"
WORK = {
    "DOI": "10.1/tea",
    "title": ["Drying <i>tea</i>"],
    "author": [{"given": "Lan", "family": "Tran"}],
    "issued": {"date-parts": [[2021, 3]]},
    "container-title": ["Leaf &amp; Bud"],
    "is-referenced-by-count": 0,
}
UNDATED = {"DOI": "10.1/rice", "title": ["Rice"], "issued": {"date-parts": [[None]]}}
FEED = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/abs/2001.1</id><title>Drying
 Tea</title><summary>We dry it.</summary><published>2020-01-05T00:00:00Z</published>
<author><name>L. Tran</name></author><link title="pdf" href="https://arxiv.org/pdf/2001.1"/></entry></feed>"""


@pytest.fixture
def search(web, chat, server):
    async def search(queries, tool="search"):
        chat.workspace.change(web=True)
        server.script(call((tool, {"query": queries})), say("Done."))
        return (await chat.send("Go.")).all(ToolResult)[0]

    web.page("https://tea.test/a?x=1&y=2", "Green [tea] 绿茶", "It grows on hills.")
    return search


@pytest.fixture
def only(engine, monkeypatch):
    async def only(route):
        if route == SERPER:
            await set_key(engine, "Serper", "serper-key")
        monkeypatch.setenv("SEARXNG_URL", "https://searx.test/search" * (route == SEARXNG))
        await engine.change_settings(keyless_search=route == DUCKDUCKGO)

    return only


@pytest.mark.parametrize(
    ("route", "chinese"),
    [(SERPER, {"gl": "cn", "hl": "zh-cn"}), (SEARXNG, {"language": "zh-CN"}), (DUCKDUCKGO, {"kl": "cn-zh"})],
)
async def test_each_provider_answers_in_one_shape_and_knows_chinese(web, search, only, route, chinese):
    await only(route)
    result = await search(["hills", "绿茶", "zebra"])
    hills, in_chinese, nothing = result.text.split("\n=======\n")
    listed = "## Web Results\n1. [Green (tea) 绿茶](https://tea.test/a?x=1&y=2)\nIt grows on hills."
    assert hills == f"A search for 'hills' found 1 result:\n\n{listed}" and in_chinese.endswith(listed)
    assert nothing.startswith("No results") and result.outcome == "ok" and not result.passages
    assert [it.query for it in web.requests if chinese.items() <= (it.json or it.params).items()] == ["绿茶"]


async def test_serper_gets_its_key_and_gives_date_and_source(web, search, only, engine):
    await only(SERPER)
    found = {"title": "Tea", "link": "https://tea.test/", "position": 1, "date": "3 May 2026", "source": "Leaf"}
    web.routes[SERPER] = reply({"organic": [found, {"title": "Bad", "link": "javascript://x"}, 7]})
    assert (await search("tea")).text.endswith("1. [Tea](https://tea.test/)\nDate published: 3 May 2026\nSource: Leaf")
    assert web.requests[0].headers["X-API-KEY"] == "serper-key"
    assert "serper-key" not in engine.paths.settings.read_text()


@pytest.mark.parametrize(
    ("route", "answer", "words"),
    [
        (SERPER, reply({"message": "Not enough credits", "statusCode": 400}, 400), "no credit"),
        (SERPER, reply({"message": "Unauthorized."}, 403), "key"),
        (SERPER, reply(status=429), "rate limit"),
        (SERPER, reply("<html>"), "cannot read"),
        (SEARXNG, reply(status=403), "search.formats"),
        (SEARXNG, reply(status=429), "rate limit"),
        (
            SEARXNG,
            reply({"results": [], "unresponsive_engines": [["brave", "too many requests"]]}),
            "too many requests",
        ),
        (DUCKDUCKGO, reply(status=202), "rate limit"),
        (DUCKDUCKGO, reply('<div class="anomaly-modal__title">'), "rate limit"),
        (DUCKDUCKGO, reply("<p>A new design"), "cannot read"),
    ],
)
async def test_a_fault_is_never_taken_for_no_results(web, search, only, route, answer, words):
    await only(route)
    web.routes[route] = answer
    result = await search("tea")
    assert result.outcome == "failed" and words in result.text and "No results" not in result.text


async def test_only_the_queries_that_failed_go_to_the_next_provider(web, search, chat, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", "key")
    monkeypatch.setenv("SEARXNG_URL", "https://searx.test")
    working = web.routes[SERPER]
    web.routes[SERPER] = lambda request: reply(status=429) if request.query == "green" else working(request)
    web.routes[SEARXNG] = reply(status=502)
    assert (await search(["hills", "green"])).text.count("1. [Green") == 2
    assert [it.query for it in web.to("html.duckduckgo.com")] == ["green"]
    assert "Serper has hit its rate limit" in chat.turns[-1].all(Notice)[0].text


async def test_queries_run_together_and_each_keeps_its_best_in_a_small_window(web, search, server, chat):
    server.set_window(8_192)
    for n in range(10):
        web.page(f"https://tea.test/{n}", f"Tea {n}", "A long account of how tea is picked, rolled and dried. " * 3)
    all_there, working = threading.Barrier(8, timeout=15), web.routes[DUCKDUCKGO]
    web.routes[DUCKDUCKGO] = lambda request: (all_there.wait(), working(request))[1]
    result = await search([f"picked {n}" for n in range(8)])
    assert result.text.count("\n1. [Tea") == 8 and not chat.turns[-1].all(Notice)


async def test_scholar_through_serper(web, search, only):
    await only(SERPER)
    paper = {"title": "Tea", "publicationInfo": "Leaf", "year": 2021, "citedBy": 12, "pdfUrl": "https://tea.test/a.pdf"}
    web.routes["google.serper.dev/scholar"] = lambda it: reply({"organic": [paper]} if it.query == "tea" else {})
    found, nothing = (await search(["tea", "zebra"], "google_scholar")).text.split("\n=======\n")
    facts = "Publication: Leaf\nYear: 2021\nCited by: 12\nPDF: https://tea.test/a.pdf"
    assert found.endswith(f"## Scholar Results\n1. [Tea](https://tea.test/a.pdf)\n{facts}") and "No results" in nothing


async def test_scholar_with_no_key_joins_crossref_and_arxiv(web, search, chat):
    web.routes |= {CROSSREF: reply({"message": {"items": [WORK, {"DOI": "10.1/x"}, UNDATED]}}), ARXIV: reply(FEED)}
    text = (await search("ti:(drying) tea", "google_scholar")).text
    assert "1. [Drying tea](https://doi.org/10.1/tea)\nAuthors: Lan Tran\nPublication: Leaf & Bud\nYear: 2021\n" in text
    assert "PDF: https://arxiv.org/pdf/2001.1" in text and "Cited by: 0" in text and "2. [Rice]" in text
    assert web.to("export.arxiv.org")[0].params["search_query"] == "all:ti all:drying all:tea"

    web.routes[CROSSREF] = reply(status=429)
    assert "Publication: arXiv\nYear: 2020" in (await search("tea", "google_scholar")).text
    assert "Crossref has hit its rate limit" in chat.turns[-1].all(Notice)[0].text
    web.routes[ARXIV] = reply(FEED.replace("abs/2001.1", "api/errors#bad"))
    assert (await search("tea", "google_scholar")).outcome == "failed"


def test_an_article_keeps_its_shape_and_loses_its_frame():
    prose = "The leaves are picked in spring, rolled by hand and dried in the sun for a day. " * 4
    html = page_of("Tea", prose, "Call <code>dry()</code> on 10<sup>6</sup> leaves.", f'{prose}<a href="b#c">More</a>')
    found = article.extract(html.encode(), "", "https://tea.test/a/")
    assert found.text.startswith("# Tea\n\nThe leaves") and "Call dry() on 10^6 leaves." in found.text
    assert "About us" not in found.text and "reserved" not in found.text
    assert ("More", "https://tea.test/a/b") in found.links


_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from([*WORK, "date-parts", "link"]), inner),
    max_leaves=8,
)
_PIECES = [
    *("<html>", "<body>", "<title>", "<nav>", "<p>", "<pre>", "</pre>", "<table><td>", "tea ", "\x00", "茶", '">', "&"),
    *('<a class="result__a" href="', '<base href="', "//duckduckgo.com/l/?uddg=", "http://[", "https://a.test/", FEED),
    *("Title: ", "Markdown Content:\n", "[a](", ")"),
]


@given(_JSON)
def test_any_json_from_a_service_is_read_or_refused(value):
    assert hit(value, value, value, {"Year": value}).url == ""
    with suppress(WebError):
        assert all(it.url for it in read_crossref(json.dumps({"message": {"items": [WORK, value]}}).encode()))


@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_any_markup_is_read_or_refused(text):
    for read in (read_duckduckgo, read_arxiv):
        with suppress(WebError):
            assert all(it.url.startswith("http") for it in read(text.encode()))
    with suppress(WebError):
        assert jina.read_reply(text).text
    assert all(it.url.startswith("http") for it in article.extract(text.encode(), "utf-8", "https://tea.test/").links)
