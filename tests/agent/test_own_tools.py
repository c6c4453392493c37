import re
import sys
import threading
from pathlib import Path

import pytest

from agent.agents.research.tools import TakeNote, UpdatePlan
from agent.messages import Notice
from agent.storage.settings import Server
from agent.tools import own
from agent.tools.base import REGISTRY
from tests.fakes.own import tool_source, write_own
from tests.fakes.server import call, say
from tests.waiting import until


@pytest.fixture
async def ask(engine, server):
    """Asks in a new chat, and gives the names of the tools that the model was offered, and the notices."""
    await engine.choose_model(Server(server.url, ("qwen3-8b",)), "qwen3-8b")

    async def ask():
        turn = await engine.new_chat().send("Go.")
        assert not turn.error
        notices = [notice.text for message in turn.messages.values() for notice in message.all(Notice)]
        return {tool["function"]["name"] for tool in server.requests[-1]["tools"]}, notices

    return ask


def test_the_manuals_tool_runs_from_the_command_line(quire, server, home):
    manual = (Path(__file__).parents[2] / "docs" / "own-tools.md").read_text(encoding="utf-8")
    write_own(home / "tools" / "words.py", re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    write_own(home / "settings.json", '{"tools": ["gone"], "tools_off": ["word_count"]}')
    server.script(call(("word_count", {"text": "green tea"})), say("Two."))
    options = ("--base-url", server.url, "--model", "qwen3-8b", "--tool", "word_count")
    done = quire("ask", "Count.", *options, "--yes", "--json")
    assert done.json["tool_calls"][0]["result"] == "2" and "no tool named 'gone'" in done.json["notices"][0]


async def test_a_new_tool_is_on_until_it_is_switched_off_or_its_file_goes(engine, ask):
    path = write_own(engine.paths.tools / "a.py", tool_source("mine"))
    write_own(engine.paths.tools / "_draft.py", "1 / 0")
    names, notices = await ask()
    assert "mine" in names and not notices and "mine" not in REGISTRY
    await engine.change_settings(tools_off=("mine",))
    assert "mine" not in (await ask())[0]
    await engine.change_settings(tools=("mine",))
    assert "mine" in (await ask())[0]
    path.unlink()
    names, (notice,) = await ask()
    assert "mine" not in names and "no tool named 'mine'" in notice


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "SyntaxError"),
        ("\nimport nothing_like_it", "ModuleNotFoundError on line 2"),
        (tool_source("bad") + "import sys; sys.exit(3)", "SystemExit on line 8: 3. 'bad' is left out"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("x = 1", "no class with @register_tool"),
        (tool_source("first"), "a.py has a tool named 'first' already"),
        (tool_source("retrieval"), "Quire has a tool named 'retrieval' already"),
        *(
            (tool_source(name), f"Quire has a tool named {name!r} already")
            for name in ("search", "visit", "use_skill", "find_tools", "use_tool", UpdatePlan.name, TakeNote.name)
        ),
        (tool_source("bad name"), "'bad name' is left out"),
        (tool_source("bad", "parameters = {'type': 'nonsense'}"), "not a valid schema"),
        (tool_source("bad", "parameters = [{'name': 'x', 'default': object()}]"), "not JSON serializable"),
        (tool_source("bad", "description = None"), "description should be text"),
        (tool_source("bad", "def __init__(self): raise OSError('no database')"), "OSError on line 6: no database"),
        (tool_source("bad").replace("(BaseTool)", ""), "subclass of BaseTool"),
    ],
)
async def test_a_bad_file_is_named_and_costs_only_itself(engine, ask, source, cause):
    for name, text in {"a.py": tool_source("first"), "b.py": source, "c.py": tool_source("last")}.items():
        write_own(engine.paths.tools / name, text)
    names, (notice,) = await ask()
    assert {"first", "last"} <= names and "bad" not in names and "b.py: " in notice and cause in notice


async def test_a_bad_tool_does_not_cost_the_others_in_its_file(engine):
    write_own(engine.paths.tools / "a.py", tool_source("bad name") + tool_source("good") * 2)
    tools, problems = await engine.own_tools.scan()
    assert [it.tool.name for it in tools] == ["good"] and len(problems) == 2


async def test_a_file_that_hangs_is_named_and_counts_once_it_has_loaded(engine, monkeypatch):
    write_own(engine.paths.tools / "quick.py", tool_source("quick"))
    await engine.own_tools.scan()
    monkeypatch.setattr(own, "_LOADING_SECONDS", 0.05)
    monkeypatch.setitem(sys.modules, "gate", gate := threading.Event())
    write_own(engine.paths.tools / "a.py", "import sys; sys.modules['gate'].wait()\n" + tool_source("slow"))
    tools, (problem,) = await engine.own_tools.scan()
    assert [it.tool.name for it in tools] == ["quick"] and "a.py: It has not finished" in str(problem)
    gate.set()
    await until(lambda: all(it.outcome.done() for it in engine.own_tools._files.values()))
    assert [it.tool.name for it in (await engine.own_tools.scan())[0]] == ["slow", "quick"]


async def test_an_edit_is_loaded_and_ends_the_grant(engine, server, ask):
    asked, chat = [], engine.new_chat()

    async def approve(tool_call):
        asked.append(tool_call.name)
        return "always"

    chat.approve = approve
    for answer, approvals in (("one", 1), ("one", 1), ("two", 2)):
        write_own(engine.paths.tools / "a.py", tool_source("mine", answer=answer))
        server.script(call(("mine", {})), say("Done."))
        await chat.send("Go.")
        assert (server.requests[-1]["messages"][-1]["content"], len(asked)) == (answer, approvals)
