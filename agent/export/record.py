"""A turn as JSON, for `quire ask --json` and for an exported chat."""

from collections.abc import Mapping

from agent.documents.citations.wording import FIGURE_REASONS, get_figure_text, supporting_text
from agent.messages import Citation, FigureCheck, Passage, ToolCall
from agent.models.base import Json
from agent.models.calls import arguments_of
from agent.prompt import render_result
from agent.tools.lookup import unwrapped
from agent.turn import Turn


def as_json(turn: Turn | None, passages: Mapping[int, Passage], notices: list[str], error: str | None) -> Json:
    turn = turn or Turn(None)
    citations = [_citation(citation, passages.get(citation.n)) for citation in turn.reply.all(Citation)]
    answer = turn.reply.text
    return {
        "answer": answer,
        "reasoning": turn.reply.reasoning,
        "notices": notices,
        "error": error,
        "citations": list({tuple(entry.values()): entry for entry in citations}.values()),
        "figures": [_figure_to_json(figure, answer, passages) for figure in turn.reply.all(FigureCheck)],
        "tool_calls": [_call(unwrapped(call), turn) for call in turn.all(ToolCall)],
    }


def _citation(citation: Citation, passage: Passage | None) -> Json:
    return {
        "n": citation.n,
        "file": passage and passage.file,
        "page": passage and passage.page,
        "text": supporting_text(citation, passage),
        "check": citation.check,
    }


def _figure_to_json(figure: FigureCheck, answer: str, passages: Mapping[int, Passage]) -> Json:
    passage = passages.get(figure.n)
    return {
        "text": get_figure_text(figure, answer),
        "check": figure.check,
        "derivation": "copied" if figure.check == "found" else None,
        "reason": figure.reason and FIGURE_REASONS[figure.reason],
        "file": passage and passage.file,
        "page": passage and passage.page,
    }


def _call(call: ToolCall, turn: Turn) -> Json:
    result = turn.result_of(call)
    return {
        "name": call.name,
        "arguments": arguments_of(call) or {},
        "outcome": result.outcome if result else "interrupted",
        "result": render_result(result) if result else "",
    }
