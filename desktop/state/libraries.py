"""The libraries as the window knows them, and their use in chats."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from agent.conversation import Conversation
from agent.documents.libraries import FolderLibrary

if TYPE_CHECKING:
    from desktop.state.session import Session


class Libraries(QObject):
    changed = Signal()

    def __init__(self, session: "Session") -> None:
        super().__init__()
        self.all: list[FolderLibrary] = []
        self._session, self._stored = session, session.engine.libraries
        # Reading a large library changes it hundreds of times a second.
        self._news = QTimer(self, singleShot=True, interval=200)
        self._news.timeout.connect(self.changed)
        self._stored.on_change = lambda: None if self._news.isActive() else self._news.start()

    async def load(self) -> None:
        self.all = await self._stored.all()
        self.changed.emit()

    async def add(self, folder: str, name: str) -> None:
        await self.use(await self._stored.add(folder, name), True)

    async def use(self, library: FolderLibrary, on: bool) -> None:
        """In the chat on screen."""
        chat = self._session.chat
        others = [it for it in chat.workspace.options.libraries if it != library.id]
        chat.workspace.change(libraries=(*others, library.id) if on else tuple(others))
        await self.open_for(chat)

    async def remove(self, library: FolderLibrary) -> None:
        await self._stored.remove(library)
        await self.open_for(self._session.chat)

    async def open_for(self, chat: Conversation) -> None:
        """And have them read before the question comes."""
        await chat.open_libraries()
        await self.load()
        if chat.files.libraries:
            self._session.spawn(chat.files.warm_up())

    def close(self) -> None:
        self._stored.on_change = lambda: None
        self._news.stop()
