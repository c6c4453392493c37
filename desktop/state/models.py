"""Choosing, fetching and forgetting models."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from agent.conversation import Conversation
from agent.models.endpoint import BUILT_IN
from agent.storage.settings import Server

if TYPE_CHECKING:
    from agent.models.builtin.catalogue import Offer
    from desktop.state.downloads import Downloads
    from desktop.state.session import Session


class Models:
    def __init__(self, session: Session) -> None:
        self._session, self._engine = session, session.engine

    @cached_property
    def downloads(self) -> Downloads:
        from desktop.state.downloads import Downloads

        return Downloads(self._engine.paths.models, self._session.spawn, self._use_download)

    def switch(self, server: Server, name: str) -> None:
        """To one that is set up. A new chat changes the default; any other chat changes only its own model."""
        if _has_own_model(self._session.chat):
            self._session.set_options(model=(server.url, name))
        else:
            self._session.spawn(self._set_default(server, name), must_finish=True)

    async def choose(self, server: Server, name: str, key: str = "") -> None:
        """Set a model up as the default, and use it in the chat on screen."""
        chat = self._session.chat
        try:
            await self._set_default(server, name, key)
        finally:
            if _has_own_model(chat):
                chat.workspace.change(model=(server.url, name))
                self._session.options_changed.emit()

    async def forget(self, url: str, name: str = "") -> None:
        await self._engine.forget_model(url, name)
        self._session.model_changed.emit()

    async def use_file(self, path: Path) -> None:
        await self.choose(self._get_server_with(path), str(path))

    def get(self, offer: Offer) -> None:
        """Use it if it is here. Otherwise start its download, or pause it."""
        if self.downloads.state(offer).stage == "ready":
            self._session.spawn(self.use_file(self.downloads.path(offer)))
        else:
            self.downloads.toggle(offer)

    async def delete(self, offer: Offer) -> None:
        await self.forget(BUILT_IN, str(self.downloads.path(offer)))
        await self.downloads.delete(offer)

    async def _use_download(self, path: Path) -> None:
        """A download can finish while any chat is on screen, so it changes only the default."""
        await self._set_default(self._get_server_with(path), str(path))

    async def _set_default(self, server: Server, name: str, key: str = "") -> None:
        try:
            if notice := await self._engine.choose_model(server, name, key):
                self._session.problem.emit(notice)
        finally:
            self._session.model_changed.emit()

    def _get_server_with(self, path: Path) -> Server:
        known = self._engine.settings.server(BUILT_IN)
        return Server(BUILT_IN, tuple(dict.fromkeys([*(known.models if known else ()), str(path)])))


def _has_own_model(chat: Conversation) -> bool:
    return bool(chat.workspace.options.model or chat.turns)
