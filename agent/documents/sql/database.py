"""Runs a model's query on the attached tables, and lets it do nothing else."""

import re
import sqlite3
import time
from contextlib import closing
from itertools import islice

from agent.documents.readers.cell_values import shown
from agent.documents.sql import Answer, Source
from agent.documents.sql.arithmetic import Arithmetic, Precision, Value
from agent.documents.sql.loading import LoadedTable, load
from agent.errors import DocumentError
from agent.text import one_line

_SECONDS = 20
_MEMORY = 512_000_000
_LONGEST_VALUE = 10_000_000
_MOST_ROWS = 200
_LONGEST_CELL = 1_000
_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_UNSAFE_FUNCTIONS = ("load_extension", "fts3_tokenizer")
_QUOTED = re.compile(r"""'[^']*'|`[^`]*`|\[[^\]]*\]|--.*|(?s:/\*.*?\*/)|"((?:[^"]|"")*)["]""")


_last: dict[tuple[Source, ...], "Database"] = {}


def database_of(sources: tuple[Source, ...]) -> "Database":
    """For a worker only: the cap on memory holds for the whole process."""
    if sources not in _last:
        if _last:
            _last.popitem()[1].close()  # or the earlier files would count against the cap
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute(f"PRAGMA hard_heap_limit = {_MEMORY}")
        _last[sources] = Database(sources)
    return _last[sources]


class Database:
    def __init__(self, sources: tuple[Source, ...], seconds: float = _SECONDS) -> None:
        self._seconds = seconds
        # With no cache, every query passes the authorizer, which is also how its columns become known.
        self._connection = sqlite3.connect(":memory:", cached_statements=0)
        self._connection.execute("PRAGMA temp_store = MEMORY")
        self._arithmetic = Arithmetic(self._connection)
        self._tables: dict[str, LoadedTable] = {}
        self._failures: list[str] = []
        self._read: dict[tuple[str, str], None] = {}
        self._divides = False
        for source in sources:
            try:
                load(self._connection, source, self._tables)
            except (DocumentError, OSError, sqlite3.Error, MemoryError) as error:
                self._failures.append(f"{source.label} could not be loaded in full: {str(error) or 'it is too large'}")
        self._connection.execute("PRAGMA query_only = ON")
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        self._connection.set_authorizer(self._authorize)

    def answer(self, query: str) -> Answer:
        if not query.strip():
            return Answer(self._schema())
        self._read, self._divides = {}, "/" in query
        self._arithmetic.precision, self._arithmetic.complaint = Precision(), ""
        deadline = time.monotonic() + self._seconds
        self._connection.set_progress_handler(lambda: time.monotonic() > deadline, 10_000)
        try:
            cursor = self._connection.execute(_QUOTED.sub(_as_name, query))
            header = tuple(one_line(it[0].replace("`", ""), _LONGEST_CELL) for it in cursor.description or ())
            rows = [tuple(map(self._shown, row)) for row in islice(cursor, _MOST_ROWS)]
            left_out = sum(1 for _ in cursor)
        except MemoryError:
            return Answer(f"The query needs more than {_MEMORY // 10**6} MB. Write a simpler one.", failed=True)
        except (sqlite3.Error, ValueError) as error:
            if time.monotonic() > deadline:
                return Answer(f"The query was stopped after {self._seconds} s. Write a simpler one.", failed=True)
            return Answer(f"{self._explained(error)}\n{self._schema()}", failed=True)
        if not header:
            return Answer(self._schema())
        return Answer("\n".join([*self._caveats(), *self._failures]), (header, *rows), left_out)

    def close(self) -> None:
        self._connection.close()

    def _authorize(self, action: int, table: str | None, name: str | None, *_: str | None) -> int:
        if action not in _READING or (action == sqlite3.SQLITE_FUNCTION and name in _UNSAFE_FUNCTIONS):
            return sqlite3.SQLITE_DENY
        table, name = (table or "").lower(), name or ""
        if action == sqlite3.SQLITE_READ and table in self._tables:
            self._read |= dict.fromkeys([(table, ""), (table, name)])
            if not self._divides:  # a quotient has digits without end, and none of them is noise
                read = self._tables[table].precisions.get(name, Precision())
                self._arithmetic.precision = Precision.coarsest([self._arithmetic.precision, read])
        return sqlite3.SQLITE_OK

    def _shown(self, value: Value) -> str:
        if isinstance(value, float):
            return str(shown(self._arithmetic.settled(value)))
        return "NULL" if value is None else one_line(str(value), _LONGEST_CELL)

    def _explained(self, error: Exception) -> str:
        message = self._arithmetic.complaint or str(error)
        if "authoriz" in message:
            return "Only a SELECT on these tables is allowed."
        return f"{message.rstrip('.')}.{' Put text in single quotes.' * message.startswith('no such column')}"

    def _caveats(self) -> list[str]:
        return [caveat for table, column in self._read if (caveat := self._tables[table].caveats.get(column))]

    def _schema(self) -> str:
        lines = [line for table in self._tables.values() for line in (table.description, *table.caveats.values())]
        return "\n".join(
            ["Tables:" if lines else "The attached files hold no table with rows.", *lines, *self._failures]
        )


def _as_name(quoted: re.Match[str]) -> str:
    """SQLite takes an unknown name in double quotes for a string, so a misspelt column would match nothing."""
    return quoted[0] if quoted[1] is None else "`" + quoted[1].replace('""', '"').replace("`", "``") + "`"
