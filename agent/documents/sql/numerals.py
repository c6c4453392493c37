"""Numbers as people write them: 1,234.50, 1.234,50, $5, (12)."""

import re
import unicodedata
from typing import NamedTuple

from agent.documents.readers.cell_values import Number

_SIGN = r"(?:[A-Z]{0,2}\$|[€£¥₫₹₩]|USD|EUR|GBP|CNY|RMB|JPY|CHF|VN[DĐ])"
_CURRENCY = re.compile(rf"{_SIGN}|元|đ|đồng")
_WRITTEN = re.compile(
    rf"""(?P<lead>[-+(]?)\ ?(?P<before>{_SIGN}?)\ ?(?P<inner>[-(]?)
    (?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?)(?P<power>[eE][-+]?\d\d?)?
    (?P<close>\)?)(?P<after>\ ?(?:%|{_CURRENCY.pattern}|[万亿]元?)|\ [^\W\d]{{1,8}}|)(?P<trail>[-)]?)""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.([0-9][0-9]?|[0-9]{4,}))?")
_CODE = re.compile(r"0\d+|\d{16,}|\+\d{9,}")


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    groups = rf"[1-9]\d{{0,2}}(?P<sign>[{grouping}'’ ])(\d\d(?P=sign))*\d{{3}}((?P=sign)\d{{3}})*"
    return re.compile(rf"(?P<whole>\d*|{groups})([{mark}](?P<part>\d+))?")


_BY_DECIMAL_MARK = (_pattern(".", ","), _pattern(",", "."))


class Numeral(NamedTuple):
    with_point: float | None
    """Its value if the decimal mark is a point."""
    with_comma: float | None
    unit: str = ""


def is_code(text: str) -> bool:
    """As a number, it would lose zeros or digits."""
    return bool(_CODE.fullmatch(text))


def is_currency(unit: str) -> bool:
    return bool(_CURRENCY.fullmatch(unit))


def numeral(text: str) -> Numeral | None:
    if type(text) is Number:
        value = float(text.removesuffix("%"))
        return Numeral(value, value, "%" * text.endswith("%"))
    if plain := _PLAIN.fullmatch(text):
        return Numeral(float(text), None if plain[2] else float(text))
    written = _WRITTEN.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-"))
    if not written:
        return None
    signs = written["lead"].strip("+") + written["inner"] + written["close"] + written["trail"]
    if signs not in ("", "-", "()"):
        return None
    unit = f"{written['before']} {written['after'].strip()}".strip()
    with_point, with_comma = (
        float(f"{'-' * bool(signs)}0{re.sub(r'[^0-9]', '', it['whole'])}.{it['part'] or 0}{written['power'] or ''}")
        if (it := pattern.fullmatch(written["digits"]))
        else None
        for pattern in _BY_DECIMAL_MARK
    )
    if with_point is not None and with_comma is not None:  # the currency tells whose habit it is
        if unit in ("$", "£", "¥", "元"):
            with_comma = with_comma if with_comma == with_point else None
        elif unit in ("₫", "đ", "đồng", "VND", "VNĐ"):  # which has no cents
            with_point = with_comma = max(with_point, with_comma, key=abs)
    return None if with_point is None and with_comma is None else Numeral(with_point, with_comma, unit)
