"""The pending requests for consent to send a chat to a remote host."""

import asyncio
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal


class ConsentRequest(NamedTuple):
    host: str
    answer: asyncio.Future[bool]


class Consents(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pending: dict[str, ConsentRequest] = {}
        """By chat id. A chat runs one turn at a time, so it has at most one request."""

    async def request_consent(self, chat_id: str, host: str) -> bool:
        self.pending[chat_id] = request = ConsentRequest(host, asyncio.get_running_loop().create_future())
        self.changed.emit()
        try:
            return await request.answer
        finally:
            del self.pending[chat_id]
            self.changed.emit()

    def answer_request(self, chat_id: str, allowed: bool) -> None:
        if (request := self.pending.get(chat_id)) and not request.answer.done():
            request.answer.set_result(allowed)
