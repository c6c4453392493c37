"""Chats as rows of the history's tables."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from agent.errors import StorageError
from agent.messages import AttachedFile, ChatOptions, Message, Step, new_id
from agent.storage.database import Database, Write
from agent.storage.erasure import erase_chat, erase_chat_from_copies
from agent.storage.redaction import REDACTION_NOTICE, has_encrypted_source, redact_message, redact_step
from agent.storage.rows import TABLES, check_pages, check_rows, require
from agent.storage.sharing import with_changes
from agent.turn import Turn, last_below

if TYPE_CHECKING:
    from agent.storage.search import Match


_SAVE_MESSAGE = (
    "INSERT INTO messages (turn, id, body) SELECT id, ?2, ?3 FROM turns WHERE id = ?1"
    " ON CONFLICT (id) DO UPDATE SET body = ?3"
)
_NOT_KEPT = "Not kept, because this chat holds text from a file with a password."

Discard = Callable[[list[str]], None]
"""Deletes the documents that no chat holds any more. It is called before that is committed, so that a crash cannot
leave files that nothing refers to, and no other process can take hold of one meanwhile."""


class ChatInfo(NamedTuple):
    id: str
    title: str
    updated: float
    thinking: bool
    leaf: str | None
    options: ChatOptions = ChatOptions()


class StoredChat(NamedTuple):
    info: ChatInfo
    turns: list[Turn]
    """Those of every branch, oldest first."""
    files: list[AttachedFile]


class StepDetail(NamedTuple):
    input: str = ""
    output: str = ""


class History(Database):
    """What is written to a chat that another process has deleted is dropped. Only a new question brings it back."""

    def save_chat(self, chat: ChatInfo, before: ChatInfo) -> Write:
        """Only what differs from `before`, since another process may have changed the rest."""

        def save(db: sqlite3.Connection) -> None:
            if not before.title or _stored_info(db, chat.id):  # one with no title is new
                _save_chat(db, chat, before)

        return self.write(save, f"{chat.id} {new_id()}")

    def save_question(
        self, chat: ChatInfo, before: ChatInfo, turn: Turn, question: Message, *, redact: bool = False
    ) -> Write:
        """All at once, so that no crash leaves a chat that points to a missing turn, or a turn with no question."""

        def save(db: sqlite3.Connection) -> None:
            _save_chat(db, chat, before)
            row = turn.id, chat.id, turn.parent
            db.execute("INSERT INTO turns VALUES (?, ?, (SELECT id FROM turns WHERE id = ?))", row)
            _save_message(db, turn.id, question, redact)

        return self.write(save, f"{chat.id} {turn.id}")

    def save_message(self, turn_id: str, message: Message, *, redact: bool = False) -> Write:
        """`redact` is required, here and for questions and steps, in a chat that has unlocked an encrypted PDF."""
        return self.write(lambda db: _save_message(db, turn_id, message, redact), message.id)

    def save_step(self, turn_id: str, step: Step, detail: StepDetail, *, redact: bool = False) -> Write:
        """An empty side of `detail` leaves what is stored."""
        if redact:
            step, detail = redact_step(step), StepDetail(output=_NOT_KEPT)
        return self._save(
            "INSERT INTO steps (turn, id, body, input, output) SELECT id, ?2, ?3, ?4, ?5 FROM turns WHERE id = ?1"
            " ON CONFLICT (id) DO UPDATE SET body = ?3, input = coalesce(?4, input), output = coalesce(?5, output)",
            lambda: (turn_id, step.id, _json(step), *(zlib.compress(it.encode(), 1) if it else None for it in detail)),
        )

    def save_file(self, chat_id: str, file: AttachedFile) -> Write:
        return self._save(
            "INSERT INTO files (chat, id, body) SELECT id, ?2, ?3 FROM chats WHERE id = ?1"
            " ON CONFLICT (id) DO UPDATE SET body = ?3",
            lambda: (chat_id, file.id, _json(file)),
        )

    def hold_document(self, chat_id: str, document_id: str) -> Write:
        """Until the chat is deleted, because its citations still open a file that was removed."""
        statement = "INSERT OR IGNORE INTO documents SELECT ?, id FROM chats WHERE id = ?"
        return self._save(statement, lambda: (document_id, chat_id))

    def save_note(self, chat_id: str, key: str, text: str) -> Write:
        statement = "INSERT OR REPLACE INTO notes SELECT id, ?, ? FROM chats WHERE id = ?"
        return self._save(statement, lambda: (key, text, chat_id))

    async def notes(self, chat_id: str) -> dict[str, str]:
        return await self.run(lambda db: dict(db.execute("SELECT key, text FROM notes WHERE chat = ?", (chat_id,))))

    def remove_file(self, file_id: str) -> Write:
        return self._save("DELETE FROM files WHERE id = ?", lambda: (file_id,))

    async def chats(self) -> list[ChatInfo]:
        """The latest first."""
        return await self.run(lambda db: list(map(_info, db.execute("SELECT * FROM chats ORDER BY updated DESC"))))

    async def search(self, query: str) -> list["Match"]:
        from agent.storage.search import search  # start-up can do without it

        await self.index()
        return await self.run(lambda db: search(db, query))

    async def index(self) -> None:
        """In slices, between which other work gets its turn."""
        from agent.storage.search import index_some

        while await self.run(index_some):
            pass

    def save_draft(self, chat_id: str, text: str) -> Write:
        """What is typed but not sent. A chat with no id is the new one."""
        key = f"{chat_id} draft"
        if text:
            return self._save("INSERT OR REPLACE INTO drafts VALUES (?, ?)", lambda: (chat_id, text), key)
        return self._save("DELETE FROM drafts WHERE chat = ?", lambda: (chat_id,), key)

    async def drafts(self) -> dict[str, str]:
        return await self.run(lambda db: dict(db.execute("SELECT * FROM drafts")))

    async def load(self, chat_id: str) -> StoredChat:
        def load(db: sqlite3.Connection) -> StoredChat:
            db.execute("BEGIN")  # another process may be adding to it
            if info := _stored_info(db, chat_id):
                return _load(db, info)
            raise StorageError(self._failure[1] if self._writes_to(chat_id) else "That chat has been deleted.")

        return await self.run(load)

    async def step_detail(self, step_id: str) -> StepDetail:
        def read(db: sqlite3.Connection) -> StepDetail:
            row = db.execute("SELECT input, output FROM steps WHERE id = ?", (step_id,)).fetchone() or ()
            return StepDetail(*(zlib.decompress(side).decode() if side else "" for side in row))

        return await self.run(read)

    async def release_unused(self, chat_id: str, discard: Discard) -> None:
        """Let go of the documents that a chat neither lists nor quotes."""

        def release(db: sqlite3.Connection) -> None:
            if self._unwritten:  # it may quote them in what is not stored yet
                return
            unused = db.execute(
                """DELETE FROM documents WHERE chat = ?1 AND id NOT IN (
                    SELECT atom FROM (
                        SELECT body FROM files WHERE chat = ?1
                        UNION ALL SELECT body FROM messages WHERE turn IN (SELECT id FROM turns WHERE chat = ?1)
                    ), json_tree(body) WHERE key = 'document' AND type = 'text'
                ) RETURNING id""",
                (chat_id,),
            ).fetchall()
            discard(_held_by_none(db, unused))

        await self.run(release)

    async def delete(self, chat_id: str, discard: Discard) -> None:
        def delete(db: sqlite3.Connection) -> dict[Path, str]:
            held = db.execute("DELETE FROM documents WHERE chat = ? RETURNING id", (chat_id,)).fetchall()
            discard(_held_by_none(db, held))
            failures = erase_chat_from_copies(db, self.path, chat_id)
            erase_chat(db, chat_id)
            db.commit()
            for key in self._writes_to(chat_id):
                del self._unwritten[key]
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log still holds the text
            return failures

        if failures := await self.run(delete):
            paths, reason = ", ".join(map(str, failures)), next(iter(failures.values()))
            raise StorageError(f"The chat was deleted, but may remain in {paths}. Delete that copy yourself. {reason}")

    async def check(self) -> None:
        """Raises if the file is damaged anywhere, or cannot be written."""

        def check(db: sqlite3.Connection) -> None:
            db.execute("BEGIN")
            check_pages(db)
            check_rows(db)

        await self.run(check)
        await self._save("DELETE FROM drafts WHERE text = ''", tuple)

    def _save(self, statement: str, values: Callable[[], tuple[object, ...]], key: str = "") -> Write:
        return self.write(lambda db: db.execute(statement, values()), key)

    def _writes_to(self, chat_id: str) -> list[str]:
        return [key for key in self._unwritten if key.startswith(f"{chat_id} ")]


def _save_chat(db: sqlite3.Connection, chat: ChatInfo, before: ChatInfo) -> None:
    if stored := _stored_info(db, chat.id):
        options = with_changes(stored.options, before.options, _changes(asdict(before.options), asdict(chat.options)))
        chat = stored._replace(**_changes(before._asdict(), chat._asdict()))._replace(options=options)
    db.execute(
        "INSERT INTO chats VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (id) DO UPDATE SET title = ?2, updated = ?3, thinking = ?4, leaf = ?5, options = ?6",
        (*chat[:-1], _json(chat.options)),
    )


def _changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in after.items() if value != before[name]}


def _save_message(db: sqlite3.Connection, turn_id: str, message: Message, redact: bool) -> None:
    messages: list[Message | None] = [message]
    if redact or has_encrypted_source(message):
        notice_id = turn_id[::-1]  # constant for a turn, so that the notice is stored once
        messages = [redact_message(message), Message("notice", (REDACTION_NOTICE,), notice_id)]
    db.executemany(_SAVE_MESSAGE, ((turn_id, stored.id, _json(stored)) for stored in messages if stored))


def _held_by_none(db: sqlite3.Connection, documents: list[tuple[str]]) -> list[str]:
    return [row[0] for row in documents if not db.execute("SELECT 1 FROM documents WHERE id = ?", row).fetchone()]


def _info(row: tuple[Any, ...]) -> ChatInfo:
    *fields, options = msgspec.convert(row, TABLES["chats"].types)
    return ChatInfo._make((*fields, msgspec.json.decode(options, type=ChatOptions)))


def _stored_info(db: sqlite3.Connection, chat_id: str) -> ChatInfo | None:
    row = db.execute("SELECT * FROM chats WHERE id = ?", (chat_id,)).fetchone()
    return _info(row) if row else None


def _load(db: sqlite3.Connection, info: ChatInfo) -> StoredChat:
    rows = db.execute("SELECT id, parent FROM turns WHERE chat = ? ORDER BY rowid", (info.id,))
    turns = {turn_id: Turn(parent, turn_id) for turn_id, parent in rows}

    def bodies(table: str) -> Iterator[tuple[Turn, Any]]:
        query = f"SELECT turn, body FROM {table} JOIN turns ON turn = turns.id WHERE chat = ? ORDER BY position"
        for turn_id, body in db.execute(query, (info.id,)):
            require(turn_id in turns and isinstance(body, str), "an index does not match its table")
            yield turns[turn_id], msgspec.json.decode(body, type=TABLES[table].last)

    for turn, message in bodies("messages"):
        turn.messages[message.id] = message
    for turn, step in bodies("steps"):
        turn.steps[step.id] = step if step.outcome else replace(step, outcome="interrupted")
    rows = db.execute("SELECT body FROM files WHERE chat = ? ORDER BY position", (info.id,))
    files = [msgspec.json.decode(body, type=AttachedFile) for (body,) in rows]
    # Another process may have gone on from the leaf that was chosen last.
    leaf = last_below(info.leaf if info.leaf in turns else None, {it.id: it.parent for it in turns.values()})
    return StoredChat(info._replace(leaf=leaf), list(turns.values()), files)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
