"""Turns dropped files, folders and archives into a list of files, saying what it leaves out."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from agent.documents import archives
from agent.documents.credentials.names import get_name_reason
from agent.documents.readers import reader_for
from agent.errors import DocumentError

Stamp = tuple[int, int]

MOST_ENTRIES = 10_000
IS_HIDDEN = "Hidden."
_HIDDEN = (".", "~$", "__MACOSX")
_OTHER_KIND = "Not a kind of file that Quire reads."


class Found(NamedTuple):
    path: Path
    skipped: str = ""
    """Why it is left out, if it is."""
    explicit: bool = False
    """It was named itself, and not found in a directory or an archive."""


def expand(paths: Iterable[Path]) -> list[Found]:
    """A file that is named is always taken. In a folder, the user may not know what is there."""
    found: list[Found] = []
    for given in paths:
        path = make_absolute(given)
        if not os.path.isdir(path):  # noqa: PTH112 - never raises
            found.append(Found(path, explicit=True))
            continue
        entries = list(islice(_walk(path, path.resolve()), MOST_ENTRIES + 1))
        if len(entries) > MOST_ENTRIES:
            entries = [Found(path, f"The folder holds more than {MOST_ENTRIES:,} files. Attach part of it.")]
        found += entries or [Found(path, "The folder is empty.")]
    opened = (it for entry in found for it in (_members(entry.path) if _is_archive(entry) else [entry]))
    by_path: dict[Path, Found] = {}
    for entry in opened:
        if entry.explicit or entry.path not in by_path:
            by_path[entry.path] = entry
    return list(by_path.values())


def make_absolute(path: Path) -> Path:
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111 - keeps links, and never raises


def stamp_of(path: Path) -> Stamp | None:
    """Its size and time of change, or those of the archive that it is in. None if it is gone."""
    with suppress(OSError):
        status = (path if os.path.lexists(path) else archives.holder_of(path) or path).stat()
        return status.st_size, max(status.st_mtime_ns, status.st_ctime_ns)  # a copy can keep the old mtime
    return None


def stamps(folder: Path) -> dict[str, Stamp | None]:
    """Quick to take, and different whenever `expand` or a file's content would be."""
    found: dict[str, Stamp | None] = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [it for it in folders if not it.startswith(".")]
        found |= {f"{parent}/{name}": stamp_of(Path(parent, name)) for name in names}
        if len(found) > MOST_ENTRIES:
            break
    return found


def _is_archive(entry: Found) -> bool:
    return not entry.skipped and archives.is_archive(entry.path)


def _members(archive: Path) -> list[Found]:
    try:
        paths = archives.members(archive)
    except DocumentError as error:
        return [Found(archive, str(error))]
    found = [Found(it, reason_by_name(it.relative_to(archive)) or _reason_by_kind(it)) for it in paths]
    return found or [Found(archive, "The archive is empty.")]


def _walk(folder: Path, root: Path) -> Iterator[Found]:
    pending = [folder]
    while pending:
        folder = pending.pop(0)
        try:
            entries = sorted(folder.iterdir())
        except OSError as error:
            yield Found(folder, f"The folder could not be opened: {error.strerror}.")
            continue
        for path in entries:
            try:
                reason = _reason_to_skip(path, root)
            except OSError as error:
                reason = f"It could not be opened: {error.strerror}."
            if not reason and path.is_dir():
                pending.append(path)
            else:
                yield Found(path, reason)


def _reason_to_skip(path: Path, root: Path) -> str:
    target = Path(os.path.realpath(path))
    if not target.is_relative_to(root):
        return "A link that leads out of the folder."
    hidden = getattr(path.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    if path.is_dir() and not hidden and not path.name.startswith(_HIDDEN):
        return "A link to another part of the folder." if path.is_symlink() else ""
    if reason := IS_HIDDEN if hidden else reason_by_name(Path(path.name)) or reason_by_name(target.relative_to(root)):
        return reason
    if archives.is_archive(path):
        return ""
    return _reason_by_kind(path) if path.is_file() else _OTHER_KIND


def reason_by_name(relative: Path) -> str:
    if any(name.startswith(_HIDDEN) for name in relative.parts):
        return IS_HIDDEN
    return get_name_reason(relative)


def _reason_by_kind(path: Path) -> str:
    try:
        reader_for(path)
    except DocumentError:
        return "An archive inside an archive. Unpack it." if path.suffix.lower() == ".zip" else _OTHER_KIND
    return ""
