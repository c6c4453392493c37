"""Runs Quire from a checkout, first installing what it needs into `.venv`.

python packaging/run.py [ARGUMENTS]         the app, or any `quire` command
python packaging/run.py test [ARGUMENTS]    the tests, on all cores; ARGUMENTS go to pytest

The tests run in one process with `-n0`, `-s` or `--pdb`, or when ARGUMENTS name a single file or test.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"


def install(extras: str) -> None:
    """Does nothing if the same was installed before."""
    inputs = CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    done = VENV / f"installed{extras}-{hashlib.sha256(inputs).hexdigest()[:16]}"
    if done.exists():
        return
    print("Installing what Quire needs into .venv. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", str(CONSTRAINTS), "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed. Check your connection, and run this again.")
    subprocess.call([PYTHON, "-m", "compileall", "-q", "agent", "desktop", "resources"], cwd=ROOT)
    done.touch()


def main(arguments: list[str]) -> int:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Quire needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=logical", *arguments[1:]], cwd=ROOT)
    install("")
    command = [str(PYTHON), "-P", "-m", "desktop", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
