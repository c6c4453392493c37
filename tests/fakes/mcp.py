"""Ways to set up the fake MCP servers and the reference ones, and a keyring."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from agent import Assistant
from agent.messages import Notice, ToolResult
from tests.fakes.server import call, say

MODERN = str(Path(__file__).with_name("mcp_modern.py"))
REFERENCE = Path(os.environ.get("QUIRE_TEST_MCP", "")) / "bin"
needs_reference = pytest.mark.skipif(
    not os.environ.get("QUIRE_TEST_MCP"), reason="needs the reference MCP servers, which .ci/mcp installs"
)


def plain(*quirks, tools=None, args=(), **config):
    script = str(Path(__file__).with_name("mcp_plain.py"))
    options = json.dumps({"quirks": quirks, "tools": tools})
    return {"command": sys.executable, "args": ["-I", "-S", script, options, *args], **config}


@contextmanager
def listening(kind, port=0):
    """The modern server on loopback. Yields its port."""
    with subprocess.Popen([sys.executable, "-P", MODERN, kind, str(port)], stdout=subprocess.PIPE) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.kill()


class Rig:
    """A chat whose scripted model makes the calls that it is told to, all of which are approved."""

    def __init__(self, engine, model, servers=None):
        self.model = model
        agent = Assistant(model.llm, [engine.mcp if servers is None else {"mcpServers": servers}])
        (self.source,), self._own = agent.sources, agent.tools
        self.chat = engine.new_chat(agent)
        self.chat.approve = self._approve
        self.verdict, self.asked, self.events = True, [], []
        self.chat.subscribe(self.events.append)

    @property
    def notices(self):
        return [notice.text for notice in self.chat.turns[-1].all(Notice)]

    async def listed(self):
        """The names in the prompt of a new question, besides the assistant's own."""
        self.model.script(say("Done."))
        await self.chat.send("Hello")
        names = [tool["function"]["name"] for tool in self.model.requests[-1]["tools"]]
        return [name for name in names if name not in self._own]

    async def call(self, tool, /, **arguments):
        self.model.script(call((tool, arguments)), say("Done."))
        (result,) = (await self.chat.send("Go")).all(ToolResult)
        return result

    async def _approve(self, call):
        self.asked.append(call)
        return self.verdict


class SmallKeyring(dict):
    """With Windows' limit on an entry."""

    name = "Small"

    def get_password(self, service, entry):
        return self.get(entry)

    def set_password(self, service, entry, value):
        if len(value.encode("utf-16-le")) > 2560:
            raise OSError(1783)
        self[entry] = value

    def delete_password(self, service, entry):
        del self[entry]

    def __bool__(self):
        return True

    def install(self, monkeypatch):
        monkeypatch.setattr("agent.storage.keys._backend", lambda: self)
        return self
