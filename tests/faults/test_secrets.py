"""A marker stands for each secret. After Quire has used them all, none is found where it does not belong."""

import json
import random
import zipfile
from base64 import b64encode

import pytest

from agent import Engine
from agent.export import save_answer
from agent.export.chat import as_stored, save_chat
from agent.messages import Quote, ToolResult
from agent.models.endpoint import Endpoint
from agent.storage.settings import ImageService, Server
from agent.tools.mcp.config import parse_servers
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.web.services import set_key
from tests.fakes.files import write_pdf, write_text
from tests.fakes.mcp_echo import TOOLS
from tests.fakes.mcp_guarded import agree
from tests.fakes.recordings import speech, write_recording
from tests.faults.seeds import seeds
from tests.markers import Markers
from tests.secret_world import secret_world
from tests.waiting import until

WEB_CALLS = (
    *(("search", {"query": f"{it} tea"}) for it in ("first", "second", "third")),
    ("google_scholar", {"query": "tea"}),
    ("web_extractor", {"url": "https://shy.test/"}),
    ("image_gen", {"prompt": "Tea"}),
    ("code_interpreter", {"code": "1"}),
)
FILE_CALLS = (
    ("doc_parser", {"file": "locked.pdf"}),
    ("doc_parser", {"file": "locked.pdf", "pages": 1}),
    ("parse_file", {"files": "locked.pdf"}),
    ("retrieval", {"query": "vault"}),
)


@pytest.fixture
def world(seed, tmp_path, server, web, monkeypatch, caplog):
    with secret_world(seed, tmp_path, server, web, monkeypatch, caplog) as world:
        yield world


async def allow(_call):
    return True


def new_chat(engine, events):
    chat = engine.new_chat()
    chat.approve = allow
    chat.subscribe(events.append)
    return chat


async def set_up(engine, world, *, in_keyring):
    marker, server = world.markers, world.server
    await engine.choose_model(Server(server.url, ("qwen3-8b",)), "qwen3-8b", marker("model key") * in_keyring)
    await engine.keys.set(Endpoint(world.speech.url), marker("speech key"))
    if in_keyring:
        await engine.keys.set(Endpoint(world.pictures), marker("picture key"))
        await set_key(engine, "Serper", marker("search key"))
        await set_key(engine, "Jina", marker("Jina key"))
    await engine.change_settings(
        speech_url=world.speech.url,
        speech_model="ears",
        image_service=ImageService(world.pictures, "brush", "openai"),
        keyless_search=False,
        tools=("code_interpreter",),
    )
    await engine.mcp.add(parse_servers(world.mcp_servers() | {"guarded": {"url": world.guarded, "type": "http"}}))
    for name in list(engine.mcp.servers):
        await engine.mcp.approve(engine.mcp.servers[name])
    engine.mcp.servers["guarded"].start(agree)
    await until(lambda: all(it.offers.resources or it.state == "failed" for it in engine.mcp.servers.values()))


