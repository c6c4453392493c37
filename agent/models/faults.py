"""Turns what a server answers into an error that says what to do."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2

from agent.errors import ModelError, ModelSetupError
from agent.masking import SHORTEST_IN_RESULTS, proxy_logins, scrubber
from agent.text import one_line

_OVERFLOW = re.compile(r"context[ _](?:length|size|window)|range of input length|exceed_context", re.IGNORECASE)
_STATED_WINDOW = re.compile(r"""(?:n_ctx['"]: |context (?:length|size) (?:is |of |of only |\()|should be \[1, )(\d+)""")
_NO_CREDIT = re.compile(r"insufficient[ _](?:quota|balance|credit)|arrearage", re.IGNORECASE)
_MODERATED = re.compile(r"data_?inspection_?failed|content_filter|was flagged", re.IGNORECASE)
_NO_MODEL = re.compile(r"model.{0,80}(?:not[ _]?(?:found|exist))|not a valid model", re.IGNORECASE)


class PassingError(ModelError):
    """Nothing was wrong with the request, so nothing may be concluded or given up because of it."""


class BusyError(PassingError):
    """Worth trying again after a wait."""

    def __init__(self, message: str, retry_after: float | None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class UnreachableError(PassingError, ModelSetupError):
    pass


class DroppedError(PassingError):
    """The reply ended before it was whole."""


class RefusedError(ModelError):
    """The server objects to something in the request."""

    def __init__(self, message: str, detail: str) -> None:
        super().__init__(message)
        self.detail = detail


class ContextOverflowError(ModelError):
    def __init__(self, window: int | None = None) -> None:
        super().__init__(
            "The question and its material are longer than the model's window. "
            "Shorten the question, attach long text as a file, or give the model a larger window."
        )
        self.window = window


def explain(host: str, status: int, body: Any, retry_after: str = "", secret: str = "") -> ModelError:
    hide = scrubber([secret, *(it for it in proxy_logins() if len(it) >= SHORTEST_IN_RESULTS)], 1, "[key]")
    if status == 200 and (inner := re.search(r"""['"]code['"]: ['"]?([45]\d\d)\b""", str(body))):
        status = int(inner[1])
    whole = hide(str(_without_echo(body) or ""))
    detail = one_line(hide(_message(body)), 300)
    said = f" It said: {detail}" if detail and not detail.startswith("<") else ""
    if _MODERATED.search(whole):
        return ModelError(f"{host}'s content filter refused the question or a passage.{said}")
    if status == 402 or _NO_CREDIT.search(whole):
        return ModelSetupError(f"Your account at {host} has no credit left. Top it up, or change model.{said}")
    if status in (401, 403):
        return ModelSetupError(f"{host} did not accept the API key. Check the key and its region.{said}")
    if 300 <= status < 400:
        return ModelSetupError(f"{host} redirects elsewhere. Enter the server's final address.")
    if status != 429 and _OVERFLOW.search(whole):
        stated = _STATED_WINDOW.search(whole)
        return ContextOverflowError(int(stated[1]) if stated else None)
    if any(words in whole for words in ("support tool", "--jinja", "image input")):  # these come under any status
        return RefusedError(f"{host} refused the request.{said}", whole)
    if _NO_MODEL.search(whole):
        return ModelSetupError(f"{host} does not have that model. Choose one from its list.{said}")
    if status in (404, 405):
        return ModelSetupError(f"{host} has no model API at that address. It usually ends in /v1.{said}")
    if status in (400, 422):
        return RefusedError(f"{host} refused the request.{said}", whole)
    if status in (408, 429) or status >= 500:
        trouble = "is limiting requests" if status == 429 else f"is having trouble (HTTP {status})"
        return BusyError(f"{host} {trouble}.{said}", _seconds(retry_after))
    return ModelError(f"{host} reported an error.{said}")


def explain_connection(host: str, cause: BaseException | None = None) -> PassingError:
    if isinstance(cause, httpx2.ProxyError):
        return UnreachableError(f"The proxy would not connect to {host}. Check your system's proxy settings.")
    if isinstance(cause, httpx2.ConnectError) and re.search("SSL|certificate", str(cause), re.IGNORECASE):
        return UnreachableError(
            f"No secure connection to {host} could be made. Check that the address should start "
            "with https, and that this computer trusts the server's certificate."
        )
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
        return UnreachableError(f"Could not reach {host}. Check that the server is running and the address is right.")
    if isinstance(cause, httpx2.TimeoutException | TimeoutError):
        return PassingError(f"{host} did not answer in time. Check that it is running, and try again.")
    return DroppedError(f"The connection to {host} broke before the reply was complete. Try again.")


@asynccontextmanager
async def in_time(host: str, seconds: float) -> AsyncIterator[asyncio.Timeout]:
    """The HTTP client limits only each read, so a connection that is kept alive would be waited for without end."""
    try:
        async with asyncio.timeout(seconds) as clock:
            yield clock
    except TimeoutError as error:
        raise explain_connection(host, error) from None


def _without_echo(body: Any) -> Any:
    """Validation errors quote the request, which names every field."""
    if isinstance(body, dict):
        return {key: _without_echo(value) for key, value in body.items() if key != "input"}
    return list(map(_without_echo, body)) if isinstance(body, list) else body


def _seconds(retry_after: str) -> float | None:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        if retry_after[:1].isdigit():
            return float(retry_after)
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    return None


def _message(body: Any) -> str:
    if isinstance(body, dict):
        return _message(body.get("message") or body.get("error") or body.get("detail"))
    return str(_without_echo(body) or "")
