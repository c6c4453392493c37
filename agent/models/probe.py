"""Finds out which server an endpoint is, and what its model can do. Only the configured host is asked."""

import asyncio
import re
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from agent.errors import ModelError
from agent.models.base import Json
from agent.models.endpoint import Endpoint
from agent.models.faults import BusyError, PassingError
from agent.models.profiles import Ability, Backend, Profile, Profiles
from agent.models.transport import Transport

_SECONDS = 5
_OLLAMA_BANNER = "Ollama is running"
_SEEING_NAME = re.compile(  # for a server that does not say
    r"vl(?![a-z])|vision|omni|qvq|llava|pixtral|qwen-?(3[._]?[5-9](?![\db])|4)|gpt-(4o|4\.1|[5-9])|gemma-?[3-9]|gemini|claude",
    re.IGNORECASE,
)


class _Facts(NamedTuple):
    """What a server says of a model, as it said it. None where it is silent."""

    window: Any = None
    tools: Any = None
    thinks: Any = None
    sees: Any = None
    forwarding_host: str = ""


class FoundServer(NamedTuple):
    name: str
    url: str
    models: list[str]


async def list_models(transport: Transport, seconds: float = 15) -> list[str]:
    listing = await transport.fetch(f"{transport.endpoint.url}/models", seconds=seconds)
    return sorted(str(entry["id"]) for entry in _entries(listing, "data") if entry.get("id"))


async def find_servers(profiles: Profiles) -> list[FoundServer]:
    """Look at the usual ports of this computer. No key is sent."""

    async def look(port: int) -> FoundServer | None:
        transport = Transport(Endpoint(f"http://localhost:{port}/v1"))
        try:
            models = await list_models(transport, seconds=2)
            backend = (await probe(transport, next(iter(models), ""), profiles)).backend
        except ModelError:
            return None
        finally:
            await transport.close()
        is_model_server = models or backend.id != "compatible"
        return FoundServer(backend.name, transport.endpoint.url, models) if is_model_server else None

    ports = dict.fromkeys(port for backend in profiles.backends.values() for port in backend.ports)
    return [server for server in await asyncio.gather(*map(look, ports)) if server]


async def probe(transport: Transport, model: str, profiles: Profiles) -> Profile:
    listed, provisional = [], False
    try:
        listed = _entries(await transport.fetch(f"{transport.endpoint.url}/models", seconds=_SECONDS), "data")
    except ModelError as error:  # many servers have no list
        provisional = isinstance(error, PassingError)
    server = _Server(transport, model, listed, provisional)
    backend = await server.recognise(profiles.backends)
    facts, family = await server.facts(backend), profiles.family(model)

    # Text works on any server, so a model whose format is known need not risk having its tools dropped.
    native = facts.tools if isinstance(facts.tools, bool) else not (backend.may_drop_tools and family.format)
    thinking: Ability = "never" if facts.thinks is False and family.thinking == "unknown" else family.thinking
    stated = facts.window if isinstance(facts.window, int) and facts.window > 0 else backend.window
    native = native if family.native_tools is None else family.native_tools
    sees = next(it for it in (family.vision, facts.sees, bool(_SEEING_NAME.search(model))) if isinstance(it, bool))
    provisional = provisional or server.faltered
    return Profile(backend, family, family.window or stated, native, thinking, provisional, sees, facts.forwarding_host)


async def probe_forwarding_host(transport: Transport, model: str, profiles: Profiles) -> str:
    """The host to which an Ollama server forwards `model`, or "". Raises `ModelError` if that cannot be determined."""
    endpoint = transport.endpoint
    if _find_backend_by_domain(endpoint, profiles.backends):
        return ""
    try:
        banner = await transport.fetch(f"{endpoint.root}/")
    except ModelError as error:
        # Ollama serves this route in any state, so an HTTP error means another server. A gateway may also drop it.
        if endpoint.is_local and isinstance(error, PassingError) and not isinstance(error, BusyError):
            raise
        return ""
    if _OLLAMA_BANNER not in str(banner):
        return ""
    return _parse_forwarding_host(await transport.fetch(f"{endpoint.root}/api/show", {"model": model}))


