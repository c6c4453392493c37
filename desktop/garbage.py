"""Keeps Python's cycle collector on the window's thread, and gives memory back when the user pauses.

Left alone it runs in whichever thread allocates next, and Qt crashes when its objects die in another.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_YOUNG_OBJECTS = 2_000
_COLLECTIONS_PER_GENERATION = 10


class Collector(QObject):
    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        gc.disable()
        self._at_pause = QTimer(self, singleShot=True, interval=10_000)
        self._at_pause.timeout.connect(give_back)
        tick = QTimer(self, interval=500)
        tick.timeout.connect(self._collect)
        tick.start()

    def _collect(self) -> None:
        young, middle, old = gc.get_count()
        if young > _YOUNG_OBJECTS:
            gc.collect(2 if old >= _COLLECTIONS_PER_GENERATION else 1 if middle >= _COLLECTIONS_PER_GENERATION else 0)
            self._at_pause.start()


def give_back() -> None:
    """What survives is frozen until the next pause, so that collections during work stay short."""
    import psutil

    gc.unfreeze()
    gc.collect()
    gc.freeze()
    if hasattr(psutil, "heap_trim"):  # not every C library can
        psutil.heap_trim()
