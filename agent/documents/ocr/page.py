"""A picture of a page becomes text in reading order, with a box for each word."""

import re
from collections.abc import Iterator
from math import cos, pi, sin, sqrt

from msgspec.structs import replace
from PIL.Image import Image

from agent.documents.ocr.detection import Strip, find_lines
from agent.documents.ocr.recognition import Line, spell, spell_vietnamese
from agent.documents.readers import Box
from agent.documents.readers.pdf_layout import IDEOGRAPH, Piece, reading_order
from agent.documents.section import Section

_LEGIBLE = 0.6
_SURE = 0.9
_MOST_DOUBT = 0.25
_SAMPLES = 3
_ACCENTED = re.compile("[À-ÖØ-öø-ɏ]")
_SMUDGED_FIGURE = re.compile(r"\d\.\d{3},\d{3}\.\d|\d,\d{3}\.\d{3}[.,]\d")  # a comma has lost its tail

Stretch = tuple[str, Box]


def recognised(section: Section, image: Image) -> Section:
    """The section, and after it the text in the picture that it does not hold already."""
    strips, angle = find_lines(image)
    if _upside_down(image, strips):
        strips, angle = [strip.turned_over() for strip in strips], angle + pi
    lines = [_spell_either_way(image, strip, angle) for strip in strips]
    accents = sum(1 for line in lines if _ACCENTED.search(line.text)) > len(lines) / 8
    lines = [spell_vietnamese(image, line) if _may_be_vietnamese(line, accents) else line for line in lines]
    known = {"".join(line.split()) for line in section.text.split("\n")}
    legible = [line for line in lines if line.confidence >= _LEGIBLE and "".join(line.text.split()) not in known]
    if not legible:
        return section
    doubt = sum(it.strip.length for it in lines if it.confidence < _SURE) / sum(it.strip.length for it in lines)
    unsure = doubt > _MOST_DOUBT or any(_SMUDGED_FIGURE.search(line.text) for line in legible)
    return replace(section.extended(_rows(legible, angle, image)), unread=False, unsure=unsure)


def _may_be_vietnamese(line: Line, page_has_accents: bool) -> bool:
    suspect = page_has_accents or line.confidence < _SURE or bool(_ACCENTED.search(line.text))
    return suspect and len(IDEOGRAPH.findall(line.text)) < 3


def _upside_down(image: Image, strips: list[Strip]) -> bool:
    longest = sorted(strips, key=lambda it: it.length / it.height, reverse=True)[:_SAMPLES]
    upright = [spell(image, strip) for strip in longest]
    if all(line.confidence > 0.98 and any(map(str.isalpha, line.text)) for line in upright):
        return False
    return sum(_worth(spell(image, strip.turned_over())) for strip in longest) > sum(map(_worth, upright))


def _worth(line: Line) -> float:
    return line.confidence**4 * sqrt(len(line.text))


def _spell_either_way(image: Image, strip: Strip, angle: float) -> Line:
    """A label that stands across the other lines may read upwards or downwards."""
    ways = [strip] if cos(strip.angle - angle) > 0.5 else [strip, strip.turned_over()]
    return max((spell(image, way) for way in ways), key=_worth)


def _rows(lines: list[Line], angle: float, image: Image) -> list[list[Stretch]]:
    across = [line for line in lines if cos(line.strip.angle - angle) <= 0.5]
    pieces = [_piece(line, angle, key) for key, line in enumerate(lines) if line not in across]
    rows: list[list[Stretch]] = []
    for row in [*([lines[it.key] for it in row] for row in reading_order(pieces)), *([line] for line in across)]:
        stretches: list[Stretch] = rows.pop() if rows and _is_broken(rows[-1][-1][0], row[0].text) else []
        for line in row:
            if stretches:
                text, box = stretches[-1]
                stretches[-1] = text[:-1] if _is_broken(text, line.text) else f"{text} ", box
            stretches += _stretches(line, image)
        rows.append(stretches)
    return rows


def _is_broken(word: str, rest: str) -> bool:
    return word.endswith("-") and word[-2:-1].isalpha() and rest[0].islower()


def _piece(line: Line, angle: float, key: int) -> Piece:
    """As it would stand on a straight page, without the strip's padding."""
    strip = line.strip
    x, y = strip.x * cos(angle) + strip.y * sin(angle), strip.y * cos(angle) - strip.x * sin(angle)
    half_length, half_height = max(strip.length - strip.height * 0.4, 1) / 2, strip.height * 0.42
    return Piece(x - half_length, y - half_height, x + half_length, y + half_height, line.text, key)


def _stretches(line: Line, image: Image) -> Iterator[Stretch]:
    for word, end in zip(line.words, [*(word.start for word in line.words[1:]), 1], strict=True):
        corners = [line.strip.point(along - 0.5, down) for along in (word.start, end) for down in (-0.4, 0.4)]
        xs, ys = [x / image.width for x, _ in corners], [y / image.height for _, y in corners]
        yield word.text, Box(max(min(xs), 0), max(min(ys), 0), min(max(xs), 1), min(max(ys), 1))