class _Server:
    def __init__(self, transport: Transport, model: str, listed: list[Json], silent: bool) -> None:
        self._transport, self._model, self._listed, self._silent = transport, model, listed, silent
        self._root = transport.endpoint.root
        self.faltered = False
        self._answers: dict[str, Any] = {}

    async def recognise(self, backends: dict[str, Backend]) -> Backend:
        if hosted := _find_backend_by_domain(self._transport.endpoint, backends):
            return hosted
        owners = [entry.get("owned_by") for entry in self._listed]
        for backend in backends.values():
            if backend.owned_by and backend.owned_by in owners:
                return backend
        front, studio = await asyncio.gather(self._ask("/"), self._ask("/api/v1/models"))
        if _OLLAMA_BANNER in str(front):
            return backends["ollama"]
        return backends["lmstudio" if any("key" in it for it in _entries(studio, "models")) else "compatible"]

    async def facts(self, backend: Backend) -> _Facts:
        entry = _find(self._listed, "id", self._model) or (self._listed[0] if len(self._listed) == 1 else {})
        if backend.id == "llamacpp":
            # With a template that lacks tools, llama.cpp drops them and answers as if all were well.
            props = await self._ask(f"/props?model={quote(self._model)}" if len(self._listed) > 1 else "/props")
            tools = _dig(props, "chat_template_caps", "supports_tools") is True
            return _Facts(
                _dig(props, "default_generation_settings", "n_ctx"), tools, sees=_dig(props, "modalities", "vision")
            )
        if backend.id == "ollama":
            return await self._ollama_facts(backend.window)
        if backend.id == "lmstudio":
            known = _find(_entries(await self._ask("/api/v1/models"), "models"), "key", self._model)
            loaded = next(iter(_entries(known, "loaded_instances")), None)
            tools, sees = (_dig(known, "capabilities", it) for it in ("trained_for_tool_use", "vision"))
            return _Facts(_dig(loaded, "config", "context_length"), tools, sees=sees)
        if backend.id == "dashscope":
            page = await self._ask(f"/api/v1/models?model={quote(self._model)}&page_no=1&page_size=20")
            models = _entries(_dig(page, "output"), "models")
            info = _dig(_find(models, "model", self._model) or next(iter(models), None), "model_info")
            limits = (_dig(info, key) for key in ("context_window", "max_input_tokens", "reasoning_max_input_tokens"))
            return _Facts(min(filter(None, limits), default=None))
        supported = entry.get("supported_parameters")
        takes_tools = "tools" in supported if isinstance(supported, list) else None
        inputs = _dig(entry, "architecture", "input_modalities")
        sees = "image" in inputs if isinstance(inputs, list) else None
        return _Facts(entry.get("max_model_len") or entry.get("context_length"), takes_tools, sees=sees)

    async def _ollama_facts(self, wanted: int) -> _Facts:
        shown, running = await asyncio.gather(self._ask("/api/show", {"model": self._model}), self._ask("/api/ps"))
        models = _entries(running, "models")
        loaded = _find(models, "name", self._model) or _find(models, "name", f"{self._model}:latest")
        # Asking for another window than the loaded one reloads the model, so keep one that is large enough.
        own = re.search(r"num_ctx\s+(\d+)", str(_dig(shown, "parameters")))
        window = int(own[1]) if own else max(loaded.get("context_length") or 0, wanted)
        info = (_dig(shown, "model_info") or {}).items()
        trained = [value for key, value in info if key.endswith(".context_length") and value]
        can = _dig(shown, "capabilities")
        abilities = (it in can for it in ("tools", "thinking", "vision")) if isinstance(can, list) else ()
        forwarding_host = _parse_forwarding_host(shown)  # local memory does not limit a forwarded model's window
        window = min(trained if forwarding_host and trained else [window, *trained])
        return _Facts(window, *abilities)._replace(forwarding_host=forwarding_host)

    async def _ask(self, path: str, body: Json | None = None) -> Any:
        if path not in self._answers and not self._silent:
            try:
                self._answers[path] = await self._transport.fetch(self._root + path, body, _SECONDS)
            except ModelError as error:
                self.faltered |= isinstance(error, PassingError)
        return self._answers.get(path)


def _find_backend_by_domain(endpoint: Endpoint, backends: dict[str, Backend]) -> Backend | None:
    domains = ((domain, backend) for backend in backends.values() for domain in backend.domains)
    return next((backend for domain, backend in domains if f".{endpoint.host}".endswith(f".{domain}")), None)


def _parse_forwarding_host(show_response: Any) -> str:
    """`remote_host` of Ollama's /api/show, such as https://ollama.com:443, as a host with any non-default port."""
    address = str(_dig(show_response, "remote_host") or "")
    try:
        authority = urlsplit(address).netloc or address
    except ValueError:
        authority = address
    return authority.rpartition("@")[2].lower().removesuffix(":443")


def _dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _entries(value: Any, key: str) -> list[Json]:
    entries = _dig(value, key)
    return [entry for entry in entries if isinstance(entry, dict)] if isinstance(entries, list) else []


def _find(entries: list[Json], key: str, value: str) -> Json:
    return next((entry for entry in entries if entry.get(key) == value), {})
