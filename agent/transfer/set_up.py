"""Settings, libraries, MCP servers and assistants: taking the secrets out of them, and merging them back in."""

import asyncio
import os
import re
import tomllib
from collections.abc import Iterator
from functools import partial
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from agent.errors import QuireError
from agent.masking import scrubber
from agent.models.endpoint import BUILT_IN
from agent.storage.assistants import AssistantsFile, Memory
from agent.storage.persona import Persona
from agent.storage.rows import ID
from agent.storage.settings import Server, Settings
from agent.text import without_login
from agent.tools.mcp.config import ServerConfig, parse_servers, read_servers
from agent.tools.mcp.offers import in_ascii
from agent.tools.mcp.secrets import secrets_of, swap_secrets
from agent.transfer.job import Home, Job

Entry = TypeVar("Entry", Persona, Memory)
HERE_ALREADY = "Parts of the set-up that you have already"
_HARMLESS = ("theme", "language", "text_size", "thinking", "thinking_budget", "budget")
"""Any other setting, also a future one, is restored only from a trusted backup."""
_TOGETHER = (
    ("server_url", "model"),
    *((it.replace("_model", "_url"), it) for it in Settings.__struct_fields__ if it.endswith("_model")),
)
_SHORTEST_SECRET = 8


class LibraryEntry(msgspec.Struct, frozen=True):
    id: str
    name: str
    folder: bytes


class SetUp(msgspec.Struct, frozen=True):
    settings: Settings = msgspec.field(default_factory=Settings)
    libraries: tuple[LibraryEntry, ...] = ()
    mcp: dict[str, ServerConfig] = {}
    assistants: AssistantsFile = msgspec.field(default_factory=AssistantsFile)

    def without_secrets(self) -> "SetUp":
        """Or permissions. Applied on the way in too, since anyone can write a backup."""
        settings = self.settings
        addresses = {name: _bare(it) for name, it in asdict(settings).items() if name.endswith("_url")}
        settings = replace(
            settings,
            servers=tuple(Server(_bare(it.url), it.models) for it in settings.servers),
            sandbox_fusion=tuple(map(_bare, settings.sandbox_fusion)),
            image_service=settings.image_service
            and replace(settings.image_service, url=_bare(settings.image_service.url)),
            grants={},
            web_keys=(),
            **addresses,
        )
        return replace(self, settings=settings, mcp={name: _asking(it) for name, it in self.mcp.items()})

    def checked(self) -> "SetUp":
        """Raises `ValueError` or `McpError` for what would leave a file of the user's unreadable."""
        if not all(re.fullmatch(ID, it.id) for it in self.libraries):
            raise ValueError("a library has no proper id")
        return replace(self, mcp=parse_servers({"mcpServers": msgspec.to_builtins(self.mcp)})).without_secrets()

    @property
    def addresses(self) -> list[str]:
        """Of the servers that its settings would send text to."""
        settings = self.settings
        named = (it for name, it in asdict(settings).items() if name.endswith("_url"))
        services = (it.url for it in (*settings.servers, settings.image_service) if it)
        every = dict.fromkeys([*services, *named, *settings.sandbox_fusion])
        return [it for it in every if it not in ("", BUILT_IN)] + ["Jina Reader"] * settings.jina_reader

    @property
    def other_settings(self) -> list[str]:
        """The names of those that need trust, and name no server or tool."""
        default, shown = asdict(Settings()), {"servers", "image_service", "sandbox_fusion", "jina_reader", "tools"}
        chosen = {name for name, it in asdict(self.settings).items() if it != default[name]}
        return sorted(it for it in chosen - shown - {*_HARMLESS} if not it.endswith("_url"))


async def gather_set_up(home: Home, job: Job) -> SetUp:
    libraries = tuple(LibraryEntry(it.id, it.name, os.fsencode(it.folder)) for it in await home.libraries.all())
    try:
        servers = await asyncio.to_thread(_own_servers, home)
    except QuireError:
        servers, job.left["MCP servers, whose file cannot be read"] = {}, 1
    await home.assistants.load()
    return SetUp(home.settings, libraries, servers, home.assistants.stored).without_secrets()


