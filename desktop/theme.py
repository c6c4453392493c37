"""Colours, type and icons, all from one set of tokens."""

import sys
import tomllib
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import resources

_ICONS = resources.ROOT / "icons"
_TOKENS = tomllib.loads((resources.ROOT / "themes" / "tokens.toml").read_text(encoding="utf-8"))
_PALETTE = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.Base: "window",
    QPalette.ColorRole.Button: "raised",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "accent",
}
_MONOSPACE = {"win32": "Consolas", "darwin": "Menlo"}.get(sys.platform, "monospace")
_colors: dict[str, str] = {}
_choice, _text_size = "system", 100

_TYPE_SCALE = ("caption", "body", "reading", "title", "display")

SIZE: dict[str, int] = dict(_TOKENS["size"])
CHINESE_FONTS = ("PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC")
"""Named, or the system may choose a font with the Japanese forms of the characters."""
TEXT_SIZES = (90, 100, 115, 130, 150)
"""In percent."""


def apply(app: QApplication, choice: str = "", text_size: int | None = None) -> None:
    """`choice` is light, dark or system. What is left out stays. A change sends every widget a `StyleChange`."""
    global _choice
    _choice = choice = choice or _choice
    if not _colors:
        app.setStyle("Fusion")
        base = app.font()
        if base.family() in ("Sans Serif", "DejaVu Sans"):  # no desktop has said what it prefers
            base.setFamilies(["Inter", "Noto Sans", base.family()])
        base.setPixelSize(SIZE["body"])
        app.setFont(base)
    if choice == "system":
        choice = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    text_size = text_size or _text_size
    if (_colors, _text_size) == (_TOKENS[choice], text_size):
        return
    _remove_style_sheet(app)
    if text_size != _text_size:
        _resize_text(app, text_size)
    _colors.update(_TOKENS[choice])
    palette = QPalette(color("window"))
    for role, name in _PALETTE.items():
        palette.setColor(role, color(name))
    app.setPalette(palette)
    sheet = Template((resources.ROOT / "themes" / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(_colors | SIZE, icons=_ICONS.as_posix(), theme=choice))


def prefer_chinese(app: QApplication, on: bool) -> None:
    """For the characters that the system's own font lacks."""
    base = app.font()
    families = [it for it in base.families() if it not in CHINESE_FONTS or it == base.family()]
    if on or families != base.families():
        base.setFamilies([*families, *CHINESE_FONTS] if on else families)
        app.setFont(base)


def scaled(pixels: int) -> int:
    """For a length that has to grow with the text."""
    return round(pixels * _text_size / 100)


def _remove_style_sheet(app: QApplication) -> None:
    """Under one, widgets do not follow the application's font, and a swap restyles each once for every ancestor."""
    app.setStyleSheet("")
    # Qt leaves this mark on widgets that were never shown. The next sheet would then not watch for their deletion,
    # and would give their cached rules to whatever takes their address, or visit them and crash.
    for widget in app.allWidgets():
        widget.setAttribute(Qt.WidgetAttribute.WA_StyleSheet, False)


def _resize_text(app: QApplication, percent: int) -> None:
    global _text_size
    _text_size = percent
    roles = {SIZE[name]: name for name in _TYPE_SCALE}
    SIZE.update({name: scaled(_TOKENS["size"][name]) for name in (*_TYPE_SCALE, "line")})
    own_fonts = [(it, it.font()) for it in app.allWidgets() if it.testAttribute(Qt.WidgetAttribute.WA_SetFont)]
    app.setFont(font())
    for widget, own in own_fonts:
        if role := roles.get(own.pixelSize()):
            own.setPixelSize(SIZE[role])
            widget.setProperty("_q_styleSheetWidgetFont", None)  # Qt's copy, which any new sheet would put back
            widget.setFont(own)


def color(name: str) -> QColor:
    return QColor(_colors[name])


def font(size: str = "body", *, bold: bool = False, mono: bool = False) -> QFont:
    chosen = QFont(_MONOSPACE) if mono else QApplication.font()
    chosen.setPixelSize(SIZE[size])
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return chosen


def logo() -> QIcon:
    return QIcon(str(_ICONS / "quire.svg"))


@cache
def icon(name: str, ink: str = "muted") -> QIcon:
    """It is drawn when shown, so it is sharp at any scale and follows the theme."""
    return QIcon(_LineIcon(name, ink))


class _LineIcon(QIconEngine):
    def __init__(self, name: str, ink: str) -> None:
        super().__init__()
        self._name = name
        self._ink = ink

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        ink = "accent" if state == QIcon.State.On else "border_strong" if mode == QIcon.Mode.Disabled else self._ink
        _drawing(self._name, _colors[ink]).render(painter, QRectF(rect.x(), rect.y(), rect.height(), rect.height()))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _LineIcon(self._name, self._ink)


@cache
def _paths() -> dict[str, str]:
    return tomllib.loads((_ICONS / "icons.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def _drawing(name: str, ink: str) -> QSvgRenderer:
    return QSvgRenderer(
        f'<svg viewBox="0 0 24 24"><path d="{_paths()[name]}" fill="none" stroke="{ink}" stroke-width="1.8" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
