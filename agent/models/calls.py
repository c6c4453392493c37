"""Reading tool calls: from a server's `tool_calls` fragments, and from a model's text."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from agent.messages import ToolCall, new_id
from agent.models.base import Json, ToolSpec
from agent.text import well_formed

_JSON_TYPES: dict[type, set[str]] = {
    type(None): {"null"},
    bool: {"boolean"},
    int: {"integer", "number"},
    float: {"number"},
    list: {"array"},
    dict: {"object"},
    str: set(),
}
_LENIENT_LIMIT = 20_000  # characters; the JSON5 parser is slow
_CODE = re.compile(r"(\{.*?\})\s*<code>\n?(.*?)\n?</code>", re.DOTALL)
_FUNCTION = re.compile(r"<function=([^>\n]+)>(.*)</function>", re.DOTALL)
_MARKED = re.compile(r"✿FUNCTION✿\s*[:：]([^✿]*)(?:✿ARGS✿\s*[:：](.*))?", re.DOTALL)
_FENCED = re.compile(r"```\w*\n(.*?)\n?```", re.DOTALL)
_NAME = re.compile(r"""name["']?\s*:\s*["']([\w.-]+)|<function=([\w.-]+)""")


def parse_object(text: str) -> Json | None:
    """A JSON object, allowing single quotes and trailing commas but never a missing end."""
    try:
        value = json.loads(text, strict=False)
    except RecursionError:
        return None
    except ValueError:
        import json5

        value = None
        with suppress(ValueError, RecursionError):
            value = json5.loads(text) if len(text) <= _LENIENT_LIMIT else None
    return value if isinstance(value, dict) else None


def make_call(name: str, arguments: Any, call_id: str = "") -> ToolCall:
    """Readable arguments become strict JSON; others are kept, for the model to be told of."""
    if isinstance(arguments, str) and (parsed := parse_object(arguments.strip() or "{}")) is not None:
        arguments = parsed
    if not isinstance(arguments, str):
        arguments = json.dumps({} if arguments is None else arguments, ensure_ascii=False)
    return ToolCall(call_id or f"call_{new_id()}", well_formed(name.strip()), well_formed(arguments))


def arguments_of(call: ToolCall) -> Json | None:
    with suppress(ValueError, RecursionError):
        if isinstance(arguments := json.loads(call.arguments), dict):
            return arguments
    return None


def one_by_one(body: str) -> list[str]:
    """A model may list several calls in one pair of tags."""
    bare = wrapped[1] if (wrapped := _FENCED.fullmatch(body.strip())) else body
    listed = parse_object(f'{{"calls": {bare}}}') if bare.lstrip().startswith("[") else None
    return [json.dumps(it, ensure_ascii=False) for it in listed["calls"]] if listed else [body]


def read_text_call(body: str, tools: Sequence[ToolSpec]) -> ToolCall:
    """Read one call that `ReplyParser` cut out: nous JSON, XML or the legacy markers."""
    body = body.strip()
    body = wrapped[1] if (wrapped := _FENCED.fullmatch(body)) else body
    if function := _FUNCTION.fullmatch(body):
        return make_call(function[1], _xml_arguments(function[1], function[2], tools))
    if marked := _MARKED.fullmatch(body):
        fenced = _FENCED.fullmatch(written := (marked[2] or "").strip())  # how the legacy code interpreter is called
        return make_call(
            marked[1],
            (parse_object(fenced[1]) or {"code": fenced[1]})
            if fenced
            else parse_object(written.partition("\n")[0]) or written,
        )
    with_code = _CODE.fullmatch(body) if body.endswith("</code>") else None
    call = parse_object(with_code[1] if with_code else body)
    if call is None or not isinstance(call.get("name"), str):
        named = _NAME.search(body)
        return make_call((named[1] or named[2]) if named else "unknown", f"unreadable call: {body}")
    arguments = call.get("arguments", call.get("parameters"))
    if with_code:
        arguments = {**(arguments if isinstance(arguments, dict) else {}), "code": with_code[2]}
    return make_call(call["name"], arguments)


def _xml_arguments(name: str, body: str, tools: Sequence[ToolSpec]) -> Json:
    schemas: Json = next((tool.parameters.get("properties", {}) for tool in tools if tool.name == name), {})
    _, *pieces = re.split(r"<parameter=([^<>\n]{1,200})>", body)
    arguments = {}
    for key, piece in zip(pieces[::2], pieces[1::2], strict=True):
        raw = piece.rsplit("</parameter>", 1)[0].removeprefix("\n").removesuffix("\n")
        arguments[key] = _typed(raw, schemas.get(key))
    return arguments


def _typed(raw: str, schema: Any) -> Any:
    """Nothing in the XML says whether 007 is text or a number. The tool's schema does."""
    kinds = set()
    for option in (schema, *schema.get("anyOf", ()), *schema.get("oneOf", ())) if isinstance(schema, dict) else ():
        kind = option.get("type", ()) if isinstance(option, dict) else ()
        kinds |= {kind} if isinstance(kind, str) else set(kind)
    if kinds == {"string"} or schema is None:
        return raw
    # Templates write scalars as Python does.
    literal = {"True": "true", "False": "false", "None": "null"}.get(raw.strip(), raw)
    wrapped = parse_object(f'{{"value": {literal}}}')
    if wrapped is None or ("string" in kinds and not kinds & _JSON_TYPES[type(wrapped["value"])]):
        return raw
    return wrapped["value"]


@dataclass
class _Fragments:
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)


def _starts_anew(call: _Fragments, function: Json) -> bool:
    """With no id to tell calls apart: a name, and an object that opens after the last one has closed."""
    opens = function.get("name") and str(function.get("arguments") or "").startswith("{")
    return bool(opens and call.arguments and parse_object("".join(call.arguments)) is not None)


class NativeCalls:
    """Assembles streamed `tool_calls`, whose index, id and name servers variously repeat or omit."""

    def __init__(self) -> None:
        self._calls: list[_Fragments] = []
        self._at_index: dict[Any, _Fragments] = {}

    def __bool__(self) -> bool:
        return bool(self._calls)

    def add(self, fragment: Json) -> None:
        function = fragment.get("function") or {}
        index, call_id = fragment.get("index") or 0, fragment.get("id") or ""
        call = self._at_index.get(index)
        if call and call_id and call.id and call_id != call.id:
            call = next((it for it in self._calls if it.id == call_id and not function.get("name")), None)
        elif call and not call_id and _starts_anew(call, function):
            call = None
        if call is None:
            self._calls.append(call := _Fragments())
        self._at_index[index] = call
        call.id = call.id or str(call_id)
        call.name = call.name or str(function.get("name") or "")
        if arguments := function.get("arguments"):
            call.arguments.append(arguments if isinstance(arguments, str) else json.dumps(arguments))

    def finish(self, taken: set[str]) -> list[ToolCall]:
        """The calls, with a new id wherever the server's is missing or among `taken`."""
        calls = []
        for call in self._calls:
            calls.append(make_call(call.name, "".join(call.arguments), "" if call.id in taken else call.id))
            taken = taken | {call.id}
        return calls
