"""Answers with no model at all."""

import asyncio
from collections.abc import Sequence

from agent.agents.comparison import compare
from agent.agents.pictures import read_photos
from agent.documents.citations.sentences import closest_sentence
from agent.errors import ModelSetupError
from agent.markup import escape
from agent.messages import Citation, Comparison, Message, Notice, Passage, Quote, Span, Text
from agent.run import Run
from agent.text import one_line
from agent.tools.documents import retrieve

_NO_MODEL = Notice("No model is set up, so this is a search and not a written answer.", mend="set_up_model")
_SHOWN = 5
_LONGEST_QUOTE = 600


async def find_passages(run: Run) -> None:
    """Reply with the sentences that best match the question, each cited."""
    if run.workspace.options.research and not run.question.all(Comparison):
        raise ModelSetupError("Research takes a model. Set one up, or ask without Research.")
    if run.question.all(Quote):
        raise ModelSetupError("Asking about selected text takes a model. Set one up, or ask without the selection.")
    if not run.files.ready:
        raise ModelSetupError("There is no model to ask and no file to search. Set up a model, or attach a file.")
    if run.question.all(Comparison):
        await compare(run)
        run.add(Message("notice", (_NO_MODEL,)))
        return
    if run.workspace.options.every_page:
        raise ModelSetupError("Reading every page takes a model. Set one up, or ask without Every page.")
    await read_photos(run)
    selection = await retrieve(run, run.queries)
    run.add(Message("context", selection.passages))
    best = selection.best_first[: min(len(selection.matches), _SHOWN)]
    run.add(await asyncio.to_thread(_quote, best, run.question.text))
    run.add(Message("notice", (_NO_MODEL,)))


def _quote(passages: Sequence[Passage], question: str) -> Message:
    if not passages:
        return Message("assistant", (Text("Nothing in your files matches those words. Try others."),))
    text = "The passages that match best:"
    citations: list[Citation] = []
    locked: list[Span] = []
    for passage in passages:
        _, (start, end) = closest_sentence([passage.text], question)
        quote = escape(one_line(passage.text[start:end], _LONGEST_QUOTE))
        text += f"\n\n> {quote} "
        locked += [(len(text) - len(quote) - 1, len(text) - 1)] * passage.locked
        marker = (len(text), len(text := f"{text}[{passage.n}]"))
        span = (passage.start + start, passage.start + end)
        citations.append(Citation(passage.n, marker, "found", (span,)))
    return Message("assistant", (Text(text, tuple(locked)), *citations))
