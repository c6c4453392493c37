"""The real program, which reaches the test's web only by the addresses that the question names."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import docx
import pytest

from tests.fakes.files import write_text
from tests.fakes.research import fact, follow, report, visit
from tests.fakes.server import call
from tests.waiting import until


@pytest.fixture
def pages(web, home):
    write_text(home / "settings.json", '{"keyless_search": false}')
    mills = [web.page(f"{web.local}/{name}", f"{name} mill", fact(name)) for name in ("Alder", "Birch")]
    return *mills, web.slow(f"{web.local}/stuck")


@pytest.fixture
async def stuck(server, web, pages):
    """A run that has read one page, and waits for another."""
    first = call(("update_plan", {"plan": ["Read", "Write"], "done": 1}), visit(pages[0]))
    follow(server, first, visit(pages[2]), report)
    command = ["ask", f"Compare {' '.join(pages)}", "--research", "--json", "--base-url", server.url]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "desktop", *command], cwd=Path(__file__).parents[2], encoding="utf-8", **pipes
    ) as program:
        try:
            await until(lambda: any(it.path == "/stuck" for it in web.requests), 60)
            yield program
        finally:
            program.kill()


async def test_the_first_interrupt_wraps_up(stuck):
    stuck.send_signal(signal.SIGINT)
    output, progress = stuck.communicate()
    assert (stuck.returncode, [it["check"] for it in json.loads(output)["citations"]]) == (0, ["found"])
    assert "Plan:\n  [x] Read\n  [ ] Write\n" in progress
    assert "2 steps · 1 page opened" in progress


async def test_a_killed_run_is_resumed_and_exported(stuck, server, web, pages, quire, tmp_path):
    stuck.kill()
    stuck.wait()
    follow(server, visit(pages[1]), report)
    done = quire("ask", "--continue", "--research", "--base-url", server.url, "--export", tmp_path / "r.docx")
    assert done.returncode == 0, done.stderr
    assert "- Alder dried 1,000 tonnes [1].\n- Birch dried 1,137 tonnes [2]." in done.stdout
    assert [it.path for it in web.requests] == ["/Alder", "/stuck", "/Birch"]
    assert docx.Document(tmp_path / "r.docx").paragraphs[-1].text == f"[2] Birch mill. {pages[1]}"
    assert "no unfinished research" in quire("ask", "--continue", "--research", "--base-url", server.url).stderr


def test_the_budget_is_an_option(server, pages, quire, tmp_path):
    follow(server, visit(pages[0]), report)
    options = ["--research-steps", 1, "--base-url", server.url, "--json", "--export", tmp_path / "r.md"]
    assert "limit of steps" in quire("ask", pages[0], "--research", *options).json["notices"][0]
    assert (tmp_path / "r.md").read_text(encoding="utf-8").startswith("# Tea in the valley\n")
    assert "Give both" in quire("ask", "Why?", *options).json["error"]
