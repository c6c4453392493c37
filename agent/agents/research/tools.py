"""The tools with which a model shows its plan and keeps its findings. A run goes on without them too."""

import re
from collections.abc import Iterable

import resources
from agent.agents.research.ledger import Ledger
from agent.messages import ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.text import one_line, well_formed
from agent.tools.base import BaseTool

_LIST_ITEM = re.compile(r"^ ?(?:\d{1,2}[.)、]|[-*•] )(.+)", re.MULTILINE)
_MOST_ITEMS = 12
_LONGEST_ITEM = 160


class UpdatePlan(BaseTool):
    name = "update_plan"
    description = resources.prompt("update_plan")
    parameters = [  # noqa: RUF012
        {"name": "plan", "type": ["array", "string"], "items": {"type": "string"}},
        {"name": "done", "type": "integer", "minimum": 0, "description": "How many items are finished"},
    ]
    risk = "none"

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        given, state = arguments.get("plan", ()), self._ledger.state
        plan = _as_plan(given.splitlines() if isinstance(given, str) else given) or state.plan
        done = arguments.get("done", state.done if plan == state.plan else 0)
        self._ledger.change(plan=plan, done=min(int(done), len(plan)))
        return ToolResult("The plan is set. Go on.")


class TakeNote(BaseTool):
    """The call is the note: the notebook reads it from history."""

    name = "take_note"
    description = resources.prompt("take_note")
    parameters = [{"name": "note", "type": "string", "required": True}]  # noqa: RUF012
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        return ToolResult("Noted. Go on.")


def plan_in(text: str) -> tuple[str, ...]:
    """A model that never calls the tool often writes its plan as a list."""
    items = _as_plan(_LIST_ITEM.findall(text))
    return items if len(items) > 1 else ()


def _as_plan(items: Iterable[str]) -> tuple[str, ...]:
    bare = (_LIST_ITEM.sub(r"\1", well_formed(it)).replace("**", "") for it in items)
    return tuple(filter(None, (one_line(it, _LONGEST_ITEM) for it in bare)))[:_MOST_ITEMS]
