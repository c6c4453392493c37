"""Extracts messages from the bytes of a history file that SQLite cannot read. Everything here blocks.

A row is recognised by its content, so neither the b-tree nor the header of its page needs to be intact.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

_PAGE_SIZE = 4096
_PAGE_NUMBER_SIZE = 4
_WAL_HEADER_SIZE, _FRAME_HEADER_SIZE = 32, 24
_ID_LENGTH = 16
# The record header of `turns` (`-` is the serial type of a 16-byte string), then the turn's id and its chat's id.
_TURN_ROW = re.compile(rb"\x04--[-\x00]([0-9a-f]{16})([0-9a-f]{16})")
# In `messages`, the message's id and its turn's id precede the body.
_BODY_START = re.compile(rb'\{"role":"')
# JSON has no control characters, and the high byte of a page number is one.
_JSON_RUN = re.compile(rb"[^\x00-\x1f]*")

Pages = Mapping[int, memoryview]


class CarvedMessage(NamedTuple):
    id: bytes
    chat_id: bytes
    """Empty if the row of its turn is lost."""
    turn_id: bytes
    body: bytes
    """JSON, which may be truncated or corrupt."""


def carve_messages(database: bytes, wal: bytes) -> list[CarvedMessage]:
    """Return the longest version of each message whose first bytes are in `database` or its `wal`."""
    offsets = range(0, len(database), _PAGE_SIZE)
    pages = {number: memoryview(database)[offset : offset + _PAGE_SIZE] for number, offset in enumerate(offsets, 1)}
    frames = list(_read_frames(wal))
    page_versions = pages, pages | dict(frames)  # the log can be newer than the file, or stale
    chat_ids = dict(_TURN_ROW.findall(database) + _TURN_ROW.findall(wal))

    messages: dict[bytes, CarvedMessage] = {}
    for _, page in (*pages.items(), *frames):
        for match in _BODY_START.finditer(page, 2 * _ID_LENGTH):
            ids = bytes(page[match.start() - 2 * _ID_LENGTH : match.start()])
            message_id, turn_id = ids[:_ID_LENGTH], ids[_ID_LENGTH:]
            body = max((_read_body(page[match.start() :], message_id, version) for version in page_versions), key=len)
            if message_id not in messages or len(body) > len(messages[message_id].body):
                messages[message_id] = CarvedMessage(message_id, chat_ids.get(turn_id, b""), turn_id, body)
    return list(messages.values())


def _read_frames(wal: bytes) -> Iterator[tuple[int, memoryview]]:
    for offset in range(_WAL_HEADER_SIZE, len(wal), _FRAME_HEADER_SIZE + _PAGE_SIZE):
        frame = memoryview(wal)[offset : offset + _FRAME_HEADER_SIZE + _PAGE_SIZE]
        yield int.from_bytes(frame[:_PAGE_NUMBER_SIZE]), frame[_FRAME_HEADER_SIZE:]


def _read_body(cell: memoryview, message_id: bytes, pages: Pages) -> bytes:
    """Read the body that starts `cell`, with its overflow pages if they end in `message_id`.

    A corrupt or stale page number can lead into another chat's message, whose text must not be returned.
    """
    data, last_field = bytes(cell), b'],"id":"%b"' % message_id
    if last_field not in data:
        local_part = _read_json_run(data)
        next_page = data[len(local_part) : len(local_part) + _PAGE_NUMBER_SIZE]
        chain: dict[int, memoryview] = {}
        while (number := int.from_bytes(next_page)) in pages and number not in chain:
            next_page, chain[number] = bytes(pages[number][:_PAGE_NUMBER_SIZE]), pages[number][_PAGE_NUMBER_SIZE:]
        data = b"".join([local_part, *chain.values()])
        if last_field not in data:
            return local_part
    return data[: data.index(last_field)] + last_field + b"}"


def _read_json_run(data: bytes) -> bytes:
    match = _JSON_RUN.match(data)
    return match[0] if match else b""
