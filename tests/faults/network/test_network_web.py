"""The network fails while the web is searched, a page is read or a picture is made.

Replies are chunked, as real services send them. Nothing shows the cut in a page that only a closed connection ends.
"""

import base64
import json
from contextlib import closing

import pytest

from agent.messages import Picture, ToolResult
from agent.storage.settings import ImageService, Server
from agent.tools.web_visit import DEADLINE
from agent.web import images_made
from agent.web.fetch import SECONDS
from agent.web.services import set_key
from tests.fakes.pictures import plain
from tests.fakes.relay import Fault
from tests.fakes.server import ScriptedServer, call, say
from tests.fakes.web import reply
from tests.faults.network.rig import names_cause_and_mend, notices
from tests.faults.seeds import seeds
from tests.waiting import until

FIRST, LAST = "Trà xanh 绿茶 is grown on the hill.", "The drying house cost $1,577 thousand."
PAPER = {"DOI": "10.1/tea", "title": ["Trà xanh"], "link": [], "url": "https://tea.test/a"}
FEED = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Trà xanh</title></entry></feed>'
SERVICE_SECONDS = 20


@pytest.fixture
def relay(network, web):
    relay = network.before(web.port)
    web.port = relay.port
    return relay


@pytest.fixture
def page(web):
    return web.page("https://tea.test/a", "Trà xanh", FIRST, LAST)


@pytest.fixture
async def chat(engine, server):
    await engine.change_settings(server_url=server.url, model="some-vl")
    chat = engine.new_chat()
    chat.workspace.change(web=True)
    return chat


@pytest.fixture
def use(network, chat, server, relay):
    """The result of a call that is made under `fault`. After a failure, the same call works."""

    async def use(tool, arguments, fault, limit, *, through=relay, **when):
        server.script(call((tool, arguments)), say("Done."))
        await network.suffer(through, fault, chat.send("Go."), limit=limit, **when)
        turn = chat.turns[-1]
        (result,) = turn.all(ToolResult)
        assert (result.outcome == "interrupted") == (fault.kind == "stop") != turn.answered, fault
        assert result.outcome == "ok" or fault.loses
        await until(lambda: not through.holding)
        return result, notices(turn)

    async def again(tool, arguments):
        server.script(call((tool, arguments)), say("Done."))
        assert (await chat.send("Again.")).all(ToolResult)[0].outcome == "ok"

    use.again = again
    return use


@pytest.mark.parametrize("seed", seeds(2, 54))
@pytest.mark.parametrize(
    ("tool", "host"),
    [
        *(("search", it) for it in ("google.serper.dev", "searx.test", "html.duckduckgo.com")),
        *(("google_scholar", it) for it in ("google.serper.dev", "api.crossref.org", "export.arxiv.org")),
        ("image_search", "google.serper.dev"),
    ],
)
async def test_a_spoilt_search_is_never_called_empty(engine, web, page, use, tool, host, seed):
    web.serve("https://google.serper.dev/scholar", reply({"organic": [{"title": "Trà xanh"}]}))
    web.serve("https://api.crossref.org/works", reply({"message": {"items": [PAPER]}}))
    web.serve("https://export.arxiv.org/api/query", reply(FEED))
    picture = web.serve("https://tea.test/a.png", reply(plain()))
    web.serve("https://google.serper.dev/images", reply({"images": [{"title": "Trà xanh", "imageUrl": picture}]}))
    if "serper" in host:
        await set_key(engine, "Serper", "key")
    await engine.change_settings(searxng_url="https://searx.test" * ("searx" in host))
    fault = Fault.drawn(seed * 3 + len(tool + host), host.encode(), chunked=True)
    result, told = await use(tool, {"query": "xanh"}, fault, SERVICE_SECONDS)

    if fault.loses and fault.kind != "stop":
        assert host in told and names_cause_and_mend(told)
    assert ("Trà xanh" in result.text) == (result.outcome == "ok") and "No results" not in result.text
    assert len(web.to(host)) <= 1
    await use.again(tool, {"query": "xanh"})


@pytest.mark.parametrize("seed", seeds(6, 54))
async def test_a_cut_page_is_not_read_and_costs_no_other_page(web, chat, page, use, seed):
    other = web.page("https://rice.test/b", "Rice", "Rice is grown in the valley.")
    fault = Fault.drawn(seed, b"tea.test", chunked=True)
    result, _ = await use("visit", {"url": [page, other]}, fault, SECONDS, ready=lambda: chat.files.documents)

    read = " ".join(it.text for it in result.passages)
    assert (FIRST in read) == (LAST in read) == (not fault.loses)
    if fault.kind != "stop":
        assert "valley" in read and (not fault.loses or names_cause_and_mend(result.text))
    await use.again("visit", {"url": page})


