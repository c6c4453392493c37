"""`kill -9` at seeded moments. The long form has 200."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import psutil
import pytest

from agent import Engine
from agent.files import replacing, scratch, sweep
from agent.storage.settings import Server
from tests.conftest import QT_PROBLEM
from tests.fakes.chats import write_chat
from tests.fakes.files import CAPEX, filler, stored_bytes, write_pdf, write_report, write_text
from tests.fakes.mcp import plain
from tests.fakes.server import call, say
from tests.faults.killing import QUESTION, Victim, endless_reply, goes_on, leftovers, passes_its_check
from tests.faults.seeds import seeds
from tests.sandboxes import containers, needs_docker
from tests.waiting import gone, until

needs_qt = pytest.mark.skipif(bool(QT_PROBLEM), reason=QT_PROBLEM or "")


@pytest.fixture(autouse=True)
def _own_temporary_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))


@pytest.fixture
async def model(server):
    server.script(endless_reply)
    async with Engine() as engine:
        await engine.choose_model(Server(server.url, ("qwen3-8b",)), "qwen3-8b")
    return server


@pytest.fixture
def folder(tmp_path):
    write_report(tmp_path / "papers" / "report.pdf")
    for number in range(12):
        write_text(tmp_path / "papers" / f"note {number}.txt", f"{number}\n{filler(number, 300)}")
    with zipfile.ZipFile(tmp_path / "papers" / "packed.zip", "w") as packed:
        packed.write(write_pdf(tmp_path / "packed.pdf", map(filler, range(9))), "packed.pdf")
    return tmp_path / "papers"


def ask(*arguments):
    return Victim("desktop", "ask", QUESTION, *arguments)


def while_streaming(random, server):
    return lambda: server.requests, random.choice([0, random.random(), *[random.uniform(1.3, 2)] * 2])


def while_indexing(random, server, home):
    sign = random.choice([lambda: leftovers(home), lambda: list(home.glob("cache/documents/*"))])
    return lambda: server.requests or sign(), random.choice([0, random.uniform(0, 0.05), random.uniform(0, 1)])


@pytest.mark.parametrize("seed", seeds(1, 30))
async def test_while_the_command_line_streams(model, home, seed):
    async with Engine() as engine:
        await write_chat(engine.history, "Earlier", [("One", "1"), ("Two", "2")])
    (victim := ask("--continue")).kill(*while_streaming(Random(seed), model))
    *earlier, last = await goes_on(victim, model, home)
    assert [turn.reply.text for turn in earlier] == ["1", "2"] and not last.reply.complete
    victim.lost_at_most_a_second(last.reply.text)


@needs_qt
@pytest.mark.parametrize("seed", seeds(1, 30))
async def test_while_the_window_streams(model, home, seed):
    (victim := Victim("tests.faults.killing")).kill(*while_streaming(Random(seed), model))
    (turn,) = await goes_on(victim, model, home)
    victim.lost_at_most_a_second(turn.reply.text)


@pytest.mark.parametrize("seed", seeds(1, 35))
async def test_while_the_command_line_indexes(model, home, folder, quire, seed):
    (victim := ask("--file", folder)).kill(*while_indexing(Random(seed), model, home))
    await goes_on(victim, model, home)
    best = quire("search", QUESTION, "--file", folder, "--json").json["passages"][0]
    assert CAPEX in best["text"] and best["page"] == 17


@needs_qt
@pytest.mark.parametrize("seed", seeds(1, 20))
async def test_while_the_window_indexes_a_library_and_a_file(model, home, folder, seed):
    victim = Victim("tests.faults.killing", folder, folder.with_name("packed.pdf"))
    victim.kill(*while_indexing(Random(seed), model, home))
    await goes_on(victim, model, home)
    async with Engine() as engine:
        for library in await engine.libraries.all():
            await library.settle()
            assert library.status == "14 files"


@pytest.mark.parametrize("seed", seeds(1, 25))
async def test_while_an_mcp_server_works(model, home, tmp_path, seed):
    """One that ignores the end of its input and SIGTERM, and has a child of its own."""
    config = write_text(tmp_path / "mcp.json", json.dumps({"mcpServers": {"own": plain("lingers")}}))
    model.script(call(("own-spawn", {})), call(("own-echo", {}), ("own-slow", {})), call(("own-freeze", {})))
    random, victim = Random(seed), ask("--mcp", config, "--yes")
    sign = random.choice([victim.process.children, lambda: model.requests[1:], lambda: model.requests[1:]])
    victim.kill(sign, random.choice([0, random.uniform(0, 0.3), random.uniform(0, 3)]))
    assert victim.children and (len(model.requests) < 2 or "sleep" in victim.commands)
    await goes_on(victim, model, home)


@needs_docker
@pytest.mark.parametrize("seed", seeds(1, 20))
async def test_while_code_runs_in_the_sandbox(model, home, seed):
    def has_asked_for_a_container():
        with suppress(psutil.NoSuchProcess):
            return any("run" in child.cmdline() for child in victim.process.children())

    codes = ["open('made.txt', 'w').write('x' * 10**6)", "import subprocess; subprocess.run(['sleep', '100'])"]
    model.script(*(call(("code_interpreter", {"code": code})) for code in codes))
    random, victim = Random(seed), ask("--tool", "code_interpreter", "--yes")
    sign = random.choice([has_asked_for_a_container, lambda: model.requests[1:]])
    victim.kill(sign, random.choice([0, random.uniform(0, 0.3), random.uniform(0, 2)]))
    (name,) = {word.removeprefix("--name=") for word in victim.commands if word.startswith("--name=")}
    await goes_on(victim, model, home)
    await until(lambda: name not in containers(), 40)


@pytest.mark.parametrize("seed", seeds(2, 40))
async def test_while_history_is_migrated(server, home, seed):
    def messages_in(path):
        with closing(sqlite3.connect(path)) as db:
            return db.execute("SELECT * FROM messages").fetchall()

    shutil.copytree(Path(__file__).parents[1] / "stored" / "format-1", home)
    with closing(sqlite3.connect(home / "history.db")) as db, db:
        db.execute("INSERT INTO chats VALUES ('long', 'Long', 1, 0, 'turn')")
        db.execute("INSERT INTO turns VALUES ('turn', 'long', NULL)")
        bodies = ((n, json.dumps({"role": "user", "parts": [], "id": str(n)})) for n in range(40_000))
        db.executemany("INSERT INTO messages (id, turn, body) VALUES (?, 'turn', ?)", bodies)
    before, random = messages_in(home / "history.db"), Random(seed)

    sign = random.choice([lambda: leftovers(home), (home / "history.db.version-1").exists])
    (victim := Victim("desktop", "history")).kill(sign, random.choice([0, random.uniform(0, 0.04)]))
    assert not (home / "history.db.version-1").exists() or messages_in(home / "history.db.version-1") == before
    assert len(await goes_on(victim, server, home)) == 3
    assert messages_in(home / "history.db")[: len(before)] == messages_in(home / "history.db.version-1") == before
    assert passes_its_check(home / "history.db.version-1")


async def test_a_worker_ends_though_its_parent_was_killed_before_it_had_started():
    script = """
