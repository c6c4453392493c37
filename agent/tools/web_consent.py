"""Whether text may leave the chat: in a search, in a prompt for a picture, or inside an address."""

import asyncio
import json
import os
from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from agent.messages import Text, ToolCall, ToolResult, new_id
from agent.models.base import Json
from agent.pasted_text import get_typed_text
from agent.run import Run
from agent.tools.web_privacy import holds_private_text
from agent.web.addresses import parse, spelling, written_in

DENIED = ToolResult("The user did not allow this. Go on without it.", "denied")
_LINKS = "web links "
_asking: WeakKeyDictionary[Run, asyncio.Lock] = WeakKeyDictionary()


class Sources(NamedTuple):
    """The addresses that the model did not make up."""

    typed: set[str]
    seen: set[str]


async def note_links(run: Run, urls: Iterable[str]) -> None:
    """Of a search result or a page. They are kept as data, since a result's text also repeats the model's words."""
    if links := "\n".join(filter(None, map(spelling, urls))):
        await run.workspace.take_note(_LINKS + new_id(), links)


async def sources_of(run: Run) -> Sources:
    said = [get_typed_text(message.all(Text)) for message in run.history if message.role == "user"]
    attached = {spelling(path) for file in run.files.all if "://" in (path := os.fsdecode(file.path))}
    notes = await run.workspace.notes()
    seen = {url for key, links in notes.items() if key.startswith(_LINKS) for url in links.split("\n")}
    return Sources(attached | await asyncio.to_thread(written_in, "\n".join(said)), seen)


async def may_send(run: Run, tool: str, provider: str, address: str, text: Json) -> bool:
    """Whether `text` may go to a provider. A grant is for that provider at that address, and for no other."""
    note = f"This chat holds private material, and the text below would go to {provider}."
    return await _allowed(run, tool, f"Sending text to {provider}", address, text, note)


async def may_open(run: Run, tool: str, urls: list[str]) -> bool:
    """For addresses of one site that the model composed. A grant is for that site alone."""
    site = parse(urls[0]).netloc.decode()
    note = (
        f"The model wrote this address itself, so it could carry this chat's private text to {site}. "
        "Allowing it for the chat, or always, covers only that site."
    )
    return await _allowed(run, tool, f"Opening addresses at {site}", site, {"url": urls}, note)


async def _allowed(run: Run, tool: str, grant: str, address: str, text: Json, note: str) -> bool:
    if not await holds_private_text(run):
        return True
    fingerprint = f"web {address}"
    async with _asking.setdefault(run, asyncio.Lock()):  # the answer to one call may settle the next
        if run.workspace.has_granted(grant, fingerprint):
            return True
        verdict = await run.approve(ToolCall(f"call_{new_id()}", tool, json.dumps(text, ensure_ascii=False), note))
        await run.workspace.grant(grant, fingerprint, verdict)
        return bool(verdict)
