"""Reads one conversation of Claude's export. Any field may be missing or null."""

from datetime import datetime
from typing import Any

import msgspec

from agent.transfer.dialogue import FILES, OTHER, PICTURES, TOOLS, Dialogue, Omission, Said, fenced, paragraphs

_PICTURE_NAMES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


class _Block(msgspec.Struct):
    type: str = ""
    text: str | None = None
    thinking: str | None = None
    name: str | None = None
    input: Any = None
    start_timestamp: datetime | None = None
    stop_timestamp: datetime | None = None


class _File(msgspec.Struct):
    file_name: str | None = None
    extracted_content: str | None = None


class _Message(msgspec.Struct):
    uuid: str
    sender: str
    parent_message_uuid: str | None = None
    created_at: datetime | None = None
    text: str | None = None
    content: list[_Block] | None = None
    attachments: list[_File] | None = None
    files: list[_File] | None = None


class _Conversation(msgspec.Struct):
    uuid: str
    chat_messages: list[_Message] | None = None
    name: str | None = None
    updated_at: datetime | None = None
    current_leaf_message_uuid: str | None = None


def read(entry: object) -> Dialogue:
    found = msgspec.convert(entry, _Conversation)
    messages: list[Said] = []
    for message in found.chat_messages or ():  # older exports are a plain list
        messages.append(_said(message, message.parent_message_uuid or (messages[-1].id if messages else None)))
    updated = _seconds(found.updated_at) or max((it.time for it in messages), default=0)
    return Dialogue(f"Claude {found.uuid}", found.name or "", updated, messages, found.current_leaf_message_uuid)


def _said(message: _Message, parent: str | None) -> Said:
    if message.sender not in ("human", "user", "assistant"):
        return Said(message.uuid, parent)
    texts, thoughts, omissions, seconds = [], [], [], 0.0
    for block in message.content or [_Block("text", message.text)]:  # `text` runs all the blocks together
        if block.type == "thinking":
            thoughts.append(block.thinking or "")
            if block.start_timestamp:
                seconds += max(_seconds(block.stop_timestamp) - _seconds(block.start_timestamp), 0)
        elif text := block.text or _artifact(block):
            texts.append(text)
        elif block.type not in ("text", "tool_result", "token_budget"):
            omissions.append(Omission({"tool_use": TOOLS, "image": PICTURES}.get(block.type, OTHER)))
    files = [*(message.attachments or ()), *(message.files or ())]
    pasted = [it.extracted_content for it in files if it.extracted_content and it.file_name in (None, "", "paste.txt")]
    for name in dict.fromkeys(it.file_name or "" for it in files if it.extracted_content not in pasted):
        if name or not pasted:
            omissions.append(Omission(PICTURES if name.lower().endswith(_PICTURE_NAMES) else FILES, name))
    return Said(
        message.uuid,
        parent,
        "assistant" if message.sender == "assistant" else "user",
        _seconds(message.created_at),
        paragraphs(texts + pasted),
        paragraphs(thoughts),
        round(seconds, 1),
        tuple(omissions),
    )


def _artifact(block: _Block) -> str:
    """One that was written whole. It is part of the answer, though made with a tool."""
    fields = block.input if block.name == "artifacts" and isinstance(block.input, dict) else {}
    if not isinstance(content := fields.get("content"), str):
        return ""
    return content if fields.get("type") == "text/markdown" else fenced(content, str(fields.get("language") or ""))


def _seconds(moment: datetime | None) -> float:
    return moment.timestamp() if moment else 0
