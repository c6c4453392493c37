"""The chat's files, offered above the question as it is typed after an @."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from agent.documents.mentions import after_marks
from desktop.panes.completions import Completions
from desktop.state.session import Session
from desktop.widgets.positions import qt_length
from desktop.words import tr

_MOST_OFFERED = 100
_LONGEST_NAME = 300
_ACCENTS = re.compile("[\u0300-\u036f]")


class FileMentions(Completions):
    def __init__(self, session: Session, box: QTextEdit) -> None:
        super().__init__(tr("Files to ask about"), session, box)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        box.cursorPositionChanged.connect(lambda: self._offer() if self.isVisible() else None)

    def _offers(self) -> Iterable[tuple[str, str]]:
        if (typed := self._typed()) is None:
            return ()
        files = self._session.chat.files
        labels = dict.fromkeys(it.label for it in (*files.all, *files.ready) if it.state in ("ready", "reading"))
        if typed in labels:  # so Enter sends
            return ()
        wanted = _bare(typed)
        return islice(((label, label) for label in labels if wanted in _bare(label)), _MOST_OFFERED)

    def _choose(self, key: str) -> None:
        cursor = self._box.textCursor()
        cursor.setPosition(cursor.position() - qt_length(self._typed() or ""), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"{key} ")
        self._close()

    def _typed(self) -> str | None:
        """Between the last @ of the line and the cursor."""
        cursor = self._box.textCursor()
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        line = cursor.selectedText()
        marks = after_marks(line)
        return line[marks[-1] :] if marks and len(line) - marks[-1] < _LONGEST_NAME else None


def _bare(name: str) -> str:
    """Vietnamese is often typed without its accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", name.casefold())).replace("đ", "d")
