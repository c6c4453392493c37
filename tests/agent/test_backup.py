import asyncio
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Assistant, Engine
from agent.errors import QuireError
from agent.messages import ChatOptions
from agent.storage.migrations import MIGRATIONS
from agent.storage.persona import Persona
from agent.storage.settings import Server, Settings
from agent.transfer import archive
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.files import CAPEX, stored_bytes, write_pdf, write_text
from tests.fakes.own import tool_source, write_skill
from tests.fakes.server import citing, say

SECRET = "sk-very-secret-0123456789abcdef"
MODEL = Server("http://127.0.0.1:9/v1", ("qwen3-8b",))


@pytest.fixture
async def other(tmp_path):
    """Another computer."""
    async with Engine(tmp_path / "other") as engine:
        yield engine


@pytest.fixture
def save(engine, tmp_path):
    async def save(source=engine):
        await back_up(source, tmp_path / "backup.zip", Job())
        return tmp_path / "backup.zip"

    return save


@pytest.fixture
async def cited(chat, server, tmp_path):
    server.script(citing("It came to $1,577 million [n].", CAPEX))
    chat.attach([write_text(tmp_path / "report.txt", CAPEX)])
    await chat.send("What was capital expenditure?")
    return chat


@pytest.fixture
async def furnished(engine, cited, tmp_path):
    """With every kind of set-up, and a secret wherever one can be."""
    paths = engine.paths
    await engine.choose_model(MODEL, "qwen3-8b", SECRET)
    searx = f"http://me:{SECRET}@127.0.0.1:9"
    await engine.change_settings(theme="dark", grants={"shell": "granted-1"}, searxng_url=searx, speech_url=MODEL.url)
    library = await engine.libraries.add(write_text(tmp_path / "Reports" / "a.txt", "Tea").parent)
    cited.workspace.change(grants={"shell": "granted-2"}, network=True, web=True, libraries=(library.id,), pinned=True)
    files = {"command": "serve", "args": ["--token", SECRET], "env": {"API_KEY": SECRET, "B": "${secret:B.0badf00d}"}}
    write_text(paths.mcp, json.dumps({"mcpServers": {"files": files, "web": {"url": f"{MODEL.url}?key={SECRET}"}}}))
    write_text(paths.mcp.with_name("mcp-approved.json"), '{"files": "granted-3"}')
    write_text(paths.mcp.with_name("sign-ins") / "web", SECRET)
    write_text(paths.profiles, f'[backends.compatible]\nwindow = 999\nextra = {{ api_key = "{SECRET}" }}')
    write_text(paths.tools / "mine.py", tool_source("mine"))
    write_text(paths.tools / ".env", SECRET)
    write_skill(paths.skills / "minutes")
    write_text(paths.skills / "minutes" / "credentials.json", SECRET)
    (paths.skills / "minutes" / "link.txt").symlink_to(write_text(tmp_path / "private.txt", SECRET))
    write_text(cited.workspace.folder / "written" / "图.csv", "a,b")
    write_text(paths.models / "big.gguf", "weights")
    editor = await engine.assistants.add(Persona("", "Editor"))
    await engine.assistants.remember(editor.id, "I farm.")
    return cited


async def restore(engine, path, trusted=False):
    async with open_backup(engine, path, job := Job()) as backup:
        await backup.restore(trusted=trusted)
    return job


def members(path):
    with zipfile.ZipFile(path) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def rewrite(path, changes=None, sql=""):
    contents = members(path) | (changes or {})
    if sql:
        (scratch := path.with_suffix(".db")).write_bytes(contents["history.db"])
        with closing(sqlite3.connect(scratch)) as db:
            db.executescript(sql)
        contents["history.db"] = scratch.read_bytes()
    with zipfile.ZipFile(path, "w") as packed:
        for name, content in contents.items():
            packed.writestr(name, content)
    return path


async def everything(engine):
    rows = await engine.history.run(lambda db: list(db.iterdump()))
    files = (it for it in engine.paths.history.parent.rglob("*") if it.is_file() and "history.db" not in it.name)
    return rows, {it: it.read_bytes() for it in files}


