"""What surrounds the main window: later launches, the tray, the quick-ask window, and getting about by keyboard.

None of it is needed for the first paint, so it is made just after.
"""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QFileSystemWatcher, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from desktop import theme
from desktop.instance import QUICK, Instance
from desktop.tray import Tray
from desktop.widgets import focus
from desktop.widgets.toast import Toast
from desktop.window import MainWindow

if TYPE_CHECKING:
    from desktop.quick_ask import QuickAsk


class Shell(QObject):
    def __init__(self, app: QApplication, window: MainWindow, instance: Instance | None) -> None:
        super().__init__(window)
        self._app, self._window, self._session = app, window, window.session
        self._instance = instance
        self._quitting = False
        self.quick: QuickAsk | None = None
        self.toast = Toast(window.chat)
        self.tray = Tray(self, window.commands, self.show_chat)
        self._tray_watch = QTimer(self, interval=3_000)
        self._tray_watch.timeout.connect(self._stay_in_sight)
        app.focusChanged.connect(focus.Ring(self).follow)
        window.installEventFilter(self)
        self._session.needs_attention.connect(self._notify)
        self._bind_commands()
        if instance:
            QFileSystemWatcher([str(instance.inbox)], self).directoryChanged.connect(self._take_launches)
            QTimer.singleShot(0, self, self._take_launches)

    def launched(self, arguments: list[str]) -> None:
        """Do what `quire ARGUMENTS` asks. Files that come from outside do not join a conversation under way."""
        paths = [it for it in arguments if it != QUICK]
        if QUICK in arguments:
            self._ask_quickly(paths)
            return
        if paths:
            if self._session.chat.turns:
                self._session.new_chat()
            self._session.chat.attach(paths)
        self.show_chat()

    def open_file(self, path: str) -> None:
        if not self._quitting:
            self.launched([path])

    def show_chat(self, chat_id: str = "") -> None:
        """Bring the main window forward, with that chat if one is named."""
        if any(chat.id == chat_id for chat in self._session.chats):
            self._session.open_chat(chat_id)
        _bring_forward(self._window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close:
            return False
        if event.spontaneous() and self._lives_in_tray():  # the close button, as opposed to Quit
            event.ignore()
            self._window.hide()
            self._tray_watch.start()
            return True
        self._quitting = True  # a launch from now on waits, and opens a window of its own
        self._tray_watch.stop()
        self.tray.remove()
        if self.quick:
            self.quick.hide()
        return False

    def _bind_commands(self) -> None:
        handlers: dict[str, Callable[[], object]] = {
            "quick_ask": partial(self._ask_quickly, []),
            "settings": partial(self._open, "settings:SettingsDialog"),
            "palette": partial(self._open, "palette:Palette"),
            "switch_model": partial(self._open, "palette:ModelPalette"),
            "shortcuts": partial(self._open, "shortcuts:ShortcutsDialog"),
            "next_chat": partial(self._step_chat, 1),
            "previous_chat": partial(self._step_chat, -1),
            "next_pane": partial(self._step_pane, 1),
            "previous_pane": partial(self._step_pane, -1),
            "larger_text": partial(self._step_text_size, 1),
            "smaller_text": partial(self._step_text_size, -1),
        }
        for name, handler in handlers.items():
            self._window.commands[name].triggered.connect(lambda *_, handler=handler: handler())

    def _open(self, name: str) -> None:
        resolve_name(f"desktop.dialogs.{name}")(self._session, self._window, self._window.commands).open()

    def _step_chat(self, step: int) -> None:
        ids = [chat.id for chat in self._session.chats]
        at = (ids.index(self._session.chat.id) if self._session.chat.id in ids else -1) + step
        if 0 <= at < len(ids):
            self._session.open_chat(ids[at])

    def _step_pane(self, step: int) -> None:
        window, chat = self._window, self._window.chat
        side = [window.side_panel] if window.commands["side_panel"].isChecked() else []
        focus.step_pane([window.chat_list, window.files, chat.welcome, chat.transcript, chat.composer, *side], step)

    def _step_text_size(self, step: int) -> None:
        sizes = theme.TEXT_SIZES[::step]
        size = next((it for it in sizes if (it - theme.scaled(100)) * step > 0), sizes[-1])
        theme.apply(self._app, text_size=size)
        self._session.change_settings(text_size=size)

    def _take_launches(self) -> None:
        for arguments in self._instance.take() if self._instance and not self._quitting else ():
            self.launched(arguments)

    def _ask_quickly(self, paths: list[str]) -> None:
        from desktop.quick_ask import QuickAsk

        if not self.quick:
            self.quick = QuickAsk(self._session)
            self.quick.continued.connect(self.show_chat)
            self.quick.dismissed.connect(self._on_quick_dismissed)
            self._window.destroyed.connect(self.quick.deleteLater)
        self.quick.begin(paths)
        _bring_forward(self.quick)

    def _on_quick_dismissed(self) -> None:
        if self._window.isVisible() or self._quitting:
            return
        if self._lives_in_tray():
            self._tray_watch.start()
        else:
            self._window.close()

    def _lives_in_tray(self) -> bool:
        return self._session.engine.settings.stay_in_tray and self.tray.appear()

    def _stay_in_sight(self) -> None:
        """The tray can go away, and Quire must not run on with no way to reach it."""
        if self._window.isVisible():
            self._tray_watch.stop()
        elif not self._lives_in_tray():
            self._window.show()

    def _notify(self, chat_id: str, sentence: str) -> None:
        window, quick = self._window, self.quick
        if quick and quick.isActiveWindow() and quick.chat_id == chat_id:
            self._session.mark_seen(chat_id)
        elif not window.isActiveWindow():
            self.tray.notify(chat_id, sentence)
            self._app.alert(quick if quick and quick.isVisible() and quick.chat_id == chat_id else window)
        elif chat_id != self._session.chat.id:
            self.toast.announce(sentence, partial(self.show_chat, chat_id))


def _bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
