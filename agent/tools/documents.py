"""The tools with which a model searches and reads the attached files."""

import re
from collections.abc import Sequence

import resources
from agent.documents.retrieval import Selection
from agent.errors import ToolError
from agent.messages import AttachedFile, Passage, ToolResult
from agent.models.base import Json
from agent.prompt import render_passage
from agent.run import Run
from agent.text import one_line, page_list
from agent.tools.base import BaseTool

_NOTE_TOKENS = 60
_LEAST_SHARE = 150  # tokens for a file, with its note


async def retrieve(run: Run, queries: Sequence[str], file: AttachedFile | None = None) -> Selection:
    """Search the chat's files as a step of the trace, and number what is found."""
    with run.step("retrieval", one_line(queries[-1], 80), "\n\n".join(queries)) as step:
        selection = await run.files.select(queries[-1], run.budget, file, queries[:-1])
        selection = selection.within(run.patience) if run.patience else selection
        passages = run.number(selection.passages)
        step.output = "\n\n".join(map(render_passage, passages))
        step.tokens_out = sum(passage.tokens for passage in passages)
    return selection._replace(passages=passages)


class Retrieval(BaseTool):
    name = "retrieval"
    description = resources.prompt("retrieval")
    parameters = [  # noqa: RUF012
        {"name": "query", "type": "string", "required": True},
        {"name": "file", "type": "string", "description": "Search only this file"},
    ]
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        readable_files(run)
        file = find_file(run, arguments["file"]) if arguments.get("file") else None
        selection = await retrieve(run, [arguments["query"]], file)
        if not selection.matches and not selection.whole:
            return ToolResult("Nothing matches. Try other words, in the document's language.")
        return ToolResult("", passages=selection.passages)


class DocParser(BaseTool):
    name = "doc_parser"
    description = resources.prompt("doc_parser")
    parameters = [  # noqa: RUF012
        {"name": "file", "type": "string", "required": True},
        {"name": "pages", "type": ["string", "integer"], "description": "Such as 3-5,9"},
    ]
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        file = find_file(run, arguments["file"])
        document = await run.files.document(file.document)
        if arguments.get("pages", "") == "":
            outline = await run.files.outline(document)
            lines = [f"{'  ' * entry.level}{entry.title} (page {entry.section + 1})" for entry in outline]
            return ToolResult("\n".join([f"{file.label} has pages 1-{len(document.sections)}.", *lines]))

        wanted = _page_numbers(str(arguments["pages"]), len(document.sections))
        passages: list[Passage] = []
        room, note = run.budget, ""
        for chunk in document.chunks:
            if chunk.section + 1 in wanted:
                room -= chunk.tokens
                if room < 0 and passages:
                    note = f"There was no room for all of page {chunk.section + 1} onwards. Ask for it next."
                    break
                passages.append(document.passage(chunk, file.label))
        if not passages:
            note = "Those pages hold no text that could be read."
        return ToolResult(note, passages=run.number(passages))


class ParseFile(BaseTool):
    name = "parse_file"
    description = resources.prompt("parse_file")
    parameters = [{"name": "files", "type": ["array", "string"], "items": {"type": "string"}, "required": True}]  # noqa: RUF012
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        texts = run.files.texts(files_named(run, arguments["files"]))
        if len(texts) > (most := max(run.budget // _LEAST_SHARE, 1)):
            raise ToolError(f"That is too many files to give at once. Name at most {most}, or search them.")
        passages: list[Passage] = []
        notes, room = [], run.budget - _NOTE_TOKENS * len(texts)
        # The shortest first, so that what they leave of their share goes to the others.
        for done, (label, document) in enumerate(sorted(texts, key=lambda it: it[1].tokens)):
            kept = await run.files.abridge(label, document, run.question.text, room // (len(texts) - done))
            passages += kept
            room -= sum(passage.tokens for passage in kept)
            if (share := sum(passage.tokens for passage in kept) / document.tokens) < 1:
                left_out = {it.section + 1 for it in document.chunks} - {it.section + 1 for it in kept}
                missing = f" Left out: {one_line(page_list(left_out), 120)}." if left_out else ""
                notes.append(f"{label} is too long to be given whole, so this is {share:.0%} of it.{missing}")
        if notes:
            run.notify(" ".join(notes))
        return ToolResult("\n".join(notes) or ("" if passages else "No text."), passages=run.number(passages))


def files_named(run: Run, names: str | list[str] | None) -> list[AttachedFile]:
    """With no names, all."""
    return (
        [find_file(run, name) for name in ([names] if isinstance(names, str) else names)]
        if names
        else readable_files(run)
    )


def readable_files(run: Run) -> list[AttachedFile]:
    if not run.files.ready:
        raise ToolError("No readable files are attached.")
    return run.files.ready


def find_file(run: Run, name: str) -> AttachedFile:
    files = readable_files(run)
    found = [file for file in files if file.label == name] or [
        file for file in files if name.strip().casefold() in file.label.casefold()
    ]
    if len(found) != 1:
        labels = one_line(", ".join(file.label for file in found or files), 1000)
        raise ToolError(f"{name!r} does not name one attached file. Choose from: {labels}")
    return found[0]


def _page_numbers(ranges: str, count: int) -> set[int]:
    pages: set[int] = set()
    for item in ranges.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", item)
        if not match or not 1 <= int(match[1]) <= min(int(match[2] or match[1]), count):
            raise ToolError(f"Give pages from 1 to {count}, such as 3-5,9.")
        pages.update(range(int(match[1]), min(int(match[2] or match[1]), count) + 1))
    return pages
