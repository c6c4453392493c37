"""Full-text search of all chats. Triggers note which messages have changed, and a search indexes those first."""

import re
import sqlite3
from typing import NamedTuple

import msgspec

from agent.documents.terms import query_words, terms, words
from agent.messages import Message
from agent.text import one_line

_AT_ONCE = 1_000
_MOST_CHATS = 100
_SNIPPET = 140


class Match(NamedTuple):
    chat_id: str
    title: str
    updated: float
    turn_id: str = ""
    """Empty if only the title matches."""
    snippet: str = ""


def index_some(db: sqlite3.Connection) -> bool:
    """Whether more are left."""
    if not db.execute("SELECT 1 FROM unindexed").fetchone():
        return False
    db.execute("BEGIN IMMEDIATE")  # another process may be writing the very messages
    rows = db.execute("SELECT position, body FROM unindexed JOIN messages USING (position) LIMIT ?", (_AT_ONCE,))
    said = [(position, " ".join(terms(_text(body)))) for position, body in rows]
    db.executemany("INSERT OR REPLACE INTO said (rowid, terms) VALUES (?, ?)", (it for it in said if it[1]))
    db.executemany("DELETE FROM unindexed WHERE position = ?", (it[:1] for it in said))
    return len(said) == _AT_ONCE


def search(db: sqlite3.Connection, query: str) -> list[Match]:
    """Each chat in which one message, or the title, has all the words. The last may be unfinished."""
    phrases = [phrase for piece in query.split()[:20] if (phrase := " ".join(terms(piece)[:50]))]
    if not phrases:
        return []
    db.execute("BEGIN")  # another process may be deleting what is found
    latest: dict[str, tuple[str, int]] = {}
    rows = db.execute(
        "SELECT chat, turn, said.rowid FROM said CROSS JOIN messages ON position = said.rowid"
        " CROSS JOIN turns ON turn = turns.id WHERE said MATCH ? ORDER BY said.rowid DESC",
        (" ".join(f'"{it}"' for it in phrases) + "*" * (len(phrases[-1].rpartition(" ")[2]) > 1),),
    )
    for chat_id, turn_id, position in rows:
        latest.setdefault(chat_id, (turn_id, position))
        if len(latest) == _MOST_CHATS:
            break
    rows.close()

    found = []
    for chat_id, title, updated in db.execute("SELECT id, title, updated FROM chats ORDER BY updated DESC").fetchall():
        if chat_id in latest:
            turn_id, position = latest[chat_id]
            (body,) = db.execute("SELECT body FROM messages WHERE position = ?", (position,)).fetchone()
            found.append(Match(chat_id, title, updated, turn_id, snippet(_text(body), query)))
        elif all(piece in title.casefold() for piece in query.casefold().split()):
            found.append(Match(chat_id, title, updated))
    return found


def snippet(text: str, query: str) -> str:
    """From a little before the first of the query's words."""
    text, wanted = " ".join(text.split()), " ".join(terms(" ".join(query_words(query)))).split()
    start = text.casefold().find(query.casefold().strip())
    if start < 0:
        hits = (it for it in re.finditer(r"\S+", text) if any(term.startswith(wanted[0]) for term in terms(it[0])))
        start = next((it.start() + max(it[0].find(words(query)[0]), 0) for it in hits), 0)
    if start <= 24:
        return one_line(text, _SNIPPET)
    space = text.find(" ", start - 20, start)
    return "…" + one_line(text[space + 1 if space > 0 else start - 6 :], _SNIPPET)


def _text(body: str) -> str:
    message = msgspec.json.decode(body, type=Message)
    return message.text if message.role in ("user", "assistant") else ""
