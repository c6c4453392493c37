"""The user's choices, in a JSON file. Keys are never among them."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from agent.documents.threads import uninterrupted
from agent.errors import StorageError
from agent.storage.sharing import JsonFile, with_changes


class Server(msgspec.Struct, frozen=True):
    url: str
    models: tuple[str, ...] = ()
    has_key: bool = False
    """Without one the keyring is not asked, which spares the user its unlock prompt."""


class ImageService(msgspec.Struct, frozen=True):
    url: str
    model: str
    api: Literal["dashscope", "openai"]
    size: str = ""
    """Such as 1024x1024. By default, the model's own."""


class Settings(msgspec.Struct, frozen=True):
    version: Literal[1] = 1
    servers: tuple[Server, ...] = ()
    server_url: str = ""
    model: str = ""
    thinking: bool = False
    """For new chats."""
    tools: tuple[str, ...] = ()
    tools_off: tuple[str, ...] = ()
    """The user's own tools are on unless they are named here, and not in `tools`."""
    thinking_budget: Annotated[int, msgspec.Meta(ge=0)] = 0
    budget: Annotated[int, msgspec.Meta(gt=0)] | None = None
    """For passages. By default it follows the model."""
    theme: Literal["system", "light", "dark"] = "system"
    language: Literal["system", "en", "zh_CN", "vi"] = "system"
    text_size: Annotated[int, msgspec.Meta(ge=90, le=200)] = 100
    """In percent."""
    stay_in_tray: bool = False
    grants: dict[str, str] = {}
    """The tools that may always run without asking, each with its fingerprint at the time."""
    sandbox_fusion: tuple[str, ...] = ()
    """Servers that run the model's code in place of Docker, in the order to try them."""
    speech_url: str = ""
    """A server that transcribes recordings in place of the local Whisper."""
    speech_model: str = ""
    image_service: ImageService | None = None
    searxng_url: str = ""
    keyless_search: bool = True
    """DuckDuckGo, Crossref and arXiv, which come after any provider that the user has set up."""
    jina_reader: bool = False
    web_keys: tuple[str, ...] = ()
    """The services whose keys are in the keyring."""
    summary_url: str = ""
    """The server of the model that summarises web pages, if that is not the chat's own."""
    summary_model: str = ""
    research_steps: Annotated[int, msgspec.Meta(gt=0)] = 100
    research_minutes: Annotated[float, msgspec.Meta(gt=0)] = 30
    research_tokens: Annotated[int, msgspec.Meta(gt=0)] = 2_000_000
    """What all the requests of one run may read and write."""

    def server(self, url: str) -> Server | None:
        return next((server for server in self.servers if server.url == url), None)


class SettingsFile(JsonFile[Settings]):
    def __init__(self, path: Path) -> None:
        super().__init__(path, Settings)
        self._unsaved: list[tuple[Settings, dict[str, Any]]] = []
        self._saving = asyncio.Lock()

    async def save(self, before: Settings, changes: dict[str, Any]) -> None:
        """What cannot be saved now goes with the next change, or when the file is closed."""
        self._unsaved.append((before, changes))
        await self._catch_up()

    async def close(self) -> None:
        with suppress(StorageError):  # the change itself has said so
            await self._catch_up()

    async def _catch_up(self) -> None:
        def change(stored: Settings) -> Settings:
            if self.problem:  # it has just been moved aside
                stored = waiting[0][0]
            for before, changes in waiting:
                stored = with_changes(stored, before, changes)
            return stored

        async with self._saving:
            if waiting := list(self._unsaved):
                self.problem = ""
                await uninterrupted(lambda: self.edit(change))
                del self._unsaved[: len(waiting)]
                if self.problem:
                    raise StorageError(self.problem)
