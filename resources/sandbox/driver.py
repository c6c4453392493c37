"""The container's first process. It takes requests as JSON lines on its input, and answers with events.

The model's code runs in a child, and nothing inside a container can kill its first process. So whatever the code
does, the container ends when Quire does: the input closes, and this process exits.
"""

import codecs
import ctypes
import json
import os
import queue
import select
import shutil
import signal
import site
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from .inputs import Inputs
from .kernel import Json, as_line, changes, list_files

WORK, CHAT = Path("/work"), Path("/chat")
_TICK = 0.05
_GRACE_SECONDS = 3
_LONGEST_ANSWER = 30_000_000
_PR_SET_DUMPABLE = 4


def send(event: Json) -> None:
    sys.stdout.buffer.write(as_line(event))
    sys.stdout.buffer.flush()


def signal_all(number: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(-1, number)


class Output:
    """Passes on the start of what is printed, a few times a second, and counts the rest."""

    def __init__(self, room: int) -> None:
        self.left_out = 0
        self._room, self._unsent, self._sent_at = room, "", 0.0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def add(self, data: bytes, *, last: bool = False) -> None:
        text = self._decoder.decode(data, last)
        kept = text[: self._room]
        self._room, self.left_out = self._room - len(kept), self.left_out + len(text) - len(kept)
        self._unsent += kept
        if self._unsent and (last or time.monotonic() - self._sent_at > _TICK):
            send({"type": "Printed", "text": self._unsent})
            self._unsent, self._sent_at = "", time.monotonic()


class Child:
    """A process that runs kernel.py."""

    def __init__(self) -> None:
        self.exit_code: int | None = None
        (self._printed, prints), (reads, requests), (self._answers, answers) = os.pipe(), os.pipe(), os.pipe()
        self._requests = os.fdopen(requests, "wb")
        streams = [(os.POSIX_SPAWN_DUP2, *pair) for pair in ((prints, 1), (prints, 2), (reads, 3), (answers, 4))]
        self.pid = os.posix_spawn(
            sys.executable,
            [sys.executable, "-u", str(Path(__file__).with_name("kernel.py"))],
            os.environ,
            file_actions=[(os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0), *streams],
            setsid=True,
        )
        for descriptor in (prints, reads, answers):
            os.close(descriptor)

    def run(self, code: str, seconds: float, stop: threading.Event, output: Output) -> tuple[Json | None, bool]:
        """The kernel's answer, unless it died or would not stop; and whether it was interrupted."""
        with suppress(BrokenPipeError):
            self._requests.write(json.dumps(code).encode() + b"\n")
            self._requests.flush()
        answer, due, interrupts = bytearray(), time.monotonic() + seconds, 0
        while not answer.endswith(b"\n") and len(answer) < _LONGEST_ANSWER and self.is_alive():
            if time.monotonic() > due or (stop.is_set() and not interrupts):
                if interrupts == _GRACE_SECONDS:
                    break
                self.signal(signal.SIGINT)
                due, interrupts = time.monotonic() + 1, interrupts + 1
            ready = select.select([self._printed, self._answers], [], [], _TICK)[0]
            output.add(os.read(self._printed, 1 << 16) if self._printed in ready else b"")
            answer += os.read(self._answers, 1 << 16) if self._answers in ready else b""
        signal_all(signal.SIGSTOP)  # nothing runs between calls, or while the files are read
        waiting = select.select([self._printed], [], [], 0)[0]
        output.add(os.read(self._printed, 1 << 20) if waiting else b"", last=True)
        with suppress(ValueError):
            return json.loads(answer), bool(interrupts)
        return None, bool(interrupts)

    def is_alive(self) -> bool:
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:  # orphans too, or they would count against the limit
                if ended[0] == self.pid:
                    self.exit_code = os.waitstatus_to_exitcode(ended[1])
            os.waitid(os.P_PID, self.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            return True
        return False

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def close(self) -> None:
        self.signal(signal.SIGKILL)
        os.close(self._printed)
        os.close(self._answers)
        with suppress(BrokenPipeError):
            self._requests.close()


class Driver:
    def __init__(self) -> None:
        self.stop = threading.Event()
        self._kept: Child | None = None
        with suppress(OSError):
            shutil.copytree(CHAT / "written", WORK, copy_function=shutil.copyfile, dirs_exist_ok=True)
        self._files = list_files(WORK)
        self._inputs = Inputs(CHAT, WORK)

    def serve(self, request: Json) -> None:
        for event in self._inputs.stage(request["copied_bytes"]):
            send(event)
        if self._kept and not self._kept.is_alive():
            self._forget(self._kept)
        reused = self._kept if request["keep_state"] else None
        child, output = reused or Child(), Output(request["output"])
        self._kept = child if request["keep_state"] else self._kept
        signal_all(signal.SIGCONT)
        ran, interrupted = child.run(request["code"], request["seconds"], self.stop, output)
        if ran:
            send(ran)
        if not ran or child is not self._kept:
            self._forget(child)

        before, self._files = self._files, self._inputs.list_outputs()
        for event in changes(WORK, before, self._files, request["room"]):
            send(event)
        ending = "timed_out" if interrupted else "finished" if ran else "crashed"
        if ending == "crashed" and child.exit_code == -signal.SIGKILL:
            ending = "out_of_memory"
        send({"type": "Done", "ending": ending, "fresh": not reused, "lost": not ran, "left_out": output.left_out})

    def _forget(self, child: Child) -> None:
        child.close()
        if child is self._kept:
            self._kept = None
            signal_all(signal.SIGKILL)


def main() -> None:
    if os.getpid() != 1:
        sys.exit("This signals every process that it can see, so it runs only as a container's first.")
    ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0)  # the code can neither trace this process nor open its streams
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # which, for a first process, is to ignore it
    Path(site.getusersitepackages()).mkdir(parents=True)  # pip's target; Python looks there only if it exists
    if "--keep-proxy" not in sys.argv:  # the engine passes on the user's proxy, whose address may hold a password
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            del os.environ[name]
    os.chdir(WORK)
    driver, requests = Driver(), queue.SimpleQueue[Json]()

    def listen() -> None:
        try:
            for line in sys.stdin.buffer:
                if request := json.loads(line):
                    driver.stop.clear()
                    requests.put(request)
                else:
                    driver.stop.set()
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    send({"type": "Ready"})
    while True:
        driver.serve(requests.get())


if __name__ == "__main__":
    main()
