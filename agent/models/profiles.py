"""The differences between servers and between model families, read from `profiles.toml`."""

import re
import tomllib
from pathlib import Path
from typing import Literal

import msgspec

import resources
from agent.errors import QuireError
from agent.models.base import Json, TextFormat

Ability = Literal["hybrid", "always", "never", "unknown"]
_NOT_INHERITED = ("may_ignore_switch", "may_drop_tools")


class Backend(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    thinking_on: Json
    thinking_off: Json
    reasoning_fields: tuple[str, ...]
    """The names under which earlier reasoning is sent back."""
    sampling: tuple[str, ...]
    extra: Json
    window: int
    """For when the server does not say."""
    domains: tuple[str, ...] = ()
    owned_by: str = ""
    ports: tuple[int, ...] = ()
    thinking_budget: Json = {}
    sampling_unknown: Json = {}
    efforts: dict[str, int] = {}
    wants_all_reasoning: bool = False
    may_ignore_switch: bool = False
    may_drop_tools: bool = False
    may_use_cpu: bool = False


class Family(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pattern: str = ""
    thinking: Ability = "unknown"
    opens_reasoning: bool = False
    soft_switch: bool = False
    format: TextFormat | None = None
    code_channel: bool = False
    answer_tags: bool = False
    xml_tool_list: bool = False
    sampling_thinking: Json = {}
    sampling_plain: Json = {}
    native_tools: bool | None = None
    """With `window` and `vision`, for a user to overrule what the server says."""
    window: int = 0
    vision: bool | None = None


class Profiles(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    backends: dict[str, Backend]
    families: dict[str, Family]

    @staticmethod
    def load(overrides: Path | None = None) -> "Profiles":
        tables = tomllib.loads((resources.ROOT / "profiles.toml").read_text(encoding="utf-8"))
        try:
            own = tomllib.loads(overrides.read_text(encoding="utf-8-sig")) if overrides and overrides.exists() else {}
            for kind, entries in own.items():
                known = tables.get(kind, {})
                new = {key: entry for key, entry in entries.items() if key not in known}
                tables[kind] = new | {key: entry | entries.get(key, {}) for key, entry in known.items()}
            base = {key: value for key, value in tables["backends"]["compatible"].items() if key not in _NOT_INHERITED}
            tables["backends"] = {key: base | entry | {"id": key} for key, entry in tables["backends"].items()}
            profiles = msgspec.convert(tables, Profiles)
            for name in own.get("families", ()):
                re.compile(profiles.families[name].pattern)
        except (OSError, ValueError, TypeError, AttributeError, re.error, msgspec.ValidationError) as error:
            raise QuireError(f"{overrides} cannot be used: {error}. Correct it, or delete it.") from None
        return profiles

    def family(self, model: str) -> Family:
        matching = (it for it in self.families.values() if re.search(it.pattern, model, re.IGNORECASE))
        return next(matching, Family())


class Profile(msgspec.Struct, frozen=True):
    """One model on one server."""

    backend: Backend
    family: Family
    window: int
    native_tools: bool
    thinking: Ability
    provisional: bool = False
    """The server was down or busy when asked, so this is a guess."""
    sees: bool = False
    forwarding_host: str = ""
    """The host to which the server forwards this model's requests, as Ollama does for a cloud model."""