@pytest.mark.parametrize("seed", seeds(2, 54))
async def test_a_cut_page_from_jina_is_not_read(engine, web, use, seed):
    shy = web.serve("https://shy.test/", reply("No.", 403))
    web.serve(f"https://r.jina.ai/{shy}", reply(f"Title: Tea\n\nMarkdown Content:\n{FIRST}\n\n{LAST}"))
    await engine.change_settings(jina_reader=True)
    result, _ = await use("visit", {"url": shy}, fault := Fault.drawn(seed, b"r.jina.ai", chunked=True), 40)
    assert (result.outcome == "ok") == (not fault.loses)


@pytest.mark.parametrize("seed", seeds(3, 54))
async def test_without_its_summary_a_page_still_gives_its_best_passages(network, engine, web, use, seed):
    filler = [f"Paragraph {n} describes the weather of week {n}, which was mild. " * 8 for n in range(60)]
    url = web.page("https://tea.test/long", "Tea news", *filler, LAST)
    with closing(ScriptedServer()) as summariser:
        summariser.script(say(json.dumps({"evidence": [LAST], "summary": "Đắt: it was dear."}, ensure_ascii=False)))
        through = network.before(summariser.port)
        at = f"{through.url}/v1"
        await engine.change_settings(servers=(Server(at),), summary_url=at, summary_model="qwen3-8b")
        fault = Fault.drawn(seed, b"/chat")
        result, _ = await use("visit", {"url": url, "goal": "drying house"}, fault, DEADLINE, through=through)
    assert fault.kind == "stop" or any(LAST in it.text for it in result.passages)
    assert ("Summary:" in result.text) == ("Đắt: it was dear." in result.text)


@pytest.mark.parametrize("seed", seeds(6, 54))
async def test_an_attached_page_is_whole_or_can_be_tried_again(network, chat, relay, page, seed):
    async def attach():
        chat.attach([page])
        try:
            await chat.files.settle()
        finally:
            if chat.files.busy:  # the way to stop it
                chat.files.remove(chat.files.all[0].id)

    await network.suffer(relay, fault := Fault.drawn(seed, b"tea.test", chunked=True), attach(), limit=SECONDS)
    await until(lambda: not relay.holding)
    if fault.loses:
        assert all(it.state == "failed" and names_cause_and_mend(it.problem) for it in chat.files.all)
        assert not chat.files.documents
        await attach()
    ((_, document),) = chat.files.texts(chat.files.ready)
    assert LAST in document.sections[-1].text


@pytest.mark.parametrize("silently", [False, True])
async def test_a_site_that_cannot_be_reached(network, chat, relay, page, silently):
    with relay.unplugged(silently=silently):
        chat.attach([page])
        await network.wait_out(chat.files.settle(), 8)
    assert names_cause_and_mend(chat.files.all[0].problem)


@pytest.mark.parametrize("seed", seeds(4, 54))
@pytest.mark.parametrize("step", ["/images/generations", "image-synthesis", "/tasks/", "/made.png"])
async def test_a_picture_is_ordered_once_and_kept_once_it_is_made(engine, web, use, monkeypatch, step, seed):
    monkeypatch.setattr(images_made, "POLL_SECONDS", 0)
    made = web.serve("https://store.test/made.png", reply(plain()))
    answers = {
        "v1/images/generations": {"data": [{"b64_json": base64.b64encode(plain()).decode()}]},
        "api/v1/services/aigc/text2image/image-synthesis": {"output": {"task_id": "t"}},
        "api/v1/tasks/t": {"output": {"task_status": "SUCCEEDED", "results": [{"url": made}]}},
    }
    for route, answer in answers.items():
        web.serve(f"https://paint.test/{route}", reply(answer))
    api = "openai" if "generations" in step else "dashscope"
    await engine.change_settings(image_service=ImageService("https://paint.test/v1", "wanx", api, ""))
    is_order = "image" in step
    fault = Fault.drawn(seed + len(step), step.encode(), chunked=True, times=2)
    limit = images_made.PATIENCE_SECONDS if is_order else SERVICE_SECONDS
    result, told = await use("image_gen", {"prompt": "A red square"}, fault, limit)

    assert sum(bool(it.json) for it in web.requests) <= 1
    if is_order and fault.loses and fault.kind != "stop":
        assert fault.struck == 1 and "may be billed" in result.text and names_cause_and_mend(told)
    elif fault.kind != "stop":
        assert [type(it) for it in result.blocks] == [Picture], result.text
