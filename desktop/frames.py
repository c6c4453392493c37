"""Paints a window no more often than a fast screen can show it.

Qt paints after every event that changes something. A turn begins with dozens, and would wait for each painting.
"""

import time

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

_REST_SECONDS = 0.012


class FramePacer(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._next_frame = 0.0
        self._later = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._later.timeout.connect(lambda: QCoreApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest)))
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        if (wait := self._next_frame - time.monotonic()) > 0.001:
            self._later.start(round(wait * 1000))
            return True
        self._next_frame = time.monotonic() + _REST_SECONDS
        return False
