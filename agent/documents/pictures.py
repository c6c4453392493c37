"""Makes pictures that every vision server takes: upright JPEGs on white, of a modest size. All of this blocks."""

from contextlib import suppress
from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from agent.documents.readers import PdfSource, image
from agent.errors import DocumentError
from agent.messages import PICTURE_TOKENS, WHOLE, Picture, Region

_PIXELS_PER_TOKEN = 1_024  # as Qwen3-VL counts
_MOST_PIXELS = PICTURE_TOKENS * _PIXELS_PER_TOKEN
_FEWEST_TOKENS = 256  # Qwen3-VL learnt to read crops that were enlarged to this
_SHORTEST_SIDE, _LONGEST_SIDE = 32, 2_000  # servers refuse a speck, a thread, and a very long side


def suited(picture: Picture, tokens: int = PICTURE_TOKENS) -> Picture:
    """A tool's picture, whatever its size and format. One that cannot be read is left with no `data`."""
    made = Picture(b"")
    with suppress(DocumentError):
        made = _encoded(image.upright(BytesIO(picture.data), pixels=tokens * _PIXELS_PER_TOKEN))
    return replace(made, label=picture.label, original=picture.data)


def cropped(content: bytes, region: Region) -> Picture:
    return _encoded(image.upright(BytesIO(content), pixels=_MOST_PIXELS, region=region), enlarge=True)


def drawn(source: PdfSource, reader: str, page: int, size: tuple[float, float], region: Region, side: int) -> Picture:
    """Part of a page of this `size`, in as much detail as the file holds."""
    if reader == "image":
        part = image.upright(source.path, page, pixels=_MOST_PIXELS, region=region)
    else:
        from agent.documents.readers import pdf

        left, top, right, bottom = region
        scale = (_MOST_PIXELS / (size[0] * (right - left) * size[1] * (bottom - top))) ** 0.5
        width, height, pixels = pdf.render(source, page, max(round(size[0] * scale), 1))
        box = int(left * width), int(top * height), int(right * width) + 1, int(bottom * height) + 1
        whole = Image.frombytes("RGB", (width, height), pixels, "raw", "BGRX")
        part = whole.crop((box[0], box[1], min(box[2], width), min(box[3], height)))
    return _encoded(part, side, enlarge=region != WHOLE)


def _encoded(picture: Image.Image, side: int = _LONGEST_SIDE, *, enlarge: bool = False) -> Picture:
    wanted = (_FEWEST_TOKENS * _PIXELS_PER_TOKEN / (picture.width * picture.height)) ** 0.5 if enlarge else 1
    scale = min(max(wanted, 1), min(side, _LONGEST_SIDE) / max(picture.size))
    # Stretched rather than padded, so that a box in shares of its sides still means the same place.
    width, height = (max(round(length * scale), _SHORTEST_SIDE) for length in picture.size)
    picture.resize((width, height), Image.Resampling.LANCZOS).save(jpeg := BytesIO(), "JPEG", quality=88, subsampling=0)
    tokens = min(max(width * height // _PIXELS_PER_TOKEN, _FEWEST_TOKENS), PICTURE_TOKENS)
    return Picture(jpeg.getvalue(), "image/jpeg", tokens=tokens)
