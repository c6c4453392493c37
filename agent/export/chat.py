"""Saves a branch of a chat, each answer with its sources."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from agent.errors import QuireError
from agent.export import DOCUMENTS, Writer, save
from agent.export.record import as_json
from agent.export.report import Block, Paragraph, Report, Words, printable, report_of
from agent.messages import Message, Notice, Passage
from agent.run import numbered_passages
from agent.storage.history import ChatInfo
from agent.storage.redaction import has_encrypted_source, redact_message
from agent.turn import Turn

_DEEPEST_HEADING = 6


def as_stored(turns: Sequence[Turn]) -> list[Turn]:
    """Copies without any text of a locked file, which a thread can read while the chat goes on."""

    def kept(turn: Turn) -> dict[str, Message]:
        messages = [*turn.messages.values(), *([turn.draft.message()] if turn.draft else [])]
        return {message.id: message for message in (map(redact_message, messages) if redact else messages) if message}

    redact = any(has_encrypted_source(message) for turn in turns for message in turn.messages.values())
    return [Turn(turn.parent, turn.id, kept(turn)) for turn in turns]


def save_chat(chat: ChatInfo, turns: Sequence[Turn], path: Path, write: Writer | None = None) -> None:
    """In the format that `path` ends in, unless given a way to `write` another. This blocks."""
    passages = numbered_passages(message for turn in turns for message in turn.messages.values())
    if path.suffix.lower() == ".json":
        save(path, _record(chat, turns, passages))
    elif write := write or DOCUMENTS.get(path.suffix.lower()):
        blocks = (block for turn in turns for block in _blocks(turn, passages))
        save(path, write(Report(printable(chat.title), (_plain(chat.title, heading=1), *blocks))))
    else:
        raise QuireError(f"A chat cannot be saved as {path.name}. End the name in .pdf, .docx, .md or .json.")


def _record(chat: ChatInfo, turns: Sequence[Turn], passages: Mapping[int, Passage]) -> bytes:
    def entry(turn: Turn) -> dict[str, object]:
        notices = [it.text for it in turn.all(Notice) if not it.error]
        return {"question": turn.question} | as_json(turn, passages, notices, turn.error)

    updated = datetime.fromtimestamp(int(chat.updated), UTC)
    record = {"version": 1, "title": chat.title, "updated": updated, "turns": list(map(entry, turns))}
    return msgspec.json.format(msgspec.json.encode(record)) + b"\n"


def _blocks(turn: Turn, passages: Mapping[int, Passage]) -> Iterator[Block]:
    yield _plain("Question", heading=2)
    yield from (_plain(it) for it in turn.question.split("\n\n") if it.strip())
    yield _plain("Answer", heading=2)
    for message in turn.messages.values():
        if message.role == "assistant" and message.text:
            yield from _under_heading(report_of("", message, passages).blocks)
        yield from (Paragraph((Words(printable(it.text), italic=True),)) for it in message.all(Notice))


def _under_heading(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if not (isinstance(block, Paragraph) and block.heading):
            yield block
        elif any(it.text for it in block.words):  # the title that it was given is empty
            yield replace(block, heading=min(max(block.heading + 1, 3), _DEEPEST_HEADING))


def _plain(text: str, heading: int = 0) -> Paragraph:
    return Paragraph((Words(printable(text)),), heading)
