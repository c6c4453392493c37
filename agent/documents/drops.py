"""Persists a drop until all of its files have rows, so that a listing that was interrupted can be resumed.

The record is an `AttachedFile` with `dropped_paths`. History stores events in order, so after a crash it has either
the record or every row.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from agent.events import FileChanged, FileRemoved, Listener
from agent.messages import AttachedFile, new_id
from agent.text import well_formed


class PendingDrops:
    def __init__(self, emit: Listener) -> None:
        self.records: dict[str, AttachedFile] = {}
        self._emit = emit

    def add_drop(self, paths: Sequence[Path]) -> str:
        """`paths` must be absolute. Returns the record's id."""
        encoded_paths = tuple(map(os.fsencode, paths))
        label = well_formed(paths[0].name or str(paths[0]))
        self._save_record(record := AttachedFile(new_id(), encoded_paths[0], label, dropped_paths=encoded_paths))
        return record.id

    def exclude_path(self, path: bytes) -> None:
        """Keep the pending drops from adding a file that the user has removed."""
        for record in list(self.records.values()):
            self._save_record(replace(record, removed_paths=(*record.removed_paths, path)))

    def finish_drop(self, drop_id: str) -> None:
        del self.records[drop_id]
        self._emit(FileRemoved(drop_id))

    def _save_record(self, record: AttachedFile) -> None:
        self.records[record.id] = record
        self._emit(FileChanged(record))
