"""Every fault test is seeded: a few rounds by default, and many with QUIRE_TEST_LONG=1."""

import os

LONG = bool(os.environ.get("QUIRE_TEST_LONG"))
_FIRST = int(os.environ.get("QUIRE_TEST_SEED", "0"))


def seeds(quick, long):
    return range(_FIRST, _FIRST + (long if LONG else quick))
