"""What the search and reading services have in common: their keys, their faults and their pace."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Literal
from weakref import WeakKeyDictionary

from agent.web.addresses import WebError
from agent.web.fetch import Fetched
from agent.workspace import App

Keyed = Literal["Serper", "Jina"]


def key_variable(service: Keyed) -> str:
    return f"{service.upper()}_API_KEY"


async def key_of(app: App, service: Keyed) -> str:
    stored = await app.keys.secret(f"web/{service}") if service in app.settings.web_keys else None
    return (stored or os.environ.get(key_variable(service), "")).strip()


async def set_key(app: App, service: Keyed, key: str) -> bool:
    """An empty key removes it. Returns whether the change will outlast this run."""
    lasts = True
    if key:
        lasts = await app.keys.keep_secret(f"web/{service}", key)
    else:
        await app.keys.forget_secret(f"web/{service}")
    others = tuple(it for it in app.settings.web_keys if it != service)
    await app.change_settings(web_keys=(*others, service) if key else others)
    return lasts


def require_success(service: str, reply: Fetched) -> None:
    if reply.status == 200:
        return
    if reply.status == 402 or (reply.status == 400 and b"credit" in reply.data.lower()):
        raise WebError(f"{service} has no credit left. Top it up, or remove its key.")
    if reply.status == 429:
        raise WebError(f"{service} has hit its rate limit. Wait a little, and try again.")
    if reply.status in (401, 403):
        raise WebError(f"{service} refused the request (HTTP {reply.status}). If it has a key, check that.")
    raise WebError(f"{service} answered HTTP {reply.status}.")


def json_of(service: str, reply: Fetched) -> dict[str, Any]:
    require_success(service, reply)
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(reply.data), dict):
            return value
    raise WebError(f"{service} sent a reply that Quire cannot read.")


def objects(value: object) -> list[dict[str, Any]]:
    """Of what should be a JSON list of objects."""
    return [it for it in value if isinstance(it, dict)] if isinstance(value, list) else []


class Pace:
    """For a service that asks for one request at a time, and only so often."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._locks: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
        self._last = float("-inf")

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        async with self._locks.setdefault(loop, asyncio.Lock()):
            await asyncio.sleep(max(self._last + self.seconds - loop.time(), 0))
            self._last = loop.time()
            yield
