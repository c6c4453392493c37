"""The engine's words in the user's language.

The engine writes English, because its words are stored, sent to the model and printed. So a finished sentence is
matched against the templates that were gathered from the engine's source, and its values go into their translation.
"""

import re
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication

from agent.messages import Passage
from agent.storage.persona import Persona
from desktop.words import FOLDER, language, number, tr

_LONGEST = 4_000
_DEEPEST = 3
_MOST_SENTENCES = 4  # in one template
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_BREAK = re.compile(r"((?<=[.!?]) +|\n| · |, and )")
_COUNT = re.compile(r"\d{1,3}(,?\d{3}){0,5}")
_OWN_WORDS = re.compile(
    "amount|busy|doubted|error|failures2?|how_to_get|kind|limits|page_list|problem|reason|refusal|share|told|turns|unread"
)
"""The placeholders that can hold more of the engine's words. Any other holds a name or someone's text, and is kept."""


class _Template(NamedTuple):
    source: str
    literals: list[str]
    names: list[str]

    @property
    def wraps(self) -> bool:
        """Whether it adds to the end of another message."""
        return not self.literals[0] and bool(_OWN_WORDS.fullmatch(self.names[0]))

    def values_in(self, text: str) -> dict[str, str] | None:
        """Each value ends where the next literal first appears, so nothing is tried twice."""
        if not self.names:
            return {} if text == self.literals[0] else None
        first, *middle, last = self.literals
        if not (text.startswith(first) and text[len(first) :].endswith(last)):
            return None
        rest, found = text[len(first) : len(text) - len(last)], []
        for literal in middle:
            value, seen, rest = rest.partition(literal) if literal else ("", "adjacent", rest)
            if not seen:
                return None
            found.append(value)
        values = dict(zip(self.names, [*found, rest], strict=True))
        swallows_more = not (first or self.wraps) and (" · " in text or _BREAK.search(values[self.names[0]]))
        return None if swallows_more or not _COUNT.fullmatch(values.get("n", "0")) else values


def told(words: object) -> str:
    """An error, a notice or a status of the engine's. Never pass it what a user, a document or a model wrote."""
    text = str(words)
    return text if language() == "en" or len(text) > _LONGEST else _translated(text, _DEEPEST)


def place_of(passage: Passage) -> str:
    return tr("{file}, p. {page}", file=passage.file, page=str(passage.page)) if passage.page else passage.place


def as_shown(persona: Persona) -> Persona:
    """An assistant that came with Quire has its name and description translated, until the user changes them."""
    name, about = (QCoreApplication.translate("assistants", it, persona.id) for it in (persona.name, persona.about))
    return replace(persona, name=name, about=about)


def _translated(text: str, depth: int) -> str:
    if whole := _matched(text, depth):
        return whole
    pieces, done, at = _BREAK.split(text), [], 0  # sentences, with the breaks between them
    while at < len(pieces):
        ends = range(min(at + 2 * _MOST_SENTENCES - 1, len(pieces)), at, -2)
        runs = ((end, _matched("".join(pieces[at:end]), depth)) for end in ends)
        end, words = next((run for run in runs if run[1]), (at + 1, pieces[at]))
        done += [words, *(_matched(it.strip(), 0) or it for it in pieces[end : end + 1])]
        at = end + 1
    return "".join(done)


def _matched(text: str, depth: int) -> str:
    for template in _templates() if text else ():
        if (values := template.values_in(text)) is not None:
            values = {name: _value(name, it, depth) for name, it in values.items()}
            return QCoreApplication.translate("engine", template.source).format_map(values)
    return ""


def _value(name: str, text: str, depth: int) -> str:
    if "," in text and _COUNT.fullmatch(text):
        return number(int(text.replace(",", "")))
    if depth and text.startswith(" "):  # a sentence that the engine may add
        return " " + _translated(text[1:], depth - 1)
    return _translated(text, depth - 1) if depth and _OWN_WORDS.fullmatch(name) else text


@cache
def _templates() -> list[_Template]:
    """Those that say most come first. A compiled catalogue cannot be listed, so they are read from a source one."""
    from xml.etree import ElementTree

    sources = ElementTree.parse(FOLDER / "quire_vi.ts").iterfind("context[name='engine']/message/source")
    templates = []
    for source in (it.text or "" for it in sources):
        for wording in {source.replace("(s)", ending) for ending in ("", "s")}:
            parts = _PLACEHOLDER.split(wording)
            templates.append(_Template(source, parts[::2], parts[1::2]))
    return sorted(templates, key=lambda it: (it.wraps, sum(map(len, it.literals)), "n" in it.names), reverse=True)
