"""How a server is reached, read from the JSON that any of the common clients uses."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from agent.errors import QuireError
from agent.messages import Value
from agent.text import one_line, well_formed

VARIABLE = re.compile(r"\$\{((?:(?:env|input|secret|kept):)?[\w.-]+)\}")
_LONGEST = 100_000
_ROOTS = ("mcp", "mcpServers", "servers", "context_servers")
_SYNONYMS = {
    "httpUrl": "url",
    "serverUrl": "url",
    "transport": "type",
    "auth": "oauth",
    "excludeTools": "disabledTools",
}
_TYPES = {"stdio": "", "http": "http", "streamablehttp": "http", "sse": "sse"}


class McpError(QuireError):
    pass


class StoppedError(McpError):
    """The server went away, and its log may say why."""


class SignInNeededError(McpError):
    def __init__(self) -> None:
        super().__init__("It needs you to sign in.")


class ServerConfig(Value, frozen=True, rename="camel"):
    command: str = ""
    args: tuple[str, ...] = ()
    env: dict[str, str] = msgspec.field(default_factory=dict)
    env_file: str = ""
    cwd: str = ""
    url: str = ""
    type: Literal["", "http", "sse"] = ""
    """Left empty, streamable HTTP is tried and then SSE."""
    headers: dict[str, str] = msgspec.field(default_factory=dict)
    oauth: dict[str, str] = msgspec.field(default_factory=dict)
    timeout: Annotated[float, msgspec.Meta(ge=0)] = 0
    """The seconds that it may stay silent. 0 is the default."""
    disabled: bool = False
    disabled_tools: tuple[str, ...] = ()

    @property
    def line(self) -> str:
        """The command as it would be typed, or the address."""
        words = [self.command, *self.args]
        return self.url or (subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))

    @property
    def description(self) -> str:
        """All that decides what runs, for a person to read."""
        lines = [self.line, *(f"{name}={value}" for name, value in self.env.items())]
        details = {"Folder": self.cwd, "Environment file": self.env_file}
        lines += [f"{name}: {value}" for name, value in details.items() if value]
        lines += [f"{name}: {value}" for name, value in (*self.headers.items(), *self.oauth.items())]
        return "\n".join("".join(it if it.isprintable() else ascii(it)[1:-1] for it in line) for line in lines)

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(VARIABLE.findall(self.description)))

    def substitute(self, value_of: Callable[[str], str | None]) -> "ServerConfig":
        """Fill in each `${variable}` that has a value."""

        def fill(text: str) -> str:
            return VARIABLE.sub(lambda found: found[0] if (value := value_of(found[1])) is None else value, text)

        return replace(
            self,
            args=tuple(map(fill, self.args)),
            **{key: fill(getattr(self, key)) for key in ("command", "env_file", "cwd", "url")},
            **{key: {k: fill(v) for k, v in getattr(self, key).items()} for key in ("env", "headers", "oauth")},
        )


def read_servers(path: Path) -> dict[str, ServerConfig]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return parse_servers(file.read(_LONGEST + 1))
    except OSError as error:
        raise McpError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise McpError(f"{path} cannot be read. Save it as UTF-8.") from None
    except McpError as error:
        raise McpError(f"{path} cannot be used. {error}") from None


def parse_servers(source: str | Mapping[str, Any]) -> dict[str, ServerConfig]:
    """From a whole file, the servers by name, or one server alone. Parsing text blocks."""
    found = _load(source) if isinstance(source, str) else source
    for root in _ROOTS:
        if isinstance(found, Mapping) and root in found and not _is_server(found[root]):
            found = found[root]
    if _is_server(found):
        found = {found.get("name") or "server": found}
    if not isinstance(found, Mapping):
        raise McpError('It should look like {"mcpServers": {"name": {"command": "…"}}}.')
    servers = {}
    for key, entry in found.items():
        if not (name := one_line(well_formed(str(key)), 80)):
            raise McpError("Each server needs a name.")
        try:
            servers[name] = _server(entry)
        except (ValueError, TypeError, msgspec.ValidationError) as error:
            raise McpError(f"The server “{name}” is not set up correctly: {error}.") from None
    return servers


def split_command(line: str) -> list[str]:
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    return list(words)


def resolved(config: ServerConfig, values: Mapping[str, str]) -> ServerConfig:
    """With its variables and its environment file filled in. This blocks."""

    def value_of(variable: str) -> str | None:
        kind, _, name = variable.rpartition(":")
        if variable in values:
            return values[variable]
        if variable == "userHome":
            return str(Path.home())
        if not kind:  # it may be meant for the server itself
            return None if name in config.env else os.environ.get(name)
        if kind != "env":
            raise McpError(f"It needs a value for ${{{variable}}}. Write one there, or use ${{env:NAME}}.")
        if name not in os.environ:
            raise McpError(f"It needs the environment variable {name}, which is not set.")
        return os.environ[name]

    filled = config.substitute(value_of)
    if not filled.env_file:
        return filled
    from dotenv import dotenv_values

    try:
        with Path(filled.env_file).expanduser().open(encoding="utf-8-sig") as file:
            listed = {name: value or "" for name, value in dotenv_values(stream=file).items()}
    except (OSError, ValueError):
        raise McpError(f"Its environment file, {filled.env_file}, cannot be read.") from None
    return replace(filled, env=listed | filled.env)


def _load(text: str) -> Any:
    import json5

    if len(text) > _LONGEST:
        raise McpError(f"It is longer than {_LONGEST:,} characters. Give only the part that lists the servers.")
    text = text.strip()
    try:
        found = json5.loads(f"{{{text}\n}}" if text.startswith('"') else text)  # instructions often omit the braces
        return json.loads(json.dumps(found))  # which joins the halves of an escaped emoji
    except (ValueError, RecursionError) as error:
        raise McpError(f"It is not valid JSON: {str(error).replace('<string>:', 'line ')}.") from None


def _is_server(entry: Any) -> bool:
    keys = ("command", "url", "httpUrl", "serverUrl")
    return isinstance(entry, Mapping) and any(isinstance(entry.get(key), str) for key in keys)


def _server(entry: Any) -> ServerConfig:
    if not _is_server(entry):
        raise ValueError('it needs a "command" or a "url"')
    fields = {_SYNONYMS.get(key, key): value for key, value in entry.items() if value is not None}
    if (kind := _TYPES.get(_bare(fields.get("type") or "stdio"))) is None:
        raise ValueError('its "type" should be stdio, http or sse')
    fields["type"] = kind
    if isinstance(fields.get("args"), list | tuple):
        fields["args"] = [_text(it) for it in fields["args"]]
    if isinstance(oauth := fields.pop("oauth", None), Mapping):
        fields["oauth"] = {_bare(key): " ".join(it) if isinstance(it, list) else it for key, it in oauth.items()}
    for key in ("env", "headers", "oauth"):
        if isinstance(fields.get(key), Mapping):
            fields[key] = {_text(name): _text(value) for name, value in fields[key].items() if value is not None}
    config = msgspec.convert(fields, ServerConfig)
    msgspec.json.encode(config)  # refuses text that could not be saved

    command, url = config.command.strip(), config.url.strip()
    if bool(command) == bool(url):
        raise ValueError('it needs either a "command" or a "url"')
    if url and not url.startswith("${") and not (re.match("https?://", url, re.I) and _has_host(url)):
        raise ValueError("its address should be like https://example.com/mcp")
    command, *args = split_command(command) if re.match(r"[\w-]+ ", command) else [command]
    seconds = config.timeout / 1000 if config.timeout >= 5000 else config.timeout  # some clients count milliseconds
    return replace(config, command=command, args=(*args, *config.args), url=url, timeout=seconds)


def _has_host(url: str) -> bool:
    try:
        return bool(urlsplit(url).hostname)
    except ValueError:  # its message may quote a password
        return False


def _bare(name: object) -> str:
    return re.sub("[-_]", "", str(name)).lower()


def _text(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return json.dumps(value) if isinstance(value, int | float) else value
