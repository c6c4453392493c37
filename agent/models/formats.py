"""Writes a prompt and its tools into a request, in the tool-call format in use.

History holds structured calls, so it can be replayed in any of these, whichever model wrote it.
"""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from string import Template
from typing import Any

from msgspec.structs import replace

import resources
from agent.control_markup import escape_model_markup
from agent.messages import Message, Picture, Reasoning, Text, ToolCall, ToolResult
from agent.models.base import Json, ToolSpec
from agent.models.calls import arguments_of
from agent.models.profiles import Profile

Format = Callable[[Sequence[Message], Sequence[ToolSpec], Profile], Json]

# Qwen's templates take any other user message for a new question, and drop the reasoning that led to the calls.
_RESULT, _RESULT_END = "<tool_response>\n", "\n</tool_response>"


def _native(messages: Sequence[Message], tools: Sequence[ToolSpec], profile: Profile) -> Json:
    """The server applies the model's own template."""
    wire: list[Json] = []
    for message in messages:
        if message.role == "tool":
            wire += [{"role": "tool", "tool_call_id": it.call_id, "content": it.text} for it in message.all(ToolResult)]
            if message.pictures:  # few servers take a picture in a tool's message
                wire.append({"role": "user", "content": _RESULT + _RESULT_END, "pictures": message.pictures})
            continue
        wire.append(_entry(message, message.text, profile))
        if calls := message.all(ToolCall):
            wire[-1]["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": call.name or "unknown", "arguments": _dump(arguments_of(call) or {})},
                }
                for call in calls
            ]
    return {"messages": wire} | ({"tools": [tool.as_json() for tool in tools]} if tools else {})


def _nous(messages: Sequence[Message], tools: Sequence[ToolSpec], profile: Profile) -> Json:
    def write(name: str, arguments: Json) -> str:
        code = ""
        if profile.family.code_channel and isinstance(arguments.get("code"), str):
            code = f"\n<code>\n{arguments.pop('code')}\n</code>"
        return _dump({"name": name, "arguments": arguments}) + code

    wire = _tagged(messages, profile, write)
    return _with_preamble(wire, "nous", [_dump(tool.as_json()) for tool in tools])


def _xml(messages: Sequence[Message], tools: Sequence[ToolSpec], profile: Profile) -> Json:
    def write(name: str, arguments: Json) -> str:
        parameters = (f"<parameter={key}>\n{_plain(value)}\n</parameter>" for key, value in arguments.items())
        return "\n".join([f"<function={name}>", *parameters, "</function>"])

    as_xml = profile.family.xml_tool_list
    listed = [_xml_signature(tool) if as_xml else _dump(tool.as_json()) for tool in tools]
    return _with_preamble(_tagged(messages, profile, write), "xml", listed, first=not as_xml)


def _qwen(messages: Sequence[Message], tools: Sequence[ToolSpec], profile: Profile) -> Json:
    """The legacy markers. Calls, results and the reply are all one assistant text."""
    wire: list[Json] = []
    for message in messages:
        calls = (f"✿FUNCTION✿: {it.name}\n✿ARGS✿: {_dump(arguments_of(it) or {})}" for it in message.all(ToolCall))
        text = "\n".join(filter(None, [message.text, *calls]))
        if message.role == "tool":
            wire[-1]["content"] += "".join(f"\n✿RESULT✿: {it.text}" for it in message.all(ToolResult)) + "\n✿RETURN✿"
            wire[-2]["pictures"] += message.pictures
        elif message.role == "assistant" and wire[-1]["role"] == "assistant":
            wire[-1]["content"] += f": {text}"
        else:
            wire.append(_entry(message, text, profile))
    if wire[-1]["role"] == "assistant":  # few servers continue a reply, so the model reads it as the user's
        unfinished = wire.pop()["content"]
        wire[-1]["content"] += f"\n\n{unfinished}"
    listed = [
        f"### {it.name}\n\n{it.name}: {it.description} Parameters: {_dump(it.parameters)} Give them as a JSON object.\n"
        for it in tools
    ]
    return _with_preamble(wire, "qwen", listed)


_FORMATS: dict[str, Format] = {"native": _native, "nous": _nous, "xml": _xml, "qwen": _qwen}


def write_prompt(name: str, messages: Sequence[Message], tools: Sequence[ToolSpec], profile: Profile) -> Json:
    if not profile.sees:
        messages = [
            replace(it, parts=tuple(part for part in it.parts if not isinstance(part, Picture))) for it in messages
        ]
    tools = [replace(tool, description=escape_model_markup(tool.description)) for tool in tools]
    prompt = _FORMATS[name]([_escape_message(message) for message in messages], tools, profile)
    wire: list[Json] = []
    for entry in prompt["messages"]:
        entry["content"] = _illustrated(entry["content"], entry.pop("pictures", ()))
        if wire and wire[-1]["role"] == entry["role"] == "user":  # results got no reply, and roles must alternate
            wire[-1]["content"] = _joined(wire[-1]["content"], entry["content"])
        else:
            wire.append(entry)
    return prompt | {"messages": wire}


