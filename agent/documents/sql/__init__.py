"""Attached tables as a database. It lives in a worker process; this file holds what both sides share."""

from pathlib import Path
from typing import NamedTuple

TABLE_READERS = ("delimited", "workbook")


class Source(NamedTuple):
    label: str
    reader: str
    path: Path
    document: str = ""
    """Tells a file from its earlier versions, which may still be loaded."""


class Answer(NamedTuple):
    text: str
    """The schema, an error, or what must be known to trust the rows."""
    rows: tuple[tuple[str, ...], ...] = ()
    """The header first."""
    rows_left_out: int = 0
    failed: bool = False


def answer(sources: tuple[Source, ...], query: str) -> Answer:
    """The worker's job."""
    from agent.documents.sql.database import database_of

    return database_of(sources).answer(query)
