"""Where a sign-in is kept: in an encrypted file whose key is in the keyring, or else in memory."""

from __future__ import annotations

import asyncio
import os
import shutil
from typing import TYPE_CHECKING

from agent.tools.mcp.offers import digest
from agent.workspace import App

if TYPE_CHECKING:
    from mcp.client.oauth import OAuthStore, StoreKey

NO_KEYRING = (
    "This computer has no keyring that Quire can use, so secrets and sign-ins last until you quit. "
    "To keep them, unlock or install one."
)


class TokenStore:
    """An `OAuthStore` that spares the user the keyring's prompt until a server does ask for a sign-in."""

    def __init__(self, app: App, server: str, address: str) -> None:
        name = digest(f"{server}\n{address}")
        self._keys, self._key_name = app.keys, f"mcp/sign-in/{name}"
        self._folder = app.paths.mcp.with_name("sign-ins") / name
        self._store: OAuthStore | None = None
        self._opening = asyncio.Lock()
        self.until_quit = False

    @property
    def in_use(self) -> bool:
        return self._store is not None

    async def get(self, key: StoreKey, /) -> str | None:
        if not self._store and not await asyncio.to_thread(self._folder.exists):
            return None
        return await (await self._open()).get(key)

    async def compare_and_set(self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /) -> bool:
        return await (await self._open()).compare_and_set(key, expected, value, ttl)

    async def erase(self) -> None:
        if self.in_use or await asyncio.to_thread(self._folder.exists):
            self._store, self.until_quit = None, False
            await asyncio.to_thread(shutil.rmtree, self._folder, ignore_errors=True)
            await self._keys.forget_secret(self._key_name)

    async def _open(self) -> OAuthStore:
        from mcp.client.oauth import FileOAuthStore, InMemoryOAuthStore

        async with self._opening:
            if self._store is None:
                if not (key := await self._keys.secret(self._key_name, lasting=True)):
                    self.until_quit = not await self._keys.keep_secret(self._key_name, key := os.urandom(32).hex())
                self._store = (
                    InMemoryOAuthStore() if self.until_quit else FileOAuthStore(self._folder, encryption_key=key)
                )
            return self._store
