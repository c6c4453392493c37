import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from agent import Assistant, Engine
from agent.errors import QuireError
from agent.events import SaveFailed
from agent.export import save_answer
from agent.files import DISK_FULL, NOT_ALLOWED
from agent.storage.rescue import rescue
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.files import CAPEX, filler, generate_prose, write_text
from tests.fakes.server import say
from tests.faults.killing import passes_its_check
from tests.faults.seeds import seeds
from tests.faults.small_disk import AS_A_USER, mounted

FORMAT_1 = Path(__file__).parents[1] / "stored" / "format-1"


@pytest.fixture(autouse=True)
def disk(home):
    with mounted(home) as disk:
        yield disk


def room(seed, most):
    return Random(seed).randrange(most) if seed else 0


@pytest.mark.parametrize("seed", seeds(3, 60))
async def test_what_is_said_while_the_disk_is_full_is_saved_once_there_is_room(disk, server, seed):
    server.script(say(generate_prose(400), split=4000))
    async with Engine() as engine:
        chat = engine.new_chat(Assistant(server.llm))
        chat.subscribe((events := []).append)
        if seed % 3 != 2:  # otherwise there is no history yet
            await chat.send("Before")
        with disk.full(but_for=room(seed, 200_000)):
            for question in ("One", "Two", "Three"):
                assert (await chat.send(question)).answered
            chat.rename("Renamed")
        problems = [it.problem for it in events if isinstance(it, SaveFailed)]
        assert problems and all(DISK_FULL in it for it in problems)
        if seed % 2:  # otherwise quitting has to do it
            await chat.send("After")
    async with Engine() as later:
        again = await later.open_chat(chat.id)
        assert (again.info, list(map(vars, again.turns))) == (chat.info, list(map(vars, chat.turns)))
    assert passes_its_check(later.paths.history)


async def test_on_a_full_disk_chats_open_and_deleting_one_makes_room(disk, engine, chat, tmp_path):
    chat.attach([write_text(tmp_path / "a.txt", filler(0, 9000))])
    await chat.send("Hello")
    await engine.close_chat(chat.id)
    with disk.full():
        assert (await engine.open_chat(chat.id)).turns[0].question == "Hello"
        await engine.delete_chat(chat.id)
        assert not await engine.history.chats()


async def test_the_set_up_stays_whole_and_settings_are_saved_later(disk, home, tmp_path):
    async with Engine() as engine:
        await engine.change_settings(theme="dark")
        await engine.assistants.remember("default", "I farm.")
        before = {it: it.read_bytes() for it in home.glob("*.json")}
        with disk.full():
            for change in (
                engine.change_settings(thinking=True),
                engine.assistants.remember("default", "I fish."),
                engine.libraries.add(write_text(tmp_path / "Tea" / "a.txt", "Tea").parent),
            ):
                with pytest.raises(QuireError, match=DISK_FULL):
                    await change
        assert {it: it.read_bytes() for it in home.rglob("*.json")} == before and not list(home.rglob("*.part"))
    assert (Engine().settings.theme, Engine().settings.thinking) == ("dark", True)


@pytest.mark.parametrize("seed", seeds(2, 20))
async def test_a_file_that_cannot_be_copied_is_read_once_there_is_room(disk, engine, chat, home, tmp_path, seed):
    path = write_text(tmp_path / "a.txt", f"{filler(0, 5000)}\n{CAPEX}")
    with disk.full(but_for=room(seed, 300_000)):
        chat.attach([path])
        await chat.files.settle()
    (file,) = chat.files.all
    assert DISK_FULL in file.problem and not list(engine.paths.files.glob("*")) and not list(home.rglob("*.part"))
    chat.files.retry(file.id)
    assert any(CAPEX in it.text for it in (await chat.send("Capital expenditure?")).passages)
    assert [copy.read_bytes() for copy in engine.paths.files.iterdir()] == [path.read_bytes()]


