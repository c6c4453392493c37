"""API keys, each bound to one endpoint, and named secrets. They live in the keyring or in memory, never in a file."""

import asyncio
import os
from contextlib import suppress
from itertools import count, takewhile
from typing import TYPE_CHECKING

from agent.models.endpoint import Endpoint

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "Quire"
_PIECE = 600  # Windows holds 1,280 UTF-16 units in an entry, and a character can take two


class Keys:
    def __init__(self) -> None:
        self._until_quit: dict[str, str] = {}

    async def get(self, endpoint: Endpoint, *, stored: bool = True) -> str:
        """The endpoint's key, or "". The keyring is asked only if `stored`."""
        key = self._until_quit.get(endpoint.url)
        if not key and stored:
            key = await asyncio.to_thread(_read, endpoint.url)
        return key or os.environ.get(endpoint.key_variable, "")

    async def set(self, endpoint: Endpoint, key: str) -> str:
        """Keep a key. Returns what to tell the user if it will not outlast this run."""
        self._until_quit[endpoint.url] = key
        if await asyncio.to_thread(_write, endpoint.url, key):
            return ""
        return (
            "This computer has no keyring that Quire can use, so the key lasts until you quit. "
            f"To keep it, unlock or install one, or set the environment variable {endpoint.key_variable}."
        )

    async def forget(self, endpoint: Endpoint) -> None:
        self._until_quit.pop(endpoint.url, None)
        await asyncio.to_thread(_erase, endpoint.url)

    async def secret(self, name: str, *, lasting: bool = False) -> str | None:
        """With `lasting`, only one that the keyring holds."""
        if name in self._until_quit and not lasting:
            return self._until_quit[name]
        return "".join(await asyncio.to_thread(_pieces, name)) or None

    async def keep_secret(self, name: str, value: str) -> bool:
        """Keep a secret of any length. Returns whether it will outlast this run."""
        self._until_quit[name] = value
        return await asyncio.to_thread(_write_pieces, name, value)

    async def forget_secret(self, name: str) -> None:
        self._until_quit.pop(name, None)
        await asyncio.to_thread(_erase_pieces, name)


def keyring_name() -> str | None:
    """The keyring in use, if there is a safe one. This blocks."""
    backend = _backend()
    return backend.name if backend else None


def _backend() -> "KeyringBackend | None":
    import keyring

    with suppress(Exception):  # each back end has errors of its own
        chosen = keyring.get_keyring()
        backend = getattr(chosen, "backends", [chosen])[0]  # a chain could fall through to a plain file
        # Below 1 are those that fail, store nothing, or store in plain text.
        return backend if backend.priority >= 1 else None
    return None


def _pieces(name: str) -> list[str]:
    return [str(piece) for piece in takewhile(bool, (_read(f"{name}#{n}") for n in count()))]


def _write_pieces(name: str, value: str) -> bool:
    _erase_pieces(name)
    pieces = [value[at : at + _PIECE] for at in range(0, len(value), _PIECE)]
    # The first is written last, so that a secret is found whole or not at all.
    return all(_write(f"{name}#{n}", pieces[n]) for n in reversed(range(len(pieces))))


def _erase_pieces(name: str) -> None:
    for n in range(len(_pieces(name))):
        _erase(f"{name}#{n}")


def _read(entry: str) -> str | None:
    with suppress(Exception):
        return backend.get_password(_SERVICE, entry) if (backend := _backend()) else None
    return None


def _write(entry: str, key: str) -> bool:
    with suppress(Exception):
        if backend := _backend():
            backend.set_password(_SERVICE, entry, key)
    return _read(entry) == key


def _erase(entry: str) -> None:
    with suppress(Exception):
        if backend := _backend():
            backend.delete_password(_SERVICE, entry)
