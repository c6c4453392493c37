"""Stops a streaming reply that repeats itself, copies a passage or never ends, as those of small models do.

No token limit is sent to the server, which would count a model's reasoning against it and leave no answer.
"""

import re
from collections.abc import Iterable

from agent.errors import ModelError
from agent.events import Delta, ReasoningDelta, ReplyRestarted
from agent.messages import Passage
from agent.turn import Draft

# In characters.
_CHECK_INTERVAL = 100
_TAIL_LENGTH = 12_000
_PROBE_LENGTH = 80
_MIN_COPY_LENGTH = 500
_MIN_LENGTH_LIMIT = 4_000
_MAX_REASONING_LENGTH = 64_000
_LOOP_LIMITS = ((8, 300), (4, 1_500))
"""Pairs of a repeat count and a total length. Text that reaches both values of a pair is a loop."""
_MIN_TABULAR_LOOP_LENGTH = 3_000  # the rows of a table, a form or a list can repeat in a valid reply

_CHECKS_PER_NUMBERED_CHECK = 10  # that check is the slowest by far

_LIST_NUMBER_OR_MARKER = re.compile(r"\d(?<![^\n\[]\d)\d*(?=[.)、] ?\D|\])")  # a leading \d makes the scan fast
_TABULAR_MARKUP = re.compile(r"\||__|</")
_LETTER = re.compile(r"[^\W\d_]")
_INTERROGATIVE = re.compile(
    r"[?？]|^(?:what|which|who|when|where|why|how)\b|多少|什么|哪|谁|吗|bao nhiêu|là gì", re.IGNORECASE | re.MULTILINE
)
_ASKS_FOR_TEXT = re.compile(
    r"""\b(?:(?:can|could|would|will)\ you|please|quot(?:e|ing|ation)|verbatim|word.for.word|says?\b|text\b|wording
      | nguyên\ văn|toàn\ văn|trích|nội\ dung|quy\ định|giúp|có\ thể)
    | 原文|全文|逐字|引用|内容|规定|请(?!问)|帮|能否|可以""",
    re.IGNORECASE | re.VERBOSE,
)


class RunawayReplyError(ModelError):
    """The reply repeats itself or is too long."""


class PassageCopyError(ModelError):
    """The reply copies a passage at length without quoting it."""


class ReplyMonitor:
    def __init__(self, draft: Draft, passages: Iterable[Passage] = (), source_length: int | None = None) -> None:
        """`passages` are those that the reply must not copy at length.

        `source_length` limits a reply that the user does not watch: notes need not be longer than their source.
        """
        self._draft = draft
        self._max_length = source_length and max(source_length, _MIN_LENGTH_LIMIT)
        self._passage_texts = [passage.text for passage in passages]
        self._compact_passages: str | None = None
        self._tail = ""
        self._unchecked: list[str] = []
        self._unchecked_length = self._check_count = 0

    def check(self, delta: Delta) -> None:
        """Raise `RunawayReplyError` or `PassageCopyError` if the reply, which ends in `delta`, must be stopped."""
        if isinstance(delta, ReplyRestarted):
            self._tail, self._unchecked, self._unchecked_length = "", [], 0
            return
        self._unchecked.append(delta.text)
        self._unchecked_length += len(delta.text)
        if self._unchecked_length < _CHECK_INTERVAL:
            return
        self._tail = (self._tail + "".join(self._unchecked))[-_TAIL_LENGTH:]
        self._unchecked, self._unchecked_length = [], 0
        self._check_count += 1
        checks_numbered_loop = self._check_count % _CHECKS_PER_NUMBERED_CHECK == 0
        if ends_in_loop(self._tail) or (checks_numbered_loop and ends_in_numbered_loop(self._tail)):
            raise RunawayReplyError(
                "The model kept repeating itself, so its reply was stopped. Try again, or reword the question."
            )
        if self._max_length:
            reply = self._draft.message()
            if len(reply.text) > self._max_length or len(reply.reasoning) > _MAX_REASONING_LENGTH:
                raise RunawayReplyError("The model's reply exceeded the length limit, so it was stopped. Try again.")
        if self._passage_texts and not isinstance(delta, ReasoningDelta) and self._ends_in_copy():
            raise PassageCopyError(
                "The model copied a passage instead of answering, so its reply was stopped. "
                "Try again or, if you want the text itself, ask for a quotation."
            )

    def _ends_in_copy(self) -> bool:
        ending = _strip_whitespace(self._tail[-2 * _MIN_COPY_LENGTH :])[-_MIN_COPY_LENGTH:]
        if self._compact_passages is None:
            self._compact_passages = "\n".join(map(_strip_whitespace, self._passage_texts))
        if len(ending) < _MIN_COPY_LENGTH or ending not in self._compact_passages:
            return False
        return not _ends_in_quotation(self._draft.message().text)


def asks_for_fact(question: str) -> bool:
    """Whether `question` asks about a document. A request to show, quote or correct one is rightly met by a copy."""
    return bool(_INTERROGATIVE.search(question)) and not _ASKS_FOR_TEXT.search(question)


def ends_in_loop(text: str, min_length: int = 0) -> bool:
    """Whether `text` ends in at least `min_length` characters of consecutive repeats of one unit."""
    if not (period := _find_period(text)):
        return False
    if _TABULAR_MARKUP.search(unit := text[-period:]) or not _LETTER.search(unit):
        min_length = _MIN_TABULAR_LOOP_LENGTH
    length = max(min(max(count * period, total) for count, total in _LOOP_LIMITS), min_length)
    return length <= len(text) and text[-length:-period] == text[period - length :]


def ends_in_numbered_loop(text: str) -> bool:
    """Like `ends_in_loop`, for repeats that differ in their list numbers and citation markers."""
    return ends_in_loop(_LIST_NUMBER_OR_MARKER.sub("", text), _MIN_TABULAR_LOOP_LENGTH)


def strip_loop(text: str) -> str:
    """Return `text` with the loop that it ends in, if any, reduced to one repeat and an ellipsis."""
    if ends_in_loop(text):
        end = _find_first_repeat_end(text)
    elif ends_in_numbered_loop(text):
        end = _find_first_repeat_end(_LIST_NUMBER_OR_MARKER.sub("", text))
        for match in _LIST_NUMBER_OR_MARKER.finditer(text):  # convert `end` to an offset in `text`
            end += len(match[0]) if match.start() < end else 0
    else:
        return text
    return f"{text[:end].rstrip()} …"


def _find_first_repeat_end(text: str) -> int:
    period, end = _find_period(text), len(text)
    while end > period and text[end - 1] == text[end - 1 - period]:
        end -= 1
    return end


def _find_period(text: str) -> int:
    """Return the distance from the end of `text` to the previous occurrence of that ending, or 0 if there is none."""
    probe = text[-_PROBE_LENGTH:]
    previous_start = text.rfind(probe, 0, -1)
    return 0 if previous_start < 0 else len(text) - len(probe) - previous_start


def _ends_in_quotation(text: str) -> bool:
    """Whether the end of `text` is in quotation marks, a block quote, a code block or a Markdown table."""
    paragraph = text.rpartition("\n\n")[2].lstrip()
    return (
        paragraph.startswith((">", "|", '"'))
        or text.rpartition("\n")[2].lstrip().startswith((">", "|"))
        or text.count("```") % 2 == 1
        or text.count('"') % 2 == 1
        or any(text.count(opening) > text.count(closing) for opening, closing in ("“”", "「」", "«»"))
    )


def _strip_whitespace(text: str) -> str:
    return "".join(text.split())
