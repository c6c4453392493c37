"""How a check is put to the user. It says what was compared, never that a claim is true."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from agent.messages import Citation, FigureCheck, FigureReason, Message, Passage
from agent.text import one_line

FIGURE_REASONS: dict[FigureReason, str] = {
    "absent": "not found in any passage that the model was given",
    "not_in_cited": "not found in the cited passage",
    "outdated": "found only in an earlier version of the file",
    "tool_result": "unchecked: it comes from a tool's result",
    "pasted": "unchecked: it comes from text that you pasted",
    "unreadable": "unchecked: its source has no text to compare",
}


def finding(citation: Citation, passage: Passage | None) -> str:
    if passage is None:
        return "cites nothing: the model was given no such passage"
    if citation.outdated:
        return "out of date: the file has been edited or removed since"
    if citation.check == "not_found":
        return f"not found in the source: {one_line(', '.join(citation.missing), 120)}"
    return "found in the source" if citation.check == "found" else "unchecked: nothing to compare"


def supporting_text(citation: Citation, passage: Passage | None) -> str:
    if passage is None or not passage.text:
        return ""
    return " … ".join(passage.text[start - passage.start : end - passage.start] for start, end in citation.spans)


def get_figure_text(figure: FigureCheck, answer: str) -> str:
    return answer[slice(*figure.span)].replace("*", "").replace("`", "").replace("\\", "")


class UncitedFigures(NamedTuple):
    """The figures that no marker covers and that have the same result."""

    texts: str
    result: str
    check: FigureCheck
    """The first figure's, with the `spans` of all."""
    passage: Passage | None


def group_uncited_figures(reply: Message, passages: Mapping[int, Passage]) -> list[UncitedFigures]:
    """Return one group for each reason of failure, `not_found` first, and then one for each passage."""
    groups: dict[tuple[FigureReason | None, int], list[FigureCheck]] = {}
    for figure in reply.all(FigureCheck):
        if not figure.cited:
            groups.setdefault((figure.reason, figure.n), []).append(figure)
    answer = reply.text
    return [
        UncitedFigures(
            ", ".join(dict.fromkeys(get_figure_text(figure, answer) for figure in figures)),
            FIGURE_REASONS[reason] if reason else "not cited, but found in the source",
            replace(figures[0], spans=tuple(sorted({span for figure in figures for span in figure.spans}))),
            passages.get(n),
        )
        for (reason, n), figures in sorted(
            groups.items(), key=lambda item: (item[1][0].check != "not_found", item[0][1])
        )
    ]
