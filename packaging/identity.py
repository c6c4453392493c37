"""What every installer says about Quire, and what their builds share."""

import subprocess
import sys
from importlib.metadata import metadata
from pathlib import Path

from agent.documents.readers import READERS

APP_ID = "zone.quire.Quire"
"""It sorts last, because a Linux desktop with no default for a kind of file takes the first entry by name."""
VERSION = metadata("quire")["Version"]
SUFFIXES = (*READERS, ".zip")
HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "build"
DIST = HERE.parent / "dist"


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """What it printed. A failure names only the program, since an argument may be a password."""
    try:
        done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, errors="replace")
    except FileNotFoundError:
        sys.exit(f"The build needs {command[0]}. See docs/installing.md.")
    if done.returncode:
        sys.exit(f"{done.stdout}{command[0]} failed.")
    return done.stdout
