"""Keeps a GGUF file's server running while it is wanted."""

import asyncio
import json
import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from agent import processes
from agent.errors import ModelError, ModelSetupError
from agent.models.builtin.catalogue import memory_gb
from agent.models.endpoint import Endpoint
from agent.models.transport import Transport
from agent.text import one_line


class LocalServer:
    def __init__(self, path: Path, window: int = 0) -> None:
        self.path = path
        self.idle_seconds = 600.0
        self._window = window or (32_768 if memory_gb() > 15 else 16_384)  # llama.cpp caps it at the model's own
        self._child: processes.Child | None = None
        self._transport: Transport | None = None
        self._starting: asyncio.Task[Transport] | None = None
        self._unloading: asyncio.Task[None] | None = None
        self._users = 0

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child and self._child.poll() is None else None

    @asynccontextmanager
    async def lease(self) -> AsyncIterator[Transport]:
        """Load the model if need be. It stays loaded until it has had no lease for `idle_seconds`."""
        self._users += 1
        if self._unloading:
            self._unloading.cancel()
        try:
            if self._starting is None or (self._starting.done() and not self.pid):
                self._starting = asyncio.create_task(self._start())
            transport = await asyncio.shield(self._starting)  # a Stop should not waste the loading
            try:
                yield transport
            except ModelError:
                await asyncio.sleep(0.1)  # for a crash to show
                if self.pid:
                    raise
                raise ModelError(
                    "The built-in model crashed, perhaps for lack of memory. Try again, or choose a smaller one."
                ) from None
        finally:
            self._users -= 1
            self.unload_after(self.idle_seconds)

    def unload_after(self, seconds: float) -> None:
        async def unload() -> None:
            await asyncio.sleep(seconds)
            self._unloading = None
            await self.close()

        self.idle_seconds = seconds
        if self._unloading:
            self._unloading.cancel()
        self._unloading = None if self._users else asyncio.create_task(unload())

    async def close(self) -> None:
        tasks = [task for task in (self._unloading, self._starting) if task]
        transport, self._transport, self._unloading, self._starting = self._transport, None, None, None
        if self._child:
            processes.kill(self._child)
        self._child = None
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, *([transport.close()] if transport else []), return_exceptions=True)

    async def _start(self) -> Transport:
        if self._transport:
            await self._transport.close()
        await asyncio.to_thread(_require_gguf, self.path)
        key = secrets.token_urlsafe(32)
        order = {"path": str(self.path), "window": self._window, "key": key, "threads": _threads()}
        with tempfile.TemporaryFile() as errors:
            child = self._child = await asyncio.to_thread(processes.start, f"{__package__}.serve", errors)
            address = await asyncio.to_thread(_hand_over, child, json.dumps(order))
            if not address:
                await asyncio.to_thread(child.wait)
                errors.seek(0)
                said = next(
                    (line for line in errors.read().decode(errors="replace").split("\n") if "error" in line), ""
                )
                raise ModelSetupError(
                    f"{self.path.name} could not be loaded. It may be damaged, too large for this computer, or of a "
                    f"kind that is too new. {one_line(said.rpartition(': ')[2], 200)}".strip()
                )
        self._transport = Transport(Endpoint.parse(address), key)
        return self._transport


def _require_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise ModelSetupError(f"{path} cannot be opened: {error.strerror}. Choose the model again.") from None
    if magic != b"GGUF":
        raise ModelSetupError(f"{path.name} is not a GGUF model. Choose another file, or download it again.")


def _hand_over(child: processes.Child, order: str) -> str:
    assert child.stdin and child.stdout
    with suppress(OSError):
        child.stdin.write(f"{order}\n".encode())
        child.stdin.flush()
    return child.stdout.readline().decode().strip()


def _threads() -> int:
    """One for each real core that this process may use: more are slower."""
    cores = psutil.cpu_count(logical=False) or 4
    allowed = getattr(psutil.Process(), "cpu_affinity", None)
    return min(cores, len(allowed())) if allowed else cores
