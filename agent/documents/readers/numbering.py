"""The numbers that a word processor puts before list items and clauses. Its files hold only the rules for them."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))
_HAN = "〇一二三四五六七八九"


class Level(NamedTuple):
    start: int
    style: str
    """By Word's name for it, such as "lowerRoman"."""
    pattern: str
    """Such as "%1.%2", for the numbers of the first two levels."""


class Counters:
    def __init__(self) -> None:
        self._counts: dict[Hashable, list[int]] = {}

    def restart(self, family: Hashable) -> None:
        self._counts.pop(family, None)

    def next_label(self, family: Hashable, levels: Sequence[Level], level: int) -> str:
        """Call once for each numbered paragraph, in order."""
        if not 0 <= level < len(levels):
            return ""
        counts = self._counts[family] = self._counts.get(family, [])[: level + 1]
        if len(counts) > level:
            counts[-1] += 1
        counts += [it.start for it in levels[len(counts) : level + 1]]
        if levels[level].style == "bullet":
            return "-"
        spelt = {str(at + 1): _spell(count, levels[at].style) for at, count in enumerate(counts)}
        return re.sub(r"%(\d)", lambda slot: spelt.get(slot[1], ""), levels[level].pattern)


def _spell(number: int, style: str) -> str:
    if not 0 < number < 400:
        return str(number)
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style.endswith("Roman"):
        text = ""
        for value, letters in _ROMAN:
            text, number = text + letters * (number // value), number % value
    elif "Counting" in style and number < 100:
        tens, ones = divmod(number, 10)
        text = _HAN[tens] * (tens > 1) + "十" * (tens > 0) + _HAN[ones] * (ones > 0)
    else:
        text = str(number)
    return text.upper() if style.startswith("upper") else text
