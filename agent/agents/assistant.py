"""The agent that answers from documents and cites them."""

import asyncio
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import replace

import resources
from agent.agents.base import Reply
from agent.agents.comparison import compare
from agent.agents.fncall import FnCallAgent, Function
from agent.agents.pictures import bring_pictures
from agent.agents.reminders import format_answer_reminder
from agent.agents.reply_monitors import PassageCopyError, asks_for_fact
from agent.agents.search_terms import search_terms
from agent.documents.citations.evidence import Evidence
from agent.documents.citations.resolve import check_answer
from agent.documents.readers import is_data_file
from agent.events import MessageSet
from agent.focus import selected_text, selection_suffices
from agent.messages import AttachedFile, Attachment, Comparison, Message, Passage, Quote, Text, ToolCall, new_id
from agent.models.base import Model
from agent.run import Run
from agent.text import counted, page_list
from agent.tools.base import built_in
from agent.tools.documents import retrieve
from agent.tools.every_page import ReadEveryPage
from agent.tools.pictures import ViewPage, ZoomIn

_FILES_NAMED = 200
_LONGEST_NOTES = 32_000


class Assistant(FnCallAgent):
    def __init__(
        self,
        llm: Model | Mapping[str, Any],
        function_list: Iterable[Function] = (),
        system_message: str = "",
        max_steps: int = 12,
        budget: int | None = None,
        files: Iterable[str | Path] = (),
    ) -> None:
        """`files` are attached to each new chat."""
        # The document tools are there before any file is, so that attaching one keeps the prompt's prefix.
        tools = ["retrieval", "doc_parser", *map(built_in, ("parse_file", "read_every_page", "sql")), *function_list]
        instructions = f"{resources.prompt('assistant')}\n\n{system_message}".strip()
        super().__init__(llm, tools, instructions, max_steps, budget)
        self.files = tuple(files)

    async def run(self, run: Run) -> None:
        if run.workspace.options.research and not (run.question.all(Comparison) or selection_suffices(run)):
            from agent.agents.research import Researcher  # it builds on this class

            await Researcher(self, run).conduct(run)
        else:
            await super().run(run)

    async def prepare(self, run: Run) -> None:
        await super().prepare(run)
        if (await self.limits()).sees:
            self.tools = {tool.name: tool for tool in (ViewPage(), ZoomIn())} | self.tools

    async def answer(self, run: Run) -> None:
        if run.question.all(Comparison):
            await self.allot(run)
            await compare(run)
            return
        reads = run.files.ready and not selection_suffices(run)
        every_page = run.workspace.options.every_page and reads
        await bring_pictures(run, await self.limits())
        passages = await self._search(run) if reads and not every_page else ()
        attachments = _describe(run)
        if attachments or any(message.all(Attachment) for message in run.history):
            run.add(Message("context", (*attachments, *passages, *self.create_reminders(run, passages))))
        if every_page:
            await self._read_every_page(run)
        await super().answer(run)

    def create_reminders(self, run: Run, passages: Sequence[Passage]) -> Sequence[Text]:
        """Return the text that goes between `passages` and the question."""
        return [Text(format_answer_reminder(run.question.text, passages))] if passages else []

    def get_uncopyable_passages(self, run: Run) -> Iterable[Passage]:
        return run.passages.values() if asks_for_fact(run.question.text) and not run.question.all(Quote) else ()

    async def _search(self, run: Run) -> Sequence[Passage]:
        await self.allot(run)
        return (await retrieve(run, [*selected_text(run), *await search_terms(run), *run.queries])).passages

    async def _read_every_page(self, run: Run) -> None:
        """As if the model had called the tool, and the user had allowed it."""
        run.budget = await self.make_room(run, min((await self.limits()).usable // 2, _LONGEST_NOTES))
        earlier = run.queries[0].removesuffix(run.question.text).strip()
        arguments = {"question": run.question.text + f"\n(Before that, they asked: {earlier})" * bool(earlier)}
        call = ToolCall(f"call_{new_id()}", ReadEveryPage.name, json.dumps(arguments, ensure_ascii=False))
        run.add(Message("assistant", (call,)))
        await self.record_call(call, partial(ReadEveryPage().invoke, arguments, run), run)

    async def reply(self, run: Run, *, allow_calls: bool = True) -> Reply:
        start = len(run.history)
        try:
            return await super().reply(run, allow_calls=allow_calls)
        except PassageCopyError:
            run.add(replace(run.history.pop(), parts=()))
            run.notify("The model began to copy a passage instead of answering, so it was asked again.")
            run.add(Message("context", (Text(resources.prompt("do_not_copy")),)))
            return await super().reply(run, allow_calls=allow_calls)
        finally:  # a stopped answer is checked too
            for message in run.history[start:]:
                if message.role == "assistant" and message.text:
                    await asyncio.shield(add_checks(message, run))


async def add_checks(reply: Message, run: Run) -> None:
    """Publish `reply` with its checks. Its figures are checked if it is an answer in a chat that has sources."""
    has_sources = bool(run.passages or run.files.all or run.files.libraries)
    evidence = Evidence.from_history(run.history, dict(run.passages), run.outdated_passages)
    checks = await asyncio.to_thread(
        check_answer, reply.text, evidence, figures=has_sources and not reply.all(ToolCall)
    )
    if checks:
        run.emit(MessageSet(replace(reply, parts=(*reply.parts, *checks))))


def _describe(run: Run) -> list[Attachment]:
    def description(file: AttachedFile) -> str:
        if file.state == "failed" and is_data_file(PurePath(file.label)):
            return "a data file, which only code can open"
        if file.state != "ready":
            return "its text could not be read"
        facts = [file.extent]
        if file.unread_pages:
            pages = page_list(file.unread_pages)
            facts.append(f"{pages} not read yet" if file.activity else f"no text could be read on {pages}")
        facts += [remark.rstrip(".") for remark in file.remarks]
        return "; ".join(facts)

    files = [file for file in run.files.all if file.state != "skipped"]
    named = [Attachment(file.label, description(file)) for file in files[:_FILES_NAMED]]
    if len(files) > _FILES_NAMED:
        named.append(Attachment(f"and {len(files) - _FILES_NAMED} more", "retrieval searches them all"))
    named += [Attachment(it.name, f"a library of {counted(len(it.ready), 'file')}") for it in run.files.libraries]
    return named + list(_describe_edits(run))


def _describe_edits(run: Run) -> Iterator[Attachment]:
    """Tell the user and the model which passages come from a file that was edited, or left its library."""
    markers_by_label: dict[str, list[str]] = {}
    for n in sorted(run.outdated_passages):
        markers_by_label.setdefault(run.passages[n].file, []).append(f"[{n}]")
    for label, markers in markers_by_label.items():
        marks = " ".join(markers)
        run.notify_once(f"{label} was edited or removed. {marks} show it as it was before.")
        yield Attachment(label, f"edited or removed since, so {marks} are out of date")