def text_of(entry: Json) -> str:
    content = entry["content"]
    return content if isinstance(content, str) else "".join(part.get("text", " [picture]\n") for part in content)


def _escape_message(message: Message) -> Message:
    """Escape model markup, except in the system message and in the model's own calls, which are replayed exactly."""
    parts = (
        replace(part, text=escape_model_markup(part.text)) if isinstance(part, Text | Reasoning | ToolResult) else part
        for part in message.parts
    )
    return message if message.role == "system" else replace(message, parts=tuple(parts))


def _illustrated(text: str, pictures: Sequence[Picture]) -> str | list[Json]:
    """Pictures come before a question, and at the end of a result."""
    if not pictures:
        return text
    at = len(text) - len(_RESULT_END) if text.startswith(_RESULT) and text.endswith(_RESULT_END) else 0
    parts = _as_parts(text[:at])
    for picture in pictures:
        parts += _as_parts(f"\n{picture.label}:" if picture.data else f"\n{picture.label} is not shown here.\n")
        if picture.data:
            url = f"data:{picture.media_type};base64,{b64encode(picture.data).decode()}"
            parts.append({"type": "image_url", "image_url": {"url": url}})
    return parts + _as_parts(text[at:])


def _joined(first: str | list[Json], second: str | list[Json]) -> str | list[Json]:
    if isinstance(first, str) and isinstance(second, str):
        return f"{first}\n\n{second}"
    return _as_parts(first) + _as_parts(second)


def _as_parts(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] * bool(content) if isinstance(content, str) else content


def _tagged(messages: Sequence[Message], profile: Profile, write: Callable[[str, Json], str]) -> list[Json]:
    wire: list[Json] = []
    for message in messages:
        if message.role == "tool":
            results = (_RESULT + it.text + _RESULT_END for it in message.all(ToolResult))
            wire.append({"role": "user", "content": "\n".join(results), "pictures": message.pictures})
        elif message.role == "user" and wire and wire[-1]["role"] == "user":  # some templates refuse two in a row
            wire[-1]["content"] += f"\n\n{message.text}"
            wire[-1]["pictures"] += message.pictures
        else:
            calls = (
                f"<tool_call>\n{write(it.name, arguments_of(it) or {})}\n</tool_call>" for it in message.all(ToolCall)
            )
            wire.append(_entry(message, "\n".join(filter(None, [message.text, *calls])), profile))
    return wire


def _with_preamble(wire: list[Json], name: str, tools: list[str], *, first: bool = False) -> Json:
    if tools:
        parts = [wire.pop(0)["content"]] if wire[0]["role"] == "system" else []
        parts.insert(0 if first else 1, Template(resources.prompt(name)).substitute(tools="\n".join(tools).rstrip()))
        wire.insert(0, {"role": "system", "content": "\n\n".join(parts)})
    return {"messages": wire}


def _entry(message: Message, content: str, profile: Profile) -> Json:
    entry: Json = {"role": message.role, "content": content, "pictures": message.pictures}
    # Templates show the model the reasoning that led to a call, and drop the rest.
    wants_all = profile.backend.wants_all_reasoning and message.role == "assistant"
    if wants_all or message.all(ToolCall):
        details = "".join(part.details for part in message.all(Reasoning))
        for field in profile.backend.reasoning_fields:
            if field == "reasoning_details":
                entry |= {field: json.loads(details)} if details else {}
            elif wants_all or message.reasoning:
                entry[field] = message.reasoning
    return entry


def _xml_signature(tool: ToolSpec) -> str:
    def elements(fields: Json) -> list[str]:
        return [f"<{key}>{_plain(value)}</{key}>" for key, value in fields.items()]

    lines = ["<function>", *elements({"name": tool.name, "description": tool.description}), "<parameters>"]
    for name, schema in tool.parameters.get("properties", {}).items():
        lines += [
            "<parameter>",
            *elements({"name": name, **(schema if isinstance(schema, dict) else {})}),
            "</parameter>",
        ]
    rest = {key: value for key, value in tool.parameters.items() if key not in ("type", "properties")}
    return "\n".join([*lines, *elements(rest), "</parameters>", "</function>"])


def _plain(value: Any) -> str:
    return _dump(value) if isinstance(value, dict | list) else str(value)


def _dump(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
