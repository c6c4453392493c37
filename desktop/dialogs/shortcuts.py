"""The list of keyboard shortcuts, from the table of actions."""

import re

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from desktop.actions import COMMANDS, Actions
from desktop.dialogs.base import Dialog
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, Item, button, column, label, row, scrolling
from desktop.words import phrase, tr

_EVERYWHERE = (
    (phrase("Send"), "Return"),
    (phrase("New line"), "Shift+Return"),
    (phrase("Next control or citation"), "Tab"),
    (phrase("Open a citation or a file"), "Return"),
    (phrase("Remove a file"), "Del"),
)


class ShortcutsDialog(Dialog):
    def __init__(self, _session: Session, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Keyboard shortcuts"), 680, 680)
        groups = {tr("Basics"): [(tr(text), QKeySequence(keys)) for text, keys in _EVERYWHERE]}
        for command in COMMANDS:
            if command.keys:
                action, menu = actions[command.name], re.sub(r"\(&.\)|&", "", tr(command.menu))
                groups.setdefault(menu, []).append((action.iconText().removesuffix("…"), action.shortcut()))
        halves: tuple[list[Item], list[Item]] = [], []
        for menu, shortcuts in groups.items():
            half = min(halves, key=len)
            half += [label(menu, "section"), *(_line(*it) for it in shortcuts), 12]
        both = row(*(column(*half, STRETCH, gap=4) for half in halves), gap=32, margins=(0, 0, 12, 0))
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        page = scrolling(both, tr("Keyboard shortcuts"))
        done = button(tr("Done"), self.accept)
        self.setLayout(column(label(tr("Keyboard shortcuts"), "title"), page, row(STRETCH, done), gap=12, margins=24))
        done.setFocus()


def _line(text: str, keys: QKeySequence) -> Item:
    line = row(label(text, wrap=True), label(keys.toString(QKeySequence.SequenceFormat.NativeText), "keys"))
    line.setStretch(0, 1)
    return line