@pytest.mark.parametrize("seed", seeds(2, 30))
async def test_an_export_a_backup_and_a_restore_change_nothing(disk, engine, chat, home, server, tmp_path, seed):
    server.script(say(Random(0).randbytes(200_000).hex(" ", 4), split=50_000))
    turn = await chat.send("Hello")
    await back_up(engine, elsewhere := tmp_path / "backup.zip", Job())
    earlier = [write_text(home / name, "Earlier") for name in ("answer.md", "backup.zip")]
    with disk.full(but_for=room(seed, 300_000)):
        with pytest.raises(QuireError, match=r"full|No space"):
            save_answer(turn.question, turn.reply, {}, earlier[0])
        with pytest.raises(QuireError, match=DISK_FULL):
            await back_up(engine, earlier[1], Job())
        with pytest.raises(QuireError, match=r"Make room|is full"):
            async with open_backup(engine, elsewhere, Job()):
                pass
    assert [it.read_text() for it in earlier] == ["Earlier"] * 2 and not list(home.rglob("*.part"))


async def test_a_backup_to_a_full_disk_leaves_the_earlier_one(disk, home, tmp_path):
    async with Engine(tmp_path / "roomy") as engine:
        earlier = write_text(home / "backup.zip", "Earlier")
        with disk.full(), pytest.raises(QuireError, match=DISK_FULL):
            await back_up(engine, earlier, Job())
    assert [it.read_text() for it in home.iterdir()] == ["Earlier"]


@pytest.mark.parametrize("seed", seeds(6, 60))
async def test_history_is_migrated_only_after_a_whole_backup(disk, home, seed):
    shutil.copytree(FORMAT_1, home, dirs_exist_ok=True)
    backup, before = home / "history.db.version-1", (home / "history.db").read_bytes()
    async with Engine() as engine:
        with disk.full(but_for=room(seed, len(before) + 60_000)), pytest.raises(QuireError, match=DISK_FULL):
            await engine.history.chats()
        assert (home / "history.db").read_bytes()[100:] == before[100:] and not list(home.glob("*.part"))
        assert not backup.exists() or backup.stat().st_size == len(before)
        assert len((await engine.open_chat((await engine.history.chats())[0].id)).turns) == 3
    assert backup.read_bytes()[100:] == before[100:]


@pytest.mark.parametrize("seed", seeds(3, 30))
async def test_a_rescue_without_room_changes_nothing(disk, home, seed):
    before = shutil.copy(FORMAT_1 / "history.db", home / "history.db").read_bytes()
    with disk.full(but_for=room(seed, 2 * len(before))), pytest.raises(QuireError, match=DISK_FULL):
        rescue(home / "history.db")
    assert (home / "history.db").read_bytes() == before


async def test_the_command_line_answers_on_a_full_disk_and_on_a_read_only_one(disk, server, quire, tmp_path):
    path = write_text(tmp_path / "a.txt", CAPEX)
    quire("ask", "Before")
    with disk.full():
        asked = quire("ask", "Hello", "--base-url", server.url)
        assert asked.stdout == "Done.\n" and asked.stderr.count(DISK_FULL) == 1
        assert CAPEX in quire("search", "capital", "--file", path).stdout
    with disk.read_only():
        asked = quire("ask", "Hello", "--continue", "--base-url", server.url)
        assert asked.stdout == "Done.\n" and asked.stderr.count(NOT_ALLOWED) == 1
        assert "Before" in str(server.requests[-1])


async def test_on_a_read_only_disk_damaged_settings_are_named_and_saving_resumes_later(disk, home, server):
    async with Engine() as engine:
        await engine.new_chat().send("Before")
    async with Engine() as engine:
        with disk.read_only():
            await (await engine.open_chat((await engine.history.chats())[0].id)).send("Meanwhile")
            await engine.close_chat((await engine.history.chats())[0].id)
    async with Engine() as engine:
        chat = await engine.open_chat((await engine.history.chats())[0].id)
        assert [turn.question for turn in chat.turns] == ["Before", "Meanwhile"]
    write_text(home / "settings.json", "{")
    with disk.read_only(), pytest.raises(QuireError, match=NOT_ALLOWED):
        Engine()


def test_a_history_that_is_made_writable_again_is_written(home, quire, server):
    def ask():
        command = [*AS_A_USER, sys.executable, "-m", "desktop", "ask", "Hello", "--json", "--base-url", server.url]
        return json.loads(subprocess.run(command, capture_output=True).stdout)["notices"]

    quire("ask", "Before")
    (history := home / "history.db").chmod(0o400)
    before = history.read_bytes()
    assert NOT_ALLOWED in ask()[0] and history.read_bytes() == before
    history.chmod(0o600)
    assert not ask()
