"""Plain text and source code."""

import re
import unicodedata
from pathlib import Path

import chardet

from agent.documents.section import Section
from agent.errors import DocumentError

# What people save English, Chinese and Vietnamese in. A longer list only adds wrong guesses.
_ENCODINGS = ("ascii", "gb18030", "big5", "cp1252", "cp1258")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_TERMINAL_CODES = re.compile(rb"\x1b\[[\d;]*[mK]")
_DECLARATION = re.compile(rb"<(meta[^<>]+charset|\?xml[^<>]+encoding)\s*=", re.IGNORECASE)
_SECTION = re.compile(r"(?s).{1,6000}\Z|.{3000,6000}\n\n|.{3000,6000}\n|.{3000,6000}[\s。]|.{3000,6000},|.{6000}")


def decode(path: Path) -> str:
    return decode_bytes(path.read_bytes())


def decode_bytes(data: bytes) -> str:
    """HTML and XML may declare any encoding."""
    data = _TERMINAL_CODES.sub(b"", data)
    encoding = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=None if _DECLARATION.search(data, 0, 4096) else _UNICODE + _ENCODINGS,
        prefer_superset=True,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise DocumentError(
            "It does not look like text, or has damaged characters. Open it in an editor and save it as UTF-8."
        )
    return as_text(data, encoding, "replace")


def as_text(data: bytes, encoding: str, errors: str = "strict") -> str:
    """With one kind of line end, and with the accents that Windows-1258 keeps apart joined to their letters."""
    text = data.decode(encoding, errors).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text) if encoding.endswith("1258") else text


def parts(text: str, heading: str = "", level: int = 0) -> list[Section]:
    """Sections of about two pages, so that the model can ask for long text piece by piece."""
    return [Section(part, heading=heading, level=level) for part in _SECTION.findall(text)]


def numbered(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first}-{last}"


def by_lines(text: str) -> list[Section]:
    sections, line = [], 1
    for part in _SECTION.findall(text):
        sections.append(Section(part, heading=numbered("line", line, line + part.rstrip("\n").count("\n"))))
        line += part.count("\n")
    return sections


def read(path: Path) -> list[Section]:
    return by_lines(decode(path))
