"""What `pip` installs works away from the checkout. The dependencies are those installed here, to keep it quick."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import resources

ROOT = resources.ROOT.parent
PACKAGES = ("agent", "desktop", "resources")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")
OPENS_THE_WINDOW = """
import os, resources
from desktop.launch import main
from PySide6.QtWidgets import QMainWindow
QMainWindow.paintEvent = lambda *_: (print(resources.ROOT.parent, end="", flush=True), os._exit(0))
main()
"""


def run(*command, cwd=None):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["QT_QPA_PLATFORM"] = "offscreen"
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def files_in(folder):
    found = (it for package in PACKAGES for it in (folder / package).rglob("*") if "__pycache__" not in it.parts)
    return {it.relative_to(folder) for it in found if it.is_file()}


def as_a_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, ROOT, "--wheel-dir", folder)
    return next(folder.glob("quire-*.whl"))


def as_a_git_address(folder):
    """The files as they stand, committed or not, less those that Git ignores."""
    git = ("git", "--git-dir", folder / ".git", "--work-tree", ROOT, "-c", "user.name=Test", "-c", "user.email=")
    run("git", "init", folder)
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message", "Test")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("publish", [as_a_wheel, as_a_git_address])
def test_an_installed_quire_reads_searches_and_opens_its_window(publish, tmp_path):
    prefix = tmp_path / "venv"
    venv.create(prefix, symlinks=os.name != "nt")
    folders = sysconfig.get_paths("venv", {"base": prefix, "platbase": prefix})
    programs, installed = Path(folders["scripts"]), Path(folders["purelib"])
    python = shutil.which("python", path=programs)
    # Python does not follow the .pth files in these folders, so the checkout stays out of reach.
    (installed / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    source = publish(tmp_path / "source")
    run(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", source)
    assert files_in(installed) == files_in(ROOT)

    quire = shutil.which("quire", path=programs)
    found = json.loads(run(quire, "search", "drying house", "--json", "--file", resources.SAMPLE, cwd=tmp_path))
    assert any("$1,577" in it["text"] for it in found["passages"])
    assert Path(run(python, "-c", OPENS_THE_WINDOW, cwd=tmp_path)) == installed
