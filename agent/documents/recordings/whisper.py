"""Runs Whisper on a piece of sound, in a worker that keeps the model loaded."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path

from faster_whisper import WhisperModel
from faster_whisper.transcribe import Segment
from opencc import OpenCC

from agent.documents.recordings.pieces import read
from agent.documents.recordings.transcript import Line, Stretch, is_unsure
from agent.errors import DocumentError

_KANA = re.compile("[\u3040-\u30ff]")


def hear(model: Path, samples: Path, piece: Stretch) -> list[Line]:
    segments, _ = _load(model).transcribe(
        read(samples, piece),
        multilingual=True,  # each piece in its own language
        language="en",  # never used, but without one the sound is encoded twice
        vad_filter=True,
        condition_on_previous_text=False,  # or one slip is repeated
        temperature=(0, 0.3, 0.6),
    )
    return simplified([Line(it.start, it.end, it.text, _is_doubtful(it)) for it in segments])


def _is_doubtful(segment: Segment) -> bool:
    """A temperature is tried only when the first reading has failed, and what it gives can score well by chance."""
    return bool(segment.temperature) or is_unsure(segment.avg_logprob, segment.compression_ratio)


def simplified(lines: list[Line]) -> list[Line]:
    """Whisper writes Chinese in either script, as it happens. Japanese keeps its characters."""
    if any(_KANA.search(line.text) for line in lines):
        return lines
    return [line._replace(text=_simplifier().convert(line.text)) for line in lines]


@lru_cache(maxsize=1)
def _load(model: Path) -> WhisperModel:
    threads = min(max((os.cpu_count() or 1) // 2, 1), 8)  # the rest are for other files and for answers
    try:
        (model / "tokenizer.json").stat()  # without it, the library would fetch one
        return WhisperModel(str(model), device="cpu", compute_type="int8", cpu_threads=threads)
    except (OSError, RuntimeError):
        raise DocumentError(f"The speech model could not be loaded. Delete {model} to have it fetched again.") from None


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")
