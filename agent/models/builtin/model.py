"""A GGUF file as a model. Once its server is up, it is reached like any other."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from importlib import import_module
from pathlib import Path

from agent.messages import Message, Text
from agent.models.base import Thinking, ToolFormat, ToolSpec
from agent.models.builtin.server import LocalServer
from agent.models.chat_model import ChatModel
from agent.models.endpoint import BUILT_IN, Endpoint
from agent.models.lessons import Lessons
from agent.models.profiles import Profiles
from agent.models.request import Request
from agent.models.transport import SILENCE_SECONDS, Transport

_THIS_COMPUTER = Endpoint("http://127.0.0.1/v1")  # the port changes each time that it is loaded


class BuiltInModel(ChatModel):
    def __init__(self, model: str, tool_format: ToolFormat, profiles: Profiles | None, lessons: Lessons | None) -> None:
        path = Path(model).expanduser().absolute()
        super().__init__(path.stem, _THIS_COMPUTER, tool_format, profiles, lessons)
        self.server = LocalServer(path, self._profiles.family(self.name).window)

    async def list_models(self) -> list[str]:
        return [self.name]

    async def warm_up(self) -> None:
        await asyncio.to_thread(import_module, "openai")

    async def prepare(self, system: str, tools: Sequence[ToolSpec], report: Callable[[str], None]) -> None:
        if not self.server.pid:
            report(f"Loading {self.name}")
        async with self._connection() as transport:
            await super().prepare(system, tools, report)
            if not self.lesson.tokens_per_second:
                report("Measuring how fast this computer reads")
                await self._time_reading(transport, system, tools)

    def release(self, seconds: float) -> None:
        self.server.unload_after(seconds)

    async def close(self) -> None:
        await self.server.close()

    @property
    def _identity(self) -> tuple[str, str]:
        return BUILT_IN, str(self.server.path)

    def _connection(self) -> AbstractAsyncContextManager[Transport]:
        return self.server.lease()

    async def _time_reading(self, transport: Transport, system: str, tools: Sequence[ToolSpec]) -> None:
        """On the opening of the real prompt, which the server then has in its cache: no time is lost."""
        opening = [Message("system", (Text(system),)), Message("user", (Text("?"),))]
        body = Request(await self.profile(), self.lesson, Thinking(), self._tool_format).body(self.name, opening, tools)
        url = f"{transport.endpoint.url}/chat/completions"
        answer = await transport.fetch(url, body | {"stream": False, "max_tokens": 1}, SILENCE_SECONDS)
        self.lesson.tokens_per_second = answer["timings"]["prompt_per_second"]
