"""Chooses the passages that a budget of tokens is spent on."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from agent.documents.document import Chunk, Document, Ranked
from agent.messages import Passage
from agent.tokens import clip, count_tokens

if TYPE_CHECKING:
    from agent.documents.ranking import Ranker

_TOKENS_PER_CANDIDATE = 40


class Selection(NamedTuple):
    passages: tuple[Passage, ...]
    """In the order that the model gets them: whole files in reading order, the rest best first."""
    matches: tuple[int, ...]
    """Where the passages that match the query are, best first."""
    whole: bool
    """Nothing was left out."""

    @property
    def best_first(self) -> list[Passage]:
        others = [at for at in range(len(self.passages)) if at not in self.matches]
        return [self.passages[at] for at in (*self.matches, *others)]

    def within(self, tokens: int) -> "Selection":
        """The best passage, and as many of the next as fit beside it. Files that are given whole stay whole."""
        if self.whole:
            return self
        kept: list[Passage] = []
        for passage in self.best_first:
            if not kept or sum(it.tokens for it in kept) + passage.tokens <= tokens:
                kept.append(passage)
        matching = {self.passages[at] for at in self.matches}
        return Selection(tuple(kept), tuple(at for at, it in enumerate(kept) if it in matching), whole=False)


def select(ranker: "Ranker", queries: Sequence[str], budget: int, within: Document | None = None) -> Selection:
    """The best matches of the `queries` take turns."""
    labels = {document.id: label for label, document in zip(ranker.labels, ranker.index.documents, strict=True)}
    documents = [it for it in ranker.index.documents if within is None or it is within]
    ranked = _take_turns(ranker.rank(it, budget // _TOKENS_PER_CANDIDATE + 10, within) for it in queries)
    whole = _given_whole(documents, budget)
    # A question that matches nothing, such as "summarise this", is best served by how each file opens.
    candidates = [Ranked(it, chunk, False) for it in whole for chunk in it.chunks]
    candidates += ranked or _openings(documents, budget)

    chosen: dict[tuple[str, Chunk], Passage] = {}
    room = budget
    for candidate in candidates:
        document, chunk, _ = candidate
        is_best = candidate is (ranked or candidates)[0]
        if (document.id, chunk) in chosen or (chunk.tokens > room and not is_best):
            continue
        passage = document.passage(chunk, labels[document.id])
        passage = _shorten(passage, queries[0], room) if chunk.tokens > room else passage
        if passage.text and passage.tokens <= room:
            chosen[document.id, chunk] = passage
            room -= passage.tokens

    position = {key: at for at, key in enumerate(chosen)}
    matching = ((it.document.id, it.chunk) for it in ranked if it.matches)
    matches = tuple(position[key] for key in matching if key in position)
    return Selection(tuple(chosen.values()), matches, len(whole) == len(documents))


def abridge(ranker: "Ranker", label: str, document: Document, question: str, budget: int) -> list[Passage]:
    """In reading order: its opening, what bears on the question, and an even sample of the rest."""
    chunks = document.chunks
    matching = [it.chunk for it in ranker.rank(question, len(chunks), document) if it.matches]
    # Counting with the bits reversed visits the middle, then the quarters, and so on.
    spread = [chunks[at] for at in sorted(range(len(chunks)), key=lambda at: f"{at:032b}"[::-1])]
    kept: set[Chunk] = set()
    for chunk in (it for pair in zip_longest(spread, matching) for it in pair):
        if chunk and chunk not in kept and chunk.tokens <= budget:
            kept.add(chunk)
            budget -= chunk.tokens
    passages = [document.passage(chunk, label) for chunk in chunks if chunk in kept]
    return passages or [it for it in [_shorten(document.passage(chunks[0], label), question, budget)] if it.text]


def _given_whole(documents: list[Document], budget: int) -> list[Document]:
    """All the documents if they fit. Otherwise the short ones, if they leave half for searching the rest."""
    if sum(document.tokens for document in documents) <= budget:
        return documents
    short = [document for document in documents if document.tokens <= budget // 2]
    return short if sum(document.tokens for document in short) <= budget // 2 else []


def _openings(documents: list[Document], budget: int) -> list[Ranked]:
    depth = budget // _TOKENS_PER_CANDIDATE // len(documents) + 1 if documents else 0
    return _take_turns([Ranked(it, chunk, False) for chunk in it.chunks[:depth]] for it in documents)


def _take_turns(rankings: Iterable[list[Ranked]]) -> list[Ranked]:
    entries = (entry for entries in zip_longest(*rankings) for entry in entries if entry)
    merged: dict[tuple[str, Chunk], Ranked] = {}
    for entry in sorted(entries, key=lambda it: not it.matches):
        merged.setdefault((entry.document.id, entry.chunk), entry)
    return list(merged.values())


def _shorten(passage: Passage, query: str, tokens: int) -> Passage:
    """The part of the best passage that fits: from its top if that reaches the best sentence."""
    from agent.documents.citations.sentences import closest_sentence  # start-up can do without it

    label_tokens = passage.tokens - count_tokens(passage.text)
    _, (start, end) = closest_sentence([passage.text], query)
    text = clip(passage.text, tokens - label_tokens)
    if len(text) >= end:
        start = 0
    else:
        text = clip(passage.text[start:], tokens - label_tokens)
    start += passage.start
    return replace(passage, text=text, start=start, end=start + len(text), tokens=count_tokens(text) + label_tokens)
