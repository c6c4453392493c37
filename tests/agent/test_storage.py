import asyncio
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import keyring
import keyring.backend
import psutil
import pytest

from agent import Assistant, Engine
from agent.errors import StorageError
from agent.events import SaveFailed
from agent.messages import Citation, Compaction, Comparison, Quote, Research, ToolResult
from agent.models.endpoint import Endpoint
from agent.storage import migrations
from agent.storage.settings import Server
from tests.fakes.files import CAPEX, stored_bytes, write_report, write_text
from tests.fakes.server import ScriptedServer, call, citing, refuse, say
from tests.waiting import gone, until


async def test_a_chat_comes_back_whole(engine, chat, server, tmp_path):
    server.script(call(("retrieval", {"query": "capital"})), citing("$1,577 million [n]", CAPEX, thought="Hm."))
    chat.attach([write_report(tmp_path / "report.pdf")])
    chat.thinking = True
    await chat.send("Capex?")
    async with Engine() as later:
        again = await later.open_chat(chat.id)
        await again.files.settle()
        assert list(map(vars, again.turns)) == list(map(vars, chat.turns))
        assert (again.files.all, again.thinking) == (chat.files.all, True)


async def test_editing_branches_and_keeps_the_old_branch(engine, chat, server):
    await chat.send("One")
    second = await chat.send("Two")
    await chat.send("Three")
    await chat.edit(second, "Deux")
    await chat.regenerate()
    assert [it["content"] for it in server.requests[-1]["messages"][1:]] == ["One", "Done.", "Deux"]
    await engine.close_chat(chat.id)
    assert [turn.question for turn in (await engine.open_chat(chat.id)).turns] == ["One", "Deux"]
    with closing(sqlite3.connect(engine.paths.history)) as db:
        assert db.execute("SELECT count(*) FROM turns").fetchone() == (5,)


async def test_a_killed_program_loses_no_streamed_text_and_leaves_no_worker(engine, server, tmp_path):
    server.script({"deltas": [{"content": "Half an answer"}, threading.Event()]}, say("Resumed."))
    arguments = ["ask", "Tell me", "--base-url", server.url, "--file", write_text(tmp_path / "a.txt", "Text.")]
    with subprocess.Popen([sys.executable, "-m", "desktop", *arguments]) as program:
        await until(lambda: server.requests)
        (info,) = await engine.history.chats()
        while (await engine.history.load(info.id)).turns[0].reply.text != "Half an answer":
            await asyncio.sleep(0.05)
        workers = psutil.Process(program.pid).children()
        program.kill()
    assert workers
    await until(lambda: all(map(gone, workers)))
    chat = await engine.open_chat(info.id, Assistant(server.llm))
    assert not chat.turns[0].reply.complete
    assert list(chat.turns[0].steps.values())[-1].outcome == "interrupted"
    assert (await chat.send("Go on")).reply.text == "Resumed."


async def test_deleting_removes_text_and_the_copies_that_no_other_chat_uses(engine, chat, tmp_path, home):
    shared, own = write_text(tmp_path / "a.txt", "Shared."), write_text(tmp_path / "b.txt", "Quokka facts.")
    other = engine.new_chat()
    other.attach([shared])
    await other.send("Shared?")
    chat.attach([shared, own])
    await chat.send("About the wombat")
    await engine.delete_chat(chat.id)
    left = stored_bytes(home)
    assert b"wombat" not in left and b"Quokka" not in left
    assert len(list(engine.paths.files.iterdir())) == 1 and own.exists()


async def test_a_later_format_is_migrated_after_a_backup(engine, chat, monkeypatch):
    await chat.send("Keep me")
    version = len(migrations.MIGRATIONS)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ("CREATE TABLE later (text)",)])
    async with Engine() as later:
        assert [info.title for info in await later.history.chats()] == ["Keep me"]
    assert engine.paths.history.with_name(f"history.db.version-{version}").exists()

    monkeypatch.setattr(migrations, "MIGRATIONS", migrations.MIGRATIONS[:-1])
    async with Engine(engine.paths.history.parent) as older:
        with pytest.raises(StorageError, match="newer Quire"):
            await older.history.chats()


async def test_a_damaged_history_is_reported_and_left_alone(engine, chat):
    write_text(engine.paths.history, "not a database " * 100)
    events = []
    chat.subscribe(events.append)
    assert (await chat.send("Hello")).reply.text == "Done."
    assert len([event for event in events if isinstance(event, SaveFailed)]) == 1
    assert engine.paths.history.read_text() == "not a database " * 100


async def test_damaged_settings_are_kept_aside(home):
    write_text(home / "settings.json", '{"model": 5')
    async with Engine() as engine:
        assert "could not be read" in engine.settings_problem
    assert [path.read_text() for path in home.glob("settings-*.json")] == ['{"model": 5']


