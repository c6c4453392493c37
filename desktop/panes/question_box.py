"""The text field for a question. It records which characters were pasted."""

import io
from itertools import groupby

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from agent.messages import Text
from agent.pasted_text import Question, classify_parts, looks_pasted
from desktop import theme
from desktop.state.pasting import holds_picture, picture_in
from desktop.widgets.positions import qt_length
from desktop.words import tr

_TALLEST = 200
_PASTED_PROPERTY = QTextFormat.Property.UserProperty.value
"""The origin is an invisible character format, so Qt maintains it through edits, undo and redo."""


def local_paths(data: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in data.urls() if url.isLocalFile()]


class QuestionBox(QTextEdit):
    submitted = Signal()
    files_pasted = Signal(list)
    picture_pasted = Signal(object)

    def __init__(self) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._composing = False
        self._parts: tuple[Text, ...] | None = None
        self.setAccessibleName(tr("Question"))
        self.setAcceptDrops(False)  # a dropped file belongs to the window
        self.setFont(theme.font("reading"))
        self.textChanged.connect(self._invalidate_parts)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def get_parts(self) -> tuple[Text, ...]:
        """Return the text, split wherever its origin changes."""
        if self._parts is None:
            self._parts = self._read_parts()
        return self._parts

    def set_question(self, question: Question) -> None:
        """Replace the text, clear the undo stack, and move the cursor to the end."""
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for part in classify_parts(question):
            cursor.insertText(part.text, _make_format(is_pasted=part.origin == "pasted"))
        cursor.endEditBlock()
        self.document().clearUndoRedoStacks()
        self.setTextCursor(cursor)

    def setPlainText(self, text: str) -> None:
        self.set_question(text)

    def insertPlainText(self, text: str) -> None:
        super().insertPlainText(text)
        self._mark_inserted_text(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        super().inputMethodEvent(event)
        self._mark_inserted_text(event.commitString())
        if event.preeditString():
            self._composing = True
        else:  # some input methods commit first, and then pass on the Enter that made them
            QTimer.singleShot(0, self, self._after_commit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._handle_editing_key(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif not self._composing:
            self.submitted.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Qt calls this for a paste, a middle click and a drop."""
        if paths := local_paths(source):
            self.files_pasted.emit(paths)
        elif holds_picture(source):
            self.picture_pasted.emit(picture_in(source))
        elif text := source.text():
            self.textCursor().insertText(text, _make_format(is_pasted=True))
            self.ensureCursorVisible()

    def _handle_editing_key(self, event: QKeyEvent) -> None:
        text, start, revision = event.text(), self.textCursor().selectionStart(), self.document().revision()
        super().keyPressEvent(event)
        # A shortcut can have printable text too, so check that exactly this text was inserted.
        is_inserted = self.document().revision() != revision and self.textCursor().position() == start + qt_length(text)
        if text.isprintable() and is_inserted:
            self._mark_inserted_text(text)

    def _mark_inserted_text(self, text: str) -> None:
        """Set the origin of `text`, which precedes the cursor and has inherited the format of its neighbour."""
        cursor = self.textCursor()
        end = cursor.position()
        start = max(end - qt_length(text), 0)
        # Splitting pasted prose could leave one of its URLs as a part by itself, which would be trusted.
        is_inside_paste = self._is_pasted_at(start - 1) and self._is_pasted_at(end)
        is_pasted = is_inside_paste or looks_pasted(text)  # an input method can insert from its clipboard history
        if text and self._is_pasted_at(start) != is_pasted:
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            cursor.joinPreviousEditBlock()
            cursor.setCharFormat(_make_format(is_pasted=is_pasted))
            cursor.endEditBlock()

    def _is_pasted_at(self, index: int) -> bool:
        if not 0 <= index < self.document().characterCount() - 1:
            return False
        cursor = QTextCursor(self.document())
        cursor.setPosition(index + 1)
        char_format = cursor.blockCharFormat() if cursor.atBlockStart() else cursor.charFormat()
        return char_format.boolProperty(_PASTED_PROPERTY)

    def _invalidate_parts(self) -> None:
        self._parts = None

    def _read_parts(self) -> tuple[Text, ...]:
        runs: list[tuple[int, QTextCharFormat]] = []
        block = self.document().begin()
        while block.isValid():
            if block.position():
                runs.append((1, block.charFormat()))  # the separator that precedes the block
            runs += [
                (format_range.length, QTextCharFormat(format_range.format)) for format_range in block.textFormats()
            ]
            block = block.next()
        utf16 = io.BytesIO(self.toPlainText().encode("utf-16-le", "surrogatepass"))  # Qt's lengths count UTF-16 units
        return tuple(
            Text(
                utf16.read(2 * sum(length for length, _ in group)).decode("utf-16-le", "replace"),
                origin="pasted" if is_pasted else "typed",
            )
            for is_pasted, group in groupby(runs, lambda run: run[1].boolProperty(_PASTED_PROPERTY))
        )

    def _after_commit(self) -> None:
        self._composing = bool(self.textCursor().block().layout().preeditAreaText())

    def _fit(self) -> None:
        height = int(self.document().size().height())
        self.setFixedHeight(min(max(height, 32), _TALLEST))
        policy = Qt.ScrollBarPolicy.ScrollBarAsNeeded if height > _TALLEST else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setVerticalScrollBarPolicy(policy)


def _make_format(*, is_pasted: bool) -> QTextCharFormat:
    char_format = QTextCharFormat()
    if is_pasted:
        char_format.setProperty(_PASTED_PROPERTY, True)
    return char_format
