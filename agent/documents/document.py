"""A file after reading: its sections of text, cut into searchable chunks."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from agent.documents.section import Section
from agent.messages import Passage, Value
from agent.text import counted, page_list, some


class Role(IntEnum):
    BODY = 0
    ROW_LABEL = 1
    HEADING = 2
    TITLE = 3


class Chunk(Value, frozen=True):
    section: int
    start: int
    end: int
    tokens: int
    codes: bytes
    """Its words in order, as `terms.code` gives them, and then a zero, which no phrase can span."""
    roles: bytes
    """For each code, its `Role`."""


class OutlineEntry(NamedTuple):
    title: str
    level: int
    section: int


class Document(Value, frozen=True):
    id: str
    sections: tuple[Section, ...]
    chunks: tuple[Chunk, ...]
    tokens: int
    page_sizes: tuple[tuple[float, float], ...] = ()
    """In points, as shown, so after rotation. Empty for a format without pages."""
    locked: bool = False
    screening_version: int = 0
    """The version of the credential check that it has passed, or 0, so that a cached document is checked once."""

    @property
    def extent(self) -> str:
        noun = "page" if self.page_sizes else "slide" if self.sections[0].heading.startswith("slide ") else "section"
        return counted(len(self.sections), noun)

    @property
    def reader(self) -> str:
        return reader_of(self.id)

    @property
    def unread_pages(self) -> tuple[int, ...]:
        return tuple(section.page for section in self.sections if section.unread and section.page)

    @property
    def remarks(self) -> tuple[str, ...]:
        """What else the user should know was not read, or may have been read wrongly."""
        unread = [it.heading for it in self.sections if it.unread and not it.page]
        unsure = [it for it in self.sections if it.unsure]
        doubted = page_list(it.page or 0 for it in unsure) if self.page_sizes else some(it.heading for it in unsure)
        remarks = [f"not read: {some(unread)}."] if unread else []
        return (*remarks, *[f"read with low confidence: {doubted}."] * bool(unsure))

    def passage(self, chunk: Chunk, label: str) -> Passage:
        section = self.sections[chunk.section]
        return Passage(
            document=self.id,
            file=label,
            section=chunk.section,
            start=chunk.start,
            end=chunk.end,
            text=section.text[chunk.start : chunk.end],
            tokens=chunk.tokens,
            page=section.page,
            heading=section.heading,
            locked=self.locked,
        )


class Ranked(NamedTuple):
    document: Document
    chunk: Chunk
    matches: bool
    """If not, it only adjoins a chunk that does."""


def reader_of(document_id: str) -> str:
    return document_id.rpartition(".")[2]


def headings(sections: Iterable[Section]) -> list[OutlineEntry]:
    """An outline from the text alone: each section's heading, or its first line."""
    return [
        OutlineEntry(section.heading or section.text.strip().partition("\n")[0][:60], section.level, at)
        for at, section in enumerate(sections)
        if section.text.strip()
    ]
