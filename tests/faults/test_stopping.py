"""Stop, at its worst moment."""

import asyncio
import threading
import time

from agent.messages import Notice
from tests.waiting import until


async def test_a_stop_is_not_lost_while_the_connection_is_being_made(chat, server):
    server.script({"deltas": [{"content": "So far"}, threading.Event()]})
    sending, deadline = asyncio.create_task(chat.send("Go on for ever")), time.monotonic() + 20
    while not chat.busy or not chat._task.cancelling():  # the HTTP client's own doing, for one round of the loop
        assert time.monotonic() < deadline
        await asyncio.sleep(0)
    chat.stop()
    await until(sending.done, 5)
    assert [it.text for it in chat.turns[-1].all(Notice)] == ["Stopped."]
