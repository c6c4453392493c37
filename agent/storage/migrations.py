"""The history's format. To change it, append a step; never edit one that was released."""

import sqlite3

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE chats (
            id TEXT PRIMARY KEY, title TEXT NOT NULL, updated REAL NOT NULL, thinking INTEGER NOT NULL, leaf TEXT
        )""",
        """CREATE TABLE turns (
            id TEXT PRIMARY KEY, chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE, parent TEXT
        )""",
        """CREATE TABLE messages (
            position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            turn TEXT NOT NULL REFERENCES turns ON DELETE CASCADE, body TEXT NOT NULL
        )""",
        """CREATE TABLE steps (
            position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            turn TEXT NOT NULL REFERENCES turns ON DELETE CASCADE, body TEXT NOT NULL, input BLOB, output BLOB
        )""",
        """CREATE TABLE files (
            position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
            chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE, body TEXT NOT NULL
        )""",
        """CREATE TABLE documents (
            id TEXT NOT NULL, chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE, PRIMARY KEY (id, chat)
        )""",
        "CREATE INDEX chats_by_time ON chats (updated)",
        "CREATE INDEX turns_by_chat ON turns (chat)",
        "CREATE INDEX messages_by_turn ON messages (turn)",
        "CREATE INDEX steps_by_turn ON steps (turn)",
        "CREATE INDEX files_by_chat ON files (chat)",
    ),
    (
        "ALTER TABLE chats ADD COLUMN options TEXT NOT NULL DEFAULT '{}'",
        """CREATE TABLE notes (
            chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE, key TEXT NOT NULL, text TEXT NOT NULL,
            PRIMARY KEY (chat, key)
        )""",
        "CREATE TABLE drafts (chat TEXT PRIMARY KEY, text TEXT NOT NULL)",
        "CREATE VIRTUAL TABLE said USING fts5(terms, tokenize = 'ascii', columnsize = 0)",
        "CREATE TABLE unindexed (position INTEGER PRIMARY KEY)",
        "INSERT INTO unindexed SELECT position FROM messages",
        *(
            f"""CREATE TRIGGER on_{change} AFTER {change} ON messages BEGIN
                INSERT INTO unindexed VALUES (new.position) ON CONFLICT DO NOTHING;
            END"""
            for change in ("insert", "update")
        ),
        """CREATE TRIGGER on_delete AFTER DELETE ON messages BEGIN
            DELETE FROM said WHERE rowid = old.position;
            DELETE FROM unindexed WHERE position = old.position;
        END""",
    ),
    (),  # format 3: messages have part types that a reader of format 2 would take for corruption
]


def migrate(db: sqlite3.Connection) -> None:
    """In one transaction, so that a kill or a full disk leaves the old format whole."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[version_of(db) :]:
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
