"""What the model can do besides reading: code, MCP servers, the user's own tools, and what each is allowed."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop.dialogs.base import Dialog
from desktop.dialogs.code_page import CodePage
from desktop.dialogs.grants_page import GrantsPage
from desktop.dialogs.mcp_page import McpPage
from desktop.dialogs.own_tools_page import OwnToolsPage
from desktop.dialogs.pictures_page import PicturesPage
from desktop.dialogs.web_page import WebPage
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, column, icon_button, label, row, scrolling
from desktop.widgets.tabs import Tabs
from desktop.words import phrase, tr


class ToolsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, page: str = "") -> None:
        super().__init__(parent, tr("Tools"), 768, 620)
        self.pages: dict[str, QWidget] = {
            phrase("Code"): CodePage(session),
            phrase("Web"): WebPage(session),
            phrase("Pictures"): PicturesPage(session),
            phrase("MCP servers"): McpPage(session),
            phrase("Your own"): OwnToolsPage(session),
            phrase("Permissions"): GrantsPage(session),
        }
        self.tabs, stack = Tabs(*map(tr, self.pages)), QStackedWidget()
        for widget in self.pages.values():
            is_form = isinstance(widget, CodePage | WebPage | PicturesPage)  # which large text makes too tall
            stack.addWidget(scrolling(column(widget, margins=(0, 0, 4, 0))) if is_form else widget)
        self.tabs.changed.connect(stack.setCurrentIndex)
        self.tabs.choose(list(self.pages).index(page) if page else 0)
        heading = row(label(tr("Tools"), "title"), STRETCH, self.tabs, icon_button("close", tr("Close"), self.accept))
        self.setLayout(column(heading, stack, gap=12, margins=24))
        self.tabs.buttons[self.tabs.current].setFocus()
