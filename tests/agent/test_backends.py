"""Each kind of server, against a scripted one that is as strict."""

import json
from contextlib import closing

import pytest

from agent import Assistant, Engine
from agent.errors import QuireError
from agent.messages import Notice
from agent.models.probe import find_servers
from agent.models.profiles import Profiles
from tests.fakes.backends import backend_server, recognise_loopback_as
from tests.fakes.files import write_text
from tests.fakes.server import call, refuse, say


def template(on):
    return {"chat_template_kwargs": {"enable_thinking": on}}


# The fields for thinking on with a budget of 2,000, for thinking off, and the names that reasoning goes back under.
FORMS = {
    "dashscope": (
        {"enable_thinking": True, "thinking_budget": 2000},
        {"enable_thinking": False},
        {"reasoning_content"},
    ),
    "vllm": (template(True) | {"thinking_token_budget": 2000}, template(False), {"reasoning", "reasoning_content"}),
    "sglang": (template(True), template(False), {"reasoning_content"}),
    "llamacpp": (template(True) | {"thinking_budget_tokens": 2000}, template(False), {"reasoning_content"}),
    "ollama": ({"think": True}, {"think": False}, {"thinking"}),
    "lmstudio": ({}, {"reasoning_effort": "none"}, {"reasoning_content"}),
    "openrouter": (
        {"reasoning": {"max_tokens": 2000}},
        {"reasoning": {"enabled": False}},
        {"reasoning"},
    ),
    "deepseek": (
        {"thinking": {"type": "enabled"}, "reasoning_effort": "low"},
        {"thinking": {"type": "disabled"}},
        {"reasoning_content"},
    ),
    "openai": ({"reasoning_effort": "low"}, {"reasoning_effort": "none"}, set()),
    "compatible": (template(True), template(False), {"reasoning_content"}),
}
SWITCHES = {name for on, off, _ in FORMS.values() for name in on | off}


@pytest.fixture
def connect(engine, home):
    servers = []

    def connect(kind, model="qwen3-8b"):
        recognise_loopback_as(kind, home)
        servers.append(server := backend_server(kind, model))
        llm = engine.model_at(server.url, model)
        return server, llm, engine.new_chat(Assistant(llm))

    yield connect
    for server in servers:
        server.close()
        assert not server.rejected


def notices(turn):
    return [notice.text for notice in turn.all(Notice)]


@pytest.mark.parametrize("kind", FORMS)
async def test_thinking_tools_and_window(connect, kind):
    server, llm, chat = connect(kind)
    on, off, reasoning_fields = FORMS[kind]
    calling = call(("retrieval", {"query": "tea"}))
    server.script(
        {**calling, "deltas": [{"reasoning_content": "Look."}, *calling["deltas"]]},
        say("Green.", thought="So."),
        say("Yes."),
    )
    chat.thinking, chat.thinking_budget = True, 2000
    first = await chat.send("Tea?")
    chat.thinking = False
    second = await chat.send("Sure?")

    assert (first.reply.text, first.reply.reasoning, second.reply.text) == ("Green.", "So.", "Yes.")
    *_, thinking, plain = server.requests
    assert {name: thinking[name] for name in SWITCHES & set(thinking)} == on
    assert {name: plain[name] for name in SWITCHES & set(plain)} == off
    called = next(message for message in thinking["messages"] if message["role"] == "assistant")
    assert {name for name, value in called.items() if value == "Look."} == reasoning_fields
    temperatures = [request.get("options", request).get("temperature") for request in (thinking, plain)]
    assert temperatures == ([None, None] if kind == "openai" else [0.6, 0.7])
    assert ("tools" in thinking) == (kind not in ("compatible", "openai"))
    assert ("/no_think" in plain["messages"][0]["content"]) == (kind in ("compatible", "lmstudio"))
    assert bool(notices(first)) == (kind in ("sglang", "ollama", "lmstudio", "compatible"))  # no budget there

    profile = await llm.profile()
    window = {"deepseek": 131_072, "openai": 128_000, "compatible": 32_768}.get(kind, 40_000)
    assert (profile.backend.id, profile.window) == (kind, window)


@pytest.mark.parametrize(
    ("name", "thinking", "tool_format"),
    [
        ("Qwen/Qwen2.5-VL-7B-Instruct", "never", "nous"),
        ("qwen2.5-coder:7b", "never", "nous"),
        ("QwQ-32B", "always", "nous"),
        ("qwen3:8b", "hybrid", "nous"),
        ("Qwen3-30B-A3B-Instruct-2507", "never", "nous"),
        ("qwen3-4b-thinking-2507", "always", "nous"),
        ("Qwen3-VL-8B-Thinking", "always", "nous"),
        ("Qwen3-Coder-30B-A3B-Instruct", "never", "xml"),
        ("Qwen3.5-9B-Q4_K_M", "hybrid", "xml"),
        ("qwen3_5-9b", "hybrid", "xml"),
        ("deepseek-r1-0528-qwen3-8b", "unknown", None),
        ("qwen3.8-max", "hybrid", "xml"),
        ("Tongyi-DeepResearch-30B-A3B", "always", "nous"),
        ("qwen4-max", "unknown", None),
        ("qwen-plus", "unknown", None),
        ("DeepSeek-R1-Distill-Qwen-32B", "unknown", None),
        ("DeepSeek-R1-Distill-Qwen-3B", "unknown", None),
    ],
)
def test_families(name, thinking, tool_format):
    family = Profiles.load().family(name)
    assert (family.thinking, family.format) == (thinking, tool_format)


