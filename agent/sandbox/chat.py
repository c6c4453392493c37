"""One chat's sandbox: the same folder and the same result, whether a container or a server runs the code."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from agent.messages import SavedFile
from agent.sandbox.base import Job, Limits, Report, SandboxError
from agent.sandbox.container import Container
from agent.sandbox.folder import Folder


class Execution(NamedTuple):
    report: Report
    saved: list[SavedFile]
    not_saved: list[str]
    not_attached: list[str]


class Sandbox:
    def __init__(self, folder: Path, limits: Limits) -> None:
        self.folder, self.limits = Folder(folder, limits), limits
        self.container: Container | None = None
        self._ended: set[Container] = set()
        """Those that the engine has yet to remove."""
        self._busy = asyncio.Lock()
        self._background: set[asyncio.Task[None]] = set()
        self._idle: asyncio.TimerHandle | None = None
        self._last_question = ""
        self._unreported: dict[str, SavedFile] = {}
        """A stopped call has no result of its own, so its files come with the next."""

    async def run(self, job: Job, attached: Mapping[str, Path], servers: Sequence[str] = ()) -> Execution:
        """On the first of `servers` that works, or else in the container. Cancelling it interrupts the code."""
        async with self._in_use():
            not_attached = await asyncio.to_thread(self.folder.prepare, attached)
            if servers or not (self.container and self.container.is_running and self.container.network == job.network):
                self._end_container()
            report = await (self._run_remotely(job, servers) if servers else self._run_here(job))
            not_saved = await self._keep(report)
            saved, self._unreported = list(self._unreported.values()), {}
            return Execution(report, saved, not_saved, not_attached + report.unstaged)

    async def follow(self, questions: Sequence[str]) -> None:
        """Go on in the branch whose questions have these ids. Variables that another branch has changed are dropped."""
        async with self._in_use():
            if self._last_question and self._last_question not in questions:
                self._end_container()
            self._last_question = questions[-1]

    async def close(self) -> None:
        self._end_container()
        await self._settle()

    @asynccontextmanager
    async def _in_use(self) -> AsyncIterator[None]:
        """One job at a time. The container ends when none has come for a while."""
        async with self._busy:
            try:
                await self._settle()
                yield
            finally:
                if self.container and not self.container.is_running:
                    self._end_container()
                self._idle = asyncio.get_running_loop().call_later(self.limits.idle_seconds, self._end_container)

    async def _run_remotely(self, job: Job, servers: Sequence[str]) -> Report:
        from agent.sandbox.fusion import run_remotely  # brings in the HTTP client

        files = await asyncio.to_thread(self.folder.contents) if job.may_upload else {}
        return await run_remotely(servers, job, files, self.limits)

    async def _run_here(self, job: Job) -> Report:
        container = self.container or await self._start_container(job)
        running = asyncio.create_task(container.run(job))

        async def keep_what_it_wrote() -> None:
            with suppress(SandboxError):  # the next call will say so
                await self._keep(await running)

        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:  # Stop takes effect at once, while the code winds down behind it
            container.interrupt()
            self._background.add(asyncio.create_task(keep_what_it_wrote()))
            raise

    async def _start_container(self, job: Job) -> Container:
        container = self.container = await Container.launch(self.folder.root, self.limits, job)
        try:
            await container.wait_until_ready()
        except BaseException:
            self._end_container()
            raise
        return container

    async def _keep(self, report: Report) -> list[str]:
        saved, not_saved = await asyncio.to_thread(self.folder.keep, report)
        self._unreported |= {file.path: file for file in saved}
        return not_saved

    def _end_container(self) -> None:
        async def close(container: Container) -> None:
            if not await container.close():
                self._ended.add(container)

        ended, self._ended, self.container = {self.container, *self._ended}, set(), None
        self._background |= {asyncio.create_task(close(it)) for it in ended if it}

    async def _settle(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._background:
            ended, _ = await asyncio.wait(self._background)
            self._background -= ended
