"""The icon in the system's tray, on desktops that have one."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from desktop import theme
from desktop.actions import Actions
from desktop.words import tr


class Tray(QObject):
    def __init__(self, parent: QObject, actions: Actions, show_chat: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._actions, self._show_chat = actions, show_chat
        self._announced = ""
        self.icon: QSystemTrayIcon | None = None
        self.appear()

    def appear(self) -> bool:
        """Whether there is a tray to appear in. At login it may come later than Quire does."""
        if not QSystemTrayIcon.isSystemTrayAvailable():
            return False
        if not self.icon:
            self._menu = QMenu()
            self._menu.addAction(tr("Open Quire")).triggered.connect(lambda: self._show_chat(""))
            self._menu.addAction(self._actions["quick_ask"])
            self._menu.addSeparator()
            self._menu.addAction(self._actions["quit"])
            self.icon = QSystemTrayIcon(theme.logo(), self)
            self.icon.setToolTip("Quire")
            self.icon.setContextMenu(self._menu)
            self.icon.activated.connect(self._on_activated)
            self.icon.messageClicked.connect(lambda: self._show_chat(self._announced))
            self.icon.show()
        return True

    def notify(self, chat_id: str, sentence: str) -> None:
        """Not with the chat's title: the system keeps notifications, and shows them on a locked screen."""
        if self.appear() and self.icon:
            self._announced = chat_id
            self.icon.showMessage("Quire", sentence, theme.logo())

    def remove(self) -> None:
        if self.icon:
            self.icon.hide()

    def _on_activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._show_chat("")
