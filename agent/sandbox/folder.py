"""A chat's folder, which the code can only read. Quire alone writes here, so it holds no link, pipe or device.

attached/   copies of the attached files, under their labels
skills/     the skills in use
written/    what the code wrote, copied out after each call

Everything here blocks, so call it from a thread.
"""

import os
import re
import shutil
import stat
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from agent.errors import QuireError
from agent.files import make_folder, scratch
from agent.messages import SavedFile
from agent.sandbox.base import Limits, Report

_DEEPEST = 8
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\\]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)', re.I)


def is_plain_name(name: str) -> bool:
    """Whether it means an ordinary file inside a folder on every system, and reads as what it is."""
    parts = name.split("/")
    return (
        len(parts) <= _DEEPEST
        and all(part and not _NOT_ON_WINDOWS.search(part) for part in parts)
        and not any(unicodedata.category(character) in ("Cc", "Cf", "Cs") for character in name)
    )


def locate(folder: Path, file: SavedFile) -> Path:
    """Where a file of a result is now. The result may be old, or come from any tool."""
    with suppress(OSError, RuntimeError):
        path = folder.resolve() / file.path
        if is_plain_name(file.path) and path.resolve() == path and path.is_file():
            return path
    raise QuireError(f"{Path(file.path).name} is no longer in this chat's folder. Ask for it to be made again.")


class Folder:
    def __init__(self, root: Path, limits: Limits) -> None:
        self.root = root
        self._limits = limits
        self._attached, self._skills, self._written = root / "attached", root / "skills", root / "written"

    @property
    def has_own_files(self) -> bool:
        """Besides the attached ones."""
        return any(next(_files(folder), None) for folder in (self._skills, self._written))

    def contents(self) -> dict[str, Path]:
        """Every file, by its name in the working folder."""
        skills = {f"skills/{name}": path for name, path in _files(self._skills)}
        return dict(_files(self._written)) | skills | dict(_files(self._attached))

    def prepare(self, attached: Mapping[str, Path]) -> list[str]:
        """Bring the copies up to date. Returns the labels of the files that were left out."""
        # The container's user is nobody, so all here is readable by anyone; the folder above keeps others out.
        make_folder(self.root.parent)
        self.root.parent.chmod(0o700)
        self._attached.mkdir(parents=True, exist_ok=True)
        names = {label: re.sub(r"^(\w:)?[/\\]+", "", label).replace("\\", "/") for label in attached}
        for name in dict(_files(self._attached)).keys() - names.values():
            _remove(self._attached, name)

        left_out, room = [], self._limits.attached_mb << 20
        for count, (label, source) in enumerate(attached.items()):
            with suppress(OSError):
                status = source.stat()
                fits = count < self._limits.attached_files and status.st_size <= room
                if fits and stat.S_ISREG(status.st_mode) and ".." not in names[label].split("/"):
                    _copy_if_changed(source, status, self._attached / names[label])
                    room -= status.st_size
                    continue
            left_out.append(label)
        self._let_anyone_read()
        return left_out

    def keep(self, report: Report) -> tuple[list[SavedFile], list[str]]:
        """Mirror what the code did to its files. Returns those that were kept, and the names of the others."""
        if not (report.written or report.removed):
            return [], sorted(report.oversized)
        sizes = {name: path.stat().st_size for name, path in _files(self._written)}
        for name in sizes.keys() & (report.removed | report.written.keys()):
            with suppress(OSError):  # on Windows, while it is open in another program
                _remove(self._written, name)
                del sizes[name]

        kept: list[SavedFile] = []
        refused, room = set(report.oversized), self._limits.written_bytes - sum(sizes.values())
        for name, content in report.written.items():
            with suppress(OSError):
                if is_plain_name(name) and len(content) <= room and len(sizes) + len(kept) < self._limits.written_files:
                    (self._written / name).parent.mkdir(parents=True, exist_ok=True)
                    with scratch(self.root.parent) as aside:  # or a kill could leave half, which later code would read
                        (aside / "file").write_bytes(content)
                        (aside / "file").replace(self._written / name)
                    kept.append(SavedFile(f"written/{name}", len(content)))
                    room -= len(content)
                    continue
            refused.add(name)
        return kept, sorted(refused)

    def _let_anyone_read(self) -> None:
        for parent, _, names in os.walk(self.root):
            for path, bits in ((Path(parent), 0o555), *((Path(parent, name), 0o444) for name in names)):
                with suppress(FileNotFoundError):
                    if (mode := path.lstat().st_mode) & bits != bits:
                        path.chmod(mode | bits)


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            if stat.S_ISREG(path.lstat().st_mode):
                yield path.relative_to(folder).as_posix(), path


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # up to the first that is not empty
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _copy_if_changed(source: Path, status: os.stat_result, copy: Path) -> None:
    with suppress(FileNotFoundError):
        if ((have := copy.stat()).st_size, have.st_mtime_ns) == (status.st_size, status.st_mtime_ns):
            return
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, copy)
    os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
