"""What the workers are asked to do. Each job imports its libraries there, so that the program itself never does."""

from pathlib import Path

from agent.documents.recordings.transcript import Line, Sound, Stretch
from agent.errors import DocumentError
from agent.messages import Picture


def extract_sound(path: Path, samples: Path) -> Sound:
    from agent.documents.recordings import media

    try:
        return media.extract_sound(path, samples)
    except OSError as error:
        raise DocumentError(f"It could not be decoded into {samples.parent}: {error.strerror}.") from None


def next_piece(samples: Path, start: float) -> Stretch | None:
    from agent.documents.recordings import pieces

    return pieces.next_piece(samples, start)


def convert(source: Path, target: Path) -> None:
    from agent.documents.recordings import conversion

    conversion.convert(source, target)


def hear(model: Path, samples: Path, piece: Stretch) -> list[Line]:
    from agent.documents.recordings import whisper

    return whisper.hear(model, samples, piece)


def key_frames(path: Path, most: int) -> list[Picture]:
    from agent.documents.recordings import frames

    return frames.key_frames(path, most)
