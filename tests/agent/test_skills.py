import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import FnCallAgent
from agent.sandbox.base import Limits
from agent.sandbox.folder import Folder
from agent.tools.skills import parse_skill
from tests.fakes.own import write_own, write_skill
from tests.fakes.server import call, say


@pytest.fixture
async def chat(engine, server):
    return engine.new_chat(FnCallAgent(server.llm, [engine.skills], budget=500))


@pytest.fixture
def use(chat, server):
    async def use(**arguments):
        server.script(call(("use_skill", {"name": "minutes"} | arguments)), say("Done."))
        await chat.send("Go.")
        return server.requests[-1]["messages"][-1]["content"]

    return use


@pytest.fixture
def minutes(engine):
    folder = write_skill(engine.paths.skills / "minutes")
    write_own(folder / "scripts" / "count.py", "print('三')")
    return folder


async def test_the_tool_is_there_only_with_a_skill_and_shows_no_more_than_its_description(engine, chat, server):
    await chat.send("One.")
    for instructions in ("List the decisions.", "List the actions."):
        write_skill(engine.paths.skills / "minutes", instructions=instructions)
        await chat.send("Again.")
    without, first, second = (request.get("tools") for request in server.requests)
    assert not without and first == second and "List the" not in str(server.requests)
    assert first[0]["function"]["description"].endswith("\n- minutes: Write minutes.")


async def test_loading_gives_the_instructions_and_copies_the_files_for_the_sandbox(engine, chat, minutes, use):
    sandbox = Folder(engine.paths.work / chat.id, Limits())
    text = await use()
    assert text.endswith("List the decisions.") and "./skills/minutes/" in text and "scripts/count.py" in text
    assert set(sandbox.contents()) == {"skills/minutes/SKILL.md", "skills/minutes/scripts/count.py"}
    assert await use(file="./skills/minutes/scripts/count.py") == "print('三')"
    (minutes / "scripts" / "count.py").rename(minutes / "new.py")
    await use()
    assert set(sandbox.contents()) == {"skills/minutes/SKILL.md", "skills/minutes/new.py"}
    assert "Choose from: minutes" in await use(name="other")


async def test_nothing_outside_the_skill_is_read_or_copied(engine, chat, minutes, use, tmp_path):
    private = write_own(tmp_path / "private" / "notes.txt", "hush")
    write_own(minutes.parent / "notes.txt", "hush")
    write_own(minutes / ".env", "hush")
    (minutes / "link.txt").symlink_to(private)
    (minutes / "linked").symlink_to(private.parent)
    for file in ("../notes.txt", str(private), "link.txt", "linked/notes.txt", ".env"):
        assert "has no file" in await use(file=file)
    await use()
    assert {it.name for it in (engine.paths.work / chat.id / "skills" / "minutes").iterdir()} == {"SKILL.md", "scripts"}


@pytest.mark.parametrize("link", ["skills", "skills/minutes", "skills/minutes/scripts", "skills/minutes/SKILL.md"])
async def test_a_link_in_the_workspace_is_never_written_through(engine, chat, minutes, use, tmp_path, link):
    kept, workspace = write_own(tmp_path / "private" / "kept.txt", "kept"), engine.paths.work / chat.id
    (workspace / link).parent.mkdir(parents=True)
    (workspace / link).symlink_to(kept if link.endswith(".md") else kept.parent)
    await use()
    assert list(kept.parent.iterdir()) == [kept] and kept.read_text() == "kept"
    assert (workspace / "skills/minutes/scripts/count.py").is_file() and not (workspace / link).is_symlink()


async def test_a_linked_skill_with_long_instructions_comes_in_parts(engine, use, tmp_path):
    instructions = " ".join(f"Step {n}." for n in range(200))
    engine.paths.skills.mkdir(parents=True)
    (engine.paths.skills / "minutes").symlink_to(write_skill(tmp_path / "minutes", instructions=instructions))
    parts = [await use()]
    while more := re.search(r"\n\(For the rest.*start=(\d+)\.\)$", parts[-1]):
        parts[-1:] = parts[-1][: more.start()], await use(start=int(more[1]))
    assert len(parts) > 1 and "".join(parts) == instructions


async def test_a_skill_past_the_limit_is_not_copied(engine, minutes, use):
    with (minutes / "data.bin").open("wb") as file:
        file.truncate(50_000_001)
    assert "over the limit" in await use() and not list(engine.paths.work.glob("*/skills"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Just words.", "should begin with"),
        ("---\nname: x\ndescription: Use when: asked\n---", "not valid YAML"),
        ("---\nname: x\n---", "needs a description"),
        ("---\nname: ../x\ndescription: d\n---", "Its name should be"),
        ("---\nname: minutes\ndescription: d\n---", "minutes has a skill named 'minutes' already"),
    ],
)
async def test_a_bad_skill_is_named_and_costs_only_itself(engine, minutes, text, cause):
    write_own(engine.paths.skills / "other" / "SKILL.md", text)
    (skill,), (problem,) = await engine.skills.scan()
    assert skill.folder == minutes and problem.file == "other/SKILL.md" and cause in problem.text


async def test_front_matter_as_people_write_it(engine):
    text = (
        "\ufeff---\r\ndescription: >\r\n  写会议纪要,\r\n  biên bản\r\nmetadata:\r\n  a: 1\r\n---\r\nOne\r\n---\r\nTwo"
    )
    write_own(engine.paths.skills / "纪要" / "SKILL.md", text)
    (skill,), _ = await engine.skills.scan()
    assert skill[:3] == ("纪要", "写会议纪要, biên bản", "One\n---\nTwo")


_YAML = st.text("ab./\\:-[]{}&*!|>'\"\n ", max_size=12) | st.text(max_size=12)


@given(_YAML, _YAML)
def test_any_front_matter_gives_a_safe_name_or_a_reason(name, description):
    with suppress(ValueError):
        skill = parse_skill(f"---\nname: {name}\ndescription: {description}\n---\n", Path("folder"))
        assert Path(skill.name).name == skill.name != ".." and "\n" not in skill.name + skill.description
