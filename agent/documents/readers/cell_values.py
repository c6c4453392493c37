"""Writes out a number that a spreadsheet stores: in full, and as the date, percentage or code that its format means."""

import math
import re
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Literal

_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|e[+-]', re.IGNORECASE)
_CODE = re.compile(r"0[0 -]*0")
_DAY = 86_400

# The formats that a file names only by number, as far as they change what a value means.
BUILT_IN_FORMATS = {
    **dict.fromkeys((9, 10), "0%"),
    **dict.fromkeys((*range(14, 18), 22, *range(27, 32), 36, *range(50, 55), 57, 58), "y-m-d"),
    **dict.fromkeys((*range(18, 22), *range(32, 36), 45, 47, 55, 56), "h:m"),
    46: "[h]",
}


class Number(str):
    """It was stored as a number, so its point is a decimal point, whatever the writer's language."""

    __slots__ = ()


def shown(stored: str | float, code: str = "", *, from_1904: bool = False) -> str:
    try:
        value = float(stored)
        if not math.isfinite(value):
            return str(stored)
        match _meaning(code):
            case "percent":
                return Number(f"{Decimal(_digits(value)).scaleb(2):f}%")
            case "date" if value >= 1 or from_1904:
                return _date(value, from_1904)
            case "time" if value >= 1:
                return _date(value, from_1904)
            case "date" | "time" | "duration":
                return clock(value * _DAY)
            case "code" if value.is_integer() and value >= 0:
                return _padded(_digits(value), code)
    except (ValueError, OverflowError):
        return str(stored)
    return Number(_digits(value))


def iso_date(stored: str) -> str:
    """For the formats that store a date as text."""
    return stored.partition(".")[0].removesuffix("Z").replace("T", " ").removesuffix(" 00:00:00")


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(abs(seconds)), 60)
    return f"{'-' * (seconds < 0)}{minutes // 60:02}:{minutes % 60:02}:{rest:02}"


@lru_cache(1024)
def _meaning(code: str) -> Literal["percent", "duration", "date", "time", "code", "number"]:
    if _CODE.fullmatch(code.replace("\\", "")):
        return "code"
    signs = _LITERALS.sub("", code).partition(";")[0].lower()
    if "%" in signs:
        return "percent"
    if "[" in signs:
        return "duration"
    if re.search("[hs]", signs) and not re.search("[yd]", signs):
        return "time"
    return "date" if re.search("[ymd]", signs) else "number"


def _digits(value: float) -> str:
    # Spreadsheets show 15 digits, and what follows is noise. Only a huge sum needs more to reach its cents.
    text = f"{value + 0.0:.15g}" if abs(value) < 1e13 else repr(value).removesuffix(".0")
    return f"{Decimal(text):f}" if "e" in text and 1e-20 < abs(value) < 1e21 else text


def _date(days: float, from_1904: bool) -> str:
    # Excel counts a 29 February 1900 that never was.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (days < 60))
    return str(start + timedelta(seconds=round(days * _DAY))).removesuffix(" 00:00:00")


def _padded(digits: str, code: str) -> str:
    if len(digits) > code.count("0"):
        return Number(digits)
    remaining = iter(digits.zfill(code.count("0")))
    return "".join(next(remaining) if sign == "0" else sign for sign in code.replace("\\", ""))
