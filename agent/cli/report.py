"""How `quire ask` shows a turn."""

import time
from collections.abc import Mapping

from agent.cli.research import ResearchProgress
from agent.cli.shared import show, tell
from agent.documents.citations.wording import finding, group_uncited_figures
from agent.events import Event, MessageSet, PromptProgress, SaveFailed, StepStarted, TextDelta, Waiting
from agent.messages import Citation, Message, Notice, Passage, Research
from agent.text import one_line


class Progress:
    """A listener that reports as things happen. Only a terminal gets the answer piece by piece."""

    def __init__(self, stream_answer: bool) -> None:
        self.notices: list[str] = []
        self.has_streamed = False
        self._told = time.monotonic()
        self._stream_answer = stream_answer
        self._research = ResearchProgress()

    def __call__(self, event: Event) -> None:
        if isinstance(event, TextDelta) and self._stream_answer:
            self.has_streamed = True
            show(event.text, end="")
        elif isinstance(event, Waiting):
            tell(event.reason)
        elif isinstance(event, PromptProgress) and 0 < event.share < 1 and time.monotonic() - self._told > 3:
            self._told = time.monotonic()
            tell(f"The model is reading: {event.share:.0%}")
        elif isinstance(event, StepStarted) and event.step.kind == "tool":
            tell(f"Calling {event.step.title} {one_line(event.input, 200)}")
        elif isinstance(event, SaveFailed):
            self.notify(event.problem)
        elif isinstance(event, MessageSet):
            for research in event.message.all(Research):
                self._research(research)
            for notice in event.message.all(Notice):
                if not notice.error:
                    self.notify(notice.text)

    def notify(self, text: str) -> None:
        self.notices.append(text)
        tell(text)


def show_sources(reply: Message, passages: Mapping[int, Passage]) -> None:
    lines = []
    for citation in sorted(reply.all(Citation), key=lambda it: it.n):
        passage = passages.get(citation.n)
        place = f"{passage.place} - " if passage else ""
        lines.append(f"[{citation.n}] {place}{finding(citation, passage)}")
    for group in group_uncited_figures(reply, passages):
        lines.append(f"{group.texts} - {group.result}" + (f": {group.passage.place}" if group.passage else ""))
    if lines:
        show("\n" + "\n".join(dict.fromkeys(lines)))
