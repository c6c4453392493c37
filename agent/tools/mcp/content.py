"""From the SDK's types to Quire's. These functions block."""

import base64
import json
import mimetypes
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import mcp_types as types
from jsonschema import Draft202012Validator

from agent.files import make_folder
from agent.masking import Scrub
from agent.messages import Block, Picture, SavedFile, ToolResult
from agent.models.base import Json
from agent.text import one_line
from agent.tools.mcp.offers import Download, OfferedTool, Prompt, Resource

_LONGEST_DESCRIPTION = 2_000
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_SOUND_SCHEMA = Draft202012Validator(
    Draft202012Validator.META_SCHEMA, format_checker=Draft202012Validator.FORMAT_CHECKER
)

Contents = types.TextResourceContents | types.BlobResourceContents


def offered_tools(tools: Iterable[types.Tool], scrub: Scrub) -> tuple[OfferedTool, ...]:
    """By name, because a server's own order can change from one listing to the next."""
    return tuple(
        OfferedTool(
            name,
            scrub(tool.description or tool.title or "")[:_LONGEST_DESCRIPTION],
            _parameters(_scrubbed(tool.input_schema, scrub)),
            json.dumps(tool.model_dump(mode="json", exclude={"meta", "icons"}, exclude_none=True), sort_keys=True),
        )
        for name, tool in sorted({tool.name: tool for tool in tools}.items())
    )


def offered_prompt(prompt: types.Prompt) -> Prompt:
    arguments = prompt.arguments or ()
    fields = {it.name: {"type": "string", "description": it.description or ""} for it in arguments}
    schema = {"type": "object", "properties": fields, "required": [it.name for it in arguments if it.required]}
    return Prompt(prompt.name, prompt.description or prompt.title or "", schema)


def offered_resource(resource: types.Resource) -> Resource:
    return Resource(resource.uri, resource.title or resource.name, resource.description or "")


def tool_result(result: types.CallToolResult, folder: Path, scrub: Scrub) -> ToolResult:
    texts: list[str] = []
    blocks: list[Block] = []
    for item in result.content:
        if isinstance(item, types.ImageContent) and item.mime_type in _PICTURES:
            blocks.append(Picture(base64.b64decode(item.data), item.mime_type))
            texts.append("(A picture, which the user is shown.)")
        elif isinstance(piece := _text_or_file(item, scrub), str):
            texts.append(piece)
        else:
            blocks.append(saved := _save(piece, folder))
            texts.append(f"(A file, which the user can open: {saved.path})")
    structured = _scrubbed(result.structured_content, scrub)
    if structured is not None and not _repeats(texts, structured):
        texts.append(scrub(json.dumps(structured, ensure_ascii=False)))  # its keys too
    text = "\n".join(texts) or "(The tool returned nothing.)"
    return ToolResult(text, "failed" if result.is_error else "ok", blocks=tuple(blocks))


def prompt_parts(result: types.GetPromptResult, scrub: Scrub) -> tuple[str, list[Download]]:
    pieces = [_text_or_file(message.content, scrub) for message in result.messages]
    return "\n\n".join(it for it in pieces if isinstance(it, str)), [it for it in pieces if isinstance(it, Download)]


def download(contents: Contents, scrub: Scrub) -> Download:
    if isinstance(contents, types.TextResourceContents):
        return Download(_file_name(scrub(contents.uri), contents.mime_type, ".txt"), scrub(contents.text).encode())
    data = base64.b64decode(contents.blob)
    with suppress(UnicodeDecodeError):  # a mask would break a file that is not text
        data = scrub(data.decode()).encode()
    return Download(_file_name(scrub(contents.uri), contents.mime_type), data)


def _scrubbed(value: Any, scrub: Scrub) -> Any:
    if isinstance(value, dict):
        return {key: _scrubbed(it, scrub) for key, it in value.items()}
    if isinstance(value, list):
        return [_scrubbed(it, scrub) for it in value]
    return scrub(value) if isinstance(value, str) else value


def _parameters(schema: Json) -> Json:
    """A schema that the gate can check. What is left out of it, the server checks itself."""
    listed = schema.get("properties")
    properties = {
        name: next(it for it in _looser(field) if _SOUND_SCHEMA.is_valid(it))
        for name, field in (listed.items() if isinstance(listed, dict) else ())
    }
    rest = {key: value for key, value in schema.items() if key not in ("$schema", "properties")}
    sound = {key: value for key, value in rest.items() if _SOUND_SCHEMA.is_valid({key: value})}
    return sound | {"type": "object", "properties": properties}


def _looser(field: object) -> Iterator[object]:
    yield field
    if isinstance(field, dict):
        yield {key: field[key] for key in ("type", "description") if key in field}
    yield {}


def _text_or_file(item: types.ContentBlock, scrub: Scrub) -> str | Download:
    if isinstance(item, types.TextContent):
        return scrub(item.text)
    if isinstance(item, types.ResourceLink):
        return scrub(f"{item.name} <{item.uri}> {item.description or ''}".strip())
    if isinstance(item, types.EmbeddedResource):
        inner = item.resource
        return scrub(inner.text) if isinstance(inner, types.TextResourceContents) else download(inner, scrub)
    return Download(_file_name(item.type, item.mime_type), base64.b64decode(item.data))


def _repeats(texts: list[str], structured: object) -> bool:
    """Most servers send a structured result as text too. A plain value comes wrapped as `result`."""
    if texts and isinstance(structured, dict) and list(structured) == ["result"]:
        return True
    return any(_is_json_of(text, structured) for text in texts)


def _is_json_of(text: str, value: object) -> bool:
    try:
        return bool(json.loads(text) == value)
    except (ValueError, RecursionError):
        return isinstance(value, dict) and list(value.values()) == [text]


def _file_name(uri: str, media_type: str | None, otherwise: str = ".bin") -> str:
    last = re.split(r"[/\\]", unquote(uri.partition("?")[0]).rstrip("/"))[-1]
    name = PurePosixPath(re.sub(r"[^\w .-]+", "_", last).strip(" .") or "resource")
    suffix = name.suffix if re.fullmatch(r"\.[A-Za-z]\w{0,7}", name.suffix) else ""
    stem = one_line(name.name.removesuffix(suffix), 60)
    return stem + (suffix or mimetypes.guess_extension((media_type or "").partition(";")[0]) or otherwise)


def _save(file: Download, folder: Path) -> SavedFile:
    make_folder(folder)
    path = first = folder / file.file_name
    numbers = count(2)
    while True:
        try:
            with path.open("xb") as new:  # "x" follows no link that the chat's code may have made
                return SavedFile(path.name, new.write(file.content))
        except FileExistsError:
            path = first.with_stem(f"{first.stem} {next(numbers)}")
