"""Removes from messages and trace steps whatever may derive from the text of an encrypted PDF.

A model can repeat that text anywhere in its output, and tools and servers can repeat the model. Redaction therefore
keeps a list of known parts and drops all others, including part types that are added later.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from agent.messages import (
    Attachment,
    Compaction,
    Comparison,
    Memories,
    Message,
    Notice,
    Part,
    Passage,
    Picture,
    Quote,
    Reasoning,
    Research,
    Step,
    Text,
    ToolCall,
)

REDACTION_NOTICE = Notice(
    "This chat has a file with a password, so thinking, tool calls, notices and unfinished replies were not saved."
)
_REDACTED_ERROR = "The reply failed. The reason was not saved, because this chat has a file with a password."
_PLACEHOLDER = "(locked)"


def has_encrypted_source(message: Message) -> bool:
    return any(passage.locked for passage in message.passages) or any(picture.locked for picture in message.pictures)


def redact_message(message: Message) -> Message | None:
    """Return the storable form of `message`, or None if none of it may be stored."""
    if message.role == "assistant":
        # Until a reply is complete, its text can still turn out to be reasoning or to precede a call.
        is_final_answer = message.complete and not message.all(ToolCall)
        parts = [_redact_quotations(part) for part in message.parts if not isinstance(part, Reasoning)]
        return replace(message, parts=tuple(parts)) if is_final_answer else None
    if message.role == "tool":
        # Calls are dropped, so results must be too. Their passages remain as citation targets, outside the prompt.
        passages = tuple(replace(passage, sent=False) for passage in message.passages)
        message = replace(message, role="context", parts=passages)
    parts = list(_redact_parts(message))
    return replace(message, parts=tuple(parts)) if parts else None


def redact_step(step: Step) -> Step:
    """Return `step` without a title that the model may have written: a search query, or an unknown tool's name."""
    is_known_tool = step.kind == "tool" and step.outcome in ("ok", "denied")
    return step if step.kind == "request" or is_known_tool else replace(step, title=_PLACEHOLDER)


def _redact_parts(message: Message) -> Iterator[Part]:
    for part in message.parts:
        match part:
            case Text() if message.role == "user":
                yield part
            case Passage(locked=True):
                yield replace(part, text="", heading="")
            case Picture(locked=True):
                yield replace(part, data=b"", original=b"")
            case Passage() | Picture() | Attachment() | Comparison() | Memories() | Quote():
                yield part
            case Research():
                yield replace(part, plan=(), done=0, condensed=0)
            case Compaction():  # without a summary, the next question compacts the stored messages again
                yield Compaction(allowances=part.allowances)
            case Notice(error=True):
                yield replace(part, text=_REDACTED_ERROR)
            case Notice() if part.mend or part.memory:  # constant text, or the user's own words
                yield part


def _redact_quotations(part: Part) -> Part:
    """Overwrite each `Text.locked` span with text of equal length, because citations hold offsets."""
    if not isinstance(part, Text):
        return part
    text = part.text
    for start, end in part.locked:
        text = text[:start] + _PLACEHOLDER.ljust(end - start)[: end - start] + text[end:]
    return Text(text)
