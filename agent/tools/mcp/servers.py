"""A set of servers, as a source of ordinary tools."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from agent.errors import ToolError
from agent.events import Waiting
from agent.messages import ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.tools.base import BaseTool
from agent.tools.mcp.config import McpError, ServerConfig
from agent.tools.mcp.offers import OfferedTool, Prompt, aliases, digest
from agent.tools.mcp.server import START_PATIENCE, Server
from agent.tools.mcp.tokens import NO_KEYRING
from agent.workspace import App

_SIGN_IN_SECONDS = 300


class McpTool(BaseTool):
    """Its risk stays "ask": what a server says of its own tools is no reason to trust them."""

    def __init__(self, name: str, server: Server, origin: str, offered: OfferedTool) -> None:
        self.name, self.description, self.parameters = name, offered.description, offered.parameters
        self.origin = digest(origin + offered.definition)
        self._server, self._offered = server, offered

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        server, name = self._server, self._offered.name
        try:
            connection = await server.connection()
            if name in server.config.disabled_tools:
                raise ToolError("The user has switched this tool off.")
            if self._offered not in server.offers.tools:  # what was approved is not what would run
                raise ToolError("The server has changed or withdrawn this tool since the question was asked.")
            return await connection.call(name, arguments, run)
        except McpError as error:
            raise ToolError(f"The call to {server.name} failed. {error}") from None


class McpServers:
    """Servers that a program or a command line names. They start when first wanted."""

    def __init__(self, configs: Mapping[str, ServerConfig]) -> None:
        self.servers: dict[str, Server] = {}
        self.patience: float = START_PATIENCE
        """The seconds that a question waits for servers that are starting."""
        self.listeners: list[Callable[[], None]] = []
        self._configs = configs

    @property
    def prompts(self) -> dict[str, tuple[Server, Prompt]]:
        found = [(server, prompt) for _, server in sorted(self.servers.items()) for prompt in server.offers.prompts]
        return dict(zip(aliases([(server.name, prompt.name) for server, prompt in found]), found, strict=True))

    async def start(self, app: App) -> None:
        """Start side by side those that are not yet running, and wait for none."""
        for name, config in self._configs.items():
            if name not in self.servers and not config.disabled:
                self.servers[name] = Server(name, config, {"workspaceFolder": str(Path.cwd())}, app, self._changed)
                self.servers[name].start()

    async def settle(self) -> None:
        await asyncio.gather(*(server.settle(self.patience) for server in self.servers.values()))

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        await self.start(run.workspace.app)
        for server in self.servers.values():
            server.retry_if_due()
        if any(server.state == "starting" for server in self.servers.values()):
            run.emit(Waiting("Waiting for MCP servers to start"))
            await self.settle()
        await self._sign_in(run)
        for name, server in self.servers.items():
            if server.state == "starting" and not server.offers.tools:
                run.notify(f"The model lacked the tools of {name}, which has not finished starting.")
            elif server.problem:
                run.notify_once(f"The model lacked the tools of {name}. {server.problem}")
        return await asyncio.to_thread(_tools, sorted(self.servers.items())) if self.servers else ()

    async def close(self) -> None:
        servers, self.servers = self.servers, {}
        await asyncio.gather(*(server.close() for server in servers.values()))

    async def _sign_in(self, run: Run) -> None:
        for server in [it for it in self.servers.values() if it.state == "signed_out"]:
            server.start(run.fill_in, _SIGN_IN_SECONDS)
            await server.settle(_SIGN_IN_SECONDS)
            if server.state == "ready" and server.tokens.until_quit:
                run.notify_once(NO_KEYRING)

    def _changed(self) -> None:
        for listener in list(self.listeners):
            listener()


def _tools(servers: Sequence[tuple[str, Server]]) -> list[McpTool]:
    origins = {name: server.shown.description for name, server in servers}
    offered = [(server, tool) for _, server in servers for tool in server.offers.tools]
    uses = Counter(tool.name for _, tool in offered)
    tools = []
    # Those that are off are named too, so that a switch renames nothing.
    for alias, (server, tool) in zip(aliases([(it.name, tool.name) for it, tool in offered]), offered, strict=True):
        if tool.name not in server.config.disabled_tools:
            tools.append(McpTool(alias, server, origins[server.name], tool))
            tools[-1].aliases = (tool.name,) if uses[tool.name] == 1 else ()
    return tools
