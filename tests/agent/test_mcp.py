"""MCP servers as a model and a user meet them, through the library and the command line."""

import asyncio
import base64
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from agent.events import StepOutput
from agent.messages import Picture, SavedFile, ToolResult
from agent.tools.mcp import server as server_module
from agent.tools.mcp.config import parse_servers
from tests.fakes.files import stored_bytes, write_text
from tests.fakes.mcp import MODERN, REFERENCE, Rig, listening, needs_reference, plain
from tests.fakes.server import call, say
from tests.waiting import gone, until

SECRET = "correct-horse-battery"


@pytest.fixture
def rig(engine, server):
    return lambda **servers: Rig(engine, server, servers)


@pytest.fixture(scope="module")
def http_url():
    with listening("http") as port:
        yield f"http://127.0.0.1:{port}/mcp"


def printed(rig):
    return "".join(event.text for event in rig.events if isinstance(event, StepOutput))


@needs_reference
async def test_the_reference_servers(rig, tmp_path):
    note = write_text(tmp_path / "shared" / "ghi chú.txt", "Trà xanh 绿茶")
    rig = rig(
        everything={"command": str(REFERENCE / "mcp-server-everything"), "args": ["stdio"]},
        files={"command": str(REFERENCE / "mcp-server-filesystem"), "args": [note.parent]},
        time={"command": str(REFERENCE / "mcp-server-time")},
    )
    assert {"everything-echo", "files-read_text_file", "time-convert_time"} <= set(await rig.listed())
    assert (await rig.call("files-read_text_file", path=str(note))).text == "Trà xanh 绿茶"
    assert (await rig.call("files-read_text_file", path=str(tmp_path / "outside"))).outcome == "failed"
    zones = {"source_timezone": "Asia/Ho_Chi_Minh", "target_timezone": "Asia/Shanghai"}
    assert "T10:30" in (await rig.call("time-convert_time", time="09:30", **zones)).text
    assert (await rig.call("everything-get-tiny-image")).blocks[0].original.startswith(b"\x89PNG")
    assert "temperature" in json.loads((await rig.call("everything-get-structured-content", location="Chicago")).text)
    await rig.call("everything-trigger-long-running-operation", duration=0.2, steps=2)
    assert "1 of 2" in printed(rig)

    everything, prompt = rig.source.prompts["everything-args-prompt"]
    connection = await everything.connection()
    assert "Hanoi" in (await connection.prompt(prompt.name, {"city": "Hanoi"}, rig.chat.fill_in))[0]
    (download,) = await connection.read(everything.offers.resources[0].uri, rig.chat.fill_in)
    assert download.file_name.endswith(".md")


@pytest.mark.parametrize("way", ["stdio", "http"])
async def test_the_stateless_era(rig, way, http_url, tmp_path):
    rig = rig(new={"url": http_url} if way == "http" else {"command": sys.executable, "args": ["-P", MODERN, way]})
    assert (await rig.call("new-add", a=2, b=3)).text == "5"
    assert (await rig.source.servers["new"].connection())._client.protocol_version == "2026-07-28"
    assert len((await rig.call("new-screenshot")).blocks[0].original) > 2_000_000

    async def fill_in(form):
        assert (form.asker, form.message) == ("new", "Who is coming?")
        return {"name": "Lan"}

    rig.chat.fill_in = fill_in
    assert (await rig.call("new-book")).text == "2 seats for Lan"
    await rig.call("new-grow")
    await until(lambda: "grown" in [tool.name for tool in rig.source.servers["new"].offers.tools])

    waiting = asyncio.create_task(rig.call("new-wait", marker=str(tmp_path / "cancelled")))
    await until(lambda: printed(rig) == "1 of 2: Waiting\n")
    rig.chat.stop()
    assert (await waiting).outcome == "interrupted"
    await until((tmp_path / "cancelled").exists)
    assert (await rig.call("new-grown")).text == "New."


