"""Creating, editing and deleting assistants, and seeing what each remembers. A change is saved as it is made."""

from collections.abc import Awaitable, Callable
from functools import partial

from PySide6.QtWidgets import QListWidgetItem, QStackedWidget, QWidget

from agent.errors import QuireError
from agent.storage.persona import DEFAULT, Persona
from desktop import theme
from desktop.dialogs.assistants_form import AssistantForm
from desktop.dialogs.assistants_memory import MemoryPage
from desktop.dialogs.base import Dialog
from desktop.dialogs.standard import confirm
from desktop.engine_words import as_shown, told
from desktop.state.session import Session
from desktop.widgets.basics import KEY, STRETCH, ElidedLabel, button, column, frame, label, plain_list, row
from desktop.widgets.fields import Status
from desktop.widgets.tabs import Tabs
from desktop.words import tr


class AssistantsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, page: int = 0) -> None:
        super().__init__(parent, tr("Assistants"), 840, 640)
        self._session, self._assistants = session, session.engine.assistants
        self._in_chat = session.assistant
        self._id = self._in_chat.id
        self._closed = False

        self.list = plain_list(tr("Assistants"))
        self.new = button(tr("New"), partial(self._add, Persona("", tr("New assistant"))), icon="plus")
        self.duplicate = button(tr("Duplicate"), self._duplicate)
        side = frame(column(label(tr("Assistants"), "title"), 4, self.list, row(self.new, self.duplicate)))
        side.setFixedWidth(
            max(200, self.new.sizeHint().width() + self.duplicate.sizeHint().width() + 8, theme.scaled(160))
        )

        self.form, self.memory = AssistantForm(session, self._attempt), MemoryPage(session, self._attempt)
        self.tabs, pages = Tabs(tr("Set-up"), tr("Memory")), QStackedWidget()
        pages.addWidget(self.form)
        pages.addWidget(self.memory)
        self.tabs.changed.connect(pages.setCurrentIndex)
        self.tabs.choose(page)
        self._title = ElidedLabel("strong")
        self.problem = Status("bad")
        self.delete = button(tr("Delete…"), self._confirm_deletion)
        self.reset = button(tr("Reset…"), self._confirm_reset)
        self.use = button(tr("Use in this chat"), self._use, "primary")
        buttons = row(self.delete, self.reset, STRETCH, button(tr("Done"), self.accept), self.use)
        main = column(row(self._title, STRETCH, self.tabs), pages, self.problem, buttons, gap=12)
        self.setLayout(row(side, main, gap=24, margins=24))

        self.list.itemSelectionChanged.connect(self._on_selection)
        session.assistants_changed.connect(self._refresh)
        self._refresh()
        session.spawn(self._assistants.load())

    def done(self, result: int) -> None:
        self._closed = True
        self.form.save()
        super().done(result)

    def _attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        """It goes on if the dialog closes, and the window then shows its failure."""

        async def attempt() -> None:
            try:
                await work()
            except QuireError as error:
                if self._closed:
                    raise
                self.problem.say(told(error))
                self._refresh()

        self.problem.hide()
        self._session.spawn(attempt(), must_finish=True)

    def _refresh(self) -> None:
        if self._assistants.get(self._id).missing:
            self._id = DEFAULT
        self.list.blockSignals(True)
        self.list.clear()
        for persona in self._assistants.all:
            item = QListWidgetItem(as_shown(persona).name, self.list)
            item.setData(KEY, persona.id)
            if persona.id == self._id:
                self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        self._show()

    def _on_selection(self) -> None:
        for item in self.list.selectedItems():
            self._id = item.data(KEY)
            self.problem.hide()
            self._show()

    def _show(self) -> None:
        persona, original = self._assistants.get(self._id), self._assistants.original(self._id)
        self._title.setText(as_shown(persona).name)
        self.delete.setVisible(original is None)
        self.reset.setVisible(original not in (None, persona))
        self.use.setEnabled(not self._session.chat.busy)
        self.form.show_persona(as_shown(persona))
        self.memory.show_persona(persona)

    def _add(self, like: Persona) -> None:
        async def add() -> None:
            self._id = (await self._assistants.add(like)).id
            if not self._closed:
                self._refresh()
                self.tabs.choose(0)
                self.form.name.setFocus()
                self.form.name.selectAll()

        self._attempt(add)

    def _duplicate(self) -> None:
        self._add(self.form.edited)

    def _use(self) -> None:
        async def use() -> None:
            await self._assistants.load()  # which waits for the last change to be saved
            self._session.use_assistant(self._id, self._in_chat)

        self.accept()
        self._session.spawn(use())

    def _confirm_deletion(self) -> None:
        question = tr("Delete “{name}”?", name=self._title.text())
        confirm(
            self,
            question,
            tr("Its memories will go too. Its chats stay, and keep their model."),
            tr("Delete"),
            self._remove,
        )

    def _confirm_reset(self) -> None:
        question = tr("Reset “{name}”?", name=self._title.text())
        confirm(
            self, question, tr("It goes back to how it came with Quire. Its memories stay."), tr("Reset"), self._remove
        )

    def _remove(self) -> None:
        self.form.save()
        self._attempt(partial(self._assistants.remove, self._id))
