"""The right of the window: the Source and Trace panes, one at a time."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop.actions import Actions
from desktop.panes.selection_bar import SelectionBar
from desktop.panes.source import SourcePane
from desktop.panes.trace import TracePane
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, column, frame, icon_button, row
from desktop.widgets.tabs import Tabs
from desktop.words import tr


class SidePanel(QWidget):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self.source, self.trace = SourcePane(session, actions), TracePane(session)
        self.selection_bar = SelectionBar(session, self.source)
        self.tabs = Tabs(tr("Source"), tr("Trace"))
        pages = QStackedWidget()
        pages.addWidget(self.source)
        pages.addWidget(self.trace)
        self.tabs.changed.connect(pages.setCurrentIndex)
        close = icon_button("close", tr("Close the side panel"), actions["side_panel"].trigger)
        bar = frame(row(self.tabs, STRETCH, close, margins=(8, 0, 8, 0)), "bar")
        bar.setFixedHeight(48)
        self.setLayout(column(bar, pages, gap=0))
        self.setMinimumWidth(320)
