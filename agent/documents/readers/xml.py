"""XML, as it is written: its tags say what the values mean. It is not parsed, so no entity is expanded."""

import html
import re
from pathlib import Path

from agent.documents.readers.plain import by_lines, decode
from agent.documents.section import Section

_CHARACTER = re.compile(r"&#(\d{1,7}|x[0-9a-fA-F]{1,6});")


def read(path: Path) -> list[Section]:
    return by_lines(_CHARACTER.sub(_readable, decode(path)))


def _readable(reference: re.Match[str]) -> str:
    character = html.unescape(reference[0])
    return reference[0] if character.isascii() else character
