"""Quire's engine: asyncio, no Qt. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.agents import Agent, Assistant, FnCallAgent
    from agent.conversation import Conversation
    from agent.engine import Engine
    from agent.tools import BaseTool, register_tool

__all__ = ["Agent", "Assistant", "BaseTool", "Conversation", "Engine", "FnCallAgent", "register_tool"]

_HOMES = {
    "Agent": "agents",
    "Assistant": "agents",
    "FnCallAgent": "agents",
    "Conversation": "conversation",
    "Engine": "engine",
    "BaseTool": "tools",
    "register_tool": "tools",
}


def __getattr__(name: str) -> object:
    # On demand, so that a worker process loads its reader and not the whole engine.
    if name not in _HOMES:
        raise AttributeError(f"module 'agent' has no attribute {name!r}")
    return getattr(import_module(f"agent.{_HOMES[name]}"), name)
