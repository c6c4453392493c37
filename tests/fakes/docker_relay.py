"""A socket in front of the tests' container engine. To Quire it is an engine that can stop, freeze and come back."""

import asyncio
import re
from contextlib import suppress


class DockerRelay:
    def __init__(self, path, engine):
        self.address, self._path, self._engine = f"unix://{path}", path, engine.removeprefix("unix://")
        self.containers = []
        """The names of those that were asked for through it."""
        self._trap = None
        self._open = set()
        self._flowing = asyncio.Event()
        self._server = None

    async def start(self):
        self._trap = None
        self._flowing.set()
        self._server = self._server or await asyncio.start_unix_server(self._serve, self._path)

    def stop(self):
        if self._server:
            self._server.close()
        self._server = None
        for writer in self._open:
            writer.transport.abort()
        self._flowing.set()

    def freeze(self):
        self._flowing.clear()

    def fail_at(self, pattern, fault, *, passed_on):
        """Call `fault` once, when Quire sends or is sent something like `pattern`."""
        self._trap = re.compile(pattern), fault, passed_on

    async def _serve(self, from_client, to_client):
        self._open.add(to_client)
        from_engine, to_engine = await asyncio.open_unix_connection(self._engine)
        self._open.add(to_engine)
        if not self._server:
            self.stop()
        await asyncio.gather(self._copy(from_client, to_engine), self._copy(from_engine, to_client))
        for writer in (to_client, to_engine):
            self._open.discard(writer)
            writer.close()

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                self.containers += re.findall(r"containers/create\?name=([\w-]+)", data.decode("latin-1"))
                if self._trap and self._trap[0].search(data):
                    (_, fault, passed_on), self._trap = self._trap, None
                    if passed_on:
                        writer.write(data)
                        data = b""
                    fault()
                await self._flowing.wait()
                writer.write(data)
                await writer.drain()
            await self._flowing.wait()
            writer.write_eof()
