"""The loop that Qt and asyncio share.

qasync keeps a cancelled timer until it is due. Every wait for a server sets one, often for minutes, so a day of
replies would leave thousands, and Qt looks through them all at each event.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimerEvent
from qasync import QEventLoop

_LONG_SECONDS = 1


def make_loop(app: QCoreApplication) -> asyncio.AbstractEventLoop:
    loop: asyncio.AbstractEventLoop = _Loop(app)
    loop.set_default_executor(ThreadPoolExecutor())  # qasync's own starts ten threads at once
    return loop


class _Loop(QEventLoop):  # type: ignore[misc]
    def __init__(self, app: QCoreApplication) -> None:
        self._clock = _Clock()
        super().__init__(app)

    def run_forever(self) -> Any:
        """As asyncio's own does. qasync leaves a stream that was broken off to be closed where it cannot await."""
        before = sys.get_asyncgen_hooks()
        sys.set_asyncgen_hooks(self._asyncgen_firstiter_hook, self._asyncgen_finalizer_hook)
        try:
            return super().run_forever()
        finally:
            sys.set_asyncgen_hooks(*before)

    def call_later(
        self, delay: float, callback: Callable[..., object], *args: object, context: Context | None = None
    ) -> Any:
        if delay < _LONG_SECONDS:
            return super().call_later(delay, callback, *args, context=context)
        return self._clock.set(_Alarm(callback, args, self, context), delay)

    def close(self) -> None:
        super().close()
        for alarm in list(self._clock.alarms.values()):
            alarm.cancel()


class _Alarm(asyncio.Handle):
    clock: "_Clock"
    timer: int

    def cancel(self) -> None:
        super().cancel()
        self.clock.unset(self)


class _Clock(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.alarms: dict[int, _Alarm] = {}

    def set(self, alarm: _Alarm, seconds: float) -> _Alarm:
        alarm.clock, alarm.timer = self, self.startTimer(round(seconds * 1000))
        self.alarms[alarm.timer] = alarm
        return alarm

    def unset(self, alarm: _Alarm) -> None:
        if self.alarms.get(alarm.timer) is alarm:  # Qt gives a number out again
            self.killTimer(self.alarms.pop(alarm.timer).timer)

    def timerEvent(self, event: QTimerEvent) -> None:
        self.unset(alarm := self.alarms[event.timerId()])
        alarm._run()
