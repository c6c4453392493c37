"""ZIP archives, read like folders. A member's path is the archive's, followed by its own.

A member is unpacked only while it is being read, and never under its own name.
"""

import errno
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from agent.errors import DocumentError
from agent.files import scratch

_MOST_MEMBERS = 2_000
_LARGEST_UNPACKED = 4_000_000_000
_NAMES_IN_UTF8 = 0x800
_ENCRYPTED = 0x1


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def holder_of(path: Path) -> Path | None:
    return next(filter(is_archive, path.parents), None)


def members(archive: Path) -> list[Path]:
    with _open(archive) as (_, entries):
        return sorted(map(archive.joinpath, entries))


@contextmanager
def scratch_file() -> Iterator[Path]:
    """Somewhere to unpack to, which lasts as long as the block."""
    with scratch() as folder:
        yield folder / "member"


def unpack(path: Path, copy: Path) -> None:
    holder = holder_of(path) or path
    with _open(holder) as (archive, entries):
        if (at := entries.get(path.relative_to(holder))) is None:
            raise DocumentError("It is no longer in its archive.")
        if (entry := archive.infolist()[at]).flag_bits & _ENCRYPTED:
            raise DocumentError("Its archive has a password. Unpack it, and attach the files.")
        with archive.open(entry) as packed, copy.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)


@contextmanager
def _open(path: Path) -> Iterator[tuple[zipfile.ZipFile, dict[Path, int]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            files = [it for it in archive.infolist() if not it.is_dir()]
            if len(files) > _MOST_MEMBERS or sum(it.file_size for it in files) > _LARGEST_UNPACKED:
                limits = f"{_MOST_MEMBERS:,} files or {_LARGEST_UNPACKED // 10**9} GB"
                raise DocumentError(f"The archive holds more than {limits}. Unpack it, and attach the folder.")
            yield archive, _entries(tuple((it.filename, it.flag_bits) for it in archive.infolist()))
    except NotImplementedError:
        raise DocumentError(
            "The archive is packed in a way that Quire lacks. Unpack it, and attach the files."
        ) from None
    except (OSError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError) as error:
        # bzip2's complaint has no number, and a wrong offset makes a seek invalid.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise DocumentError(f"The archive could not be unpacked: {error.strerror}.") from None
        raise DocumentError("The archive is damaged. Download or pack it again.") from None


@lru_cache(4)  # an archive is opened once for each of its members
def _entries(listing: tuple[tuple[str, int], ...]) -> dict[Path, int]:
    """Where each file is in the listing. Of those that share a name, the last counts, as when unpacking."""
    return {Path(*_parts(name)): at for at, name in enumerate(_names(listing)) if not name.endswith("/")}


def _names(listing: Sequence[tuple[str, int]]) -> list[str]:
    """Windows writes names in the computer's own code page, and macOS in UTF-8, neither saying so."""
    unmarked = [name for name, flags in listing if not flags & _NAMES_IN_UTF8 and not name.isascii()]
    if not unmarked:
        return [name for name, _ in listing]
    from agent.documents.readers.plain import decode_bytes

    decoded = dict(zip(unmarked, decode_bytes("\n".join(unmarked).encode("cp437")).split("\n"), strict=False))
    return [decoded.get(name, name) for name, _ in listing]


def _parts(name: str) -> list[str]:
    return [part.replace(":", "_") for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")] or ["_"]
