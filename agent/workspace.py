"""What tools may use of their chat and of the app, beyond one turn."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from agent.documents.store import DocumentStore
from agent.errors import StorageError
from agent.messages import ChatOptions, ToolCall
from agent.models.base import Model
from agent.storage.history import History
from agent.storage.keys import Keys
from agent.storage.paths import Paths
from agent.storage.settings import Settings

Verdict = bool | Literal["chat", "always"]
"""No, once, from now on in this chat, or from now on in every chat."""
Approver = Callable[[ToolCall], Awaitable[Verdict]]


class Form(NamedTuple):
    """A tool's question to the user: fields to fill in, or a page to visit."""

    asker: str
    message: str
    schema: dict[str, Any]
    """A JSON Schema object of plain fields."""
    url: str = ""


FormFiller = Callable[[Form], Awaitable[dict[str, Any] | None]]
"""Returns the values, or None if the user declines."""


class App(Protocol):
    paths: Paths
    keys: Keys
    history: History
    store: DocumentStore
    settings: Settings

    @property
    def summary_model(self) -> Model | None: ...

    async def change_settings(self, **changes: Any) -> None: ...


class Closeable(Protocol):
    async def close(self) -> None: ...


C = TypeVar("C", bound=Closeable)


class Workspace:
    def __init__(self, app: App, chat_id: str, options: ChatOptions, on_change: Callable[[ChatOptions], None]) -> None:
        self.app = app
        self.chat_id = chat_id
        self.folder = app.paths.work / chat_id
        """For files that tools make. Whoever needs it creates it; it goes when the chat is deleted."""
        self.options = options
        self.logins: dict[str, str] = {}
        """Each link that was typed with a password, by its address without. It is never stored."""
        self._on_change = on_change
        self._held: dict[type, Any] = {}
        self._notes: dict[str, str] = {}

    @property
    def holds_state(self) -> bool:
        return bool(self._held)

    def change(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._on_change(self.options)

    def hold(self, kind: type[C], make: Callable[[], C]) -> C:
        """The chat's one `kind`, made when first wanted and closed with the chat."""
        if kind not in self._held:
            self._held[kind] = make()
        held: C = self._held[kind]
        return held

    async def notes(self) -> dict[str, str]:
        """What long work has got done, so that it can go on after a stop or a restart."""
        with suppress(StorageError):  # the chat reports that it is not being saved
            return await self.app.history.notes(self.chat_id) | self._notes
        return dict(self._notes)

    async def take_note(self, key: str, text: str, *, locked: bool = False) -> None:
        """A note on a locked file stays off the disk."""
        self._notes[key] = text
        if not locked:
            with suppress(StorageError):
                await asyncio.shield(self.app.history.save_note(self.chat_id, key, text))

    def has_granted(self, tool: str, fingerprint: str) -> bool:
        return fingerprint in (self.options.grants.get(tool), self.app.settings.grants.get(tool))

    async def grant(self, tool: str, fingerprint: str, verdict: Verdict) -> None:
        if verdict == "chat":
            self.change(grants=self.options.grants | {tool: fingerprint})
        elif verdict == "always":
            await self.app.change_settings(grants=self.app.settings.grants | {tool: fingerprint})

    async def close(self) -> None:
        held, self._held = self._held, {}
        await asyncio.gather(*(it.close() for it in held.values()))
