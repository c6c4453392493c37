"""Runs functions in child processes, so that a file that crashes or hangs a reader costs only that job.

`ProcessPoolExecutor` would not do: one crash breaks all its jobs, and a running job cannot be stopped.
"""

import asyncio
import logging
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from agent import processes
from agent.documents.worker_limits import POLL_SECONDS, LimitMonitor, Limits, measure_usage
from agent.errors import DocumentError, InternalReaderError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_IDLE_SECONDS = 30.0
_log = logging.getLogger(__name__)


class _EndedError(Exception):
    """The process ended without an answer."""


class Workers:
    def __init__(
        self,
        size: int,
        job_seconds: float = 120,
        job_gigabytes: float = 4,
        in_background: bool = False,
        stall_seconds: float = 120,
    ) -> None:
        """A job may use `job_seconds` of CPU time, and may be blocked for `stall_seconds` at a time.

        Workers `in_background` yield the processor to everything else.
        """
        self.size = size
        self._limits = Limits(job_seconds, stall_seconds, job_gigabytes)
        self._in_background = in_background
        self._slots = asyncio.Semaphore(size)
        self._threads = ThreadPoolExecutor(size, "quire-worker")
        self._idle: list[_Worker] = []
        self._retirement: asyncio.TimerHandle | None = None

    async def run(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """A job must be safe to repeat. It gets a second try if its process ends, for it may have been killed."""
        async with self._slots:
            for _ in range(2):
                with suppress(_EndedError):
                    result: Result = await self._attempt((function, args, kwargs))
                    return result
        raise DocumentError("It crashed the reader, so it may be damaged. Save a new copy.")

    async def close(self) -> None:
        self._retire()
        await asyncio.to_thread(self._threads.shutdown)

    async def _attempt(self, job: object) -> Any:
        loop = asyncio.get_running_loop()
        worker = self._idle.pop() if self._idle else _Worker(self._in_background)
        answer = loop.run_in_executor(self._threads, worker.call, job)
        monitor = LimitMonitor(self._limits)
        try:
            while not (await asyncio.wait([answer], timeout=POLL_SECONDS))[0]:
                monitor.check_usage(await asyncio.to_thread(measure_usage, worker.pid))
            if isinstance(outcome := answer.result(), MemoryError):
                raise self._limits.create_memory_error()
        except BaseException:
            if not answer.cancel():
                answer.exception()  # or asyncio would log it as never retrieved
            worker.kill()
            raise
        self._idle.append(worker)
        if self._retirement:
            self._retirement.cancel()
        self._retirement = loop.call_later(_IDLE_SECONDS, self._retire)
        if isinstance(outcome, InternalReaderError):
            _log.error("A worker job raised %s", outcome.worker_traceback, exc_info=outcome)
        if isinstance(outcome, DocumentError):
            raise outcome
        return outcome

    def _retire(self) -> None:
        while self._idle:
            self._idle.pop().kill()


class _Worker:
    def __init__(self, in_background: bool) -> None:
        self._in_background = in_background
        self._process: processes.Child | None = None
        self._killed = False

    def call(self, job: object) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._process = processes.start("agent.documents.worker")
            if self._in_background:
                _lower_priority(self._process.pid)
        if self._killed:  # while it was starting
            self.kill()
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise _EndedError from None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def kill(self) -> None:
        self._killed = True
        if self._process:
            processes.kill(self._process)


def _lower_priority(pid: int) -> None:
    import psutil

    with suppress(psutil.Error):
        psutil.Process(pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
