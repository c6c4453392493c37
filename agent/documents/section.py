"""What a reader makes of a file."""

from collections.abc import Iterable

from msgspec.structs import replace

from agent.messages import Span, Value

Edges = tuple[float, float, float, float]

DAMAGED_PART = "a part that is damaged or missing"


class Placed(Value, frozen=True, array_like=True):
    """Where a stretch of a page's text stands that is not in its text layer: a scanned word, a filled field."""

    start: int
    end: int
    box: Edges


class Section(Value, frozen=True):
    """A page, or in a format without pages, a slide, some rows, a stretch of time or the text under one heading."""

    text: str
    page: int | None = None
    heading: str = ""
    """Where there is no page, the place that a citation names."""
    level: int = 0
    whole: bool = False
    """Like a page, it is best kept in one passage, up to 1,500 tokens."""
    unread: bool = False
    """It shows or holds something of which no text could be read. The user is told its page or heading."""
    unsure: bool = False
    """Its text was recognised with low confidence."""
    placed: tuple[Placed, ...] = ()
    omitted: tuple[Span, ...] = ()
    """The running headers and footers, as spans of the page's text before they were cut out."""

    @property
    def layer_length(self) -> int:
        """How much of the text, from its start, is a page's text layer."""
        return self.placed[0].start if self.placed else len(self.text)

    def extended(self, lines: Iterable[Iterable[tuple[str, Edges]]]) -> "Section":
        """With more lines, each made of stretches of text and their boxes."""
        text, placed = self.text, list(self.placed)
        for line in lines:
            text += "\n" if text else ""
            for stretch, (left, top, right, bottom) in line:
                placed.append(Placed(len(text), len(text) + len(stretch.rstrip()), (left, top, right, bottom)))
                text += stretch
        return replace(self, text=text, placed=tuple(placed))


def gap(is_damaged: bool) -> list[Section]:
    """What a reader adds to the rest of a file that is not all there, so that the user is told."""
    return [Section("", heading=DAMAGED_PART, unread=True)] * is_damaged
