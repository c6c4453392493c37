"""What keeps a window quick and small through a long day."""

import asyncio
import gc
import weakref

from PySide6.QtCore import QEvent, QObject

from desktop import garbage
from tests.waiting import until


async def test_a_cancelled_timer_is_let_go_at_once_and_another_still_fires():
    loop, fired = asyncio.get_running_loop(), []
    cancelled = loop.call_later(900, fired.append, "cancelled")
    cancelled.cancel()
    loop.call_later(1, fired.append, "due")
    cancelled.cancel()
    cancelled = weakref.ref(cancelled)
    assert cancelled() is None
    assert await until(lambda: fired) == ["due"]


async def test_what_outlived_one_pause_is_collected_at_the_next():
    class Ring:
        pass

    ring = Ring()
    ring.itself, alive = ring, weakref.ref(ring)
    try:
        garbage.give_back()
        del ring
        garbage.give_back()
    finally:
        gc.unfreeze()
    assert alive() is None


async def test_the_last_of_many_quick_changes_is_painted(newcomer):
    box, painted = newcomer.window.chat.composer.box, []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.append(box.toPlainText())
            return False

    box.viewport().installEventFilter(Watcher(box))
    box.setCursorWidth(0)
    for letter in "abcdefghij":
        box.insertPlainText(letter)
        await asyncio.sleep(0.001)
    await until(lambda: "abcdefghij" in painted)


async def test_a_chat_that_goes_on_keeps_widgets_for_its_last_turns_only(user):
    transcript = user.window.chat.transcript
    for n in range(20):
        await user.ask(f"Question {n}")
    assert len(transcript.views) < 20 and user.turn.turn.question == "Question 19"
    bar = transcript.verticalScrollBar()
    await until(lambda: bar.triggerAction(bar.SliderAction.SliderToMinimum) or len(transcript.views) == 20)
    assert [view.turn for view in transcript.views] == user.session.chat.turns
