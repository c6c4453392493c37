"""Puts every part of the files to the model, for a question that no search can serve."""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from string import Template
from typing import TypeVar

from msgspec.structs import replace

import resources
from agent.documents.chunking import pieces
from agent.errors import ModelError, ToolError
from agent.events import Waiting
from agent.markup import Marker, scan
from agent.messages import Passage, ToolResult
from agent.models.base import Json
from agent.models.faults import ContextOverflowError
from agent.run import Run
from agent.text import counted, page_list, some
from agent.tokens import clip, count_tokens
from agent.tools.base import BaseTool
from agent.tools.documents import files_named
from agent.tools.notes import ask_about, cite, consultant_of, notes_in, together

T = TypeVar("T")
Part = Sequence[Passage]

_LARGEST_PART = 8_000  # tokens; in a longer part, models overlook more
_WORDING_TOKENS = 150
_MERGE_ROUNDS = 6


class ReadEveryPage(BaseTool):
    name = "read_every_page"
    description = resources.prompt("read_every_page")
    parameters = [  # noqa: RUF012
        {"name": "question", "type": "string", "required": True},
        {"name": "files", "type": "array", "items": {"type": "string"}},
    ]

    async def approval_note(self, arguments: Json, run: Run) -> str:
        parts = await _parts(run, arguments)
        return _cost(run, parts, await run.workspace.notes(), arguments["question"])

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        question, parts = arguments["question"], await _parts(run, arguments)
        earlier = await run.workspace.notes()
        run.notify(_cost(run, parts, earlier, question))
        findings = await _read(run, question, parts, earlier)

        failed = [(part, it) for part, it in zip(parts, findings, strict=True) if isinstance(it, ModelError)]
        if len(failed) == len(parts):
            raise failed[0][1]
        opening = "Every page was read."
        if failed:
            places, reason = some(_place(part) for part, _ in failed), failed[0][1]
            opening = f"These parts could not be read: {places}."
            run.notify(f"These parts could not be read: {places}. {reason} Ask again to have only those read.")
        notes = await asyncio.to_thread(_cited_notes, run, parts, findings)
        if not notes:
            return ToolResult(f"{opening} Nothing was found that bears on the question.")
        opening += " Answer from these notes, citing their numbers:"
        text = await _merge(run, question, notes, run.budget - await asyncio.to_thread(count_tokens, opening) - 2)
        sources = (replace(run.passages[n], sent=False) for n in sorted(_numbers([text]) & {*run.passages}))
        return ToolResult(f"{opening}\n{text}", passages=tuple(sources))


