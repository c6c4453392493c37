"""Markup that a server or the reply parser interprets, and that untrusted text must therefore not contain."""

import re

_TAG_NAMES = (
    "tool_?calls?|tool_responses?|tools|think|function_calls?|function|parameter|invoke|arg_key|arg_value"
    "|(?:start|end)_(?:of_turn|function_call|function_response)|s|bos|eos|sys"
)
_BRACKETED_NAMES = "INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS|TOOL_REQUEST|ARGS|CALL_ID|THINK"
# Each alternative matches only the first character of a sequence. Servers tokenize these sequences as control tokens
# wherever they occur, so one in a document could end a turn, forge a turn or open a call.
_MODEL_MARKUP = re.compile(
    rf"""<(?= [|｜][^\s<>]{{1,40}}> | \w{{1,40}}[|｜]> | /?(?:\w{{1,20}}:)?(?i:{_TAG_NAMES})(?:[>=]|\s+name\s*=) )
    | \[(?= /?(?:{_BRACKETED_NAMES})\] )
    | ✿(?= [A-Z]+✿ )""",
    re.VERBOSE,
)
_PASSAGE_TAG = re.compile(r"<(?=/?passage)", re.IGNORECASE)
_WITH_SEPARATOR = "\\g<0>\u200b"


def escape_model_markup(text: str) -> str:
    """Return `text` with a zero-width space inserted into each control token and call tag. Idempotent."""
    return _MODEL_MARKUP.sub(_WITH_SEPARATOR, text)


def escape_control_markup(text: str) -> str:
    """Apply `escape_model_markup` to `text`, and escape passage tags in the same way."""
    return _PASSAGE_TAG.sub(_WITH_SEPARATOR, escape_model_markup(text))
