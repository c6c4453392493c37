import os
from contextlib import contextmanager, suppress


@contextmanager
def with_no_umask():
    before = os.umask(0)
    try:
        yield
    finally:
        os.umask(before)


def open_to_others(folder):
    """What others could open, or put files in, if they could get into `folder`."""
    found = set()
    for path in folder.iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mode & 0o077:
                found.add(path)
    return found
