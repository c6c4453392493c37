"""Choosing a model: one that Quire runs itself, or one on a server."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from agent.models.endpoint import BUILT_IN
from desktop.dialogs.base import Dialog
from desktop.dialogs.built_in_list import BuiltInList
from desktop.dialogs.server_form import ServerForm
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, column, label, row
from desktop.widgets.tabs import Tabs
from desktop.words import tr


class ModelSetup(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Set up a model"), 620, 448)
        self.built_in, self.server = BuiltInList(session, self), ServerForm(session, self)
        self.tabs = Tabs(tr("Built in"), tr("On a server"))
        pages = QStackedWidget()
        pages.addWidget(self.built_in)
        pages.addWidget(self.server)
        self.tabs.changed.connect(pages.setCurrentIndex)
        self.tabs.choose(int(session.engine.settings.server_url not in ("", BUILT_IN)))
        self.setLayout(column(row(label(tr("Set up a model"), "title"), STRETCH, self.tabs), pages, gap=12, margins=24))
        self.tabs.buttons[self.tabs.current].setFocus()
