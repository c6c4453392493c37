"""Separates the user's own words in a question from pasted prose, which is private and grants no permission."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from agent.messages import Text
from agent.text import HAN
from agent.web.links import is_single_link, links_in, remove_links

Question = str | tuple[Text, ...]
"""Parts record their `origin`. A string has no record, so its origin is inferred from its content."""

_MAX_TYPED_LENGTH = 400
_MAX_TYPED_SENTENCES = 3
_MAX_TYPED_LINES = 2
_HAN_WEIGHT = 3  # a Chinese character carries about as much as three Latin letters
_MAX_SCANNED_LENGTH = 20_000
_WORD = re.compile(r"\w")
_SENTENCE_BREAK = re.compile(r"[。！？]++(?=.)|(?:[!?]|(?<=\w{3})\.)\s++(?![a-z])")  # not after "Dr." or "p."
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


def looks_pasted(text: str) -> bool:
    """Return whether `text`, not counting its URLs, is longer or more structured than an ordinary question."""
    if len(text) > _MAX_SCANNED_LENGTH:
        return True
    text = "\n".join(text.splitlines())
    prose = remove_links(text).strip()
    han_count = 0 if prose.isascii() else len(re.findall(f"[{HAN}]", prose))
    return (
        len(prose) + han_count * (_HAN_WEIGHT - 1) > _MAX_TYPED_LENGTH
        or sum(map(_has_words, _PARAGRAPH_BREAK.split(text))) > 1
        or sum(map(_has_words, text.split("\n"))) > _MAX_TYPED_LINES
        or len(_SENTENCE_BREAK.split(prose)) > _MAX_TYPED_SENTENCES
    )


def classify_parts(question: str | Iterable[Text]) -> tuple[Text, ...]:
    """Give every part the origin that policy applies: a pasted URL is "typed", and a missing origin is inferred."""
    parts: list[Text] = []
    for part in [Text(question)] if isinstance(question, str) else question:
        if part.origin == "pasted":
            is_pasted = not _is_only_urls(part.text, parts[-1] if parts else Text(""))
        else:
            is_pasted = not part.origin and looks_pasted(part.text)
        parts.append(Text(part.text, origin="pasted" if is_pasted else "typed"))
    return merge_parts(parts)


def merge_parts(parts: Iterable[Text]) -> tuple[Text, ...]:
    """Drop empty parts, and concatenate adjacent parts of equal origin."""
    groups = groupby((part for part in parts if part.text), lambda part: part.origin)
    return tuple(Text(join_parts(group), origin=origin) for origin, group in groups)


def join_parts(parts: Iterable[Text]) -> str:
    return "".join(part.text for part in parts)


def rewrite_parts(parts: tuple[Text, ...], rewrite: Callable[[str], str]) -> tuple[Text, ...]:
    """Apply `rewrite` to the whole text. If a replacement crosses a part boundary, the whole result is "pasted"."""
    text = rewrite(join_parts(parts))
    rewritten = merge_parts(Text(rewrite(part.text), origin=part.origin) for part in parts)
    return rewritten if join_parts(rewritten) == text else (Text(text, origin="pasted"),)


def strip_parts(parts: tuple[Text, ...]) -> tuple[Text, ...]:
    """Remove leading and trailing whitespace from the whole text."""
    indexes = [index for index, part in enumerate(parts) if part.text.strip()]
    if not indexes:
        return ()
    stripped = list(parts[indexes[0] : indexes[-1] + 1])
    stripped[0] = Text(stripped[0].text.lstrip(), origin=stripped[0].origin)
    stripped[-1] = Text(stripped[-1].text.rstrip(), origin=stripped[-1].origin)
    return tuple(stripped)


def has_pasted_prose(parts: Iterable[Text]) -> bool:
    return any(part.origin == "pasted" for part in classify_parts(parts))


def get_typed_text(parts: Iterable[Text]) -> str:
    """Return the text with a newline in place of each pasted part."""
    return "".join(part.text if part.origin == "typed" else "\n" for part in classify_parts(parts))


def get_attachable_links(parts: tuple[Text, ...]) -> list[str]:
    """Return the typed URLs, or the only URL of a short question, whose host the offer to attach it displays."""
    text = join_parts(parts)
    if not looks_pasted(text) and len(links := links_in(text)) == 1:
        return links
    return links_in(get_typed_text(parts)[:_MAX_SCANNED_LENGTH])


def _has_words(text: str) -> bool:
    return bool(_WORD.search(remove_links(text)))


def _is_only_urls(text: str, previous: Text) -> bool:
    """Return whether `text` consists of URLs, or completes a URL that was typed at the end of `previous`."""
    if len(text) > _MAX_SCANNED_LENGTH:
        return False
    prefix = previous.text.rpartition(" ")[2] if previous.origin == "typed" else ""
    completes_url = text.isascii() and any(link.endswith(text) for link in links_in(prefix + text))
    is_url_list = all(is_single_link(word) and "://" in word for word in text.split())
    return completes_url or is_url_list or is_single_link(text.strip()) or not _has_words(text)
