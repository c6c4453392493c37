"""Downloads through the guard, within limits of size and time."""

import asyncio
import ssl
from collections.abc import Mapping
from typing import Any, NamedTuple

import httpx2

from agent.masking import SHORTEST_IN_RESULTS, login_in, scrubber
from agent.text import without_login
from agent.web.addresses import WebError, parse
from agent.web.guard import Guard

MOST_BYTES = 50_000_000
SECONDS = 45.0
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Quire)"}
_KEY_HEADERS = ("Authorization", "X-API-KEY")
_TIMEOUT = httpx2.Timeout(None, connect=8)
_MOST_REDIRECTS = 10
_GONE = (404, 410)
_MEND = "Check the connection, or try later."


class Fetched(NamedTuple):
    data: bytes
    url: str
    """After redirects."""
    media_type: str
    charset: str = ""
    status: int = 200
    private: bool = False
    """It came from this computer or a private network."""


class UnreachableError(WebError):
    """A public site did not give the page. Another route might get it."""


async def fetch(url: str, *, typed: bool = False, most_bytes: int = MOST_BYTES, seconds: float = SECONDS) -> Fetched:
    """Raises `WebError` unless it arrives whole. Only an address that the user `typed` may be private."""
    return await _exchange("GET", parse(url), typed, most_bytes, seconds, is_page=True, headers=_HEADERS)


async def call(
    url: str,
    *,
    params: Mapping[str, str] | None = None,
    json: object = None,
    headers: Mapping[str, str] | None = None,
    most_bytes: int = 10_000_000,
    seconds: float = 20,
) -> Fetched:
    """Ask a service that the user chose, by POST if there is `json`. It returns any status.

    No key is redirected, and one that the reply repeats is masked.
    """
    if not all(value.isascii() and value.isprintable() for value in (headers or {}).values()):
        raise WebError("The key holds characters that no key has. Paste it again.")
    method = "GET" if json is None else "POST"
    sent = {"params": params, "json": json, "headers": {**_HEADERS, **(headers or {})}}
    reply = await _exchange(method, parse(url), True, most_bytes, seconds, is_page=False, **sent)
    keys = [value.rpartition(" ")[2] for name, value in (headers or {}).items() if name in _KEY_HEADERS]
    scrub = scrubber([*keys, *login_in(url)], SHORTEST_IN_RESULTS)
    return reply._replace(data=scrub(reply.data.decode(errors="surrogateescape")).encode(errors="surrogateescape"))


async def _exchange(
    method: str, url: httpx2.URL, trusted: bool, most_bytes: int, seconds: float, *, is_page: bool, **sent: Any
) -> Fetched:
    guard = Guard(url if trusted else None)
    login = (url.username, url.password) if url.userinfo else None
    url = url.copy_with(userinfo=b"")  # the client logs the address

    def failure(what: str) -> WebError:
        is_public = guard.reached_public and not guard.reached_private
        return (UnreachableError if is_public else WebError)(f"{url.host} {what}")

    try:
        async with (
            asyncio.timeout(seconds),
            httpx2.AsyncClient(transport=guard, timeout=_TIMEOUT, max_redirects=_MOST_REDIRECTS) as client,
            client.stream(method, url, auth=login, follow_redirects=is_page, **sent) as response,
        ):
            if is_page and response.status_code in _GONE:
                raise WebError(f"{url.host} has no such page (HTTP {response.status_code}).")
            if is_page and not response.is_success:
                status = response.status_code
                raise failure(f"answered HTTP {status} {httpx2.codes.get_reason_phrase(status)}".rstrip() + ".")
            data = await _body(response, most_bytes)
    except (TimeoutError, httpx2.TimeoutException):
        raise failure(f"did not answer in time. {_MEND}") from None
    except httpx2.TooManyRedirects:
        raise failure("redirects without end.") from None
    except (httpx2.ConnectError, httpx2.ProxyError, ssl.SSLError) as error:
        if "certificate" in str(error).lower():
            raise WebError(f"The certificate of {url.host} cannot be trusted.") from None
        raise failure(f"could not be reached. {_MEND}") from None
    except (httpx2.NetworkError, httpx2.RemoteProtocolError):
        raise failure(f"broke off before the end of its reply. {_MEND}") from None
    except (httpx2.RequestError, httpx2.InvalidURL, UnicodeError):
        raise failure("sent a broken reply.") from None
    media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    final = without_login(str(parse(str(response.url))))
    return Fetched(
        data, final, media_type, response.charset_encoding or "", response.status_code, guard.reached_private
    )


async def _body(response: httpx2.Response, most_bytes: int) -> bytes:
    too_large = WebError(f"It is larger than {most_bytes / 1e6:g} MB. Download it yourself, and attach the file.")
    length = response.headers.get("content-length", "")
    if length.isdecimal() and int(length) > most_bytes:
        raise too_large
    data = bytearray()
    async for piece in response.aiter_bytes():  # unpacked, a megabyte at a time
        data += piece
        if len(data) > most_bytes:
            raise too_large
    return bytes(data)
