"""One reply of the model: its thinking, its answer and its sources."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from agent.documents.citations.wording import finding, group_uncited_figures
from agent.messages import Cell, Citation, FigureCheck, Message, Passage, Reasoning, Span
from agent.text import one_line
from desktop.dialogs.standard import choose_where_to_save
from desktop.engine_words import place_of, told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, discard, row
from desktop.widgets.citation_preview import Previews, preview_of
from desktop.widgets.flow_text import FlowText
from desktop.widgets.markdown_view import MarkdownView
from desktop.widgets.rows import Fold, RowButton
from desktop.words import phrase, tr

_MOST_DOUBTS = 30
_EXPORTS = ((phrase("Save for Excel…"), ".xlsx"), (phrase("Save as CSV…"), ".csv"))
_CHECKS = {"found": ("check", "good"), "not_found": ("alert", "warning"), "unchecked": ("", "muted")}


def passage_row(passage: Passage, on_click: Callable[[], object]) -> RowButton:
    made = RowButton(place_of(passage), number=f"[{passage.n}]", ink="text")
    made.clicked.connect(lambda: on_click())
    return made


class ReplyView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._message = Message("assistant", ())
        self._checks: dict[tuple[int, int], str] | None = None
        self._thoughts: FlowText | None = None
        self.sources: list[RowButton] = []
        self.thinking = Fold("", "thinking", self._make_thoughts)
        self.answer = MarkdownView(self._citation_ink, session.spawn)
        self.answer.setAccessibleName(tr("Answer"))
        self.answer.citation_clicked.connect(self._open)
        self.answer.highlighted.connect(session.sources.approached)
        Previews(self.answer, self._preview_in_answer, self.answer.viewport())
        self._source_rows = column(gap=0)
        self.exports: list[QPushButton] = []
        self._layout = column(self.thinking, row(self.answer, margins=(8, 4, 8, 0)), self._source_rows, gap=4)
        self.setLayout(self._layout)

    def stream(self, draft: Message) -> None:
        changed = draft.text != self._message.text
        self._show_thinking(draft, still_going=not draft.text)
        if changed:
            self.answer.stream(draft.text)

    def settle(self, message: Message, *, checked: bool) -> None:
        """Until a reply is `checked`, every marker in it looks like a citation, as it did while streaming."""
        if message == self._message and self._checks is not None:
            return
        self._show_thinking(message, still_going=False)
        citations, figures = message.all(Citation), message.all(FigureCheck)
        if not (citations or figures or checked):
            self.answer.stream(message.text)
            return
        self._checks = {(citation.marker[0], citation.n): citation.check for citation in citations}
        self.answer.show_whole(message.text)
        is_table = bool(message.all(Cell))  # it can have thousands of sources, each a click away in its cell
        self._list_sources(
            [it for it in citations if it.check == "not_found"][:_MOST_DOUBTS] if is_table else citations
        )
        if figures:
            self._list_uncited_figures(message, only_failed=is_table)
        if is_table and not self.exports:
            self.exports = [button(tr(text), partial(self._export, suffix), icon="table") for text, suffix in _EXPORTS]
            self._layout.addLayout(row(*self.exports, STRETCH, margins=(8, 4, 0, 0)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            self._session.sources.approached.emit()
        return False

    def _show_thinking(self, message: Message, *, still_going: bool) -> None:
        shown, self._message = self._message.reasoning, message
        self.answer.setVisible(bool(message.text))
        self.thinking.setVisible(bool(message.reasoning))
        seconds = max(round(sum(part.seconds for part in message.all(Reasoning))), 1)
        self.thinking.header.setText(
            tr("Thinking… {seconds} s", seconds=seconds)
            if still_going
            else tr("Thought for {seconds} s", seconds=seconds)
        )
        if not message.reasoning.startswith(shown):
            self.thinking.refresh()
        elif self._thoughts and self.thinking.header.isChecked():
            self._thoughts.append_plain(message.reasoning[len(shown) :])

    def _make_thoughts(self) -> QWidget:
        self._thoughts = FlowText(self._message.reasoning, "body", muted=True)
        return self._thoughts

    def _citation_ink(self, marker_start: int, n: int) -> str | None:
        if self._checks is None:
            return "accent" if self._session.chat.files.ready else None
        check = self._checks.get((marker_start, n))
        return check and ("warning" if check == "not_found" else "accent")

    def _list_sources(self, citations: list[Citation]) -> None:
        """A row for each passage and each thing that its check found."""
        while self.sources:
            discard(self.sources.pop())
        passages = self._session.chat.passages if citations else {}
        compared = {citation.n for citation in citations if citation.check != "unchecked"}
        rows = {
            (citation.n, finding(citation, passages.get(citation.n))): citation
            for citation in reversed(citations)
            if citation.check != "unchecked" or citation.n not in compared
        }
        for (n, remark), citation in sorted(rows.items(), key=lambda entry: entry[0]):
            if passage := passages.get(n):
                source = passage_row(passage, partial(self._open, citation.marker[0], n))
            else:
                source = RowButton(tr("No source"), number=f"[{n}]", ink="text")
            source.set_remark(told(remark), *_CHECKS[citation.check])
            Previews(source, partial(self._preview, (citation.marker[0], n), QRect(QPoint(), source.sizeHint())))
            source.installEventFilter(self)
            self.sources.append(source)
            self._source_rows.addWidget(source)

    def _list_uncited_figures(self, message: Message, *, only_failed: bool) -> None:
        """Add a row for each group of figures that no marker covers."""
        for group in group_uncited_figures(message, self._session.chat.passages):
            if only_failed and group.passage:
                continue
            if passage := group.passage:
                figure_row = RowButton(f"{one_line(group.texts, 60)} · {place_of(passage)}", "file", ink="text")
                figure_row.clicked.connect(partial(self._show_passage, passage, group.check.spans))
                figure_row.installEventFilter(self)
            else:
                figure_row = RowButton(group.texts, "search", ink="text")
                figure_row.setCursor(Qt.CursorShape.ArrowCursor)
            figure_row.set_remark(told(group.result), *_CHECKS[group.check.check])
            self.sources.append(figure_row)
            self._source_rows.addWidget(figure_row)

    def _show_passage(self, passage: Passage, spans: tuple[Span, ...], _checked: bool = False) -> None:
        self._session.sources.show_passage(passage, spans)

    def _preview_in_answer(self, point: QPoint | None) -> tuple[str, QRect]:
        return self._preview(*self.answer.citation_at(point), point)

    def _preview(self, cited: tuple[int, int] | None, area: QRect, _: QPoint | None) -> tuple[str, QRect]:
        return preview_of(self._message.all(Citation), self._session.chat.passages, *cited) if cited else "", area

    def _open(self, marker_start: int, n: int) -> None:
        self._session.sources.show_citation(self._message, marker_start, n)

    def _export(self, suffix: str) -> None:
        name = tr("Comparison") + suffix
        session, reply = self._session, self._message
        choose_where_to_save(self.window(), name, lambda path: session.spawn(session.export_table(reply, path)))
