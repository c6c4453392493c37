"""Numbers that a source spells out, and an answer may give in digits."""

import re
from collections.abc import Iterator

_SMALL = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "January February March April May June July August September October November December",
        "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
        "một hai ba bốn _ sáu bảy tám chín mười",  # not năm, which is also "year"
    )
    for value, word in enumerate(words.split(), 1)
}
_TENS = {word: at * 10 for at, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)}  # noqa: SIM905
_HAN_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}
_WORD = re.compile(
    rf"\b(?P<tens>{'|'.join(_TENS)})(?:[- ](?P<ones>one|two|three|four|five|six|seven|eight|nine))?\b"
    r"|(?P<word>[A-Za-zÀ-ỹ]+)|(?P<percent>百分之)?(?P<han>[零〇一二两三四五六七八九十][零〇一二两三四五六七八九十百千]{0,15})",
    re.IGNORECASE,
)
_COUNTED_ONE = re.compile("[年月日天万亿倍元]|个[月工]")  # otherwise 一 is mostly "a"


def number_words(text: str) -> Iterator[tuple[int, int, int, bool]]:
    """Start, end, value, and whether it is a percentage."""
    for match in _WORD.finditer(text):
        if match["tens"]:
            value = _TENS.get(match["tens"].lower(), 0) + _SMALL.get((match["ones"] or "").lower(), 0)
        elif match["word"]:
            value = _SMALL.get(match["word"]) or _SMALL.get(match["word"].lower(), 0)
        else:
            is_article = match[0] == "一" and not _COUNTED_ONE.match(text, match.end())
            value = 0 if is_article and text[match.start() - 1] != "第" else _han_value(match["han"])
        if value:
            yield match.start(), match.end(), value, bool(match["percent"])


def _han_value(numeral: str) -> int:
    total = digits = 0
    for character in numeral:
        if character in _HAN_UNITS:
            total, digits = total + (digits or 1) * _HAN_UNITS[character], 0
        else:
            digits = digits * 10 + _HAN_DIGITS[character]
    return total + digits
