"""Adding a server or changing one: as pasted JSON, or in a form."""

import asyncio
from collections.abc import Callable

import msgspec
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStackedWidget, QWidget
from shiboken6 import isValid

from agent.errors import QuireError
from agent.tools.mcp.config import ServerConfig, parse_servers, split_command
from agent.tools.mcp.server import Server
from desktop import theme
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, row
from desktop.widgets.fields import Status, labelled
from desktop.widgets.tabs import Tabs
from desktop.words import tr

_EXAMPLE = '{"mcpServers": {"time": {"command": "uvx", "args": ["mcp-server-time"]}}}'


class McpEditor(QWidget):
    def __init__(self, session: Session, server: Server | None, on_done: Callable[[str], None]) -> None:
        """`on_done` gets the name of the server to show, or ""."""
        super().__init__()
        self._session, self._server, self._on_done = session, server, on_done
        self.json = _text_box("JSON", _EXAMPLE)
        self.name = QLineEdit(placeholderText="time")
        self.target = QLineEdit(placeholderText=tr("uvx mcp-server-time, or https://example.com/mcp"))
        self.pairs = _text_box(tr("Environment or headers"), "")
        self._pairs_title = label()
        self.problem = Status("bad")
        self.save = button(tr("Save") if server else tr("Add"), lambda: session.spawn(self._save()), "primary")

        form = labelled({tr("Name"): self.name, tr("Command or address"): self.target})
        form.addRow(self._pairs_title, frame(column(self.pairs, margins=8), "card"))
        pages = QStackedWidget()
        pages.addWidget(frame(column(self.json, margins=8), "card"))
        pages.addWidget(frame(form))
        self.tabs = Tabs("JSON", tr("Form"))
        self.tabs.changed.connect(pages.setCurrentIndex)
        title = row(label(tr("Edit the server") if server else tr("Add a server"), "strong"), STRETCH, self.tabs)
        advice = label(
            tr("Secrets go to the system's keyring. Nothing runs until you approve it."), "caption", wrap=True
        )
        buttons = row(advice, button(tr("Cancel"), lambda: on_done("")), self.save, grow=advice)
        self.setLayout(column(title, pages, self.problem, buttons))
        self.target.textChanged.connect(self._name_pairs)
        self._name_pairs()
        if server:
            self._fill(server.name, server.editable)

    @property
    def _is_remote(self) -> bool:
        return self.target.text().strip().lower().startswith(("http://", "https://"))

    def _name_pairs(self) -> None:
        self._pairs_title.setText(tr("Headers") if self._is_remote else tr("Environment"))
        self.pairs.setPlaceholderText("Authorization: Bearer …" if self._is_remote else tr("NAME=value, one to a line"))

    def _fill(self, name: str, config: ServerConfig) -> None:
        self.json.setPlainText(msgspec.json.format(msgspec.json.encode({"mcpServers": {name: config}})).decode())
        self.name.setText(name)
        self.target.setText(config.line)
        lines = [*map("=".join, config.env.items()), *map(": ".join, config.headers.items())]
        self.pairs.setPlainText("\n".join(lines))

    def _from_form(self) -> dict[str, ServerConfig]:
        separator = ":" if self._is_remote else "="
        pairs = [line.partition(separator) for line in self.pairs.toPlainText().splitlines() if line.strip()]
        if not all(found for _, found, _ in pairs):
            raise QuireError(
                tr(
                    "Each line of {field} needs a name, “{separator}” and a value.",
                    field=self._pairs_title.text(),
                    separator=separator,
                )
            )
        values = {name.strip(): value.strip() for name, _, value in pairs}
        entry = msgspec.to_builtins(self._server.editable) if self._server else {}  # for what the form does not show
        if self._is_remote:
            entry |= {"url": self.target.text(), "headers": values, "command": None, "args": None, "env": None}
        else:
            try:
                command, *args = split_command(self.target.text())
            except ValueError:
                raise QuireError(tr("Give a command, with its quotes closed, or an address.")) from None
            entry |= {"command": command, "args": args, "env": values, "url": None, "headers": None}
        return parse_servers({"mcpServers": {self.name.text(): entry}})

    async def _save(self) -> None:
        self.save.setEnabled(False)
        try:
            if self.tabs.current:
                configs = self._from_form()
            else:
                configs = await asyncio.to_thread(parse_servers, self.json.toPlainText().strip() or "{}")
            if not configs:
                raise QuireError(tr("Paste the JSON from the server's instructions, or use the form."))
            await self._session.engine.mcp.add(configs, replacing=self._server.name if self._server else "")
        except QuireError as error:
            if isValid(self):
                self.problem.say(told(error))
                self.save.setEnabled(True)
        else:
            if isValid(self):  # the dialog may have been closed meanwhile
                self._on_done(next(iter(configs)))


def _text_box(name: str, example: str) -> QPlainTextEdit:
    box = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setFont(theme.font("caption", mono=True))
    return box
