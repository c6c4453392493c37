"""The words that are selected on a document's pages."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agent.documents.document import Document
from agent.documents.readers import Box
from agent.documents.shelf import Shelf
from agent.errors import DocumentError
from agent.messages import Span
from agent.text import HAN

_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")
_OFF_THE_LINE = 20  # a pointer past the end of a short line is still on that line
_WIDEST_SPACE = 0.03


class Spot(NamedTuple):
    """In fractions of the page."""

    page: int
    x: float
    y: float


class _Word(NamedTuple):
    span: Span
    box: Box
    line: int


class PageSelection:
    """From the word nearest to where a drag began to the word nearest to where it is. Words are found on demand."""

    def __init__(self, document: Document | None) -> None:
        self.ends: tuple[Spot, Spot] | None = None
        self._document = document
        self._words: dict[int, list[_Word]] = {}

    def spans(self) -> dict[int, Span]:
        """By page. Empty until the words at both ends are known."""
        if not self.ends or not self._document or self.wanted(()) is not None:
            return {}
        (first, (start, _)), (last, (_, end)) = sorted((it.page, self._nearest(it)) for it in self.ends)
        spans = {
            page: (start if page == first else 0, end if page == last else len(self._document.sections[page].text))
            for page in range(first, last + 1)
        }
        return {page: span for page, span in spans.items() if span[0] < span[1]}

    def areas(self, page: int, span: Span) -> list[Box]:
        """One for each line."""
        lines: dict[int, Box] = {}
        for word in self._words.get(page, ()):
            if span[0] <= word.span[0] < span[1]:
                lines[word.line] = _around(word.box, lines.get(word.line, word.box))
        return list(lines.values())

    def wanted(self, shown: Sequence[int]) -> int | None:
        """The next page whose words are needed."""
        pages = [it.page for it in self.ends or ()]
        pages += [page for page in shown if pages and min(pages) < page < max(pages)]
        return next((page for page in pages if page not in self._words), None)

    async def load(self, files: Shelf, page: int) -> None:
        assert self._document
        self._words[page] = list(_words(await _boxes(files, self._document, page)))

    def _nearest(self, spot: Spot) -> Span:
        def distance(word: _Word) -> float:
            left, top, right, bottom = word.box
            return max(left - spot.x, spot.x - right, 0) + _OFF_THE_LINE * max(top - spot.y, spot.y - bottom, 0)

        words = self._words[spot.page]
        return min(words, key=distance).span if words else (0, 0)


async def _boxes(files: Shelf, document: Document, page: int) -> list[tuple[Span, Box]]:
    section = document.sections[page]
    spans = [word.span() for word in _WORD.finditer(section.text, 0, section.layer_length)]
    try:
        located = zip(spans, await files.locate(document, page, spans), strict=True)
    except DocumentError:  # the page itself says that it could not be drawn
        return []
    scanned = [((it.start, it.end), Box(*it.box)) for it in section.placed]
    return [(span, box) for span, boxes in located for box in boxes] + scanned


def _words(boxes: list[tuple[Span, Box]]) -> Iterator[_Word]:
    """Each as tall as its line, since a box fits the ink."""
    lines: list[Box] = []
    numbers = []
    for _, box in boxes:
        lines.append(_around(lines.pop(), box) if lines and _continues(lines[-1], box) else box)
        numbers.append(len(lines) - 1)
    for (span, box), line in zip(boxes, numbers, strict=True):
        yield _Word(span, box._replace(top=lines[line].top, bottom=lines[line].bottom), line)


def _continues(line: Box, word: Box) -> bool:
    shared = min(line.bottom, word.bottom) - max(line.top, word.top)
    is_level = shared > min(line.bottom - line.top, word.bottom - word.top) / 2
    return is_level and max(word.left - line.right, line.left - word.right) < _WIDEST_SPACE


def _around(one: Box, other: Box) -> Box:
    return Box(
        min(one.left, other.left), min(one.top, other.top), max(one.right, other.right), max(one.bottom, other.bottom)
    )
