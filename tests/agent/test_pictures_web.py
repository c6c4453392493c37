"""Finding and making pictures, against servers that answer as the providers' documents say."""

import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.messages import Notice, ToolResult
from agent.models.endpoint import Endpoint
from agent.storage.settings import ImageService
from agent.web import images_made
from agent.web.images import IMAGE, hits_in
from agent.web.services import set_key
from tests.fakes.files import write_text
from tests.fakes.pictures import BLUE, RED, is_near, middle, objection_to_pictures, pictures_in, plain, said_in
from tests.fakes.server import call, say
from tests.fakes.web import reply

KEY = "sk-painter-123"
ALIBABA = "https://studio.test/compatible-mode/v1"
AT_ONCE = "https://studio.test/api/v1/services/aigc/multimodal-generation/generation"
BY_TASK = "https://studio.test/api/v1/services/aigc/text2image/image-synthesis"
TASK = "https://studio.test/api/v1/tasks/t-1"
COMPATIBLE = "https://paint.test/v1/images/generations"
STORED = "https://store.test/made.png"
SERPER = "https://google.serper.dev/images"
SEARXNG = "https://searx.test/search"
PAINT = call(("image_gen", {"prompt": "A red square"}))
FIND = call(("image_search", {"query": "red square"}))
MADE = reply({"data": [{"b64_json": base64.b64encode(plain()).decode()}]})


@pytest.fixture
async def chat(engine, server, web, monkeypatch):
    monkeypatch.setattr(images_made, "POLL_SECONDS", 0)
    server.objection = objection_to_pictures
    await engine.change_settings(server_url=server.url, model="some-vl")
    web.serve(STORED, reply(plain()))
    return engine.new_chat()


@pytest.fixture
def paint(engine, chat, server):
    async def paint(url="https://paint.test/v1", model="painter", api="openai", size="", script=(PAINT,)):
        await engine.keys.set(Endpoint(url), KEY)
        await engine.change_settings(image_service=ImageService(url, model, api, size))
        server.script(*script, say("There."))
        return (await chat.send("Paint a red square.")).all(ToolResult)[-1]

    return paint


@pytest.fixture
def find(engine, chat, server):
    async def find():
        chat.workspace.change(web=True)
        server.script(FIND, say("There."))
        return (await chat.send("Find a red square.")).all(ToolResult)[-1]

    return find


def in_turn(*replies):
    waiting = list(replies)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def task(status, **more):
    return reply({"output": {"task_id": "t-1", "task_status": status, **more}, "request_id": "r"})


def answering(chat, verdict):
    async def approve(call):
        asked.append(call)
        return verdict

    asked, chat.approve = [], approve
    return asked


async def test_each_tool_is_offered_only_once_it_is_on(chat, server, paint, find):
    def offered():
        return {name for name in ("image_gen", "image_search") if name in json.dumps(server.requests[-1]["tools"])}

    await chat.send("Hello?")
    assert offered() == set()
    assert "Serper or SearXNG" in (await find()).text and "image_search" in offered()
    assert "image_gen" not in offered()
    await paint(script=[FIND])
    assert offered() == {"image_gen", "image_search"}


