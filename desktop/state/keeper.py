"""Looking after chats: their titles, their pins and their deletion."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from agent.conversation import Conversation

if TYPE_CHECKING:
    from desktop.state.session import Session

_UNDO_MS = 10_000


class Keeper(QObject):
    deleting = Signal(str)
    """The title of the chat whose deletion can be undone, or "" when there is none."""

    def __init__(self, session: "Session") -> None:
        super().__init__()
        self.hidden: set[str] = set()
        """Chats that are deleted as far as the user is concerned."""
        self._session = session
        self._undoable: Conversation | None = None
        self._time_to_undo = QTimer(self, singleShot=True, interval=_UNDO_MS)
        self._time_to_undo.timeout.connect(self.carry_out_deletion)

    def rename(self, chat_id: str, title: str) -> None:
        self._session.change_chat(chat_id, lambda chat: chat.rename(title))

    def pin(self, chat: Conversation, on: bool) -> None:
        chat.workspace.change(pinned=on)
        self._session.relist(chat)

    async def entitle(self, chat: Conversation) -> None:
        title = chat.info.title
        await self._session.engine.generate_title(chat)
        if chat.info.title != title:
            self._session.relist(chat)

    def delete(self, chat: Conversation) -> None:
        """It goes from the list at once, and from the disk when the time to undo is up or Quire quits."""
        self.carry_out_deletion()
        self._undoable = chat
        self._time_to_undo.start()
        self.hidden.add(chat.id)
        self._session.put_away(chat)
        self.deleting.emit(chat.info.title)

    def undo(self) -> None:
        if chat := self._undoable:
            self.hidden.discard(chat.id)
            self._end_undo()
            self._session.relist(chat)
            self._session.open_chat(chat.id)

    def carry_out_deletion(self) -> None:
        async def erase(chat_id: str) -> None:
            self._session.drafts.forget(chat_id)
            try:
                await self._session.close_chat(chat_id)
                await self._session.engine.delete_chat(chat_id)
            finally:
                self.hidden.discard(chat_id)  # a backup can bring it back

        if self._undoable:
            self._session.spawn(erase(self._undoable.id), must_finish=True)
            self._end_undo()

    def _end_undo(self) -> None:
        self._undoable = None
        self._time_to_undo.stop()
        self.deleting.emit("")
