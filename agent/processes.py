"""Child processes that run one of our own modules and do not outlive the program."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from io import BufferedReader, BufferedWriter
from typing import IO

from agent.environment import inherited

Child = subprocess.Popen[bytes]

_PARENT = "QUIRE_PARENT"  # a child cannot ask the system, since the parent may be dead by then
_VARIABLES = r"PYTHON\w+|(LD|DYLD|OMP|KMP|MKL|OPENBLAS|CT2|GGML|CUDA|HIP|ROCR|HSA|VK)_\w+"
"""Where libraries are, and which processors they may use."""


def start(module: str, errors: IO[bytes] | None = None) -> Child:
    """This blocks, so call it from a thread. The module begins with `become_child()`."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],  # -P: a folder of documents must not be able to supply modules
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors or subprocess.DEVNULL,
        env=inherited(_VARIABLES) | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), _PARENT: str(os.getpid())},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def kill(child: Child) -> None:
    child.kill()
    threading.Thread(target=child.wait, daemon=True).start()


def become_child() -> tuple[BufferedReader, BufferedWriter]:
    """The streams from and to the parent. The first ends when the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to act on
    threading.Thread(target=_exit_with_parent, args=(int(os.environ[_PARENT]),), daemon=True).start()
    streams = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not reach the parent as an answer
    return streams


def _exit_with_parent(parent: int) -> None:
    """For a child that is too busy to notice that its input has ended."""
    if sys.platform == "win32":  # where an orphan keeps its parent's id
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.5)
    os._exit(1)
