"""The Whisper models on offer, each fetched when it is first needed."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from agent.documents.parsing import Progress, Report
from agent.documents.recordings import jobs
from agent.documents.recordings.transcript import Line, Stretch
from agent.documents.workers import Workers
from agent.errors import DocumentError
from agent.models.builtin.download import download_files


class WhisperOffer(NamedTuple):
    title: str
    megabytes: int
    note: str


WHISPERS = {
    "whisper-tiny": WhisperOffer("Whisper tiny", 155, "The fastest. Only for clear English."),
    "whisper-small": WhisperOffer("Whisper small", 970, "Good for English and Chinese, and fair for Vietnamese."),
    "whisper-large-v3-turbo": WhisperOffer(
        "Whisper large-v3-turbo", 1620, "The most accurate, above all for Vietnamese. It needs a fast computer."
    ),
}
DEFAULT_WHISPER = "whisper-small"
_FILES = ("generation_config.json", "preprocessor_config.json", "tokenizer.json", "model.safetensors")
_DOWNLOADING = "Downloading the speech model"


class LocalWhisper:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._worker = Workers(1, job_seconds=1800, job_gigabytes=12)  # recordings take turns, a piece at a time
        self._fetching = asyncio.Lock()

    async def fetch(self, name: str, report: Report) -> None:
        if name not in WHISPERS:
            raise DocumentError(f"There is no speech model named {name}. Choose one of {', '.join(WHISPERS)}.")
        model, source = self._folder / name, self._folder / f"{name}.download"
        if await asyncio.to_thread(model.exists):
            return
        report(Progress(0, _DOWNLOADING))
        async with self._fetching:
            if await asyncio.to_thread(model.exists):
                return
            await download_files(
                "The speech model",
                f"openai/{name}",
                _FILES,
                source,
                lambda have, size: report(Progress(have / size, _DOWNLOADING)),
            )
            report(Progress(1, "Preparing the speech model"))
            await self._worker.run(jobs.convert, source, model)

    async def hear(self, name: str, samples: Path, piece: Stretch) -> list[Line]:
        return await self._worker.run(jobs.hear, self._folder / name, samples, piece)

    async def close(self) -> None:
        await self._worker.close()
