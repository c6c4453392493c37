"""A drop that is interrupted by a quit or a kill resumes when its chat is reopened."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agent import Engine
from agent.messages import Notice
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.files import write_text
from tests.fakes.office import write_zip
from tests.faults.seeds import LONG

FILE_COUNT = 2_000 if LONG else 60
NAMES = [f"{number:04}.txt" for number in range(FILE_COUNT)]
_KILLED_PROGRAM = """
import asyncio, os, sys
from agent import Engine

async def main():
    (chat := (engine := Engine()).new_chat()).attach(sys.argv[1:])
    while len(chat.files.all) < 10:
        await asyncio.sleep(0)
    chat.files.remove(chat.files.all[0].id)
    stored = engine.history.save_draft("", "")
    engine.history._thread.submit(os._exit, 9)  # right after the writes that are queued so far
    await stored
    await asyncio.Event().wait()

asyncio.run(main())
"""

pytestmark = pytest.mark.timeout(1800 if LONG else 120)


@pytest.fixture(params=["directory", "paths", "archive"])
def dropped_paths(request, tmp_path):
    texts = {name: f"Item {name} is called w{name[:4]}." for name in NAMES}
    if request.param == "archive":
        return [write_zip(tmp_path / "documents.zip", texts)]
    paths = [write_text(tmp_path / "documents" / name, text) for name, text in texts.items()]
    return paths if request.param == "paths" else [tmp_path / "documents"]


async def start_drop(engine, paths, row_count):
    (chat := engine.new_chat()).attach(paths)
    while len(chat.files.all) < row_count:
        await asyncio.sleep(0)
    return chat


async def reopen_chat(engine):
    (info,) = await engine.history.chats()
    return await engine.open_chat(info.id)


def get_rows(chat):
    return sorted((file.label, file.state) for file in chat.files.all)


@pytest.mark.parametrize("row_count", [0, 10, FILE_COUNT])
async def test_a_question_after_a_quit_waits_for_all_files(dropped_paths, row_count):
    async with Engine() as engine:
        await start_drop(engine, dropped_paths, row_count)
    async with Engine() as engine:
        chat = await reopen_chat(engine)
        chat.patience = 0
        turn = await chat.send(f"w{NAMES[-1][:4]}")
        assert NAMES[-1] in {passage.file for passage in turn.passages}
        assert get_rows(chat) == [(name, "ready") for name in NAMES]
    async with Engine() as engine:
        assert len((await engine.history.load(chat.id)).files) == FILE_COUNT


async def test_a_killed_drop_resumes_without_the_removed_file(dropped_paths):
    command = [sys.executable, "-c", _KILLED_PROGRAM, *dropped_paths]
    assert (await asyncio.to_thread(subprocess.run, command, cwd=Path(__file__).parents[2])).returncode == 9
    async with Engine() as engine:
        await (chat := await reopen_chat(engine)).files.settle()
        assert get_rows(chat) == [(name, "ready") for name in NAMES[1:]]


async def test_overlapping_drops_resume_twice_without_duplicates(dropped_paths):
    async with Engine() as engine:
        (await start_drop(engine, dropped_paths, 5)).attach(dropped_paths)
    async with Engine() as engine:
        await reopen_chat(engine)
    async with Engine() as engine:
        await (chat := await reopen_chat(engine)).files.settle()
        assert get_rows(chat) == [(name, "ready") for name in NAMES]


@pytest.mark.parametrize("dropped_paths", ["directory", "archive"], indirect=True)
async def test_a_drop_whose_source_is_gone_is_reported(dropped_paths):
    async with Engine() as engine:
        await start_drop(engine, dropped_paths, 5)
    shutil.move(source := dropped_paths[0], source.with_name("moved"))
    async with Engine() as engine:
        turn = await (await reopen_chat(engine)).send("Item")
        assert any(f"{source.name} was not read. It does not exist" in notice.text for notice in turn.all(Notice))


@pytest.mark.parametrize("dropped_paths", ["directory"], indirect=True)
async def test_a_drop_in_a_backup_is_reported_and_reads_no_local_file(dropped_paths, tmp_path):
    async with Engine() as engine:
        await engine.close_chat((await start_drop(engine, dropped_paths, 0)).id)
        await back_up(engine, tmp_path / "backup.zip", Job())
    async with Engine(tmp_path / "other") as engine:
        async with open_backup(engine, tmp_path / "backup.zip", Job()) as backup:
            await backup.restore(trusted=False)
        await (chat := await reopen_chat(engine)).files.settle()
        assert get_rows(chat) == [("documents", "failed")] and "backup was made before" in chat.files.problems()[0]
