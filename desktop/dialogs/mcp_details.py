"""One server: its state, what it waits for, and its tools, resources and log."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QListWidgetItem, QPlainTextEdit, QScrollArea, QStackedWidget, QWidget
from shiboken6 import isValid

from agent.errors import QuireError
from agent.text import one_line
from agent.tools.mcp.offers import Offers
from agent.tools.mcp.saved import missing
from agent.tools.mcp.server import Server
from agent.workspace import Form
from desktop import theme
from desktop.dialogs.standard import confirm
from desktop.engine_words import told
from desktop.state.mcp import attach_downloads, open_page
from desktop.state.session import Session
from desktop.widgets.basics import (
    KEY,
    STRETCH,
    ElidedLabel,
    button,
    column,
    frame,
    icon_button,
    label,
    plain_list,
    plain_tip,
    row,
)
from desktop.widgets.fields import Status
from desktop.widgets.flow_text import FlowText
from desktop.widgets.form import FormCard, check_box
from desktop.widgets.tabs import Tabs
from desktop.words import phrase, tr

_STATES = {
    "off": phrase("Off"),
    "unapproved": phrase("Needs your approval"),
    "incomplete": phrase("Needs a secret"),
    "starting": phrase("Starting…"),
    "signed_out": phrase("Needs you to sign in"),
    "failed": phrase("Failed"),
}


def state_of(server: Server) -> str:
    return tr(_STATES[server.state]) if server.state in _STATES else tr("{n} tool(s)", "", len(server.offers.tools))


class McpDetails(QWidget):
    def __init__(self, session: Session, server: Server, on_edit: Callable[[], None]) -> None:
        super().__init__()
        self.server = server
        self._session, self._saved = session, session.engine.mcp
        self._listed: Offers | None = None
        self._asking = ""
        name, line = ElidedLabel("strong"), ElidedLabel("caption")
        name.setText(server.name)
        line.setText(server.shown.line)
        line.setToolTip(plain_tip(server.shown.description))
        self.on = check_box(tr("On"), not server.config.disabled)
        self.on.clicked.connect(lambda on: session.spawn(self._saved.switch(server.name, on)))
        self.edit = button(tr("Edit"), on_edit, "quiet")
        self.restart = icon_button("retry", tr("Restart"), server.start)
        self.remove = icon_button("trash", tr("Remove"), self._confirm_removal)
        self.status = Status()
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.sign_in = button(tr("Sign in"), partial(server.start, open_page), "primary")
        self.sign_out = button(tr("Sign out"), lambda: session.spawn(self._saved.sign_out(server)))

        self.request = QScrollArea(widgetResizable=True)
        self._body = QStackedWidget()
        self._body.addWidget(self._make_lists())
        self._body.addWidget(self.request)
        title = row(name, STRETCH, self.on, 4, self.edit, self.restart, self.remove, gap=4)
        status = row(self.status, self.sign_in, self.sign_out, grow=self.status)
        layout = column(column(title, line, gap=0), status, self._body, grow=self._body)
        self.setLayout(layout)
        clock = QTimer(self, interval=500)
        clock.timeout.connect(self._show_log)
        clock.start()
        self.refresh()

    def refresh(self) -> None:
        server, state = self.server, self.server.state
        words = told(server.problem) if state == "failed" else tr(_STATES.get(state, phrase("Connected")))
        self.status.say(words, {"failed": "bad", "ready": "good"}.get(state, ""))
        self.on.setChecked(not server.config.disabled)
        self.restart.setVisible(state in ("starting", "ready", "failed"))
        self.sign_in.setVisible(state == "signed_out")
        self.sign_out.setVisible(state == "ready" and server.tokens.in_use)
        asking = state if state in ("unapproved", "incomplete") else ""
        if asking and asking != self._asking:
            card = self._approval() if asking == "unapproved" else self._secrets_form()
            self.request.setWidget(frame(column(card, STRETCH), "page"))
        self._asking = asking
        self._body.setCurrentIndex(bool(asking))
        if server.offers != self._listed:
            self._list_offers()
        self._show_log()

    def _make_lists(self) -> QWidget:
        self.tools, self.resources = plain_list(tr("Tools")), plain_list(tr("Resources"))
        self.tools.itemChanged.connect(self._switch_tool)
        self.attach = button(tr("Attach to this chat"), self._attach, icon="attach")
        self.resources.itemActivated.connect(self._attach)
        self._attached = label("", "muted", wrap=True)
        self.log = QPlainTextEdit(readOnly=True, placeholderText=tr("Nothing so far."))
        self.log.setAccessibleName(tr("Log"))
        self.log.setFont(theme.font("caption", mono=True))
        footer = row(self.attach, self._attached, grow=self._attached)
        pages = QStackedWidget()
        for page in (self.tools, frame(column(self.resources, footer)), self.log):
            pages.addWidget(page)
        self.tabs = Tabs(tr("Tools"), tr("Resources"), tr("Log"))
        self.tabs.changed.connect(pages.setCurrentIndex)
        return frame(column(row(self.tabs, STRETCH), frame(column(pages, margins=8), "card")))

    def _approval(self) -> QWidget:
        remote = bool(self.server.config.url)
        warning = (
            tr("The calls that you allow will be sent to this address.")
            if remote
            else tr("It will run on this computer, and can do all that you can. Approve only what you trust.")
        )
        self.command = FlowText(self.server.shown.description, "caption", mono=True)
        self.approve = button(
            tr("Connect") if remote else tr("Run it"),
            lambda: self._session.spawn(self._saved.approve(self.server)),
            "primary",
        )
        title = label(tr("Connect to this server?") if remote else tr("Run this command?"), "strong")
        parts = title, self.command, label(warning, "muted", wrap=True), row(self.approve, STRETCH)
        return frame(column(*parts, margins=16), "caution")

    def _secrets_form(self) -> QWidget:
        def supply(values: dict[str, Any] | None) -> None:
            self._session.spawn(self._saved.supply(self.server, values or {}))

        fields = {
            variable: {"title": name, "format": "password" if variable.startswith("secret:") else ""}
            for variable, name in missing(self.server).items()
        }
        form = Form(self.server.name, "", {"properties": fields, "required": list(fields)})
        self.secrets = FormCard(form, supply, tr("The keyring has no value for these"), (tr("Save"), ""))
        return self.secrets

    def _list_offers(self) -> None:
        self._listed = offers = self.server.offers
        self.tools.clear()
        self.resources.clear()
        for tool in offers.tools:
            item = _item(tool.name, tool.name, tool.description)
            off = tool.name in self.server.config.disabled_tools
            item.setCheckState(Qt.CheckState.Unchecked if off else Qt.CheckState.Checked)
            self.tools.addItem(item)
        for resource in offers.resources:
            self.resources.addItem(_item(resource.uri, resource.name, resource.description or resource.uri))
        self.resources.setCurrentRow(0)
        self.attach.setEnabled(bool(offers.resources))

    def _show_log(self) -> None:
        text, bar = "\n".join(list(self.server.log)), self.log.verticalScrollBar()
        is_being_read = self.log.textCursor().hasSelection() or bar.value() < bar.maximum()
        if text != self.log.toPlainText() and not (is_being_read and self.log.isVisible()):
            self.log.setPlainText(text)
            bar.setValue(bar.maximum())

    def _switch_tool(self, item: QListWidgetItem) -> None:
        on = item.checkState() == Qt.CheckState.Checked
        self._session.spawn(self._saved.switch(self.server.name, on, item.data(KEY)))

    def _attach(self) -> None:
        async def attach(uri: str) -> None:
            try:
                downloads = await (await self.server.connection()).read(uri, chat.fill_in)
            except QuireError as error:
                outcome = tr("It could not be read. {error}", error=told(error))
            else:
                await attach_downloads(chat, downloads)
                outcome = tr("{n} file(s) added to the chat.", "", len(downloads))
            if isValid(self):  # the dialog may have been closed meanwhile
                self._attached.setText(outcome)

        chat = self._session.chat
        self._attached.setText(tr("Reading…"))
        self._session.work_in(chat, attach(self.resources.currentItem().data(KEY)))

    def _confirm_removal(self) -> None:
        def remove() -> None:
            self._session.spawn(self._saved.remove(self.server.name))

        confirm(
            self,
            tr("Remove {name}?", name=self.server.name),
            tr("Its secrets and its sign-in go with it."),
            tr("Remove"),
            remove,
        )


def _item(key: str, name: str, description: str) -> QListWidgetItem:
    item = QListWidgetItem("  ·  ".join(filter(None, [one_line(name, 80), one_line(description, 120)])))
    item.setData(KEY, key)
    item.setToolTip(plain_tip(description))
    return item