async def test_a_compatible_route_gives_a_picture_and_not_base64(paint, web, server, home):
    web.serve(COMPATIBLE, MADE)
    result = await paint(size="512x768")
    (sent,) = web.requests
    assert sent.json == {"model": "painter", "prompt": "A red square", "n": 1, "size": "512x768"}
    assert sent.headers["Authorization"] == f"Bearer {KEY}" and result.blocks[0].original == plain()
    assert is_near(middle(*pictures_in(server.requests[-1])), RED) and "iVBOR" not in said_in(server.requests[-1])
    assert not any(KEY.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize("url", [ALIBABA, "https://studio.test/api/v1", "https://studio.test/v1"])
async def test_dashscope_at_once_and_the_key_stays_with_its_host(paint, web, url):
    content = [{"text": "Here."}, {"image": STORED}]
    web.serve(AT_ONCE, reply({"output": {"choices": [{"message": {"role": "assistant", "content": content}}]}}))
    result = await paint(url, "wan2.6-t2i", "dashscope", "1024x1024")
    asked, download = web.requests
    assert asked.json["input"] == {"messages": [{"role": "user", "content": [{"text": "A red square"}]}]}
    assert asked.json["parameters"]["size"] == "1024*1024" and "X-DashScope-Async" not in asked.headers
    assert "Authorization" not in download.headers and result.blocks[0].original == plain()


async def test_a_dashscope_task_is_started_once_and_outlasts_a_failed_poll(paint, web):
    web.serve(BY_TASK, task("PENDING"))
    done = task("SUCCEEDED", results=[{"url": STORED}])
    web.serve(TASK, in_turn(task("PENDING"), reply("", 503), reply("{", cut_off=True), task("RUNNING"), done))
    result = await paint(ALIBABA, "wan2.2-t2i-flash", "dashscope")
    (started,) = [it for it in web.requests if it.json]
    assert started.headers["X-DashScope-Async"] == "enable" and started.json["input"] == {"prompt": "A red square"}
    assert result.blocks[0].original == plain()


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        (task("FAILED", code="DataInspectionFailed", message="Not suitable."), "content filter"),
        (task("FAILED", code="InvalidParameter", message="The size is wrong."), "The size is wrong."),
        (task("SUCCEEDED", results=[{"code": "InternalError", "message": "It broke."}]), "It broke."),
        (task("CANCELED"), "ended as CANCELED"),
        (task("UNKNOWN"), "ended as UNKNOWN"),
        (task("RUNNING"), "in time"),
        (reply("", 500), "having trouble"),
    ],
)
async def test_a_task_that_gives_no_picture_says_why(paint, web, monkeypatch, ending, told):
    if told == "in time":
        monkeypatch.setattr(images_made, "PATIENCE_SECONDS", 1)
    web.serve(BY_TASK, task("PENDING"))
    web.serve(TASK, ending)
    result = await paint(ALIBABA, "wanx2.1-t2i-turbo", "dashscope")
    assert result.outcome == "failed" and told in result.text


@pytest.mark.parametrize(
    ("api", "answer", "told"),
    [
        ("dashscope", reply({"code": "InvalidApiKey", "message": f"{KEY} is wrong."}, 401), "API key"),
        ("dashscope", reply({"code": "Arrearage", "message": "Access denied."}, 400), "no credit"),
        ("dashscope", reply({"code": "Throttling.RateQuota", "message": "Slow down."}, 429), "limiting requests"),
        ("dashscope", reply({"code": "DataInspectionFailed", "message": "No."}, 400), "content filter"),
        ("dashscope", reply({"code": "InvalidParameter", "message": "Model not exist."}, 400), "that model"),
        ("dashscope", reply({"output": {"choices": [{"message": None}]}}), "no picture"),
        ("openai", reply({"error": {"code": "insufficient_quota", "message": "Pay."}}, 429), "no credit"),
        ("openai", reply({"error": {"message": "Invalid size."}}, 400), "Invalid size."),
        ("openai", reply("<html>", 502), "having trouble"),
        ("openai", reply("<html>"), "cannot read"),
        ("openai", reply({"data": [{"b64_json": "é"}]}), "no picture"),
        ("openai", reply({"data": []}, cut_off=True), "broke off"),
        ("openai", reply(status=307, location="https://other.test/v1/images/generations"), "redirects"),
    ],
)
async def test_a_failure_is_told_and_not_tried_again(paint, chat, web, api, answer, told):
    web.serve(COMPATIBLE if api == "openai" else AT_ONCE, answer)
    asked = answering(chat, False)
    await paint(ALIBABA if api == "dashscope" else "https://paint.test/v1", "qwen-image", api, script=[PAINT, PAINT])
    first, again = chat.turns[-1].all(ToolResult)
    assert (first.outcome, again.outcome, len(web.requests)) == ("failed", "denied", 1)
    assert told in first.text and KEY not in first.text and "billed" in asked[0].note
    assert told in chat.turns[-1].all(Notice)[0].text


