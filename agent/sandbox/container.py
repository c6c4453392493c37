"""One chat's container. Quire talks to `resources/sandbox/driver.py` over the engine's standard streams."""

import asyncio
import json
import tempfile
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import IO

from agent.messages import new_id
from agent.sandbox.base import Done, Job, Limits, Report, SandboxError
from agent.sandbox.docker import Docker, image_name
from agent.text import one_line

_LONGEST_LINE = 32 << 20
_START_SECONDS = 60
_LATE_SECONDS = 60
"""The driver keeps the time limit. This much after it, the driver itself is taken for stuck."""
_CLOSE_SECONDS = 5


class Container:
    """Whoever launches one closes it, whatever `wait_until_ready` and `run` raise."""

    def __init__(
        self, docker: Docker, process: Process, errors: IO[bytes], name: str, limits: Limits, network: bool
    ) -> None:
        assert process.stdin and process.stdout
        self.name, self.network = name, network
        self.warning = ""
        self._docker, self._process, self._limits = docker, process, limits
        self._requests, self._events, self._errors = process.stdin, process.stdout, errors

    @staticmethod
    async def launch(folder: Path, limits: Limits, job: Job) -> "Container":
        docker = await Docker.find()
        if not await docker.has_image():
            await docker.build_image(lambda at, steps: job.on_wait(f"Building the sandbox, once: step {at} of {steps}"))
            job.on_wait("Running Python")
        name, errors = f"quire-{new_id()}", tempfile.TemporaryFile()  # noqa: SIM115
        arguments = ["run", f"--name={name}", *_options(docker, folder, limits, job.network), image_name()]
        arguments += ["--keep-proxy"] * job.network  # for the driver
        process = await docker.start(*arguments, stdin=PIPE, stdout=PIPE, stderr=errors, limit=_LONGEST_LINE)
        return Container(docker, process, errors, name, limits, job.network)

    @property
    def is_running(self) -> bool:
        return self._process.returncode is None and not self._requests.is_closing()

    async def wait_until_ready(self) -> None:
        docker, ready = self._docker, b""
        with self._errors as errors:
            with suppress(TimeoutError):
                async with asyncio.timeout(_START_SECONDS):
                    ready = await docker.next_line(self._events)
            errors.seek(0)
            said = one_line(errors.read().decode(errors="replace"), 400)
        if not ready:
            await docker.require_running()
            raise SandboxError(f"The sandbox did not start. {docker.name} said: {said or 'nothing'}")
        if "discarded" in said or "Resource limits are not supported" in said:
            self.warning = f"{docker.name} cannot enforce all of the sandbox's limits here. It said: {said}"

    async def run(self, job: Job) -> Report:
        limits = self._limits
        report = Report(limits, job.on_output, warning=self.warning)
        allowance = {"seconds": limits.seconds, "output": limits.output, "room": limits.written_bytes}
        self._send(
            {"code": job.code, "keep_state": job.keep_state, "copied_bytes": limits.copied_mb << 20, **allowance}
        )
        try:
            with suppress(ValueError, RecursionError, TimeoutError):
                async with asyncio.timeout(limits.seconds + _LATE_SECONDS):
                    while line := await self._docker.next_line(self._events):
                        if report.read(line):
                            return report
            await self._docker.require_running()
        except SandboxError:
            self._abandon()
            raise
        self._abandon()
        report.done = Done("crashed", lost=True)
        report.written.clear()  # the last may be incomplete
        return report

    def interrupt(self) -> None:
        self._send(None)

    async def close(self) -> bool:
        """Returns whether it is gone. If not, the engine is away, and this may be called again."""
        self._requests.close()
        with suppress(TimeoutError):
            if await asyncio.wait_for(self._process.wait(), _CLOSE_SECONDS) == 0:
                return True
        self._abandon()
        return (await self._docker.ask("rm", "--force", self.name))[0]

    def _abandon(self) -> None:
        self._requests.close()
        with suppress(ProcessLookupError):
            self._process.kill()

    def _send(self, request: object) -> None:
        if self.is_running:
            self._requests.write(json.dumps(request).encode() + b"\n")


def _options(docker: Docker, folder: Path, limits: Limits, network: bool) -> list[str]:
    # In memory, so that the size holds for the whole folder. Inputs take inodes too, as do their directories.
    scratch = "rw,exec,nosuid,nodev,mode=1777"
    entries = f",nr_inodes={limits.written_files + 3 * limits.attached_files}" if docker.name == "Docker" else ""
    threads = max(1, int(limits.cpus))
    return [
        *("--rm", "--interactive", "--init=false", "--pull=never", "--log-driver=none", "--label=quire"),
        *([] if network else ["--network=none"]),
        *("--user=65534:65534", "--cap-drop=ALL", "--security-opt=no-new-privileges", "--read-only"),
        *(f"--memory={limits.memory_mb}m", f"--memory-swap={limits.memory_mb}m", f"--pids-limit={limits.processes}"),
        # Not --cpus, which is an error on an engine that has fewer.
        *("--cpu-period=100000", f"--cpu-quota={round(limits.cpus * 100_000)}", "--ulimit=core=0"),
        *(f"--env={name}={threads}" for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT")),
        f"--tmpfs=/work:{scratch},size={limits.written_mb + limits.copied_mb}m{entries}",
        *(f"--tmpfs=/tmp:{scratch},size={limits.written_mb}m", f"--volume={folder}:/chat:ro,z"),
    ]
