"""Two processes on one home. An engine shares nothing with another but the files, so it can stand for either."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from agent import Assistant, Engine
from agent.events import SaveFailed
from agent.storage.settings import Server
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.files import write_text
from tests.faults.killing import passes_its_check
from tests.faults.seeds import seeds
from tests.waiting import until

ROOT = Path(__file__).parents[2]
_WRITER = """
import asyncio, random, sys
from agent import Engine

async def main(name, folder):
    random.seed(name)
    async with Engine() as engine:
        print(flush=True)
        sys.stdin.read()
        chat = engine.new_chat()
        await chat.send(name)
        work = [
            *(lambda n=n: chat.workspace.grant(f"{name} {n}", "print", "always") for n in range(5)),
            *(lambda n=n: engine.assistants.remember("default", f"{name} {n}") for n in range(5)),
            *(lambda n=n: chat.send(f"{name} {n}") for n in range(5)),
            lambda: engine.libraries.add(folder, name),
        ]
        for step in random.sample(work, len(work)):
            await step()
            await engine.history.search("anything")
            for other in await engine.history.chats():
                await engine.history.load(other.id)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
async def other():
    async with Engine() as other:
        yield other


async def stored(chat):
    async with Engine() as later:
        return await later.open_chat(chat.id)


@pytest.mark.parametrize("seed", seeds(2, 30))
async def test_processes_that_start_and_write_at_the_same_moment_lose_nothing(home, tmp_path, seed):
    if is_old := seed % 2:
        shutil.copytree(ROOT / "tests" / "stored" / "format-1", home)
        (home / "settings.json").unlink()
    names = [f"writer{seed}{it}" for it in "abc"]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    writers = []
    for name in names:
        (tmp_path / name).mkdir()
        writers.append(subprocess.Popen([sys.executable, "-c", _WRITER, name, tmp_path / name], cwd=ROOT, **pipes))
    for writer in writers:
        writer.stdout.readline()
    for writer in Random(seed).sample(writers, 3):
        writer.stdin.close()
    assert [writer.wait() for writer in writers] == [0, 0, 0]

    everything = {f"{name} {n}" for name in names for n in range(5)}
    async with Engine() as engine:
        await engine.assistants.load()
        chats = [await engine.open_chat(info.id) for info in await engine.history.chats()]
        assert {turn.question for chat in chats for turn in chat.turns} >= everything | {*names}
        assert set(engine.settings.grants) == {it.text for it in engine.assistants.memories("default")} == everything
        assert [library.name for library in await engine.libraries.all()] == names
    assert passes_its_check(home / "history.db")
    if is_old:
        with closing(sqlite3.connect(home / "history.db.version-1")) as backup:
            assert backup.execute("PRAGMA user_version").fetchone() == (1,)


async def test_settings_take_the_changes_of_both(engine):
    await engine.change_settings(grants={"shell": "1", "mail": "1"}, tools=("a", "b"))
    async with Engine() as other:
        await engine.change_settings(grants={"mail": "1"}, tools=("b", "c"), theme="dark")
        await engine.choose_model(Server("http://127.0.0.1:9/v1", ("one",)), "one")
        await other.new_chat().workspace.grant("calendar", "2", "always")
        await other.change_settings(tools=("a", "d"), thinking=True)
        await other.choose_model(Server("http://127.0.0.1:9/v2", ("two",)), "two")
    settings = Engine().settings
    assert settings.grants == {"mail": "1", "calendar": "2"}, "one that was withdrawn must not come back"
    assert (set(settings.tools), settings.theme, settings.thinking) == ({"c", "d"}, "dark", True)
    assert [it.models for it in settings.servers] == [("two",), ("one",)] and settings.model == "two"


async def test_a_change_of_settings_that_is_cancelled_by_quitting_is_saved():
    async with Engine() as engine:
        changes = [asyncio.create_task(engine.change_settings(**it)) for it in ({"theme": "dark"}, {"thinking": True})]
        await asyncio.sleep(0)
        for change in changes:
            change.cancel()
    assert (Engine().settings.theme, Engine().settings.thinking) == ("dark", True)


async def test_one_chat_takes_the_changes_of_both(engine, chat, other, server):
    await chat.send("One")
    chat.workspace.change(grants={"shell": "1"})
    await engine.history.chats()
    theirs = await other.open_chat(chat.id, Assistant(server.llm))
    chat.workspace.change(grants={})
    chat.rename("Mine")
    await engine.history.chats()
    theirs.workspace.change(every_page=True)
    await theirs.send("Two")
    chat.workspace.change(pinned=True)
    await engine.history.chats()

    after = await stored(chat)
    options = after.workspace.options
    assert [turn.question for turn in after.turns] == ["One", "Two"] and after.info.title == "Mine"
    assert (options.grants, options.every_page, options.pinned) == ({}, True, True)

    await chat.send("Deux")
    after = await stored(chat)
    assert [turn.question for turn in after.versions(after.turns[1])] == ["Two", "Deux"]


async def test_a_chat_that_the_other_deleted_comes_back_only_for_a_new_question(engine, chat, other, tmp_path):
    await chat.send("Forget this")
    await other.delete_chat(chat.id)
    chat.workspace.change(pinned=True)
    assert not await engine.history.chats()
    await chat.send("Keep this")
    assert [turn.question for turn in (await stored(chat)).turns] == ["Keep this"]
    await back_up(engine, tmp_path / "backup.zip", Job())
    async with open_backup(engine, tmp_path / "backup.zip", Job()) as backup:
        assert backup.chats == 1


async def test_a_library_of_the_other_is_seen_and_one_that_it_removed_stays_away(engine, other, tmp_path):
    assert not await engine.libraries.all()
    await (await other.libraries.add(write_text(tmp_path / "Tea" / "a.txt", "Tea").parent)).settle()
    (ours,) = await engine.libraries.all()
    await other.libraries.remove(await other.libraries.named("Tea"))
    await ours.settle()
    await ours.save()
    assert not await Engine().libraries.all()


async def test_a_restored_library_is_there_at_the_next_start(engine, tmp_path):
    await engine.libraries.add(write_text(tmp_path / "Tea" / "a.txt", "Tea").parent)
    await back_up(engine, tmp_path / "backup.zip", Job())
    async with Engine(tmp_path / "new") as new, open_backup(new, tmp_path / "backup.zip", Job()) as backup:
        await backup.restore(trusted=True)
    assert [it.name for it in await Engine(tmp_path / "new").libraries.all()] == ["Tea"]


async def test_a_history_that_another_program_holds_is_written_once_it_lets_go(engine, chat, monkeypatch):
    monkeypatch.setattr("agent.storage.database.PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("agent.storage.database._RETRY_SECONDS", 0.05)
    await chat.send("One")
    chat.subscribe((events := []).append)
    with closing(sqlite3.connect(engine.paths.history)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert (await chat.send("Two")).answered
        (failure,) = (it for it in events if isinstance(it, SaveFailed))
        assert "Another program is holding it" in failure.problem
        holder.rollback()
        await until(lambda: holder.execute("SELECT 1 FROM messages WHERE id = ?", [chat.turns[1].reply.id]).fetchall())
