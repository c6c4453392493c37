"""The rules by which a DOCX file numbers its paragraphs."""

from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from agent.documents.readers.damage import parse_integer
from agent.documents.readers.numbering import Counters, Level


def setting(parent: Element | None, *path: str) -> str:
    """The value of the Word element at `path`, or ""."""
    found = None if parent is None else parent.find("/".join(qn(f"w:{name}") for name in path))
    return "" if found is None else found.get(qn("w:val"), "true")


class Numbering:
    def __init__(self, rules: list[Element]) -> None:
        abstract = {it.get(qn("w:abstractNumId")): it for it in rules if it.tag == qn("w:abstractNum")}
        self._lists = {it.get(qn("w:numId")): it for it in rules if it.tag == qn("w:num")}
        self._levels = {key: list(map(_level, rule.findall(qn("w:lvl")))) for key, rule in abstract.items()}
        self._counters = Counters()
        self._seen: set[str] = set()

    def next_label(self, list_id: str, level: int) -> str:
        instance = self._lists.get(list_id)
        family = setting(instance, "abstractNumId")
        levels = self._levels.get(family, [])
        if levels and (start := setting(instance, "lvlOverride", "startOverride")):
            levels = [levels[0]._replace(start=parse_integer(start)), *levels[1:]]
            if list_id not in self._seen:
                self._counters.restart(family)
        self._seen.add(list_id)
        return self._counters.next_label(family, levels, level)


def _level(rule: Element) -> Level:
    return Level(parse_integer(setting(rule, "start") or 1), setting(rule, "numFmt"), setting(rule, "lvlText"))
