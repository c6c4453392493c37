"""An export replaces neither an input nor, with an incomplete reply, an earlier export."""

import os

import pytest

from agent.cli import ask, build_parser
from agent.errors import QuireError
from agent.export import save_answer
from agent.messages import Message, Text
from tests.fakes.files import write_text
from tests.fakes.server import call, refuse, say

NOTES = "The rent is 1,200."


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_text(tmp_path / "inputs" / "notes.md", NOTES)


@pytest.fixture
def run_ask(server):
    return lambda *arguments: ask.run(build_parser().parse_args(["ask", "Rent?", "--base-url", server.url, *arguments]))


@pytest.mark.parametrize(
    ("source", "destination"),
    [
        ("inputs/notes.md", "inputs/notes.md"),
        ("inputs/notes.md", "inputs/../inputs/notes.md"),
        ("symlink.md", "inputs/notes.md"),
        ("inputs/notes.md", "symlink.md"),
        ("inputs/notes.md", "hardlink.md"),
        ("inputs/notes.md", "linked-directory/notes.md"),
        ("inputs", "inputs/notes.md"),
        ("inputs", "hardlink.md"),
        ("linked-directory", "inputs/notes.md"),
        ("inputs", "inputs/.hidden/notes.md"),
    ],
)
async def test_an_input_is_refused_before_any_request(run_ask, notes, server, engine, capsys, source, destination):
    (notes.parents[1] / "symlink.md").symlink_to(notes)
    (notes.parents[1] / "hardlink.md").hardlink_to(notes)
    (notes.parents[1] / "linked-directory").symlink_to(notes.parent)
    write_text(notes.parent / ".hidden" / "notes.md", NOTES)
    assert await run_ask("--file", source, "--export", destination) == 1
    assert "is an input" in capsys.readouterr().err and not server.headers
    assert (notes.parents[1] / destination).read_text() == NOTES and not await engine.history.chats()


async def test_a_name_in_another_case_is_an_input_only_if_it_is_the_same_file(run_ask, notes):
    is_same_file = notes.with_name("NOTES.md").exists()
    assert await run_ask("--file", str(notes), "--export", "inputs/NOTES.md") == int(is_same_file)
    assert notes.read_text() == NOTES


async def test_the_files_of_a_library_and_of_a_continued_chat_are_inputs(run_ask, notes, engine):
    await (await engine.libraries.add(notes.parent)).settle()
    assert await run_ask("--library", "inputs", "--export", str(notes)) == 1
    assert await run_ask("--file", str(notes)) == 0
    assert await run_ask("--continue", "--export", str(notes)) == 1
    assert notes.read_text() == NOTES and len(await engine.history.chats()) == 1


async def test_a_new_file_in_an_attached_directory_is_saved(run_ask, notes):
    assert await run_ask("--file", "inputs", "--export", "inputs/answer.md") == 0
    assert "Done." in notes.with_name("answer.md").read_text()


CALL_AFTER_TEXT = call(("retrieval", {"query": "rent"}))
CALL_AFTER_TEXT["deltas"].insert(0, {"content": "Let me look."})


@pytest.mark.parametrize(
    ("replies", "flags"),
    [
        ([say("The rent", finish="length")], []),
        ([say("The rent", finish=None)], []),
        ([CALL_AFTER_TEXT, refuse(401, "no")], []),
        ([say("The rent", finish=None)], ["--each-file"]),
    ],
)
async def test_an_incomplete_reply_keeps_an_earlier_export(run_ask, notes, server, capsys, replies, flags):
    export = notes.parents[1] / ("answer.csv" if flags else "answer.md")
    arguments = "--file", str(notes), "--export", str(export), *flags
    assert await run_ask(*arguments) == 0
    expected = export.read_bytes()
    server.script(*replies)
    assert await run_ask(*arguments) == 1
    assert export.read_bytes() == expected and "was not replaced" in capsys.readouterr().err


def test_a_stopped_reply_is_saved_only_under_a_new_name(tmp_path):
    reply, export = Message("assistant", (Text("The rent"),), complete=False), tmp_path / "answer.md"
    save_answer("Rent?", reply, {}, export)
    assert "The rent" in export.read_text()
    with pytest.raises(QuireError, match="incomplete"):
        save_answer("Rent?", reply, {}, export)


def test_a_failed_write_keeps_the_earlier_export(tmp_path, monkeypatch):
    def fail_sync(descriptor):
        raise OSError(28, "No space left on device")

    export = write_text(tmp_path / "exports" / "answer.md", "Earlier")
    monkeypatch.setattr(os, "fsync", fail_sync)
    with pytest.raises(QuireError, match="No space"):
        save_answer("Rent?", Message("assistant", (Text("New"),)), {}, export)
    assert export.read_text() == "Earlier" and list(export.parent.iterdir()) == [export]
