import asyncio
import hashlib
import shutil
import tempfile
import threading
import zipfile
from functools import partial
from unittest.mock import Mock

import pytest

from agent import Assistant, Engine
from agent.documents import archives
from agent.errors import QuireError
from agent.files import write_atomically
from agent.messages import Cell, Notice, ToolResult
from tests.fakes.files import stored_bytes, write_pdf, write_text
from tests.fakes.server import call, say
from tests.waiting import until


@pytest.fixture
def folder(tmp_path):
    write_pdf(tmp_path / "Leases" / "2024" / "hanoi.pdf", ["Cover", "The Hanoi rent is 900."])
    write_text(tmp_path / "Leases" / "osaka.txt", "Osaka pays in Zebracorns. " + "Tea is green. " * 1500)
    write_text(tmp_path / "Leases" / "passwords.txt", "hunter2")
    return tmp_path / "Leases"


async def chat_with(engine, library):
    chat = engine.new_chat()
    await chat.use_libraries([library.id])
    return chat


async def test_a_library_is_searched_and_follows_its_folder(engine, folder, home):
    chat = await chat_with(engine, await engine.libraries.add(folder))
    await chat.files.settle()
    assert [it.label for it in chat.files.ready] == ["Leases/osaka.txt", "Leases/2024/hanoi.pdf"]
    assert b"Zebracorns" in stored_bytes(home)

    (folder / "osaka.txt").unlink()
    write_pdf(folder / "2024" / "hanoi.pdf", ["The Hanoi rent is now 950."])
    write_text(folder / "quito.md", "The Quito rent is 300.")
    turn = await chat.send("rent Osaka")
    assert sorted(it.text for it in turn.passages) == ["The Hanoi rent is now 950.", "The Quito rent is 300."]
    assert b"Zebracorns" not in stored_bytes(home) and b"rent is 900" not in stored_bytes(home)


async def test_a_library_and_the_chats_that_use_it_survive_a_restart_without_reading_again(folder, monkeypatch):
    async with Engine() as engine:
        chat = await chat_with(engine, await engine.libraries.add(folder, "Rents"))
        await chat.send("Hanoi")
    async with Engine() as engine:
        monkeypatch.setattr(engine.store, "read", None)
        assert (await engine.libraries.named("rents")).status == "2 files"
        turn = await (await engine.open_chat(chat.id)).send("Osaka")
        assert turn.passages[0].file.startswith("Rents/") and "Zebracorns" in turn.reply.text


async def test_removing_a_library_leaves_only_what_a_chat_cited_until_that_chat_goes(engine, folder, home):
    library = await engine.libraries.add(folder)
    chat = await chat_with(engine, library)
    await engine.change_settings(budget=100)
    cited = (await chat.send("Hanoi rent")).passages[0]
    await engine.close_chat(chat.id)
    await engine.libraries.remove(library)
    assert (folder / "osaka.txt").exists() and b"Zebracorns" not in stored_bytes(home)

    shutil.rmtree(folder)
    chat = await engine.open_chat(chat.id)
    document = await chat.files.document(cited.document)
    assert (await chat.files.locate(document, 1, [(cited.start, cited.end)]))[0]
    await engine.delete_chat(chat.id)
    assert b"Hanoi" not in stored_bytes(home) and not list((home / "files").iterdir())


async def test_a_folder_that_is_away_is_reported_and_its_index_kept(engine, folder, home, tmp_path):
    chat = await chat_with(engine, await engine.libraries.add(folder))
    await chat.files.settle()
    folder.rename(tmp_path / "away")
    assert "cannot be found" in (await chat.send("Hanoi")).all(Notice)[0].text
    assert b"Zebracorns" in stored_bytes(home)
    (tmp_path / "away").rename(folder)
    assert "900" in (await chat.send("Hanoi")).reply.text


async def test_the_files_of_a_library_that_could_not_be_read_are_named(engine, folder):
    write_text(folder / "broken.pdf", "not a PDF")
    turn = await (await chat_with(engine, await engine.libraries.add(folder))).send("Hanoi")
    assert "1 file that could not be read: broken.pdf" in turn.all(Notice)[0].text


