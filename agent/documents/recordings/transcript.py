"""What was heard and when, and the sections that are made of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agent.documents.section import Section

RATE = 16_000
"""Samples a second, in one channel of 16 bits: what Whisper listens to."""

_SECTION_SECONDS = 120
_LEAST_LOG_PROBABILITY = -0.7  # of an average token; clear speech scores above -0.4
_MOST_COMPRESSION = 2.4  # text that shrinks more than this is a phrase that Whisper got stuck on
_UNSURE_SHARE = 0.2


class Stretch(NamedTuple):
    """In seconds from the start of the recording."""

    start: float
    end: float

    def __str__(self) -> str:
        return f"{clock(self.start)}-{clock(self.end)}"


class Sound(NamedTuple):
    seconds: float
    damaged: list[Stretch]


class Line(NamedTuple):
    start: float
    end: float
    text: str
    unsure: bool = False


def clock(seconds: float) -> str:
    """For example, "2:14" or "1:02:14"."""
    hours, rest = divmod(int(seconds), 3600)
    minutes, rest = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def is_unsure(log_probability: float, compression: float) -> bool:
    return log_probability < _LEAST_LOG_PROBABILITY or compression > _MOST_COMPRESSION


def placed(lines: Iterable[Line], piece: Stretch) -> Iterator[Line]:
    """Lines that were timed from the start of `piece`, timed in the recording and never outside the piece."""
    for line in lines:
        if any(map(str.isalnum, line.text)):
            start, end = (min(piece.start + max(0, at), piece.end) for at in (line.start, line.end))
            yield Line(start, max(start, end), " ".join(line.text.split()), line.unsure)


def sections(lines: Sequence[Line], unread: Sequence[Stretch]) -> list[Section]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and line.start - groups[-1][0].start < _SECTION_SECONDS:
            groups[-1].append(line)
        else:
            groups.append([line])
    timed = [(group[0].start, _section(group)) for group in groups]
    timed += [(stretch.start, Section("", heading=str(stretch), unread=True)) for stretch in unread]
    return [section for _, section in sorted(timed, key=lambda it: it[0])]


def _section(lines: list[Line]) -> Section:
    doubtful = sum(len(line.text) for line in lines if line.unsure)
    return Section(
        "".join(f"[{clock(line.start)}] {line.text}\n" for line in lines),
        heading=str(Stretch(lines[0].start, lines[-1].end)),
        whole=True,
        unsure=doubtful > _UNSURE_SHARE * sum(len(line.text) for line in lines),
    )
