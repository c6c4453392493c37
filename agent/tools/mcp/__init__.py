"""MCP servers as a source of tools.

The SDK takes over a second to import. `connection` and what only it imports use it, and load when a server starts.
"""

from agent.tools.mcp.saved import SavedServers
from agent.tools.mcp.servers import McpServers

__all__ = ["McpServers", "SavedServers"]
