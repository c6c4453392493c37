"""The command line. Results go to standard output; progress and notices to standard error."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from agent.cli.parser import COMMANDS, build_parser

__all__ = ["COMMANDS", "build_parser", "main"]

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # a command's time is mostly imports, which leave no garbage


def main(argv: Sequence[str]) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    import asyncio

    from agent.errors import QuireError

    options = build_parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status: int = asyncio.run(import_module(f"agent.cli.{options.command}").run(options))
    except QuireError as error:
        print(f"quire: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `quire read long.pdf | head`
        sys.stdout = None
        return 141
    gc.freeze()  # or leaving would search every module for garbage first
    return status
