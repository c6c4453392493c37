"""What a citation rests on, shown when the pointer rests on it or the Tab key reaches it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent
from PySide6.QtWidgets import QToolTip, QWidget

from agent.documents.citations.wording import finding, supporting_text
from agent.messages import Citation, Passage
from agent.text import one_line
from desktop.engine_words import place_of, told
from desktop.widgets.basics import plain_tip
from desktop.words import tr

_LONGEST = 500
_READING_MS = 60_000
_MOVING_KEYS = Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Up, Qt.Key.Key_Down

Preview = Callable[[QPoint | None], tuple[str, QRect]]
"""The text for a point, or with None for the keyboard's focus, and the area that it is about."""


def preview_of(citations: Sequence[Citation], passages: Mapping[int, Passage], marker_start: int, n: int) -> str:
    """A reply that is still streaming has no `citations` yet."""
    citation = next((it for it in citations if (it.marker[0], it.n) == (marker_start, n)), None)
    check = told(finding(citation, passages.get(n))) if citation else ""
    if not (passage := passages.get(n)):
        return check
    if citation and not citation.spans:
        return f"{place_of(passage)}\n{check}"
    text = (supporting_text(citation, passage) if citation else "") or passage.text
    quoted = f"“{one_line(text, _LONGEST)}”" if text else tr("Text from a file with a password is not kept.")
    return f"{quoted}\n\n{place_of(passage)}\n{check}".strip()


class Previews(QObject):
    def __init__(self, widget: QWidget, preview: Preview, surface: QWidget | None = None) -> None:
        """`surface` is the part of the widget that the pointer is over, such as its viewport."""
        super().__init__(widget)
        self._surface, self._preview = surface or widget, preview
        widget.installEventFilter(self)
        self._surface.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._show(event.pos())
            return True
        # On the release, because on macOS any key event closes a tip.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyRelease and event.key() in _MOVING_KEYS:
            self._show(None)
        return False

    def _show(self, point: QPoint | None) -> None:
        text, area = self._preview(point)
        where = self._surface.mapToGlobal(area.bottomLeft() if point is None else point)
        QToolTip.showText(where, text and plain_tip(text), self._surface, area, _READING_MS)
