"""Small helpers for wording and cleaning text."""

import re
from collections.abc import Iterable
from itertools import groupby

HAN = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""Ranges, for a character class, of the scripts that are written without spaces."""

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠](?![\d,.]*%?$)|[\t\r]")
_LOGIN = re.compile(r"(?:[^/?#]*|[^/?#:\[]*:(?!\d*[/?#]).*?)@")  # a password may hold an unescaped / or #
_SURROGATE = re.compile("[\ud800-\udfff]")


def well_formed(text: str) -> str:
    """Replace lone surrogates, which JSON and file names can carry but UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def one_line(text: str, limit: int) -> str:
    line = " ".join(text[: limit * 8].split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def file_stem(text: str) -> str:
    """Its first words, fit to name a file."""
    return one_line(re.sub(r"[\W_]+", " ", text[:500]), 60).rstrip("…")


def as_cell(text: str) -> str:
    """So that a spreadsheet which is given it as plain text does not run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_login(url: str) -> str:
    """Without any name and password, also if it is not a valid address."""
    scheme, slashes, rest = url.partition("://")
    login = _LOGIN.match(rest)
    return scheme + slashes + rest[login.end() :] if login else url


def some(names: Iterable[str], most: int = 20) -> str:
    """For example, "a, b, and 3 more"."""
    listed = list(names)
    return ", ".join(listed[:most]) + (f", and {len(listed) - most:,} more" if len(listed) > most else "")


def page_list(pages: Iterable[int]) -> str:
    """For example, "page 4" or "pages 1-3, 7"."""
    numbers = sorted(set(pages))
    runs = [[page for _, page in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    ranges = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
    return f"{'page' if len(numbers) == 1 else 'pages'} {ranges}"
