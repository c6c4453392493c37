"""The loop of model, tool calls and results."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any

from msgspec.structs import replace

import resources
from agent.agents.base import Agent
from agent.errors import QuireError
from agent.messages import Message, Text, ToolCall, ToolResult
from agent.models.base import Model, ToolSpec
from agent.models.budget import WINDOW_SHARE
from agent.prompt import render_result
from agent.run import Run
from agent.text import counted
from agent.tools import BaseTool, ToolSource, create_tool
from agent.tools.base import WEB_TOOLS, built_in
from agent.tools.gate import run_call
from agent.tools.lookup import FindTools, UseTool, too_many, unwrapped
from agent.tools.mcp import McpServers
from agent.tools.mcp.config import parse_servers

Function = str | BaseTool | ToolSource | Mapping[str, Any]
"""A mapping is `{"mcpServers": ...}`."""


class FnCallAgent(Agent):
    def __init__(
        self,
        llm: Model | Mapping[str, Any],
        function_list: Iterable[Function] = (),
        system_message: str = "",
        max_steps: int = 12,
        budget: int | None = None,
    ) -> None:
        """`budget` is the tokens that one retrieval or tool result may take. By default it follows the model."""
        super().__init__(llm, system_message)
        functions = [McpServers(parse_servers(it)) if isinstance(it, Mapping) else it for it in function_list]
        self.sources = [it for it in functions if isinstance(it, ToolSource)]
        own = (create_tool(it) for it in functions if not isinstance(it, ToolSource))
        self.tools = {tool.name: tool for tool in own}
        self.unlisted: set[str] = set()
        """The tools that the model has to look up."""
        self.max_steps = max_steps
        self.budget = budget

    @property
    def tool_specs(self) -> Sequence[ToolSpec]:
        return [tool.spec for tool in self.tools.values() if tool.name not in self.unlisted]

    async def run(self, run: Run) -> None:
        this_turn = copy(self)  # a source's tools may change while the turn goes on, and other chats share the agent
        found = await asyncio.gather(*(source.tools(run) for source in self.sources))
        own = self.tools | await self._web_tools(run)
        found = [[it for it in tools if it.name not in own] for tools in found if tools]
        this_turn.tools = own | {it.name: it for tools in found for it in tools}
        await this_turn.prepare(run)
        if found and (left_out := await asyncio.to_thread(too_many, found, (await self.llm.limits()).window)):
            this_turn.unlisted = {it.name for it in left_out}
            this_turn.tools |= {it.name: it for it in (FindTools(left_out), UseTool())}
        await this_turn.answer(run)

    async def _web_tools(self, run: Run) -> dict[str, BaseTool]:
        if not (run.workspace.options.web or run.workspace.options.research):
            return {}
        # In a thread, since the first use imports them.
        return await asyncio.to_thread(lambda: {it: built_in(it) for it in WEB_TOOLS if it not in self.tools})

    async def close(self) -> None:
        await asyncio.gather(super().close(), *(source.close() for source in self.sources))

    async def answer(self, run: Run) -> None:
        for _ in self.steps(run):
            reply = await self.reply(run)
            calls = reply.message.all(ToolCall)
            if not calls:
                return
            await self.allot(run, len(calls))
            async with asyncio.TaskGroup() as together:
                for call in map(unwrapped, calls):
                    together.create_task(
                        self.record_call(call, partial(run_call, call, self.tools, run), run, reply.step_id)
                    )
        await self.conclude(run)

    def steps(self, run: Run) -> Iterable[int]:
        """An item for each round of calls that may be made."""
        return range(self.max_steps)

    async def conclude(self, run: Run) -> None:
        run.notify(f"The limit of {counted(self.max_steps, 'step')} was reached, so the answer may be incomplete.")
        run.add(Message("context", (Text(resources.prompt("step_limit")),)))
        await self.reply(run, allow_calls=False)

    async def allot(self, run: Run, shares: int = 1) -> None:
        """Make room for `shares` results, and set what each may take."""
        limits = await self.llm.limits()
        wanted = min((self.budget or limits.passage_budget) * shares, int(limits.usable * WINDOW_SHARE))
        run.budget = await self.make_room(run, wanted) // shares
        run.patience = None if self.budget else limits.patience

    async def record_call(
        self, call: ToolCall, work: Callable[[], Awaitable[ToolResult]], run: Run, parent: str | None = None
    ) -> None:
        result = ToolResult("The user stopped this call before it finished.", "interrupted")
        with run.step("tool", call.name, call.arguments, parent=parent) as step:
            try:
                result = await work()
            except QuireError as error:
                result = ToolResult(str(error), "failed")
                raise
            finally:
                step.outcome = result.outcome
                step.output = render_result(result)
                step.tokens_out = sum(passage.tokens for passage in result.passages if passage.sent)
                run.add(Message("tool", (replace(result, call_id=call.id),)))
