"""What the sandbox's tests share. Run as a module, this builds the image that they use."""

import asyncio
import json
import os
import subprocess

import pytest

from agent import FnCallAgent
from agent.messages import Notice, ToolResult
from agent.sandbox.base import Limits
from agent.sandbox.chat import Sandbox
from agent.sandbox.docker import Docker
from agent.tools.code import CodeInterpreter, PythonExecutor
from tests.fakes.files import write_text
from tests.fakes.server import call, say

# No test may start containers on the engine of the person who runs it, unless they say so.
needs_docker = pytest.mark.skipif(
    not (os.environ.get("QUIRE_TEST_DOCKER") and os.environ.get("DOCKER_HOST")),
    reason="needs a Docker engine: set DOCKER_HOST to one and QUIRE_TEST_DOCKER=1, as .ci/docker does",
)


def docker(*arguments):
    return subprocess.run(["docker", *arguments], capture_output=True, text=True, check=True).stdout


def containers():
    """Those of this test, known by the folder that they mount: other tests run beside it."""
    listed = docker("ps", "--all", "--no-trunc", "--filter", "label=quire", "--format", "{{.Names}} {{.Mounts}}")
    return [line.split()[0] for line in listed.splitlines() if os.environ["QUIRE_HOME"] in line]


def install_programs(monkeypatch, home, **scripts):
    """Make these shell scripts the only container programs there are."""
    for name, script in scripts.items():
        write_text(home / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    monkeypatch.setattr("agent.sandbox.docker.find_program", lambda name: str(home / name) if name in scripts else None)
    monkeypatch.delenv("DOCKER_HOST", raising=False)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home / "run"))


class Coder:
    """A chat in which the scripted model runs whatever code a test gives it."""

    def __init__(self, engine, server, **limits):
        self.agent = FnCallAgent(server.llm, [CodeInterpreter(Limits(**limits)), PythonExecutor(Limits(**limits))])
        self.chat, self._server = engine.new_chat(self.agent), server

    @property
    def container(self):
        return self.chat.workspace.hold(Sandbox, None).container.name

    @property
    def host_config(self):
        return json.loads(docker("inspect", self.container))[0]["HostConfig"]

    @property
    def notices(self):
        return [notice.text for notice in self.chat.turns[-1].all(Notice)]

    async def run(self, code, tool="code_interpreter"):
        return (await self.run_together(code, tool=tool))[0]

    async def run_together(self, *codes, tool="code_interpreter"):
        self._server.script(call(*((tool, {"code": code}) for code in codes)), say("Done."))
        return (await self.chat.send("Go.")).all(ToolResult)

    async def prints(self, code):
        result = await self.run(code)
        assert result.outcome == "ok", result.text
        return result.text


async def build_image():
    await (await Docker.find()).build_image(lambda at, steps: print(f"Sandbox image: step {at} of {steps}", flush=True))


if __name__ == "__main__":
    asyncio.run(build_image())
