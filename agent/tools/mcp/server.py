"""One server: its state, its log, and the task that keeps it connected."""

from __future__ import annotations

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from agent.masking import SHORTEST_IN_RESULTS, proxy_logins, scrubber
from agent.stopping import stop
from agent.text import one_line
from agent.tools.mcp.config import McpError, ServerConfig, SignInNeededError, StoppedError, resolved
from agent.tools.mcp.offers import Offers
from agent.tools.mcp.secrets import masked, secrets_of
from agent.tools.mcp.tokens import TokenStore
from agent.workspace import App, FormFiller

if TYPE_CHECKING:
    from agent.tools.mcp.connection import Connection

State = Literal["off", "unapproved", "incomplete", "starting", "ready", "signed_out", "failed"]

START_PATIENCE = 20
_RETRY_PATIENCE = 2
_RETRY_AFTER = 10
_PAUSES = (0.1, 1, 3)
"""Before each new connection to a server that keeps dropping it."""
_STEADY_SECONDS = 60
_RECONNECTING = "The connection was lost. Reconnecting."
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class Server:
    def __init__(
        self, name: str, config: ServerConfig, values: Mapping[str, str], app: App, on_change: Callable[[], None]
    ) -> None:
        """`values` are those of the config's variables."""
        self.name, self.config, self.values = name, config, dict(values)
        self.state: State = "off"
        self.problem = ""
        self.offers = Offers()
        self.log: deque[str] = deque(maxlen=500)
        self.tokens = TokenStore(app, name, masked(config).url)
        self.scrub = self.scrub_result = scrubber((), 0)
        self._secrets: set[str] = set()
        self._kept: set[str] = set()
        self._on_change = on_change
        self._connection: Connection | None = None
        self._task: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._since = self._awaited_until = 0.0

    @property
    def editable(self) -> ServerConfig:
        """With the values that may be seen."""
        return self.config.substitute(lambda name: None if name.startswith("secret:") else self.values.get(name))

    @property
    def shown(self) -> ServerConfig:
        return masked(self.editable)

    def start(self, fill_in: FormFiller | None = None, patience: float = START_PATIENCE) -> None:
        """Start it, or start it again. With `fill_in`, it may ask the user to sign in."""
        stop(self._task)
        self._task = asyncio.create_task(self._keep(self._task, fill_in))
        self._awaited_until = time.monotonic() + patience
        self._become("starting")

    def retry_if_due(self) -> None:
        if self.state == "failed" and time.monotonic() - self._since > _RETRY_AFTER:
            self.start(patience=_RETRY_PATIENCE)

    def stop(self, state: State = "off", problem: str = "") -> None:
        stop(self._task)
        self._become(state, problem)

    async def close(self) -> None:
        self.stop()
        if self._task:
            await asyncio.wait([self._task])

    async def settle(self, seconds: float) -> None:
        """Wait for it to start. One that hangs uses up its patience once, not with every question."""
        if self.state == "starting":
            try:
                await asyncio.wait_for(self._settled.wait(), min(seconds, self._awaited_until - time.monotonic()))
            except TimeoutError:
                self._awaited_until = 0

    async def connection(self) -> Connection:
        with suppress(TimeoutError):
            async with asyncio.timeout(START_PATIENCE):
                while self.state in ("starting", "ready"):
                    if self._connection and self._connection.is_open:
                        return self._connection
                    await asyncio.sleep(0.05)
        raise McpError(f"It is not connected. {self.problem}".strip())

    def note(self, text: str) -> None:
        """Add to the log, from any thread."""
        if line := self.scrub(_COLOUR.sub("", text)).rstrip():
            self.log.append(line[:1000])

    def hide(self, secrets: Iterable[str], kept: Iterable[str] = ()) -> None:
        """Mask these from now on. Those that are only `kept` may stand in a result."""
        self._secrets.update(secrets)
        self._kept.update(kept)
        self.scrub = scrubber(self._secrets | self._kept, shortest=4)
        self.scrub_result = scrubber(self._secrets, SHORTEST_IN_RESULTS)

    def on_offers(self, offers: Offers) -> None:
        if (offers, "ready") != (self.offers, self.state):
            self.offers = offers
            self._become("ready")

    def _become(self, state: State, problem: str = "") -> None:
        self.state, self.problem, self._since = state, problem, time.monotonic()
        if state == "starting":  # its tools stay listed while it reconnects, which keeps the prompt's prefix
            self._settled.clear()
        else:
            self._settled.set()
            self.offers = self.offers if state == "ready" else Offers()
        self._on_change()

    async def _keep(self, earlier: asyncio.Task[None] | None, fill_in: FormFiller | None) -> None:
        try:
            if earlier:
                await asyncio.wait([earlier])
            await self._reconnect(await asyncio.to_thread(self._prepare), fill_in)
        except SignInNeededError as error:
            self._become("signed_out", str(error))
        except StoppedError as error:
            self._become("failed", f"{error} {self._last_words()}".strip())
        except McpError as error:
            self._become("failed", str(error))
        finally:
            if earlier:
                await asyncio.wait([earlier])

    def _prepare(self) -> ServerConfig:
        config = resolved(self.config, self.values)
        found = secrets_of(config)
        given = [value for name, value in self.values.items() if name.startswith("secret:")]
        secrets = [*given, *proxy_logins(), *(value for kind, value in found if kind == "secret")]
        self.hide(secrets, kept=[value for _, value in found])
        return replace(config, cwd=config.cwd or self.values.get("workspaceFolder") or str(Path.home()))

    async def _reconnect(self, config: ServerConfig, fill_in: FormFiller | None) -> None:
        connect: type[Connection] = await asyncio.to_thread(resolve_name, "agent.tools.mcp.connection:Connection")
        pauses = iter(_PAUSES)
        while True:
            began, self._connection = time.monotonic(), connect(self, config, self.offers)
            await self._connection.serve(fill_in)
            if time.monotonic() - began > _STEADY_SECONDS:
                pauses = iter(_PAUSES)
            if (pause := next(pauses, None)) is None:
                raise StoppedError("It keeps stopping.")
            self.note(_RECONNECTING)
            fill_in = None
            self._become("starting")
            await asyncio.sleep(pause)

    def _last_words(self) -> str:
        lines = [line for line in list(self.log)[-30:] if line != _RECONNECTING]
        telling = [line for line in lines if re.search(r"error\b", line, re.IGNORECASE)]
        return f"It said: {one_line((telling or lines)[-1], 200)}" if lines else ""
