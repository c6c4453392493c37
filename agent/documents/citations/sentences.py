"""Splits text into what can be highlighted or checked: sentences, headings and table rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from agent.documents.terms import query_phrases, terms
from agent.messages import Span

_STOP = re.compile(r"""[。！？]++[”’」』）]*+|(?<![.!?])[.!?]++["”’)*]*+(?=\s++[^a-z]|\s*+\Z|\[\d)""")
_ABBREVIATION = re.compile(
    r"""\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|[Nn]os?|Co|Corp|Inc|Ltd|St|Fig|Eq|Sec|Art|Vol|vs|al|pp?|e\.g|i\.e|[Aa]pprox|ca|est
    |Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|T[PpS]|ThS|P?GS)\Z""",
    re.VERBOSE,
)
_ROW_END = re.compile(r"(?:\d[%)]*|[|—–-])\s*$")


def sentence_ends(text: str) -> Iterator[int]:
    for stop in _STOP.finditer(text):
        if stop[0] != "." or not _ABBREVIATION.search(text, max(stop.start() - 7, 0), stop.start()):
            yield stop.end()


def sentences(text: str) -> list[Span]:
    lines = text.split("\n")
    full_width = sorted(map(len, lines))[len(lines) * 9 // 10]
    cuts = {0, len(text), *sentence_ends(text)}
    position = 0
    for line, following in pairwise(lines):
        position += len(line) + 1
        # A PDF breaks every line, so a break ends a sentence only where the text does not run on.
        runs_on = following[:1].islower() or (len(line) > full_width * 0.7 and not _ROW_END.search(line[-20:]))
        if not line.strip() or not following.strip() or following[0] in "#|•-*" or not runs_on:
            cuts.add(position)
    spans = []
    for start, end in pairwise(sorted(cuts)):
        if stripped := text[start:end].strip():
            start = text.index(stripped, start)
            spans.append((start, start + len(stripped)))
    return spans


class Candidates:
    """Sentences that statements are compared with."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._terms = [f" {' '.join(terms(text))} " for text in texts]

    def likeness(self, statement: str) -> list[float]:
        """How much of `statement` each says. A word that few of them have counts for more."""
        wanted = [f" {phrase} " for phrase in query_phrases(statement)]
        shared = [[phrase for phrase in wanted if phrase in said] for said in self._terms]
        spread = Counter(phrase for phrases in shared for phrase in phrases)
        return [sum(spread[phrase] ** -0.5 for phrase in phrases) for phrases in shared]


def closest_sentence(texts: Sequence[str], statement: str) -> tuple[int, Span]:
    """Which text has the sentence most like `statement`, and where. If none is like it, all of the first."""
    places = [(at, span) for at, text in enumerate(texts) for span in sentences(text)]
    scores = Candidates([texts[at][start:end] for at, (start, end) in places]).likeness(statement)
    return places[scores.index(max(scores))] if any(scores) else (0, (0, len(texts[0])))
