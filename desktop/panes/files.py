"""The files of the chat on screen: their progress, their size, and what went wrong with each."""

import os

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidgetItem,
)

from agent.documents.reading import doubts_about
from agent.events import Event, FileChanged, FileRemoved
from agent.messages import AttachedFile
from agent.text import well_formed
from desktop.actions import Actions
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.state.sources import Place
from desktop.widgets.basics import (
    KEY,
    STRETCH,
    action_button,
    breakable,
    button,
    column,
    discard,
    frame,
    label,
    plain_list,
    plain_tip,
    row,
)
from desktop.widgets.rows import RowButton
from desktop.words import number, tr


class FilesPane(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._items: dict[str, QListWidgetItem] = {}
        self._files: dict[str, AttachedFile] = {}
        self._skipped = 0
        self.setProperty("look", "top-rule")

        self.list = plain_list(tr("Files"))
        self._heading = label(tr("Files"), "section")
        advice = label(tr("Drop files or folders anywhere on this window."), "caption", wrap=True)
        self._empty = frame(column(advice, STRETCH, margins=(8, 0, 8, 0)))

        self.detail = label(wrap=True)
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=tr("Password"))
        self.password.setAccessibleName(tr("Password"))
        self._unlock = frame(column(self.password, button(tr("Unlock"), self._retry, "primary"), gap=4))
        self.retry = button(tr("Retry"), self._retry)
        self._mends = frame(row(self.retry, button(tr("Remove"), self._remove_current), STRETCH, gap=4))
        self._card = frame(column(self.detail, self._unlock, self._mends, margins=12), "card")
        attach = map(action_button, (actions["libraries"], actions["attach_folder"], actions["attach_files"]))
        self.libraries: dict[str, RowButton] = {}
        self._library_rows = column(gap=0)
        self._open_libraries = actions["libraries"].trigger
        top = row(8, self._heading, STRETCH, *attach, gap=0)
        self.setLayout(column(top, self._library_rows, self.list, self._empty, self._card, gap=4, margins=8))

        self.password.returnPressed.connect(self._retry)
        self.list.currentItemChanged.connect(self._refresh)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        remove = QShortcut(QKeySequence.StandardKey.Delete, self.list, self._remove_current)
        remove.setContext(Qt.ShortcutContext.WidgetShortcut)
        session.chat_opened.connect(self._load)
        session.libraries.changed.connect(self._show_libraries)
        session.happened.connect(self._on_event)
        self._load()

    @property
    def _current(self) -> AttachedFile | None:
        item = self.list.currentItem()
        return self._files.get(item.data(KEY)) if item else None

    def _load(self) -> None:
        self._files.clear()
        self._items.clear()
        self._skipped = 0
        self.list.clear()
        self.password.clear()
        for file in self._session.chat.files.all:
            self._show(file)
        self._show_libraries()
        self._refresh()

    def _show_libraries(self) -> None:
        used = {library.id: library for library in self._session.chat.files.libraries}
        for gone in self.libraries.keys() - used.keys():
            discard(self.libraries.pop(gone))
        for key, library in used.items():
            if key not in self.libraries:
                self.libraries[key] = RowButton(library.name, "library", ink="text")
                self.libraries[key].clicked.connect(self._open_libraries)
                self._library_rows.addWidget(self.libraries[key])
            self.libraries[key].set_remark(told(library.status))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, FileChanged) and not event.file.dropped_paths:
            self._show(event.file)
            self._refresh()
        elif isinstance(event, FileRemoved) and event.file_id in self._files:
            self._skipped -= self._files.pop(event.file_id).state == "skipped"
            self.list.takeItem(self.list.row(self._items.pop(event.file_id)))
            self._refresh()

    def _show(self, file: AttachedFile) -> None:
        from desktop.panes.file_rows import FileDelegate, status_of  # Qt's style classes are slow to load

        if not isinstance(self.list.itemDelegate(), FileDelegate):
            self.list.setItemDelegate(rows := FileDelegate(self._files, self.list))
            rows.remove_requested.connect(lambda file_id: self._session.chat.files.remove(file_id))
        earlier = self._files.get(file.id)
        skipped_change = (file.state == "skipped") - bool(earlier and earlier.state == "skipped")
        self._skipped += skipped_change
        self._files[file.id] = file
        if earlier is None:
            item = self._items[file.id] = QListWidgetItem(file.label)
            item.setData(KEY, file.id)
        item = self._items[file.id]
        if earlier and skipped_change:
            self.list.takeItem(self.list.row(item))
        if earlier is None or skipped_change:  # skipped files are listed last
            self.list.insertItem(self.list.count() - (0 if file.state == "skipped" else self._skipped), item)
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, status_of(file))
        item.setToolTip(plain_tip(f"{well_formed(os.fsdecode(file.path))}\n{status_of(file)}"))
        current = self._current
        if file.state in ("locked", "failed") and not (current and current.state == "locked"):
            self.list.setCurrentItem(item)

    def _refresh(self) -> None:
        count = len(self._files) - self._skipped
        counts = [number(count)] * bool(count) + [tr("{skipped:,} skipped", skipped=self._skipped)] * bool(
            self._skipped
        )
        self._heading.setText(" · ".join([tr("Files"), *counts]))
        self.list.setVisible(bool(self._files))
        self._empty.setVisible(not self._files)
        file = self._current
        problem = file and (
            told(file.problem) or " ".join(it[0].upper() + it[1:] for it in map(told, doubts_about(file)))
        )
        self._card.setVisible(bool(problem))
        if file and problem:
            self.detail.setText(breakable(f"{file.label}\n{problem}"))
            self._mends.setVisible(file.state == "failed")
            self._unlock.setVisible(file.state == "locked")

    def _retry(self) -> None:
        if file := self._current:
            self._session.chat.files.retry(file.id, self.password.text())
            self.password.clear()

    def _remove_current(self) -> None:
        if file := self._current:
            self._session.chat.files.remove(file.id)

    def _open(self) -> None:
        if (file := self._current) and file.state == "ready":
            self._session.sources.requested.emit(Place(file.document, file.label))
        elif file and file.state == "locked":
            self.password.setFocus()
