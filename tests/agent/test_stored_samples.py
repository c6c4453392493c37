"""`tests/stored/` holds what earlier releases wrote. Add to it; never change what is there."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.inspect import StructType, type_info

from agent import Engine
from agent.messages import AttachedFile, ChatOptions, Message, Step
from agent.sandbox.folder import locate
from agent.storage.assistants import AssistantsFile
from agent.storage.migrations import MIGRATIONS
from agent.storage.settings import Settings
from agent.transfer.job import Job
from agent.transfer.restore import open_backup

STORED = Path(__file__).parents[1] / "stored"
SAMPLES = sorted(it.name for it in STORED.glob("format-*"))
_ROWS = {"messages": ("body", Message), "steps": ("body", Step), "files": ("body", AttachedFile)}
_ROWS["chats"] = ("options", ChatOptions)
_FILES = {"settings.json": Settings, "assistants.json": AssistantsFile}
_NEVER_STORED = {"Text.locked", "Persona.missing"}


async def stored_json(sample, home):
    """Each value, and the type that it is read as."""
    shutil.copytree(STORED / sample, home)
    async with Engine(home) as engine:
        await engine.history.check()
    with closing(sqlite3.connect(home / "history.db")) as db:
        rows = [
            (it, kind) for name, (column, kind) in _ROWS.items() for (it,) in db.execute(f"SELECT {column} FROM {name}")
        ]
    return rows + [((home / name).read_bytes(), kind) for name, kind in _FILES.items() if (home / name).exists()]


def holds(read, written):
    if isinstance(written, dict):
        return all(key in read and holds(read[key], it) for key, it in written.items())
    return (
        all(map(holds, read, written)) and len(read) == len(written) if isinstance(written, list) else read == written
    )


def fields_set_in(value):
    if isinstance(value, msgspec.Struct):
        for name in msgspec.to_builtins(value).keys() & set(value.__struct_fields__):
            yield f"{type(value).__name__}.{name}"
            yield from fields_set_in(getattr(value, name))
    elif isinstance(value, tuple | list):
        yield from (name for it in value for name in fields_set_in(it))


def fields_of(info):
    for field in info.fields if isinstance(info, StructType) else ():
        yield f"{info.cls.__name__}.{field.name}"
        yield from fields_of(field.type)
    for inner in filter(None, (*getattr(info, "types", ()), getattr(info, "item_type", None))):
        yield from fields_of(inner)


@pytest.mark.parametrize("sample", SAMPLES)
async def test_every_stored_value_is_read_back(sample, home):
    for text, kind in await stored_json(sample, home):
        assert holds(json.loads(msgspec.json.encode(msgspec.json.decode(text, type=kind))), json.loads(text)), text


async def test_every_format_and_every_field_has_a_sample(tmp_path):
    assert {f"format-{it + 1}" for it in range(len(MIGRATIONS))} <= set(SAMPLES)
    values = [
        msgspec.json.decode(text, type=kind) for it in SAMPLES for text, kind in await stored_json(it, tmp_path / it)
    ]
    wanted = {name for kind in {type(it) for it in values} for name in fields_of(type_info(kind))}
    assert wanted - set(fields_set_in(values)) == _NEVER_STORED, "Add a sample that sets these to tests/stored."


@pytest.mark.parametrize("from_backup", [False, True])
async def test_the_sample_of_every_field_opens_whole(home, from_backup):
    if not from_backup:
        shutil.copytree(STORED / "format-2-every-field", home)
    async with Engine() as engine:
        if from_backup:
            async with open_backup(engine, STORED / "backup-1.zip", Job()) as backup:
                await backup.restore(trusted=True)
        await engine.assistants.load()
        await engine.mcp.start()
        assert engine.mcp.servers["notes"].state == ("unapproved" if from_backup else "incomplete")
        assert engine.settings.image_service.model == "painter"

        chat = await engine.open_chat((await engine.history.chats())[0].id)
        await chat.files.settle()
        options = chat.workspace.options
        assert [it.text for it in engine.assistants.memories(options.assistant)] == ["I rent a flat."]
        assert options.libraries == ((await engine.libraries.named("House")).id,)
        assert [file.state for file in chat.files.all] == ["ready", "skipped"] and len(chat.messages) == 9
        assert await chat.workspace.notes() == {"part 1": "Rent: 1200"}
        assert locate(chat.workspace.folder, chat.messages[3].parts[0].blocks[-1]).read_text().endswith("May,1200")
