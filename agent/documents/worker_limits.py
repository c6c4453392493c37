"""The limits on one job of a worker process. The parent enforces them, because `setrlimit` is not portable."""

import sys
from contextlib import suppress
from typing import NamedTuple

from agent.errors import DocumentError

POLL_SECONDS = 0.25
_STALLED_CPU_SHARE = 0.005  # above what an idle worker uses, and below what a loaded machine gives a runnable one


class Limits(NamedTuple):
    cpu_seconds: float
    stall_seconds: float
    gigabytes: float

    def create_memory_error(self) -> DocumentError:
        return DocumentError(f"Reading it exceeded the limit of {self.gigabytes:g} GB of memory. Split it into parts.")


class Usage(NamedTuple):
    cpu_seconds: float
    resident_bytes: int


class LimitMonitor:
    """A worker is reused, so a job's CPU time is counted from its first sample."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._initial_cpu_seconds: float | None = None
        self._cpu_seconds_at_progress = 0.0
        self._stalled_seconds = 0.0

    def check_usage(self, usage: Usage) -> None:
        """Call every `POLL_SECONDS`. Raises `DocumentError` if the job must be stopped."""
        limits = self._limits
        if self._initial_cpu_seconds is None:
            self._initial_cpu_seconds = self._cpu_seconds_at_progress = usage.cpu_seconds
        self._stalled_seconds += POLL_SECONDS  # not read from a clock, so that system sleep does not count
        if usage.cpu_seconds - self._cpu_seconds_at_progress > limits.stall_seconds * _STALLED_CPU_SHARE:
            self._cpu_seconds_at_progress, self._stalled_seconds = usage.cpu_seconds, 0.0
        if usage.resident_bytes > limits.gigabytes * 10**9:
            raise limits.create_memory_error()
        if usage.cpu_seconds - self._initial_cpu_seconds > limits.cpu_seconds:
            raise DocumentError(
                f"Reading it exceeded the limit of {limits.cpu_seconds:g} seconds of CPU time. Split it into parts."
            )
        if self._stalled_seconds > limits.stall_seconds:
            raise DocumentError(
                f"The reader was blocked for {limits.stall_seconds:g} seconds and was stopped. "
                "Check that the file's drive is available, and retry."
            )


def measure_usage(pid: int | None) -> Usage:
    """Zero for a process that has not started or has exited. This blocks."""
    import psutil

    if pid is not None:
        with suppress(psutil.Error):
            root = psutil.Process(pid)
            # On Windows, the python.exe of a virtual environment is a launcher, and its child does the work.
            tree = [root, *root.children()] if sys.platform == "win32" else [root]
            cpu_seconds = sum(sum(process.cpu_times()[:2]) for process in tree)  # user and system
            return Usage(cpu_seconds, sum(process.memory_info().rss for process in tree))
    return Usage(0.0, 0)
