"""Places attached files and skills in the working directory, and separates them from the code's outputs.

Small inputs are writable copies. Larger ones are symbolic links to the read-only mount, and are replaced with copies
when the code moves them or opens them for writing.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .kernel import Json, Stamp, Stamps, is_input_link, list_files, read_stamp, replace_link_with_copy


class _Source(NamedTuple):
    size: int
    mtime_ns: int
    path: Path


class Inputs:
    def __init__(self, mount: Path, working_directory: Path) -> None:
        self._mount, self._working_directory = mount, working_directory
        self._staged: dict[str, tuple[_Source, Stamp | None]] = {}

    def stage(self, copied_bytes: int) -> Iterator[Json]:
        """Add missing inputs, smallest first, copying at most `copied_bytes` in total. Keep those edited in place."""
        sources = self._list_sources()
        for name, (source, stamp) in list(self._staged.items()):
            current_stamp = read_stamp(self._working_directory / name)
            if source != sources.get(name) or not current_stamp:
                del self._staged[name]
                if current_stamp == stamp:
                    self._remove_input(name)
            elif current_stamp == stamp and current_stamp.is_regular:
                copied_bytes -= source.size
        for name, source in sorted(sources.items(), key=lambda item: item[1]):
            if name in self._staged:
                continue
            path = self._working_directory / name
            try:
                yield from self._rename_conflicts(name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.symlink_to(source.path)
            except OSError:
                yield {"type": "Unstaged", "name": name}
                continue
            if source.size <= copied_bytes:
                with suppress(OSError):  # the link remains readable
                    replace_link_with_copy(path)
                    os.utime(path, ns=(source.mtime_ns, source.mtime_ns))
                    copied_bytes -= source.size
            self._staged[name] = source, read_stamp(path)

    def list_outputs(self) -> Stamps:
        """Return all entries except unmodified inputs. Links to inputs are first replaced with copies, if those fit."""
        unmodified = {(name, stamp) for name, (_, stamp) in self._staged.items()}
        outputs = dict(list_files(self._working_directory).items() - unmodified)
        for name in sorted(outputs):
            if is_input_link(path := self._working_directory / name):
                with suppress(OSError):  # `changes` reports a link that remains
                    replace_link_with_copy(path)
                    outputs[name] = read_stamp(path) or outputs[name]
        return outputs

    def _list_sources(self) -> dict[str, _Source]:
        return {
            prefix + name: _Source(stamp.size, stamp.mtime_ns, directory / name)
            for directory, prefix in ((self._mount / "skills", "skills/"), (self._mount / "attached", ""))
            for name, stamp in list_files(directory).items()
            if stamp.is_regular
        }

    def _remove_input(self, name: str) -> None:
        with suppress(OSError):  # stops at the first directory that is not empty
            (self._working_directory / name).unlink()
            for parent in Path(name).parents[:-1]:
                (self._working_directory / parent).rmdir()

    def _rename_conflicts(self, name: str) -> Iterator[Json]:
        """Rename the output that occupies the path `name`, or the path of one of its parent directories."""
        for relative_path in (*reversed(Path(name).parents[:-1]), Path(name)):
            path = new_path = self._working_directory / relative_path
            is_parent_directory = relative_path != Path(name) and path.is_dir() and not path.is_symlink()
            if os.path.lexists(path) and not is_parent_directory:
                while os.path.lexists(new_path):
                    new_path = new_path.with_name(f"written-{new_path.name}")
                path.rename(new_path)
                yield {"type": "Renamed", "new_name": new_path.relative_to(self._working_directory).as_posix()}
