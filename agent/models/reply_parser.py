"""Splits a model's streamed text into reasoning, answer and tool calls, in any of Qwen's formats.

It works in one pass, gives the same result for any chunking, and holds text back only while that
text could still turn out to be markup.
"""

import re
from collections.abc import Callable, Sequence

from agent.models.base import Piece, ReasoningChunk, Retraction, TextChunk
from agent.models.code_tracker import CodeTracker

_TAGS = (
    *("<think>", "</think>", "<tool_call>", "</tool_call>", "<tool_response>", "<answer>", "</answer>"),
    *("<code>", "</code>", "<function=", "</function>", "✿FUNCTION✿", "✿RESULT✿", "✿RETURN✿"),
)
_TOKEN = re.compile("(" + "|".join(_TAGS) + r"""|`+|~+|[\n"'\\])""")
_OPENS_CALL = re.compile(r"(?:\[\s*)?\{|<function=|```")
_TAG_STARTS = {tag[:length] for tag in _TAGS for length in range(1, len(tag))}
_LONGEST_TAG = max(map(len, _TAGS))
_CLOSED_BY = {'"': '"', "'": "'", "<code>": "</code>", "<function=": "</function>"}
_RESULT_TAGS = ("<tool_response>", "✿RESULT✿", "✿RETURN✿")
_LONGEST_RUN = 100


