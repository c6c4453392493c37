"""Keeping secrets out of what a server says, since servers repeat what they are sent."""

import html
import json
import os
import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from urllib.parse import quote, quote_plus, unquote

MASK = "••••"
SHORTEST_IN_RESULTS = 9
"""A shorter password may be an ordinary word, which a result is free to use."""
Scrub = Callable[[str], str]

_LOGIN = re.compile(r"(?:\w+://)?([^/@:]*)(?::([^/]*))?@")
_ESCAPABLE = re.compile("[^A-Za-z0-9]")
_BACKSLASHES = r"(?:\\|%(?:25)?5[Cc]){0,16}+"


def scrubber(secrets: Iterable[str], shortest: int, mask: str = MASK) -> Scrub:
    """Masks each secret, also in base64, and with its signs escaped for JSON, Python, HTML or an address."""
    plain = {form for it in secrets if len(it) >= shortest for form in (it, unquote(it)) if form.strip("\\")}
    longest_first = sorted(plain | set(map(_base64, plain)), key=len, reverse=True)
    anchors = {it: max(_ESCAPABLE.split(it), key=len) for it in longest_first}

    def scrub(text: str) -> str:
        for secret, anchor in anchors.items():
            if anchor in text:  # far quicker than the pattern, which is then seldom needed
                text = re.sub(_ESCAPABLE.sub(_any_spelling, secret), mask, text)
        return text

    return scrub


def login_in(url: str) -> list[str]:
    """What is secret in an address. A name is so only if it stands alone, or with its password."""
    if not (found := _LOGIN.match(url)):
        return []
    name, password = map(unquote, found.groups(""))
    return [password or name, f"{name}:{password}"]


def proxy_logins() -> list[str]:
    return [it for name, url in os.environ.items() if name.lower().endswith("_proxy") for it in login_in(url)]


def _any_spelling(found: re.Match[str]) -> str:
    if (sign := found[0]) == "\\":
        return _BACKSLASHES
    escaped = quote(sign, safe="", errors="replace")
    in_address = escaped, quote(escaped), quote_plus(sign, errors="replace")
    in_code = json.dumps(sign)[1:-1].lstrip("\\"), f"u{ord(sign):04x}"
    spellings = sorted({sign, html.escape(sign), *in_address, *in_code}, key=len, reverse=True)
    return f"{_BACKSLASHES}(?i:{'|'.join(map(re.escape, spellings))})"


def _base64(text: str) -> str:
    return b64encode(text.encode(errors="replace")).decode()
