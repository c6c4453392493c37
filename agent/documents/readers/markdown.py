"""Markdown, in sections by heading."""

import re
from pathlib import Path

from agent.documents.readers.plain import decode, parts
from agent.documents.section import Section
from agent.text import one_line

_FENCE_OR_HEADING = re.compile(
    r"^ {0,3}(?P<fence>`{3,}(?!.*`)|~{3,})|^(?P<marks>#{1,6})[ \t]+(?P<title>.+)", re.MULTILINE
)


def read(path: Path) -> list[Section]:
    return by_heading(decode(path))


def by_heading(text: str) -> list[Section]:
    sections: list[Section] = []
    start, heading, level, fence, body_start = 0, "", 0, "", 0
    for match in _FENCE_OR_HEADING.finditer(text):
        if match["fence"]:
            if match["fence"].startswith(fence):
                fence = "" if fence else match["fence"]
        elif not fence:
            # A heading with nothing under it stays with the next one.
            if text[body_start : match.start()].strip():
                sections += parts(text[start : match.start()], heading, level)
                start = match.start()
            heading, level = one_line(match["title"].rstrip("# \t"), 80), len(match["marks"]) - 1
            body_start = match.end()
    return sections + parts(text[start:], heading, level)