class ReplyParser:
    def __init__(
        self, *, find_calls: bool, may_think: bool = True, presume_reasoning: bool = False, answer_tags: bool = False
    ) -> None:
        """With `presume_reasoning`, the template is thought to have opened the reasoning itself."""
        self.call_bodies: list[str] = []
        """The text of each call. Complete after `flush`."""
        self.opened_by_template: bool | None = None
        """What this reply showed, if it showed either."""
        self._find_calls = find_calls
        self._dropped = ("<answer>", "</answer>") if answer_tags else ()
        self._presuming = presume_reasoning
        self._read: Callable[[str], None] = self._start
        self._held = ""
        self._pieces: list[Piece] = []
        self._raw: list[str] = []
        self._reasoning: list[str] = []
        self._text: list[str] = []
        self._call_markup: dict[int, tuple[int, str]] = {}
        """By index in `call_bodies`: the call's index in `_text`, and its markup as the model wrote it."""
        self._has_reasoned = not may_think
        self._has_text = self._text_since_call = False
        self._code = CodeTracker()
        self._body: list[str] = []
        self._opener = self._closer = ""
        self._escaped = False

    @property
    def inventing_result(self) -> bool:
        """The model went on to write a tool's result itself, so the rest is worthless."""
        return self._read == self._discard

    @property
    def thought(self) -> bool:
        return any(not part.isspace() for part in self._reasoning)

    @property
    def has_output(self) -> bool:
        return self._has_text or bool(self._reasoning)

    def feed_reasoning(self, text: str) -> list[Piece]:
        """For reasoning that the server has already told apart."""
        self._has_reasoned, self._presuming = True, False
        self._think(text)
        return self._take()

    def feed(self, text: str) -> list[Piece]:
        text = self._held + text
        safe = _safe_length(text)
        self._held = text[safe:]
        self._consume(text[:safe])
        return self._take()

    def flush(self, *, whole: bool = True, has_native_calls: bool = False) -> list[Piece]:
        """Call once, at the end. Only a `whole` reply, which ended of its own accord, can have calls."""
        self._consume(self._held)
        if whole and self._presuming and self._read == self._thinking and not has_native_calls:
            self._reread_untagged()
        if self._read in (self._opening, self._call, self._marked_call):
            self._record_markup("")
            self.call_bodies.append("".join(self._body).rstrip().removesuffix("</tool_call>"))
        elif whole and self._find_calls and not (self.call_bodies or self._has_text or has_native_calls):
            self._take_calls_from_reasoning()
        if not whole:
            self.call_bodies = []
        return self._take()

    def restore_calls(self, indexes: Sequence[int]) -> list[Piece]:
        """After `flush`, return the reply again with the `call_bodies` at ascending `indexes` as part of its text."""
        text = list(self._text)
        for index in reversed(indexes):
            # A call that ended the reasoning has no recorded markup.
            text.insert(*self._call_markup.get(index, (0, self.call_bodies[index])))
        self._start_over("".join(self._reasoning))
        self._say("".join(text))
        return self._take()

    def _consume(self, text: str) -> None:
        for token in _TOKEN.split(text):
            if token:
                self._read(token)
                if not self._has_reasoned:
                    self._raw.append(token)

    def _take(self) -> list[Piece]:
        pieces, self._pieces = self._pieces, []
        return pieces

    # One method for each state.

    def _start(self, token: str) -> None:
        if token == "<think>":
            self._read, self._has_reasoned, self._presuming = self._thinking, True, False
        elif token == "</think>":
            self._has_reasoned, self._presuming = True, False
        elif not token.isspace():
            self._read = self._thinking if self._presuming else self._answer
            self._read(token)

    def _thinking(self, token: str) -> None:
        if token != "</think>":
            self._think(token)
            return
        self.opened_by_template = self._presuming or None
        self._read, self._has_reasoned, self._presuming = self._answer, True, False

    def _answer(self, token: str) -> None:
        at_line_start = self._code.line_is_blank
        if self._code.inside(token):
            self._say(token)
        elif token == "</think>" and not self._has_reasoned:
            self.opened_by_template = self._has_reasoned = True
            self._start_over("".join(self._raw))
        elif self._find_calls and token in ("<tool_call>", "✿FUNCTION✿"):
            self._read, self._opener, self._body = self._opening, token, []
        elif self._find_calls and token == "<function=" and at_line_start:  # models forget the outer tag
            self._read, self._opener, self._body, self._closer = self._call, token, [], ""
            self._call(token)
        elif token in _RESULT_TAGS and self._expects_result(token, at_line_start):
            self._read = self._discard
        elif token == "✿RETURN✿" and at_line_start:
            self._read = self._after_return
        elif token not in self._dropped and not (token == "</tool_call>" and self.call_bodies):
            self._say(token)

    def _after_return(self, token: str) -> None:
        self._read = self._answer
        if rest := token.removeprefix(":"):
            self._answer(rest)

    def _opening(self, token: str) -> None:
        opening = ("".join(self._body) + token).lstrip() if token.strip() else ""
        if not opening or (self._opener == "<tool_call>" and opening.rstrip() == "["):
            self._body.append(token)
        elif self._opener == "<tool_call>" and _OPENS_CALL.match(opening):
            self._read, self._closer = self._call, ""
            self._call(token)
        elif self._opener == "✿FUNCTION✿" and token.lstrip().startswith((":", "：")):
            self._read, self._body = self._marked_call, [self._opener, token]
        else:  # prose that mentions the tag
            self._read = self._answer
            self._say(self._opener + "".join(self._body))
            self._answer(token)

    def _call(self, token: str) -> None:
        escaped, self._escaped = self._escaped, False
        if not self._closer and token in ("</tool_call>", "<tool_call>"):  # models also forget to close one
            self._end_call(token if token == "</tool_call>" else "")
            self._answer(token)
            return
        self._body.append(token)
        if not self._closer:
            self._closer = _CLOSED_BY.get(token, "")
        elif token == self._closer and not escaped:
            self._closer = ""
            if self._opener == "<function=":
                self._end_call()
        elif token == "\\" and self._closer in "\"'":
            self._escaped = not escaped

    def _marked_call(self, token: str) -> None:
        # Only at the start of a line, where a marker cannot be part of a JSON string.
        if token in ("✿FUNCTION✿", *_RESULT_TAGS) and self._body[-1] == "\n":
            self._end_call()
            self._answer(token)
        else:
            self._body.append(token)

    def _discard(self, token: str) -> None:
        pass

    def _expects_result(self, tag: str, at_line_start: bool) -> bool:
        if self.call_bodies:
            return at_line_start or not self._text_since_call
        return self._find_calls and not self._has_text and tag != "✿RETURN✿"

    def _record_markup(self, closing_tag: str) -> None:
        opening_tag = self._opener if self._opener == "<tool_call>" else ""  # other openers are part of the body
        self._call_markup[len(self.call_bodies)] = len(self._text), opening_tag + "".join(self._body) + closing_tag

    def _end_call(self, closing_tag: str = "") -> None:
        self._record_markup(closing_tag)
        self.call_bodies.append("".join(self._body))
        self._read, self._code, self._text_since_call = self._answer, CodeTracker(), False

    def _start_over(self, reasoning: str) -> None:
        self._pieces = [Retraction()]
        self._has_text, self._reasoning, self.call_bodies, self._code = False, [], [], CodeTracker()
        self._text, self._call_markup = [], {}
        self._think(reasoning)

    def _reread_untagged(self) -> None:
        """No closing tag came. So it was the answer, unless it ends in calls, which then end the reasoning."""
        text = "".join(self._reasoning)
        self._start_over("")
        self._read, self._has_reasoned = self._answer, True
        self._consume(text)
        if self._read in (self._call, self._marked_call) or (self.call_bodies and not self._text_since_call):
            bodies = self.call_bodies
            self._start_over(re.split("<tool_call>|<function=|✿FUNCTION✿", text)[0])
            self.call_bodies = bodies
        elif self.call_bodies:  # it went on after them, so they were only thought about
            self._start_over("")
            self._say(text)
        else:
            self.opened_by_template = False

    def _take_calls_from_reasoning(self) -> None:
        """Some servers leave a real call at the very end of the reasoning."""
        parts = "".join(self._reasoning).split("<tool_call>")
        bodies = []
        while len(parts) > 1 and parts[-1].rstrip().endswith("</tool_call>"):
            bodies.append(parts.pop().rstrip().removesuffix("</tool_call>"))
        if bodies:
            self._start_over("<tool_call>".join(parts))
            self.call_bodies = bodies[::-1]

    def _think(self, text: str) -> None:
        if text:
            self._reasoning.append(text)
            self._emit(ReasoningChunk, text)

    def _say(self, text: str) -> None:
        if text := text if self._has_text else text.lstrip():
            self._has_text = True
            self._text.append(text)
            self._text_since_call |= not text.isspace()
            self._emit(TextChunk, text)

    def _emit(self, kind: type[TextChunk] | type[ReasoningChunk], text: str) -> None:
        last = self._pieces[-1] if self._pieces else None
        if isinstance(last, kind) and len(last.text) < 4_096:  # the bound keeps joining linear
            self._pieces[-1] = kind(last.text + text)
        else:
            self._pieces.append(kind(text))


def _safe_length(text: str) -> int:
    """How much of `text` cannot be the start of a token that the next chunk completes."""
    if text.endswith(("`", "~")):
        return max(len(text.rstrip(text[-1])), len(text) - _LONGEST_RUN)
    if "<" not in (tail := text[-_LONGEST_TAG:]) and "✿" not in tail:
        return len(text)
    plain = len(_TOKEN.split(text)[-1])  # a marker's closing ✿ must not be taken for the start of the next
    starts = (at for at in range(len(text) - min(plain, _LONGEST_TAG), len(text)) if text[at:] in _TAG_STARTS)
    return next(starts, len(text))
