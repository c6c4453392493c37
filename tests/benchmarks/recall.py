"""How often the passages first sent for a question hold its evidence, with no language model."""

import asyncio
import json
import time
from statistics import median

from agent import Engine
from agent.documents.shelf import Shelf
from tests.benchmarks.measuring import fresh_home, report

BUDGET = 4_000


async def holds_evidence(shelf, file, question, passages):
    """The evidence sentence, or at least half of the text of a page that holds the answer."""
    own = [passage for passage in passages if passage.document == file.document]
    if "evidence" in question:
        in_order = "".join(passage.text for passage in sorted(own, key=lambda it: (it.section, it.start)))
        return "".join(question["evidence"].split()) in "".join(in_order.split())
    sections = (await shelf.document(file.document)).sections
    return any(
        0 < sum(len(it.text) for it in own if it.page == page) >= len(sections[page - 1].text) / 2
        for page in question["pages"]
    )


async def measure(engine, folder):
    questions = [json.loads(line) for line in (folder / "questions.jsonl").read_bytes().splitlines()]
    shelves = {name: Shelf(engine.store, lambda _: None, keep=False) for name in {it["doc"] for it in questions}}
    everything = Shelf(engine.store, lambda _: None, keep=False)
    everything.attach([folder / "docs"])
    await everything.settle()
    for name, shelf in shelves.items():
        shelf.attach([folder / "docs" / name])
        await shelf.settle()

    hits, seconds = [0, 0], []
    for question in questions:
        (file,) = shelves[question["doc"]].ready
        for which, shelf in enumerate((shelves[question["doc"]], everything)):
            started = time.perf_counter()
            selection = await shelf.select(question["question"], BUDGET)
            seconds += [time.perf_counter() - started] * which
            hits[which] += await holds_evidence(shelf, file, question, selection.passages)
    own, among_all = (100 * count / len(questions) for count in hits)
    figures = f"{own:.0f}% / {among_all:.0f}%, {median(seconds) * 1000:.0f} ms a search"
    report(f"{folder.name}: own document / all attached", figures)


async def measure_all(corpus):
    async with Engine() as engine:
        for questions in sorted(corpus.glob("*/questions.jsonl")):
            await measure(engine, questions.parent)


def run(options):
    if not options.corpus:
        return report("not run", "it needs --corpus")
    with fresh_home():
        return asyncio.run(measure_all(options.corpus))
