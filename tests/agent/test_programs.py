"""Programs are found from the short PATH that a double-click gives."""

import os
import subprocess

import pytest

from agent import programs
from agent.programs import find_program, path_for


@pytest.fixture(autouse=True)
def double_clicked(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "system"))
    monkeypatch.delenv("SHELL", raising=False)
    programs._shell_folders.cache_clear()
    yield
    programs._shell_folders.cache_clear()


def install(path, script="#!/bin/sh\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(script)
    path.chmod(0o755)
    return str(path)


def test_the_newest_npx_is_found_and_runs_its_own_node(tmp_path):
    for version in ("v9.11.2", "v22.1.0"):
        install(tmp_path / f".nvm/versions/node/{version}/bin/node", f"#!/bin/sh\necho {version}")
        install(tmp_path / f".nvm/versions/node/{version}/bin/npx", "#!/usr/bin/env node\n")
    install(tmp_path / "system/node", "#!/bin/sh\necho system")
    npx = find_program("npx")
    assert subprocess.check_output([npx], env={"PATH": path_for(npx)}, text=True) == "v22.1.0\n"


def test_the_path_comes_before_the_usual_folders(tmp_path):
    usual = install(tmp_path / ".local/bin/uvx")
    assert find_program("uvx") == usual
    chosen = install(tmp_path / "system/uvx")
    assert find_program("uvx") == chosen


def test_the_login_shell_is_asked_last(tmp_path, monkeypatch):
    shell = install(tmp_path / "shell", f'#!/bin/sh\nprintf Welcome\nPATH={tmp_path}/managed:/managed/too\neval "$2"')
    monkeypatch.setenv("SHELL", shell)
    program = install(tmp_path / "managed/rare-program")
    assert find_program("rare-program") == program
    assert "/managed/too" in path_for(program).split(os.pathsep)


def test_the_working_folder_supplies_no_program(tmp_path, monkeypatch):
    install(tmp_path / "documents/rare-program")
    monkeypatch.chdir(tmp_path / "documents")
    monkeypatch.setenv("PATH", ".")
    assert find_program("rare-program") is None
