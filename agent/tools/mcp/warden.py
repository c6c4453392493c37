"""`warden.py PARENT PROGRAM ARGUMENT...` runs a server, and ends its process group when it or the parent ends.

It runs as a bare script that leads a group of its own. Windows needs none: there the SDK uses a job object.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def main(parent: int, command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)  # it is meant for the rest of the group
    try:
        server = subprocess.Popen(command)
    except OSError as error:
        sys.exit(f"{command[0]} cannot be run: {error.strerror}.")
    try:
        while server.returncode is None and os.getppid() == parent:
            _wait(server, 0.5)
        os.killpg(os.getpid(), signal.SIGTERM)
        _wait(server, 1)
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)


def _wait(server: subprocess.Popen[bytes], seconds: float) -> None:
    with suppress(subprocess.TimeoutExpired):
        server.wait(seconds)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
