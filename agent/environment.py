"""What child processes are given of the environment. Any other variable may hold a key."""

import os
import re

_EVERY_PROGRAM = (
    r"PATH|HOME|USER|LOGNAME|SHELL|TERM|LANG|LANGUAGE|LC_\w+|TZ|TMP|TEMP|TMPDIR|XDG_\w+|SSL_CERT_(FILE|DIR)"
    r"|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|PATHEXT|USER(NAME|PROFILE)|HOME(DRIVE|PATH)|(LOCAL)?APPDATA"
    r"|PROGRAM(DATA|FILES|FILES\(X86\)|W6432)|PROCESSOR_\w+|NUMBER_OF_PROCESSORS"
)
PROXIES = r"(https?|all|no)_proxy"
"""Their addresses may hold a password, so they are only for a program that uses the network."""
_KEYS = re.compile(r"QUIRE_API_KEY\w*|\w+_API_KEY|SEARXNG_URL")


def inherited(*also: str) -> dict[str, str]:
    """The variables that every program needs, and those whose names match a pattern in `also`."""
    wanted = re.compile("|".join((_EVERY_PROGRAM, *also)), re.IGNORECASE)
    return {name: value for name, value in os.environ.items() if wanted.fullmatch(name)}


def withhold_keys() -> None:
    """From what the system starts for Quire, such as a browser. `os.environ` is a copy, and keeps them."""
    for name in filter(_KEYS.fullmatch, os.environ):
        os.unsetenv(name)