async def test_a_backup_has_no_secret_permission_model_or_cache(furnished, save):
    contents = members(await save())
    for word in (SECRET, "granted-", "0badf00d", "weights"):
        assert not [name for name, content in contents.items() if word.encode() in content]
    folders = {name.partition("/")[0] for name in contents}
    assert folders == {"quire-backup.json", "history.db", "profiles.toml", "files", "work", "tools", "skills"}


async def test_a_trusted_restore_brings_everything_and_a_second_changes_nothing(engine, furnished, save, other):
    job = await restore(other, path := await save(), trusted=True)
    before = await everything(other)
    assert not +(await restore(other, path, trusted=True)).added and await everything(other) == before

    assert job.added["Chats"] == job.added["Skills"] == job.added["Assistants"] == job.added["Memories"] == 1
    assert (other.settings.theme, other.settings.model, other.settings.servers) == ("dark", "qwen3-8b", (MODEL,))
    assert not other.settings.grants and other.profiles.backends["compatible"].window == 999
    assert [it.tool.name for it in (await other.own_tools.scan())[0]] == ["mine"]
    assert [it.state for it in other.mcp.servers.values()] == ["unapproved", "unapproved"]
    assert [it.text for it in other.assistants.memories(other.assistants.named("Editor").id)] == ["I farm."]
    (library,) = await other.libraries.all()
    chat = await other.open_chat(furnished.id)
    model = furnished.info.options.model
    assert chat.info.options == ChatOptions(
        pinned=True, web=True, libraries=(library.id,), model=model, explicit_model=model
    )
    assert chat.messages == furnished.messages and await other.history.search("million")
    assert (chat.workspace.folder / "written" / "图.csv").read_text() == "a,b"
    for step_id in furnished.turns[0].steps:
        assert await chat.step_detail(step_id) == await furnished.step_detail(step_id)


async def test_someone_elses_backup_brings_only_chats_and_looks(furnished, save, other):
    job = await restore(other, await save())
    assert other.settings == Settings(theme="dark") and not await other.libraries.all()
    names = {it.name for it in other.paths.settings.parent.iterdir() if "history" not in it.name}
    assert names - {"settings.lock"} == {"settings.json", "files", "work"}
    assert (await other.history.chats())[0].options == ChatOptions(pinned=True)
    assert job.left["MCP servers"] == 2 and job.left["Own tools, which run as programs"] == 1


async def test_permissions_written_into_a_backup_are_not_taken(cited, save, other):
    set_up = {"settings": {"grants": {"a": "b"}}, "mcp": {"s": {"command": "x", "args": ["${secret:KEY.0badf00d}"]}}}
    changes = {"quire-backup.json": json.dumps({"version": 1, "set_up": set_up})}
    path = rewrite(await save(), changes, """UPDATE chats SET options = '{"grants": {"a": "b"}, "network": true}'""")
    await restore(other, path, trusted=True)
    assert not other.settings.grants and (await other.history.chats())[0].options == ChatOptions()
    assert "0badf00d" not in other.paths.mcp.read_text()


async def test_what_is_here_wins(engine, furnished, save, other):
    write_text(other.paths.assistants, engine.paths.assistants.read_text())
    await other.assistants.change(engine.assistants.named("Editor").id, name="Mine")
    await other.choose_model(mine := Server("http://127.0.0.1:8/v1", ("mine",)), "mine")
    await other.change_settings(theme="light")
    own = [
        write_text(path, "# mine")
        for path in (other.paths.tools / "mine.py", other.paths.profiles, other.paths.skills / "minutes" / "own.md")
    ]
    own.append(write_text(other.paths.work / furnished.id / "written" / "图.csv", "# mine"))
    write_text(other.paths.mcp, '{"mcpServers": {"files": {"command": "mine"}}}')
    job = await restore(other, await save(), trusted=True)
    assert (other.settings.theme, other.settings.server_url, other.settings.servers) == (
        "light",
        mine.url,
        (mine, MODEL),
    )
    assert {it.read_text() for it in own} == {"# mine"} and not (other.paths.skills / "minutes" / "SKILL.md").exists()
    assert other.mcp.servers["files"].config.command == "mine"
    assert [it.name for it in other.assistants.stored.assistants] == ["Mine"]
    assert job.left["Settings that you have chosen otherwise"] == 2