async def test_a_library_needs_a_folder_and_a_name_of_its_own(engine, folder):
    await engine.libraries.add(folder)
    for path, problem in ((folder / "osaka.txt", "not a folder"), (folder, "already")):
        with pytest.raises(QuireError, match=problem):
            await engine.libraries.add(path, "Other")
    with pytest.raises(QuireError, match="The libraries are: Leases"):
        await engine.libraries.named("Other")


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


async def test_an_archive_reads_like_a_folder(chat, folder, tmp_path):
    members = {
        "docs/lease.pdf": (folder / "2024" / "hanoi.pdf").read_bytes(),
        "../../out.txt": "Outside.",
        "__MACOSX/docs/._lease.pdf": "x",
        "id_rsa": "x",
        "inner.zip": "x",
        "tool.exe": "x",
    }
    chat.attach([write_zip(tmp_path / "all.zip", members)])
    await chat.files.settle()
    assert [it.label for it in chat.files.ready] == ["lease.pdf", "out.txt"]
    assert "inside an archive" in chat.files.problems()[0] and "key file" in chat.files.problems()[0]
    assert not (tmp_path.parent.parent / "out.txt").exists()
    document = await chat.files.document(chat.files.ready[0].document)
    assert (await chat.files.render(document, 1, 200)).width == 200

    write_zip(tmp_path / "all.zip", members | {"../../out.txt": "Edited since."})
    await chat.files.settle()
    assert (await chat.files.select("edited", 1000)).best_first[0].text == "Edited since."


@pytest.mark.parametrize(("name", "encoding"), [("年度报告/合同文件.txt", "gbk"), ("Hợp đồng.txt", "utf-8")])
def test_names_in_an_archive_that_does_not_state_their_encoding(tmp_path, name, encoding):
    stand_in = "#" * len(name.encode(encoding))
    path = write_zip(tmp_path / "a.zip", {stand_in: "Tea."})
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name.encode(encoding)))
    assert archives.members(path) == [path / name]


async def test_an_archive_that_is_damaged_or_too_large_is_refused(chat, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "_LARGEST_UNPACKED", 10_000)
    chat.attach([write_zip(tmp_path / "big.zip", {"a.txt": " " * 20_000}), write_text(tmp_path / "cut.zip", "PK")])
    await chat.files.settle()
    assert "holds more than" in chat.files.all[0].problem and "damaged" in chat.files.all[1].problem


async def test_a_file_that_can_no_longer_be_read_takes_its_old_text_with_it(engine, folder, home):
    library = await engine.libraries.add(folder)
    await library.settle()
    write_text(folder / "osaka.txt", "")
    await library.settle()
    assert b"Zebracorns" not in stored_bytes(home)


async def test_a_file_that_another_program_held_is_read_once_it_lets_go(engine, folder, monkeypatch):
    with monkeypatch.context() as held:
        held.setattr(hashlib, "file_digest", Mock(side_effect=PermissionError(13, "In use")))
        library = await engine.libraries.add(folder)
        await library.settle()
        assert library.status == "0 files · 2 unread"
    await library.settle()
    assert library.status == "2 files"


async def test_what_a_library_leaves_out_is_named(engine, folder, tmp_path):
    for name in ("cut.zip", ".DS_Store"):
        write_text(folder / name, "PK")
    (tmp_path / "Bare").mkdir()
    libraries = [await engine.libraries.add(it) for it in (folder, tmp_path / "Bare")]
    await asyncio.gather(*(it.settle() for it in libraries))
    assert [it.problems() for it in libraries] == [
        ["Leases has 1 file left out: cut.zip.", "Leases has 1 file left out as passwords or keys: passwords.txt."],
        ["The library Bare was not searched. The folder is empty."],
    ]


