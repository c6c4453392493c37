"""Freezes the Quire that is installed, and wraps it for this system. `build.py` runs it."""

import shutil
import sys
from pathlib import Path

import inventory
import linux
import macos
import windows
from identity import BUILD, DIST, HERE, run
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import resources

_GOAL_MB = 200


def main(fast: bool) -> None:
    frozen = BUILD / "frozen"
    shutil.rmtree(frozen, ignore_errors=True)
    frozen.mkdir()
    DIST.mkdir(exist_ok=True)
    _draw_icon(frozen / "icon.png")
    options = ("--log-level", "WARN", "--distpath", frozen, "--workpath", BUILD / "work")
    run(sys.executable, "-m", "PyInstaller", *options, HERE / "quire.spec")

    if sys.platform == "darwin":
        downloads = macos.wrap(frozen / "Quire.app", fast)
    elif sys.platform == "win32":
        downloads = windows.wrap(frozen / "quire", fast)
    else:
        downloads = linux.wrap(frozen / "quire", fast)
    (DIST / f"sizes-{sys.platform}.md").write_text(inventory.sizes(frozen / "quire" / "_internal"), encoding="utf-8")
    for path in downloads:
        print(f"{path}: {path.stat().st_size / 1e6:.0f} MB (the goal is under {_GOAL_MB})")


def _draw_icon(path: Path) -> None:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resources.ROOT / "icons" / "quire.svg")).render(painter)
    image.save(str(path))


if __name__ == "__main__":
    main(fast="--fast" in sys.argv)
