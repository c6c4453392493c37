"""Deleting a chat removes it from the copies of history, and keeps what only those copies hold of other chats."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from agent import Engine
from agent.errors import StorageError
from agent.storage import migrations
from agent.storage.database import beside
from agent.storage.rescue import rescue
from tests.fakes.chats import write_chat
from tests.fakes.files import filler, stored_bytes
from tests.faults.seeds import seeds

PAGE_SIZE, CHAT_COUNT, TURN_COUNT = 4096, 5, 4


def get_marker(chat_index):
    return f"quokka{chat_index}x"


def create_answer(chat_index, turn_index):
    """Odd turns need overflow pages."""
    marker = f"{get_marker(chat_index)}{turn_index}"
    return f"{marker} " + f" {marker} ".join(filler(turn_index, 150 if turn_index % 2 else 3).splitlines())


async def write_chats(engine):
    chat_ids = []
    for index in range(CHAT_COUNT):
        exchanges = [(f"{get_marker(index)}?", create_answer(index, turn_index)) for turn_index in range(TURN_COUNT)]
        chat_ids.append(await write_chat(engine.history, get_marker(index), exchanges))
        await engine.history.save_draft(chat_ids[-1], get_marker(index))
    await engine.history.index()
    return chat_ids


@pytest.fixture
async def chat_ids():
    async with Engine() as engine:
        return await write_chats(engine)


async def delete_chat(chat_id):
    async with Engine() as engine:
        await engine.delete_chat(chat_id)


def destroy_page_headers(path, page_indexes):
    data = bytearray(path.read_bytes())
    for index in page_indexes:
        data[index * PAGE_SIZE : index * PAGE_SIZE + 8] = bytes(8)
    path.write_bytes(data)


def find_message_pages(path):
    return sorted({match.start() // PAGE_SIZE for match in re.finditer(rb'\{"role":"assistant"', path.read_bytes())})


async def read_all_texts(home):
    """Return the text of each message in history or in a salvage file."""
    async with Engine() as engine:
        chats = [await engine.history.load(info.id) for info in await engine.history.chats()]
    texts = {message.text for chat in chats for turn in chat.turns for message in turn.messages.values()}
    lines = [line for path in home.glob("history.db.*.txt") for line in path.read_text().splitlines()]
    return texts | {json.loads(line.split(" ", 2)[2])["parts"][0]["text"] for line in lines}


@pytest.mark.parametrize("seed", seeds(2, 30))
async def test_deleting_erases_a_chat_from_a_damaged_copy_and_keeps_unrescued_messages(home, chat_ids, seed):
    random, path = Random(seed), home / "history.db"
    pages = find_message_pages(path)
    destroy_page_headers(path, random.sample(pages, len(pages) // 2))
    rescue(path)
    answers = {index: {create_answer(index, turn) for turn in range(TURN_COUNT)} for index in range(CHAT_COUNT)}
    assert not set().union(*answers.values()) <= await read_all_texts(home)

    for index in random.sample(range(CHAT_COUNT), CHAT_COUNT):
        await delete_chat(chat_ids[index])
        del answers[index]
        assert get_marker(index).encode() not in stored_bytes(home)
        assert set().union(*answers.values()) <= await read_all_texts(home)
    assert not list(home.glob("history.db.damaged-*"))


async def test_deleting_erases_a_chat_from_the_log_of_a_damaged_copy(home, chat_ids, tmp_path):
    async with Engine(home.rename(tmp_path / "crashed")) as engine:
        chat_id = await write_chat(engine.history, "Latest", [("Wombat?", "Wombat.")])
        shutil.copytree(tmp_path / "crashed", home)
    original = rescue(home / "history.db").original
    assert b"Wombat" in beside(original, "-wal").read_bytes()
    await delete_chat(chat_id)
    assert b"Wombat" not in stored_bytes(home)
    assert not list(home.glob("history.db.damaged-*"))


async def test_deleting_a_later_chat_leaves_a_damaged_copy_unchanged(home, chat_ids):
    original = rescue(home / "history.db").original
    data = original.read_bytes()
    async with Engine() as engine:
        await engine.delete_chat(await write_chat(engine.history, "Later", [("Question", "Answer")]))
    assert original.read_bytes() == data


@pytest.fixture
async def migration_backup(home, chat_ids, monkeypatch):
    path = home / f"history.db.version-{len(migrations.MIGRATIONS)}"
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ()])
    async with Engine() as engine:
        await engine.history.chats()
    return path


async def test_deleting_erases_only_that_chat_from_a_migration_backup(home, chat_ids, migration_backup):
    await delete_chat(chat_ids[0])
    assert get_marker(0).encode() not in stored_bytes(home)
    with closing(sqlite3.connect(migration_backup)) as backup:
        assert backup.execute("SELECT count(*) FROM messages").fetchone() == ((CHAT_COUNT - 1) * TURN_COUNT * 2,)


async def test_deleting_erases_a_chat_from_a_corrupt_migration_backup(home, chat_ids, migration_backup):
    destroy_page_headers(migration_backup, find_message_pages(migration_backup))
    await delete_chat(chat_ids[0])
    assert get_marker(0).encode() not in stored_bytes(home)


async def test_a_copy_that_cannot_be_changed_is_named_and_the_chat_is_deleted(home, chat_ids, monkeypatch):
    def refuse_unlink(path, missing_ok=False):
        raise PermissionError(13, "Permission denied")

    original = rescue(home / "history.db").original
    async with Engine() as engine:
        with monkeypatch.context() as patch, pytest.raises(StorageError, match=f"may remain in .*{original.name}"):
            patch.setattr(Path, "unlink", refuse_unlink)
            await engine.delete_chat(chat_ids[0])
        assert len(await engine.history.chats()) == CHAT_COUNT - 1
