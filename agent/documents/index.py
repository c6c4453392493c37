"""Where each word stands in a set of documents.

It is built in memory from the words that each chunk carries, by one sort. So scores depend on a
chat's own files alone, nothing is left on disk when a file goes, and a locked file's words never
get there. An index does not change: make a new one, which shares what it can with those alive.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from agent.documents.document import Chunk, Document
from agent.documents.terms import SPELLING_BITS

Integers = NDArray[np.int64]

_SEGMENT_TOKENS = 2_000_000
_SPELLING = (1 << SPELLING_BITS) - 1


class Hits(NamedTuple):
    """The places of a phrase, in order."""

    places: Integers
    """Words are numbered through all the documents."""
    roles: NDArray[np.uint8]
    same_accents: NDArray[np.bool_]


class Index:
    def __init__(self, *shelves: Sequence[Document]) -> None:
        """No document may be without chunks. A shelf that other indexes hold too is sorted only once."""
        self.documents = documents = [document for shelf in shelves for document in shelf]
        self._segments = [_segment(group) for shelf in shelves for group in _groups(shelf)]
        self.sizes = np.array([len(it.chunks) for it in documents], np.int64)
        """The chunks of each document. Chunks are numbered through all the documents."""
        self.firsts = np.cumsum(self.sizes) - self.sizes
        self.owners = np.repeat(np.arange(len(documents)), self.sizes)
        self.lengths = np.concatenate([np.zeros(0, np.int64), *(it.lengths for it in self._segments)])
        self.ends = np.cumsum(self.lengths)

    def chunks_at(self, places: Integers) -> Integers:
        """`places` are in order."""
        if len(places) < len(self.ends):  # look the shorter list up in the longer
            return self.ends.searchsorted(places, "right")
        return np.repeat(np.arange(len(self.ends)), np.diff(places.searchsorted(self.ends), prepend=0))

    def entry(self, number: int) -> tuple[Document, Chunk]:
        owner = self.owners[number]
        document = self.documents[owner]
        return document, document.chunks[number - self.firsts[owner]]

    def knows(self, codes: Sequence[int]) -> NDArray[np.bool_]:
        terms = np.array([code >> SPELLING_BITS for code in codes], np.uint32)
        return np.asarray(np.any([segment.has(terms) for segment in self._segments], axis=0))

    def find(self, phrase: Sequence[int]) -> Hits:
        """`phrase` is the codes of words that follow one another."""
        found, offset = [], 0
        for segment in self._segments:
            places = segment.find(phrase)
            same = np.ones(len(places), np.bool_)
            for at, code in enumerate(phrase):
                if code & _SPELLING:  # a word typed without accents matches any
                    same &= segment.codes[places + at] == code
            found.append((places + offset, segment.roles[places], same))
            offset += len(segment.codes)
        return Hits._make(map(np.concatenate, zip(*found, strict=True)))


class _Segment:
    """Some of the documents, so that adding a file to a large library sorts only a part again."""

    def __init__(self, documents: Sequence[Document]) -> None:
        chunks = [chunk for document in documents for chunk in document.chunks]
        self._documents = documents  # or others could take the addresses that it is known by
        self.codes = np.frombuffer(b"".join(chunk.codes for chunk in chunks), np.uint32)
        self.roles = np.frombuffer(b"".join(chunk.roles for chunk in chunks), np.uint8)
        self.lengths = np.array([len(chunk.roles) for chunk in chunks], np.int64)
        # Sorting term and place as one number is many times faster than a stable argsort.
        pairs = (self.codes >> SPELLING_BITS).astype(np.uint64) << 32 | np.arange(len(self.codes), dtype=np.uint64)
        pairs.sort()
        terms = (pairs >> 32).astype(np.uint32)
        starts = np.flatnonzero(np.append(True, terms[1:] != terms[:-1]))
        self._terms, self._bounds = terms[starts], np.append(starts, len(terms))
        self._places = pairs.astype(np.uint32)

    def find(self, phrase: Sequence[int]) -> Integers:
        terms = [code >> SPELLING_BITS for code in phrase]
        rarest, listed = min(enumerate(map(self._listed, terms)), key=lambda it: len(it[1]))
        places = listed.astype(np.int64) - rarest
        for at, term in enumerate(terms):
            if at != rarest:  # every chunk ends in a zero, so wrapping round matches nothing
                places = places[self.codes.take(places + at, mode="wrap") >> SPELLING_BITS == term]
        return places

    def has(self, terms: NDArray[np.uint32]) -> NDArray[np.bool_]:
        return np.equal(self._terms.take(self._terms.searchsorted(terms), mode="clip"), terms)

    def _listed(self, term: int) -> NDArray[np.uint32]:
        at = int(self._terms.searchsorted(np.uint32(term)))
        known = at < len(self._terms) and self._terms[at] == term
        return self._places[self._bounds[at] : self._bounds[at + known]]


_alive: WeakValueDictionary[tuple[int, ...], _Segment] = WeakValueDictionary()


def _segment(documents: Sequence[Document]) -> _Segment:
    key = tuple(map(id, documents))  # not their own ids: a scan keeps that while its pages come in
    segment = _alive[key] = _alive.get(key) or _Segment(documents)
    return segment


def _groups(documents: Sequence[Document]) -> Iterator[Sequence[Document]]:
    start = size = 0
    for end, document in enumerate(documents, 1):
        size += document.tokens
        if size >= _SEGMENT_TOKENS or end == len(documents):
            yield documents[start:end]
            start, size = end, 0
