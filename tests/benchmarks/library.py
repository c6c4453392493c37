"""A library of a thousand PDFs, in the window."""

import time

from tests.benchmarks.measuring import fresh_home, in_window, report, watching_memory, watching_stalls
from tests.fakes.files import write_pdf
from tests.fakes.haystacks import haystack
from tests.waiting import until


async def large_library(folder, question, answer):
    from tests.window_fixtures import launch

    for which in ("new", "after a restart"):
        async with launch() as user, watching_memory("  with the workers"), watching_stalls() as stalls:
            session, started = user.session, time.perf_counter()
            if which == "new":
                await session.libraries.add(str(folder), "Reports")
            else:
                await session.libraries.use(await session.engine.libraries.named("Reports"), True)
            await until(lambda session=session: session.chat.files.libraries)
            await session.chat.files.warm_up()
            report(f"1,000 PDFs of 20 pages, {which}", f"searchable in {time.perf_counter() - started:.1f} s")
            started = time.perf_counter()
            await user.send(question)
            await until(lambda session=session: not session.chat.busy)
            report("  a question, until its passages show", f"{(time.perf_counter() - started) * 1000:.0f} ms")
            assert any(answer in passage.text for passage in session.chat.passages.values())
        stalls.report("  meanwhile")


def write_library(folder):
    text, needles = haystack("en", 12_000_000)
    lines = [
        line[at : at + 90] for line in text.split("\n\n") if "access code of" not in line for at in (0, 90, 180, 270)
    ]
    pages = ["\n".join(lines[at : at + 20]) for at in range(0, 400_000, 20)]
    question, answer = needles[2]
    pages[12_345] += (
        "\n" + text[text.rindex("The access code", 0, text.index(answer)) : text.index(answer) + len(answer)]
    )
    for at in range(1_000):
        write_pdf(folder / f"report-{at}.pdf", pages[at * 20 : at * 20 + 20])
    return question, answer


def run(options):
    with fresh_home() as folder:
        in_window(large_library(folder / "reports", *write_library(folder / "reports")))