async def test_a_chat_that_went_on_in_both_places_keeps_both_branches(chat, server, save, other):
    server.script(say("One"), say("Two"), say("Here"), say("There"))
    await chat.send("First")
    await restore(other, await save())
    copy = await other.open_chat(chat.id, Assistant(server.llm))
    await chat.send("Second")
    await restore(other, await save())
    assert [it.reply.text for it in copy.turns] == ["One", "Two"]

    await chat.send("At home")
    await copy.send("At work")
    await restore(other, await save())
    assert [it.reply.text for it in copy.versions(copy.turns[-1])] == ["There", "Here"]
    assert copy.turns[-1].reply.text == "There" and (await other.history.load(chat.id)).info.leaf == copy.turns[-1].id


async def test_a_running_reply_is_left_for_the_next_backup(engine, server, save, other):
    release = asyncio.Event()

    async def slowly(run):
        await release.wait()
        await Assistant(server.llm).run(run)

    server.script(say("One"), say("Two"))
    chat = engine.new_chat(Assistant(server.llm))
    await chat.send("First")
    running = asyncio.create_task(chat.regenerate(respond=slowly))
    await asyncio.sleep(0)
    await restore(other, await save())
    copy = await other.open_chat(chat.id)
    assert [it.reply.text for it in copy.turns] == ["One"]
    release.set()
    await running
    await restore(other, await save())
    assert [it.reply.text for it in copy.versions(copy.turns[0])] == ["One", "Two"]


@pytest.mark.parametrize("has_copy", [True, False])
async def test_a_restored_chat_reads_only_its_own_true_copies(cited, save, other, tmp_path, has_copy):
    path = await save()
    (file,) = cited.files.all
    if not has_copy:
        rewrite(path, {f"files/{file.document}": "Forged"})
    write_text(tmp_path / "report.txt", "This user's diary")
    await restore(other, path, trusted=True)
    chat = await other.open_chat(cited.id)
    await chat.files.settle()
    assert [it.sections[0].text for it in chat.files.documents.values()] == [CAPEX] * has_copy
    assert chat.files.all[0].state == ("ready" if has_copy else "failed")
    assert b"diary" not in stored_bytes(tmp_path / "other") and b"Forged" not in stored_bytes(tmp_path / "other")


async def test_a_locked_files_text_stays_out(chat, server, save, tmp_path):
    server.script(citing("It is stated [n].", CAPEX))
    chat.attach([write_pdf(tmp_path / "locked.pdf", [CAPEX], password="sesame")], "sesame")
    await chat.send("What was spent?")
    assert not [it for it in members(await save()).values() if b"1,577" in it or b"sesame" in it]


@pytest.mark.parametrize(
    ("changes", "sql", "cause"),
    [
        ({"quire-backup.json": '{"version": 2, "other": 1}'}, "", "newer Quire"),
        ({}, "PRAGMA user_version = 99", "newer Quire"),
        ({"quire-backup.json": "{"}, "", "damaged"),
        ({"quire-backup.json": '{"version": 1, "set_up": {"mcp": {"a": {}}}}'}, "", "damaged"),
        (
            {"quire-backup.json": '{"version":1,"set_up":{"libraries":[{"id":"../a","name":"","folder":""}]}}'},
            "",
            "no proper id",
        ),
        ({"quire-backup.json": '{"version":1,"set_up":{"assistants":{"memories":[{"id":1}]}}}'}, "", "damaged"),
        ({"history.db": "Not a database" * 100}, "", "damaged"),
        *(
            ({name: ""}, "", "should not hold")
            for name in ("tools/../../a.py", "/a", "tools/..\\a", "mcp-approved.json")
        ),
        ({}, "UPDATE chats SET id = '../tools'", "no proper id"),
        ({}, "UPDATE documents SET id = '../settings.json'", "no proper id"),
        ({}, """UPDATE messages SET body = replace(body, '"document":"', '"document":"../')""", "no proper id"),
        ({}, "UPDATE turns SET parent = id", "out of order"),
        ({}, "UPDATE messages SET body = json_set(body, '$.role', 'system')", "instructions"),
        ({}, "UPDATE messages SET body = '[]'", "damaged"),
        ({}, "UPDATE steps SET input = x'0102'", "damaged"),
        ({}, "DROP TABLE notes; CREATE VIEW notes AS SELECT 1", "not Quire's"),
    ],
)
async def test_a_bad_backup_is_refused_and_changes_nothing(chat, server, save, other, changes, sql, cause):
    await restore(other, await save())
    server.script(say("One"))
    await chat.send("First")
    passage = '{"type":"passage","document":"%s.pdf","file":"","section":0,"start":0,"text":"","end":0,"tokens":0}'
    with_a_file = f"""INSERT INTO documents SELECT '{"0" * 32}.pdf', id FROM chats;
        UPDATE messages SET body = json_set(body, '$.parts[0]', json('{passage % ("0" * 32)}'));"""
    path, before = rewrite(await save(), changes, sql and with_a_file + sql), await everything(other)
    with pytest.raises(QuireError, match=cause):
        await restore(other, path, trusted=True)
    assert await everything(other) == before


