"""A disk that can be filled or made read-only. It is mounted only where nobody else sees it.

The tests that use it are in files named `on_a_small_disk.py`, which `run_in_own_namespace` runs.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

_UNSHARE = ["unshare", "--map-root-user", "--mount", "--propagation=private"]
_OUTSIDE = "QUIRE_TEST_OUTER_MOUNTS"
_MOUNTS = Path("/proc/self/ns/mnt")
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
"""Before a command, so that permissions bind it."""


def run_in_own_namespace(tests, tmp_path):
    probe = [*_UNSHARE, "mount", "-t", "tmpfs", "probe", tmp_path]
    if missing := [program for program in ("unshare", "mount", "setpriv") if not shutil.which(program)]:
        pytest.skip(f"needs {', '.join(missing)}")
    if subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("needs Linux's user and mount namespaces")
    command = [*_UNSHARE, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--tb=short", tests]
    environment = os.environ | {_OUTSIDE: str(_MOUNTS.readlink())}
    done = subprocess.run([*command, f"--basetemp={tmp_path / 'inside'}"], env=environment, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


class Disk:
    def __init__(self, folder):
        self._folder = folder

    @contextmanager
    def full(self, but_for=0):
        filler = self._folder / "filler"
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))
        os.truncate(filler, filler.stat().st_size - but_for)
        try:
            yield
        finally:
            filler.unlink()

    @contextmanager
    def read_only(self):
        subprocess.run(["mount", "-o", "remount,bind,ro", self._folder], check=True)
        try:
            yield
        finally:
            subprocess.run(["mount", "-o", "remount,bind,rw", self._folder], check=True)


@contextmanager
def mounted(folder):
    assert os.environ[_OUTSIDE] != str(_MOUNTS.readlink())
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m,mode=700", "small", folder], check=True)
    yield Disk(folder)
    subprocess.run(["umount", "--lazy", folder], check=True)
