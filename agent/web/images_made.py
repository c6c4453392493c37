"""Having a service make a picture. The request is sent once and never again, since each may be billed."""

import asyncio
import json
import re
from base64 import b64decode
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

from agent.models.endpoint import Endpoint
from agent.models.faults import BusyError, explain
from agent.storage.settings import ImageService
from agent.web.addresses import WebError, parse
from agent.web.fetch import Fetched, call, fetch
from agent.web.services import objects

T = TypeVar("T")

POLL_SECONDS = 2.0
PATIENCE_SECONDS = 600
_MOST_TRIES = 5
_MOST_BYTES = 50_000_000
_MOST_PICTURES = 4
_BY_TASK = re.compile(r"wanx|wan2\.[0-5](?!\d)|flux|stable-diffusion", re.IGNORECASE)


class ImageMaker:
    def __init__(self, service: ImageService, key: str) -> None:
        self._service, self._key = service, key.strip()
        self._endpoint = Endpoint(service.url)
        self._host = self._endpoint.authority
        self._native = f"{self._endpoint.root.removesuffix('/api')}/api/v1"

    async def make(self, prompt: str) -> list[bytes]:
        """Raises `WebError` or `ModelError` unless there is at least one."""
        if self._service.api == "openai":
            made = await self._compatible(prompt)
        else:
            made = await (self._by_task if _BY_TASK.match(self._service.model) else self._at_once)(prompt)
        given = [it for it in made if it and isinstance(it, str | bytes)][:_MOST_PICTURES]
        if not given:
            raise WebError(f"{self._host} sent no picture. Check that {self._service.model} makes pictures.")
        return [it if isinstance(it, bytes) else await self._download(it) for it in given]

    async def _compatible(self, prompt: str) -> list[object]:
        body = {"model": self._service.model, "prompt": prompt, "n": 1, **self._size("x")}
        answer = await self._ask(f"{self._endpoint.url}/images/generations", body)
        return [_decoded(it.get("b64_json")) or it.get("url") for it in objects(answer.get("data"))]

    async def _at_once(self, prompt: str) -> list[object]:
        given = {"messages": [{"role": "user", "content": [{"text": prompt}]}]}
        output = await self._start("multimodal-generation/generation", given)
        messages = objects([it.get("message") for it in objects(output.get("choices"))])
        return [part.get("image") for message in messages for part in objects(message.get("content"))]

    async def _by_task(self, prompt: str) -> list[object]:
        output = await self._start("text2image/image-synthesis", {"prompt": prompt}, {"X-DashScope-Async": "enable"})
        if not (task := output.get("task_id")):
            return []
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                output = await self._finished(f"{self._native}/tasks/{quote(str(task), safe='')}")
        except TimeoutError:
            raise WebError(f"{self._host} did not finish the picture in time.") from None
        results = objects(output.get("results"))
        if not any(it.get("url") for it in results):
            reason = {"message": f"The task ended as {output.get('task_status')}."} | output | next(iter(results), {})
            raise explain(self._host, 200, reason, secret=self._key)
        return [it.get("url") for it in results]

    async def _finished(self, task: str) -> dict[str, Any]:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            output = _output(await _insisting(partial(self._ask, task)))
            if output.get("task_status") not in ("PENDING", "RUNNING"):
                return output

    def _size(self, times: str) -> dict[str, str]:
        return {"size": self._service.size.replace("x", times)} if self._service.size else {}

    async def _start(self, route: str, given: object, headers: dict[str, str] | None = None) -> dict[str, Any]:
        # Some models make four pictures, and bill them, unless they are told to make one.
        body = {"model": self._service.model, "input": given, "parameters": {"n": 1, **self._size("*")}}
        return _output(await self._ask(f"{self._native}/services/aigc/{route}", body, headers))

    async def _ask(self, url: str, body: object = None, headers: dict[str, str] | None = None) -> dict[str, Any]:
        headers = (headers or {}) | ({"Authorization": f"Bearer {self._key}"} if self._key else {})
        seconds = PATIENCE_SECONDS if body else 20
        reply = await call(url, json=body, headers=headers, most_bytes=_MOST_BYTES, seconds=seconds)
        answer = None
        with suppress(ValueError, RecursionError):
            answer = json.loads(reply.data)
        if reply.status != 200 or (isinstance(answer, dict) and (answer.get("error") or answer.get("code"))):
            raise explain(self._host, reply.status, answer, secret=self._key)
        if not isinstance(answer, dict):
            raise WebError(f"{self._host} sent a reply that Quire cannot read. Check its address.")
        return answer

    async def _download(self, address: str) -> bytes:
        """At once, since the address soon lapses. It may be private only on the host and port that the user chose."""

        async def get() -> Fetched:
            return await fetch(address, typed=parse(address).netloc == parse(self._endpoint.url).netloc)

        try:
            return (await _insisting(get)).data
        except WebError as error:
            where = f" It is at {address}" if address.startswith("https://") else ""
            raise WebError(f"The picture was made, but could not be downloaded. {error}{where}") from None


async def _insisting(ask: Callable[[], Awaitable[T]]) -> T:
    """Asking after a picture and fetching it are free, so a fault in those must not lose what was paid for."""
    for failures in range(1, _MOST_TRIES):
        with suppress(WebError, BusyError):
            return await ask()
        await asyncio.sleep(POLL_SECONDS * failures)
    return await ask()


def _output(answer: dict[str, Any]) -> dict[str, Any]:
    return next(iter(objects([answer.get("output")])), {})


def _decoded(text: object) -> bytes:
    with suppress(ValueError):
        return b64decode(text) if isinstance(text, str) else b""
    return b""