import os, pickle, time
from agent import processes
worker = processes.start("agent.documents.worker")
pickle.dump((time.sleep, (60,), {}), worker.stdin)
worker.stdin.flush()
print(worker.pid, flush=True)
os.kill(os.getpid(), 9)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as it:
        worker = psutil.Process(int(it.stdout.readline()))
    await until(lambda: gone(worker))


async def test_a_chat_whose_last_turn_was_never_stored_opens_with_the_earlier_ones(engine):
    chat_id = await write_chat(engine.history, "Earlier", [("One", "1"), ("Two", "2")])
    await engine.history.run(lambda db: db.execute("UPDATE chats SET leaf = 'never stored'").rowcount)
    assert [turn.question for turn in (await engine.open_chat(chat_id)).turns] == ["One", "Two"]


async def test_a_question_is_stored_before_it_goes_out(engine, chat, server):
    def stored(_request):
        with closing(sqlite3.connect(engine.paths.history)) as db:
            return say(str(db.execute("SELECT count(*) FROM messages WHERE body LIKE '%Second%'").fetchone()[0]))

    await chat.send("First")
    server.script(stored)
    engine.history.run(lambda _: time.sleep(0.3))
    assert (await chat.send("Second")).reply.text == "1"


async def test_a_delete_that_is_cut_short_leaves_no_file_without_its_chat(engine, chat, home, tmp_path):
    chat.attach([write_text(tmp_path / "a.txt", "Quokka facts.")])
    await chat.send("Hello")
    write_text(chat.workspace.folder / "made.txt", "Quokka")
    await engine.close_chat(chat.id)
    script = """
import asyncio, os, sys
from agent import Engine
engine = Engine()
engine.store.discard = lambda *_: os.kill(os.getpid(), 9)
asyncio.run(engine.delete_chat(sys.argv[1]))
"""
    assert subprocess.run([sys.executable, "-c", script, chat.id], cwd=Path(__file__).parents[2]).returncode == -9
    (listed,) = await engine.history.chats()
    await engine.delete_chat(listed.id)
    assert b"Quokka" not in stored_bytes(home)


async def test_a_damaged_copy_is_not_trusted_and_attaching_the_file_again_mends_it(engine, chat, tmp_path):
    chat.attach([path := write_text(tmp_path / "a.txt", CAPEX)])
    await chat.send("Hello")
    await engine.close_chat(chat.id)
    (copy,), (cached,) = engine.paths.files.iterdir(), engine.paths.cache.iterdir()
    for file in (copy, cached):
        file.write_bytes(file.read_bytes()[:33])
    chat = await engine.open_chat(chat.id)
    await chat.files.settle()
    assert "damaged" in chat.files.problems()[0]
    chat.attach([path])
    await chat.files.settle()
    assert not chat.files.problems() and copy.read_text() == CAPEX


async def test_what_a_running_process_is_writing_is_not_swept(home):
    with scratch() as temporary, replacing(home / "files" / "copy") as partial:
        sweep(home / "files")
        assert temporary.exists() and partial.exists()
