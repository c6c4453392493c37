"""The agent behind a chat's assistant: its instructions, its share of the tools, and its memories."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from agent.agents.assistant import Assistant
from agent.agents.fncall import Function
from agent.agents.memory import recall, remember_if_asked
from agent.models.base import Model
from agent.run import Run
from agent.storage.assistants import Assistants
from agent.storage.persona import CODE_TOOLS, Persona
from agent.tools import BaseTool, ToolSource
from agent.tools.mcp import McpServers, SavedServers
from agent.tools.own import OwnTools
from agent.tools.skills import Skills
from agent.workspace import App

_DELETED = (
    "This chat's assistant has been deleted. The chat keeps its model, but goes on without that assistant's "
    "instructions, memories and tools until you choose another."
)


class NamedAssistant(Assistant):
    def __init__(
        self, llm: Model, functions: Iterable[Function], assistants: Assistants, persona: Persona, budget: int | None
    ) -> None:
        """`functions` are those that the settings switch on."""
        super().__init__(llm, _share(functions, persona), persona.instructions, budget=budget)
        self._assistants, self._persona = assistants, persona

    async def run(self, run: Run) -> None:
        if self._persona.missing:
            run.notify_once(_DELETED)
        await remember_if_asked(run, self._assistants, self._persona)
        recall(run, self._assistants, self._persona)
        await super().run(run)


def _share(functions: Iterable[Function], persona: Persona) -> Iterator[Function]:
    if persona.code:
        yield CODE_TOOLS[0]
    for function in functions:
        if isinstance(function, SavedServers) and persona.servers is not None:
            yield _SomeServers(function, persona.servers)
        elif isinstance(function, OwnTools | Skills) and persona.own_tools is not None:
            yield _SomeTools(function, persona.own_tools)
        elif persona.code is not False or function not in CODE_TOOLS:
            yield function


class _SomeTools:
    def __init__(self, source: ToolSource, names: Collection[str]) -> None:
        self._source, self._names = source, names

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        return [it for it in await self._source.tools(run) if it.name in self._names] if self._names else ()

    async def close(self) -> None:
        """The engine owns the source."""


class _SomeServers(McpServers):
    """A question neither waits for the other servers nor hears of their troubles."""

    def __init__(self, saved: SavedServers, names: Collection[str]) -> None:
        super().__init__({})
        self._saved, self._names, self.patience = saved, names, saved.patience

    async def start(self, app: App) -> None:
        if self._names:
            await self._saved.start()
        self.servers = {name: server for name, server in self._saved.servers.items() if name in self._names}

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        tools = await super().tools(run)
        for name in self._names:
            if name not in self.servers or self.servers[name].config.disabled:
                run.notify_once(f"The model lacked the tools of {name}, which was removed or switched off.")
        return tools

    async def close(self) -> None:
        """The engine owns the servers."""

    async def _sign_in(self, run: Run) -> None:
        """A saved server has a button for it."""
