"""Transcription by an OpenAI-compatible server."""

import asyncio
import io
import wave
from contextlib import aclosing
from pathlib import Path

import msgspec

from agent.documents.recordings.transcript import RATE, Line, Stretch, is_unsure
from agent.errors import ModelError
from agent.models.endpoint import Endpoint
from agent.models.faults import BusyError, PassingError, RefusedError, UnreachableError
from agent.models.transport import SILENCE_SECONDS, KeySource, Transport
from agent.text import well_formed

_WAITS = (2, 8, 30)
_LONGEST_WAIT = 120


class _Segment(msgspec.Struct):
    start: float
    end: float
    text: str
    avg_logprob: float | None = None
    compression_ratio: float | None = None


class _Reply(msgspec.Struct):
    text: str
    segments: list[_Segment] | None = None


class SpeechServer:
    def __init__(self, endpoint: Endpoint, model: str, key: str | KeySource) -> None:
        self._transport = Transport(endpoint, key)
        self._form = {"model": model, "response_format": "verbose_json"}
        self._has_answered = False

    async def hear(self, samples: Path, piece: Stretch) -> list[Line]:
        """A piece is under 1 MB, and short enough for its start to serve as the time if the server gives none."""
        sound = await asyncio.to_thread(_excerpt, samples, piece)
        for wait in _WAITS:
            try:
                return await self.send(sound)
            except PassingError as error:  # giving up would cost all the pieces before this one
                if isinstance(error, UnreachableError) and not self._has_answered:
                    raise
                asked = error.retry_after if isinstance(error, BusyError) else None
                await asyncio.sleep(wait if asked is None else min(asked, _LONGEST_WAIT))
        return await self.send(sound)

    async def send(self, sound: bytes) -> list[Line]:
        try:
            return await self._post(sound)
        except RefusedError:
            if self._form["response_format"] == "json":
                raise
            self._form["response_format"] = "json"  # many models give no times, and refuse to be asked for them
            return await self._post(sound)

    async def aclose(self) -> None:
        await self._transport.close()

    async def _post(self, sound: bytes) -> list[Line]:
        transport, files = self._transport, {"file": ("speech.wav", _wav(sound), "audio/wav")}
        url = f"{transport.endpoint.url}/audio/transcriptions"
        response = await transport.send("POST", url, SILENCE_SECONDS, data=self._form, files=files)
        bare = response.headers.get("content-type", "").startswith("text/plain") and response.text[:1] != "{"
        reply = {"text": response.text} if bare else transport.checked(transport.content_of(response))
        self._has_answered = True
        try:
            return lines_in(reply)
        except msgspec.ValidationError:
            raise ModelError(
                f"{transport.endpoint.authority} sent no transcript. Check that its model takes speech."
            ) from None


async def check_server(endpoint: Endpoint, model: str, key: str | KeySource) -> None:
    """Have it transcribe a second of silence, which raises whatever a recording would."""
    async with aclosing(SpeechServer(endpoint, model, key)) as server:
        await server.send(bytes(2 * RATE))


def lines_in(answer: object) -> list[Line]:
    reply = msgspec.convert(answer, _Reply, strict=False)
    return [
        Line(it.start, it.end, well_formed(it.text), is_unsure(it.avg_logprob or 0, it.compression_ratio or 0))
        for it in reply.segments or [_Segment(0, float("inf"), reply.text)]
    ]


def _excerpt(samples: Path, piece: Stretch) -> bytes:
    with samples.open("rb") as file:
        file.seek(2 * round(piece.start * RATE))
        return file.read(2 * round((piece.end - piece.start) * RATE))


def _wav(sound: bytes) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(sound)
    return content.getvalue()
