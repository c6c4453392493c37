"""When there are too many tools to list, the model is given two: one finds the others, and one calls them.

The list then never changes during a chat, and it works on servers that let a model call only what is listed.
"""

import asyncio
import json
import math
import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

import resources
from agent.documents.terms import query_phrases, terms
from agent.errors import ToolError
from agent.messages import ToolCall, ToolResult
from agent.models.base import Json
from agent.models.calls import arguments_of
from agent.run import Run
from agent.text import well_formed
from agent.tokens import fits
from agent.tools.base import BaseTool

_MOST_LISTED = 40
_MOST_TOKENS = 6_000
_WINDOW_SHARE = 0.25
_MOST_FOUND = 6
_TOPICS = 40
_NAME_WEIGHT = 3
_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")


class FindTools(BaseTool):
    name = "find_tools"
    parameters = [{"name": "query", "type": "string", "required": True}]  # noqa: RUF012
    risk = "none"

    def __init__(self, tools: Sequence[BaseTool]) -> None:
        self._tools = tools
        words = Counter(word for it in tools for word in re.findall("[a-z]{3,}", _HUMP.sub(" ", it.name).lower()))
        topics = ", ".join(word for word, _ in words.most_common(_TOPICS))
        self.description = resources.prompt("find_tools").format(count=len(tools), topics=topics)

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        return ToolResult(await asyncio.to_thread(self._answer, arguments["query"], run.budget))

    def _answer(self, query: str, budget: int) -> str:
        found = ranked(self._tools, query)[:_MOST_FOUND]
        if not found:
            return "No tool matches. Try other words, in the language that the tools are described in."
        while not fits(text := f"Call one through {UseTool.name}:\n{_definitions(found)}", budget) and len(found) > 1:
            found.pop()
        return text


class UseTool(BaseTool):
    name = "use_tool"
    description = resources.prompt("use_tool")
    parameters = [  # noqa: RUF012
        {"name": "name", "type": "string", "required": True},
        {"name": "arguments", "type": "object", "additionalProperties": True, "required": True},
    ]
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        """A sound call never gets here: `unwrapped` turns it into one of the real tool, for the gate to check."""
        raise ToolError(f"Give the name of a tool that {FindTools.name} found.")


def too_many(sources: Sequence[Sequence[BaseTool]], window: int) -> list[BaseTool]:
    """The tools to leave out of the prompt. A source is listed whole or not at all, the smallest first. This blocks."""
    room = min(_MOST_TOKENS, int(window * _WINDOW_SHARE))
    listed: list[BaseTool] = []
    left_out: list[BaseTool] = []
    for tools in sorted(sources, key=len):
        with_these = [*listed, *tools]
        (listed if len(with_these) <= _MOST_LISTED and fits(_definitions(with_these), room) else left_out).extend(tools)
    return left_out


def unwrapped(call: ToolCall) -> ToolCall:
    """The call that is meant. History keeps the model's own, and everything else uses this one."""
    given = arguments_of(call) if call.name == UseTool.name else None
    if not given or not isinstance(name := given.pop("name", None), str):
        return call
    arguments = given.get("arguments", given) or {}  # a small model may put them beside the name, or in a string
    written = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return replace(call, name=well_formed(name), arguments=well_formed(written))


def ranked(tools: Sequence[BaseTool], query: str) -> list[BaseTool]:
    """Those that match, best first. A rare word counts for more, and so does one in a name."""
    texts = [(_searchable(it.name), _searchable(f"{' '.join(it.aliases)} {it.description}")) for it in tools]
    scores = [math.inf if query.strip() in (it.name, *it.aliases) else 0.0 for it in tools]
    for phrase in query_phrases(_HUMP.sub(" ", query)):
        hits = [_NAME_WEIGHT * (f" {phrase} " in name) + (f" {phrase} " in about) for name, about in texts]
        rarity = math.log(1 + len(tools) / (1 + sum(map(bool, hits))))
        scores = [score + rarity * math.sqrt(hit) for score, hit in zip(scores, hits, strict=True)]
    order = sorted(range(len(tools)), key=lambda at: (-scores[at], len(tools[at].name)))
    return [tools[at] for at in order if scores[at]]


def _searchable(text: str) -> str:
    return f" {' '.join(terms(text) + terms(_HUMP.sub(' ', text)))} "


def _definitions(tools: Sequence[BaseTool]) -> str:
    return "\n".join(json.dumps(tool.spec.as_json()["function"], ensure_ascii=False) for tool in tools)