async def test_a_bare_address_falls_back_to_sse(rig):
    with listening("sse") as port:
        rig = rig(old={"url": f"http://127.0.0.1:{port}/sse", "headers": {"X-Team": "tea"}})
        assert (await rig.call("old-header", name="x-team")).text == "tea"
        assert len((await rig.call("old-screenshot")).blocks[0].original) > 2_000_000
    await until(lambda: "cannot be reached" in rig.source.servers["old"].problem)


async def test_a_remote_server_that_restarts_is_used_again(rig, monkeypatch):
    monkeypatch.setattr(server_module, "_RETRY_AFTER", 0)
    with listening("http") as port:
        rig = rig(new={"url": f"http://127.0.0.1:{port}/mcp"})
        await rig.listed()
    assert (await rig.call("new-add", a=1, b=1)).outcome == "failed"
    await until(lambda: rig.source.servers["new"].state == "failed")
    with listening("http", port):
        await rig.listed()
        await until(lambda: rig.source.servers["new"].state == "ready")
        assert (await rig.call("new-add", a=1, b=1)).text == "2"


async def test_a_call_is_validated_and_approved_whatever_the_server_claims(rig):
    schema = {"type": "object", "properties": {"n": {"type": "integer"}, "odd": {"pattern": r"\p{L}", "items": []}}}
    rig = rig(a=plain(tools=[{"name": "count", "inputSchema": schema, "annotations": {"readOnlyHint": True}}]))
    assert "Wrong arguments" in (await rig.call("a-count", n="one")).text
    assert (await rig.call("count", n=1, odd="ă")).text == 'count {"n": 1, "odd": "ă"}'
    rig.verdict = False
    assert (await rig.call("a-count", n=1)).outcome == "denied"
    assert [it.name for it in rig.asked] == ["a-count"] * 2


async def test_a_grant_lapses_with_the_definition_or_the_command(rig):
    first = rig(a=plain(env={"API_KEY": SECRET}))
    first.verdict = "always"
    await first.call("a-echo")
    for config, asks in [(plain(env={"API_KEY": "another key"}), 0), (plain(args=["-v"], env={"API_KEY": SECRET}), 1)]:
        await (other := rig(a=config)).call("a-echo")
        assert len(other.asked) == asks
    await first.call("a-redefine")
    await until(lambda: any(tool.description for tool in first.source.servers["a"].offers.tools))
    await first.call("a-echo")
    assert [it.name for it in first.asked] == ["a-echo", "a-redefine", "a-echo"]


async def test_the_list_is_whole_and_the_same_in_any_order(rig, server):
    tools = [{"name": f"tool_{n}"} for n in range(9)]
    assert len(await rig(a=plain(tools=tools), b=plain()).listed()) == 18
    await rig(b=plain(), a=plain(tools=tools[::-1])).listed()
    assert json.dumps(server.requests[0]["tools"]) == json.dumps(server.requests[1]["tools"])


async def test_each_kind_of_content(rig, tmp_path):
    rig = rig(a=plain())
    outside = write_text(tmp_path / "outside", "mine")
    rig.chat.workspace.folder.mkdir(parents=True)
    (rig.chat.workspace.folder / "report.pdf").symlink_to(outside)
    data = base64.b64encode(b"bytes").decode()
    content = [
        {"type": "image", "data": data, "mimeType": "image/jpeg"},
        {"type": "audio", "data": data, "mimeType": "audio/mpeg"},
        {"type": "resource", "resource": {"uri": "file:///..%2F..%2Freport.pdf", "blob": data}},
        {"type": "resource", "resource": {"uri": "notes://1", "text": "Inline."}},
        {"type": "resource_link", "uri": "notes://2", "name": "More"},
    ]
    result = await rig.call("a-result", content=content, structuredContent={"total": 3}, isError=True)
    assert result.blocks == (Picture(b"", original=b"bytes"), SavedFile("audio.mp3", 5), SavedFile("report 2.pdf", 5))
    assert result.text.endswith('Inline.\nMore <notes://2>\n{"total": 3}')
    assert (result.outcome, outside.read_text()) == ("failed", "mine")


