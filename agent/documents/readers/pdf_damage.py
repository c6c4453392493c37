"""Finds the pages whose content is damaged. PDFium reads as far as it can, and does not say that it stopped early."""

import mmap
import re
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent.documents.readers import PdfSource

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_DEFLATED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
_BLANK_SECTOR = bytes(512)
_LONGEST_HEAD = 1_000  # bytes of the dictionary that describes a stream
_PIECE = 1 << 16


def shows_damage(path: Path, *, encrypted: bool) -> bool:
    """A glance at the whole file, which takes a fiftieth of the time that reading it does."""
    status = path.stat()
    return _shows_damage(path, encrypted, status.st_size, status.st_ctime_ns)


def damaged_pages(source: PdfSource, pages: range, *, encrypted: bool) -> set[int]:
    """As far as pypdf can still find them. This is slow."""
    import pypdf

    with suppress(Exception), source.path.open("rb") as file:
        listed = pypdf.PdfReader(file, password=source.password if encrypted else None).pages
        return {number for number in pages if number < len(listed) and not _is_sound(listed[number])}
    return set()


@lru_cache(4)  # a file is read in many batches
def _shows_damage(path: Path, encrypted: bool, *_stamp: int) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        at = 0
        while stream := _STREAM.search(content, at):
            head = content[max(stream.start() - _LONGEST_HEAD, at) : stream.start()].rpartition(b" obj")[2]
            if (end := content.find(b"endstream", stream.end())) < 0:
                return True
            may_be_text = b"/Image" not in head and b"/Length1" not in head  # the second marks a font
            if content.find(_BLANK_SECTOR, at, end if may_be_text else stream.start()) >= 0:
                return True
            if may_be_text and not encrypted and _DEFLATED.search(head) and not _unpacks(content[stream.end() : end]):
                return True
            at = end
        return content.find(_BLANK_SECTOR, at) >= 0


def _is_sound(page: Any) -> bool:
    with suppress(Exception):
        contents = _entry(page, "/Contents", [])
        streams = [it.get_object() for it in contents] if isinstance(contents, list) else [contents]
        drawn = (it.get_object() for it in _entry(_entry(page, "/Resources", {}), "/XObject", {}).values())
        streams += [it for it in drawn if it.get("/Subtype") == "/Form"]
        # As they are stored, since pypdf's own unpacking also passes over damage.
        packed = (it._data for it in streams if it.get("/Filter") in ("/FlateDecode", ["/FlateDecode"]))
        return all(map(_unpacks, packed)) and not any(_BLANK_SECTOR in it._data for it in streams)
    return False


def _entry(dictionary: Any, key: str, default: Any) -> Any:
    return dictionary[key] if key in dictionary else default  # noqa: SIM401 - get() follows no reference


def _unpacks(packed: bytes) -> bool:
    """Some programs leave out the checksum at the end, or never mark the last block."""
    for start, window in ((0, zlib.MAX_WBITS), (2, -zlib.MAX_WBITS)):
        unpacker = zlib.decompressobj(window)
        try:
            for at in range(start, len(packed), _PIECE):
                unpacker.decompress(packed[at : at + _PIECE])
        except zlib.error:
            return False
        if unpacker.eof:
            return True
    return not packed.strip() or packed.rstrip().endswith(b"\0\0\xff\xff")
