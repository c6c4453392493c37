"""What the window says and keeps when its data is in trouble, or shared with a command."""

import asyncio
import shutil
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from desktop import crashes
from desktop.instance import Instance
from tests.fakes.files import write_text
from tests.faults.permissions import open_to_others, with_no_umask
from tests.faults.small_disk import run_in_own_namespace
from tests.waiting import until
from tests.window_fixtures import launch

STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.timeout(300)
def test_a_full_or_read_only_disk(tmp_path):
    run_in_own_namespace(Path(__file__).with_name("on_a_small_disk.py"), tmp_path)


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("history.db", lambda it: b"x" * 100 + it[100:], "quire doctor --rescue"),
        ("history.db", lambda it: it[:63] + b"\x63" + it[64:], "Update Quire"),
        ("settings.json", lambda it: b'{"version": 2}', "Update Quire"),
        ("assistants.json", lambda it: b'{"version": 2}', "Update Quire"),
    ],
    ids=["damaged history", "newer history", "newer settings", "newer assistants"],
)
async def test_a_file_that_cannot_be_used_is_named_and_left_alone(home, strict_qt, name, change, words):
    shutil.copytree(STORED / "format-2", home)
    if name != "settings.json":
        (home / "settings.json").unlink()
    (home / name).write_bytes(before := change((home / name).read_bytes()))
    async with launch() as user:
        banner = user.window.chat.problem
        await until(lambda: banner.isVisible() and name in banner.text() and words in banner.text())
        await user.attach(write_text(home.with_name("a.txt"), "Tea grows."))
        await user.ask("What grows?")
        assert user.session.chat.passages
    assert (home / name).read_bytes() == before


async def test_a_command_goes_on_with_the_chat_that_is_on_screen(user, quire):
    await user.ask("One")
    assert (await asyncio.to_thread(quire, "ask", "Two", "--continue")).stdout == "Done.\n"
    user.window.commands["pin_chat"].trigger()
    chat_id = user.session.chat.id
    user.session.new_chat()
    await until(lambda: chat_id not in user.session.engine.open_chats)
    user.session.open_chat(chat_id)
    await until(lambda: user.session.chat.id == chat_id)
    assert [it.question for it in user.session.chat.turns] == ["One", "Two"]
    assert user.session.chat.workspace.options.pinned


async def test_a_message_that_waits_for_its_turn_is_stored_at_once(user, server):
    server.script({"deltas": [threading.Event()]})
    await user.send("First")
    user.session.ask("Next")
    assert list((await user.session.engine.history.drafts()).values()) == ["Next"]


@pytest.mark.parametrize("sample", sorted(it.name for it in STORED.glob("format-*")))
async def test_each_stored_sample_shows(home, strict_qt, sample):
    shutil.copytree(STORED / sample, home)
    (home / "settings.json").unlink(missing_ok=True)  # no server is to be asked
    async with launch() as user:
        for info in await until(lambda: user.session.chats):
            user.session.open_chat(info.id)
            await until(lambda info=info: user.session.chat.id == info.id and user.window.chat.transcript.views)
            await until(lambda: user.turn.question.text.toPlainText() == user.session.chat.turns[-1].question)
            await until(lambda: user.reply.answer.toPlainText())


async def test_all_that_the_window_stores_is_private(home, server, strict_qt):
    with with_no_umask():
        assert Instance().claim([])
        async with launch(server) as user:
            (picture := QImage(4, 4, QImage.Format.Format_RGB32)).fill(0)
            user.window.chat.composer.box.picture_pasted.emit(picture)
            await until(lambda: user.session.chat.files.all)
        with crashes.caught(lambda _: None):
            sys.excepthook(KeyError, KeyError(), None)
    assert {"window.ini", "errors.log", "work"} <= {it.name for it in home.iterdir()}
    assert not open_to_others(home) and home not in open_to_others(home.parent)