async def _part_size(run: Run) -> int:
    return min((await consultant_of(run).limits()).usable // 2, _LARGEST_PART)


async def _parts(run: Run, arguments: Json) -> list[Part]:
    if run.files.busy or any(library.busy for library in run.files.libraries):  # a search would not have waited
        run.emit(Waiting("Waiting for your files to be read"))
        await run.files.settle()
    texts, size = run.files.texts(files_named(run, arguments.get("files"))), await _part_size(run)
    if not texts:
        raise ToolError("Those files hold no text.")

    def cut() -> list[Part]:
        passages = (document.passage(chunk, label) for label, document in texts for chunk in document.chunks)
        return list(_batches((piece for it in passages for piece in pieces(it, size)), lambda it: it.tokens, size))

    return await asyncio.to_thread(cut)


def _cost(run: Run, parts: list[Part], earlier: dict[str, str], question: str) -> str:
    left = [part for part in parts if _key(run, question, part) not in earlier]
    tokens = sum(_WORDING_TOKENS + sum(it.tokens for it in part) for part in left)
    done = f" {len(parts) - len(left):,} of the {counted(len(parts), 'part')} were read earlier." * (left != parts)
    return f"Reading every page takes about {round(tokens, -2):,} tokens, in {counted(len(left), 'request')}.{done}"


async def _read(run: Run, question: str, parts: list[Part], earlier: dict[str, str]) -> list[str | ModelError]:
    async def read(part: Part) -> str:
        if (key := _key(run, question, part)) in earlier:
            return earlier[key]
        notes = await _read_part(run, question, part)
        await run.workspace.take_note(key, notes, locked=run.files.holds_locked_text)
        return notes

    async with together(run, (partial(read, part) for part in parts)) as tasks:
        done = 0
        try:
            for task in asyncio.as_completed(tasks):
                run.emit(Waiting(f"Reading every page: {done:,} of {counted(len(parts), 'part')} done"))
                await task
                done += 1
        except asyncio.CancelledError:
            run.notify(f"{done:,} of {counted(len(parts), 'part')} were read. Asking again goes on from there.")
            raise
        return [task.result() for task in tasks]


async def _read_part(run: Run, question: str, part: Part) -> str:
    try:
        return await ask_about(run, "part", question, part)
    except ContextOverflowError:  # the window is smaller than its server said
        if len(part) == 1:
            raise
    half = len(part) // 2
    first, second = await _read_part(run, question, part[:half]), await _read_part(run, question, part[half:])
    for marker in reversed([it for it in scan(second) if isinstance(it, Marker)]):
        second = second[: marker.start] + "".join(f"[{n + half}]" for n in marker.numbers) + second[marker.end :]
    return f"{first}\n{second}".strip()


def _cited_notes(run: Run, parts: list[Part], findings: list[str | ModelError]) -> list[str]:
    several, notes, file = len({it.file for part in parts for it in part}) > 1, [], ""
    for part, found in zip(parts, findings, strict=True):
        for line in found.splitlines() if isinstance(found, str) else ():
            note, (source, *_) = cite(run, line, part)
            notes.append(f"In {source.file}:\n{note}" if several and source.file != file else note)
            file = source.file
    return notes


async def _merge(run: Run, question: str, notes: list[str], room: int) -> str:
    """The notes within `room` tokens, condensed by the model if need be."""

    async def condense(batch: Sequence[str]) -> Sequence[str]:
        prompt = Template(resources.prompt("merge")).substitute(notes="\n".join(batch), question=question)
        condensed = notes_in(await consultant_of(run).consult(run, prompt))
        is_sound = (cited := _numbers(condensed)) and cited <= _numbers(batch)  # not refused, nor numbered afresh
        return condensed if is_sound else batch

    at_first = size = await asyncio.to_thread(count_tokens, "\n".join(notes))
    for _ in range(_MERGE_ROUNDS):
        if size <= room:
            break
        run.emit(Waiting(f"Merging {size:,} tokens of notes"))
        batches = await asyncio.to_thread(list, _batches(notes, count_tokens, await _part_size(run)))
        async with together(run, (partial(condense, batch) for batch in batches)) as tasks:
            merged = zip(batches, await asyncio.gather(*tasks), strict=True)
        notes = [line for batch, it in merged for line in (batch if isinstance(it, ModelError) else it)]
        before, size = size, await asyncio.to_thread(count_tokens, "\n".join(notes))
        if size > before * 0.9:
            break
    text = await asyncio.to_thread(clip, whole := "\n".join(notes), room)
    if at_first > room:
        cut = f" The last {1 - len(text) / len(whole):.0%} of them still had to be left out." * (text != whole)
        run.notify(f"The notes were too long for the model, so they were condensed and may have lost detail.{cut}")
    return text


def _numbers(notes: Iterable[str]) -> set[int]:
    return {n for note in notes for it in scan(note) if isinstance(it, Marker) for n in it.numbers}


def _batches(items: Iterable[T], size_of: Callable[[T], int], most: int) -> Iterator[Sequence[T]]:
    batch: list[T] = []
    total = 0
    for item in items:
        if (total := total + (size := size_of(item))) > most and batch:
            yield batch
            batch, total = [], size
        batch.append(item)
    yield batch


def _key(run: Run, question: str, part: Part) -> str:
    places = [(it.document, it.section, it.start, it.end) for it in part]
    return hashlib.sha256(repr((consultant_of(run).llm.name, question, places)).encode()).hexdigest()[:32]


def _place(part: Part) -> str:
    first, last = part[0], part[-1]
    if first.page and first.file == last.file:
        return f"{first.file}, {page_list(it.page or 0 for it in part)}"
    return first.place if first.place == last.place else f"{first.place} to {last.place}"
