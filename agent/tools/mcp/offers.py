"""What a server offers, in Quire's own terms, and the names that it goes by."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from agent.models.base import Json

_LONGEST_NAME = 64
_LONGEST_PREFIX = 20


class OfferedTool(NamedTuple):
    name: str
    description: str
    parameters: Json
    definition: str
    """All that the server said of it."""


class Prompt(NamedTuple):
    name: str
    description: str
    arguments: Json
    """As the schema of a form."""


class Resource(NamedTuple):
    uri: str
    name: str
    description: str


class Download(NamedTuple):
    file_name: str
    content: bytes


class Offers(NamedTuple):
    tools: tuple[OfferedTool, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    resources: tuple[Resource, ...] = ()


def aliases(names: Sequence[tuple[str, str]]) -> list[str]:
    """For each server and name, `server-name` as every model accepts it. The order makes no difference to them."""
    plain = [f"{in_ascii(server) or 'server'}-{in_ascii(name) or 'tool'}" for server, name in names]
    uses = Counter(plain)
    return [
        alias if uses[alias] == 1 and len(alias) <= _LONGEST_NAME else _marked(*pair)
        for alias, pair in zip(plain, names, strict=True)
    ]


def in_ascii(name: str) -> str:
    from anyascii import anyascii

    return re.sub(r"[^A-Za-z0-9_-]+", "_", anyascii(name)).strip("_")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _marked(server: str, name: str) -> str:
    mark = f"_{digest(repr((server, name)))[:8]}"
    return f"{in_ascii(server)[:_LONGEST_PREFIX] or 'server'}-{in_ascii(name)}"[: _LONGEST_NAME - len(mark)] + mark
