"""JSON and YAML. They are not parsed, so every number stays as written and a broken file still reads."""

import json
import re
from pathlib import Path

from agent.documents.readers.plain import by_lines, decode
from agent.documents.section import Section

_ESCAPE = re.compile(r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\/")
_NEEDS_ESCAPE = re.compile(r'["\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]')


def read(path: Path) -> list[Section]:
    return by_lines(_ESCAPE.sub(_readable, decode(path)))


def _readable(escape: re.Match[str]) -> str:
    character: str = json.loads(f'"{escape[0]}"')
    return escape[0] if _NEEDS_ESCAPE.match(character) else character
