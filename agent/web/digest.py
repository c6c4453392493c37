"""Cuts a page down to what bears on a goal, with the help of a summary model where that is worth its wait."""

import asyncio
import re
from collections.abc import Sequence
from string import Template
from typing import NamedTuple

from msgspec.structs import replace

import resources
from agent.documents.citations.sentences import sentences
from agent.documents.document import Document
from agent.documents.index import Index
from agent.documents.ranking import Ranker
from agent.documents.retrieval import abridge, select
from agent.messages import Passage
from agent.models.calls import parse_object
from agent.models.faults import ContextOverflowError
from agent.prompt import render_passage
from agent.run import Consultant, Run
from agent.text import one_line, well_formed
from agent.tokens import clip, count_tokens

_MOST_READ = 24_000  # tokens of one page that the summary model is given
_TRIES = 3  # each with half as much as the last
_SHORTEST_QUOTE = 8  # letters and digits
_MOST_QUOTES = 40
_MOST_CHUNKS = 300
_NOT_A_LETTER = re.compile(r"[\W_]+")
_GAP = re.compile(r"\n|\.{3}|…")
_ITS_OWN_NUMBERS = re.compile(r" ?\[\d+\]")


class Digest(NamedTuple):
    passages: list[Passage]
    summary: str = ""


def _cost(passage: Passage) -> int:
    """A page's label is much longer than the file name that `Passage.tokens` allows for. This blocks."""
    return count_tokens(render_passage(passage)) + 4


def best_parts(label: str, document: Document, goal: str, tokens: int, *, fill: bool = False) -> list[Passage]:
    """Best first. Where nothing matches the goal, a sample from end to end. This blocks.

    With `fill`, the room that the matches leave goes to the rest of the page, and all is in reading order.
    """
    ranker, budget = Ranker(Index([document]), [label]), tokens - count_tokens(label)
    selection = select(ranker, [goal], budget)
    if selection.whole and len(whole := _within(selection.passages, tokens)) == len(selection.passages):
        return whole
    matches = selection.best_first if selection.matches else []
    if not fill:
        return _within(matches or abridge(ranker, label, document, goal, budget), tokens)
    taken = {(it.section, it.start) for it in matches}
    rest = (document.passage(it, label) for it in document.chunks[:_MOST_CHUNKS] if (it.section, it.start) not in taken)
    return sorted(_within([*matches, *rest], tokens), key=lambda it: (it.section, it.start))


async def summarise(
    run: Run, model: Consultant, label: str, document: Document, goal: str, tokens: int
) -> Digest | None:
    """None if the model gives nothing that the page bears out. Raises `ModelError` if it cannot be asked."""
    limits = await model.limits()
    most = min(_MOST_READ, limits.usable // 2, limits.patience or _MOST_READ)
    for _ in range(_TRIES):
        parts = await asyncio.to_thread(best_parts, label, document, goal, most, fill=True)
        if not parts:
            break
        most = sum(it.tokens for it in parts) // 2
        page = "\n\n".join(it.text for it in parts)
        # As a passage, so that the page cannot forge the end of itself or of the turn.
        quoted = render_passage(replace(parts[0], text=page, n=1, heading="", page=None))
        try:
            reply = await model.consult(run, Template(resources.prompt("digest")).substitute(page=quoted, goal=goal))
        except ContextOverflowError:
            continue
        answer = await asyncio.to_thread(parse_object, reply[reply.find("{") : reply.rfind("}") + 1])
        if answer and isinstance(summary := answer.get("summary"), str) and "evidence" in answer:
            return await asyncio.to_thread(_borne_out, parts, answer["evidence"], summary, tokens)
    return None


def _borne_out(parts: Sequence[Passage], evidence: object, summary: str, tokens: int) -> Digest | None:
    summary = clip(one_line(_ITS_OWN_NUMBERS.sub("", well_formed(summary)), 2_000), tokens // 3)
    quotes = [it for it in (evidence if isinstance(evidence, list) else [evidence]) if isinstance(it, str)]
    passages = _within(locate(parts, quotes), tokens - count_tokens(summary))
    return Digest(passages, summary) if passages else None


def locate(parts: Sequence[Passage], quotes: Sequence[str]) -> list[Passage]:
    """The page's own sentences for each quotation that stands in it, whatever the spacing and punctuation."""
    lines = (line for quote in quotes for line in _GAP.split(quote))
    wanted = [_letters(line[start:end]) for line in lines for start, end in sentences(line)]
    wanted = [it for it in wanted if len(it) >= _SHORTEST_QUOTE][:_MOST_QUOTES]
    found = []
    for part in parts:
        spans = sentences(part.text)
        said = [_letters(part.text[start:end]) for start, end in spans]
        whole = "".join(said)
        places = [(at, at + len(it)) for it in wanted if (at := whole.find(it)) >= 0]
        quoted, position = [], 0
        for span, letters in zip(spans, said, strict=True):
            if any(start < position + len(letters) and position < end for start, end in places):
                quoted.append(span)
            position += len(letters)
        if quoted:
            # A row means little without the head of its table.
            start = 0 if part.text.startswith("|", quoted[0][0]) else quoted[0][0]
            found.append(_narrowed(part, start, quoted[-1][1]))
    return found


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text.casefold())


def _narrowed(passage: Passage, start: int, end: int) -> Passage:
    text = passage.text[start:end]
    narrowed = replace(passage, text=text, start=passage.start + start, end=passage.start + end)
    return replace(narrowed, tokens=_cost(narrowed))


def _within(passages: Sequence[Passage], tokens: int) -> list[Passage]:
    """As many as fit. Only the first is ever cut short."""
    kept: list[Passage] = []
    for passage in passages:
        cost = _cost(passage)
        if cost > tokens and not kept:
            text = clip(passage.text, count_tokens(passage.text) - (cost - tokens))
            passage, cost = _narrowed(passage, 0, len(text)), tokens
        if cost <= tokens and passage.text:
            kept.append(replace(passage, tokens=cost))
            tokens -= cost
    return kept
