"""Turns a question into weighted phrases to look for."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, pairwise
from string import ascii_lowercase
from typing import NamedTuple

import resources
from agent.documents.citations.number_words import number_words
from agent.documents.terms import FILLER, SPELLING_BITS, code, query_words, terms, words
from agent.text import HAN

Phrase = tuple[int, ...]
Vocabulary = Callable[[Sequence[int]], Iterable[bool]]
"""Tells which of some codes occur in the documents."""

_EXACT = 3.0
_PAIR = 0.4
_CHARACTER = 0.5
_CHARACTER_PAIR = 0.7
_GLOSSARY = 0.5
_RESPELT = 0.8
_ASIDE = 0.5
_LONGEST_ENTRY = 6
_MOST_RESPELT = 4
_HAN = re.compile(f"[{HAN}]")
_SENTENCE = re.compile(r"(?<=[?？。])|(?<=[a-z)][.!])\s+(?=[A-Z])|\n")
_FISCAL_YEAR = re.compile(r"\bFY\s?'?(?:20)?(\d\d)\b", re.IGNORECASE)
_QUOTED_OR_CODE = re.compile(
    r"""["“「]([^"“”「」]{3,200})["”」] | (?<![A-Za-z\d])((?=[A-Za-z_./-]{0,40}\d)[A-Za-z\d][A-Za-z\d_./-]{2,60})""",
    re.VERBOSE,
)
# These say how to answer, not what about.
_INSTRUCTION = frozenset(
    """according answer calculate compute decimal describe document explain format mention mentioned question
    response round rounded then""".split()  # noqa: SIM905
)
_BARE_FILLER = frozenset(terms(" ".join(it for it in FILLER if not it.isascii())))  # Vietnamese without accents
_RANGE = r"\d{1,5}(?:\s*(?:[-–~到至]|to|đến)\s*\d{1,5})?"
_PAGES = re.compile(
    rf"""\b(?:pages|pp\.)\s*({_RANGE}(?:(?:,\s*|,?\s+and\s+){_RANGE})*)\b | \b(?:page|p\.|trang)\s*({_RANGE})\b
    | 第\s*({_RANGE}(?:[、和]{_RANGE})*)\s*[页頁]""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELT_PAGE = re.compile(
    r"(?<=\bpage )[a-z-]{1,20}(?=\W*$|\s+(?:of|in|says?)\b)|第[零一二三四五六七八九十百]+[页頁]", re.IGNORECASE
)
_LONGEST_RANGE = 20
_FRONT = re.compile(
    r"""\b(?:the\ cover|(?:cover|first|front|title)\ page|trang\ (?:bìa|đầu)|tác\ giả
    |who\ (?:wrote|published|(?:is|are)\ the\ authors?)|(?:title|date)\ of\ th(?:e|is)\ (?:document|paper|report))\b
    |封面|首[页頁]|作者是""",
    re.IGNORECASE | re.VERBOSE,
)
_BACK = re.compile(
    r"\b(?:(?:last|final|closing)\ page|back\ cover|trang\ cu[ốo]i)\b | 最[后後]一?[页頁] | [末尾][页頁] | 封底",
    re.IGNORECASE | re.VERBOSE,
)
LAST_PAGE = -1


class Clause(NamedTuple):
    phrase: Phrase
    weight: float
    word: str = ""
    """If the phrase is one word of the question."""
    essential: bool = False
    """A sentence that answers the question would have it."""


def clauses(question: str, known: Vocabulary) -> list[Clause]:
    said = query_words(question)
    # Documents give the year alone, and those that do say "FY" would draw every such question.
    question = _FISCAL_YEAR.sub(r"20\1", question) if len(said) == len(words(question)) else " ".join(said)
    skipped = FILLER | _INSTRUCTION
    if question.isascii() and len(_BARE_FILLER.intersection(said)) > 1:
        skipped |= _BARE_FILLER
    skipped = frozenset() if skipped.issuperset(said) else skipped
    asks = "?" in question or "？" in question
    found = []
    for sentence in _SENTENCE.split(question):
        share = _ASIDE if asks and not sentence.endswith(("?", "？")) else 1
        found += [it._replace(weight=it.weight * share) for it in _clauses(sentence, skipped) if it.phrase]
    found += _respelt(found, known)
    return list({it.phrase: it for it in sorted(found, key=lambda it: it.weight)}.values())


def pages_named(question: str) -> set[int]:
    pages = {page for page, name in ((1, _FRONT), (LAST_PAGE, _BACK)) if name.search(question)}
    for listed in _PAGES.findall(question):
        for item in re.findall(_RANGE, "".join(listed), re.IGNORECASE):
            first, *last = map(int, re.findall(r"\d+", item))
            pages.update([first], *(range(first, end + 1)[:_LONGEST_RANGE] for end in last))
    for spelt in _SPELT_PAGE.finditer(question):
        pages.update(value for _, _, value, _ in number_words(spelt[0].lower()))
    return pages


def _clauses(sentence: str, skipped: frozenset[str]) -> Iterator[Clause]:
    said = words(sentence)
    exact = (_phrase(quoted or name) for quoted, name in _QUOTED_OR_CODE.findall(sentence))
    yield from (Clause(phrase, _EXACT, essential=True) for phrase in exact if len(phrase) > 1)
    for word in (it for it in said if it not in skipped):
        yield Clause((code(word),), _CHARACTER if _HAN.match(word) else 1, word, essential=True)
    for a, b in (it for it in pairwise(said) if skipped.isdisjoint(it)):
        is_word = bool(_HAN.match(a) and _HAN.match(b))  # most Chinese words are two characters
        yield Clause((code(a), code(b)), _CHARACTER_PAIR if is_word else _PAIR, essential=is_word)
    terms = _unaccented(tuple(map(code, said)))
    for start in range(len(terms)):
        for end in range(start + 1, start + _LONGEST_ENTRY + 1):
            yield from (Clause(phrase, _GLOSSARY) for phrase in _glossary().get(terms[start:end], ()))


def _respelt(found: list[Clause], known: Vocabulary) -> Iterator[Clause]:
    """For a long word that no document has, the words that are one slip of the finger away."""
    long = [it for it in found if len(it.word) > 5 and it.word.isascii() and it.word.isalpha() and len(it.word) < 25]
    unknown = [it for it, has in zip(long, known([it.phrase[0] for it in long]), strict=True) if not has]
    for clause in unknown[:_MOST_RESPELT]:
        slips = []
        for at in range(1, len(clause.word)):
            head, tail = clause.word[:at], clause.word[at:]
            slips += [head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]]
            slips += [head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])]
        codes = list(map(code, slips))
        yield from (Clause((it,), clause.weight * _RESPELT) for it in compress(codes, known(codes)))


@cache
def _glossary() -> dict[Phrase, list[Phrase]]:
    entries: dict[Phrase, list[Phrase]] = {}
    for line in (resources.ROOT / "vocabulary" / "glossary.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            same, _, needed = (list(filter(None, map(_phrase, it.split(",")))) for it in line.partition(">"))
            for phrase in same:
                entries.setdefault(_unaccented(phrase), []).extend(same + needed)
    return entries


def _phrase(text: str) -> Phrase:
    return tuple(map(code, words(text)))


def _unaccented(phrase: Phrase) -> Phrase:
    return tuple(it >> SPELLING_BITS for it in phrase)
