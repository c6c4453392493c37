"""Takes a recording through decoding and Whisper, or a server, a piece at a time."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from functools import partial
from pathlib import Path

from agent.documents.parsing import Progress, Report
from agent.documents.recordings import jobs
from agent.documents.recordings.local import DEFAULT_WHISPER, LocalWhisper
from agent.documents.recordings.server import SpeechServer
from agent.documents.recordings.transcript import Line, Stretch, placed, sections
from agent.documents.section import Section
from agent.documents.workers import Workers
from agent.errors import DocumentError, QuireError
from agent.files import make_scratch
from agent.messages import Picture
from agent.models.endpoint import Endpoint

Hear = Callable[[Path, Stretch], Awaitable[list[Line]]]

_TRANSCRIBING = "Transcribing"
_COUGH_SECONDS = 3


class Transcriber:
    def __init__(
        self,
        models: Path,
        cache: Path,
        choice: Callable[[], tuple[str, str]],
        key_for: Callable[[Endpoint], Awaitable[str]],
    ) -> None:
        """`choice` gives the server's address, or "" for this computer, and the model. It is asked for each file."""
        self._cache, self._choice, self._key_for = cache, choice, key_for
        self._decoders = Workers(2, job_seconds=1800)
        self._whisper = LocalWhisper(models)

    async def transcribe(self, path: Path, report: Report) -> list[Section]:
        """A recording in which nobody speaks gives one unread section, and needs no model."""
        report(Progress(0, _TRANSCRIBING))
        # The decoded sound takes 115 MB an hour, and the system's temporary folder may be held in memory.
        samples = await asyncio.to_thread(make_scratch, self._cache) / "samples"
        try:
            sound = await self._decoders.run(jobs.extract_sound, path, samples)
            lines, missed = await self._listen(samples, sound.seconds, report)
        except DocumentError:
            raise
        except QuireError as error:
            raise DocumentError(f"It could not be transcribed. {error}") from None
        finally:
            await asyncio.to_thread(shutil.rmtree, samples.parent, ignore_errors=True)
        end = max([sound.seconds, *(stretch.end for stretch in sound.damaged)])
        return sections(lines, sound.damaged + missed if lines else [Stretch(0, end)])

    async def key_frames(self, path: Path, most: int) -> list[Picture]:
        """One for each scene, labelled with its time. Sound alone has none, even with cover art."""
        return await self._decoders.run(jobs.key_frames, path, most)

    async def close(self) -> None:
        await asyncio.gather(self._decoders.close(), self._whisper.close())

    async def _listen(self, samples: Path, seconds: float, report: Report) -> tuple[list[Line], list[Stretch]]:
        """What was said, and where there is speech of which no word was made out."""
        lines: list[Line] = []
        missed = []
        if piece := await self._decoders.run(jobs.next_piece, samples, 0):
            async with self._listener(report) as hear:
                while piece:
                    report(Progress(piece.start / seconds, _TRANSCRIBING))
                    lines += (heard := sorted(placed(await hear(samples, piece), piece)))
                    if not heard and piece.end - piece.start > _COUGH_SECONDS:
                        missed.append(piece)
                    piece = await self._decoders.run(jobs.next_piece, samples, piece.end)
        return lines, missed

    @asynccontextmanager
    async def _listener(self, report: Report) -> AsyncIterator[Hear]:
        url, model = self._choice()
        if not url:
            await self._whisper.fetch(model or DEFAULT_WHISPER, report)
            yield partial(self._whisper.hear, model or DEFAULT_WHISPER)
            return
        endpoint = Endpoint.parse(url)
        async with aclosing(SpeechServer(endpoint, model, partial(self._key_for, endpoint))) as server:
            yield server.hear