async def test_a_model_cannot_order_many_pictures_unasked(paint, web):
    web.serve(COMPATIBLE, MADE)
    assert (await paint(script=[PAINT] * 5)).outcome == "denied" and len(web.requests) == 4


async def test_a_made_picture_may_be_private_only_where_its_service_is(paint, web):
    web.serve(f"{web.local}/made.png", reply(plain()))
    for service in (f"{web.local}/v1", "https://paint.test/v1"):
        web.serve(f"{service}/images/generations", reply({"data": [{"url": f"{web.local}/made.png"}]}))
    assert (await paint(f"{web.local}/v1")).outcome == "ok"
    assert "private network" in (await paint()).text
    assert sum(it.path == "/made.png" for it in web.requests) == 1


async def test_with_private_files_each_provider_is_asked_about_first(engine, chat, paint, find, web, tmp_path):
    web.serve(COMPATIBLE, MADE)
    web.serve(SERPER, reply({"images": []}))
    await set_key(engine, "Serper", "serper-key")
    chat.attach([write_text(tmp_path / "plan.txt", "The plan is secret.")])
    asked = answering(chat, False)
    assert [(await it()).outcome for it in (paint, find)] == ["denied", "denied"] and not web.requests
    assert [json.loads(it.arguments) for it in asked] == [{"prompt": "A red square"}, {"query": "red square"}]
    asked = answering(chat, "chat")
    assert [(await it()).outcome for it in (paint, find, paint, find)] == ["ok"] * 4 and len(asked) == 2


async def test_serper_finds_pictures_and_each_download_is_guarded(engine, find, web, server):
    def found(n, image, **more):
        return {"title": f"Square {n}", "imageUrl": image, "link": f"https://art.test/{n}", **more}

    await set_key(engine, "Serper", "serper-key")
    web.serve("https://art.test/hotlinked.png", reply("No.", 403))
    web.serve("https://art.test/page.png", reply("<html>"))
    web.serve("https://thumbs.test/2", reply(plain(BLUE)))
    results = [
        found(1, STORED),
        found(2, "https://art.test/hotlinked.png", thumbnailUrl="https://thumbs.test/2"),
        found(3, web.serve(f"{web.local}/private.png", reply(plain()))),
        found(4, "https://art.test/page.png"),
    ]
    web.serve(SERPER, reply({"images": results}))
    result = await find()

    first, second = pictures_in(server.requests[-1])
    assert is_near(middle(first), RED) and is_near(middle(second), BLUE)
    assert "Image 1 (result 2: Square 2):" in said_in(server.requests[-1])
    assert result.text.count("could not be downloaded") == 2 and "Page: https://art.test/1" in result.text
    assert [it.host for it in web.requests if "X-API-KEY" in it.headers] == ["google.serper.dev"]
    assert all(it.path != "/private.png" for it in web.requests)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (reply({"message": "Not enough credits", "statusCode": 400}, 400), "no credit"),
        (reply({}, 429), "rate limit"),
        (reply({}, 403), "key"),
    ],
)
async def test_searxng_takes_over_when_serper_cannot(engine, chat, find, web, answer, told):
    await set_key(engine, "Serper", "serper-key")
    web.serve(SERPER, answer)
    result = await find()
    assert result.outcome == "failed" and told in result.text

    await engine.change_settings(searxng_url="https://searx.test")
    web.serve(SEARXNG, reply({"results": [{"title": "Red", "url": "https://a.test/", "img_src": STORED[6:]}]}))
    assert len((await find()).blocks) == 1 and web.to("searx.test")[0].params["categories"] == "images"
    web.serve(SEARXNG, reply("Forbidden", 403))
    assert "search.formats" in (await find()).text
    web.serve(SEARXNG, reply({"results": []}))
    assert "No pictures found" in (await find()).text


_VALUES = (
    st.none() | st.integers() | st.text() | st.text().map("//{}".format) | st.text().map("https://a.test/{}".format)
)


@given(st.lists(st.dictionaries(st.sampled_from(["title", "page", "image", "small"]), _VALUES)))
def test_any_results_give_only_web_addresses(results):
    assert all(it.facts[IMAGE].startswith("http") for it in hits_in(results, "page", "image", "small"))
