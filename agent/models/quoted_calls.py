"""Detects tool calls that a model copied from its prompt instead of composing them.

Escaping does not prevent these: a model may omit the zero-width space when it quotes, and bare JSON has nothing to
escape. A server that parses a call does not return its markup, so the comparison uses the tool name and the argument
values, in a normal form that is the same for every call format.
"""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property

from agent.messages import Message, ToolCall, ToolResult
from agent.models.base import ToolSpec
from agent.models.calls import arguments_of

_CHARACTER_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[bfnrtv])")
_OPENING_FENCE = re.compile(r"```\w*\n")
_IGNORED_CHARACTERS = re.compile(r"[\s\\\xad\u200b-\u200f\u2060-\u2064\ufeff]+")
_NON_BMP_CHARACTERS = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]+")
_STRAIGHT_QUOTES = str.maketrans("'‘’“”", '"""""')
_FIELD_DELIMITERS = re.compile(r"""[<>{}\[\]()"=:,;|`✿]+""")
_NON_FIELD_CHARACTERS = re.compile(r"""[^\w<>{}\[\]()"=:,;|`✿]+""")
_CLOSING_MARKUP = re.compile(r"[})]|</(?!arg_key)")

# The normalized markup that precedes a tool name. `{name}` is the escaped name.
_CALL_PATTERNS = (
    r'<(?:function="?|(?:function|invoke)name="){name}',  # XML
    r"✿function✿:{name}",
    r"(?:tool[_▁]?(?:calls?|sep)[\w▁]{{0,10}}\|?[>\]]|python_tag\|>|function_call>)(?:call:|functions\.)?{name}",
    r"to=functions\.{name}",  # Harmony
    r"(?:\[|\),){name}(?=\()",  # a Python list of calls
    r'name"?:"{name}"(?=,"?(?:arguments|parameters)"?:)',  # JSON
    r'[}}"],"?name"?:"{name}"(?=\}})',  # JSON with the arguments first
    r'tool_call>\[?\{{"?name"?:"{name}"',
)
_MIN_PREFIX_LENGTH = 12
_MAX_PREFIX_LENGTH = 64
_LOOKAHEAD_LENGTH = 200


class QuotedCallDetector:
    """Compares calls with the text of one prompt. Its methods block."""

    def __init__(self, prompt: Sequence[Message], tools: Sequence[ToolSpec]) -> None:
        self._prompt, self._tools = prompt, tools

    def contains_markup(self, call_body: str) -> bool:
        """Return whether the prompt contains `call_body`, an item of `ReplyParser.call_bodies`."""
        body = _normalize_text(call_body)
        return bool(body.strip("[]{}")) and body in self._source

    def contains_call(self, call: ToolCall) -> bool:
        """Return whether the prompt contains call markup for `call.name`, and all of the call's argument values."""
        name = re.escape(_normalize_text(call.name))
        patterns = (pattern.format(name=name) for pattern in _CALL_PATTERNS)
        offsets = [match.end() for pattern in patterns for match in re.finditer(pattern, self._source)]
        if not (name and offsets):
            return False
        if (arguments := arguments_of(call)) is None:
            return True
        if value_patterns := list(_create_value_patterns("", arguments)):
            return all(re.search(pattern, self._source_fields) for pattern in value_patterns)
        return any(not self._has_arguments_at(offset, call.name) for offset in offsets)

    @cached_property
    def _source(self) -> str:
        return "<>".join(map(_normalize_text, _get_untrusted_texts(self._prompt)))

    @cached_property
    def _source_fields(self) -> str:
        return f"|{_join_fields(self._source)}|"

    def _has_arguments_at(self, offset: int, tool_name: str) -> bool:
        lookahead = _CLOSING_MARKUP.split(self._source[offset : offset + _LOOKAHEAD_LENGTH])[0]
        fields = _join_fields(lookahead).split("|")
        schemas = (tool.parameters for tool in self._tools if tool.name == tool_name)
        parameter_names = (name for schema in schemas for name in schema.get("properties", ()))
        return any(_join_fields(_normalize_text(name)) in fields for name in parameter_names)


def _get_untrusted_texts(prompt: Sequence[Message]) -> Iterator[str]:
    """Yield all but the system message. Earlier answers are included, because they can quote a compacted passage."""
    # The error for a malformed call repeats that call, and the model's corrected call must run.
    malformed_ids = {call.id for message in prompt for call in message.all(ToolCall) if arguments_of(call) is None}
    for message in prompt:
        if message.role != "system":
            yield message.text
            yield from (result.text for result in message.all(ToolResult) if result.call_id not in malformed_ids)
            yield from (picture.label for picture in message.pictures)


def _normalize_text(text: str) -> str:
    """Remove the differences that quoting introduces: whitespace, invisible characters, escapes and letter case."""

    def decode_escape(match: re.Match[str]) -> str:
        return chr(int(digits, 16)) if (digits := match[1] or match[2]) else "\n"

    text = _OPENING_FENCE.sub("<code>", html.unescape(_CHARACTER_ESCAPE.sub(decode_escape, text)))
    text = unicodedata.normalize("NFKC", _NON_BMP_CHARACTERS.sub("", text))
    return _IGNORED_CHARACTERS.sub("", text).casefold().translate(_STRAIGHT_QUOTES)


def _join_fields(normalized_text: str) -> str:
    """Reduce the syntax of any call format to `|`: both `<parameter=a>1<` and `"a":1,` contain `a|1`."""
    return _FIELD_DELIMITERS.sub("|", _NON_FIELD_CHARACTERS.sub("", normalized_text)).strip("|")


def _create_value_patterns(key: str, value: object) -> Iterator[str]:
    """Yield patterns over `_join_fields` output: one for each string or integer in `value`, with its key."""
    key_fields = _join_fields(_normalize_text(key))
    key_pattern = re.escape(f"|{key_fields}|" if key_fields else "|")
    if isinstance(value, str | int) and (fields := _join_fields(_normalize_text(str(value)))):
        # A long value matches by prefix, because the source may be unterminated or split between passages.
        prefix = fields[:_MAX_PREFIX_LENGTH] if len(fields) >= _MIN_PREFIX_LENGTH else f"{fields}|"
        yield key_pattern + r"(?:\w+\|){0,2}" + re.escape(prefix)  # up to two tags can precede a value
    elif key_fields:  # floats and null have several spellings, so only their key is compared
        yield key_pattern
    if isinstance(value, dict):
        for child_key, child in value.items():
            yield from _create_value_patterns(child_key, child)
    elif isinstance(value, list):
        for child in value:
            yield from _create_value_patterns("", child)
