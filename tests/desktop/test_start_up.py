import subprocess
import sys
from pathlib import Path

LATER = {"markdown_it", "pygments", "httpx2", "numpy", "xml", "agent.documents.terms", "agent.models.calls"}


def test_the_window_loads_nothing_that_can_wait():
    probe = "import sys, desktop.launch, desktop.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=Path(__file__).parents[2], text=True).split()
    assert "desktop.window" in loaded
    assert not LATER & set(loaded)


def test_pyside_does_not_read_the_modules_that_are_imported():
    probe = (
        "from desktop.plain_imports import remove_import_hook; remove_import_hook(); import desktop.app, inspect;"
        "inspect.getsource = print; import colorsys"
    )
    assert not subprocess.check_output([sys.executable, "-c", probe], cwd=Path(__file__).parents[2])
