"""Orders chunks for a question.

A chunk's score is BM25 with its own document's word frequencies, since a word that is on every page
of a report says nothing about which page is meant. To that are added the document's odds: how
usual the question's words are in it, and whether its name or its front page has them.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agent.documents.document import Document, Ranked
from agent.documents.index import Hits, Index
from agent.documents.query import LAST_PAGE, Clause, clauses, pages_named
from agent.documents.terms import FILLER, code, query_words, words

Scores = NDArray[np.float64]

_ROLE_WEIGHTS = np.array([1.0, 4.0, 4.0, 8.0])  # by `Role`
_OTHER_ACCENTS = 0.3
_SATURATION = 1.8
_LENGTH_EFFECT = 0.75
_SMOOTHING = 10  # a document of fewer chunks than this leans on the frequencies of all
_FRONT_PAGE = 0.7
_NAME = 2.0
_NEAR = 12
_NEARNESS = 0.3
_NEARLY_ALL = 6  # a power: a window with 90% of the words gets half the reward
_NEIGHBOUR = 0.1
_PAGE_NAMED = 100.0
_LONGEST_QUESTION = 2_000
_ABBREVIATION = re.compile(r"\b[A-Z][a-z]?[A-Z][A-Za-z]{1,4}\b")


class Ranker:
    def __init__(self, index: Index, labels: Sequence[str]) -> None:
        """`labels` are the names of the index's documents."""
        self.index, self.labels = index, labels
        relative_lengths = index.lengths * len(index.lengths) / max(index.lengths.sum(), 1)
        self._damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative_lengths)
        self._same_document = index.owners[1:] == index.owners[:-1]
        names = [words(label.rpartition(".")[0] or label) for label in labels]
        self._squeezed_names = ["".join(name) for name in names]
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        for at, name in enumerate(names):
            for word in {*name, *(a + b for a, b in pairwise(name))}:
                self._named[word].append(at)

    def rank(self, question: str, limit: int, within: Document | None = None) -> list[Ranked]:
        """The best chunks first, from the document `within` or from all."""
        index = self.index
        if not len(index.lengths):
            return []
        scores = np.zeros(len(index.lengths))
        odds = self._match_names(question[:_LONGEST_QUESTION])
        found = [(clause, index.find(clause.phrase)) for clause in clauses(question, index.knows)]
        weights = [self._add(clause, hits, scores, odds) for clause, hits in found]
        self._reward_nearness(
            [(it, hits) for it, (clause, hits) in zip(weights, found, strict=True) if clause.essential and it], scores
        )
        if pages := pages_named(question):
            scores[self._on_pages(pages, odds, within)] += _PAGE_NAMED
        if within:
            scores *= np.array([it is within for it in index.documents])[index.owners]
        matching = scores > 0
        # A subject runs on over the end of a page.
        before, after = scores[:-1] * self._same_document, scores[1:] * self._same_document
        scores += _NEIGHBOUR * np.maximum(np.append(0, before), np.append(after, 0))
        numbers = np.flatnonzero(scores)
        best = numbers[np.lexsort((-(scores + odds[index.owners])[numbers], ~matching[numbers]))[:limit]]
        return [Ranked(*index.entry(number), bool(matching[number])) for number in best]

    def coverage(self, question: str) -> float:
        """The share of the question's telling words that occur anywhere."""
        codes = [code(word) for word in query_words(question) if word not in FILLER and not word.isdigit()]
        return float(self.index.knows(codes).mean()) if codes and len(self.index.lengths) else 1.0

    def _add(self, clause: Clause, hits: Hits, scores: Scores, odds: Scores) -> float:
        """Returns how telling the clause is, over all the documents."""
        if not len(hits.places):
            return 0
        index = self.index
        numbers = index.chunks_at(hits.places)
        starts = np.flatnonzero(np.diff(numbers, prepend=-1))
        chunks = numbers[starts]
        owners = index.owners[chunks]
        frequency = np.add.reduceat(_ROLE_WEIGHTS[hits.roles] * np.where(hits.same_accents, 1, _OTHER_ACCENTS), starts)
        present = np.minimum(frequency, 1)
        overall = present.sum() / (len(scores) + 1)
        own = (np.bincount(owners, present, len(odds)) + _SMOOTHING * overall) / (index.sizes + _SMOOTHING)
        rarity = -np.log(own) * clause.weight
        scores[chunks] += rarity[owners] * frequency * (_SATURATION + 1) / (frequency + self._damping[chunks])
        odds -= rarity
        if clause.word:
            odds[owners[chunks == index.firsts[owners]]] -= _FRONT_PAGE * clause.weight * np.log(overall)
        return clause.weight * float(-np.log((hits.same_accents.sum() or len(hits.places)) / index.ends[-1]))

    def _reward_nearness(self, words: list[tuple[float, Hits]], scores: Scores) -> None:
        """A sentence that has nearly all of the question's words beats a page that has them here and there."""
        if len(words) < 2:
            return
        total = sum(weight for weight, _ in words)
        shares = np.zeros(self.index.ends[-1] // _NEAR + 2, np.float32)  # each window is two steps of `_NEAR` words
        for weight, hits in words:
            steps = hits.places[hits.same_accents] // _NEAR
            shares[np.append(steps, steps + 1)] += weight / total
        windows = np.flatnonzero(shares > 0.5)
        best = np.zeros(len(scores))
        middles = np.minimum(windows * _NEAR, self.index.ends[-1] - 1)
        np.maximum.at(best, self.index.chunks_at(middles), shares[windows])
        scores += _NEARNESS * total * best**_NEARLY_ALL * (scores > 0)

    def _match_names(self, question: str) -> Scores:
        said = words(question)
        named = {it: self._named.get(it) for it in {*said, *(a + b for a, b in pairwise(said))} - FILLER}
        for short in map(str.lower, _ABBREVIATION.findall(question)):  # such as "AmEx", whose letters come in order
            letters = re.compile("".join(f"{it}[^{following}]*+" for it, following in pairwise(short)) + ".")
            named[short] = named.get(short) or [at for at, it in enumerate(self._squeezed_names) if letters.match(it)]
        gains = np.zeros(len(self.labels))
        for documents in filter(None, named.values()):
            gains[documents] += _NAME * np.log(len(gains) / len(documents))
        return gains

    def _on_pages(self, pages: set[int], odds: Scores, within: Document | None) -> list[int]:
        """The chunks of those pages in the likeliest document that has pages."""
        for owner in np.argsort(-odds, kind="stable"):
            document = self.index.documents[owner]
            if document.page_sizes and (within is None or within is document):
                if LAST_PAGE in pages and document.chunks:  # the last with any text
                    pages = pages | {document.chunks[-1].section + 1}
                chunks = enumerate(document.chunks, self.index.firsts[owner])
                return [number for number, chunk in chunks if document.sections[chunk.section].page in pages]
        return []
