"""Defining and registering tools."""

import asyncio
import hashlib
import inspect
import json
import re
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextvars import ContextVar
from functools import partial
from pkgutil import resolve_name
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

from agent.errors import QuireError
from agent.messages import ToolResult
from agent.models.base import Json, ToolSpec
from agent.run import Run

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")  # what every server accepts


class BaseTool:
    """Give a subclass a `description`, `parameters` and a `call`."""

    name: str = ""
    description: str = ""
    parameters: Json | list[Json] = []  # noqa: RUF012
    """A JSON Schema object, or a list of `{"name", "type", "description", "required"}`."""
    risk: Literal["none", "ask"] = "ask"
    """Only a tool that says `none` runs without the user's approval."""

    aliases: tuple[str, ...] = ()
    """Other names that models were trained to call it by."""
    in_order: bool = False
    """Its calls wait for earlier ones of such tools, where others run side by side."""
    origin: str = ""
    """What stands behind it besides its definition, such as a server's command."""

    call: Callable[..., Any]
    """`call(self, params)`, plain or async. It returns text, a JSON value or a `ToolResult`."""

    @classmethod
    def check(cls, tool: "BaseTool | None" = None) -> None:
        """Raise `ValueError` unless the definition is sound."""
        from jsonschema import Draft202012Validator, SchemaError

        definition = tool or cls
        name = definition.name
        if not _NAME.fullmatch(name):
            raise ValueError(f"Tool name {name!r} must be 1 to 64 letters, digits, '_' or '-'.")
        if not hasattr(definition, "call") and cls.invoke is BaseTool.invoke:
            raise ValueError(f"Tool {name!r} needs a call(self, params) method.")
        try:
            schema = _as_schema(definition.parameters)
            Draft202012Validator.check_schema(schema)
        except (SchemaError, KeyError, TypeError) as error:
            problem = error.message if isinstance(error, SchemaError) else "each needs a name"
            raise ValueError(f"The parameters of tool {name!r} are not a valid schema: {problem}.") from None
        if schema.get("type") != "object":
            raise ValueError(f"The parameters of tool {name!r} must be a schema of type 'object'.")
        if "properties" in schema and (unknown := set(schema.get("required", ())) - set(schema["properties"])):
            raise ValueError(f"Tool {name!r} requires parameters that it does not define: {sorted(unknown)}.")

    @property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, _as_schema(self.parameters))

    @property
    def fingerprint(self) -> str:
        """A grant lapses when this changes."""
        return hashlib.sha256(json.dumps([self.origin, self.spec.as_json()], sort_keys=True).encode()).hexdigest()[:16]

    def needs_approval(self, arguments: Json, run: Run) -> bool:
        return self.risk != "none"

    def reach(self, run: Run) -> str:
        """For a tool that can do more in some chats than in others: what, in words for the user.

        A grant covers only the reach that it was given for.
        """
        return ""

    async def approval_note(self, arguments: Json, run: Run) -> str:
        """What the user should know before allowing the call, beyond its arguments."""
        return self.reach(run)

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        """Run with checked arguments. A tool that needs the chat's files overrides this, not `call`."""
        first = next(iter(inspect.signature(self.call).parameters.values()))
        # Tools written for Qwen-Agent declare `params: str`, and parse it themselves.
        params = json.dumps(arguments, ensure_ascii=False) if first.annotation in (str, "str") else arguments
        if inspect.iscoroutinefunction(self.call):
            value = await self.call(params)
        else:
            value = await in_own_thread(partial(self.call, params))
        if isinstance(value, ToolResult):
            return value
        return ToolResult(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str))


@runtime_checkable
class ToolSource(Protocol):
    """Tools that come and go, such as those of MCP servers."""

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        """Those there are for this turn. It tells the user, through `run`, of any that are missing."""

    async def close(self) -> None: ...


R = TypeVar("R")
T = TypeVar("T", bound=type[BaseTool])
REGISTRY: dict[str, type[BaseTool]] = {}
COLLECTED: ContextVar[list[tuple[str, type[BaseTool]]] | None] = ContextVar("collected", default=None)
"""While a file of the user's loads, its tools go here unchecked, so that a bad one does not stop the rest."""
# By name, so that each loads when it is wanted. A test checks their schemas, which spares start-up jsonschema.
BUILT_IN = {
    "retrieval": "agent.tools.documents:Retrieval",
    "doc_parser": "agent.tools.documents:DocParser",
    "parse_file": "agent.tools.documents:ParseFile",
    "read_every_page": "agent.tools.every_page:ReadEveryPage",
    "sql": "agent.tools.sql:Sql",
    "code_interpreter": "agent.tools.code:CodeInterpreter",
    "python_executor": "agent.tools.code:PythonExecutor",
    "PythonInterpreter": "agent.tools.code:PythonInterpreter",
    "search": "agent.tools.web_search:Search",
    "web_search": "agent.tools.web_search:WebSearch",
    "google_scholar": "agent.tools.web_search:GoogleScholar",
    "visit": "agent.tools.web_visit:Visit",
    "web_extractor": "agent.tools.web_visit:WebExtractor",
    "view_page": "agent.tools.pictures:ViewPage",
    "image_zoom_in": "agent.tools.pictures:ZoomIn",
    "image_search": "agent.tools.pictures_web:ImageSearch",
    "image_gen": "agent.tools.pictures_web:ImageGen",
}
WEB_TOOLS = ("search", "google_scholar", "visit", "web_extractor", "image_search")
"""What a chat's Web switch adds."""
_RESERVED = ("retrieval", "doc_parser")
"""A registered tool may take the name of any other built-in one, so that adding those breaks no program."""


def register_tool(name: str, allow_overwrite: bool = False) -> Callable[[T], T]:
    """Make a tool class available by name. Raises `ValueError` for a bad schema or a taken name."""

    def register(tool: T) -> T:
        if (collected := COLLECTED.get()) is not None:
            collected.append((name, tool))
            return tool
        if (name in REGISTRY or name in _RESERVED) and not allow_overwrite:
            raise ValueError(f"A tool named {name!r} exists. Rename this one, or pass allow_overwrite=True.")
        tool.name = name
        tool.check()
        REGISTRY[name] = tool
        return tool

    return register


def create_tool(tool: str | BaseTool) -> BaseTool:
    if isinstance(tool, BaseTool):
        if not any(path.startswith(f"{type(tool).__module__}:") for path in BUILT_IN.values()):
            tool.check(tool)
        return tool
    if tool not in REGISTRY and tool not in BUILT_IN:
        raise QuireError(f"There is no tool named {tool!r}. The tools are: {', '.join(sorted(REGISTRY | BUILT_IN))}.")
    return REGISTRY[tool]() if tool in REGISTRY else built_in(tool)


def built_in(name: str) -> BaseTool:
    kind: type[BaseTool] = resolve_name(BUILT_IN[name])
    return kind()


def _as_schema(parameters: Json | list[Json]) -> Json:
    if isinstance(parameters, dict):
        return parameters
    return {
        "type": "object",
        "properties": {
            entry["name"]: {key: value for key, value in entry.items() if key not in ("name", "required")}
            for entry in parameters
        },
        "required": [entry["name"] for entry in parameters if entry.get("required")],
    }


def in_own_thread(call: Callable[[], R]) -> asyncio.Future[R]:
    """Not in a pool: any number run together, and one that hangs holds up neither Stop nor quitting."""
    outcome: Future[R] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(call())
        except (SystemExit, StopIteration) as error:  # a task cannot carry these
            outcome.set_exception(RuntimeError(repr(error)))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(outcome)
