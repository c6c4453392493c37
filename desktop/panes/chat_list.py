"""The list of past chats, and the search through them."""

import asyncio
from datetime import date
from itertools import groupby

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QMenu, QWidget

from agent.storage.history import ChatInfo
from desktop import theme
from desktop.actions import Actions
from desktop.state.session import Session
from desktop.widgets.basics import (
    KEY,
    STRETCH,
    button,
    column,
    frame,
    label,
    plain_list,
    plain_tip,
    takes_escape,
)
from desktop.words import phrase, tr

_PERIODS = ((0, phrase("Today")), (1, phrase("Yesterday")), (7, phrase("Last 7 days")), (30, phrase("Last 30 days")))
_AT_ONCE = 100


class ChatList(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._items: dict[str, QListWidgetItem] = {}
        self._shown = _AT_ONCE
        self._searching: asyncio.Task[None] | None = None
        self.search = QLineEdit(placeholderText=tr("Search chats"), clearButtonEnabled=True, maxLength=200)
        self.search.setAccessibleName(tr("Search chats"))
        self.list, self.results = plain_list(tr("Chats")), plain_list(tr("Chats that match"))
        self.list.setEditTriggers(QListWidget.EditTrigger.DoubleClicked)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._menu = QMenu(self)
        self._menu.addActions([actions[it] for it in ("rename_chat", "pin_chat", "delete_chat")])
        self._advice = label("", "caption", wrap=True)
        self._empty = frame(column(self._advice, STRETCH, margins=8))
        new_chat = button(tr("New chat"), actions["new_chat"].trigger, icon="plus")
        new_chat.setToolTip(actions["new_chat"].toolTip())
        self.setLayout(column(new_chat, self.search, self.list, self.results, self._empty, margins=(8, 8, 8, 4)))
        self.setMinimumHeight(theme.scaled(136))  # however much the files under it need
        self._empty.hide()
        self.results.hide()

        self._after_editing = QTimer(self, singleShot=True, interval=50)
        self._after_editing.timeout.connect(self._fill)
        self.list.itemSelectionChanged.connect(self._open_selected)
        self.list.itemChanged.connect(self._on_renamed)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.verticalScrollBar().valueChanged.connect(self._show_older)
        self.results.itemSelectionChanged.connect(self._open_match)
        self.search.textChanged.connect(self._start_search)
        self.search.returnPressed.connect(self._enter_results)
        session.chats_changed.connect(self._fill)
        session.chat_opened.connect(self._mark_current)
        session.keeper.deleting.connect(lambda: self._start_search(self.search.text()))

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def start_rename(self) -> None:
        self.search.clear()
        if item := self._items.get(self._session.chat.id):
            self.list.editItem(item)

    def event(self, event: QEvent) -> bool:
        is_searching = isinstance(event, QKeyEvent) and bool(self.search.text())
        return (is_searching and takes_escape(event, self.search.clear)) or super().event(event)

    def _must_wait(self) -> bool:
        """While a name is being typed, which any change to the list would throw away."""
        if is_editing := self.list.state() == QListWidget.State.EditingState:
            self._after_editing.start()
        return is_editing

    def _fill(self) -> None:
        if self._must_wait():
            return
        position = self.list.verticalScrollBar().value()
        chats = sorted(self._session.chats, key=lambda it: not it.options.pinned)
        self.list.blockSignals(True)
        self.list.clear()
        self._items.clear()
        for period, group in groupby(chats[: self._shown], _period):
            heading = QListWidgetItem(period, self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.font("caption", bold=True))
            for chat in group:
                self._add(chat)
        self.list.verticalScrollBar().setValue(position)
        self._mark_current()
        self._choose_view()

    def _add(self, chat: ChatInfo) -> None:
        item = self._items[chat.id] = QListWidgetItem(chat.title, self.list)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setData(KEY, chat.id)
        running = self._session.engine.open_chats.get(chat.id)
        if chat.id in self._session.unseen:
            icon, state = theme.icon("dot", "accent"), tr("Has something new")
        else:
            icon, state = (theme.icon("busy"), tr("Answering")) if running and running.busy else (QIcon(), "")
        item.setIcon(icon)
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, state)
        item.setToolTip(plain_tip(f"{chat.title}\n{state}".strip()))

    def _show_older(self, position: int) -> None:
        if 0 < position == self.list.verticalScrollBar().maximum() and self._shown < len(self._session.chats):
            self._shown *= 2
            self._fill()

    def _choose_view(self) -> None:
        searching = bool(self.search.text().strip())
        self.list.setVisible(not searching and bool(self._items))
        self.results.setVisible(searching and bool(self.results.count()))
        self._advice.setText(tr("No chat has those words.") if searching else tr("Your chats will be listed here."))
        self._empty.setVisible(self.list.isHidden() and self.results.isHidden())

    def _mark_current(self) -> None:
        is_editing = self._must_wait()
        self.list.blockSignals(True)
        self.list.setAutoScroll(False)
        self.list.clearSelection()
        if item := self._items.get(self._session.chat.id):
            if is_editing:  # setCurrentItem() would close the editor
                item.setSelected(True)
            else:
                self.list.setCurrentItem(item)
        self.list.setAutoScroll(True)
        self.list.blockSignals(False)

    def _open_selected(self) -> None:
        for item in self.list.selectedItems():
            self._session.open_chat(item.data(KEY))

    def _on_renamed(self, item: QListWidgetItem) -> None:
        self._session.keeper.rename(item.data(KEY), item.text())

    def _show_menu(self, position: QPoint) -> None:
        """Its commands are for the chat on screen, so it waits until that is the one which was clicked."""

        def pop_up(_: object) -> None:
            if self._session.chat.id == chat_id:
                self._menu.popup(self.list.mapToGlobal(position))

        item = self.list.itemAt(position)
        if chat_id := item and item.data(KEY):
            self._session.open_chat(chat_id).add_done_callback(pop_up)

    def _start_search(self, query: str) -> None:
        if self._searching:
            self._searching.cancel()
        if query.strip():
            self._searching = self._session.spawn(self._search(query))
        else:
            self._choose_view()

    async def _search(self, query: str) -> None:
        from desktop.panes.match_rows import MATCH, MatchDelegate  # Qt's style classes are slow to load

        matches = await self._session.engine.history.search(query)
        if not isinstance(self.results.itemDelegate(), MatchDelegate):
            self.results.setItemDelegate(MatchDelegate(self.results))
        self.results.clear()
        for match in (it for it in matches if it.chat_id not in self._session.keeper.hidden):
            item = QListWidgetItem(match.title, self.results)
            item.setData(KEY, (match.chat_id, match.turn_id))
            item.setData(MATCH, snippet := match.snippet.replace("**", ""))
            item.setToolTip(plain_tip(f"{match.title}\n{snippet}".strip()))
        self._choose_view()

    def _enter_results(self) -> None:
        if self.results.isVisible():
            self.results.setFocus()
            self.results.setCurrentRow(0)

    def _open_match(self) -> None:
        for item in self.results.selectedItems():
            chat_id, turn_id = item.data(KEY)
            self._session.open_chat(chat_id, turn_id, self.search.text())


def _period(chat: ChatInfo) -> str:
    days = (date.today() - date.fromtimestamp(chat.updated)).days
    return (
        tr("Pinned")
        if chat.options.pinned
        else next((tr(name) for limit, name in _PERIODS if days <= limit), tr("Earlier"))
    )
