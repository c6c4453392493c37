"""Cuts out the headers, footers and page numbers that run through a document, all but the first of each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from agent.documents.section import Placed, Section
from agent.messages import Span

_FEWEST_PAGES = 3
_MANY_PAGES = 8  # a title that continues over fewer, such as a statement's, tells what its pages are
_FRONT_MATTER = 40  # a number that is further from the page's own is more likely an invoice's
_NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)")


class Page(NamedTuple):
    section: Section
    margins: tuple[Span, ...] = ()
    """Its lines that stand apart at the top and the bottom."""
    scanned: bool = False
    """It shows text that is not in its text layer, or may."""


def margin_spans(text: str, head: int, foot: int) -> tuple[Span, ...]:
    """Of the first `head` and the last `foot` lines, each with the line break on its inner side."""
    lines = text.split("\n")
    if head + foot >= len(lines):
        return ()
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    return (
        *((starts[at], starts[at + 1]) for at in range(head)),
        *((starts[at] - 1, starts[at + 1] - 1) for at in range(len(lines) - foot, len(lines))),
    )


def without_running_lines(pages: Sequence[Page]) -> list[Section]:
    places: dict[tuple[str, int | None], dict[int, Span]] = defaultdict(dict)
    for at, page in enumerate(pages):
        for start, end in page.margins:
            for likeness in _likenesses(page.section.text[start:end].strip(), at):
                places[likeness][at] = start, end
    running: dict[int, set[Span]] = defaultdict(set)
    for (line, _), spans in places.items():
        if _runs(list(spans), len(pages), is_bare=not any(map(str.isalnum, line))):
            for at, span in list(spans.items())[1:]:
                running[at].add(span)
    return [_cut(page.section, sorted(running[at])) for at, page in enumerate(pages)]


def _likenesses(line: str, page: int) -> Iterator[tuple[str, int | None]]:
    """What the line would share with its like on other pages: all of it, or all but a number that counts them."""
    yield line, None
    for number in _NUMBER.finditer(line):
        offset = int(number[0]) - page
        if abs(offset) <= _FRONT_MATTER or number[0] == line:
            yield f"{line[: number.start()]}#{line[number.end() :]}", offset


def _runs(pages: list[int], count: int, is_bare: bool) -> bool:
    throughout = pages[-1] - pages[0] + 1 >= count * 0.7 and len(pages) >= count / 3  # perhaps on every other page
    return len(pages) >= _MANY_PAGES or (len(pages) >= _FEWEST_PAGES and (throughout or is_bare))


def _cut(section: Section, spans: list[Span]) -> Section:
    text = section.text
    for start, end in reversed(spans):
        text = text[:start] + text[end:]
    shift = len(section.text) - len(text)  # what is placed comes after the text layer
    placed = tuple(Placed(it.start - shift, it.end - shift, it.box) for it in section.placed)
    return replace(section, text=text, omitted=tuple(spans), placed=placed)


def before_cutting(section: Section, start: int, end: int) -> Iterator[Span]:
    """The spans of the text layer that a span of the section's text was."""
    for first, last in section.omitted:
        if start < first:
            yield start, min(end, first)
        if end <= first:
            return
        start, end = max(start, first) + last - first, end + last - first
    yield start, end