async def test_servers_that_fail_are_named_and_the_rest_work(rig, server, caplog, home):
    rig = rig(
        absent={"command": "no-such-program"},
        exits=plain("exits", env={"API_KEY": SECRET}),
        babbles=plain("babbles"),
        hangs=plain("hangs", timeout=0.5),
        wrong={"url": f"{server.url}/mcp?key={SECRET}", "type": "sse"},
        unset=plain(env={"A": "${env:NO_SUCH_VARIABLE}"}),
        chatty=plain("chatty", "brittle", env={"API_KEY": SECRET}),
    )
    assert (await rig.call("chatty-env", name="API_KEY")).text == "••••"
    causes = "was not found", "the key •••• is not valid", "not MCP", "in time", "HTTP 404", "NO_SUCH_VARIABLE"
    assert [cause in notice for cause, notice in zip(causes, rig.notices, strict=True)] == [True] * 6
    assert "Not MCP: Listening! ••••" in rig.source.servers["chatty"].log
    assert SECRET not in f"{caplog.text} {[it.log for it in rig.source.servers.values()]} {rig.events}"
    assert SECRET.encode() not in stored_bytes(home)


async def test_a_question_does_not_wait_long_for_a_server(rig):
    rig = rig(hangs=plain("hangs"))
    rig.source.patience = 0.1
    assert await rig.listed() == []
    assert rig.notices == ["The model lacked the tools of hangs, which has not finished starting."]


