"""Puts each question to each file, and replies with a table of cited answers."""

import asyncio
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from agent.agents.search_terms import sample_of, script_of, write_terms
from agent.documents.citations.evidence import Evidence
from agent.documents.citations.resolve import check_answer
from agent.documents.citations.sentences import closest_sentence
from agent.errors import ModelError, QuireError
from agent.events import TextDelta, Waiting
from agent.markup import Marker, escape, scan
from agent.messages import AttachedFile, Cell, Citation, Comparison, FigureCheck, Message, Passage, Span, Text, new_id
from agent.run import Run
from agent.text import counted, one_line, some
from agent.tools.notes import ask_about, cite, together

_MOST_CELLS = 5_000
_CELL_BUDGET = 4_000
_LONGEST_CELL = 600
_NOT_FOUND = "Not found"
_NOT_READ = "Not read"
_FAILED = "Failed"

Finding = tuple[str, Sequence[Passage]]
"""An answer and what it rests on, or with no passages, why there is none."""
_Translations = dict[tuple[str, str], asyncio.Task[list[str]]]
"""Search terms, by question and script."""


async def compare(run: Run) -> None:
    (asked,) = run.question.all(Comparison)
    unread = (it for shelf in (run.files, *run.files.libraries) for it in shelf.all if it.state in ("failed", "locked"))
    chosen = (file for file in (*run.files.ready, *unread) if not asked.files or file.label in asked.files)
    files = list({file.path: file for file in chosen}.values())  # libraries may overlap
    if not any(file.state == "ready" for file in files):
        raise QuireError("There are no readable files to compare. Attach some first.")
    if len(files) * len(asked.questions) > _MOST_CELLS:
        raise QuireError(f"The table would have more than {_MOST_CELLS:,} answers. Choose fewer files or questions.")

    table, failures = _Table(run, asked.questions), dict[str, ModelError]()
    translations: _Translations = {}
    jobs = (partial(_find, run, translations, file, question) for file in files for question in asked.questions)
    try:
        async with together(run, jobs) as tasks:
            waiting = iter(tasks)
            for done, file in enumerate(files):
                run.emit(Waiting(f"Comparing: {done:,} of {counted(len(files), 'file')} done"))
                findings = [await next(waiting) for _ in asked.questions]
                failures.update((file.label, it) for it in findings if isinstance(it, ModelError))
                await table.add_row(file.label, findings)
    finally:
        table.close(complete=table.rows == len(files))
    if failures:
        run.notify(f"Some answers are missing for {some(failures)}. {next(iter(failures.values()))}")


async def _find(run: Run, translations: _Translations, file: AttachedFile, question: str) -> Finding:
    budget, terms = min(run.budget, _CELL_BUDGET), []
    if not (texts := run.files.texts([file])):
        return _NOT_READ, ()
    [(_, document)] = texts
    if run.consultant and document.tokens > budget and script_of(sample := sample_of(document)) != script_of(question):
        if (key := (question, script_of(sample))) not in translations:
            translations[key] = asyncio.create_task(write_terms(run, question, sample))
        terms = await translations[key]
    selection = await run.files.select(question, budget, file, terms)
    passages = (selection.within(run.patience) if run.patience else selection).best_first
    if not passages:  # it has been removed meanwhile
        return _NOT_READ, ()
    if run.consultant:
        answer = await ask_about(run, "cell", question, passages)
        return (answer, passages) if answer else (_NOT_FOUND, ())
    if not selection.matches:
        return _NOT_FOUND, ()
    _, (start, end) = await asyncio.to_thread(closest_sentence, [passages[0].text], question)
    return passages[0].text[start:end].replace("[", "(").replace("]", ")"), passages[:1]


def _shift_check(check: Citation | FigureCheck, offset: int) -> Citation | FigureCheck:
    if isinstance(check, Citation):
        return replace(check, marker=(offset + check.marker[0], offset + check.marker[1]))
    return replace(check, span=(offset + check.span[0], offset + check.span[1]))


class _Table:
    """It streams as Markdown, a row at a time."""

    def __init__(self, run: Run, questions: Sequence[str]) -> None:
        self.rows = 0
        self._run, self._questions, self._id = run, questions, new_id()
        self._text = ""
        self._parts: list[Cell | Citation | FigureCheck] = []
        self._sources: dict[int, Passage] = {}
        self._locked: list[Span] = []
        self._write(f"| File | {' | '.join(map(escape, questions))} |\n{'| --- ' * (len(questions) + 1)}|")

    async def add_row(self, file: str, findings: list[Finding | ModelError]) -> None:
        cells = await asyncio.to_thread(lambda: [self._cell(finding) for finding in findings])
        line = f"\n| {escape(file)} | "
        for question, (text, checks, sources) in zip(self._questions, cells, strict=True):
            start = len(self._text) + len(line)
            self._parts.append(Cell(file, question, span := (start, start + len(text))))
            self._parts += [_shift_check(check, start) for check in checks]
            self._sources |= {it.n: it for it in sources}
            self._locked += [span] * (any(it.locked for it in sources) and not self._run.consultant)
            line += f"{text} | "
        self._write(line.rstrip())
        self.rows += 1

    def close(self, *, complete: bool) -> None:
        if self._sources:
            self._run.add(Message("context", tuple(self._sources.values())))
        self._run.add(Message("assistant", (Text(self._text, tuple(self._locked)), *self._parts), self._id, complete))

    def _cell(self, finding: Finding | ModelError) -> tuple[str, list[Citation | FigureCheck], list[Passage]]:
        if isinstance(finding, ModelError) or not finding[1]:
            return _FAILED if isinstance(finding, ModelError) else finding[0], [], []
        said, sources = cite(self._run, one_line(finding[0].replace("**", ""), _LONGEST_CELL), finding[1])
        text, position = "", 0
        for marker in (it for it in scan(said) if isinstance(it, Marker)):  # all else is plain text in a cell
            text += escape(said[position : marker.start]) + said[marker.start : marker.end]
            position = marker.end
        text += escape(said[position:])
        return text, check_answer(text, Evidence({passage.n: passage for passage in sources})), sources

    def _write(self, text: str) -> None:
        self._text += text
        self._run.emit(TextDelta(self._id, text))
