import json
import os
import re
from pathlib import Path

import resources
from agent.models.profiles import Profiles
from tests.fakes.files import write_text
from tests.fakes.mcp import REFERENCE, needs_reference
from tests.fakes.server import call, citing, say

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@needs_reference
async def test_the_library_examples_run(server, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", f"{REFERENCE}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    server.script(
        citing("It cost $1,577 thousand [n].", "$1,577"),
        call(("word_count", {"text": "green tea"})),
        lambda request: say(request["messages"][-1]["content"]),
        call(("time-get_current_time", {"timezone": "Asia/Ho_Chi_Minh"})),
        lambda request: say(json.loads(request["messages"][-1]["content"])["timezone"]),
        citing("$1,577 thousand [n]", "$1,577"),
    )
    for source in examples("library.md", "python"):
        exec(source, names := {})
        await names["main"](server.url, resources.SAMPLE)
    assert capsys.readouterr().out == "It cost $1,577 thousand [2].\n2\nAsia/Ho_Chi_Minh\n" + (
        f"| File | What did the drying house cost? |\n| --- | --- |\n| {resources.SAMPLE.name} | "
        "$1,577 thousand [1] |\n"
    )


def test_the_profile_example_loads(tmp_path):
    (source,) = examples("models.md", "toml")
    assert Profiles.load(write_text(tmp_path / "profiles.toml", source)).family("qwen3-my-tune").window == 65536
