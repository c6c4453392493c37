"""What the tests of a bad network share.

They keep the real time-outs, and move the loop's clock on while an exchange has stalled. So they are quick, and a
busy computer cannot make a sound exchange time out.
"""

import asyncio
import time
from contextlib import closing

from agent.messages import Notice
from tests.fakes.relay import Relay
from tests.waiting import until

MODEL_SILENCE = 900
_STEPS = 3  # to a limit. Between them a drip gets through, so that a limit on each read alone would never be reached.


class Network:
    def __init__(self, monkeypatch, relays):
        self._relays, self._exits, self._skipped = [], relays, 0
        loop = asyncio.get_running_loop()
        monkeypatch.setattr(loop, "time", lambda: time.monotonic() + self._skipped)

    def before(self, port):
        self._relays.append(relay := self._exits.enter_context(closing(Relay(port))))
        return relay

    async def skip(self, seconds):
        self._skipped += seconds
        for _ in range(50):  # for what a time-out sets off
            await asyncio.sleep(0)

    async def suffer(self, relay, fault, work, *, limit, ready=lambda: True):
        """The result of `work`, or None if it was stopped. No stall may outlast `limit` seconds.

        The clock stands until all else is `ready`.
        """
        relay.fault, task = fault, asyncio.ensure_future(work)
        waited, struck = 0, 0
        while await until(lambda: task.done() or (relay.holding and ready()), 60) and not task.done():
            await asyncio.sleep(0.02)
            if fault.kind == "stop":
                task.cancel()
                await until(task.done)
            elif relay.holding:
                waited, struck = (waited if struck == fault.struck else 0) + 1, fault.struck
                assert waited < _STEPS * 10, f"It hangs: {fault}"
                await self.skip(limit / _STEPS)
        assert fault.struck, fault
        relay.fault = None
        return None if task.cancelled() else task.result()

    async def wait_out(self, work, limit):
        """For work in which no exchange can succeed."""
        task = asyncio.ensure_future(work)
        await until(lambda: task.done() or setattr(self, "_skipped", self._skipped + limit / _STEPS))
        return task.result()

    async def require_no_leak(self):
        await until(lambda: not any(relay.connections for relay in self._relays))
        await until(lambda: asyncio.all_tasks() == {asyncio.current_task()})


def notices(turn):
    return " ".join(it.text for it in turn.all(Notice))


def names_cause_and_mend(message):
    causes = ("broke", "did not answer in time", "Could not reach", "could not be reached")
    return any(it in message for it in causes) and any(it in message for it in ("ry again", "Check "))