async def test_a_cut_flipped_foreign_or_oversized_file_is_refused(cited, save, other, monkeypatch, tmp_path):
    path = await save()
    whole = path.read_bytes()
    for content, cause in ((whole[:-99], "damaged"), (whole[:999] + b"flip" + whole[1003:], "damaged")):
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(QuireError, match=cause):
            await restore(other, tmp_path / "bad.zip")
    zipfile.ZipFile(tmp_path / "bad.zip", "w").close()
    with pytest.raises(QuireError, match="not a Quire backup"):
        await restore(other, tmp_path / "bad.zip")
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=1000))
    with pytest.raises(QuireError, match="Make room"):
        await restore(other, path)
    monkeypatch.setattr(archive, "_MOST_BYTES", 1000)
    with pytest.raises(QuireError, match="can hold"):
        await restore(other, path)
    assert not list((tmp_path / "other").iterdir())


async def test_an_older_history_is_migrated(save, other):
    stored = Path(__file__).parents[1] / "stored" / "format-1"
    old = {
        it.relative_to(stored).as_posix(): it.read_bytes() for it in (stored / "history.db", *stored.glob("files/*"))
    }
    job = await restore(other, rewrite(await save(), old))
    chat = await other.open_chat((await other.history.chats())[0].id)
    await chat.files.settle()
    assert job.added["Copies of attached files"] == 1 and chat.turns[0].reply.text and chat.files.ready


@pytest.mark.parametrize("doing", ["Copying your chats", "Writing the backup"])
async def test_a_cancelled_backup_leaves_the_earlier_file(engine, cited, tmp_path, doing):
    class Cancelled(Job):
        def advance(self, amount=0):
            if self.doing == doing:
                loop.call_soon_threadsafe(task.cancel)
                while not self.cancelled:
                    pass
            super().advance(amount)

    loop, path = asyncio.get_running_loop(), write_text(tmp_path / "backup.zip", "Earlier")
    await asyncio.wait([task := asyncio.create_task(back_up(engine, path, Cancelled()))])
    assert task.cancelled() and path.read_text() == "Earlier" and not list(tmp_path.rglob("*.part"))


def test_a_restore_knows_every_table():
    """A new table or column needs its place in `rows.py` and `merge.py`."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(it for step in MIGRATIONS for it in step))
        columns = db.execute(
            "SELECT tables.name, count(*) FROM sqlite_master AS tables, pragma_table_info(tables.name)"
            " WHERE tables.type = 'table' AND tables.name NOT LIKE 'said%' AND tables.name != 'unindexed' GROUP BY 1"
        )
        known = {"chats": 6, "turns": 3, "messages": 4, "steps": 6, "files": 4, "documents": 2, "notes": 3, "drafts": 2}
        assert dict(columns) == known


@given(st.lists(st.sampled_from(["tools", "skills", "a", "..", ".", "", "C:", "a\\..", "nul", "\0", "a "]), max_size=5))
def test_an_allowed_name_stays_in_its_folder(parts):
    if archive.is_allowed("/".join(["skills", "a", *parts])):
        assert set(parts) <= {"tools", "skills", "a"}
