"""A model on a server that the user runs or has an account with."""

from contextlib import AbstractAsyncContextManager, nullcontext

from agent.models.base import ToolFormat
from agent.models.chat_model import ChatModel
from agent.models.lessons import Lessons
from agent.models.probe import list_models, probe_forwarding_host
from agent.models.profiles import Profiles
from agent.models.transport import Transport


class ServerModel(ChatModel):
    def __init__(
        self,
        name: str,
        transport: Transport,
        tool_format: ToolFormat,
        profiles: Profiles | None,
        lessons: Lessons | None,
    ) -> None:
        super().__init__(name, transport.endpoint, tool_format, profiles, lessons)
        self._transport = transport

    async def list_models(self) -> list[str]:
        return await list_models(self._transport)

    async def probe_remote_host(self) -> None:
        # Ollama is probed every time, because `ollama cp` can turn any name into a cloud model.
        if not self._profile or self._profile.provisional or self._profile.backend.id == "ollama":
            self._forwarding_host = await probe_forwarding_host(self._transport, self.name, self._profiles)

    async def warm_up(self) -> None:
        await self._transport.warm_up()

    def release(self, seconds: float) -> None:
        """Its memory is the server's concern."""

    async def close(self) -> None:
        await self._transport.close()

    @property
    def _identity(self) -> tuple[str, str]:
        return self.endpoint.url, self.name

    def _connection(self) -> AbstractAsyncContextManager[Transport]:
        return nullcontext(self._transport)
