"""Finds the speech in decoded sound, and cuts it at pauses. Runs in a worker.

Whisper makes words up when it is given silence, noise or music, so it is given none.
"""

import os
from pathlib import Path

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray

from agent.documents.recordings.transcript import RATE, Stretch

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for ONNX Runtime, which loads with the first search for speech

_LONGEST = 30  # seconds: what Whisper takes in at once
_SHORTEST_CUT = 10
_PAUSES = VadOptions(min_speech_duration_ms=150, min_silence_duration_ms=200, speech_pad_ms=300)


def read(samples: Path, stretch: Stretch) -> NDArray[np.float32]:
    first, last = (round(at * RATE) for at in stretch)
    return np.divide(np.fromfile(samples, np.int16, last - first, offset=2 * first), 32768, dtype=np.float32)


def next_piece(samples: Path, start: float) -> Stretch | None:
    """The first speech from `start` on, up to the last pause within 30 seconds of it."""
    while len(sound := read(samples, Stretch(start, start + _LONGEST))):
        speech = [Stretch(it["start"] / RATE, it["end"] / RATE) for it in get_speech_timestamps(sound, _PAUSES)]
        if not speech:
            start += _LONGEST - 1  # a word may be just beginning
        elif speech[0].start > 1:
            start += speech[0].start - 0.5
        else:
            return Stretch(start + speech[0].start, start + _end(speech, sound))
    return None


def _end(speech: list[Stretch], sound: NDArray[np.float32]) -> float:
    if speech[-1].end < _LONGEST:
        return speech[-1].end
    if speech[-1].start > _SHORTEST_CUT:
        return speech[-2].end
    loudness = np.square(sound[-_SHORTEST_CUT * RATE :]).reshape(-1, RATE // 10).sum(axis=1)
    return _LONGEST - _SHORTEST_CUT + (int(loudness.argmin()) + 0.5) / 10  # nobody pauses: the quietest moment
