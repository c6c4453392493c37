import socket
import ssl
import sys
from contextlib import closing

import pytest
import trustme

from agent import Assistant
from agent.errors import ModelSetupError
from agent.events import Waiting
from agent.models.endpoint import Endpoint
from tests.fakes.server import ScriptedServer, call, refuse, say


@pytest.mark.parametrize(
    ("typed", "url", "local"),
    [
        ("localhost:11434", "http://localhost:11434/v1", True),
        (" http://127.0.0.1:8080/v1/chat/completions/ ", "http://127.0.0.1:8080/v1", True),
        ("http://[::1]:8000/v1/", "http://[::1]:8000/v1", True),
        ("API.example.org/openai/v1", "https://api.example.org/openai/v1", False),
        ("http://localhost.example.org", "http://localhost.example.org/v1", False),
        ("192.168.1.5:8000", "http://192.168.1.5:8000/v1", False),
    ],
)
def test_addresses_as_people_paste_them(typed, url, local):
    endpoint = Endpoint.parse(typed)
    assert (endpoint.url, endpoint.runs_here("qwen3")) == (url, local)
    assert not endpoint.runs_here("qwen3-coder:480b-cloud")


@pytest.mark.parametrize("typed", ["", "ftp://a", "http://a:port", "two words", "https://me:pw@a", "https://a?key=1"])
def test_a_bad_address_is_refused(typed):
    with pytest.raises(ModelSetupError):
        Endpoint.parse(typed)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (refuse(401, "no"), "did not accept the API key"),
        (refuse(402, "no"), "no credit"),
        (refuse(429, "insufficient_quota"), "no credit"),
        (refuse(404, "The model `x` does not exist."), "does not have that model"),
        (refuse(429, "later", headers={"Retry-After": "3600"}), "limiting requests"),
        (say("Half", finish="length"), "length limit"),
        (say("Half", finish="abort"), "broke off"),
        (refuse(403, "Your input was flagged."), "content filter"),
        ({"status": 200, "body": {"error": {"message": "no such route"}}}, "no such route"),
        ({"deltas": [{"content": "Half"}, 'data: {"error": {"code": 502, "message": "late"}}']}, "late"),
        (say("", thought="Only thought."), "without an answer"),
        ({"deltas": ['data: {"error": {"message": "upstream died"}}']}, "upstream died"),
        ({"deltas": ["data: {broken"]}, "damaged reply"),
    ],
)
async def test_each_fault_has_its_own_words(chat, server, reply, words):
    server.script(reply)
    assert words in (await chat.send("Hi")).error
    assert len(server.requests) == 1


async def test_a_server_that_is_down(engine):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        llm = {"model": "m", "model_server": f"127.0.0.1:{reserved.getsockname()[1]}"}
        assert "Could not reach" in (await engine.new_chat(Assistant(llm)).send("Hi")).error


async def test_loopback_bypasses_the_proxy(chat, server, monkeypatch):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ALL_PROXY", f"http://127.0.0.1:{reserved.getsockname()[1]}")
        monkeypatch.setenv("NO_PROXY", "")
        assert (await chat.send("Hi")).error is None


async def test_a_refused_field_is_dropped_and_remembered(chat, server):
    server.script(refuse(400, "Unknown field chat_template_kwargs"), say("Fine."))
    await chat.send("One")
    await chat.send("Two")
    assert ["chat_template_kwargs" in request for request in server.requests] == [True, False, False]


async def test_refused_tools_travel_as_text_and_history_follows(chat, server):
    refusal = refuse(400, '"auto" tool choice requires --enable-auto-tool-choice')
    server.script(call(("retrieval", {"query": "茶"})), refusal, say("Fine."))
    assert (await chat.send("Hi")).reply.text == "Fine."
    system, _, asked, told = (message["content"] for message in server.requests[-1]["messages"])
    assert "tools" not in server.requests[-1] and '<tools>\n{"type": "function"' in system
    assert asked == '<tool_call>\n{"name": "retrieval", "arguments": {"query": "茶"}}\n</tool_call>'
    assert told == "<tool_response>\nNo readable files are attached.\n</tool_response>"


async def test_llama_cpp_without_tool_support_gets_text(chat, server):
    server.routes = {
        "/v1/models": {"data": [{"id": "qwen3-8b", "owned_by": "llamacpp"}]},
        "/props": {"chat_template_caps": {"supports_tools": False}, "default_generation_settings": {"n_ctx": 4096}},
    }
    await chat.send("Hi")
    assert "tools" not in server.requests[0] and "<tools>" in server.requests[0]["messages"][0]["content"]


async def test_another_host_is_reached_through_the_systems_proxy(engine, server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTP_PROXY", server.url.removesuffix("/v1"))
    await engine.new_chat(Assistant({"model": "m", "model_server": "http://models.invalid/v1"})).send("Hi")
    assert server.requests and server.headers[-1]["Host"] == "models.invalid"


async def test_a_certificate_counts_only_if_the_system_trusts_it(engine, tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    with closing(ScriptedServer(tls=context)) as server:
        assert "certificate" in (await engine.new_chat(Assistant(server.llm)).send("Hi")).error
        if sys.platform == "linux":  # elsewhere the system's store is not a file
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
            assert (await engine.new_chat(Assistant(server.llm)).send("Hi")).error is None


async def test_server_trouble_waits_visibly_and_in_the_end_gives_up(chat, server):
    server.script(refuse(502, "Bad gateway", headers={"Retry-After": "0.01"}))
    events = []
    chat.subscribe(events.append)
    assert "having trouble (HTTP 502)" in (await chat.send("Hi")).error
    assert len([event for event in events if isinstance(event, Waiting)]) == len(server.requests) - 1 == 4


@pytest.mark.parametrize(
    "first",
    [
        {"deltas": [{"content": [{"type": "text", "text": "Fine."}]}]},
        {"status": 200, "body": {"choices": [{"message": {"content": "Fine."}, "finish_reason": "stop"}]}},
        {"deltas": ['data: {"error": {"code": 400, "message": "top_k is not allowed"}}']},
        {"deltas": ['data: {"object": "error", "code": 429, "message": "slow down"}']},
        refuse(500, "Context size has been exceeded."),
    ],
)
async def test_odd_answers_still_end_in_a_reply(chat, server, first):
    server.script(first, say("Fine."))
    assert (await chat.send("Hi")).reply.text == "Fine."


async def test_a_refusal_that_leaving_out_did_not_mend_is_not_learnt(chat, server):
    server.script(*[refuse(400, "Something about top_k")] * 2, say("Fine."))
    assert (await chat.send("One")).error
    await chat.send("Two")
    assert ["top_k" in request for request in server.requests] == [True, False, True]


async def test_a_model_that_never_thinks_may_mention_the_tag(engine, server):
    server.script(say("It ends with </think> and answers."))
    turn = await engine.new_chat(Assistant(server.llm | {"model": "qwen2.5-7b"})).send("How?")
    assert turn.reply.text == "It ends with </think> and answers."


async def test_warming_up_neither_sends_nor_asks_for_the_key(engine, server):
    asked = []

    async def key():
        asked.append(True)
        return "sk-late"

    agent = Assistant(server.llm | {"api_key": key})
    chat = engine.new_chat(agent)
    await agent.llm.warm_up()
    assert not asked and not server.headers
    await chat.send("Hi")
    assert len(asked) == 1 and {it["Authorization"] for it in server.headers} == {"Bearer sk-late"}
