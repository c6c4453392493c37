"""Finds links in running text. The window loads it at start-up, so it imports no HTTP client."""

import re
from collections.abc import Iterator

_INSIDE = r"[^\s<>\"`，。；：！？、（）【】《》“”‘’]"
_LINK = rf"https?://{_INSIDE}+"
_HOST = r"localhost|\d{1,3}(?:\.\d{1,3}){3}|(?:[a-z0-9-]++\.)+[a-z]{2,}"  # not 127.1, which is more often a figure
_BARE = rf"(?<![a-z0-9@./:-])(?:{_HOST})(?![a-z0-9@-])(?::\d+)?(?:/{_INSIDE}*)?"
_WITH_PASSWORD = re.compile(r"\w+://[^/?#:,\[]*:(?!\d*[/?#,]).*@")
_LONGEST = 4_000


def links_in(text: str) -> list[str]:
    return [_trimmed(it) for it in _matches(_LINK, text)]


def links_with_passwords(text: str) -> list[str]:
    return [it for it in links_in(text) if _WITH_PASSWORD.match(it)]


def remove_links(text: str) -> str:
    """Remove each URL up to its first non-ASCII character, because Chinese prose can follow without a space."""
    return re.sub(r"https?://[!-~]+", "", text, flags=re.IGNORECASE)


def is_single_link(text: str) -> bool:
    """Return whether `text` is exactly one URL, with or without a scheme."""
    return _matches(f"{_LINK}|{_BARE}", text) == [text]


def readings_of(text: str) -> Iterator[str]:
    """Every address that a reader might take from `text`, wherever they judge it to end, with or without a scheme."""
    for written in _matches(f"{_LINK}|{_BARE}", text):
        schemes = [""] if re.match(_LINK, written, re.IGNORECASE) else ["http://", "https://"]
        in_ascii = re.split("[^!-~]", written)[0]  # Chinese runs on without a space
        yield from (scheme + it for scheme in schemes for it in (written, _trimmed(written), _trimmed(in_ascii)))


def address_in(label: str) -> str:
    """That of a page's passage, or "" for a file, whose name cannot hold one."""
    address = label.rpartition(" (")[2].removesuffix(")")
    return address if address.startswith(("http://", "https://")) else ""


def _matches(pattern: str, text: str) -> list[str]:
    # In a Markdown link, the text ends where the address starts.
    return [it for it in re.findall(pattern, text.replace("](", " "), re.IGNORECASE) if len(it) <= _LONGEST]


def _trimmed(link: str) -> str:
    """Without the sentence's punctuation. A bracket that the link itself opened stays."""
    while link.endswith(tuple(".,;:!?'*")) or any(
        link.endswith(closer) and link.count(closer) > link.count(opener) for opener, closer in ("()", "[]")
    ):
        link = link[:-1]
    return link
