"""Copies the tables of a file into SQLite, and keeps what a model must be told about each."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import zip_longest
from pathlib import Path, PurePath

from agent.documents import archives
from agent.documents.readers.plain import numbered
from agent.documents.readers.sheets import Row, Sheet
from agent.documents.readers.tables import SheetTable, tables_of
from agent.documents.sql import Source
from agent.documents.sql.arithmetic import Precision, Value
from agent.documents.sql.columns import Column, typed
from agent.documents.sql.records import column_names, sections, split_records
from agent.errors import DocumentError
from agent.text import counted, one_line

_MOST_COLUMNS = 2_000  # SQLite's own limit
_MOST_TABLES = 1_000


@dataclass
class LoadedTable:
    description: str
    caveats: dict[str, str] = field(default_factory=dict)
    """By column. The table's own is under ""."""
    precisions: dict[str, Precision] = field(default_factory=dict)


def load(connection: sqlite3.Connection, source: Source, loaded: dict[str, LoadedTable]) -> None:
    sheets = [sheet for sheet in _sheets(source) if sheet.rows]
    for sheet in sheets:
        stem = f"{PurePath(source.label).stem} {sheet.name if len(sheets) > 1 else ''}"
        name = re.sub(r"^(?=\d|sqlite_|$)", "t_", re.sub(r"\W+", "_", stem).strip("_").lower())
        place = ", ".join(filter(None, (source.label, sheet.name + " (hidden)" * sheet.hidden)))
        for table in tables_of(sheet.rows):
            if table.rows and len(loaded) >= _MOST_TABLES:
                raise DocumentError(f"Only the first {_MOST_TABLES:,} tables can be queried.")
            if table.rows:
                _load_table(connection, _unused(name, loaded), place, table, loaded)


def _sheets(source: Source) -> list[Sheet]:
    read: Callable[[Path], list[Sheet]] = import_module(f"agent.documents.readers.{source.reader}").sheets
    if not archives.holder_of(source.path):
        return read(source.path)
    with archives.scratch_file() as copy:
        archives.unpack(source.path, copy)
        return read(copy)


def _load_table(
    connection: sqlite3.Connection, name: str, place: str, table: SheetTable, loaded: dict[str, LoadedTable]
) -> None:
    if max(len(row.cells) for row in filter(None, [table.header, *table.rows])) > _MOST_COLUMNS:
        raise DocumentError(f"It has a table with more than {_MOST_COLUMNS:,} columns.")
    records, aside = split_records(table)
    names: list[str] = []
    for title in column_names(table):
        names.append(_unused(title.replace("\0", ""), names))
    found = dict(zip(names, typed(_by_column(records, len(names))), strict=True))
    columns, warnings = dict(_with_strays(found)), []
    if labels := sections(table, records):
        columns[section := _unused("section", columns)] = Column("TEXT", labels)
        warnings.append(f"The rows of {quoted(name)} fall under several subtitles: see {quoted(section)}.")
    _create(connection, name, columns)

    listing = ", ".join(_described(title, column) for title, column in columns.items())
    title = one_line(" ".join(cell for row in table.title for cell in row.cells), 160)
    where = f"{place}, {numbered('row', table.rows[0].number, table.rows[-1].number)}"
    loaded[name] = entry = LoadedTable(
        f"{quoted(name)} ({counted(len(records), 'row')}; {where}{'; ' * bool(title)}{title}): {listing}",
        {title: f"{quoted(title)} {column.caveat}." for title, column in columns.items() if column.caveat},
        {title: Precision.of(column.values) for title, column in columns.items() if column.kind == "REAL"},
    )
    if aside:
        other = _unused(f"{name}_aside", loaded)
        as_written = (Column("TEXT", [cell or None for cell in cells]) for cells in _by_column(aside, len(names)))
        _create(connection, other, dict(zip(names, as_written, strict=True)))
        examples = "; ".join(f"row {row.number}: {one_line(next(filter(None, row.cells)), 40)}" for row in aside[:3])
        loaded[other] = LoadedTable(f"{quoted(other)} ({counted(len(aside), 'row')}): the same columns, as text")
        warnings.append(f"Totals and notes are not in {quoted(name)} but in {quoted(other)} ({examples}).")
    if warnings:
        entry.caveats[""] = " ".join(warnings)


def _by_column(rows: list[Row], width: int) -> list[Sequence[str]]:
    columns: list[Sequence[str]] = list(zip_longest(*(row.cells for row in rows), fillvalue=""))
    return columns + [[""] * len(rows)] * (width - len(columns))


def _with_strays(columns: dict[str, Column]) -> Iterator[tuple[str, Column]]:
    for name, column in columns.items():
        yield name, column
        if column.strays:
            yield _unused(f"{name} text", columns), Column("TEXT", column.strays)


def _create(connection: sqlite3.Connection, name: str, columns: dict[str, Column]) -> None:
    definitions = ", ".join(f"{quoted(title)} {column.kind}" for title, column in columns.items())
    values: Iterable[tuple[Value, ...]] = zip(*(column.values for column in columns.values()), strict=True)
    with connection:
        connection.execute("BEGIN")
        connection.execute(f"CREATE TABLE {quoted(name)} ({definitions})")
        connection.executemany(f"INSERT INTO {quoted(name)} VALUES ({', '.join('?' * len(columns))})", values)


def _described(name: str, column: Column) -> str:
    if column.kind != "TEXT":
        return f"{quoted(name)} number{' in ' * bool(column.unit)}{column.unit}"
    examples = list(dict.fromkeys(one_line(str(value), 30) for value in column.values[:50] if value))
    return f"{quoted(name)} text" + f" like {' or '.join(map(repr, examples[:2]))}" * bool(examples)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _unused(name: str, taken: Iterable[str]) -> str:
    used = {it.lower() for it in taken}
    candidates = (f"{name}_{count}" if count > 1 else name for count in range(1, len(used) + 2))
    return next(it for it in candidates if it.lower() not in used)
