"""The real window on the real engine, and a person's gestures. A Qt warning fails the test."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl, qInstallMessageHandler
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from agent import Engine
from agent.storage.settings import Server
from desktop.app import make_application, open_window
from desktop.loop import make_loop
from desktop.plain_imports import remove_import_hook
from tests.waiting import until

os.environ["LANGUAGE"] = "en"  # whatever the machine's is. A test asks for another in the settings
remove_import_hook()
_PLATFORM_NOISE = ("This plugin does not support", "XDG_RUNTIME_DIR")


def application():
    return QApplication.instance() or make_application()


def qt_loop():
    """After a test's last line, qasync runs one more round with no loop set, in which unfinished work would fail."""
    loop = make_loop(application())
    run_forever, run_until_complete = loop.run_forever, loop.run_until_complete

    def stay_set():
        run_forever()
        asyncio._set_running_loop(loop)

    def run_and_unset(future):
        try:
            return run_until_complete(future)
        finally:
            asyncio._set_running_loop(None)

    loop.run_forever, loop.run_until_complete = stay_set, run_and_unset
    return loop


class User:
    def __init__(self, window):
        self.window = window
        self.session = window.session

    @property
    def turn(self):
        return self.window.chat.transcript.views[-1]

    @property
    def reply(self):
        return list(self.turn.replies.values())[-1]

    def click(self, widget, point=None):
        assert widget.isVisible()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point or widget.rect().center())

    def click_row(self, view, item):
        self.click(view.viewport(), view.visualItemRect(item).center())

    def click_text(self, view, text):
        found = view.document().find(text)
        assert not found.isNull()
        found.setPosition(found.selectionStart() + 1)
        self.click(view.viewport(), view.cursorRect(found).center() + QPoint(1, 0))

    def press(self, keys):
        QTest.keySequence(self.window, keys)

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        point = self.window.rect().center()
        gesture = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window.windowHandle(), QDragEnterEvent(QPointF(point), *gesture))
        QApplication.sendEvent(self.window.windowHandle(), QDropEvent(QPointF(point), *gesture))

    async def attach(self, *paths):
        self.drop(*paths)
        await until(lambda: self.session.chat.files.all and not self.session.chat.files.busy)

    async def send(self, question):
        box, turns = self.window.chat.composer.box, len(self.session.chat.turns)
        box.insertPlainText(question)
        QTest.keyClick(box, Qt.Key.Key_Return)
        await until(lambda: len(self.session.chat.turns) > turns)

    async def ask(self, question):
        await self.send(question)
        await self.answered()

    async def answered(self):
        await until(lambda: not self.session.chat.busy)
        await asyncio.sleep(0.05)  # for the layout to settle


@asynccontextmanager
async def launch(server=None):
    async with Engine() as engine:
        if server:
            await engine.choose_model(Server(server.url, ("qwen3-8b",)), "qwen3-8b")
        window = await open_window(application(), engine)
        window.activateWindow()
        await until(window.isActiveWindow)
        try:
            yield User(window)
        finally:
            window.close()
            await window.finished()
    window.deleteLater()


@pytest.fixture
def strict_qt(monkeypatch, caplog):
    trouble = []
    monkeypatch.setattr(sys, "excepthook", lambda *error: trouble.append(error))
    previous = qInstallMessageHandler(lambda _kind, _context, text: trouble.append(text))
    yield
    qInstallMessageHandler(previous)
    assert not [it for it in trouble if not any(noise in str(it) for noise in _PLATFORM_NOISE)]
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
async def user(server, strict_qt):
    async with launch(server) as user:
        yield user


@pytest.fixture
async def newcomer(strict_qt):
    """Someone who has set up no model."""
    async with launch() as user:
        yield user
