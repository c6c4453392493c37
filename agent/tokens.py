"""Offline token counts on Qwen's vocabulary. The first count loads it: call from a thread."""

import threading
from binascii import a2b_base64
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import resources

if TYPE_CHECKING:
    import tiktoken

_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
_SLICE = 20_000  # characters; tiktoken panics on very long runs of one character
_loading = threading.Lock()


@cache
def _load() -> "tiktoken.Encoding":
    import tiktoken

    with (resources.ROOT / "vocabulary" / "qwen.tiktoken").open("rb") as lines:
        ranks = {a2b_base64(token): int(rank) for token, rank in map(bytes.split, lines)}
    loaded = tiktoken.Encoding("qwen", pat_str=_SPLIT, mergeable_ranks=ranks, special_tokens={})
    ranks.clear()  # 17 MB that it keeps only for pickling
    return loaded


def encoding() -> "tiktoken.Encoding":
    with _loading:
        return _load()


def count_tokens(text: str) -> int:
    *full, last = (text[at : at + _SLICE] for at in range(0, len(text) + 1, _SLICE))
    return sum(map(_count_again, full)) + _count(last)


def _count(text: str) -> int:
    return len(encoding().encode_ordinary(text)) if text else 0


_count_again = lru_cache(maxsize=64)(_count)  # a prompt only grows at its end, and is counted at every step


def fits(text: str, tokens: int) -> bool:
    # A token is at least a byte, so most texts need no counting.
    return len(text.encode()) <= tokens or count_tokens(text) <= tokens


def clip(text: str, tokens: int) -> str:
    """A start of `text` that fits in `tokens`."""
    if fits(text, tokens):
        return text
    text = text[: max(tokens, 0) * 16]
    while (count := count_tokens(text)) > tokens and text:
        text = text[: min(len(text) * tokens // count, len(text) - 1)]
    return text
