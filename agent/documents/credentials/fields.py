"""Decides whether a labelled value is a secret, and not a status, a placeholder, source code or prose."""

import re
from enum import IntEnum

_PASSWORD_LABEL = r"pass(?:word|wd|phrase|code)s?|pwd|keymaterial|密[码碼]|口令|m[ậa]t[ _]?kh[ẩa]u"
_TOKEN_LABEL = r"token|secret|totp|(?:api|access|secret|private|auth)[ _-]?key|密[钥鑰]|令牌|_auth"
SECRET_LABEL = rf"(?P<password>{_PASSWORD_LABEL})|(?P<token>{_TOKEN_LABEL})|(?<![a-z])(?:pass|pw|mk)(?![a-z])"
"""The unnamed alternatives are abbreviations that have other meanings too."""
LABEL_PREFIXES = (
    *("pass", "pw", "mk", "keymaterial", "token", "secret", "totp", "api", "access", "private", "auth", "_auth"),
    *("密", "口令", "令牌", "mật", "mat"),
)
"""Every match of `SECRET_LABEL` starts with one of these."""
USER_LABEL = re.compile(
    r"user|login|account|[账帐帳][号户號戶]|用[户戶]|t[àa]i kho[ảa]n|\btk\b|[đd][ăa]ng nh[ậa]p|ng[ưu][ờo]i d[ùu]ng",
    re.IGNORECASE,
)
ACCOUNT_LABEL = re.compile(
    rf"{USER_LABEL.pattern}|e-?mail|ur[li]|site|host|server|ssid|[网網][址站]|邮箱|trang web", re.IGNORECASE
)
ADDRESS = re.compile(r"://|\w@[\w-]+\.\w")
EXAMPLE_MARKER = re.compile(
    r"\b(?:examples?(?!\.\w)|e\.g|sample|default|weak|bad|good|strong|strength|crack|such as|ví dụ|mặc định)\b"
    r"|例|默认|强度",
    re.IGNORECASE,
)

_STATUS = re.compile(
    r"yes|no|true|false|null|none|n/?a|ok|(?:not |un|re)?set|(?:not )?required|optional|(?:en|dis)abled|expired|changed"
    r"|valid|active|locked|pending|unknown|weak|medium|strong|hidden|hashed|\W*redacted\W*|str(?:ing)?|text|varchar.*"
    r"|bytes|[是否有无]|已.*|未.*|có|không|[*•●x.#_-]*|[\d.,]{1,5}%?|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:[ t].*)?",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(
    r"[<{\[(].*|\$[{(].*|[$%][a-z_]+%?|[\w.]+[(\[].*|[a-z]+(?:[_.][a-z]+)+|.*(?:your|example|xxxx|\.\.\.|://).*"
    r"|[a-z_-]*(?:pass|secret)[a-z_-]*|admin|root|guest|changeme|0x[\da-f]+|[a-z_]+\)",
    re.IGNORECASE,
)
_DESCRIPTION = re.compile(
    r"(?:min|max)?\W*\d{1,3}(?:-\d{1,3})?\W*(?:char|digit|letter|word|bit|day|week|month|year)[a-z-]*\W?"
    r"|(?:min|max)\W*\d\d?|\d\d?-\d{1,3}|\d{4}-?[qhw]\d\d?"
    r"|(?:case|non|self|one|single|multi)-[a-z]+|(?:\w+-)*[a-z]{3,}ed"
    r"|never|always|mandatory|confidential|personal|private|unique|complex",
    re.IGNORECASE,
)
"""A quantity (16+chars), a period (2024q1) or an adjective (case-sensitive, rotated)."""


class Context(IntEnum):
    """How strongly the neighbouring fields suggest a login record."""

    NONE = 0
    ACCOUNT = 1
    EXPORT = 2


def is_secret(label: re.Match[str], value: str, context: Context) -> bool:
    """`label` is a match of a pattern that includes `SECRET_LABEL`."""
    if _STATUS.fullmatch(value):
        return False
    if label["password"] and context is Context.EXPORT:
        return True
    if label["token"]:
        return len(value) >= 16 and is_literal(value) and bool(re.search(r"\d", value)) and not value.isdecimal()
    if label["password"] and context is Context.ACCOUNT:
        return len(value) >= 4 and is_literal(value) and not (value.isalpha() and value.istitle())
    return is_password_like(value)


def is_literal(value: str) -> bool:
    return value.isascii() and " " not in value and not (_PLACEHOLDER.fullmatch(value) or _DESCRIPTION.fullmatch(value))


def is_password_like(value: str) -> bool:
    """It has lower-case letters, and a digit or a symbol that is not a sentence's punctuation."""
    has_mixed_characters = re.search("[a-z]", value) and re.search(r"\d|\w[!@#$%^&*]\w", value)
    return len(value) >= 6 and bool(has_mixed_characters) and is_literal(value) and not ADDRESS.search(value)
