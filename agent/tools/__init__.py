"""What a model can call."""

from agent.tools.base import BaseTool, ToolSource, create_tool, register_tool

__all__ = ["BaseTool", "ToolSource", "create_tool", "register_tool"]
