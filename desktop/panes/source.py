"""The Source pane: a document, opened where a citation points."""

import asyncio
from collections import defaultdict
from collections.abc import Coroutine

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QSpinBox, QStackedWidget, QWidget

from agent.documents.document import Document
from agent.documents.finding import MOST_MATCHES, find_text, relocate
from agent.documents.parsing import Progress
from agent.errors import DocumentError, PasswordNeededError
from agent.messages import Span
from desktop.actions import Actions
from desktop.engine_words import told
from desktop.panes.contents import Contents
from desktop.panes.pdf_view import PdfView
from desktop.panes.text_view import TextView
from desktop.state.session import Session
from desktop.state.sources import Place
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    action_button,
    column,
    empty_state,
    frame,
    icon_button,
    label,
    plain_tip,
    row,
    takes_escape,
)
from desktop.words import tr

_ZOOMS = (0.5, 0.67, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0)
_ROOMY = 420


class SourcePane(QStackedWidget):
    selection_changed = Signal()

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._document: Document | None = None
        self._task: asyncio.Task[None] | None = None
        self._zoom = _ZOOMS.index(1.0)
        self._found: list[tuple[int, Span]] = []
        self._match = self._find_from = 0
        self._place: Place | None = None
        self._as_text = False
        self.pdf, self.text = PdfView(session), TextView()
        self._views = QStackedWidget()
        self._views.addWidget(self.pdf)
        self._views.addWidget(self.text)
        self.contents = Contents(session)
        self._views.addWidget(self.contents)

        self.title = ElidedLabel("strong")
        self.page_box = QSpinBox(minimum=1)
        self.page_box.setAccessibleName(tr("Page"))
        self.page_box.setKeyboardTracking(False)
        self.page_box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.page_box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.page_box.setFixedWidth(52)
        self._page_count = label("", "muted")
        self._pager = frame(row(self.page_box, self._page_count, gap=4, margins=(4, 0, 4, 0)))
        self._zooms = frame(row(*(action_button(actions[it]) for it in ("zoom_out", "zoom_in", "zoom_fit")), gap=0))
        self.contents_switch = icon_button("pages", tr("Outline and pages"), self.switch_contents)
        self.contents_switch.setCheckable(True)
        self._text_switch = action_button(actions["show_text"])
        tools = self._pager, self._text_switch, self._zooms, action_button(actions["find"])
        bar = frame(row(self.contents_switch, 4, self.title, STRETCH, *tools, gap=0, margins=(8, 4, 8, 4)), "bar")

        self.find_box = QLineEdit(placeholderText=tr("Find in this document"), maxLength=300)
        self.find_box.setAccessibleName(tr("Find in this document"))
        self.find_count = label("", "caption")
        previous = icon_button("up", tr("Previous match"), lambda: self._step(-1))
        following = icon_button("down", tr("Next match (Enter)"), lambda: self._step(1))
        close = icon_button("close", tr("Close"), self._close_find)
        find_row = row(self.find_box, 8, self.find_count, 4, previous, following, close, gap=0, margins=(12, 4, 8, 4))
        self._find_bar = frame(find_row, "bar")

        self.addWidget(empty_state("file", tr("No source is open"), tr("Click a citation or a file to see it here.")))
        self._column = column(bar, self._find_bar, self._views, gap=0)
        self._reader: QWidget = frame(self._column)
        self.addWidget(self._reader)
        self._find_bar.hide()

        self.page_box.valueChanged.connect(self._turn_to)
        self.contents.chosen.connect(self._go_to_section)
        self.pdf.selection_changed.connect(self.selection_changed)
        self.text.selectionChanged.connect(self.selection_changed)
        self._views.currentChanged.connect(self.selection_changed)
        self.pdf.page_changed.connect(self._show_page)
        self.text.page_changed.connect(self._show_page)
        self.pdf.zoom_requested.connect(self.zoom)
        self.find_box.textChanged.connect(lambda: self._start(self._find()))
        self.find_box.returnPressed.connect(lambda: self._step(1))
        session.chat_opened.connect(self._clear)

    def open(self, place: Place) -> None:
        self._start(self._open(place))

    def add_footer(self, footer: QWidget) -> None:
        self._column.addWidget(footer)

    def selected(self) -> list[Place]:
        """One for each section that the selection reaches into."""
        if not self._document or not self._place or self._views.currentWidget() is self.contents:
            return []
        places = []
        for at, (start, end) in self._view.selected().items():
            if (text := self._document.sections[at].text[start:end]).strip():
                places.append(Place(self._document.id, self._place.file, at, ((start, end),), (text,)))
        return places

    def copy(self) -> None:
        if places := self.selected():
            between = "\n" if self._view is self.pdf else ""
            QGuiApplication.clipboard().setText(between.join(it.quotes[0] for it in places))

    def switch_contents(self) -> None:
        """To the outline and the pages, or back to the document."""
        if self._document and self._views.currentWidget() is not self.contents:
            self._bring_up(self.contents)
            self.contents.open(
                self._document, self.page_box.value() - 1 if self._view is self.pdf else self.text.section
            )
        else:
            self._bring_up(self._view)

    def show_text(self, on: bool) -> None:
        """In place of the pages, what was read from them."""
        place, shown = self._place, self.page_box.value() - 1
        self._view.set_document(None)
        self._as_text = on
        if place and self._document:
            stays = shown == place.section or not self._document.page_sizes
            self.open(place if stays else Place(place.document, place.file, shown))

    def zoom(self, steps: int) -> None:
        """By so many steps, or with 0, back to fitting the width."""
        self._zoom = min(max(self._zoom + steps, 0), len(_ZOOMS) - 1) if steps else _ZOOMS.index(1.0)
        self.pdf.set_zoom(_ZOOMS[self._zoom])
        self.text.set_zoom(_ZOOMS[self._zoom])

    def start_find(self) -> None:
        self._find_from = self.page_box.value() - 1 if self._document and self._document.page_sizes else 0
        self._find_bar.show()
        self.find_box.setFocus()
        self.find_box.selectAll()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (self._find_bar.isVisible() or self.contents.isVisible()):
            back = self._close_find if self._find_bar.isVisible() else self.switch_contents
            return takes_escape(event, back) or super().event(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._zooms.setVisible(self.width() > _ROOMY)  # the title needs the room more; the View menu has them too

    @property
    def _view(self) -> PdfView | TextView:
        return self.pdf if self._document and self._document.page_sizes and not self._as_text else self.text

    def _bring_up(self, view: QWidget) -> None:
        self._views.setCurrentWidget(view)
        self.contents_switch.setChecked(view is self.contents)

    def _turn_to(self, page: int) -> None:
        self._bring_up(self._view)
        self._view.go_to(page - 1)

    def _go_to_section(self, section: int) -> None:
        self._bring_up(self._view)
        self.pdf.go_to(section) if self._view is self.pdf else self.text.scroll_to(section)
        self._view.setFocus()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        if self._task:
            self._task.cancel()
        self._task = self._session.spawn(work)

    def _clear(self) -> None:
        if self._task:
            self._task.cancel()
        self._view.set_document(None)
        self._document, self._found = None, []
        self.contents.clear()
        self.setCurrentIndex(0)

    async def _open(self, place: Place) -> None:
        """A scan that has to be read again is shown meanwhile."""
        in_part = asyncio.Future[Document]()

        def report(now: Progress) -> None:
            if now.so_far and not in_part.done():
                in_part.set_result(now.so_far)

        reading = asyncio.create_task(self._session.chat.files.document(place.document, report))
        try:
            await asyncio.wait([reading, in_part], return_when=asyncio.FIRST_COMPLETED)
            if not reading.done():
                await self._show(place, in_part.result())
                if place.section + 1 not in in_part.result().unread_pages:
                    return
            await self._show(place, await reading)
        except PasswordNeededError:
            raise DocumentError(
                tr("{file} is locked. Enter its password in the Files list.", file=place.file)
            ) from None
        except DocumentError as error:
            raise DocumentError(tr("{file} cannot be shown. {error}", file=place.file, error=told(error))) from None
        finally:
            reading.cancel()

    async def _show(self, place: Place, document: Document) -> None:
        section, spans = await asyncio.to_thread(relocate, document, place.section, place.spans, place.quotes)
        self._place = place
        self._text_switch.setVisible(bool(document.page_sizes))
        if document is not self._document:
            self._view.set_document(None)
            self._document, self._found = document, []
            self.find_count.clear()
        self.title.setText(place.file)
        self.title.setToolTip(plain_tip(place.file))
        self.setCurrentWidget(self._reader)
        self._bring_up(self._view)
        self._view.set_document(document)
        self.page_box.blockSignals(True)
        self.page_box.setMaximum(self._view.page_count)
        self._page_count.setText(f"/ {self._view.page_count}")
        self._pager.setVisible(self._view.page_count > 1)
        self._view.mark(section, spans, {})
        self._show_page(section if self._view is self.pdf else self.text.page)

    def _show_page(self, page: int) -> None:
        self.page_box.blockSignals(True)
        self.page_box.setValue(page + 1)
        self.page_box.blockSignals(False)

    async def _find(self) -> None:
        if self._document:
            self._found = await asyncio.to_thread(find_text, self._document, self.find_box.text())
            self._match = next((at for at, (section, _) in enumerate(self._found) if section >= self._find_from), 0)
            self._show_match()

    def _step(self, by: int) -> None:
        if self._found:
            self._match = (self._match + by) % len(self._found)
            self._show_match()
        else:
            self._start(self._find())

    def _show_match(self) -> None:
        if not self._found:
            self.find_count.setText(tr("No matches") if self.find_box.text().strip() else "")
            self._view.clear_marks()
            return
        more = "+" if len(self._found) == MOST_MATCHES else ""
        self.find_count.setText(tr("{at} of {count}", at=self._match + 1, count=len(self._found)) + more)
        matches = defaultdict(list)
        for section, span in self._found:
            matches[section].append(span)
        section, span = self._found[self._match]
        self._bring_up(self._view)
        self._view.mark(section, [span], matches)

    def _close_find(self) -> None:
        self.find_box.clear()
        self._find_bar.hide()
