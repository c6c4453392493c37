"""What all of Quire's dialogs share."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from desktop import theme
from desktop.widgets.focus import step_stop


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str, width: int, height: int) -> None:
        """The size grows with the text, up to that of the window behind it."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = parent.size() if parent else self.screen().availableSize()
        self.resize(QSize(theme.scaled(width), theme.scaled(height)).boundedTo(room))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_stop(self, forward) or super().focusNextPrevChild(forward)
