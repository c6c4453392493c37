"""Starts the window on one loop that Qt and asyncio share, and shuts it down in order."""

import asyncio
import signal
import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from agent.engine import Engine
from agent.errors import QuireError
from desktop import crashes, theme, words
from desktop.garbage import Collector
from desktop.instance import QUICK, Instance
from desktop.loop import make_loop
from desktop.state.mcp import start_servers
from desktop.state.session import Session
from desktop.window import MainWindow

if TYPE_CHECKING:
    from desktop.dialogs.crash import CrashDialog

_SETTLING_SECONDS = 0.03  # for the first keys and the list of chats, before what nobody needs yet


class Application(QApplication):
    file_opened = Signal(str)
    """macOS starts no second process: it tells the first."""
    failed = Signal(str)
    """A report, from any thread."""
    crash_dialog: "CrashDialog | None" = None

    def show_failure(self, report: str) -> "CrashDialog":
        from desktop.dialogs.crash import CrashDialog

        if not (self.crash_dialog and isValid(self.crash_dialog) and self.crash_dialog.isVisible()):
            self.crash_dialog = CrashDialog(self.activeWindow())
        self.crash_dialog.report.insertPlainText(report)
        self.crash_dialog.open()
        return self.crash_dialog

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FileOpen and isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(event.file())
        return super().event(event)


def run(arguments: list[str], instance: Instance) -> None:
    app = make_application()
    with crashes.caught(app.failed.emit):
        try:
            with asyncio.Runner(loop_factory=lambda: make_loop(app)) as runner:
                runner.run(_serve(app, arguments, instance))
        except QuireError as error:  # someone who double-clicked sees no standard error
            from PySide6.QtWidgets import QMessageBox

            from desktop.engine_words import told

            box = QMessageBox(QMessageBox.Icon.Warning, "Quire", told(error), textFormat=Qt.TextFormat.PlainText)
            box.exec()
            raise
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            app.show_failure("").finished.connect(lambda: app.exit())
            app.exec()
            sys.exit(1)


def make_application() -> Application:
    app = Application(["quire"])
    app.setApplicationName("Quire")
    app.setDesktopFileName("zone.quire.Quire")  # Wayland finds the icon by it
    app.setWindowIcon(theme.logo())
    app.failed.connect(app.show_failure, Qt.ConnectionType.QueuedConnection)
    app.setQuitOnLastWindowClosed(False)  # that would stop the loop before history is written
    Collector(app)
    return app


async def open_window(
    app: Application, engine: Engine, arguments: list[str] | None = None, instance: Instance | None = None
) -> MainWindow:
    arguments = list(arguments or ())
    app.file_opened.connect(keep_for_later := lambda path: arguments.append(path))
    words.speak(engine.settings.language)
    theme.apply(app, engine.settings.theme, engine.settings.text_size)
    theme.prefer_chinese(app, words.language() == "zh_CN")
    window = MainWindow(app, Session(engine))
    if QUICK not in arguments:
        window.show()
        await _first_paint(window)
        await asyncio.sleep(0 if arguments else _SETTLING_SECONDS)

    from desktop.frames import FramePacer
    from desktop.shell import Shell
    from desktop.warming import Warming

    FramePacer(window)
    Warming(window)
    shell = Shell(app, window, instance)
    app.file_opened.disconnect(keep_for_later)
    app.file_opened.connect(shell.open_file)
    if arguments:
        shell.launched(arguments)
    window.session.spawn(start_servers(engine))
    return window


async def _first_paint(window: QWidget) -> None:
    """Or half a second, for a window that opens out of sight."""
    for _ in range(50):
        await asyncio.sleep(0.01)
        if window.windowHandle().isExposed():
            return


async def _serve(app: Application, arguments: list[str], instance: Instance) -> None:
    async with Engine() as engine:
        window = await open_window(app, engine, arguments, instance)
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, window.close)
        await window.finished()