async def test_without_a_keyring_a_key_lasts_until_quit(engine, server, home, monkeypatch):
    notice = await engine.choose_model(Server(server.url), "qwen3-8b", "sk-secret")
    variable = Endpoint(server.url).key_variable
    assert "until you quit" in notice and variable in notice
    server.script(refuse(401, "Incorrect key: sk-secret"))
    assert "Incorrect key: [key]" in (await engine.new_chat().send("Hi")).error
    assert server.headers[-1]["Authorization"] == "Bearer sk-secret"
    assert b"sk-secret" not in stored_bytes(home)

    for value, header in (("", None), ("sk-env", "Bearer sk-env")):
        monkeypatch.setenv(variable, value)
        async with Engine() as later:
            await later.new_chat().send("Hi")
        assert server.headers[-1]["Authorization"] == header


async def test_a_keyring_that_stores_plain_text_is_not_used(engine, monkeypatch):
    class PlainFile(keyring.backend.KeyringBackend):
        priority = 0.5
        stored = {}
        get_password = stored.get

        def set_password(self, service, username, password):
            self.stored[service] = password

    monkeypatch.setattr(keyring, "get_keyring", PlainFile)
    assert "until you quit" in await engine.keys.set(Endpoint("http://localhost:1/v1"), "sk-secret")
    assert not PlainFile.stored


async def test_no_key_reaches_another_endpoint(engine, server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "QUIRE_API_KEY"):
        monkeypatch.setenv(name, "sk-ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: sk-ambient\nAuthorization: Bearer sk-ambient")
    with closing(ScriptedServer()) as other:
        await engine.choose_model(Server(server.url), "qwen3-8b", "sk-first")
        server.script({"status": 307, "headers": {"Location": f"{other.url}/chat/completions"}, "body": ""})
        assert "redirects" in (await engine.new_chat().send("Hi")).error
        assert not other.headers

        await engine.choose_model(Server(other.url), "qwen3-8b")
        await engine.new_chat().send("Hi")
        assert other.requests and not [headers for headers in other.headers if "sk-" in str(headers)]


async def test_what_format_1_stored_opens_whole(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1", home)
    async with Engine() as engine:
        assert (engine.settings.model, engine.settings.theme, engine.settings.thinking_budget) == (
            "qwen3-8b",
            "dark",
            1024,
        )
        (info,) = await engine.history.chats()
        chat = await engine.open_chat(info.id)
        last = chat.turns[-1]
        assert [turn.question for turn in chat.turns] == ["First long question", "Second long question", "租金是多少？"]
        assert (chat.thinking, last.reply.text, last.reply.reasoning) == (
            True,
            "Rent is $1,200 [1].",
            "It is under Rent.",
        )
        assert any(plan.summary for turn in chat.turns for plan in turn.all(Compaction))
        assert [result.outcome for result in last.all(ToolResult)] == ["ok"]
        assert "租金" in (await chat.step_detail(list(last.steps)[-1])).input
        (citation,) = last.reply.all(Citation)
        ((start, end),) = citation.spans
        document = await chat.files.document(chat.passages[citation.n].document)
        assert (citation.check, document.sections[0].text[start:end]) == ("found", "Rent is $1,200 a month.")
        assert [file.label for file in chat.files.all] == ["lease.md"]


async def test_what_format_2_stored_opens_whole(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-2", home)
    async with Engine() as engine:
        await engine.assistants.load()
        chats = {info.title: await engine.open_chat(info.id) for info in await engine.history.chats()}
        lease, mills = chats["The lease"], chats["Mills"]
        persona, options = engine.assistants.named("Lease reader"), lease.workspace.options
        assert [memory.text for memory in engine.assistants.memories(persona.id)] == ["我住在河内"]
        library = await engine.libraries.named("House")
        assert (options.assistant, options.pinned, options.libraries) == (persona.id, True, (library.id,))
        assert await engine.history.drafts() == {lease.id: "Còn tiền cọc?"}
        assert [match.chat_id for match in await engine.history.search("租金")] == [lease.id]

        _, paid, explained, compared = lease.turns
        assert [turn.question for turn in lease.versions(paid)] == ["Paid?", "How much was paid?"]
        assert "2350" in paid.all(ToolResult)[0].text and compared.all(Comparison)
        assert explained.all(Quote)[0].file == "lease.md"
        assert mills.turns[0].all(Research)[-1].pages == 1
        for chat, cited in ((lease, "Rent is $1,200 a month."), (mills, "The Alder mill dried 1,000 tonnes of tea.")):
            (citation,) = chat.turns[0].reply.all(Citation)
            ((start, end),), passage = citation.spans, chat.passages[citation.n]
            document = await chat.files.document(passage.document)
            assert document.sections[passage.section].text[start:end] == cited


async def test_deleting_a_chat_also_takes_it_out_of_the_backup_made_by_a_migration(home):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1", home)
    async with Engine() as engine:
        await engine.delete_chat((await engine.history.chats())[0].id)
    assert (home / "history.db.version-1").exists() and b"Rent is" not in stored_bytes(home)
