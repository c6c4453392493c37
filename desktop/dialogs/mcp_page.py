"""The user's MCP servers: a list, and beside it the one that is chosen."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidgetItem, QStackedWidget, QWidget

from agent.tools.mcp.server import Server
from agent.tools.mcp.tokens import NO_KEYRING
from desktop import theme
from desktop.dialogs.mcp_details import McpDetails, state_of
from desktop.dialogs.mcp_editor import McpEditor
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import KEY, button, column, discard, empty_state, frame, plain_list, row
from desktop.widgets.fields import Status
from desktop.words import tr

_ICONS = {
    "ready": ("check", "good"),
    "starting": ("retry", "muted"),
    "off": ("dash", "muted"),
    "failed": ("alert", "danger"),
}


class McpPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._saved = session, session.engine.mcp
        self.details: McpDetails | None = None
        self.editor: McpEditor | None = None
        self.list = plain_list(tr("Servers"))
        add_another = button(tr("Add a server"), partial(self._edit, None), icon="plus")
        self.notice = Status("bad")
        self._side = frame(column(self.list, add_another))
        self._side.setFixedWidth(theme.scaled(184))
        self._chosen = QStackedWidget()
        advice = tr("MCP servers give the model tools, such as a database or a calendar. Add one to begin.")
        self.add = button(tr("Add a server"), partial(self._edit, None), "primary", "plus")
        self._chosen.addWidget(empty_state("tool", tr("No servers yet"), advice, self.add))
        self._pages = QStackedWidget()
        self._pages.addWidget(frame(row(self._side, self._chosen, gap=16)))
        layout = column(self._pages, self.notice, grow=self._pages)
        self.setLayout(layout)

        self.list.currentItemChanged.connect(self._show_chosen)
        self._saved.listeners.append(refresh := self._refresh)
        listeners = self._saved.listeners
        self.destroyed.connect(lambda: listeners.remove(refresh))
        self._refresh()
        session.spawn(self._saved.start())  # the file may have been edited

    def _refresh(self) -> None:
        servers = self._saved.servers
        if list(servers) != [self.list.item(at).data(KEY) for at in range(self.list.count())]:
            self._list(self.details.server.name if self.details else "")
        for at, server in enumerate(servers.values()):
            self.list.item(at).setText(f"{server.name}\n{state_of(server)}")
            self.list.item(at).setIcon(theme.icon(*_ICONS.get(server.state, ("lock", "warning"))))
        self._show_chosen()
        until_quit = self._saved.secrets_until_quit or any(it.tokens.until_quit for it in servers.values())
        self.notice.say(told(self._saved.problem or NO_KEYRING * until_quit))
        self._side.setVisible(bool(servers))

    def _list(self, chosen: str) -> None:
        names = list(self._saved.servers)
        with QSignalBlocker(self.list):
            self.list.clear()
            for name in names:
                QListWidgetItem(self.list).setData(KEY, name)
            self.list.setCurrentRow(names.index(chosen) if chosen in names else 0)

    def _show_chosen(self) -> None:
        item = self.list.currentItem()
        server = self._saved.servers.get(item.data(KEY)) if item else None
        if self.details and self.details.server is not server:
            self._chosen.removeWidget(self.details)
            discard(self.details)
            self.details = None
        if self.details:
            self.details.refresh()
        elif server:
            self.details = McpDetails(self._session, server, partial(self._edit, server))
            self._chosen.setCurrentIndex(self._chosen.addWidget(self.details))

    def _edit(self, server: Server | None) -> None:
        self.editor = McpEditor(self._session, server, self._close_editor)
        self._pages.setCurrentIndex(self._pages.addWidget(self.editor))
        self.editor.json.setFocus()

    def _close_editor(self, chosen: str) -> None:
        if self.editor:
            self._pages.removeWidget(self.editor)
            discard(self.editor)
            self.editor = None
        if chosen:
            self._list(chosen)
        self._refresh()
