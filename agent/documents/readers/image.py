"""A picture is a document of one page, and a TIFF one of several. Only OCR can read them."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from agent.documents.readers import PageImage, PdfSource, PdfSurvey
from agent.documents.readers.damage import failing_as_damaged
from agent.documents.readers.pdf_margins import Page
from agent.documents.section import Section
from agent.errors import DocumentError
from agent.messages import WHOLE, Region

_FORMATS = "PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF"
_MOST_PIXELS = 120_000_000
_MOST_PAGES = 2_000
_DAMAGED = "It is damaged, or not a picture. Save it again as PNG or JPEG."
_TOO_LARGE = f"It has more than {_MOST_PIXELS // 10**6} megapixels. Save a smaller copy."


def survey(source: PdfSource) -> PdfSurvey:
    with _open(source.path) as image:
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1  # other frames are an animation's
        if count > _MOST_PAGES:
            raise DocumentError(f"It has more than {_MOST_PAGES:,} pages. Split it into parts.")
        return PdfSurvey(tuple(_size(image, page) for page in range(count)), locked=False)


def read(source: PdfSource, pages: range) -> list[Page]:
    return [Page(Section("", page + 1, unread=True), scanned=True) for page in pages]


def render(source: PdfSource, page: int, width: int) -> PageImage:
    image = upright(source.path, page, width)
    return PageImage(image.width, image.height, image.convert("RGBA").tobytes("raw", "BGRA"))  # Qt needs padding of 255


def scan(source: PdfSource, section: Section, pixels: int) -> Image.Image:
    assert section.page
    return upright(source.path, section.page - 1, pixels=pixels)


def upright(
    file: Path | BytesIO, page: int = 0, width: int = _MOST_PIXELS, pixels: int = _MOST_PIXELS, region: Region = WHOLE
) -> Image.Image:
    """On white, and within both limits. It is never enlarged."""
    left, top, right, bottom = region
    with _open(file) as image:
        across, down = _size(image, page)
        across, down = across * (right - left), down * (bottom - top)
        scale = min(width / across, (pixels / (across * down)) ** 0.5, 1)
        image.draft(None, (max(round(image.width * scale), 1), max(round(image.height * scale), 1)))
        ImageOps.exif_transpose(image, in_place=True)
        size = max(round(across * scale), 1), max(round(down * scale), 1)
        box = left * image.width, top * image.height, right * image.width, bottom * image.height
        small = _eight_bit(image).resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", size, "white"), small).convert("RGB")


@contextmanager
def _open(path: Path | BytesIO) -> Iterator[Image.Image]:
    with failing_as_damaged(message=_DAMAGED):
        try:
            with Image.open(path, formats=_FORMATS) as image:
                yield image
        except Image.DecompressionBombError:
            raise DocumentError(_TOO_LARGE) from None


def _size(image: Image.Image, page: int) -> tuple[float, float]:
    """As shown."""
    image.seek(page)
    width, height = image.size
    if width * height > _MOST_PIXELS:
        raise DocumentError(_TOO_LARGE)
    if image.format == "TIFF":  # Pillow turns these itself
        across, down = image.info.get("dpi", (1, 1))
        return width, height * (2 if across > down * 1.8 > 0 else 1)  # a fax's pixels are twice as tall as wide
    return (height, width) if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8) else (width, height)


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    return image.convert("RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB")
