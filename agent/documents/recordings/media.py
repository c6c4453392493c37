"""Opens a recording and decodes its sound. Runs in a worker."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer

from agent.documents.recordings.transcript import RATE, Sound, Stretch
from agent.errors import DocumentError

LONGEST_HOURS = 6
# FFmpeg goes by content, and would follow a playlist to the files and addresses that it names.
_CONFINED = {"format_whitelist": "mp3,aac,wav,w64,flac,ogg,mov,matroska", "protocol_whitelist": "none"}
_SHORTEST_GAP = 1.0


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    with path.open("rb") as file:
        try:
            container = av.open(file, "r", container_options=_CONFINED, metadata_errors="replace")
        except (av.FFmpegError, OSError):
            raise DocumentError("It is damaged, or is not audio or video. Save a new copy as MP3 or MP4.") from None
        with container:
            _require_within_limit(length(container))
            yield container


def length(container: InputContainer) -> float:
    """In seconds, as the file states it, or 0."""
    return (container.duration or 0) / av.time_base


def time_of(frame: av.AudioFrame | av.VideoFrame, container: InputContainer) -> float:
    """As a player shows it."""
    return max((frame.time or 0) - (container.start_time or 0) / av.time_base, 0)


def extract_sound(path: Path, samples: Path) -> Sound:
    """Write the main sound track to `samples`, raw and at `RATE`. A sample's place there is its time."""
    with opened(path) as container, samples.open("wb") as output:
        if not container.streams.audio:
            return Sound(length(container), [])
        stream = container.streams.best("audio")
        if not isinstance(stream, av.AudioStream) or not stream.codec_context:
            raise DocumentError("Its sound is in an encoding that Quire does not know. Save it as MP3 or MP4.")
        damaged, broken = [], False
        for frame in _frames(container, stream):
            if frame is not None:
                gap = Stretch(_seconds(output), time_of(frame, container))
                _require_within_limit(max(gap))
                if gap.end - gap.start > _SHORTEST_GAP:
                    output.seek(2 * round(gap.end * RATE))
                    damaged += [gap] if broken else []
                for part in _resampler(frame.format.name, frame.layout.name, frame.rate).resample(frame):
                    output.write(part.to_ndarray().tobytes())
            broken = frame is None
        stated = float(stream.duration * stream.time_base) if stream.duration and stream.time_base else 0
        stated = stated or _length_if_cut_short(container)
        guessed = container.format.name in ("mp3", "aac")  # from the size, where the file states no length
        if (broken or not guessed) and stated - _seconds(output) > _SHORTEST_GAP:
            damaged.append(Stretch(_seconds(output), stated))
        return Sound(_seconds(output), damaged)


def _length_if_cut_short(container: InputContainer) -> float:
    """Matroska states only the length of the whole, and the picture may rightly outlast the sound."""
    reached = 0.0
    with suppress(av.FFmpegError):
        container.seek(container.duration or 0)
        for packet in container.demux():
            reached = max(reached, float(((packet.pts or 0) + (packet.duration or 0)) * (packet.time_base or 0)))
    return length(container) if length(container) - reached > _SHORTEST_GAP else 0


def _frames(container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame | None]:
    """None stands for a part that is damaged."""
    _resampler.cache_clear()
    try:
        for packet in container.demux(stream):
            try:
                yield from stream.decode(packet)
            except av.FFmpegError:
                yield None
    except av.FFmpegError:
        yield None


@lru_cache(maxsize=1)
def _resampler(*_source: object) -> av.AudioResampler:
    """A new one whenever the source changes, as it does in recordings that were joined."""
    return av.AudioResampler("s16", "mono", RATE)


def _seconds(output: BinaryIO) -> float:
    return output.tell() / 2 / RATE


def _require_within_limit(seconds: float) -> None:
    if seconds > LONGEST_HOURS * 3600:
        raise DocumentError(f"It is longer than {LONGEST_HOURS} hours. Split it into parts.")