def profiles_without_secrets(text: str) -> str:
    """Raises `ValueError` if it is not TOML."""

    def secrets(name: str, value: object) -> Iterator[str]:
        if isinstance(value, str):
            yield from (it for kind, it in secrets_of(ServerConfig(env={name: value})) if kind == "secret")
        elif isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else ((name, it) for it in value):
                yield from secrets(key, inner)

    return scrubber(secrets("", tomllib.loads(text)), _SHORTEST_SECRET)(text)


async def merge_settings(home: Home, theirs: Settings, job: Job, *, trusted: bool) -> None:
    """A setting is taken only where the user's is still the default."""
    theirs = await asyncio.to_thread(_without_absent_models, theirs) if trusted else theirs
    new, ours, default = asdict(theirs), asdict(home.settings), asdict(Settings())
    alone = sorted(new.keys() - {"servers"}.union(*_TOGETHER)) if trusted else [it for it in _HARMLESS if it in new]
    changes: dict[str, Any] = {}
    for names in (*(_TOGETHER if trusted else ()), *zip(alone)):
        if all(new[it] == default[it] for it in names) or all(new[it] == ours[it] for it in names):
            continue
        if all(ours[it] == default[it] for it in names):
            changes |= {it: new[it] for it in names}
            job.added["Settings"] += 1
        else:
            job.left["Settings that you have chosen otherwise"] += 1
    if trusted and (servers := {it.url: it for it in theirs.servers if not home.settings.server(it.url)}):
        changes["servers"] = (*home.settings.servers, *servers.values())
        job.added["Model servers, without their keys"] += len(servers)
    if changes:
        await home.change_settings(**changes)


async def merge_trusted(home: Home, set_up: SetUp, job: Job) -> None:
    for entry in set_up.libraries:
        if await home.libraries.adopt(entry.id, entry.name, entry.folder):
            job.added["Libraries"] += 1
        else:
            job.left[HERE_ALREADY] += 1
    if set_up.assistants != AssistantsFile():
        await home.assistants.edit(partial(_merge_assistants, set_up.assistants, job))
    if set_up.mcp:
        known = await asyncio.to_thread(_own_servers, home)
        if servers := {name: it for name, it in set_up.mcp.items() if name not in known}:
            await home.mcp.add(servers)
        job.added["MCP servers, which wait for your approval"] += len(servers)
        job.left[HERE_ALREADY] += len(set_up.mcp) - len(servers)


def _own_servers(home: Home) -> dict[str, ServerConfig]:
    return read_servers(home.paths.mcp) if home.paths.mcp.exists() else {}


def _merge_assistants(theirs: AssistantsFile, job: Job, ours: AssistantsFile) -> None:
    _extend("Assistants", ours.assistants, theirs.assistants, job)
    _extend("Memories", ours.memories, theirs.memories, job)


def _extend(kind: str, kept: list[Entry], given: list[Entry], job: Job) -> None:
    known = {it.id for it in kept}
    new = {it.id: it for it in given if it.id not in known}
    kept.extend(new.values())
    job.added[kind] += len(new)
    job.left[HERE_ALREADY] += len(given) - len(new)


def _asking(config: ServerConfig) -> ServerConfig:
    """It asks for each secret anew, and so can name none that this computer's keyring holds."""

    def stored(variable: str) -> str | None:
        kind, _, name = variable.partition(":")
        return f"${{input:{name.rsplit('.', 1)[0]}}}" if kind in ("secret", "kept") else None

    return swap_secrets(config, lambda _kind, name, _value: f"${{input:{in_ascii(name)}}}").substitute(stored)


def _bare(url: str) -> str:
    """Without a name and password, or a query."""
    return without_login(url).partition("?")[0]


def _without_absent_models(settings: Settings) -> Settings:
    """Model files are not in a backup."""
    built_in = settings.server(BUILT_IN)
    files = tuple(filter(os.path.isfile, built_in.models if built_in else ()))
    servers = (replace(it, models=files) if it is built_in else it for it in settings.servers)
    settings = replace(settings, servers=tuple(it for it in servers if it.url != BUILT_IN or files))
    is_gone = settings.server_url == BUILT_IN and settings.model not in files
    return replace(settings, server_url="", model="") if is_gone else settings
