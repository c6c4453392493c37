"""Tells a text layer that does not say what its page shows, because a font maps its shapes to the wrong characters."""

import re

_SAMPLE = 800
_FEWEST_WORDS = 12
_NO_CHARACTER = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_HIGH_BYTE = re.compile("[\xa1-\xff]")
_IDEOGRAPH = re.compile("[\u3400-\u9fff]")
_LATIN_WORD = re.compile(r"(?<!\S)(?=\S*[^\W\d_]\S*[^\W\d_])[!-\u024f\u1e00-\u2122]{3,}(?!\S)")
_MISSPELT = re.compile(
    r"[a-zA-Z][¡-¬¯±µ-¹¼-¾×÷]|[§¨©ª«¬®µ¶¸¹][a-zà-ÿ]|[a-z][À-Þ]"  # TCVN3 fonts, and UTF-8 taken for Latin-1
    r"|[aeouyöô][ùøûõïåáàâãä]|[AEOUYÖÔ][ÙØÛÕÏÅÁÀÂÃÄ]"  # VNI fonts, where an accent is a letter of its own
)
_UNSPEAKABLE = re.compile(r"^[^aeiouyAEIOUY\x80-\uffff]+$|[b-df-hj-np-tv-xz]{6}|[a-z][A-Z].*[a-z][A-Z]", re.ASCII)


def is_garbled(text: str) -> bool:
    start = max(len(text) - _SAMPLE, 0) // 2
    sample = text[start : start + _SAMPLE]
    ink = len("".join(sample.split()))
    lost = _NO_CHARACTER.findall(sample)
    if len(set(lost)) > 4 and len(lost) > ink * 0.15:  # a few kinds are bullets and ticks
        return True
    if len(set(bytewise := _HIGH_BYTE.findall(sample))) > _FEWEST_WORDS and len(bytewise) > ink / 2:
        return True
    if len(ideographs := _IDEOGRAPH.findall(sample)) > len(sample) / 4:
        return len(ideographs) >= _FEWEST_WORDS and sum(map(_is_rare, ideographs)) > len(ideographs) * 0.25
    words = _LATIN_WORD.findall(sample)
    if len(words) < _FEWEST_WORDS:
        return False
    if not sample.isascii() and sum(1 for word in words if _MISSPELT.search(word)) > len(words) * 0.25:
        return True
    spelt = {word for word in words if not any(map(str.isdigit, word))}  # each once: a table may repeat its unit
    return len(spelt) >= _FEWEST_WORDS and sum(1 for word in spelt if _UNSPEAKABLE.search(word)) > len(spelt) * 0.35


def _is_rare(ideograph: str) -> bool:
    """Outside the everyday first level of the simplified, traditional and Japanese character sets."""
    levels = ("gb2312", b"\xd8"), ("big5", b"\xc7"), ("shift_jis", b"\x99")
    return not any(b"" < ideograph.encode(encoding, "ignore") < end for encoding, end in levels)
