"""Which words of an answer each citation marker stands for."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from agent.documents.citations.claims import QUOTATION
from agent.documents.citations.sentences import sentence_ends
from agent.markup import Marker, line_starts
from agent.messages import Span

_BETWEEN_MARKERS = re.compile(r"[ ,，、;]*+(?:and|và|和)? *+")
_NAMES_SOURCE_FIRST = re.compile(
    r"\W*+(?:(?:according to|as (?:shown|stated|reported|noted)|based on|per|in|from|theo|dựa)\b|[根依]?据|$)",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"\W*+(?:(?:sources?|see|references?|nguồn|(?:数据|资料)?来源|参见|出处)\W*+)?", re.IGNORECASE
)
_LINE_PREFIX = re.compile(r"[ *+>-]*+")
_BLOCK_LINE = re.compile(r"\s*(?:[-*+•>|]|\d+[.)、])")


def statements(prose: str, markers: list[Marker]) -> Iterator[tuple[list[Marker], Span]]:
    """Each run of adjacent markers, with the span of its words. `prose` is the answer with its markers blanked."""
    groups: list[list[Marker]] = []
    for marker in markers:
        if groups and _BETWEEN_MARKERS.fullmatch(prose, groups[-1][-1].end, marker.start):
            groups[-1].append(marker)
        else:
            groups.append([marker])

    layout = _Layout(prose, markers)
    for (start, end), members in groupby(groups, layout.scope):
        together = list(members)
        opening = prose[start : together[0][0].start]
        # "According to [1], A, but in [2], B": here markers come before what they back.
        leading = _NAMES_SOURCE_FIRST.match(opening) and not re.search(r"[\d”\"]", opening)
        inner = [group[0].start for group in (together[1:] if leading else together[:-1])]
        bounds = [start, *(min(max(at, start), end) for at in inner), end]
        for at, group in enumerate(together):
            yield group, (bounds[at], bounds[at + 1])


def split_uncovered(prose: str, covered: list[Span]) -> Iterator[Span]:
    """Yield the span of each sentence, or part of one, that is outside all of the `covered` spans."""
    position = 0
    for start, end in [*sorted(covered), (len(prose), len(prose))]:
        if start > position:
            gap = prose[position:start]
            cuts = sorted({*line_starts(gap)[:-1], *sentence_ends(gap), len(gap)})
            yield from ((position + first, position + last) for first, last in pairwise(cuts))
        position = max(position, end)


class _Layout:
    def __init__(self, prose: str, markers: list[Marker]) -> None:
        self._prose = prose
        self._lines = prose.split("\n")
        self._starts = line_starts(prose)
        self._first_markers = {self._line_at(marker.start): marker for marker in reversed(markers)}
        """By line index."""
        quotations = [match.span() for match in QUOTATION.finditer(prose)]
        opens = [start for start, _ in quotations]
        ends = (
            end for end in sentence_ends(prose) if (at := bisect_left(opens, end) - 1) < 0 or quotations[at][1] <= end
        )
        self._cuts = sorted({*self._starts, *ends})

    def scope(self, group: list[Marker]) -> Span:
        """Its sentence. With the list that the sentence opens, or in place of "Source: [1]", the block above."""
        marker = group[0]
        line, at = self._line_at(marker.start), bisect_right(self._cuts, marker.start) - 1
        if _POINTS_BACK.fullmatch(self._lines[line]):
            return self._block_above(line)
        # A marker after the full stop belongs to the sentence before, unless the line opens with a marker too.
        first_marker, own_sentence = self._first_markers[line], at
        opens_line = _LINE_PREFIX.fullmatch(self._prose, self._starts[line], first_marker.start)
        if not (opens_line and self._prose[marker.end : self._cuts[at + 1]].strip()):
            while self._cuts[at] > self._starts[line] and _POINTS_BACK.fullmatch(
                self._prose, self._cuts[at], min(self._cuts[at + 1], marker.start)
            ):
                at -= 1
        start, end = self._cuts[at], self._cuts[at + 1]
        if at < own_sentence and marker == first_marker and sum(len(member.numbers) for member in group) > 1:
            start = self._starts[line]  # "A. B. [1] [2]" lists the sources of both sentences
        if end >= self._starts[line + 1] and self._lines[line].rstrip(" *").endswith((":", "：")):
            end = self._end_of_block_below(line)
        return start, end

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _is_free(self, line: int) -> bool:
        return line not in self._first_markers and bool(self._lines[line].strip())

    def _block_above(self, line: int) -> Span:
        while line > 0 and not self._lines[line - 1].strip():
            line -= 1
        first = line
        while first > 0 and self._is_free(first - 1):
            first -= 1
        return self._starts[first], self._starts[line]

    def _end_of_block_below(self, line: int) -> int:
        last = line
        for below in range(line + 1, len(self._lines)):
            if self._is_free(below) and (last == line or _BLOCK_LINE.match(self._lines[below])):
                last = below
            elif self._lines[below].strip() or below in self._first_markers:
                break
        return self._starts[last + 1]
