"""Spells one line: by PaddleOCR, or by Tesseract if it is Vietnamese, most of whose letters PaddleOCR lacks."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL.Image import Image

import resources
from agent.documents.ocr.detection import Strip
from agent.documents.ocr.models import model
from agent.documents.readers.pdf_layout import IDEOGRAPH

if TYPE_CHECKING:
    from tesserocr import PyTessBaseAPI  # type: ignore[import-untyped]

_HEIGHT = 48
_LONGEST = 150  # heights; anything longer is a rule or a pattern
_GAP = 1.2  # heights between two letters' middles that are a gap, whatever the model says
_SPARSEST = 0.4  # letters for each height of length
_WORD = re.compile(r"(?:[\u2e80-\uffef]{1,3}|[^ \u2e80-\uffef]+) *")
_VIETNAMESE = re.compile("[\u1ea0-\u1ef9ăđĩũơư]", re.IGNORECASE)
_SYLLABLE = re.compile(r"\W*(?:ngh?|[cgknpt]h|tr|[b-dđghk-npqr-tvx])?[aeiouy]{1,3}(?:ng|[cn]h|[cmnpt])?\W*")


class Word(NamedTuple):
    text: str
    """With the space after it, if there is one."""
    start: float
    """As a share of the line's length. It ends where the next starts."""


class Line(NamedTuple):
    strip: Strip
    words: list[Word]
    confidence: float

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words)


def spell(image: Image, strip: Strip) -> Line:
    if strip.length > strip.height * _LONGEST:
        return Line(strip, [], 0)
    odds = model("rec")(strip.cut_from(image, _HEIGHT))
    best = odds.argmax(axis=1)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))  # 0 is for no letter, and a repeat is one
    height = strip.height / strip.length
    text = ""
    middles: list[float] = []
    for step in steps.tolist():
        letter, middle = _alphabet()[best[step]], (step + 0.5) / len(best)
        reach = height * _GAP
        if IDEOGRAPH.match(letter) and IDEOGRAPH.match(text.rstrip()[-1:]):  # Chinese is often loosely set
            text, reach = text.rstrip(), reach * 2
            del middles[len(text) :]
        if middles and middle - middles[-1] > reach and " " not in (letter, text[-1]):
            letter = f" {letter}"
        text += letter
        middles += [middle] * len(letter)
    words = [Word(word[0], max(middles[word.start()] - height / 3, 0)) for word in _WORD.finditer(text.rstrip())]
    fullness = min(len(text.replace(" ", "")) * height / _SPARSEST, 1)  # it skips letters that it does not know
    return Line(strip, words, float(odds[steps, best[steps]].mean()) * fullness if words else 0)


def spell_vietnamese(image: Image, line: Line) -> Line:
    """The line as it was, unless it proves to be Vietnamese."""
    from tesserocr import RIL, iterate_level

    picture = line.strip.cut_from(image, _HEIGHT).convert("L")
    tesseract = _tesseract()
    tesseract.SetImageBytes(picture.tobytes(), picture.width, picture.height, 1, picture.width)
    tesseract.Recognize()
    found = [
        (unicodedata.normalize("NFC", it.GetUTF8Text(RIL.WORD)), it.BoundingBox(RIL.WORD)[0], it.Confidence(RIL.WORD))
        for it in iterate_level(tesseract.GetIterator(), RIL.WORD)
        if not it.Empty(RIL.WORD)
    ]
    spelt = [text for text, _, _ in found if any(map(str.isalpha, text))]
    if sum(map(_is_vietnamese, spelt)) <= len(spelt) / 8:
        return line
    confidence = sum(percent for _, _, percent in found) / len(found) / 100
    if confidence < line.confidence - 0.4:
        return line
    words = [Word(text + " " * (at < len(found)), left / picture.width) for at, (text, left, _) in enumerate(found, 1)]
    return Line(line.strip, words, min(confidence + 0.04, 1))  # it never claims more than 96 percent


def _is_vietnamese(word: str) -> bool:
    """Tesseract also finds Vietnamese letters in English words, but those are not Vietnamese syllables."""
    bare = "".join(it for it in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(it))
    return bool(_VIETNAMESE.search(word) and _SYLLABLE.fullmatch(bare))


@cache
def _alphabet() -> list[str]:
    return ["", *model("rec").metadata["character"].split("\n"), " "]


@cache
def _tesseract() -> "PyTessBaseAPI":
    from tesserocr import PSM, PyTessBaseAPI

    return PyTessBaseAPI(str(resources.ROOT / "ocr"), "vie", PSM.SINGLE_LINE)
