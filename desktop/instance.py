"""One window for each user and `QUIRE_HOME`. It imports no Qt, so that a second launch is over at once.

The first launch holds a lock, which the system frees however the process ends. A later one leaves its arguments in
a folder that only the user can open, and waits for them to be taken. Unlike a socket, that is the same everywhere.
"""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from agent.errors import QuireError
from agent.files import make_folder
from agent.storage.paths import Paths

QUICK = "--quick"
_PATIENCE_SECONDS = 20.0


class Instance:
    def __init__(self) -> None:
        user = "" if sys.platform == "win32" else f"-{os.getuid()}"
        self.inbox = Paths.find().history.with_name(f"launches{user}")

    def claim(self, arguments: list[str]) -> bool:
        """True if this process is to open the window, and False once the one that has it took `arguments`."""
        try:
            make_folder(self.inbox)
            self.inbox.chmod(0o700)
            lock = os.open(self.inbox / "lock", os.O_CREAT | os.O_RDWR, 0o600)
            return _acquire(lock) or not self._hand_over(arguments, lock)
        except OSError:
            return True  # the window will say that nothing can be saved here

    def take(self) -> list[list[str]]:
        """The arguments of each launch that is waiting, oldest first."""
        launches = []
        for note in sorted(self.inbox.glob("*.launch")):
            with suppress(OSError):  # its launch has just given up
                age, content = time.time() - note.stat().st_mtime, note.read_bytes()
                note.unlink()
                if age < _PATIENCE_SECONDS:
                    launches.append([os.fsdecode(it) for it in content.split(b"\0") if it])
        return launches

    def _hand_over(self, arguments: list[str], lock: int) -> bool:
        """False if the other process ended first. The lock is then ours."""
        draft = self.inbox / f"{time.time_ns()}-{os.getpid()}"
        draft.write_bytes(b"\0".join(map(os.fsencode, arguments)))
        note = draft.rename(draft.with_suffix(".launch"))
        deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            while note.exists():
                if _acquire(lock):
                    return False
                if time.monotonic() > deadline:
                    raise QuireError("Quire is already running, but does not answer. End it, and start it again.")
                time.sleep(0.01)
        finally:
            note.unlink(missing_ok=True)
        return True


def absolute(arguments: list[str]) -> list[str]:
    """The process that gets them may have another working folder. A web address stays as it is."""
    return [it if it == QUICK or "://" in it else str(Path(it).absolute()) for it in arguments if it]


def _acquire(lock: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
