"""Takes out PySide's hook for `from __feature__ import`, which Quire does not use.

The hook reads the source of every module that is imported. That slows start-up, and it probes modules that are only
half loaded, which now and then breaks the import of pydantic.
"""

import builtins
from importlib import import_module


def remove_import_hook() -> None:
    import_module("PySide6.QtCore")  # which puts it in
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
