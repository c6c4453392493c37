"""SandboxFusion, a server that runs code for a team. It keeps nothing between calls."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path

import httpx2
import msgspec

import resources
from agent.errors import QuireError
from agent.models.endpoint import Endpoint
from agent.models.transport import make_client
from agent.sandbox.base import Done, Ending, Job, Limits, Report, SandboxError
from agent.text import one_line, without_login

_EVENTS_FILE = ".quire-events"
_LARGEST_UPLOAD_MB = 100
_AFTER_SENDING = (httpx2.ReadError, httpx2.RemoteProtocolError, TimeoutError, msgspec.DecodeError, OverflowError)


class _Result(msgspec.Struct):
    status: str | None = None
    return_code: int | None = None
    stdout: str | None = None
    stderr: str | None = None


class _Answer(msgspec.Struct):
    status: str
    message: str | None = None
    run_result: _Result | None = None
    files: dict[str, bytes] | None = None


async def run_remotely(addresses: Sequence[str], job: Job, files: Mapping[str, Path], limits: Limits) -> Report:
    """Tries each server in turn. Code that fails is a result. Neither it nor code that may have run is tried again."""
    request = await asyncio.to_thread(_request, job.code, files, limits)
    failures = []
    for address in addresses:
        try:
            answer = await _post(Endpoint.parse(address), request, limits)
            report = await asyncio.to_thread(_report, answer, limits)
        except (httpx2.HTTPError, QuireError, ValueError, *_AFTER_SENDING) as error:
            if isinstance(error, _AFTER_SENDING) and not isinstance(error, msgspec.ValidationError):
                raise SandboxError(
                    f"No whole answer came from {without_login(address)}. The code may or may not have run there, "
                    "and was not sent again. Check the connection."
                ) from None
            failures.append(f"{without_login(address)}: {one_line(str(error), 160) or 'it did not answer'}")
            continue
        job.on_output(report.output)
        return report
    raise SandboxError(f"No SandboxFusion server ran the code ({'; '.join(failures)}). Check them under Tools > Code.")


def _request(code: str, files: Mapping[str, Path], limits: Limits) -> bytes:
    if sum(path.stat().st_size for path in files.values()) > _LARGEST_UPLOAD_MB << 20:
        raise SandboxError(
            f"SandboxFusion is sent at most {_LARGEST_UPLOAD_MB} MB of files. Remove some from the chat."
        )
    kernel = (resources.ROOT / "sandbox" / "kernel.py").read_text(encoding="utf-8")
    program = (
        f"kernel = {{'__name__': 'kernel'}}\nexec({kernel!r}, kernel)\n"
        f"kernel['run_once']({code!r}, {_EVENTS_FILE!r}, {limits.written_bytes})\n"
    )
    return msgspec.json.encode(
        {
            "code": program,
            "language": "python",
            "run_timeout": limits.seconds,
            "memory_limit_MB": limits.memory_mb,
            "files": {name: path.read_bytes() for name, path in files.items()},
            "fetch_files": [_EVENTS_FILE],
        }
    )


async def _post(endpoint: Endpoint, request: bytes, limits: Limits) -> bytearray:
    url, answer = f"{endpoint.root.removesuffix('/run_code')}/run_code", bytearray()
    async with (
        asyncio.timeout(limits.seconds + 60),
        await make_client(endpoint, timeout=httpx2.Timeout(None, connect=5)) as http,
        http.stream("POST", url, content=request, headers={"Content-Type": "application/json"}) as response,
    ):
        if not response.is_success:
            raise ValueError(f"it answered with status {response.status_code}")
        async for data in response.aiter_bytes():
            answer += data
            if len(answer) > limits.answer_bytes:
                raise OverflowError
    return answer


def _report(body: bytearray, limits: Limits) -> Report:
    answer = msgspec.json.decode(body, type=_Answer)
    if answer.status == "SandboxError" or not (result := answer.run_result) or result.status == "Error":
        raise ValueError(answer.message or "it could not start the code")
    report = Report(limits, lambda _: None)
    report.print(printed := (result.stdout or "") + (result.stderr or ""))
    for line in (answer.files or {}).get(_EVENTS_FILE, b"").splitlines():
        report.read(line)
    ending: Ending = "crashed" if result.return_code else "finished"
    ending = "timed_out" if result.status == "TimeLimitExceeded" else ending
    report.done = Done(ending, left_out=max(len(printed) - len(report.output), 0))
    return report
