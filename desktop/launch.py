"""The `quire` program: a command if one is named, otherwise the window. Commands never import Qt."""

import gc
import os
import sys

from agent.environment import withhold_keys
from agent.errors import QuireError
from desktop.input_method import fcitx_variables
from desktop.instance import QUICK, Instance, absolute
from desktop.plain_imports import remove_import_hook
from desktop.system_libraries import advice


def main() -> int:
    withhold_keys()
    arguments = sys.argv[1:]
    if first := next((it for it in arguments if it != QUICK), ""):
        from agent import cli

        if first in cli.COMMANDS or first.startswith("-"):
            return cli.main(arguments)
    try:
        return _open_window(absolute(arguments))
    except QuireError as error:
        print(f"quire: {error}", file=sys.stderr)
        return 1


def _open_window(arguments: list[str]) -> int:
    instance = Instance()
    if not instance.claim(arguments):
        return 0
    if problem := advice():
        print(problem, file=sys.stderr)
        return 1
    os.environ.update(fcitx_variables(os.environ))
    gc.disable()  # imports leave no garbage to look for, and `desktop.garbage` takes over

    remove_import_hook()
    from desktop.app import run

    run(arguments, instance)
    return 0
