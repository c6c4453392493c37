"""Reads the numbers in a text by their value, however they are spelt."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from msgspec.structs import replace

from agent.documents.citations.number_words import number_words
from agent.messages import Value

_ONE, _PERCENT = Decimal(1), Decimal("0.01")
_POWERS = {
    -2: "%|percent|per cent|percentage point|phần trăm|个百分点",
    2: "hundred|百",
    3: "thousand|nghìn|ngàn|千",
    4: "万|萬",
    5: "十万",
    6: "million|mn|mln|triệu|百万|百萬",
    7: "千万|千萬",
    8: "亿|億",
    9: "billion|bn|tỷ|tỉ|十亿|十億",
    10: "百亿",
    11: "千亿",
    12: "trillion|tn|nghìn tỷ|ngàn tỷ|nghìn tỉ|万亿|萬億",
}
_SCALES = {word: Decimal(10) ** power for power, words in _POWERS.items() for word in words.split("|")}
_LETTER_SCALES = {"k": _SCALES["thousand"], "m": _SCALES["million"], "b": _SCALES["billion"]}
_SCALE = "|".join(word.replace(" ", r"\s+") for word in sorted(_SCALES, key=len, reverse=True))
_NOT_A_SCALE = r"(?![a-zà-ỹ]|(?<=千)[米克瓦卡]|(?<=百)分|(?<=t[ỷỉ])\s+l[ệe])"
_FLAGS = re.IGNORECASE | re.VERBOSE

_NUMBER = re.compile(
    rf"""(?P<open>\(\s?)?
    (?P<minus>(?<![a-z0-9%).,万亿元-])(?<!\d[年月日])[-−–](?=[$€£¥₫]?\d)|\b(?:minus|negative|âm)\s|负)?
    (?P<currency>[$€£¥₫]\s?)?(?P<inner_open>\()?(?P<inner_minus>(?<=[$€£¥₫])[-−])?
    (?P<digits>\d{{1,3}}(?:[\u00a0\u202f\u2009'’]\d{{3}})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)
    (?P<close>\s?\))?
    (?:[\s-]{{0,2}}[多余]?(?P<scale>{_SCALE})s?{_NOT_A_SCALE}|(?P<letter>[kmb]|mm)\b)?(?P<late_close>\))?""",
    _FLAGS,
)
_SCALE_AFTER = re.compile(rf"\s*({_SCALE}){_NOT_A_SCALE}", re.IGNORECASE)
_STATED_UNIT = re.compile(
    rf"""(?:\bin|[(（$]|单位|單位|人民币|\bđơn\s+vị(?:\s+tính)?|\bđvt)[\s:：]*+
    (?:(?:人民币|usd|rmb|us\$|\$|€|£)\s*)?(?P<scale>{_SCALE})s?{_NOT_A_SCALE}
    | \b(?P<plural>thousand|million|billion)s\s+of\s+(?:\S+\s+)?(?:dollars|euros|pounds|shares|usd|rmb|yuan|vnd)
    | [$€£]\ ?(?:in\ )?(?P<letter>[kmb])m?\b | (?<![\d)\s])\s*+% | (?P<thousands>['’$]000)""",
    _FLAGS,
)
_TREND_WORD = re.compile(
    r"""\b(?P<fall>decreas|declin|drop|f[ae]ll|down\b|lower|reduc|shr[aiu]nk|giảm)|(?P<fall_han>下降|减少|下滑|下跌|降低)
    | \b(?P<rise>increas|r[io]se|gr[oe]w|up\b|higher|gain|tăng)|(?P<rise_han>增长|增加|上升|上涨|提高)
    | \b(?P<loss>loss|lost|deficit|outflow|used|lỗ)|(?P<loss_han>亏损|流出)""",
    _FLAGS,
)
# After one of these a figure is a level, or belongs to another clause.
_ENDS_TREND = re.compile(r"[\d,;.，；。\n/至到]|\b(?:to|from|and|xuống|lên|đạt)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
_MONTH_BEFORE = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \Z", re.IGNORECASE)
_RANGE = re.compile(r"\s*(?:[-–—~至到]|to|and|or|đến)\s*[$€£¥₫]?", re.IGNORECASE)
_FULL_WIDTH = {ord(wide): ord(wide) - 0xFEE0 for wide in "０１２３４５６７８９％（）－＄．"} | {ord("￥"): ord("¥")}


class Figure(Value, frozen=True):
    start: int
    end: int
    value: Decimal
    """Without sign or scale."""
    scales: frozenset[Decimal]
    """What the value may be multiplied by: its own scale word, or else those that the text states."""
    signs: frozenset[int] = frozenset({1})
    """Both, for an accountant's (1,577) and for "fell by 5"."""
    trend: int = 0
    """1 after "rose by", -1 after "fell by"."""
    digits: str = ""
    decimal_comma: bool = False

    @property
    def index_keys(self) -> set[Decimal | str]:
        """Two figures that match have a key in common."""
        return {*filter(None, [self.digits]), *self._amounts()}

    def matches(self, other: "Figure") -> bool:
        # A figure copied from a source in another language keeps the source's separators.
        copied = self.digits == other.digits != "" and self.decimal_comma != other.decimal_comma
        same = (copied and self.scales & other.scales) or self._amounts() & other._amounts()
        return bool(same) and self._agrees_in_sign(other)

    def rounds_to(self, claimed: "Figure") -> bool:
        if len(claimed.value.as_tuple().digits) not in range(2, 12) or not self._agrees_in_sign(claimed):
            return False
        quotients = (amount / scale for amount in self._amounts() for scale in claimed.scales)
        return any(
            it < claimed.value * 2 and it.quantize(claimed.value, ROUND_HALF_UP) == claimed.value for it in quotients
        )

    def _amounts(self) -> set[Decimal]:
        return {self.value * scale for scale in self.scales}

    def _agrees_in_sign(self, other: "Figure") -> bool:
        return bool(self.signs & other.signs) and self.trend * other.trend >= 0


class Conventions(NamedTuple):
    """What a whole text says about how to read its numbers."""

    decimal_comma: bool
    units: frozenset[Decimal]
    except_per_share: bool
    signed_percentages: bool
    """It writes falls with a minus, so a bare percentage is a rise."""

    @staticmethod
    def of(text: str) -> "Conventions":
        text = unicodedata.normalize("NFC", text)
        letters = len(re.findall(r"[A-Za-zÀ-ỹ]", text))
        accented = len(re.findall(r"[À-ÖØ-öø-ưẠ-ỹ]", text))
        vietnamese = accented > letters * 0.08 or re.search(r"\d (?:trieu|ty dong|nghin)\b", text)
        return Conventions(
            bool(vietnamese),
            frozenset({_ONE, *map(_stated_unit, _STATED_UNIT.finditer(text))}),
            bool(re.search(r"except (?:for )?per.share", text, re.IGNORECASE)),
            bool(re.search(r"\s[-−][\d.]+%", text)),
        )


def read_figures(text: str, conventions: Conventions) -> list[Figure]:
    text = re.sub(r"，(?<=[０-９]，)(?=[０-９]{3}(?![０-９]))", ",", text).translate(_FULL_WIDTH)
    figures: list[Figure] = []
    for match in _NUMBER.finditer(text):
        for figure in _figures_of(match, conventions):
            if figures and (joined := _join(figures[-1], figure, text)):
                figures[-1:] = joined
            else:
                figures.append(figure)
    return figures


def read_number_words(text: str) -> Iterator[Figure]:
    for start, end, value, is_percentage in number_words(text):
        after = _SCALE_AFTER.match(text, end)
        scale = _PERCENT if is_percentage else _SCALES[_word(after[1])] if after else _ONE
        yield Figure(start, end, Decimal(value), frozenset({scale}))


def _stated_unit(match: re.Match[str]) -> Decimal:
    if match["letter"] or match["thousands"]:
        return _LETTER_SCALES[(match["letter"] or "k").lower()]
    return _SCALES[_word(match["scale"] or match["plural"] or "%")]


def _figures_of(match: re.Match[str], conventions: Conventions) -> Iterator[Figure]:
    digits, before = match["digits"], match.string[max(match.start() - 50, 0) : match.start()]
    bracketed = (match["open"] or match["inner_open"]) and (match["close"] or match["late_close"])
    start = match.start() if bracketed or not match["open"] else match.end("open")
    end = match.end() if bracketed else max(match.end(group) for group in ("digits", "scale", "letter"))
    scales = _scales(match, before, conventions)

    word = _trend_word(before, match.string[match.end() : match.end() + 12])
    trend = {"fall": -1, "rise": 1}.get(word, 0)
    if match["minus"] or match["inner_minus"]:
        signs, trend = {-1}, 0
    elif bracketed:
        signs, trend = {1, -1}, 0
    else:
        signs = {1, -1} if word in ("fall", "loss") else {1}
        trend = trend or int(conventions.signed_percentages and scales == {_PERCENT})

    value = _value(_full_year(digits, before), conventions.decimal_comma)
    # Digits that are no single number, such as 31.12.2018 or 1,2,3, are several.
    for part in [digits] if value is not None else re.split(r"\D", digits):
        amount = Decimal(part or 0) if value is None else value
        yield Figure(start, end, amount, scales, frozenset(signs), trend, part, conventions.decimal_comma)


def _scales(match: re.Match[str], before: str, conventions: Conventions) -> frozenset[Decimal]:
    if match["scale"]:
        return frozenset({_SCALES[_word(match["scale"])]})
    if (letter := match["letter"]) and (match["currency"] or letter in "kKMB"):  # a bare m is metres
        return frozenset({_LETTER_SCALES[letter[0].lower()]})
    is_date = not match["currency"] and (_YEAR.fullmatch(match["digits"]) or _MONTH_BEFORE.search(before))
    per_share = conventions.except_per_share and re.fullmatch(r"\d+\.\d\d", match["digits"])
    return frozenset({_ONE}) if is_date or per_share else conventions.units


def _trend_word(before: str, after: str) -> str:
    """Whether the figure is the size of a `rise`, a `fall` or a `loss`."""
    found = [*_TREND_WORD.finditer(_ENDS_TREND.split(before)[-1]), _TREND_WORD.match(after.removeprefix(" "))]
    return next((it.lastgroup.removesuffix("_han") for it in reversed(found) if it and it.lastgroup), "")


def _full_year(digits: str, before: str) -> str:
    """FY18, and the second year of 2018-19."""
    if len(digits) != 2:
        return digits
    earlier = re.search(r"(19|20)(\d\d)[-–/]\Z", before)
    if earlier and int(earlier[2]) + 1 == int(digits):
        return earlier[1] + digits
    return f"20{digits}" if before.endswith(("FY", "FY'", "FY ")) else digits


def _value(digits: str, decimal_comma: bool) -> Decimal | None:
    digits = re.sub(r"[^\d.,]", "", digits)
    readings = [(".", ","), (",", ".")] if decimal_comma else [(",", "."), (".", ",")]
    for group, point in readings:
        if re.fullmatch(rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d*)(?:[{point}]\d+)?", digits):
            return Decimal(digits.replace(group, "").replace(point, "."))
    return None


def _join(first: Figure, second: Figure, text: str) -> list[Figure]:
    """Neighbours that are read together: 1亿2000万 is one number, and "5 to 7 million" shares its scale."""
    if first.end > second.start or _ONE in second.scales:
        return []
    between, scale = text[first.end : second.start], min(second.scales)
    if _ONE in first.scales and _RANGE.fullmatch(between):
        return [replace(first, scales=first.scales | second.scales), second]
    if not between and _ONE not in first.scales and min(first.scales) > scale > _PERCENT:
        total = first.value * min(first.scales) / scale + second.value
        return [replace(first, end=second.end, digits="", value=total, scales=second.scales)]
    return []


def _word(scale: str) -> str:
    return " ".join(scale.casefold().split())
