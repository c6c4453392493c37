"""Finding programs such as npx and docker. An app started by double-click gets a much shorter PATH than a terminal."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from glob import glob

from agent.environment import inherited

_USUAL_FOLDERS = (
    (
        r"%ProgramFiles%\nodejs",
        r"%APPDATA%\npm",
        r"~\.local\bin",
        r"~\scoop\shims",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
        r"%ProgramFiles%\Docker\Docker\resources\bin",
        r"%ProgramFiles%\RedHat\Podman",
    )
    if sys.platform == "win32"
    else (
        "~/.local/bin",
        "~/.cargo/bin",
        "~/.volta/bin",
        "~/.bun/bin",
        "~/.nvm/versions/node/*/bin",
        "~/.docker/bin",
        "/opt/homebrew/bin",
        "/usr/local/bin",
        "/opt/podman/bin",
        "/Applications/Docker.app/Contents/Resources/bin",
        "/snap/bin",
    )
)
_SHELL_SECONDS = 5


def find_program(name: str) -> str | None:
    """This blocks, so call it from a thread. Run what it finds with `path_for` as its PATH."""
    name = os.path.expanduser(name)  # noqa: PTH111 (a Path would drop the "./" of a relative name)
    return shutil.which(name, path=_joined(_known_folders())) or shutil.which(name, path=_joined(_shell_folders()))


def path_for(program: str) -> str:
    """The PATH for a program that was found. It needs its neighbours: npx runs node, and docker its helpers."""
    known, folder = _known_folders(), os.path.dirname(program)  # noqa: PTH120
    if folder in os.get_exec_path():
        return _joined(known)
    return _joined([folder, *known, *(() if folder in known else _shell_folders())])


def _joined(folders: Iterable[str]) -> str:
    # A relative entry would let a folder of documents supply programs.
    return os.pathsep.join(dict.fromkeys(filter(os.path.isabs, folders)))


def _known_folders() -> list[str]:
    folders = os.get_exec_path()
    for pattern in _USUAL_FOLDERS:
        found = glob(os.path.expandvars(os.path.expanduser(pattern)))  # noqa: PTH111, PTH207
        folders += sorted(found, key=lambda folder: [int(it) for it in re.findall("[0-9]+", folder)], reverse=True)
    return folders


@cache
def _shell_folders() -> list[str]:
    """A terminal's PATH, which is where version managers add themselves."""
    if shell := sys.platform != "win32" and os.environ.get("SHELL"):
        with suppress(OSError, subprocess.TimeoutExpired):
            printed = subprocess.run(
                [shell, "-ilc", "echo; /usr/bin/env"],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                env=inherited("ZDOTDIR"),
                timeout=_SHELL_SECONDS,
                start_new_session=True,  # an interactive shell would take over our terminal
            ).stdout
            if path := re.search(rb"^PATH=(.*)", printed, re.MULTILINE):
                return os.fsdecode(path[1]).split(os.pathsep)
    return []
