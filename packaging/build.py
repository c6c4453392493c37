"""Builds this system's installers into `dist/`. It needs only Python, and installs its tools into `build/`.

python packaging/build.py           for a release
python packaging/build.py --fast    compress less
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / "build" / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TOOLS = ("pyinstaller==6.22.3", "pyinstaller-hooks-contrib==2026.11")


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--fast"]):
        sys.exit(__doc__)
    # What is frozen is the wheel, in an environment with no development packages for an optional import to find.
    os.environ.pop("PYTHONPATH", None)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    status = subprocess.call([*pip, "--constraint", "packaging/constraints.txt", *TOOLS, "."], cwd=ROOT)
    return status or subprocess.call([PYTHON, ROOT / "packaging" / "assemble.py", *arguments], cwd=VENV.parent)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
