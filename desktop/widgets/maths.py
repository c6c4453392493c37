"""Typesets LaTeX as pictures."""

import asyncio
import math
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from agent.markup import Formula
from agent.text import HAN
from desktop import theme

_SIZE = 17
_AXIS = 2  # how far above the baseline Qt sets the middle of a picture
_LARGEST = 3_000
_INK = "#010203"
_SYMBOLS = {"times": "×", "div": "÷", "cdot": "·", "approx": "≈", "sum": "Σ", "left": "", "right": "", ",": " "}
_thread = ThreadPoolExecutor(1, "quire-maths")  # ziamath is slow, and not safe across threads
_drawings: dict[tuple[str, bool], str] = {}


def needs_text_font(formula: Formula) -> bool:
    """The maths font has no Chinese."""
    return bool(re.search(f"[{HAN}]", formula.latex))


def as_text(latex: str) -> str:
    """The formula on one line, as one would type it."""
    latex = re.sub(r"\\(?:text|math)\w*\{([^{}]*)\}", r"\1", latex)
    for _ in range(3):  # from the innermost fraction outwards
        latex = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", lambda it: " / ".join(map(_grouped, it.groups())), latex)
    return re.sub(r"\\([a-z]+|.)|[{}]", lambda it: _SYMBOLS.get(it[1], it[1]) if it[1] else "", latex)


def _grouped(term: str) -> str:
    return f"({term})" if re.search(r"[-+/\\]", term) else term


def is_typeset(formula: Formula) -> bool:
    return needs_text_font(formula) or (formula.latex, formula.display) in _drawings


async def typeset(formula: Formula) -> None:
    key = formula.latex, formula.display
    _drawings[key] = await asyncio.get_running_loop().run_in_executor(_thread, _to_svg, *key)


def picture(formula: Formula, ink: str, scale: float) -> QImage | None:
    """None until it is typeset, and for LaTeX that cannot be."""
    svg = _drawings.get((formula.latex, formula.display))
    return _paint(svg.replace(_INK, ink), formula.display, scale, theme.scaled(100) / 100) if svg else None


def _to_svg(latex: str, display: bool) -> str:
    from ziamath.config import config
    from ziamath.zmath import Latex

    config.svg2 = False  # Qt draws no <symbol>
    with suppress(Exception):  # bad LaTeX fails in many ways, and is then shown as written
        return str(Latex(latex, size=_SIZE, inline=not display, color=_INK).svg())
    return ""


@lru_cache(maxsize=512)
def _paint(svg: str, display: bool, scale: float, zoom: float) -> QImage | None:
    renderer = QSvgRenderer(svg.encode())
    box = renderer.viewBoxF()  # its baseline is at zero
    if not 0 < max(box.width(), box.height()) < _LARGEST:
        return None
    box = QRectF(box.topLeft() * zoom, box.size() * zoom)
    above, below = -box.top() - _AXIS, box.bottom() + _AXIS
    top, height = (0, box.height()) if display else (max(below - above, 0), 2 * max(above, below))
    image = QImage(
        math.ceil(box.width()) * math.ceil(scale),
        math.ceil(height) * math.ceil(scale),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.setDevicePixelRatio(math.ceil(scale))
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        renderer.render(painter, QRectF(0, top, box.width(), box.height()))
    return image
