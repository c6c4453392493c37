"""Eight queries and eight pages against the slowest alone. With --corpus, extraction against its labels."""

import asyncio
import json
import time
import unicodedata

import pytest

from agent import Assistant, Engine
from agent.messages import ToolResult
from agent.web.article import extract
from tests.benchmarks.measuring import fresh_home, report, watching_stalls
from tests.fakes.files import filler
from tests.fakes.server import ScriptedServer, call, say
from tests.fakes.web import DUCKDUCKGO, FakeWeb

_SECONDS = 1.0
"""Every reply takes this long, so that all arrive at once, which is the hardest case."""


async def side_by_side(web, server):
    found = web.routes[DUCKDUCKGO]
    web.routes[DUCKDUCKGO] = lambda request: found(request) | {"delay": _SECONDS}

    def queries(name, count):
        return [f"{name} {n}" for n in range(count)]

    def pages(name, count):
        text = [filler(n, 3) for n in range(8)]
        return [web.page(f"https://{name}.test/{n}", f"{name} {n}", *text, delay=_SECONDS) for n in range(count)]

    async with Engine() as engine:

        async def seconds(tool, **arguments):
            server.script(call((tool, arguments)), say("Done."))
            turn = await engine.new_chat(Assistant(server.llm, [tool])).send("Go.")
            assert "could not" not in turn.all(ToolResult)[0].text
            return next(step.seconds for step in turn.steps.values() if step.kind == "tool")

        report("eight pages, while the readers start", f"{await seconds('visit', url=pages('cold', 8)):.2f} s")
        async with watching_stalls() as stalls:
            for what, tool, name, items in (
                ("queries", "search", "query", queries),
                ("pages", "visit", "url", pages),
            ):
                one = await seconds(tool, **{name: items("one", 1)})
                eight = await seconds(tool, **{name: items("eight", 8)})
                report(
                    f"eight {what} / the slowest alone",
                    f"{eight / one:.2f}x ({eight:.2f} s, {one:.2f} s)",
                    eight < 1.3 * one,
                )
        stalls.report("meanwhile")


def extraction(folder):
    def squeezed(text):
        return "".join(unicodedata.normalize("NFKC", text).split())

    met, started = [], time.process_time()
    for labels in map(json.loads, (folder / "expected.jsonl").read_text(encoding="utf-8").splitlines()):
        text = squeezed(extract((folder / labels["file"]).read_bytes(), "", labels["url"]).text)
        met += [squeezed(it) in text for it in labels["must_contain"]]
        met += [squeezed(it) not in text for it in labels["must_not_contain"]]
    report("labels that extraction meets", f"{sum(met)} of {len(met)}, in {time.process_time() - started:.1f} CPU s")


def run(options):
    web, server = FakeWeb(), ScriptedServer(window=131_072)
    with fresh_home(), pytest.MonkeyPatch.context() as patch:
        web.install(patch)
        asyncio.run(side_by_side(web, server))
    web.close()
    server.close()
    if options.corpus and (options.corpus.parent / "web").is_dir():
        extraction(options.corpus.parent / "web")
