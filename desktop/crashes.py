"""Catches bugs, and logs where they happened. A message or a value may hold a key or a document's text, so none is."""

import logging
import platform
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from traceback import walk_tb

from agent.errors import InternalReaderError
from agent.files import write_atomically
from agent.storage.paths import Paths

_LOGGERS = ("agent", "desktop", "asyncio", "qasync")
_LONGEST_LOG = 200_000
_MOST_FRAMES = 60


def log_file() -> Path:
    return Paths.find().history.with_name("errors.log")


@contextmanager
def caught(show: Callable[[str], object]) -> Iterator[None]:
    """`show` gets the report of each new kind of failure, on the thread that failed."""
    handler = _Reporter(log_file(), show)
    hooks = sys.excepthook, threading.excepthook
    sys.excepthook = lambda _kind, error, _trace: handler.report(error)
    threading.excepthook = lambda failure: handler.report(failure.exc_value)
    for name in _LOGGERS:
        logging.getLogger(name).addHandler(handler)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = hooks
        for name in _LOGGERS:
            logging.getLogger(name).removeHandler(handler)


class _Reporter(logging.Handler):
    def __init__(self, log: Path, show: Callable[[str], object]) -> None:
        super().__init__(logging.ERROR)
        self._log, self._show = log, show
        self._seen: set[str] = set()
        self._writing = threading.RLock()

    def emit(self, record: logging.LogRecord) -> None:
        self.report(record.exc_info[1] if record.exc_info else None)

    def report(self, error: BaseException | None) -> None:
        if not isinstance(error, Exception) or (places := "\n".join(_lines(error, set()))) in self._seen:
            return  # a fault in painting recurs with every frame
        from importlib.metadata import version

        self._seen.add(places)
        system = f"Python {platform.python_version()}, {platform.system()} {platform.release()} {platform.machine()}"
        report = f"{time.strftime('%Y-%m-%d %H:%M:%S')}  Quire {version('quire')}, {system}\n{places}\n"
        with self._writing, suppress(OSError):
            earlier = self._log.read_bytes()[-_LONGEST_LOG:] if self._log.exists() else b""
            write_atomically(self._log, earlier + f"{report}\n".encode())
        print(report, file=sys.stderr)
        self._show(report)


def _lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    number = f" (errno {error.errno})" if isinstance(error, OSError) and isinstance(error.errno, int) else ""
    yield f"{type(error).__qualname__}{number}"
    for frame, line in list(walk_tb(error.__traceback__))[-_MOST_FRAMES:]:
        yield f"  {frame.f_globals.get('__name__')}:{line} in {frame.f_code.co_name}"  # a path would name the user
    if isinstance(error, InternalReaderError):
        yield error.worker_traceback
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in (*members, error.__cause__ or error.__context__):
        if cause is not None and id(cause) not in seen:
            yield from (f"  {it}" for it in _lines(cause, seen))
