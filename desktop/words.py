"""The window's language. `python -m tests.translations` gathers what is passed to `tr` and `phrase`."""

import os
from string import Formatter
from typing import Any

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

import resources

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "vi": "Tiếng Việt"}
FOLDER = resources.ROOT / "translations"
_language = "en"
_installed: list[QTranslator] = []


def speak(choice: str) -> None:
    """One of `LANGUAGES`, or "system". Widgets that exist keep their words, so call it before making any."""
    global _language
    _language = choice if choice in LANGUAGES else _system_language()
    QLocale.setDefault(QLocale(_language))
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if _language != "en":
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (("qtbase", qt_folder), ("quire", str(FOLDER))):
            if (translator := QTranslator()).load(f"{name}_{_language}", folder):
                QCoreApplication.installTranslator(translator)
                _installed.append(translator)


def language() -> str:
    return _language


def tr(text: str, sense: str = "", n: int = -1, /, **values: object) -> str:
    """`text` in the user's language, with `values` in its {placeholders}. The first three arguments are Qt's.

    `sense` tells two uses of one word apart. `n` fills {n} and chooses the plural, which English writes as "file(s)".
    """
    if _installed:
        text = QCoreApplication.translate("", text, sense, n)
    if n >= 0:
        text, values["n"] = text.replace("(s)", "" if n == 1 else "s"), number(n)
    return _Filler().vformat(text, (), values) if values else text


def phrase(text: str) -> str:
    """Marks a constant, which is made before the language is known. Pass it to `tr` where it is shown."""
    return text


def number(value: float, spec: str = ",") -> str:
    """As `format` gives it, with the language's own marks: 1,234.5 is 1.234,5 in Vietnamese."""
    locale = QLocale(_language)
    return format(value, spec).translate({ord(","): locale.groupSeparator(), ord("."): locale.decimalPoint()})


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return number(value, format_spec) if isinstance(value, int | float) else format(value, format_spec)


def _system_language() -> str:
    """The first of the user's languages that Quire has. Qt itself reads LANGUAGE only on Linux."""
    ours = {QLocale(code).language(): code for code in LANGUAGES}
    wanted = [*filter(None, os.environ.get("LANGUAGE", "").split(":")), *QLocale.system().uiLanguages()]
    return next(filter(None, (ours.get(QLocale(it).language()) for it in wanted)), "en")
