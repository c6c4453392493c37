"""Distinguishes a damaged file from a bug in a reader.

A file is damaged if a parsing library rejects it, or if a reader validates a value and raises `DocumentError`.
Any other exception propagates, and the worker reports it as an internal error.
"""

import errno
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb

from agent.errors import DocumentError

DAMAGED = "It is damaged, or is not the kind of file that its name says. Open it and save a new copy."
_PARSING_LIBRARIES = {"zipfile", "olefile", "xlrd", "email", "PIL", "pypdf", "pypdfium2"}
"""These raise exceptions of any type on malformed input."""
_FORMAT_ERRORS = (struct.error, RecursionError)  # a truncated record; elements nested too deeply


@contextmanager
def failing_as_damaged(*error_types: type[Exception], message: str = DAMAGED) -> Iterator[None]:
    """Raise `DocumentError(message)` for a parsing library's exceptions and for `error_types`."""
    try:
        yield
    except (DocumentError, MemoryError):
        raise
    except Exception as error:
        is_format_error = isinstance(error, _FORMAT_ERRORS + error_types) or _is_from_parsing_library(error)
        if is_format_error and not is_io_error(error):
            raise DocumentError(message) from error
        raise


def is_io_error(error: Exception) -> bool:
    """Parsers also raise `OSError`: without an errno, or with EINVAL when they seek to a corrupt offset."""
    return isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)


def parse_integer(value: str | int) -> int:
    """Convert a `value` that the file format defines as an integer."""
    try:
        return int(value)
    except ValueError:
        raise DocumentError(DAMAGED) from None


def _is_from_parsing_library(error: Exception) -> bool:
    modules = (str(frame.f_globals.get("__name__")) for frame, _ in walk_tb(error.__traceback__))
    return any(module.partition(".")[0] in _PARSING_LIBRARIES for module in modules)
