"""Asks the model about some passages on the side, and makes what it writes citable in the chat."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from string import Template
from typing import TypeVar

from msgspec.structs import replace

import resources
from agent.documents.citations.sentences import closest_sentence
from agent.errors import ModelError, ModelSetupError
from agent.markup import Marker, scan
from agent.messages import Passage
from agent.prompt import render_passage
from agent.run import Consultant, Run

T = TypeVar("T")

# "None [2]" can be an answer, so with a citation only the word that was asked for counts.
_NOTHING = re.compile(
    r"""[\W_]*(?i:none|n/a|[无無]|[没沒]有|không(?:\ có)?)?[\W_]*
    | (?:[\W_]|\[[\d,\ -]+\])*(?:(?i:passage)\ \[?\d+\W+)?NONE(?:[\W_]|\[[\d,\ -]+\])*
    | [\W_]*NONE\b[^\[【]*""",
    re.VERBOSE,
)
_LONGEST_NOTHING = 300
_FAILURES_IN_A_ROW = 5


def consultant_of(run: Run) -> Consultant:
    if run.consultant is None:
        raise ModelSetupError("That takes a model. Set one up.")
    return run.consultant


async def ask_about(run: Run, prompt: str, question: str, passages: Sequence[Passage]) -> str:
    """The model's words, citing `passages` from [1] on, or "" if it finds nothing in them."""
    shown = "\n\n".join(render_passage(replace(it, n=n)) for n, it in enumerate(passages, 1))
    request = Template(resources.prompt(prompt)).substitute(passages=shown, question=question)
    answer = await consultant_of(run).consult(run, request)
    return "\n".join(notes_in(answer))


def notes_in(answer: str) -> list[str]:
    """The lines that say something. Indented, they would be taken for code, in which nothing is a citation."""
    lines = map(str.strip, answer.splitlines())
    return [line for line in lines if len(line) > _LONGEST_NOTHING or not _NOTHING.fullmatch(line)]


def cite(run: Run, note: str, passages: Sequence[Passage]) -> tuple[str, list[Passage]]:
    """A line from `ask_about` with the chat's own numbers, and the passages that it cites. This blocks.

    A line that cites none of them gets the one that is most like it, which the check then confirms or not.
    """
    text, position, cited = "", 0, list[Passage]()
    for marker in (it for it in scan(note) if isinstance(it, Marker)):
        numbered = run.number(replace(passages[n - 1], sent=False) for n in marker.numbers if n <= len(passages))
        text += note[position : marker.start] + "".join(f"[{it.n}]" for it in numbered)
        position = marker.end
        cited += numbered
    text += note[position:]
    if not cited:
        closest, _ = closest_sentence([it.text for it in passages], text)
        cited += run.number([replace(passages[closest], sent=False)])
        text = f"{text.rstrip()} [{cited[0].n}]"
    return text, cited


@asynccontextmanager
async def together(
    run: Run, jobs: Iterable[Callable[[], Awaitable[T]]]
) -> AsyncIterator[list[asyncio.Task[T | ModelError]]]:
    """Start jobs that each ask the model, a few at a time. One that fails costs only itself, unless all do."""
    slots = asyncio.Semaphore((await run.consultant.limits()).together if run.consultant else 1)
    failures: list[ModelError] = []

    async def attempt(job: Callable[[], Awaitable[T]]) -> T | ModelError:
        async with slots:
            if failures and (len(failures) >= _FAILURES_IN_A_ROW or isinstance(failures[-1], ModelSetupError)):
                return failures[-1]
            try:
                result = await job()
            except ModelError as error:
                failures.append(error)
                return error
            failures.clear()
            return result

    tasks = [asyncio.create_task(attempt(job)) for job in jobs]
    try:
        yield tasks
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