async def test_a_removed_library_is_not_brought_back_by_a_chat_that_still_has_it(engine, folder, home):
    library = await engine.libraries.add(folder)
    chat = await chat_with(engine, library)
    await chat.files.settle()
    await engine.libraries.remove(library)
    write_text(folder / "new.txt", "More Zebracorns.")
    await chat.files.settle()
    assert not list((home / "libraries").iterdir()) and b"Zebracorns" not in stored_bytes(home)


@pytest.mark.parametrize("removed_first", [True, False])
async def test_a_library_that_two_programs_have_open_leaves_nothing_when_removed(engine, folder, home, removed_first):
    library = await engine.libraries.add(folder)
    await library.settle()
    write_text(folder / "new.txt", "More Zebracorns.")
    async with Engine() as other:
        same = await other.libraries.named("Leases")
        if removed_first:
            await engine.libraries.remove(library)
        await same.settle()
    if not removed_first:
        await engine.libraries.remove(library)
    assert not list((home / "libraries").iterdir()) and b"Zebracorns" not in stored_bytes(home)


@pytest.mark.parametrize("in_library", [True, False])
async def test_a_reading_that_is_cut_short_by_a_delete_leaves_nothing(engine, home, tmp_path, monkeypatch, in_library):
    writing, go_on = threading.Event(), threading.Event()

    def slowly(path, content, **options):
        writing.set()
        go_on.wait()
        write_atomically(path, content, **options)

    monkeypatch.setattr("agent.documents.store.write_atomically", slowly)
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    (folder := tmp_path / "Packed").mkdir()
    home.mkdir(exist_ok=True)
    write_zip(folder / "a.zip", {"a.txt": "Zebracorns"})
    if in_library:
        delete = partial(engine.libraries.remove, await engine.libraries.add(folder))
    else:
        (chat := engine.new_chat()).attach([folder])
        delete = partial(engine.delete_chat, chat.id)
    await until(writing.is_set)
    asyncio.get_running_loop().call_later(0.1, go_on.set)
    await delete()
    assert go_on.is_set() and b"Zebracorns" not in stored_bytes(home)


async def test_sql_follows_the_tables_of_a_library_also_in_archives(engine, server, tmp_path):
    table = write_text(tmp_path / "Books" / "sales.csv", "Item,Sum\nTea,1\nTea,2\n")
    write_zip(table.with_name("old.zip"), {"past.csv": "Item,Sum\nTea,10\nTea,20\n"})
    chat = engine.new_chat(Assistant(server.llm))
    await chat.use_libraries([(await engine.libraries.add(table.parent)).id])
    for rows, total in (("Tea,1\nTea,2\n", "33"), ("Tea,1\nTea,200\n", "231")):
        write_text(table, f"Item,Sum\n{rows}")
        server.script(call(("sql", {"query": "SELECT sum(Sum) + (SELECT sum(Sum) FROM past) FROM sales"})), say("So."))
        assert (await chat.send("Total?")).all(ToolResult)[0].text.endswith(f"\n{total}")


async def test_a_file_in_two_libraries_is_compared_once_and_outlives_either(engine, folder, home):
    outer, inner = await engine.libraries.add(folder), await engine.libraries.add(folder / "2024")
    await asyncio.gather(outer.settle(), inner.settle())
    chat = engine.new_chat()
    await chat.use_libraries([outer.id, inner.id])
    assert len((await chat.compare(["Zebracorns"])).reply.all(Cell)) == 2
    await engine.libraries.remove(outer)
    assert b"rent is 900" in stored_bytes(home)


async def test_a_file_that_is_removed_from_a_chat_stays_only_if_it_was_quoted(engine, folder, home):
    (chat := engine.new_chat()).attach([folder / "2024" / "hanoi.pdf"])
    await chat.send("rent")
    chat.attach([folder / "osaka.txt", write_text(folder / "kept.txt", "Kept.")])
    await chat.files.settle()
    for file in chat.files.all[:2]:
        chat.files.remove(file.id)
    await engine.close_chat(chat.id)
    assert b"Zebracorns" not in stored_bytes(home) and len(list((home / "files").iterdir())) == 2
