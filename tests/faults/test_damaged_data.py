"""Stored files that are damaged, or come from a newer Quire."""

import json
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from agent import Assistant, Engine
from agent.errors import DamagedHistoryError, NewerFileError, StorageError
from agent.events import SaveFailed
from agent.storage.database import beside
from agent.storage.rescue import rescue
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.chats import write_chat
from tests.fakes.files import filler, stored_bytes, write_text
from tests.faults.killing import passes_its_check
from tests.faults.seeds import seeds

PAGE, CHATS, TURNS = 4096, 20, 4


async def write_chats(numbers):
    async with Engine() as engine:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("os.urandom", Random(numbers[0]).randbytes)  # the same ids give the same pages
            for number in numbers:
                exchanges = [(f"Question {number}.{it}", filler(it, 12)) for it in range(TURNS)]
                await write_chat(engine.history, f"Chat {number}", exchanges, updated=10**9 + number)


@pytest.fixture
async def history(home):
    await write_chats(range(CHATS))
    return home / "history.db"


def overwrite(path, at, content):
    with path.open("rb+") as file:
        file.seek(at)
        file.write(content)


async def header(path, random):
    overwrite(path, 0, random.randbytes(random.choice([16, 100, PAGE])))
    return CHATS * TURNS


async def pages(path, random):
    for page in random.sample(range(1, path.stat().st_size // PAGE), 3):
        overwrite(path, page * PAGE, random.choice([bytes(PAGE), random.randbytes(PAGE)]))
    return 0


async def stray_bytes(path, random):
    for at in random.sample(range(PAGE, path.stat().st_size), 40):
        overwrite(path, at, random.randbytes(1))
    return 0


async def truncated(path, random):
    path.write_bytes(path.read_bytes()[: -random.randrange(PAGE, 5 * PAGE)])
    return (CHATS - 5) * TURNS


async def stale_log(path, random):
    """The log of an earlier crash, put back beside a file that has moved on."""
    async with Engine() as engine:
        await write_chat(engine.history, "Before the crash", [("Early", "Answer")] * random.randint(1, 9))
        log = beside(path, "-wal").read_bytes()
    await write_chats(range(CHATS, 2 * CHATS))
    beside(path, "-wal").write_bytes(log)
    return 2 * CHATS * TURNS


async def questions(engine):
    chats = [await engine.history.load(info.id) for info in await engine.history.chats()]
    return {turn.question for chat in chats for turn in chat.turns if turn.question.startswith("Question")}


@pytest.mark.parametrize("seed", seeds(1, 60))
@pytest.mark.parametrize("damage", [header, pages, stray_bytes, truncated, stale_log])
async def test_damage_is_named_and_left_alone_and_what_can_be_read_is_rescued(history, tmp_path, damage, seed):
    at_least = await damage(history, Random(seed))
    damaged, readable = history.read_bytes(), set()
    async with Engine() as engine:
        with suppress(DamagedHistoryError):
            for info in await engine.history.chats():
                with suppress(StorageError):
                    readable |= {turn.question for turn in (await engine.history.load(info.id)).turns}
        with suppress(DamagedHistoryError):
            await engine.history.check()
    assert history.read_bytes() == damaged

    assert rescue(history).original.read_bytes() == damaged and passes_its_check(history)
    async with Engine() as engine:
        rescued = await questions(engine)
        assert rescued >= {it for it in readable if it.startswith("Question")} and len(rescued) >= at_least
        assert (await engine.new_chat().send("After")).question == (await engine.history.search("after"))[0].title
        await back_up(engine, tmp_path / "backup.zip", Job())


@pytest.mark.parametrize("seed", seeds(10, 30))
async def test_a_stale_log_does_not_quietly_take_history_back(history, seed):
    await stale_log(history, Random(seed))
    before = history.read_bytes()
    async with Engine() as engine:
        await engine.new_chat().send("Hello")
        with pytest.raises(DamagedHistoryError):
            await engine.history.chats()
    assert history.read_bytes() == before


async def test_settings_that_are_damaged_while_quire_runs_are_kept_aside_and_written_anew(engine, home):
    await engine.change_settings(theme="dark")
    write_text(home / "settings.json", '{"half an edit')
    with pytest.raises(StorageError, match="was kept as"):
        await engine.change_settings(thinking=True)
    await engine.change_settings(text_size=120)
    assert Engine().settings == engine.settings
    assert [it.read_text() for it in home.glob("settings-*")] == ['{"half an edit']


async def test_a_history_that_is_in_use_is_not_rescued(history, engine):
    await engine.history.chats()
    with pytest.raises(StorageError, match="Another program is holding it"):
        rescue(history)
    assert not list(history.parent.glob("*damaged*"))


async def test_a_damaged_history_does_not_take_the_place_of_a_sound_backup(history, tmp_path):
    async with Engine() as engine:
        await back_up(engine, backup := tmp_path / "backup.zip", Job())
    overwrite(history, history.read_bytes().index(b"Question 9.2") // PAGE * PAGE, bytes(PAGE))
    async with Engine() as engine:
        with pytest.raises(DamagedHistoryError):
            await back_up(engine, backup, Job())
    rescue(history)
    async with Engine() as engine, open_backup(engine, backup, Job()) as opened:
        assert opened.chats == CHATS


async def test_chats_that_lost_their_titles_and_some_messages_can_go_on(history, server):
    overwrite(history, PAGE, bytes(PAGE))
    history.write_bytes(history.read_bytes().replace(b'"Question 9.2"', b"?Question 9.2?"))
    assert rescue(history)[:2] == (CHATS, CHATS * TURNS * 2)
    async with Engine() as engine:
        (found,) = await engine.history.search("was lost")
        chat = await engine.open_chat(found.chat_id, Assistant(server.llm))
        assert [turn.question for turn in chat.turns][1:] == [
            "Question 9.1",
            "(This question was lost.)",
            "Question 9.3",
        ]
        assert (await chat.send("Go on")).answered


async def test_a_newer_history_is_left_alone_even_by_a_quire_that_had_it_open(history, engine, chat, quire):
    await chat.send("Before")
    with closing(sqlite3.connect(history)) as newer:
        newer.execute("PRAGMA user_version = 99")
        before = list(newer.iterdump())
        chat.subscribe((events := []).append)
        assert (await chat.send("After")).answered
        assert ["Update Quire" in it.problem for it in events if isinstance(it, SaveFailed)] == [True]
        listed = quire("history")
        assert listed.returncode == 1 and "newer Quire" in listed.stderr
        assert list(newer.iterdump()) == before


async def test_a_newer_history_is_not_rescued(history):
    with closing(sqlite3.connect(history)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = history.read_bytes()
    with pytest.raises(NewerFileError):
        rescue(history)
    assert history.read_bytes() == before


async def test_newer_settings_assistants_and_libraries_are_left_alone(home, server, tmp_path, quire):
    names = ("settings.json", "assistants.json", "libraries/0123456789abcdef.json")
    files = [write_text(home / name, newer := '{"version": 2, "theme": {"of": "a new kind"}}') for name in names]
    asked = quire("ask", "Hello", "--base-url", server.url)
    assert asked.stdout == "Done.\n" and asked.stderr.count("Update Quire.") == 2
    async with Engine() as engine:
        for change in (
            engine.change_settings(theme="dark"),
            engine.assistants.remember("default", "I farm."),
            engine.libraries.add(write_text(tmp_path / "Tea" / "a.txt", "Tea").parent),
        ):
            with pytest.raises(NewerFileError):
                await change
        assert engine.settings.theme == "dark"
        await engine.delete_chat((await engine.history.chats())[0].id)
    assert [file.read_text() for file in files] == [newer] * 3


async def test_a_setting_that_a_newer_quire_added_is_kept(home):
    write_text(home / "settings.json", '{"version": 1, "added_later": [1]}')
    async with Engine() as engine:
        await engine.change_settings(theme="dark")
    assert json.loads((home / "settings.json").read_text())["added_later"] == [1]


async def test_a_newer_cache_is_not_read_but_goes_with_its_chat(engine, chat, home, tmp_path):
    chat.attach([write_text(tmp_path / "a.txt", "Quokka facts.")])
    await chat.send("Hello")
    (cached,) = engine.paths.cache.iterdir()
    cached.rename(cached.with_suffix(".99"))
    assert await engine.store.cached(chat.files.all[0].document) is None
    await engine.delete_chat(chat.id)
    assert b"Quokka" not in stored_bytes(home)
