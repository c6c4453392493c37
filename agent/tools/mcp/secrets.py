"""Finding the secrets in a server's set-up, so that they can be stored apart and kept out of sight."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from agent.masking import MASK
from agent.masking import scrubber as scrubber
from agent.tools.mcp.config import VARIABLE, ServerConfig

_DEEPEST = 4  # as in --env=DATABASE=postgres://me:password@host
Kind = Literal["secret", "kept"]
"""`kept` is a value that does not look secret but stands where secrets do. It is stored like one, and may be shown."""
Swap = Callable[[Kind, str, str], str]
"""From a kind, a name and a value to what takes the value's place."""

_SECRET_NAME = re.compile(
    r"(key|token|secret|pass|pwd|auth(?!or(?!iz))|credential|cookie|bearer|(?<![a-z])(pat|sig|dsn)(?![a-z]))"
    r"(?!.*(path|file|dir|url|mode|type)$)",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"\d{0,5}|true|false", re.IGNORECASE)
_PATH = re.compile(r"[~.]{0,2}[/\\]|[A-Za-z]:[/\\]")
_SCRIPT = re.compile(r"[\s&;|`(]")
_SCHEME = re.compile(r"(?:(?:Bearer|Basic|Token) +)?", re.IGNORECASE)
_RANDOM = re.compile(r"(?<![^\W_])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[\da-f]{8}(-[\da-f]{4}){3}-", re.IGNORECASE)
_PIECE = re.compile(
    rf"""{VARIABLE.pattern}
    | ://(?P<user>(?:\$\{{[^/@\s}}]*\}}|[^/:@\s])*+):(?P<password>[^/\s]*)(?=@)
    | (?:(?<=http)|(?<=https))://(?P<token>[^/:@\s]+)(?=@)
    | (?P<label>(?P<query>(?<=[?&]))?(?P<name>[\w-]+)(?:=|"\s*:\s*"|:\ +|(?<=authorization):|(?<=key):)
        (?:(?:Bearer|Basic|Token)\ +)?)(?P<value>[^\s"'&;|`(]+)
    | [\w-]+""",
    re.VERBOSE | re.IGNORECASE,
)


def swap_secrets(config: ServerConfig, swap: Swap) -> ServerConfig:
    def whole(name: str, value: str) -> str:
        if VARIABLE.search(value) or (re.match(r"--?\w", value) and not _SECRET_NAME.search(name)):
            return within(value)  # options decide what runs, so the user must see them
        if _SECRET_NAME.search(name) or _swap_within(value, lambda kind, _, it: it * (kind == "kept")) != value:
            return value and swap("secret", name, value)
        return value if _PLAIN.fullmatch(value) or _PATH.match(value) else swap("kept", name, value)

    def within(text: str) -> str:
        return _swap_within(text, swap)

    def argument(before: str, text: str) -> str:
        if re.fullmatch(r"--?[\w-]+", before) and _SECRET_NAME.search(before) and not text.startswith("-"):
            return whole(before.lstrip("-"), text)
        pair = re.fullmatch(r"(-*)([\w-]+)=(.+)", text, re.DOTALL)
        if pair and _SECRET_NAME.search(pair[2]) and (pair[1] or not _SCRIPT.search(text)):
            return f"{pair[1]}{pair[2]}={whole(pair[2], pair[3])}"
        return within(text)

    def arguments(words: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(argument, ("", *words), words))

    is_line = re.search("=| -", config.command)  # a whole command line, written where only the program belongs
    return replace(
        config,
        command=" ".join(arguments(config.command.split(" "))) if is_line else config.command,
        args=arguments(config.args),
        url=within(config.url),
        env={name: whole(name, value) for name, value in config.env.items()},
        headers={name: whole(name, value) for name, value in config.headers.items()},
        oauth={name: whole(name, it) if name.endswith(("secret", "key")) else it for name, it in config.oauth.items()},
    )


def masked(config: ServerConfig) -> ServerConfig:
    hidden = swap_secrets(config, lambda kind, _, value: MASK if kind == "secret" else value)
    return hidden.substitute(lambda variable: MASK if variable.startswith("secret:") else None)


def secrets_of(config: ServerConfig) -> list[tuple[Kind, str]]:
    """With their parts, since a server may print a password without the address around it."""
    found: list[tuple[Kind, str]] = []

    def note(kind: Kind, _: str, value: str) -> str:
        found.append((kind, value))
        return value

    swap_secrets(config, note)
    for kind, value in list(found):
        if kind == "secret":
            _swap_within(value, note)
            found.extend((kind, _SCHEME.sub("", line, count=1)) for line in value.splitlines())
    return found


def _swap_within(text: str, swap: Swap, depth: int = 0) -> str:
    def given(kind: Kind, name: str, value: str) -> str:
        return swap(kind, name, value) if value and not VARIABLE.search(value) else value

    def piece(found: re.Match[str]) -> str:
        if (user := found["user"]) is not None:
            is_key = not found["password"] or _RANDOM.search(user)  # some services take one as the name
            name = given("secret" if is_key else "kept", "user", user)
            return f"://{name}:{given('secret', 'password', found['password'])}"
        if VARIABLE.search(found[0]):
            return found[0]
        if token := found["token"]:
            return "://" + swap("secret", "token", token)
        if value := found["value"]:
            if _SECRET_NAME.search(found["name"]) or (found["query"] is not None and _RANDOM.search(value)):
                return found["label"] + swap("secret", found["name"], value)
            if found["query"] is not None and not _PLAIN.fullmatch(value):
                return found["label"] + swap("kept", found["name"], value)
            return found["label"] + _swap_within(value, swap, depth + 1)
        return swap("secret", "token", found[0]) if _RANDOM.search(found[0]) else found[0]

    return text if _PATH.match(text) or depth > _DEEPEST else _PIECE.sub(piece, text)
