"""Reads the chunks of one streamed reply."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from agent.errors import ModelError, ModelSetupError
from agent.messages import Message, ToolCall
from agent.models.base import Json, Piece, Reading, TextChunk, ToolSpec
from agent.models.calls import NativeCalls, one_by_one, read_text_call
from agent.models.faults import DroppedError
from agent.models.quoted_calls import QuotedCallDetector
from agent.models.reply_parser import ReplyParser
from agent.text import well_formed

_BROKE_OFF = re.compile("^$|error|abort|cancel|resource|time|load|max_")  # finish reasons, in many spellings
_CUT_SHORT = {
    "length": "The reply reached the model's length limit and is incomplete. Retry, or ask for less at once.",
    "content_filter": "The server's content filter stopped the reply. Reword the question.",
}


class ParsedCalls(NamedTuple):
    calls: tuple[ToolCall, ...]
    """The calls that the model composed."""
    quoted_pieces: list[Piece]
    """The pieces that add the quoted calls to the reply's text. Empty if no call was quoted."""


class ReplyReader:
    def __init__(self, parser: ReplyParser) -> None:
        self.parser = parser
        self.usage: Json = {}
        self.timings: Json = {}
        self._native = NativeCalls()
        self._details: list[Json] = []
        self._finish = ""
        self._heard = False

    @property
    def reasoning_details(self) -> str:
        return json.dumps(self._details) if self._details else ""

    @property
    def has_ended(self) -> bool:
        """Only the count of tokens may still come."""
        return bool(self._finish)

    def feed(self, chunk: Json) -> Sequence[Piece | Reading]:
        self._heard = True
        try:
            return self._read(chunk)
        except (AttributeError, LookupError, TypeError) as error:  # cheaper than checking the shape of every chunk
            raise ModelError("The server sent a reply that Quire cannot read. Try again.") from error

    def _read(self, chunk: Json) -> Sequence[Piece | Reading]:
        if usage := chunk.get("usage"):
            self.usage = _counts(usage)
        if timings := chunk.get("timings"):
            self.timings = _counts(timings)
        choice = (chunk.get("choices") or [{}])[0]
        delta = choice.get("delta") or choice.get("message") or {}
        # Some servers give a reason after each call, and go on.
        self._finish = str(choice.get("finish_reason") or "") or ("" if delta.get("tool_calls") else self._finish)
        pieces: list[Piece | Reading] = []
        if progress := chunk.get("prompt_progress"):
            cached = progress.get("cache", 0)
            pieces.append(Reading((progress["processed"] - cached) / max(progress["total"] - cached, 1)))
        details = delta.get("reasoning_details") or ()
        self._details += details
        thought = delta.get("reasoning_content") or delta.get("reasoning")
        if thought := thought or "".join(it.get("text") or it.get("summary") or "" for it in details):
            pieces += self.parser.feed_reasoning(well_formed(thought))
        if text := delta.get("content"):
            text = text if isinstance(text, str) else "".join(part.get("text") or "" for part in text)
            pieces += self.parser.feed(well_formed(text))
        for fragment in delta.get("tool_calls") or ():
            self._native.add(fragment)
        if self.parser.inventing_result:
            self._finish = "stop"
        return pieces

    def flush(self) -> list[Piece]:
        whole = self._finish not in _CUT_SHORT and not _BROKE_OFF.search(self._finish)
        return self.parser.flush(whole=whole, has_native_calls=bool(self._native))

    def require_whole(self, host: str) -> None:
        if not self._heard:
            raise ModelSetupError(
                f"{host} answered with something other than a model's reply, perhaps a sign-in page. "
                "Check the address and your network."
            )
        if _BROKE_OFF.search(self._finish):
            raise DroppedError(f"The reply from {host} broke off before its end. Try again.")
        if self._finish in _CUT_SHORT:
            raise ModelError(_CUT_SHORT[self._finish])

    def parse_calls(self, prompt: Sequence[Message], tools: Sequence[ToolSpec]) -> ParsedCalls:
        """Separate the model's own calls from those that it quoted from `prompt`. This blocks."""
        detector = QuotedCallDetector(prompt, tools)
        text_calls: list[ToolCall] = []
        quoted_indexes = []
        for index, body in enumerate(self.parser.call_bodies):
            calls = [read_text_call(item, tools) for item in one_by_one(body)]
            if detector.contains_markup(body) or any(map(detector.contains_call, calls)):
                quoted_indexes.append(index)
            else:
                text_calls += calls
        pieces = self.parser.restore_calls(quoted_indexes) if quoted_indexes else []

        native_calls = []
        for call in self._native.finish({call.id for message in prompt for call in message.all(ToolCall)}):
            if detector.contains_call(call):  # the server has removed the markup, so only its content can be shown
                pieces.append(TextChunk(f"\n\n```\n{' '.join(f'{call.name}({call.arguments})'.splitlines())}\n```"))
            else:
                native_calls.append(call)
        return ParsedCalls(tuple(native_calls or text_calls), pieces)


def _counts(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if isinstance(value, int | float) and 0 <= value < 10**9}