async def test_a_user_can_describe_a_model_and_a_mistake_is_named(connect, home):
    write_text(
        home / "profiles.toml",
        '[families.mine]\npattern = "tuned"\nformat = "xml"\nnative_tools = false\nwindow = 9000',
    )
    server, llm, chat = connect("vllm", "qwen3-8b-tuned")
    await chat.send("Hi")
    assert "<function=" in server.requests[0]["messages"][0]["content"] and (await llm.limits()).window == 9000
    with pytest.raises(QuireError, match=r"bad\.toml.*windw"):
        Profiles.load(write_text(home / "bad.toml", "[families.qwen3]\nwindw = 1"))


@pytest.mark.parametrize(
    ("model", "on", "thought", "told"),
    [
        ("qwen3-8b", False, "Hm.", "thought although Thinking is off"),
        ("qwen3-8b", True, "", "answered without thinking"),
        ("qwq-32b", False, "Hm.", "always thinks"),
        ("qwen2.5-7b", True, "", "cannot think"),
    ],
)
async def test_the_user_is_told_once_when_the_switch_has_no_effect(connect, model, on, thought, told):
    server, _, chat = connect("vllm", model)
    server.script(say("Yes.", thought))
    chat.thinking = on
    (notice,) = notices(await chat.send("One"))
    assert told in notice and not notices(await chat.send("Two"))


async def test_a_refusal_is_remembered_across_runs_for_that_position_only(connect):
    server, _, chat = connect("dashscope", "some-thinking-model")
    await chat.send("One")
    async with Engine() as later:
        chat = later.new_chat(Assistant(later.model_at(server.url, "some-thinking-model")))
        await chat.send("Two")
        chat.thinking = True
        await chat.send("Three")
    assert [request.get("enable_thinking") for request in server.requests] == [False, None, None, True]


async def test_openrouter_gets_its_reasoning_details_back_unchanged(connect):
    server, _, chat = connect("openrouter")
    details = [{"type": "reasoning.text", "text": "Look.", "index": 0}, {"type": "reasoning.encrypted", "data": "x"}]
    deltas = [": OPENROUTER PROCESSING", {"reasoning_details": details}, *call(("retrieval", {"query": "a"}))["deltas"]]
    server.script({"deltas": deltas}, say("Done."))
    await chat.send("Hi")
    assert server.requests[1]["messages"][2]["reasoning_details"] == details


async def test_ollama_gets_a_window_and_may_not_truncate(connect):
    server, _, chat = connect("ollama")
    server.routes["/api/ps"] = {"models": []}
    server.routes["/api/show"]["capabilities"] = ["completion"]
    await chat.send("Hi")
    (request,) = server.requests
    assert (request["options"]["num_ctx"], request["truncate"], "tools" in request) == (16_384, False, False)


async def test_a_server_that_is_still_loading_is_recognised_once_it_is_up(connect):
    server, llm, chat = connect("llamacpp")
    routes, server.routes = server.routes, {"/v1/models": refuse(503, "Loading model")}

    def comes_up(request):
        server.routes = routes
        return refuse(503, "Loading model", headers={"Retry-After": "0.01"})

    server.script(comes_up, say("Up."))
    assert (await chat.send("Hi")).reply.text == "Up."
    assert (await llm.profile()).backend.id == "llamacpp"


async def test_history_is_replayed_in_the_next_models_format(connect, engine):
    first, _, chat = connect("vllm")
    first.script(call(("retrieval", {"query": "tea"})), say("Green."))
    await chat.send("Tea?")
    await engine.close_chat(chat.id)
    second, llm, _ = connect("compatible", "qwen3.5-9b")
    await (await engine.open_chat(chat.id, Assistant(llm))).send("More?")
    replayed = second.requests[0]["messages"][2]["content"]
    assert (
        replayed == "<tool_call>\n<function=retrieval>\n<parameter=query>\ntea\n</parameter>\n</function>\n</tool_call>"
    )


async def test_finding_servers_looks_at_each_backends_ports(home):
    with closing(backend_server("ollama", "a")) as ollama, closing(backend_server("sglang", "b")) as sglang:
        ports = {"ollama": [ollama.port], "sglang": [sglang.port], "vllm": [], "llamacpp": [], "lmstudio": []}
        own = "\n".join(f"[backends.{kind}]\nports = {json.dumps(it)}" for kind, it in ports.items())
        found = await find_servers(Profiles.load(write_text(home / "profiles.toml", own)))
    assert {server.name: server.models for server in found} == {"Ollama": ["a"], "SGLang": ["b"]}
