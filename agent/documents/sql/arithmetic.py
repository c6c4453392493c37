"""Sums as on paper. SQLite's own add binary fractions, and take a word for zero."""

import math
import sqlite3
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from agent.documents.readers.cell_values import shown
from agent.text import one_line

Value = str | float | bytes | None
_MOST_PLACES = 6
_EPSILON = 1e-15


class Precision(NamedTuple):
    """Of some figures: their decimal places, and the most that binary arithmetic on them can be off by."""

    places: int = 0
    error: float = 0.0

    @classmethod
    def of(cls, values: Sequence[Value]) -> "Precision":
        fractions = [value for value in values if isinstance(value, float) and not value.is_integer()]
        for places in range(1, _MOST_PLACES + 1):
            if all(round(value, places) == value for value in fractions):
                return cls(places, math.fsum(map(abs, fractions)) * _EPSILON)
        return cls()

    @classmethod
    def coarsest(cls, precisions: Iterable["Precision"]) -> "Precision":
        places, errors = zip(cls(), *precisions, strict=True)
        return cls(max(places), max(errors))


class Arithmetic:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.precision = Precision()
        """Of the columns that the running query reads."""
        self.complaint = ""
        """SQLite does not pass on why a function failed."""
        for name in ("sum", "total", "avg"):
            connection.create_window_function(name, 1, partial(_Sum, self, name))

    def settled(self, value: float) -> float:
        """Without the noise that a subtraction leaves, as in 1000000.1 - 1000000."""
        for places in (self.precision.places, 2 * self.precision.places):  # a product has twice as many
            if abs(round(value, places) - value) <= min(self.precision.error, 0.01 / 10**places):
                return round(value, places)
        return value


class _Sum:
    def __init__(self, arithmetic: Arithmetic, name: str) -> None:
        self._arithmetic, self._name = arithmetic, name
        self._total, self._count = Decimal(), 0

    def step(self, value: Value, sign: int = 1) -> None:
        if isinstance(value, str | bytes):
            self._arithmetic.complaint = f"{self._name}() met text, not a number: {one_line(repr(value), 60)}"
            raise TypeError
        if value is not None:
            self._total += sign * Decimal(shown(value))
            self._count += sign

    def inverse(self, value: Value) -> None:
        self.step(value, -1)

    def value(self) -> float | None:
        if not self._count:
            return 0.0 if self._name == "total" else None
        total = self._arithmetic.settled(float(self._total))
        return total / self._count if self._name == "avg" else total

    finalize = value
