"""What went wrong with a server, in words for the user."""

import logging
from collections.abc import Callable
from contextvars import ContextVar

import httpx2
from mcp.client.oauth import AuthorizationRequiredError, OAuthError, PreRegistrationRequiredError
from mcp.shared.exceptions import ConnectionClosedError, MCPError
from mcp_types import PARSE_ERROR
from pydantic import ValidationError

from agent.errors import QuireError
from agent.masking import Scrub
from agent.text import one_line
from agent.tools.mcp.config import McpError, SignInNeededError, StoppedError

REFUSALS = (401, 403)
server_log: ContextVar[Callable[[str], None] | None] = ContextVar("server_log", default=None)
"""Where this is set, it gets what the SDK logs, which can quote a secret."""


def divert_sdk_logs() -> None:
    def divert(record: logging.LogRecord) -> bool:
        if (log := server_log.get()) and record.levelno >= logging.WARNING:
            error = record.exc_info and record.exc_info[1]
            rubbish = error.errors()[0]["input"] if isinstance(error, ValidationError) else None
            log(f"Not MCP: {rubbish}" if isinstance(rubbish, str) else record.getMessage())
        return log is None

    for name in list(logging.root.manager.loggerDict):
        if name.partition(".")[0] in ("mcp", "client", "httpx2"):
            logging.getLogger(name).addFilter(divert)


def innermost(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error.__cause__ if isinstance(error, MCPError) and isinstance(error.__cause__, OAuthError) else error


def is_garbled(error: BaseException) -> bool:
    return isinstance(error, MCPError) and error.code == PARSE_ERROR


def explain(error: BaseException, scrub: Scrub, status: int = 0) -> McpError:
    """`status` is that of the latest HTTP response."""
    error = innermost(error)
    if isinstance(error, AuthorizationRequiredError):
        return SignInNeededError()
    if isinstance(error, ConnectionClosedError) and status < 300:
        return StoppedError("It stopped.")
    return McpError(one_line(scrub(_words(error, status)), 500))


def _words(error: BaseException, status: int) -> str:
    if isinstance(error, QuireError):
        return str(error)
    if isinstance(error, TimeoutError):
        return 'It did not answer in time. If it is only slow, give it a longer "timeout".'
    if isinstance(error, PreRegistrationRequiredError):
        return f'It lets in only registered clients. Register one with {error.issuer}, and add it under "oauth".'
    if isinstance(error, OAuthError):
        return f"Signing in failed: {str(error).partition('. ')[0]}."  # the rest is advice for programmers
    if status in REFUSALS:
        return f"It refused access (HTTP {status}). Check its key."
    if isinstance(error, httpx2.LocalProtocolError | httpx2.InvalidURL | UnicodeError):
        return "Its address or a header holds a character that cannot be sent."
    if isinstance(error, httpx2.RequestError):
        return f"It cannot be reached ({error or type(error).__name__}). Check its address, and that it is running."
    if status >= 300:
        return f"It answered HTTP {status}. Check its address."
    if is_garbled(error):
        return "Its answer was cut off or damaged."
    if isinstance(error, MCPError):
        return f"It answered with an error: {error}"
    if isinstance(error, ValidationError):  # which would quote part of the input, past the scrubber
        return "Its answer does not follow the protocol."
    return f"{type(error).__name__}: {error}"
