"""Picks the pictures that show a video's scenes. Runs in a worker."""

import io
import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from PIL import Image

from agent.documents.recordings.media import length, opened, time_of
from agent.documents.recordings.transcript import clock
from agent.messages import Picture

_MOST_LOOKS = 400
_DECODED_WHOLE = 180  # seconds; in a longer video, only the frames that decode on their own are looked at
_LONGEST_SIDE = 1280
_CHANGED_LEVELS = 24  # of 255: more than noise and compression alter a pixel
_CHANGED_SHARE = 0.004  # a new line of text on a slide


class _Scene(NamedTuple):
    start: float
    change: float
    """The share of the picture that differs from the scene before."""
    jpeg: bytes


def key_frames(path: Path, most: int) -> list[Picture]:
    with opened(path) as container:
        scenes = list(_scenes(container))
        ends = [*(scene.start for scene in scenes[1:]), length(container)]
    while len(scenes) > max(most, 0):
        # What goes is brief, as in a fade, or much like what came before. That scene then lasts in its place.
        weights = [(end - it.start) * math.sqrt(it.change) for it, end in zip(scenes, ends, strict=True)]
        least = weights.index(min(weights))
        del scenes[least], ends[max(least - 1, 0)]
    return [Picture(scene.jpeg, "image/jpeg", clock(scene.start)) for scene in scenes]


def _scenes(container: InputContainer) -> Iterator[_Scene]:
    shown = None
    for time, frame in _looks(container):
        grey = frame.reformat(160, 90, "gray", interpolation="AREA").to_ndarray().astype(np.int16)
        change = 1.0 if shown is None else float(np.mean(np.abs(grey - shown) > _CHANGED_LEVELS))
        if change > _CHANGED_SHARE and np.ptp(grey) > _CHANGED_LEVELS:  # a blank screen is no scene
            shown = grey
            yield _Scene(time, change, _jpeg(frame))


def _looks(container: InputContainer) -> Iterator[tuple[float, av.VideoFrame]]:
    films = (it for it in container.streams.video if it.codec_context and not it.disposition & Disposition.attached_pic)
    if (stream := next(films, None)) is None:
        return
    due = 0.0
    with suppress(av.FFmpegError):  # a damaged video still shows what comes before the damage
        for packet in container.demux(stream):
            if length(container) <= _DECODED_WHOLE or packet.is_keyframe or not packet.size:
                for frame in stream.decode(packet):
                    if (time := time_of(frame, container)) >= due:
                        due = time + max(0.5, max(length(container), time) / _MOST_LOOKS)
                        yield time, frame


def _jpeg(frame: av.VideoFrame) -> bytes:
    scale = min(_LONGEST_SIDE / max(frame.width, frame.height), 1)
    smaller = frame.reformat(
        math.ceil(frame.width * scale), math.ceil(frame.height * scale), "rgb24", interpolation="AREA"
    )
    content = io.BytesIO()
    Image.fromarray(smaller.to_ndarray()).rotate(frame.rotation, expand=True).save(content, "JPEG", quality=85)
    return content.getvalue()