@pytest.mark.parametrize("seed", seeds(quick=1, long=20))
async def test_through_the_library(world, seed, tmp_path, caplog, capfd):
    marker, events, in_keyring, chance = world.markers, [], seed % 2 == 0, random.Random(seed)
    async with Engine() as engine:
        await set_up(engine, world, in_keyring=in_keyring)
        ready = [it for it in engine.mcp.servers.values() if it.state == "ready"]
        assert len(ready) == 5

        chat = new_chat(engine, events)
        chat.workspace.change(web=True)
        chat.attach([world.link, world.link + "/gone", write_recording(tmp_path / "talk.wav", speech("Good morning"))])
        calls = [*WEB_CALLS, *((f"{it.name}-{tool}", {}) for it in ready for tool in TOOLS)]
        world.script_calls(*chance.sample(calls, len(calls)))
        results = (await chat.send(f"What do {world.link} and https://shy.test/ say?")).all(ToolResult)
        assert len(results) == len(calls) and not any("no tool named" in it.text for it in results)
        for status in chance.sample([200, 400, 401, 402, 404, 418], 3):
            world.script_refusal(status)
            assert "You sent" in (await chat.send("And now?")).error
        for server in ready:
            connection = await server.connection()
            said = await connection.prompt("greet", {}, agree), await connection.read("notes://all", agree)
            marker.search(server.name, [said, server.log, server.problem])
            marker.search(f"the form of {server.name}", server.shown, meant=["local MCP database name"])

        marker.search("events", events)

        locked = new_chat(engine, [])
        locked.attach([world.locked], world.password)
        world.script_calls(*FILE_CALLS)
        await locked.send("What is the vault's word?")
        assert marker.kinds_in(world.server.requests[-1]) >= {"PDF text"}
        passage = locked.passages[1]
        await locked.send("Explain this.", Quote(passage.document, passage.file, 0, (0, len(passage.text))))
        await locked.compare(["Which word?"])
        locked.workspace.change(every_page=True)
        await locked.send("List every word.")
        locked.workspace.change(every_page=False)
        await engine.change_settings(model="")
        locked.workspace.change(model=None)
        assert marker("PDF text") in (await locked.send("What is the vault's word?")).reply.text
        await locked.compare(["What is the vault's word?"])
        for suffix in ("md", "docx", "json"):
            for it in (chat, locked):
                save_chat(it.info, as_stored(it.turns), tmp_path / f"{it.id}.{suffix}")
        save_answer("Say?", chat.turns[0].reply, chat.passages, tmp_path / "answer.docx")
        await back_up(engine, tmp_path / "backup.zip", Job())
        world.search_everything()  # while the database's log is there

    marker.search("the log", caplog.text)
    marker.search("the output", capfd.readouterr())
    assert world.search_everything() == []
    source = "" if in_keyring else " from the environment"
    used = {f"{kind} key{source}" for kind in ("model", "picture", "search", "Jina")}
    assert used | {"speech key", "SearXNG password", "link password", "MCP header", "MCP password"} <= world.sent()
    assert any("-m agent.documents" in it for it in world.children) and len(list(tmp_path.glob("programs/*.*"))) >= 2


@pytest.mark.parametrize("seed", seeds(quick=1, long=10))
def test_through_the_command_line(world, seed, tmp_path, tmp_path_factory, quire):
    """No web tool is called, since this process would send it to the real service."""
    servers = write_text(tmp_path_factory.mktemp("given") / "mcp.json", json.dumps(world.mcp_servers()))
    model = "--base-url", world.server.url, "--model", "qwen3-8b"

    def run(*arguments):
        done = quire(*arguments)
        world.markers.search(f"the output of {arguments[:2]}", done.stdout + done.stderr)
        return done

    calls = [(f"{name}-{tool}", {}) for name in ("local", "keyed", "login") for tool in TOOLS]
    world.script_calls(*calls, ("code_interpreter", {"code": "1"}))
    options = "--mcp", servers, "--file", world.link, "--tool", "code_interpreter", "--export", tmp_path / "a.docx"
    assert len(run("ask", "Harvest?", *model, *options, "--yes", "--json").json["tool_calls"]) == len(calls) + 1
    world.script_refusal(random.Random(seed).choice([200, 400, 401]))
    assert "You sent" in run("ask", "Word?", *model, "--file", world.locked, "--password", world.password).stderr
    assert "holds a password" in run("doctor", "--base-url", world.link).stdout

    world.script_refusal(407)  # the scripted server is the proxy, too
    assert "You sent" in run("ask", "Hello?", "--base-url", "http://model.test/v1", "--model", "qwen3-8b").stderr
    assert world.search_everything() == []
    assert {"command line key", "proxy password", "link password", "MCP header"} <= world.sent()
    assert any("mcp_echo" in it for it in world.children)


@pytest.mark.parametrize("seed", [0])
def test_a_program_that_is_started_by_other_means_gets_no_key(world, home, tmp_path, quire):
    """As a browser is, by the system."""
    write_text(home / "tools/starts.py", f"import os; os.system('env > {tmp_path}/seen')")
    assert quire("ask", "Hello?", "--base-url", world.server.url).returncode == 0
    seen = world.markers.kinds_in((tmp_path / "seen").read_bytes())
    assert seen == {"proxy name", "proxy password", "local MCP variable"} and "command line key" in world.sent()


def test_the_search_sees_through_encodings_and_archives(tmp_path):
    marker = Markers(0)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(write_pdf(tmp_path / "a.pdf", [marker("pdf")]))
        for shift in range(3):
            archive.writestr(f"{shift}", b64encode(f"{'.' * shift}{marker(f'base64 {shift}')}".encode()))
        archive.writestr("wide", marker("wide").upper().encode("utf-16"))
    marker("absent")
    assert marker.kinds_in((tmp_path / "a.zip").read_bytes()) == {"pdf", "wide", "base64 0", "base64 1", "base64 2"}
