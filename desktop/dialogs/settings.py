"""The few choices that hold for all of Quire. Each but the language applies as it is made."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFrame, QSystemTrayIcon, QWidget

from desktop import theme
from desktop.actions import Actions
from desktop.dialogs.base import Dialog
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, frame, label, row, scrolling
from desktop.words import LANGUAGES, phrase, tr

_BUDGETS = (2_000, 4_000, 8_000, 16_000, 32_000)
_LINKS = {"set_up_model": phrase("Models…"), "tools": phrase("Tools…"), "libraries": phrase("Libraries…")}


class SettingsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, tr("Settings"), 600, 500)
        self._session, self._actions, settings = session, actions, session.engine.settings

        languages = {"system": tr("Like the system")} | LANGUAGES
        self.language = _choice(languages, settings.language, lambda code: session.change_settings(language=code))
        themes = {"system": tr("Like the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.theme = _choice(themes, settings.theme, lambda name: actions[f"theme_{name}"].trigger())
        sizes = {size: f"{size}%" for size in sorted({*theme.TEXT_SIZES, settings.text_size})}
        self.text_size = _choice(sizes, settings.text_size, self._resize_text)
        budgets = {it: tr("{tokens:,} tokens", tokens=it) for it in sorted({*_BUDGETS, settings.budget or _BUDGETS[0]})}
        self.budget = _choice(
            {0: tr("Automatic")} | budgets, settings.budget or 0, lambda it: session.change_settings(budget=it or None)
        )
        has_tray = QSystemTrayIcon.isSystemTrayAvailable()
        self.tray = QCheckBox()
        self.tray.setChecked(settings.stay_in_tray and has_tray)
        self.tray.setEnabled(has_tray)
        self.tray.toggled.connect(lambda on: session.change_settings(stay_in_tray=on))
        self.links = {name: button(tr(text), partial(self._go_to, name)) for name, text in _LINKS.items()}

        about_tray = (
            tr("Closing the window leaves Quire running, so that answers finish and quick ask opens at once.")
            if has_tray
            else tr("This desktop has no tray, so closing the window quits.")
        )
        about_budget = tr("How much of your files goes with a question. More finds more, but is slower and costs more.")
        rows = (
            _setting(tr("Theme"), tr("Quire can turn light and dark with your desktop."), self.theme),
            _setting(tr("Text size"), tr("For the whole window. A document has its own zoom."), self.text_size),
            _setting(
                tr("Language"), tr("It changes when Quire next starts. You can ask in any language."), self.language
            ),
            _setting(tr("Keep in the tray"), about_tray, self.tray),
            _setting(tr("Passage budget"), about_budget, self.budget),
        )
        page = scrolling(column(*rows, STRETCH, gap=0), tr("Settings"))
        buttons = row(*self.links.values(), STRETCH, button(tr("Done"), self.accept, "primary"))
        self.setLayout(column(label(tr("Settings"), "title"), page, buttons, gap=12, margins=24))
        self.theme.setFocus()

    def _resize_text(self, percent: int) -> None:
        if isinstance(app := QApplication.instance(), QApplication):
            theme.apply(app, text_size=percent)
        self._session.change_settings(text_size=percent)

    def _go_to(self, command: str) -> None:
        self.accept()
        self._actions[command].trigger()


def _choice(options: Mapping[Any, str], current: object, on_chosen: Callable[[Any], object]) -> QComboBox:
    box = QComboBox()
    for value, text in options.items():
        box.addItem(text, value)
    box.setCurrentIndex(box.findData(current))
    box.setMinimumContentsLength(12)
    box.currentIndexChanged.connect(lambda: on_chosen(box.currentData()))
    return box


def _setting(name: str, explanation: str, control: QWidget) -> QFrame:
    control.setAccessibleName(name)
    control.setAccessibleDescription(explanation)
    title = label(name, "strong")
    title.setBuddy(control)
    line = row(column(title, label(explanation, "muted", wrap=True), gap=2), control, gap=24, margins=(0, 12, 4, 12))
    line.setStretch(0, 1)
    return frame(line, "top-rule")
