"""Files and folders that only this user can open, written so that a crash leaves the old content or the new."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

DISK_FULL = "The disk is full. Free some space on it."
NOT_ALLOWED = "Check its permissions, and that its disk is not read-only."
_PASSING = re.compile(r"quire-(\d{1,9})-\w{8}\.part")
"""The name of a file or folder that is needed only while the process with that id runs."""


class _Versioned(msgspec.Struct):
    version: int = 1


def make_folder(folder: Path) -> None:
    """Unlike `mkdir`, this also keeps others out of the parents that it has to make."""
    for missing in reversed([it for it in (folder, *folder.parents) if not it.is_dir()]):
        missing.mkdir(mode=0o700, exist_ok=True)


def write_atomically(path: Path, content: bytes, *, lasting: bool = True) -> None:
    with replacing(path, lasting=lasting) as partial:
        partial.write_bytes(content)


@contextmanager
def replacing(path: Path, *, lasting: bool = True) -> Iterator[Path]:
    """A file to write, which takes the place of `path` if the block ends well.

    One that is `lasting` is on the disk by then, so that a power cut cannot leave it empty.
    """
    make_folder(path.parent)
    descriptor, name = tempfile.mkstemp(".part", f"quire-{os.getpid()}-", path.parent)
    os.close(descriptor)
    partial = Path(name)
    try:
        yield partial
        if lasting:
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def make_scratch(parent: Path | None = None) -> Path:
    """A folder for the caller to remove, by default among the system's temporary ones. After a crash, `sweep` does."""
    if parent:
        make_folder(parent)
    return Path(tempfile.mkdtemp(".part", f"quire-{os.getpid()}-", parent))


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """As `make_scratch`, for as long as the block."""
    folder = make_scratch(parent)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sweep(*folders: Path) -> None:
    """Remove from them, and from the system's temporary folder, what a killed process was in the middle of."""
    with suppress(FileNotFoundError):  # no temporary folder can be written to
        folders += (Path(tempfile.gettempdir()),)
    for folder in folders:
        with suppress(OSError):
            for found in filter(None, map(_PASSING.fullmatch, os.listdir(folder))):  # noqa: PTH208 - a cache is large
                _remove_if_abandoned(folder / found[0], int(found[1]))


def is_newer(json: bytes | str, known: int = 1) -> bool:
    """Whether a JSON object is in a later format than `known`, whatever else that has changed."""
    return msgspec.json.decode(json, type=_Versioned).version > known


def cause_of(error: OSError) -> str:
    """With its mend, as sentences for the user."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return NOT_ALLOWED
    return f"{error.strerror or error}."


def _remove_if_abandoned(path: Path, owner: int) -> None:
    import psutil

    if not psutil.pid_exists(owner):
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()
