"""How several processes change the same things: under a lock, and each writing only what it changed."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from agent.errors import NewerFileError, StorageError
from agent.files import cause_of, is_newer, make_folder, write_atomically
from agent.messages import new_id

S = TypeVar("S", bound=msgspec.Struct)

PATIENCE_SECONDS = 10.0
_LISTS = ("servers", "tools", "tools_off", "web_keys", "libraries")
"""The fields whose items come and go one at a time."""
_DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    make_folder(path.parent)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=PATIENCE_SECONDS, mode=0o600):
            yield
    except Timeout:
        raise StorageError(f"Another Quire is busy with {path}. Try again in a moment.") from None


def with_changes(stored: S, before: S, changes: Mapping[str, Any]) -> S:
    """The `changes` that this process made to `before`, made to what others have `stored` since."""
    merged = dict(changes)
    for name, new in changes.items():
        old, theirs = getattr(before, name), getattr(stored, name)
        if isinstance(new, dict):
            merged[name] = _merged(old, new, theirs)
        elif name in _LISTS:
            by_key = ({getattr(it, "url", it): it for it in items} for items in (old, new, theirs))
            merged[name] = tuple(_merged(*by_key).values())
    return replace(stored, **merged)


def _merged(old: dict[Any, Any], new: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
    latest = {key: (theirs if old.get(key) == new.get(key) else new).get(key) for key in (*new, *theirs)}
    return {key: it for key, it in latest.items() if it is not None}


class JsonFile(Generic[S]):
    """A file in format 1. A damaged one is moved aside, and a newer one is never written. Everything here blocks."""

    def __init__(self, path: Path, kind: type[S]) -> None:
        self.problem = ""
        """What to tell the user about a file that could not be used."""
        self._path, self._kind = path, kind

    def load(self) -> S:
        try:
            try:
                return self._read()[0]
            except _DAMAGE:
                with locked(self._path):  # or a sound file that has just taken its place could be moved
                    return self._read_or_set_aside()[0]
        except NewerFileError as error:
            self.problem = str(error)
            return self._kind()
        except OSError as error:
            reason = cause_of(error)
            raise StorageError(f"{self._path} cannot be read. {reason}") from None

    def edit(self, change: Callable[[S], S]) -> S:
        try:
            with locked(self._path):
                stored, fields = self._read_or_set_aside()
                fields |= msgspec.to_builtins(changed := change(stored))  # those that a newer Quire added stay
                write_atomically(self._path, msgspec.json.format(msgspec.json.encode(fields)) + b"\n")
                return changed
        except OSError as error:
            reason = cause_of(error)
            raise StorageError(f"{self._path} could not be saved. {reason}") from None

    def _read(self) -> tuple[S, dict[str, Any]]:
        try:
            text = self._path.read_text(encoding="utf-8-sig")
        except (FileNotFoundError, NotADirectoryError):
            text = "{}"
        if is_newer(text):
            raise NewerFileError(self._path)
        return msgspec.json.decode(text, type=self._kind), msgspec.json.decode(text)

    def _read_or_set_aside(self) -> tuple[S, dict[str, Any]]:
        try:
            return self._read()
        except _DAMAGE as error:
            stem = f"{self._path.stem}-{time.strftime('%Y%m%d')}-{new_id()[:6]}"
            aside = self._path.replace(self._path.with_stem(stem))
            self.problem = (
                f"{self._path.name} could not be read ({error}), and was kept as {aside}. "
                "Correct it and give it its name back, or go on without it."
            )
            return self._kind(), {}
