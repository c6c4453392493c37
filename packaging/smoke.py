"""`smoke.py COMMAND WINDOW` tries an installed Quire on any system. They are two programs only on Windows."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

_ROOT = Path(__file__).resolve().parents[1]
_SAMPLE = _ROOT / "resources" / "sample" / "Sample report.pdf"
_PICTURE = _ROOT / "docs" / "images" / "window.png"


def main(command: str, window: str, home: Path) -> None:
    os.environ["QUIRE_HOME"] = str(home)
    with subprocess.Popen([window, _SAMPLE]) as app:
        try:
            deadline = time.monotonic() + 120
            while not any(it.is_file() for it in home.glob("cache/documents/**/*")):
                if app.poll() is not None or time.monotonic() > deadline:
                    sys.exit("The window did not read the sample.")
                time.sleep(0.2)
        finally:
            app.terminate()
    if (log := home / "errors.log").exists():
        sys.exit(log.read_text(encoding="utf-8"))
    _expect("$1,577", command, "search", "drying house", "--file", _SAMPLE)
    _expect("drying", command, "read", _PICTURE)
    _expect("A worker process read", command, "doctor")
    print("The window, search, OCR and workers all work.")


def _expect(words: str, *command: str | Path) -> None:
    printed = subprocess.check_output(command, encoding="utf-8", timeout=300)
    if words not in printed:
        sys.exit(f"`quire {command[1]}` did not print {words!r}:\n{printed!a}")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        main(sys.argv[1], sys.argv[2], Path(folder))
