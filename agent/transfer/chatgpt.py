"""Reads one conversation of ChatGPT's export. Any field may be missing or null."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from agent.transfer.dialogue import FILES, OTHER, PICTURES, TOOLS, Dialogue, Omission, Said, fenced, paragraphs

_WIDGET = re.compile("\ue200([^\ue200\ue201]*)\ue201")
_LEFTOVERS = re.compile("[\ue200-\ue206]|【[\\d:]+†[^【】]*】")
_CONTEXT = ("user_editable_context", "model_editable_context")


class _Author(msgspec.Struct):
    role: str = ""


class _Thought(msgspec.Struct):
    summary: str | None = None
    content: str | None = None


class _Content(msgspec.Struct):
    content_type: str = "text"
    parts: list[Any] | None = None
    text: str | None = None
    thoughts: list[_Thought] | None = None


class _Attachment(msgspec.Struct):
    name: str | None = None
    mime_type: str | None = None


class _Reference(msgspec.Struct):
    matched_text: str | None = None
    alt: str | None = None


class _Metadata(msgspec.Struct):
    is_visually_hidden_from_conversation: bool | None = None
    attachments: list[_Attachment] | None = None
    content_references: list[_Reference] | None = None
    finished_duration_sec: float | None = None


class _Message(msgspec.Struct):
    author: _Author
    content: _Content | None = None
    create_time: float | None = None
    recipient: str | None = None
    metadata: _Metadata | None = None


class _Node(msgspec.Struct):
    """Newer exports do not list a node's children."""

    parent: str | None = None
    message: _Message | None = None


class _Conversation(msgspec.Struct):
    mapping: dict[str, _Node] | None = None
    conversation_id: str | None = None
    id: str | None = None
    title: str | None = None
    create_time: float | None = None
    update_time: float | None = None
    current_node: str | None = None


def read(entry: object) -> Dialogue:
    found = msgspec.convert(entry, _Conversation)
    messages = [_said(Said(key, node.parent), node.message) for key, node in (found.mapping or {}).items()]
    key = found.conversation_id or found.id or next((it.id for it in messages if it.role), "")
    updated = found.update_time or max([found.create_time or 0, *(it.time for it in messages)])
    return Dialogue(f"ChatGPT {key}", found.title or "", updated, messages, found.current_node)


def _said(link: Said, message: _Message | None) -> Said:
    if not message:
        return link
    role, content, about = message.author.role, message.content or _Content(), message.metadata or _Metadata()
    if role == "system" or about.is_visually_hidden_from_conversation or content.content_type in _CONTEXT:
        return link
    said = link._replace(role="user" if role == "user" else "assistant", time=message.create_time or 0)
    if content.content_type == "thoughts":
        thoughts = (text for it in content.thoughts or () for text in (it.summary or "", it.content or ""))
        return said._replace(thought=paragraphs(thoughts))
    if content.content_type == "reasoning_recap":
        return said._replace(seconds=min(max(0, about.finished_duration_sec or 0), 86_400))
    omissions, text = tuple(_omissions(content, about)), paragraphs(_texts(content))
    if role == "tool":  # its call is what gets counted
        return said._replace(omissions=omissions) if omissions else link
    if role == "assistant" and message.recipient not in (None, "all"):
        canvas = _canvas(text) if message.recipient == "canmore.create_textdoc" else ""
        return said._replace(text=canvas, omissions=() if canvas else (Omission(TOOLS),))
    if not (text or omissions or content.content_type in ("text", "multimodal_text")):
        omissions = (Omission(OTHER),)
    text = text if role == "user" else _without_widgets(text, about.content_references or [])
    return said._replace(text=text, omissions=omissions) if text or omissions else link


def _texts(content: _Content) -> Iterator[str]:
    yield content.text or ""
    for part in content.parts or ():
        if isinstance(text := part.get("text") if isinstance(part, dict) else part, str):  # speech is transcribed
            yield text


def _omissions(content: _Content, about: _Metadata) -> Iterator[Omission]:
    """A picture that the user attached is both an attachment and a part."""
    attached = about.attachments or []
    named = [Omission(PICTURES if "image/" in (it.mime_type or "") else FILES, it.name or "") for it in attached]
    media = sum(isinstance(it, dict) and "asset_pointer" in str(it.get("content_type")) for it in content.parts or ())
    yield from named + [Omission(PICTURES)] * (media - sum(it.kind == PICTURES for it in named))


def _canvas(call: str) -> str:
    with suppress(msgspec.DecodeError):
        fields = msgspec.json.decode(call, type=dict[str, str])
        kind, _, language = fields.get("type", "").partition("/")
        return fenced(fields.get("content", ""), language) if kind == "code" else fields.get("content", "")
    return ""


def _without_widgets(text: str, references: list[_Reference]) -> str:
    """Citations and names stand between private characters. The export may give Markdown for each."""
    written = {it.matched_text: it.alt for it in references}

    def plain(widget: re.Match[str]) -> str:
        kind, _, fields = widget[1].partition("\ue202")
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            return written.get(widget[0]) or (str(json.loads(fields)[1]) if kind == "entity" else "")
        return ""

    return _LEFTOVERS.sub("", _WIDGET.sub(plain, text))
