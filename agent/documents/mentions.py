"""`@name` in a question, which narrows it to that file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from agent.documents.readers import find_reader
from agent.documents.retrieval import Selection
from agent.documents.shelf import Labelled, Shelf
from agent.messages import AttachedFile
from agent.text import HAN

# The patterns with Chinese in them are slow to compile, so that waits for the first @.
_LETTER = rf"[^\W{HAN}]"  # Chinese puts no space before or after a name
_AT = rf"(?<!{_LETTER})(?<!/)[@＠](?!\s)"
_GOES_ON = rf"[.-]?{_LETTER}"
_FILE_NAME = re.compile(r"[^\s@＠]{1,200}\.[a-z0-9]{1,8}")


class Mentions(NamedTuple):
    labels: set[str]
    unknown: list[str]
    """What looks like a file's name, and is that of none."""
    rest: str
    """The question without the names."""


def after_marks(text: str) -> list[int]:
    """The place after each @ that is not that of an e-mail address or a link."""
    return [it.end() for it in re.finditer(_AT, text)] if "@" in text or "＠" in text else []


def mentions(question: str, labels: Iterable[str]) -> Mentions:
    """A name may lack its folder or its extension, and be in any case. The longest that fits is meant."""
    if not after_marks(question):
        return Mentions(set(), [], question)
    text, names = unicodedata.normalize("NFC", question), _names(labels)
    goes_on = re.compile(_GOES_ON).match
    lengths = sorted(set(map(len, names)), reverse=True)
    found, unknown, rest, done = set[str](), [], [], 0
    for at in after_marks(text):
        if at <= done:  # a name may hold an @ itself
            continue
        ends = (at + it for it in lengths if _folded(text[at : at + it]) in names and not goes_on(text, at + it))
        if end := next(ends, 0):
            found |= names[_folded(text[at:end])]
            rest.append(text[done : at - 1])
            done = end
        elif (name := _FILE_NAME.match(text, at)) and find_reader(PurePosixPath(name[0])):
            unknown.append(name[0])
    return Mentions(found, unknown, " ".join([*rest, text[done:]]).strip())


class Narrowed(Shelf):
    """For one question, a shelf as if it held only some of its files. All else is shared with the whole."""

    def __init__(self, whole: Shelf, labels: set[str]) -> None:
        vars(self).update(vars(whole), _indexed=None)
        self._labels = labels

    @property
    def all(self) -> list[AttachedFile]:
        return [file for file in super().all if file.label in self._labels]

    @property
    def ready(self) -> list[AttachedFile]:
        return [file for file in super().ready if file.label in self._labels]

    async def select(
        self, query: str, budget: int, only: AttachedFile | None = None, also: Sequence[str] = ()
    ) -> Selection:
        return await super().select(self._unnamed(query), budget, only, [self._unnamed(it) for it in also])

    async def coverage(self, question: str) -> float:
        return await super().coverage(self._unnamed(question))

    def _unnamed(self, query: str) -> str:
        """A name says where to search, and not what for."""
        return mentions(query, self._labels).rest

    def _shelves(self) -> list[Labelled]:
        return [self.texts(self.ready)]


def _names(labels: Iterable[str]) -> dict[str, set[str]]:
    whole, short = defaultdict(set), defaultdict(set)
    for label in labels:
        path = PurePosixPath(name := _folded(label))
        whole[name].add(label)
        for part in filter(None, (path.name, path.stem)):
            short[part].add(label)
    return {**short, **whole}


def _folded(name: str) -> str:
    """Of the same length as its composed form."""
    return unicodedata.normalize("NFC", name).replace("İ", "i").lower()
