"""Saves an answer with its sources as a document, or a comparison as a table."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from agent.errors import QuireError
from agent.export.markdown import as_markdown
from agent.export.report import Report, report_of
from agent.export.table import as_csv, as_xlsx, rows_of
from agent.files import write_atomically
from agent.messages import Cell, Message, Passage, ToolCall

Writer = Callable[[Report], bytes]


def _as_docx(report: Report) -> bytes:
    from agent.export.word import as_docx  # python-docx is slow to load

    return as_docx(report)


DOCUMENTS: dict[str, Writer] = {".md": as_markdown, ".docx": _as_docx}
_TABLES = {".csv": as_csv, ".xlsx": as_xlsx}
_FAILED_CELL = "Failed"
"""The text of a comparison's cell whose request failed."""


def check_name(path: Path, *, is_comparison: bool) -> None:
    suffixes = [*_TABLES, *DOCUMENTS] if is_comparison else [*DOCUMENTS]
    if path.suffix.lower() not in suffixes:
        what = "A table" if is_comparison else "An answer"
        hint = " The window also saves PDF." * (path.suffix.lower() == ".pdf")
        raise QuireError(f"{what} cannot be saved as {path.name}. End the name in {' or '.join(suffixes)}.{hint}")


def save_answer(
    question: str, reply: Message, passages: Mapping[int, Passage], path: Path, write: Writer | None = None
) -> None:
    """In the format that `path` ends in, unless given a way to `write` another. This blocks."""
    if not write:
        check_name(path, is_comparison=False)
    _protect_existing_file(reply, path)
    save(path, (write or DOCUMENTS[path.suffix.lower()])(report_of(question, reply, passages)))


def save_comparison(reply: Message, passages: Mapping[int, Passage], path: Path) -> None:
    """This blocks."""
    check_name(path, is_comparison=True)
    if write := _TABLES.get(path.suffix.lower()):
        _protect_existing_file(reply, path)
        save(path, write(rows_of(reply, passages)))
    else:
        save_answer("Comparison", reply, passages, path)


def save(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise QuireError(f"{path} could not be saved: {error.strerror}. Choose another place.") from None


def _protect_existing_file(reply: Message, path: Path) -> None:
    """An incomplete `reply` may be saved only under a new name."""
    has_failed_cell = any(reply.text[slice(*cell.span)] == _FAILED_CELL for cell in reply.all(Cell))
    if (not reply.complete or reply.all(ToolCall) or has_failed_cell) and os.path.lexists(path):
        raise QuireError(
            f"The reply is incomplete, so {path} was not replaced. Ask again, or choose another file name."
        )
