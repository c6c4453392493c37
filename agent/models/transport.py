"""HTTP to one endpoint, with that endpoint's key."""

import asyncio
import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import httpx2

from agent.errors import ModelError, ModelSetupError
from agent.models.base import Json
from agent.models.endpoint import Endpoint
from agent.models.faults import PassingError, explain, explain_connection, in_time

if TYPE_CHECKING:
    import openai

KeySource = Callable[[], Awaitable[str]]

SILENCE_SECONDS = 900  # a model on a CPU can take minutes to read a prompt
_TIMEOUT = httpx2.Timeout(None, connect=10)  # `in_time` limits the rest
_OWN_HEADERS = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type"}


class Transport:
    def __init__(self, endpoint: Endpoint, key: str | KeySource = "") -> None:
        self.endpoint = endpoint
        self._key_source: str | KeySource | None = key
        self._key = ""
        self._http: httpx2.AsyncClient | None = None
        self._sdk: openai.AsyncOpenAI | None = None
        self._connecting = asyncio.Lock()

    async def warm_up(self) -> None:
        """Make the clients, which is slow. Nothing is sent, and the key is not asked for."""
        with suppress(ModelError):  # a request will report it
            await self._streamer()

    async def fetch(self, url: str, body: Json | None = None, seconds: float = 15) -> Any:
        """GET, or POST if there is a body. The answer's JSON, or else its text."""
        return self.content_of(await self.send("GET" if body is None else "POST", url, seconds, json=body))

    async def send(self, method: str, url: str, seconds: float, **content: Any) -> httpx2.Response:
        await self._get_key()
        http = await self._client()
        async with in_time(self.endpoint.authority, seconds):
            with self._explained():
                response = await http.request(method, url, **content)
                await self._require_success(response)
        return response

    def content_of(self, response: httpx2.Response) -> Any:
        with suppress(ValueError, RecursionError):
            return response.json()
        if "json" in response.headers.get("content-type", "") and response.is_success and not _states_length(response):
            raise explain_connection(self.endpoint.authority)
        return response.text

    async def stream_lines(self, url: str, body: Json) -> AsyncGenerator[Json, None]:
        """A reply of one JSON object a line. The caller limits the wait."""
        await self._get_key()
        http = await self._client()
        with self._explained():
            async with http.stream("POST", url, json=body) as response:
                await self._require_success(response)
                pending = b""
                # Not aiter_lines(), which also breaks at the Unicode separators that JSON may hold.
                async for data in response.aiter_bytes():
                    *lines, pending = (pending + data).split(b"\n")
                    for line in map(json.loads, filter(bytes.strip, lines)):
                        yield self.checked(line)

    async def stream_chat(self, body: Json) -> AsyncGenerator[Json, None]:
        """The caller limits the wait."""
        await self._get_key()
        sdk = await self._streamer()
        import openai

        host = self.endpoint.authority
        with self._explained():
            try:
                # Plain dictionaries: the SDK's chunk objects cost three times the CPU and check nothing.
                chunks = await sdk.post(
                    "/chat/completions", cast_to=object, body=body, stream=True, stream_cls=openai.AsyncStream[object]
                )
                async with chunks:
                    kind = chunks.response.headers.get("content-type", "")
                    if "event-stream" in kind:
                        yield {}  # so that one which is cut before its first event is not taken for a sign-in page
                    elif "json" in kind and _states_length(chunks.response):  # some call their streams JSON
                        yield self.checked(json.loads(await chunks.response.aread()))
                        return
                    async for chunk in chunks:
                        yield self.checked(chunk)
            except openai.APIStatusError as error:
                await self._require_success(error.response)
            except openai.APIConnectionError as error:
                raise explain_connection(host, error.__cause__) from None
            except openai.APIError as error:
                raise explain(host, 200, error.body, secret=self._key) from None

    def checked(self, chunk: Any) -> Json:
        """Servers report late failures under HTTP 200."""
        if not isinstance(chunk, dict):
            return {}
        if chunk.get("error") or chunk.get("object") == "error":
            raise explain(self.endpoint.authority, 200, chunk, secret=self._key)
        return chunk

    async def close(self) -> None:
        if self._http:
            http, self._http, self._sdk = self._http, None, None
            await http.aclose()

    async def _get_key(self) -> None:
        async with self._connecting:
            if (source := self._key_source) is not None:
                key = (source if isinstance(source, str) else await source()).strip()
                if not (key.isascii() and key.isprintable()):
                    raise ModelSetupError("The API key holds characters that no key has. Paste it again.")
                self._key, self._key_source = key, None

    async def _streamer(self) -> "openai.AsyncOpenAI":
        self._sdk = self._sdk or await asyncio.to_thread(self._make_sdk, await self._client())
        return self._sdk

    async def _client(self) -> httpx2.AsyncClient:
        async with self._connecting:
            if self._http is None:
                self._http = await make_client(
                    self.endpoint,
                    follow_redirects=False,  # documents go to the host that the user chose, and no further
                    timeout=_TIMEOUT,
                    event_hooks={"request": [self._set_headers]},
                )
            return self._http

    def _make_sdk(self, http: httpx2.AsyncClient) -> "openai.AsyncOpenAI":
        import openai  # takes a second, hence here and in a thread

        return openai.AsyncOpenAI(
            base_url=self.endpoint.url, api_key="set by the hook", http_client=http, max_retries=0, timeout=_TIMEOUT
        )

    async def _set_headers(self, request: httpx2.Request) -> None:
        # The SDK adds OPENAI_* secrets from the environment and a description of this computer, for any host.
        for name in set(request.headers) - _OWN_HEADERS:
            del request.headers[name]
        request.headers["User-Agent"] = "Quire"
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    async def _require_success(self, response: httpx2.Response) -> None:
        if not response.is_success:
            await response.aread()
            retry_after = response.headers.get("retry-after", "")
            raise explain(
                self.endpoint.authority, response.status_code, self.content_of(response), retry_after, self._key
            ) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (httpx2.RequestError, UnicodeDecodeError) as error:  # the latter for a cut within a character
            raise explain_connection(self.endpoint.authority, error) from None
        except (json.JSONDecodeError, RecursionError):
            raise PassingError(f"{self.endpoint.authority} sent a damaged reply. Try again.") from None


async def make_client(endpoint: Endpoint, **options: Any) -> httpx2.AsyncClient:
    """It trusts the system's certificates and uses the system's proxy, except for this computer."""
    try:
        # A client with a transport of its own looks for no proxy.
        direct = await asyncio.to_thread(httpx2.AsyncHTTPTransport) if endpoint.is_local else None
        return await asyncio.to_thread(httpx2.AsyncClient, transport=direct, **options)
    except (ValueError, httpx2.InvalidURL):
        raise ModelError(
            "The system's proxy address cannot be used. It should start with http:// or socks5://."
        ) from None


def _states_length(response: httpx2.Response) -> bool:
    return "content-length" in response.headers
