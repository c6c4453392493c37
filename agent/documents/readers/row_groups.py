"""Cuts sheets into groups of rows that each make sense alone."""

from collections.abc import Iterable, Iterator

from agent.documents.readers.plain import numbered, parts
from agent.documents.readers.prose import escaped
from agent.documents.readers.sheets import Row, Sheet
from agent.documents.readers.tables import SheetTable, same_layout, subtitles, tables_of
from agent.documents.section import Section
from agent.tokens import count_tokens, fits

_GROUP_TOKENS = 600
_MOST_TOKENS = 980
_TITLE_TOKENS = 120


def sections_of(sheets: Iterable[Sheet]) -> list[Section]:
    sections: list[Section] = []
    for sheet in sheets:
        name = sheet.name + " (hidden)" * sheet.hidden
        for table in tables_of(sheet.rows):
            sections += _groups(name, table)
        if sheet.notes:
            sections += parts("\n".join([f"# {name}: notes", *sheet.notes]) + "\n\n", f"{name}, notes")
        if sheet.unread:
            sections.append(Section("", heading=", ".join(filter(None, (name, sheet.unread))), unread=True))
    return sections


def _groups(name: str, table: SheetTable) -> Iterator[Section]:
    opening, header = f"# {name}\n" * bool(name), [table.header] if table.header else []

    def section(text: str, first: Row, last: Row) -> Section:
        place = ", ".join(filter(None, (name, numbered("row", first.number, last.number))))
        return Section(f"{opening}{text}\n", heading=place, whole=True)

    title = table.title
    while not fits(_lines(title), _TITLE_TOKENS):
        title = title[:-1]
    if not table.rows or title != table.title:
        top = table.title + header
        yield section(_lines(top), top[0], top[-1])

    named = subtitles(table)
    subtitle: list[Row] = []
    text, first, room = "", 0, 0
    for at, row in enumerate(table.rows):
        tokens = count_tokens(line := _lines([row]))
        if text and tokens > room:
            yield section(text, table.rows[first], table.rows[at - 1])
            text = ""
        if not text:
            text, first = _lines(title + header + subtitle * (row.number not in named)), at
            room = _room(count_tokens(opening + text))
        if row.number in named:
            if any(same_layout(row, it) for it in title):  # it takes the place of the period that the title named
                title = [row if same_layout(row, it) else it for it in title]
                subtitle = []
            else:
                subtitle = [row] * (tokens <= _TITLE_TOKENS)
        text += line
        room -= tokens
    if text:
        yield section(text, table.rows[first], table.rows[-1])


def _room(repeated: int) -> int:
    """Under a long header go more rows, or most of the text would be header."""
    if repeated > _MOST_TOKENS - _TITLE_TOKENS:
        return repeated
    return max(_GROUP_TOKENS - repeated, min(repeated, _MOST_TOKENS - repeated))


def _lines(rows: list[Row]) -> str:
    return "".join("|".join(escaped(row.cells)) + "\n" for row in rows)
