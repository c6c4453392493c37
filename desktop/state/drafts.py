"""What is typed but not yet sent: each chat's draft, and the messages that wait for their turn."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QObject, QTimer, Signal

from agent.conversation import Conversation
from agent.messages import Quote, Text
from agent.pasted_text import Question, classify_parts, join_parts, merge_parts, rewrite_parts
from agent.storage.history import History
from agent.text import without_login
from agent.web.links import links_in

_NEW_CHAT = ""
"""A chat with no title is not stored, so its draft is stored under this, and goes to the next new chat."""
_PARTS_PREFIX = "\ufdd2"
"""A Unicode noncharacter. It precedes a stored draft that is a JSON array of parts instead of plain text."""

Parts = tuple[Text, ...]


class Queued(NamedTuple):
    question: Question
    quotes: tuple[Quote, ...]


class Drafts(QObject):
    changed = Signal()
    """Other than by typing."""

    def __init__(self, history: History) -> None:
        super().__init__()
        self.queued: defaultdict[str, list[Queued]] = defaultdict(list)
        self._history = history
        self._typed: dict[str, Parts] = {}
        self._stored: dict[str, str] = {}
        self._new_chats: list[Conversation] = []
        self._soon = QTimer(self, singleShot=True, interval=500)
        self._soon.timeout.connect(self.save)

    async def load(self) -> None:
        """Take in those that this window did not store itself."""
        ours = self._stored
        for key, text in (await self._history.drafts()).items() - ours.items():
            self._stored = {key: text} | self._stored
            newest = self._new_chats[-1]
            chat_id = newest.id if key == _NEW_CHAT and self.is_blank(newest) else key
            self._typed[chat_id] = _joined(_decode_draft(text), self._typed.get(chat_id))
            self.save_soon()
            self.changed.emit()

    def is_blank(self, chat: Conversation) -> bool:
        return not (chat.info.title or chat.files.busy or self.queued[chat.id])

    def begin(self, chat: Conversation) -> None:
        """A new chat takes over what was typed in earlier ones that came to nothing."""
        blank = list(filter(self.is_blank, self._new_chats))
        self._typed[chat.id] = _joined(*(self._typed.pop(key, ()) for key in (_NEW_CHAT, *(it.id for it in blank))))
        self._new_chats = [*(it for it in self._new_chats if not (it.info.title or it in blank)), chat]

    def of(self, chat: Conversation) -> Parts:
        return self._typed.get(chat.id, ())

    def keep(self, chat: Conversation, parts: Parts) -> None:
        self._typed[chat.id] = parts
        self.save_soon()

    def enqueue(self, chat: Conversation, message: Queued) -> None:
        self.queued[chat.id].append(message)
        if chat.busy:
            self.save()  # the user has sent it, so a crash must not lose it
        self.changed.emit()

    def next_for(self, chat: Conversation) -> Queued:
        message = self.queued[chat.id].pop(0)
        self.save_soon()
        self.changed.emit()
        return message

    def take_back(self, chat: Conversation) -> None:
        """The waiting messages become part of the draft again."""
        if self.queued[chat.id]:
            self._typed[chat.id] = self._whole(chat.id)
            del self.queued[chat.id]
            self.changed.emit()

    def forget(self, chat_id: str) -> None:
        self._typed.pop(chat_id, None)
        self.queued.pop(chat_id, None)

    def save_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def save(self) -> None:
        self._soon.stop()
        drafts = {key: self._whole(key) for key in {*self._typed, *self.queued}}
        untitled = [it.id for it in self._new_chats if not it.info.title]
        drafts[_NEW_CHAT] = _joined(*(drafts.pop(key, ()) for key in (_NEW_CHAT, *untitled)))
        before, self._stored = self._stored, {key: _encode_draft(parts) for key, parts in drafts.items() if parts}
        for key in {key for key, _ in before.items() ^ self._stored.items()}:
            # A chat that cannot be saved says so itself.
            self._history.save_draft(key, self._stored.get(key, "")).add_done_callback(lambda it: it.exception())

    def _whole(self, chat_id: str) -> Parts:
        queued = (classify_parts(message.question) for message in self.queued.get(chat_id, ()))
        return _joined(*queued, self._typed.get(chat_id))


def _encode_draft(draft: Parts) -> str:
    """Return plain text if the origins can be inferred from it, and otherwise the parts as JSON."""
    parts = rewrite_parts(classify_parts(draft), _without_logins)
    if classify_parts(text := join_parts(parts)) == parts and not text.startswith(_PARTS_PREFIX):
        return text
    return _PARTS_PREFIX + msgspec.json.encode(parts).decode()


def _decode_draft(stored: str) -> Parts:
    if stored.startswith(_PARTS_PREFIX):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(stored.removeprefix(_PARTS_PREFIX), type=tuple[Text, ...])
    return classify_parts(stored)


def _without_logins(text: str) -> str:
    """A link may be on its way to being attached."""
    for link in {it for it in links_in(text) if "@" in it} if "@" in text else ():
        text = text.replace(link, without_login(link))
    return text


def _joined(*drafts: Parts | None) -> Parts:
    separator = Text("\n\n", origin="typed")
    return merge_parts([part for draft in drafts if draft for part in (separator, *draft)][1:])
