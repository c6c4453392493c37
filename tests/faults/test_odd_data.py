"""Exports, backups and settings that are damaged or of an unexpected shape: taken, or refused in words."""

import io
import json
import random
import re
from contextlib import suppress

import pytest

from agent import Engine
from agent.errors import QuireError
from agent.export.chat import save_chat
from agent.storage.persona import Persona
from agent.storage.settings import Server
from agent.transfer.backup import back_up
from agent.transfer.imports import import_chats
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes import damage
from tests.fakes.exports import chatgpt, claude, node, said
from tests.fakes.files import CAPEX, write_text
from tests.fakes.office import parts_of
from tests.fakes.server import citing
from tests.faults.seeds import LONG, seeds

pytestmark = pytest.mark.timeout(1800 if LONG else 300)

PYTHONS_WORDS = re.compile(r"[a-z]Error|NoneType|object (is|has)|Traceback|Errno")
ARTIFACT = {"type": "tool_use", "name": "artifacts", "input": {"id": "a", "command": "create", "content": "Rice"}}
EXPORT = [
    chatgpt("one", node("q", "root", "user", "Tea?"), node("a", "q", "assistant", "Green.", metadata={})),
    claude(
        "two",
        said("q", "human", "Rice?", attachments=[{"file_name": "a.txt", "extracted_content": "Rice"}]),
        said("a", "assistant", {"type": "thinking", "thinking": "Hm"}, ARTIFACT, "Brown.", parent_message_uuid="q"),
    ),
]


async def assert_every_chat_opens(engine, tmp_path):
    for info in await engine.history.chats():
        chat = await engine.open_chat(info.id)
        for name in ("chat.md", "chat.json"):
            save_chat(info, chat.turns, tmp_path / name)
        await engine.delete_chat(info.id)


async def test_an_export_is_imported_or_changes_nothing(engine, tmp_path):
    whole = damage.packed({"conversations.json": json.dumps(EXPORT)})
    for seed in seeds(40, 2000):
        content, path = damage.odd_json(EXPORT, seed), tmp_path / f"{seed}.json"
        if seed % 5 == 0:
            content, path = damage.BYTEWISE[seed % 3](whole, random.Random(seed)), path.with_suffix(".zip")
        path.write_bytes(content)
        try:
            await import_chats(engine, [path], Job())
        except QuireError as error:
            assert path.name in str(error) and not re.search("None|Invalid", str(error)), seed
            assert not await engine.history.chats()
        await assert_every_chat_opens(engine, tmp_path)


@pytest.fixture
async def furnished(engine, chat, server, tmp_path):
    server.script(citing("It came to $1,577 million [n].", CAPEX))
    chat.attach([write_text(tmp_path / "Reports" / "report.txt", CAPEX)])
    await chat.send("What was capital expenditure?")
    await engine.choose_model(Server(server.url, ("qwen3-8b",)), "qwen3-8b", "")
    await engine.libraries.add(tmp_path / "Reports")
    await engine.assistants.remember((await engine.assistants.add(Persona("", "Editor"))).id, "I farm.")
    off = {"command": "unused", "args": ["a"], "env": {"A": "b"}, "timeout": 5, "disabled": True}
    write_text(engine.paths.mcp, json.dumps({"mcpServers": {"files": off}}))
    return engine


async def test_a_backup_is_restored_or_changes_nothing(furnished, tmp_path):
    await back_up(furnished, path := tmp_path / "backup.zip", Job())
    whole = path.read_bytes()
    parts = parts_of(io.BytesIO(whole))
    for seed in seeds(18, 600):
        chance, harm = random.Random(seed), damage.BYTEWISE[seed // 3 % 3]
        within = [
            {"quire-backup.json": damage.odd_json(json.loads(parts["quire-backup.json"]), seed)},
            {"history.db": harm(parts["history.db"], chance)},
        ]
        path.write_bytes(damage.packed(parts | within[seed % 3]) if seed % 3 < 2 else harm(whole, chance))
        async with Engine(tmp_path / str(seed)) as other:
            try:
                async with open_backup(other, path, Job()) as backup:
                    await backup.restore(trusted=True)
            except QuireError as error:
                assert not PYTHONS_WORDS.search(str(error)) and not await other.history.chats(), seed
            await assert_every_chat_opens(other, tmp_path)


@pytest.mark.parametrize("name", ["settings.json", "assistants.json", "mcp.json", "libraries/*.json"])
async def test_quire_starts_with_any_set_up_and_loses_none_of_it(furnished, home, tmp_path, name):
    (original,) = home.glob(name)
    for seed in seeds(12, 400):
        path = write_text(tmp_path / str(seed) / original.relative_to(home), "")
        path.write_bytes(content := damage.odd_json(json.loads(original.read_bytes()), seed))
        async with Engine(tmp_path / str(seed)) as other:
            assert not PYTHONS_WORDS.search(other.settings_problem), seed
            for use in (other.assistants.load, other.libraries.all, other.mcp.check):
                with suppress(QuireError):
                    await use()
        assert content in [it.read_bytes() for it in (tmp_path / str(seed)).rglob("*.json*")] or name[0] == "l", seed
