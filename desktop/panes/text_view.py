"""The text that was read from a document."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from agent.documents.document import Document
from agent.messages import Span
from desktop import theme
from desktop.panes.pdf_view import Marks
from desktop.widgets.positions import offset_in, qt_length
from desktop.words import tr

_PART_CHARACTERS = 300_000  # a longer text is shown in parts, since Qt lays out all that it is given


class TextView(QPlainTextEdit):
    page_changed = Signal(int)

    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self._document: Document | None = None
        self._parts: list[range] = []
        self.page = -1
        self.setAccessibleName(tr("Document"))
        self.setAcceptDrops(False)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.document().setDocumentMargin(20)
        # A scroll bar that appears after mark() rewraps the text, which can move the highlight out of the viewport.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setPlaceholderText(tr("No text was read here."))
        self.set_zoom(1)

    @property
    def page_count(self) -> int:
        return len(self._parts)

    @property
    def section(self) -> int:
        """The one at the top."""
        top = self.cursorForPosition(self.viewport().rect().topLeft()).position()
        return max((at for at, start in self._starts().items() if start <= top), default=0)

    def selected(self) -> dict[int, Span]:
        """By section."""
        cursor, spans = self.textCursor(), {}
        if self._document and cursor.hasSelection():
            for at, start in self._starts().items():
                text = self._document.sections[at].text
                spans[at] = (
                    offset_in(text, cursor.selectionStart() - start),
                    offset_in(text, cursor.selectionEnd() - start),
                )
        return {at: span for at, span in spans.items() if span[0] < span[1]}

    def set_document(self, document: Document | None) -> None:
        if document is self._document:
            return
        self._document, self._parts, self.page = document, [], -1
        self.clear()
        first = size = 0
        for at, section in enumerate(sections := document.sections if document else (), 1):
            size += len(section.text)
            if section.page or size >= _PART_CHARACTERS or at == len(sections):
                self._parts.append(range(first, at))
                first, size = at, 0

    def go_to(self, page: int) -> None:
        if page != self.page and self._document:
            self.page = page
            self.setExtraSelections([])
            self.setPlainText("".join(self._document.sections[at].text for at in self._parts[page]))
            self.page_changed.emit(page)

    def mark(self, section: int, spans: Sequence[Span], matches: Marks) -> None:
        assert self._document
        self.go_to(next(page for page, part in enumerate(self._parts) if section in part))
        part, sections = self._parts[self.page], self._document.sections
        starts = self._starts()

        def select(at: int, span: Span, ink: str) -> QTextEdit.ExtraSelection:
            cursor, style = QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(starts[at] + qt_length(sections[at].text[: span[0]]))
            cursor.setPosition(starts[at] + qt_length(sections[at].text[: span[1]]), QTextCursor.MoveMode.KeepAnchor)
            style.setBackground(theme.color(ink))
            style.setForeground(Qt.GlobalColor.black)
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = cursor, style
            return selection

        focus = [select(section, span, "highlight") for span in spans]
        self.setExtraSelections([select(at, span, "match") for at in part for span in matches.get(at, ())] + focus)
        cursor = QTextCursor(self.document())
        cursor.setPosition(focus[0].cursor.selectionStart() if focus else starts[section])
        self.setTextCursor(cursor)
        self.centerCursor()

    def scroll_to(self, section: int) -> None:
        self.mark(section, (), {})
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())  # coming from below leaves it at the top
        self.ensureCursorVisible()

    def clear_marks(self) -> None:
        self.setExtraSelections([])

    def set_zoom(self, zoom: float) -> None:
        font = theme.font()
        font.setPixelSize(round((theme.SIZE["reading"] - 1) * zoom))
        self.setFont(font)

    def _starts(self) -> dict[int, int]:
        """Where each section that is shown begins."""
        if not self._document or self.page < 0:
            return {}
        part, sections = self._parts[self.page], self._document.sections
        return dict(zip(part, accumulate((qt_length(sections[at].text) for at in part), initial=0), strict=False))
