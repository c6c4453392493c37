"""`Agent` replies, `FnCallAgent` adds the tool loop, and `Assistant` adds documents."""

from agent.agents.assistant import Assistant
from agent.agents.base import Agent
from agent.agents.fncall import FnCallAgent

__all__ = ["Agent", "Assistant", "FnCallAgent"]
