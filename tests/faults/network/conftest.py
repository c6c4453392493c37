from contextlib import ExitStack

import pytest

from agent.models import chat_model
from agent.web import scholar
from tests.faults.network.rig import Network


@pytest.fixture(autouse=True)
async def network(monkeypatch):
    """It outlasts the engine, which must leave no task and no connection behind."""
    monkeypatch.setattr(chat_model, "_WAITS", (0, 0))
    for pace in (scholar.CROSSREF_PACE, scholar.ARXIV_PACE):  # no later test may wait for a time on the moved clock
        monkeypatch.setattr(pace, "_last", float("-inf"))
    with ExitStack() as relays:
        yield (network := Network(monkeypatch, relays))
        await network.require_no_leak()
