"""A row of buttons of which one is chosen."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop.widgets.basics import button, row


class Tabs(QWidget):
    changed = Signal(int)

    def __init__(self, *names: str) -> None:
        super().__init__()
        self.current = 0
        self.buttons = [button(name, partial(self.choose, at), "quiet") for at, name in enumerate(names)]
        for tab in self.buttons:
            tab.setCheckable(True)
            tab.setAutoExclusive(True)
        self.buttons[0].setChecked(True)
        self.setLayout(row(*self.buttons, gap=4))

    def choose(self, index: int) -> None:
        self.current = index
        self.buttons[index].setChecked(True)
        if self.window().focusWidget() in self.buttons:
            self.buttons[index].setFocus()
        self.changed.emit(index)

    def rename(self, *names: str) -> None:
        for tab, name in zip(self.buttons, names, strict=True):
            tab.setText(name)
