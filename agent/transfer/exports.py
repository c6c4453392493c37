"""Finds the conversations in an export's files, and reads them one at a time. Everything here blocks."""

import errno
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from agent.files import cause_of
from agent.transfer.job import Job, TransferError

_LISTS = re.compile(r"(?:^|/)conversations(?:[-_]\d+)?\.json$")
_BETWEEN = re.compile(r"[\s,]*")
_PIECE = 1 << 20
_LONGEST = 100_000_000  # characters of one conversation
_MOST_BYTES = 20 * 10**9


def entries(path: Path, job: Job) -> Iterator[object]:
    try:
        if not zipfile.is_zipfile(path) and path.suffix.lower() != ".zip":
            _begin(path, path.stat().st_size, job)
            with path.open("rb") as file:
                yield from items(file, job)
            return
        with zipfile.ZipFile(path) as archive:
            members = [it for it in archive.infolist() if _LISTS.search(it.filename)]
            if not members:
                raise TransferError(
                    f"{path.name} has no conversations.json. If it holds other ZIP files, unpack it and choose those."
                )
            if any(it.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for it in members):
                raise TransferError(f"{path.name} is packed in an unusual way. Unpack it, and choose the JSON files.")
            _begin(path, sum(it.file_size for it in members), job)
            for member in members:
                with archive.open(member) as packed:
                    yield from items(packed, job)
    except (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        if isinstance(error, OSError) and error.errno != errno.EINVAL:  # as a seek to a damaged offset is
            reason = cause_of(error)
            raise TransferError(f"{path} cannot be read. {reason}") from None
        raise TransferError(
            f"{path.name} is damaged, or is not an export from ChatGPT or Claude, so nothing was imported. "
            "Choose the ZIP as you downloaded it, or its conversations.json."
        ) from None


def items(file: IO[bytes], job: Job) -> Iterator[object]:
    """The objects of a JSON array that may be larger than memory. Raises `ValueError`.

    Python's own decoder takes half of an emoji, which exports contain and streaming parsers refuse.
    """
    text, decoder = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace"), json.JSONDecoder()
    held, at = text.read(_PIECE).lstrip(), 1
    job.advance(len(held))
    if not held.startswith("["):
        raise ValueError("not a list")
    while True:
        at = between.end() if (between := _BETWEEN.match(held, at)) else at
        if held.startswith("]", at):
            text.read(_PIECE)  # a ZIP's checksum is compared at the end
            return
        try:
            item, at = decoder.raw_decode(held, at)
        except json.JSONDecodeError:
            if len(held) - at > _LONGEST or not (more := text.read(max(_PIECE, len(held) - at))):
                raise
            held, at = held[at:] + more, 0
            job.advance(len(more))
        else:
            yield item


def _begin(path: Path, size: int, job: Job) -> None:
    if size > _MOST_BYTES:
        raise TransferError(f"{path.name} holds more than {_MOST_BYTES // 10**9} GB of text. Import it in parts.")
    job.begin("Reading the export", size)