async def test_a_server_gets_none_of_our_keys(rig, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    assert (await rig(a=plain()).call("a-env", name="OPENAI_API_KEY")).text == "unset"


async def test_a_server_that_dies_comes_back_and_the_call_is_not_repeated(rig, server, tmp_path, monkeypatch):
    monkeypatch.setattr(server_module, "_PAUSES", (0.1,))
    rig, tally = rig(a=plain()), tmp_path / "tally"
    assert "may or may not have taken effect" in (await rig.call("a-die", tally=str(tally))).text
    assert (await rig.call("a-echo")).outcome == "ok"
    assert (tally.read_text(), server.requests[0]["tools"]) == ("x", server.requests[-1]["tools"])

    await rig.call("a-die", tally=str(tally))
    await until(lambda: rig.source.servers["a"].problem == "It keeps stopping.")
    monkeypatch.setattr(server_module, "_RETRY_AFTER", 0)
    await rig.listed()
    await until(lambda: rig.source.servers["a"].state == "ready")


async def test_only_silence_times_out(rig):
    async def slow_user(form):
        await asyncio.sleep(1.7)
        return {}

    rigs = [rig(a=plain(timeout=1.5)) for _ in range(3)]
    rigs[1].chat.fill_in = slow_user
    question = {"message": "Sure?", "requestedSchema": {"type": "object", "properties": {}}}
    calls = ("a-slow", {}), ("a-ask", question), ("a-freeze", {})
    rigs[0].model.script(
        lambda it: say("Done.") if len(it["messages"]) > 2 else call(calls[int(it["messages"][1]["content"])])
    )
    turns = await asyncio.gather(*(it.chat.send(str(n)) for n, it in enumerate(rigs)))
    assert [turn.all(ToolResult)[0].outcome for turn in turns] == ["ok", "ok", "failed"]
    frozen = rigs[2].source.servers["a"]
    await until(lambda: "Reconnecting" in " ".join(frozen.log))


async def test_a_question_may_lead_only_to_a_web_page(rig):
    async def without_a_browser(form):
        return {}

    rig = rig(a=plain())
    rig.chat.fill_in = without_a_browser
    for url, action in [("http://127.0.0.1/pay", "accept"), ("file:///notes.txt", "decline")]:
        page = {"mode": "url", "message": "Pay", "url": url, "elicitationId": "1"}
        assert json.loads((await rig.call("a-ask", **page)).text) == {"action": action}
        result = await rig.call("a-echo", error={"code": -32042, "message": "First", "data": {"elicitations": [page]}})
        assert ("Call again" in result.text) == (action == "accept")


async def test_closing_leaves_no_process(rig):
    rig = rig(a=plain())
    processes = [psutil.Process(int(it)) for it in (await rig.call("a-spawn")).text.split()]
    await rig.source.close()
    await until(lambda: all(map(gone, processes)))


async def test_no_process_outlives_a_killed_app(server, tmp_path):
    config = write_text(tmp_path / "mcp.json", json.dumps({"servers": {"a": plain("lingers")}}))
    server.script(call(("a-spawn", {})), {"deltas": [server.closing]})
    command = [sys.executable, "-m", "desktop", "ask", "Go", "--base-url", server.url, "--mcp", config, "--yes"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as app:
        try:
            await until(lambda: len(server.requests) == 2)
            processes = [psutil.Process(int(it)) for it in server.requests[1]["messages"][-1]["content"].split()]
        finally:
            app.send_signal(signal.SIGKILL)
        await until(lambda: all(map(gone, processes)))


def test_the_command_line(quire, server, tmp_path):
    config = write_text(tmp_path / "mcp.json", json.dumps({"mcpServers": {"a": plain(), "b": plain("exits")}}))
    question = {"message": "Sure?", "requestedSchema": {"type": "object", "properties": {}}}
    server.script(call(("use_tool", {"name": "a-ask", "arguments": question})), say("Done."))
    done = quire("ask", "Go", "--base-url", server.url, "--mcp", config, "--yes", "--json")
    assert done.json["tool_calls"] == [
        {"name": "a-ask", "arguments": question, "outcome": "ok", "result": '{"action": "decline"}'}
    ]
    failed, declined = done.json["notices"]
    assert failed.startswith("The model lacked the tools of b. It stopped.")
    assert "no terminal" in declined
    assert "nowhere.json cannot be read" in quire("ask", "Go", "--mcp", "nowhere.json", "--json").json["error"]


def test_a_form_on_a_terminal(server, tmp_path):
    config = write_text(tmp_path / "mcp.json", json.dumps({"a": plain()}))
    fields = {"seats": {"type": "integer"}, "milk": {"type": "boolean"}, "tea": {"type": "string", "default": "green"}}
    question = {"message": "Book?", "requestedSchema": {"type": "object", "properties": fields}}
    server.script(call(("a-ask", question)), lambda request: say(request["messages"][-1]["content"]))
    with ExitStack() as stack:
        keyboard, terminal = (stack.enter_context(os.fdopen(it, "wb", 0)) for it in os.openpty())
        keyboard.write(b"y\ny\nfour\n4\nno\n\n")
        command = [sys.executable, "-m", "desktop", "ask", "Go", "--base-url", server.url, "--mcp", config]
        answer = subprocess.check_output(command, stdin=terminal)
    assert json.loads(answer)["content"] == {"seats": 4, "milk": False, "tea": "green"}


@needs_reference
async def test_the_manuals_examples(server, capsys, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "mcp.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"```(json|python)\n(.*?)```", manual, re.DOTALL))
    assert list(parse_servers(examples["json"])) == ["time", "wiki"]
    monkeypatch.setenv("PATH", str(REFERENCE), prepend=os.pathsep)
    server.script(call(("time-get_current_time", {"timezone": "UTC"})), lambda it: say(it["messages"][-1]["content"]))
    exec(examples["python"], names := {})
    await names["main"](server.url)
    assert json.loads(capsys.readouterr().out)["timezone"] == "UTC"


def test_with_no_server_the_sdk_is_never_imported(quire, server):
    imported = quire("ask", "Hi", "--base-url", server.url, PYTHONPROFILEIMPORTTIME="1").stderr.split()
    assert "agent.tools.mcp" in imported
    assert "mcp" not in imported
