"""Remembers the size of the window and of its panes. They belong to this screen, so they are not among the settings."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget


class Geometry:
    def __init__(self, window: QWidget, panes: QSplitter, file: Path) -> None:
        self._window, self._panes = window, panes
        self._stored = QSettings(str(file), QSettings.Format.IniFormat, window)
        if isinstance(saved := self._stored.value("window"), QByteArray):
            window.restoreGeometry(saved)  # which moves it to a screen that is still there
        self._sidebar = self._number("sidebar", 248)
        self._side_percent = min(self._number("side_percent", 48), 90)
        panes.setSizes([self._sidebar, window.width() - self._sidebar - panes.handleWidth()])
        panes.splitterMoved.connect(self._on_dragged)

    def fit_side_panel(self) -> None:
        rest = self._panes.width() - self._sidebar - 2 * self._panes.handleWidth()
        side = rest * self._side_percent // 100
        self._panes.setSizes([self._sidebar, rest - side, side])

    def save(self) -> None:
        self._stored.setValue("window", self._window.saveGeometry())
        self._stored.setValue("sidebar", self._sidebar)
        self._stored.setValue("side_percent", self._side_percent)
        with suppress(OSError):
            Path(self._stored.fileName()).touch(0o600)  # Qt keeps a file's mode, but makes a new one by the umask
        self._stored.sync()

    def _on_dragged(self) -> None:
        """Only what the user chose is kept, not what a narrow window forced."""
        self._sidebar, chat, side = [*self._panes.sizes(), 0][:3]
        if side:
            self._side_percent = round(100 * side / (chat + side))

    def _number(self, name: str, default: int) -> int:
        text = str(self._stored.value(name))
        return int(text) if text.isdecimal() and len(text) < 5 else default
