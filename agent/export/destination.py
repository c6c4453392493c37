"""Keeps an export from replacing one of its chat's inputs."""

import asyncio
import os
from collections.abc import Iterable
from pathlib import Path

from agent.documents.archives import holder_of
from agent.documents.reading import path_of
from agent.documents.shelf import Shelf
from agent.errors import QuireError


async def check_destination(path: Path, files: Shelf, other_inputs: Iterable[str] = ()) -> None:
    """Raise if `path` exists and is among `files` or their libraries, or is at or under a path in `other_inputs`."""
    inputs = [path_of(file) for source in (files, *files.libraries) for file in source.all]
    inputs += [library.folder for library in files.libraries]
    inputs += [Path(name).expanduser() for name in other_inputs]  # noqa: ASYNC240 - reads only the environment
    if await asyncio.to_thread(_is_input, path, inputs):
        raise QuireError(f"{path} is an input of this chat, so it was not replaced. Choose another file name.")


def _is_input(path: Path, inputs: list[Path]) -> bool:
    if not (file_id := _get_file_id(path)):
        return False
    # The directories that contain the entry, and those that contain its target if it is a symbolic link.
    directories = {path.parent.resolve(), *path.parent.resolve().parents, *path.resolve().parents}
    file_ids = {file_id, *map(_get_file_id, directories)} - {None}
    return any((_get_file_id(source) or _get_file_id(holder_of(source) or source)) in file_ids for source in inputs)


def _get_file_id(path: Path) -> tuple[int, int] | str | None:
    """Equal for all names of one file: links, relative paths, and case variants. None if `path` does not exist."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    # Some network and FAT file systems report inode 0 for every file.
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.normcase(path.resolve())
