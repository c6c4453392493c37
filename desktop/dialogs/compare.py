"""Asks which questions to put to which files."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidgetItem, QPlainTextEdit, QWidget

from desktop.dialogs.base import Dialog
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, plain_list, row
from desktop.words import phrase, tr

_EXAMPLE = phrase("Who are the parties?\nWhen does the agreement end?")


class CompareDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Compare across files"), 620, 540)
        self._session = session
        self.questions = QPlainTextEdit(placeholderText=tr(_EXAMPLE), tabChangesFocus=True)
        self.questions.setAccessibleName(tr("Questions, one to a line"))
        self.files = plain_list(tr("Files to compare"))
        for file in session.chat.files.ready:
            item = QListWidgetItem(file.label, self.files)
            item.setCheckState(Qt.CheckState.Checked)
            item.setSizeHint(QSize(1, 28))
        self.size_note = label("", "muted")
        self.start = button(tr("Compare"), self._start, "primary")
        about = tr("Each question is put to each file. You get a table with a cited answer in every cell.")
        layout = column(
            label(tr("Compare across files"), "title"),
            label(about, "muted", wrap=True),
            4,
            label(tr("Questions, one to a line"), "section"),
            asked := frame(column(self.questions, margins=8), "card"),
            row(label(tr("Files"), "section"), STRETCH, button(tr("All or none"), self._toggle_all, "quiet")),
            listed := frame(column(self.files, margins=4), "card"),
            4,
            row(self.size_note, STRETCH, button(tr("Cancel"), self.reject), self.start),
            margins=24,
        )
        layout.setStretchFactor(asked, 2)
        layout.setStretchFactor(listed, 3)
        self.setLayout(layout)
        self.questions.textChanged.connect(self._refresh)
        self.files.itemChanged.connect(self._refresh)
        self._refresh()

    def _asked(self) -> list[str]:
        return [line for line in self.questions.toPlainText().splitlines() if line.strip()]

    def _items(self) -> list[QListWidgetItem]:
        return [self.files.item(at) for at in range(self.files.count())]

    def _chosen(self) -> list[str]:
        return [item.text() for item in self._items() if item.checkState() == Qt.CheckState.Checked]

    def _toggle_all(self) -> None:
        state = Qt.CheckState.Unchecked if self._chosen() else Qt.CheckState.Checked
        self.files.blockSignals(True)
        for item in self._items():
            item.setCheckState(state)
        self.files.blockSignals(False)
        self._refresh()

    def _refresh(self) -> None:
        cells = len(self._asked()) * len(self._chosen())
        has_model = self._session.chat.workspace.options.model or self._session.engine.settings.model
        cost = (
            tr("{n} request(s) to the model", "", cells)
            if has_model
            else tr("With no model, cells quote the best match")
        )
        self.size_note.setText(cost if cells else "")
        self.start.setEnabled(bool(cells))

    def _start(self) -> None:
        chosen = self._chosen()  # with all chosen, files that are still being read count too
        chat = self._session.chat
        self._session.work_in(chat, chat.compare(self._asked(), chosen if len(chosen) < self.files.count() else ()))
        self.accept()
