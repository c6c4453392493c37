"""Tells of an unexpected error, with a report that is safe to pass on."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop.crashes import log_file
from desktop.dialogs.base import Dialog
from desktop.widgets.basics import STRETCH, button, column, label, row
from desktop.words import tr


class CrashDialog(Dialog):
    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, "Quire", 620, 420)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(tr("Error report"))
        self.report.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        advice = tr(
            "If something no longer works, quit Quire and start it again. This report names only places in the "
            "program. It holds no keys, no file names and no text from your documents or chats."
        )
        self.copy = button(
            tr("Copy the report"), lambda: QGuiApplication.clipboard().setText(self.report.toPlainText())
        )
        show_log = button(tr("Open the log"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_file())))
        close = button(tr("Close"), self.accept, "primary")
        self.setLayout(
            column(
                label(tr("Quire ran into an unexpected error"), "title"),
                label(advice, "muted", wrap=True),
                self.report,
                row(self.copy, show_log, STRETCH, close),
                gap=12,
                margins=24,
            )
        )
        close.setFocus()
