"""From a citation in the chat on screen to the place that the Source pane should show."""

import asyncio
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from agent.messages import Citation, Message, Passage, Span
from desktop.state.tasks import Work
from desktop.words import tr

if TYPE_CHECKING:
    from desktop.state.session import Session


class Place(NamedTuple):
    document: str
    file: str
    section: int = 0
    spans: tuple[Span, ...] = ()
    quotes: tuple[str, ...] = ()
    """The text that stood at the spans when they were cited."""


class Sources(QObject):
    requested = Signal(object)
    """A `Place`."""
    approached = Signal()
    """The pointer is over a citation."""

    def __init__(self, session: "Session") -> None:
        super().__init__()
        self._session = session
        self._finding: asyncio.Task[None] | None = None
        session.chat_opened.connect(self._stop_finding)
        self.requested.connect(self._stop_finding)

    def show_passage(self, passage: Passage, spans: tuple[Span, ...] = ()) -> None:
        spans = spans or ((passage.start, passage.end),)
        quotes = tuple(passage.text[start - passage.start : end - passage.start] for start, end in spans)
        self.requested.emit(Place(passage.document, passage.file, passage.section, spans, quotes))

    def show_citation(self, reply: Message, marker_start: int, n: int) -> None:
        from agent.documents.citations.resolve import resolve_citations  # start-up can do without it

        async def find() -> None:
            # A reply that is still streaming has not been checked yet.
            citations = reply.all(Citation) or await asyncio.to_thread(resolve_citations, reply.text, passages)
            cited = next((it for it in citations if (it.marker[0], it.n) == (marker_start, n)), None)
            passage = passages[n]
            if cited and not cited.spans:  # nothing in the passage supports the answer, so nothing is highlighted
                position = () if passage.page else ((passage.start, passage.start),)
                self.requested.emit(Place(passage.document, passage.file, passage.section, position))
            else:
                self.show_passage(passage, cited.spans if cited else ())

        if n in (passages := self._session.chat.passages):
            self._start_finding(find())
        else:
            self._session.problem.emit(tr("[{n}] cites nothing: the model was given no passage with that number.", n=n))

    def show_closest(self, answer: str, passages: list[Passage]) -> None:
        """For an answer that cites nothing: the sentence most like it, among those that the model was given."""
        from agent.documents.citations.sentences import closest_sentence

        async def find() -> None:
            at, (start, end) = await asyncio.to_thread(closest_sentence, [it.text for it in passages], answer)
            self.show_passage(passages[at], ((passages[at].start + start, passages[at].start + end),) if end else ())

        self._start_finding(find())

    def _start_finding(self, work: Work) -> None:
        self._stop_finding()
        self._finding = self._session.spawn(work)

    def _stop_finding(self) -> None:
        if self._finding:
            self._finding.cancel()
