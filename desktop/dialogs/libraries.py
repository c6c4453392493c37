"""The libraries, and which of them the chat on screen uses."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget
from shiboken6 import isValid

from agent.documents.libraries import FolderLibrary
from agent.errors import QuireError
from agent.text import well_formed
from desktop.dialogs.base import Dialog
from desktop.dialogs.standard import choose_folder, confirm
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    discard,
    empty_state,
    frame,
    icon_button,
    label,
    plain_tip,
    row,
    scrolling,
)
from desktop.widgets.fields import Status
from desktop.words import tr


class LibrariesDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Libraries"), 620, 448)
        self._session = session
        self.rows: dict[str, LibraryRow] = {}
        self._list = column()
        self._empty = empty_state("library", tr("No libraries yet"), tr("Choose a folder of documents below."))
        self._page = scrolling(column(self._list, STRETCH))
        self.name = QLineEdit(placeholderText=tr("Name (by default, the folder's)"), maxLength=60)
        self.name.setAccessibleName(tr("Name of the new library"))
        self.problem = Status("bad")
        add = button(tr("Choose a folder…"), partial(choose_folder, self, self.add), "primary", "folder")
        about = tr("A library is a folder that any chat can search. Quire follows its changes, and never alters it.")
        top = label(tr("Libraries"), "title"), label(about, "muted", wrap=True)
        layout = column(
            *top,
            4,
            self._empty,
            self._page,
            self.problem,
            row(self.name, add, button(tr("Done"), self.accept)),
            margins=24,
        )
        layout.setStretchFactor(self._empty, 1)
        layout.setStretchFactor(self._page, 1)
        self.setLayout(layout)
        session.libraries.changed.connect(self._refresh)
        self._refresh()
        session.spawn(session.libraries.load())

    def add(self, folder: str) -> None:
        async def add(name: str) -> None:
            try:
                await self._session.libraries.add(folder, name)
            except QuireError as error:
                if not isValid(self):  # it was closed meanwhile, so the window tells
                    raise
                self.problem.say(told(error))
            else:
                if isValid(self):
                    self.name.clear()

        self.problem.hide()
        self._session.spawn(add(self.name.text()))

    def _refresh(self) -> None:
        libraries = {library.id: library for library in self._session.libraries.all}
        for gone in self.rows.keys() - libraries.keys():
            discard(self.rows.pop(gone))
        for at, library in enumerate(libraries.values()):
            if library.id not in self.rows:
                self.rows[library.id] = LibraryRow(self._session, library)
                self._list.insertWidget(at, self.rows[library.id])
            self.rows[library.id].refresh()
        self._empty.setVisible(not libraries)
        self._page.setVisible(bool(libraries))


class LibraryRow(QFrame):
    def __init__(self, session: Session, library: FolderLibrary) -> None:
        super().__init__()
        self._session, self._library = session, library
        self.setProperty("look", "card")
        name, folder = ElidedLabel("strong"), ElidedLabel("caption")
        name.setText(library.name)
        folder.setText(well_formed(str(library.folder)))
        self.status = label("", "caption")
        self.use = QCheckBox(tr("Use in this chat"))
        self.use.clicked.connect(lambda on: session.spawn(session.libraries.use(library, on)))
        self.remove = icon_button("trash", tr("Remove {name}", name=library.name), self._confirm_removal)
        line = row(
            frame(column(name, folder, self.status, gap=2)), self.use, self.remove, gap=12, margins=(16, 12, 8, 12)
        )
        line.setStretch(0, 1)
        self.setLayout(line)

    def refresh(self) -> None:
        self.status.setText(told(self._library.status))
        self.status.setToolTip(plain_tip("\n".join(map(told, self._library.problems() or [self._library.status]))))
        self.use.setChecked(self._library.id in self._session.chat.workspace.options.libraries)

    def _confirm_removal(self) -> None:
        session, library = self._session, self._library
        detail = tr("Its index will go. Your folder stays as it is, and chats keep what they have cited.")
        confirm(
            self.window(),
            tr("Remove the library “{name}”?", name=library.name),
            detail,
            tr("Remove"),
            lambda: session.spawn(session.libraries.remove(library)),
        )
