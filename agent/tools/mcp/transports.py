"""The ways to reach a server: a child process, streamable HTTP and the older SSE."""

import asyncio
import os
import shutil
import sys
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import anyio
import httpx2
from mcp import StdioServerParameters
from mcp.client import Transport
from mcp.client._transport import TransportStreams
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage

from agent.environment import PROXIES, inherited
from agent.models.endpoint import Endpoint
from agent.models.transport import make_client
from agent.programs import find_program, path_for
from agent.tools.mcp.config import McpError, ServerConfig

_LARGEST_MESSAGE = 64 << 20
_MOST_RUBBISH = 1000
_LONGEST_LINE = 1 << 16
_TIMEOUT = httpx2.Timeout(None, connect=10)  # `Callers` times the answers
_VARIABLES = r"NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE|DOCKER_HOST|(WAYLAND_)?DISPLAY|XAUTHORITY"
_COMES_WITH = {"npx": "Node.js", "node": "Node.js", "uvx": "uv", "uv": "uv", "docker": "Docker"}


@asynccontextmanager
async def over_stdio(config: ServerConfig, log: Callable[[str], None]) -> AsyncIterator[TransportStreams]:
    parameters = await asyncio.to_thread(_parameters, config)
    ours, theirs = os.pipe()
    reader = threading.Thread(target=_copy_lines, args=(ours, log), daemon=True)
    reader.start()
    try:
        with os.fdopen(theirs, "w") as errors:
            async with stdio_client(parameters, errors) as streams:
                yield streams
    finally:
        with anyio.CancelScope(shield=True):
            await asyncio.to_thread(reader.join, 0.5)  # its last words say why it failed


@asynccontextmanager
async def over_http(
    config: ServerConfig, auth: httpx2.Auth | None, on_exchange: Callable[[httpx2.Response], None], *, sse: bool
) -> AsyncIterator[TransportStreams]:
    async def on_response(response: httpx2.Response) -> None:
        on_exchange(response)

    http = await make_client(
        Endpoint(config.url),
        headers=config.headers,
        auth=auth,
        timeout=_TIMEOUT,
        event_hooks={"response": [on_response]},
    )
    if sse:
        opening = sse_client(
            config.url, httpx_client_factory=lambda *_, **__: http, max_sse_event_size=_LARGEST_MESSAGE
        )
        async with opening as streams:
            with _until_a_message_is_lost(http):
                yield streams
    else:
        async with (
            http,
            streamable_http_client(config.url, http_client=http, max_sse_event_size=_LARGEST_MESSAGE) as streams,
        ):
            yield streams


@contextmanager
def _until_a_message_is_lost(http: httpx2.AsyncClient) -> Iterator[None]:
    """Over SSE, the SDK sends nothing more after one request has failed, and tells nobody."""

    async def on_step(step: str, facts: dict[str, object]) -> None:
        if isinstance(facts.get("exception"), Exception):
            life.cancel()

    async def on_request(request: httpx2.Request) -> None:
        request.extensions["trace"] = on_step

    http.event_hooks["request"].append(on_request)
    with anyio.CancelScope() as life:
        yield
    if life.cancelled_caught:
        raise McpError("The connection broke.")


@asynccontextmanager
async def watched(transport: Transport, on_end: Callable[[], None]) -> AsyncIterator[TransportStreams]:
    """The SDK tells only a waiting call that its server has gone. This also gives up on one that babbles."""
    forward, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()

    async def relay() -> None:
        rubbish = 0
        with forward:
            async for item in read:
                rubbish = rubbish + 1 if isinstance(item, Exception) else 0
                if rubbish > _MOST_RUBBISH:
                    raise McpError("It keeps printing text that is not MCP. Check its command.")
                try:
                    await forward.send(item)
                except anyio.BrokenResourceError:
                    break
        on_end()

    with incoming:
        async with transport as (read, write), anyio.create_task_group() as group:
            group.start_soon(relay)
            yield incoming, write
            group.cancel_scope.cancel()


def _parameters(config: ServerConfig) -> StdioServerParameters:
    folder, name = Path(config.cwd).expanduser().absolute(), config.command
    if not folder.is_dir():
        raise McpError(f"Its folder, {folder}, does not exist.")
    if "/" in name or os.sep in name:
        name = str(folder / Path(name).expanduser())
    program = shutil.which(name, path=config.env.get("PATH", "")) or find_program(name)
    if not program:
        raise McpError(f"{name} was not found. Install {_COMES_WITH.get(name, 'it')}, or give its full path.")
    command = [program, *config.args]
    if sys.platform != "win32":
        command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("warden.py")), str(os.getpid()), *command]
    env = inherited(PROXIES, _VARIABLES) | {"PATH": path_for(program)} | config.env
    return StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=folder)


def _copy_lines(descriptor: int, log: Callable[[str], None]) -> None:
    with os.fdopen(descriptor, encoding="utf-8", errors="replace") as lines:
        while line := lines.readline(_LONGEST_LINE):
            log(line)
