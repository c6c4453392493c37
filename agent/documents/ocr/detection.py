"""Finds the lines of text in a picture, at whatever angle they lie."""

from collections import defaultdict
from collections.abc import Iterator
from math import atan2, cos, pi, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image, Resampling, Transform

from agent.documents.ocr.models import model

_MOST_PIXELS = 1_600_000  # a letter page at 130 dots an inch, where six-point type is still found
_MOST_ENLARGEMENT = 2
_STRIDE = 32
_INK = 0.3
_SURE = 0.5
_THINNEST = 3
_GROWTH = 1.6  # the model marks only a line's core
_ELONGATED = 5
_MOST_LINES = 1_500

Points = NDArray[np.float64]


class Strip(NamedTuple):
    """A line's rectangle, about its centre. The angle is clockwise, in radians."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    def point(self, along: float, down: float) -> tuple[float, float]:
        """Both are from -0.5 to 0.5."""
        along, down = along * self.length, down * self.height
        return (
            self.x + along * cos(self.angle) - down * sin(self.angle),
            self.y + along * sin(self.angle) + down * cos(self.angle),
        )

    def turned_over(self) -> "Strip":
        return self._replace(angle=self.angle + pi)

    def cut_from(self, image: Image, height: int) -> Image:
        (x, y), across, down = self.point(-0.5, -0.5), cos(self.angle), sin(self.angle)
        size = max(round(self.length), 1), max(round(self.height), 1)
        level = image.transform(
            size, Transform.AFFINE, (across, -down, x, down, across, y), Resampling.BICUBIC, 1, "white"
        )
        return level.resize((max(round(height * self.length / self.height), height // 3), height), Resampling.BICUBIC)


def find_lines(image: Image) -> tuple[list[Strip], float]:
    """And the angle that most of them have. They may all be upside down."""
    scale = min((_MOST_PIXELS / (image.width * image.height)) ** 0.5, _MOST_ENLARGEMENT)
    width, height = (max(round(side * scale / _STRIDE), 1) * _STRIDE for side in image.size)
    odds = model("det")(image.resize((width, height), Resampling.BICUBIC))[0]
    pixel = np.array([image.width / width, image.height / height])
    cores = [it for it in _blobs(odds > _INK) if odds[it[:, 1], it[:, 0]].mean() > _SURE]
    blobs = [(it + 0.5) * pixel for it in sorted(cores, key=len, reverse=True)[:_MOST_LINES]]
    slopes = [_slope(blob) for blob in blobs]
    doubled = sum(
        len(blob) * np.exp(2j * slope) for blob, slope in zip(blobs, slopes, strict=True) if slope is not None
    )
    usual = float(np.angle(doubled)) / 2  # doubling makes opposite directions alike
    angles = [usual if slope is None else usual + (slope - usual + pi / 2) % pi - pi / 2 for slope in slopes]
    strips = [_strip(blob, angle, pixel[1]) for blob, angle in zip(blobs, angles, strict=True)]
    return [it for it in strips if it.height > _THINNEST * 2 * pixel[1]], usual


def _blobs(mask: NDArray[np.bool_]) -> Iterator[NDArray[np.intp]]:
    """The x and y of the pixels of each connected patch."""
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = list(zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True))
    leaders = list(range(len(runs)))

    def leader(run: int) -> int:
        while leaders[run] != run:
            leaders[run] = leaders[leaders[run]]
            run = leaders[run]
        return run

    by_row: dict[int, list[int]] = defaultdict(list)
    for at, (row, start, end) in enumerate(runs):
        by_row[row].append(at)
        for above in by_row[row - 1]:
            if runs[above][1] < end and start < runs[above][2]:
                leaders[leader(above)] = leader(at)
    patches = defaultdict(list)
    for at, (row, start, end) in enumerate(runs):
        patches[leader(at)].append(np.column_stack((np.arange(start, end), np.full(end - start, row))))
    return (np.concatenate(patch) for patch in patches.values() if len(patch) >= _THINNEST)


def _slope(blob: Points) -> float | None:
    """None for a word that is too short to tell."""
    spreads, directions = np.linalg.eigh(np.cov(blob.T))
    return atan2(directions[1, 1], directions[0, 1]) if spreads[1] > spreads[0] * _ELONGATED**2 else None


def _strip(blob: Points, angle: float, pixel: float) -> Strip:
    axes = np.array([[cos(angle), sin(angle)], [-sin(angle), cos(angle)]])
    level = blob @ axes.T
    low, high = level.min(axis=0), level.max(axis=0)
    x, y = (low + high) / 2 @ axes
    length, height = high - low + pixel
    growth = _GROWTH * length * height / (length + height)
    return Strip(float(x), float(y), float(length + growth), float(height + growth), angle)
