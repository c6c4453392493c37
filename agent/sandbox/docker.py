"""Finding a container engine, and building the image. Docker and Podman are driven through their own commands."""

import asyncio
import hashlib
import os
import re
import subprocess
from asyncio.subprocess import DEVNULL, PIPE, STDOUT, Process
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import resources
from agent.environment import PROXIES, inherited
from agent.programs import find_program, path_for
from agent.sandbox.base import SandboxError
from agent.text import one_line

HOW_TO_GET = "Install Docker Desktop from docker.com, or Podman from podman.io, and start it."
_SOURCE = resources.ROOT / "sandbox"
_ANSWER_SECONDS = 15
_QUIET_SECONDS = 15
_OTHER_SOCKETS = (
    "$HOME/.docker/run/docker.sock",  # Docker Desktop on macOS
    "$HOME/.docker/desktop/docker.sock",  # and on Linux
    "$XDG_RUNTIME_DIR/docker.sock",  # rootless
    "$HOME/.colima/default/docker.sock",
)
_VARIABLES = r"(DOCKER|CONTAINERS?|PODMAN|BUILD(AH|KIT|X))_\w+|REGISTRY_AUTH_FILE|SSH_AUTH_SOCK|DBUS_SESSION_\w+"
_STEP = re.compile(r"(?:step |#\d+ \[ ?)(\d+)/(\d+)", re.IGNORECASE)  # Podman and old Docker, or BuildKit


@cache
def image_name() -> str:
    """It changes with what goes into the image, so an update of Quire builds again, mostly from the cache."""
    sources = b"".join((_SOURCE / name).read_bytes() for name in ("Dockerfile", "driver.py", "inputs.py", "kernel.py"))
    return f"quire-sandbox:{hashlib.sha256(sources).hexdigest()[:12]}"


class Docker(NamedTuple):
    name: str
    command: tuple[str, ...]
    path: str
    """The PATH to run it with."""

    @staticmethod
    async def find() -> "Docker":
        """The first engine that answers. Raises a `SandboxError` that says how to get one."""
        candidates = await asyncio.to_thread(_candidates)
        complaints = []
        for docker in candidates:
            works, said = await docker.ask("version")
            if works:
                return docker
            complaints.append(said)
        if not candidates:
            raise SandboxError(f"Running code needs Docker or Podman, and neither is installed. {HOW_TO_GET}")
        if "permission denied" in complaints[0].lower():
            raise SandboxError("Docker refuses your account. Join the docker group, or set up rootless Docker.")
        name = candidates[0].name
        raise SandboxError(f"Running code needs {name}, which is installed but not running. Start it, and try again.")

    async def start(self, *arguments: str, **streams: Any) -> Process:
        try:
            return await asyncio.create_subprocess_exec(
                *self.command,
                *arguments,
                env=inherited(PROXIES, _VARIABLES) | {"PATH": self.path, "BUILDKIT_PROGRESS": "plain"},
                start_new_session=True,  # Ctrl+C is for Quire to act on
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                **streams,
            )
        except OSError as error:
            raise SandboxError(f"{self.command[0]} could not be started: {error.strerror}.") from None

    async def ask(self, *arguments: str) -> tuple[bool, str]:
        """Whether a short command succeeded, and what it printed."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS), self._running(*arguments) as (process, lines):
                printed = await lines.read()
                return await process.wait() == 0, printed.decode(errors="replace")
        return False, "It did not answer."

    async def require_running(self) -> None:
        if not (await self.ask("version"))[0]:
            raise SandboxError(f"{self.name} has stopped, or does not answer. Start it again, and then try again.")

    async def next_line(self, stream: asyncio.StreamReader) -> bytes:
        """A frozen engine closes nothing, so in a long silence it is asked whether it is still there."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_QUIET_SECONDS):
                    return await stream.readline()
            await self.require_running()

    async def has_image(self) -> bool:
        return (await self.ask("image", "inspect", "--format", "{{.Id}}", image_name()))[0]

    async def build_image(self, on_step: Callable[[int, int], None]) -> None:
        """`on_step` is given the step that begins, and how many there are."""
        base = os.environ.get("QUIRE_SANDBOX_BASE")
        # On the host's network, the downloads work wherever Quire's own do: behind a VPN or a local proxy too.
        options = ["--force-rm", "--network", "host", *(["--build-arg", f"BASE={base}"] if base else [])]
        last_lines: deque[str] = deque(maxlen=3)
        reached = 0
        async with self._running("build", *options, "--tag", image_name(), str(_SOURCE)) as (process, lines):
            while line := await self.next_line(lines):
                if text := re.sub(r"\x1b\[[\d;]*m", "", line.decode(errors="replace")).strip():
                    last_lines.append(text)
                if (step := _STEP.match(text)) and int(step[1]) > reached:
                    on_step(reached := int(step[1]), int(step[2]))
            if await process.wait():
                await self.require_running()
                raise SandboxError(
                    "The sandbox's image could not be built. It needs the internet and 2 GB of disk, once. "
                    f"{self.name} said: {one_line(' '.join(last_lines)[-400:], 400)}"
                )

    @asynccontextmanager
    async def _running(self, *arguments: str) -> AsyncIterator[tuple[Process, asyncio.StreamReader]]:
        process = await self.start(*arguments, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, limit=1 << 22)
        assert process.stdout
        try:
            yield process, process.stdout
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _candidates() -> list[Docker]:
    found = []
    if docker := find_program("docker"):
        found.append(Docker("Docker", (docker,), path_for(docker)))
        if os.environ.get("DOCKER_HOST"):  # the user has chosen
            return found
        for socket in map(Path, map(os.path.expandvars, _OTHER_SOCKETS)):
            if socket.is_absolute() and socket.exists():
                found.append(found[0]._replace(command=(docker, "--host", f"unix://{socket}")))
    if podman := find_program("podman"):
        found.append(Docker("Podman", (podman,), path_for(podman)))
    return found
