"""The user's own servers. The file names them, the keyring holds their secrets, and each runs only once approved."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from agent.errors import StorageError
from agent.files import write_atomically
from agent.messages import new_id
from agent.run import Run
from agent.storage.keys import keyring_name
from agent.text import counted
from agent.tools.base import BaseTool
from agent.tools.mcp.config import McpError, ServerConfig, read_servers
from agent.tools.mcp.offers import digest, in_ascii
from agent.tools.mcp.secrets import Kind, swap_secrets
from agent.tools.mcp.server import START_PATIENCE, Server
from agent.tools.mcp.servers import McpServers
from agent.workspace import App

_QUESTION_PATIENCE = 3


class SavedServers(McpServers):
    def __init__(self, app: App) -> None:
        super().__init__({})
        self.patience = _QUESTION_PATIENCE
        self.problem = ""
        """Why the file cannot be used, if it cannot."""
        self.secrets_until_quit = False
        self.left_out: set[str] = set()
        """Not started in this run, because other servers stand in for them."""
        self._app = app
        self._approved: dict[str, str] = {}
        # Apart from the servers, so that a copy of someone's file approves nothing.
        self._approvals_path = app.paths.mcp.with_name("mcp-approved.json")
        self._stamp: tuple[int, int] | None = None
        self._busy = asyncio.Lock()

    async def start(self, app: App | None = None) -> None:
        """This also takes in any edit of the file."""
        async with self._busy:
            await self._load()

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        try:
            async with asyncio.timeout(self.patience), self._busy:
                pass  # the loading that began at launch may be held up by a keyring's prompt
        except TimeoutError:
            run.notify("The model lacked the tools of your MCP servers. If your keyring asks to be unlocked, do that.")
            return ()
        tools = await super().tools(run)
        if self.problem:
            run.notify_once(self.problem)
        return tools

    async def check(self) -> str:
        """Start the servers and say how each is. Raises `McpError` with that if any cannot be used."""
        await self.start()
        wanted = [it for it in self.servers.values() if it.state != "off"]
        await asyncio.gather(*(server.settle(START_PATIENCE) for server in wanted))
        report = " ".join(filter(None, [self.problem, *map(_health, wanted)]))
        if self.problem or any(server.state != "ready" for server in wanted):
            raise McpError(report)
        return report

    async def add(self, configs: Mapping[str, ServerConfig], replacing: str = "") -> None:
        """Add servers, which then wait for `approve`."""
        async with self._busy:
            kept = await self._current()
            if taken := [name for name in configs if name in kept and name != replacing]:
                raise McpError(f"There is already a server named {taken[0]}. Rename this one, or remove that one.")
            added = {name: await self._conceal(config, self.servers.get(replacing)) for name, config in configs.items()}
            if replacing not in added:
                kept.pop(replacing, None)
            await self._save(kept | added)

    async def remove(self, name: str) -> None:
        await self.add({}, replacing=name)

    async def switch(self, name: str, on: bool, tool: str = "") -> None:
        """Switch a server on or off, or one of its tools."""
        async with self._busy:
            configs = await self._current()
            if config := configs.get(name):
                off = set(config.disabled_tools) - {tool} if on else {*config.disabled_tools, tool}
                changed = (
                    replace(config, disabled_tools=tuple(sorted(off))) if tool else replace(config, disabled=not on)
                )
                await self._save(configs | {name: changed})

    async def approve(self, server: Server) -> None:
        """It takes the server that was shown, so nothing that has taken its name since is approved."""
        async with self._busy:
            configs = await self._current()
            if self.servers.get(server.name) is not server:
                return
            config = server.config
            if await asyncio.to_thread(keyring_name):  # secrets written into the file by hand move there
                config = await self._conceal(config, server)
            self._approved[server.name] = _identity(config)
            await asyncio.to_thread(_write, self._approvals_path, self._approved)
            await (self._adopt(configs) if config == server.config else self._save(configs | {server.name: config}))

    async def supply(self, server: Server, values: Mapping[str, str]) -> None:
        """Give the values that `missing` names."""
        await self._keep(values)
        server.values |= values
        self._steer()

    async def sign_out(self, server: Server) -> None:
        await server.close()
        await server.tokens.erase()
        self._steer()

    async def close(self) -> None:
        async with self._busy:
            self._stamp = None
            await super().close()

    async def _sign_in(self, run: Run) -> None:
        """Not in the middle of a question: a saved server has a button for it."""

    async def _current(self) -> dict[str, ServerConfig]:
        await self._load()
        if self.problem:  # saving now would write over what the user meant to say
            raise McpError(self.problem)
        return {name: server.config for name, server in self.servers.items()}

    async def _load(self) -> None:
        path = self._app.paths.mcp
        if (stamp := await asyncio.to_thread(_stamp, path)) == self._stamp:
            return
        try:
            configs = await asyncio.to_thread(read_servers, path) if stamp else {}
        except McpError as error:
            self._stamp, self.problem = stamp, str(error)
            self._changed()
            return
        self.problem, self._approved = "", await asyncio.to_thread(_read_approvals, self._approvals_path)
        await self._adopt(configs)
        self._stamp = stamp

    async def _save(self, configs: Mapping[str, ServerConfig]) -> None:
        await asyncio.to_thread(_write, self._app.paths.mcp, {"mcpServers": configs})
        self._stamp = await asyncio.to_thread(_stamp, self._app.paths.mcp)
        before = list(self.servers.values())
        await self._adopt(configs)
        still_used = {variable for config in configs.values() for variable in _stored(config)}
        for server in before:
            for variable in set(_stored(server.config)) - still_used:
                await self._app.keys.forget_secret(f"mcp/{variable}")
            if server.name not in configs or configs[server.name].url != server.config.url:
                await server.tokens.erase()
        if gone := self._approved.keys() - configs.keys():
            self._approved = {name: it for name, it in self._approved.items() if name not in gone}
            await asyncio.to_thread(_write, self._approvals_path, self._approved)

    async def _adopt(self, configs: Mapping[str, ServerConfig]) -> None:
        servers = {}
        for name, config in configs.items():
            server = self.servers.get(name)
            if server is None or _identity(server.config) != _identity(config):
                found = {it: await self._app.keys.secret(f"mcp/{it}") for it in _stored(config)}
                values = {variable: value for variable, value in found.items() if value is not None}
                server = Server(name, config, values, self._app, self._changed)
            server.config, servers[name] = config, server
        replaced = [it for name, it in self.servers.items() if servers.get(name) is not it]
        self.servers = servers
        await asyncio.gather(*(server.close() for server in replaced))
        self._steer()

    def _steer(self) -> None:
        for name, server in self.servers.items():
            if server.config.disabled or name in self.left_out:
                server.stop()
            elif self._approved.get(name) != _identity(server.config):
                server.stop("unapproved", "It waits for you to approve it in the window, under Tools.")
            elif missing(server):
                server.stop("incomplete", "It waits for you to enter a secret in the window, under Tools.")
            elif server.state in ("off", "unapproved", "incomplete"):
                server.start()
        self._changed()

    async def _conceal(self, config: ServerConfig, before: Server | None) -> ServerConfig:
        """With variables in place of its secrets, and of the values that the user has yet to give."""
        known = {(_named(it), value): it for it, value in (before.values if before else {}).items()}
        values: dict[str, str] = {}
        asked = {
            it: _variable("secret", it.removeprefix("input:")) for it in config.variables if it.startswith("input:")
        }
        asked["workspaceFolder"] = _variable("kept", "workspaceFolder")

        def swap(kind: Kind, name: str, value: str) -> str:
            variable = _variable(kind, name)
            variable = known.setdefault((_named(variable), value), variable)
            values[variable] = value
            return f"${{{variable}}}"

        concealed = swap_secrets(config, swap).substitute(lambda it: f"${{{asked[it]}}}" if it in asked else None)
        await self._keep(values)
        return concealed

    async def _keep(self, values: Mapping[str, str]) -> None:
        for variable, value in values.items():
            self.secrets_until_quit |= not await self._app.keys.keep_secret(f"mcp/{variable}", value)


def missing(server: Server) -> dict[str, str]:
    """The variables that have no value, each with the name to ask for it by."""
    return {it: _named(it).partition(":")[2] for it in _stored(server.config) if it not in server.values}


def _health(server: Server) -> str:
    if server.state == "ready":
        return f"{server.name}: {counted(len(server.offers.tools), 'tool')}."
    return f"{server.name}: {server.problem or 'It has not finished starting. Check its log in the window.'}"


def _variable(kind: Kind, name: str) -> str:
    return f"{kind}:{in_ascii(name)[:60]}.{new_id()[:8]}"


def _named(variable: str) -> str:
    return variable.rsplit(".", 1)[0]


def _stored(config: ServerConfig) -> list[str]:
    return [it for it in config.variables if it.startswith(("secret:", "kept:"))]


def _identity(config: ServerConfig) -> str:
    return digest(msgspec.json.encode(replace(config, disabled=False, disabled_tools=()), order="sorted").decode())


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


def _read_approvals(path: Path) -> dict[str, str]:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
    return {}


def _write(path: Path, value: Any) -> None:
    try:
        write_atomically(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    except OSError as error:
        raise StorageError(f"Your MCP servers could not be saved to {path}: {error.strerror}.") from None
