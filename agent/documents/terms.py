"""Search terms for English, Chinese and Vietnamese, with no dictionary to set up.

Words lose their case, accents and English endings. Each Chinese character is a term, in its simplified
form. Words of several characters or syllables are matched by asking for neighbouring terms as phrases.
"""

import re
import threading
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from zlib import crc32

import Stemmer

from agent.text import HAN

SPELLING_BITS = 6
"""The low bits of a code tell how its term was accented."""

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNSEEN = re.compile("[\u00ad\u200b-\u200d]")
_GROUPING = re.compile(r"[,.](?<=\d.)(?=\d{3}(?!\d))")
_WORD = re.compile(rf"[^\W\d_{HAN}]+|\d+|[{HAN}]")
FILLER = frozenset(
    """a about an and any are as at be been but by can could did do does for from give had has have how i if
    in is it its me much many my of on or our please s should so tell than that the their there these they
    this those to was we were what when where which who whom whose why will with would you your
    的 了 是 吗 呢 哪 什 么 谁 请 嗎 麼 誰 請
    là gì của có ở nào bao nhiêu ai và các những được""".split()  # noqa: SIM905
)
_HAN = re.compile(f"[{HAN}]")
_MOST_WORDS = 120
_local = threading.local()  # a stemmer must not be shared between threads


def words(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text))
    return _WORD.findall(_GROUPING.sub("", text.casefold()))


def terms(text: str) -> list[str]:
    return [term for term, _ in map(_analyse, words(text))]


@lru_cache(1 << 16)
def code(word: str) -> int:
    """32 bits that stand for a word in the index: a hash of its term, then one of its accents."""
    term, accents = _analyse(word)
    spelling = accents and 1 + crc32(accents.encode()) % ((1 << SPELLING_BITS) - 1)
    return (crc32(term.encode()) >> SPELLING_BITS or 1) << SPELLING_BITS | (spelling or 0)


def query_words(query: str) -> list[str]:
    found = words(query)
    if len(found) > _MOST_WORDS:  # after pasted text, the question is at one end or the other
        return found[: _MOST_WORDS // 2] + found[-_MOST_WORDS // 2 :]
    return found


def query_phrases(query: str) -> list[str]:
    """What to look for: each telling word, and each pair of neighbours."""
    found = query_words(query)
    telling = [word for word in found if word not in FILLER] or found
    pairs = [f"{a} {b}" for a, b in pairwise(found) if a not in FILLER and b not in FILLER]
    return list(dict.fromkeys(filter(None, (" ".join(terms(phrase)) for phrase in telling + pairs))))


@lru_cache(1 << 16)
def _analyse(word: str) -> tuple[str, str]:
    """The term, and the accents that it lost. Their order is left out, since "hòa" is also written "hoà"."""
    accents = ""
    if not word.isascii():
        apart = unicodedata.normalize("NFD", word)
        accents = "".join(sorted(_ACCENTS.findall(apart))) + "đ" * ("đ" in word)
        word = _ACCENTS.sub("", apart).replace("đ", "d")
        word = _simplifier()(word) if _HAN.match(word) else word
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english", 0)
    return _local.stemmer.stemWord(word), accents


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
