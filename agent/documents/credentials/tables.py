"""Finds secrets in rows: under a password column, or in a list of accounts that has no header."""

import csv
import re
from collections.abc import Iterator

from agent.documents.credentials.fields import (
    ACCOUNT_LABEL,
    ADDRESS,
    EXAMPLE_MARKER,
    SECRET_LABEL,
    USER_LABEL,
    Context,
    is_password_like,
    is_secret,
)

_COLUMN_LABEL = rf"(?:{SECRET_LABEL})(?:[ _]?(?:value|hash|\d)|(?<=kh[ẩa]u)(?: \w+){{1,2}})?(?: ?\([^()]*\))?[\"'*]*"
_HEADER_LABEL = re.compile(rf"{_COLUMN_LABEL}(?![\w.-])", re.IGNORECASE)
_HEADER_CELL = re.compile(rf"{_COLUMN_LABEL}$", re.IGNORECASE)
_SOURCE_CODE = re.compile(r"[={]|\([^)]*$|^[^(]*\)|[a-z_]\([^)]*,")
_SEPARATORS = "|\t,;:^~/ "
_MAX_HEADER_LENGTH = 60
_MAX_ROWS = 50
_LIST_SEPARATOR = re.compile(r"(?:[|\t,; ]|:(?!//)|-{2,})+")
_ACCOUNT = re.compile(r"\w[\w@.+:/?=&-]+")
_COMPLEX_PASSWORD = re.compile(r"(?=.*\d)(?=.*[A-Z!@#$%^&*])[^/=(]+")
_LOGIN_EVIDENCE = re.compile(
    rf"{USER_LABEL.pattern}|{SECRET_LABEL}|://|\.(?:com|net|org|cn|vn)\b|[!@#$%^&*]\w*$"
    r"|admin|root|mail|facebook|netflix|paypal|github|bank|wi-?fi|zalo|\bqq|微信|淘宝|支付宝",
    re.IGNORECASE,
)
_USER_NAME = re.compile(r"[a-z][a-z\d._]+|\d{9,12}")
_LEDGER_COLUMN = re.compile(r"amount|price|balance|symbol", re.IGNORECASE)


def find_column_secrets(text: str, label_start: int) -> Iterator[str]:
    """The secrets below the label at `label_start`, if that is in a header row.

    Readers join cells with "|". A table in a text file keeps its own separator, so each one is tried.
    """
    if not _HEADER_LABEL.match(text, label_start):
        return
    header_line, *lines = text[text.rfind("\n", 0, label_start) + 1 :].split("\n", _MAX_ROWS)
    if not any(pattern.search(header_line) for pattern in (EXAMPLE_MARKER, ADDRESS, _SOURCE_CODE)):
        for separator in filter(header_line.__contains__, _SEPARATORS):
            yield from _read_secret_columns(header_line, lines[: _MAX_ROWS - 1], separator)


def is_account_list(lines: list[str]) -> bool:
    """Whether nearly every line is an account followed by a password. A header would give the columns another sense."""
    rows = [line.strip() for line in lines if line.strip() and not line.startswith("#")][:_MAX_ROWS]
    has_evidence = any(_LOGIN_EVIDENCE.search(row[:300]) for row in rows)
    if rows and not re.search(r"[|\t,;]", rows[0]) and not _is_account_row(rows[0], has_evidence):  # a title
        del rows[0]
    matches = [_is_account_row(row, has_evidence) for row in rows]
    return sum(matches) >= max(0.8 * len(rows), 2) and matches[0]


def _is_account_row(row: str, has_evidence: bool) -> bool:
    """A model number resembles a password, so without `has_evidence` of logins the row must have a user name."""
    *accounts, value = _LIST_SEPARATOR.split(row[:300].strip("| "))
    if not 1 <= len(accounts) <= 4 or not all(map(_ACCOUNT.fullmatch, accounts)) or not is_password_like(value):
        return False
    if any("@" in account for account in accounts):
        return True
    return bool(_COMPLEX_PASSWORD.fullmatch(value) and (has_evidence or _USER_NAME.fullmatch(accounts[-1])))


def _read_secret_columns(header_line: str, lines: list[str], separator: str) -> Iterator[str]:
    header = _split_cells(header_line, separator)
    if sum(map(bool, header)) < 2 or max(map(len, header)) > _MAX_HEADER_LENGTH:
        return
    labels = {column: match for column, cell in enumerate(header) if (match := _HEADER_CELL.search(cell))}
    if not labels:
        return
    account_count = sum(bool(ACCOUNT_LABEL.search(cell)) for column, cell in enumerate(header) if column not in labels)
    is_login_table = USER_LABEL.search(header_line) or account_count == sum(map(bool, header)) - len(labels)
    is_delimited = separator in "|\t,;"  # the others also occur in prose
    for line in filter(str.strip, lines):
        cells = _split_cells(line, separator)
        if len(cells) < 2 or (len(cells) != len(header) and separator != "|"):  # readers drop trailing empty cells
            if is_delimited:
                continue
            return
        context = Context.NONE
        if is_delimited and account_count:
            context = Context.EXPORT if account_count > 1 and "://" in line else Context.ACCOUNT
        for column, label in labels.items():
            if column >= len(cells) or cells == header or not is_secret(label, cells[column], context):
                continue
            if is_login_table or not _has_other_meaning(header[column], cells[column], header_line):
                yield cells[column]


def _has_other_meaning(column_name: str, value: str, header_line: str) -> bool:
    """A "pass" column may hold tickets or exam results, and a "token" column may hold currencies."""
    if re.search(r"\bpass$", column_name, re.IGNORECASE):
        return not _COMPLEX_PASSWORD.fullmatch(value)
    return column_name.lower() == "token" and bool(_LEDGER_COLUMN.search(header_line))


def _split_cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.split(r" {2,}" if "  " in line.strip() else " ", line.strip())
    if separator == "|":
        return [cell.strip(" *`") for cell in re.split(r"(?<!\\)\|", line)]
    return [cell.strip() for cell in next(csv.reader([line[:10_000]], delimiter=separator), [])]
