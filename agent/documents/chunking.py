"""Cuts sections into the chunks that are searched and cited."""

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec.structs import replace

from agent.documents.document import Chunk, Role
from agent.documents.section import Section
from agent.documents.terms import code, words
from agent.messages import Passage, Span
from agent.tokens import count_tokens

_PAGE_TOKENS = 1_500  # a page stays whole where it can, which keeps a table with its title and units
_PROSE_TOKENS = 400
_LABEL_TOKENS = 24  # what naming a passage adds to the prompt
_TITLE_LINES = 5
_LONGEST_HEADING = 70
_HEADING = re.compile(r"[^。，|]*[^.,;。，；|]")
_RANGE = re.compile(r"\b(?:lines?|rows?) [\d-]+$|^[\d:-]+$")  # a place, and no title
_ROW = re.compile(r"(\D{3,90}+)(?:[\d,.]++[\s$€£¥%()|—–-]*+){2,}+$")
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"[.!?:。！？]\s*\n", r"\n", r"[.!?]\s|[。！？]", r"\s|[，、；]")))


def chunk_sections(sections: Sequence[Section], first: int = 0) -> list[Chunk]:
    chunks = []
    for at, section in enumerate(sections, first):
        limit = _PAGE_TOKENS if section.page or section.whole else _PROSE_TOKENS
        for start, end, tokens in _split(section.text, 0, len(section.text), limit):
            codes, roles = array("I"), bytearray()
            for role, text in groupby(_roles(section, start, end), itemgetter(0)):
                codes.extend(map(code, words("\n".join(line for _, line in text))))
                roles += bytes([role]) * (len(codes) - len(roles))
            codes.append(0)
            chunks.append(Chunk(at, start, end, tokens + _LABEL_TOKENS, codes.tobytes(), bytes(roles) + b"\0"))
    return chunks


def pieces(passage: Passage, tokens: int) -> Iterator[Passage]:
    """All of a passage, in as few passages as keep each within `tokens`."""
    if passage.tokens <= tokens:
        yield passage
        return
    for start, end, size in _split(passage.text, 0, len(passage.text), max(tokens - _LABEL_TOKENS, _LABEL_TOKENS)):
        text, offset = passage.text[start:end], passage.start
        yield replace(passage, text=text, start=offset + start, end=offset + end, tokens=size + _LABEL_TOKENS)


def _roles(section: Section, start: int, end: int) -> Iterator[tuple[Role, str]]:
    """What each line is, going by its shape: fonts are slow to ask for, and scans and plain text have none."""
    yield Role.TITLE, _RANGE.sub("", section.heading)
    opens_page = bool(section.page) and not section.text[:start].strip()
    for at, line in enumerate(section.text[start:end].split("\n")):
        line = line.strip()
        if row := _ROW.match(line):
            yield Role.ROW_LABEL, row[1]
            yield Role.BODY, line[row.end(1) :]
        elif len(line) < _LONGEST_HEADING and _HEADING.fullmatch(line) and not line[0].islower():
            yield Role.TITLE if opens_page and at < _TITLE_LINES else Role.HEADING, line
        else:
            yield Role.BODY, line


def _split(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int, int]]:
    """Pieces of about equal size, each within `limit` tokens, broken at the most natural place."""
    start, end = _trim(text, start, end)
    if start >= end:
        return
    tokens = count_tokens(text[start:end])
    if tokens <= limit:
        yield start, end, tokens
        return
    size = math.ceil((end - start) / math.ceil(tokens / (limit * 0.8)))
    while start < end:
        cut = end if end - start <= size * 1.2 else _break_near(text, start + size, size // 4)
        yield from _split(text, start, cut, limit)
        start = cut


def _break_near(text: str, target: int, reach: int) -> int:
    for pattern in _BREAKS:
        if breaks := [match.end() for match in pattern.finditer(text, target - reach, target + reach * 3 // 4)]:
            return min(breaks, key=lambda at: abs(at - target))
    return target


def _trim(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
