"""The version, and the notices of the software that Quire is made with."""

from importlib.metadata import version

from PySide6.QtWidgets import QPlainTextEdit, QWidget

import resources
from desktop import theme
from desktop.dialogs.base import Dialog
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, label, row
from desktop.words import tr


class AboutDialog(Dialog):
    def __init__(self, _session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("About Quire"), 680, 560)
        logo = label()
        logo.setPixmap(theme.logo().pixmap(theme.scaled(48)))
        self.title = label(f"Quire {version('quire')}", "title")
        purpose = label(tr("Drop documents in, ask, and check every answer against the page."), "muted", wrap=True)
        heading = row(logo, column(self.title, purpose, gap=0), gap=12)
        heading.setStretch(1, 1)
        self.notices = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notices.setAccessibleName(tr("Third-party notices"))
        self.notices.setPlainText((resources.ROOT / "notices.txt").read_text(encoding="utf-8"))
        done = button(tr("Done"), self.accept)
        section = label(tr("Third-party notices"), "section")
        self.setLayout(column(heading, section, self.notices, row(STRETCH, done), gap=12, margins=24))
        done.setFocus()
