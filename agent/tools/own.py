"""The user's own tools: the Python files in the tools folder, loaded again whenever they change."""

import asyncio
import hashlib
import json
import sys
import time
import traceback
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from agent.run import Run
from agent.storage.settings import Settings
from agent.text import one_line, well_formed
from agent.tools.base import BUILT_IN, COLLECTED, REGISTRY, BaseTool, in_own_thread
from agent.tools.lookup import FindTools, UseTool
from agent.tools.skills import Problem, UseSkill

_LOADING_SECONDS = 5.0
_ADDED_AS_NEEDED = (UseSkill.name, FindTools.name, UseTool.name, "update_plan", "take_note")  # the last two by research


class OwnTool(NamedTuple):
    file: str
    tool: BaseTool


class _Loaded(NamedTuple):
    tools: list[BaseTool]
    faults: list[str]


class _Loading(NamedTuple):
    source: bytes | OSError
    outcome: asyncio.Future[_Loaded]
    deadline: float


def registered(names: Iterable[str]) -> list[str]:
    """Those that an agent takes by name. The others are for `OwnTools` to find, or to miss."""
    return [name for name in names if name in BUILT_IN or name in REGISTRY]


def is_on(name: str, settings: Settings) -> bool:
    return name in settings.tools or name not in settings.tools_off


class OwnTools:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files: dict[Path, _Loading] = {}

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        found, problems = await self.scan()
        settings = run.workspace.app.settings
        for problem in problems:
            run.notify_once(f"In your tools folder, {problem}")
        names = {it.tool.name for it in found}.union(registered(settings.tools))
        for name in settings.tools:
            if name not in names:
                run.notify_once(
                    f"There is no tool named {name!r}, so it was left out. Its file belongs in {self.folder}."
                )
        return [it.tool for it in found if is_on(it.tool.name, settings)]

    async def scan(self) -> tuple[list[OwnTool], list[Problem]]:
        """What the folder holds now. A file that is slow to load is waited for once, and counts when it is done."""
        sources = await asyncio.to_thread(_sources, self.folder)
        files = self._files = {path: self._loading(path, source) for path, source in sources.items()}
        found: dict[str, OwnTool] = {}
        problems = []
        for path, loading in files.items():
            await asyncio.wait([loading.outcome], timeout=max(loading.deadline - time.monotonic(), 0))
            stuck = _Loaded([], ["It has not finished loading. Move slow work into the tool's call()."])
            tools, faults = loading.outcome.result() if loading.outcome.done() else stuck
            problems += [Problem(path.name, fault) for fault in faults]
            for tool in tools:
                if tool.name in found or tool.name in _ADDED_AS_NEEDED or registered([tool.name]):
                    owner = found[tool.name].file if tool.name in found else "Quire"
                    problems.append(Problem(path.name, f"{owner} has a tool named {tool.name!r} already. Rename it."))
                else:
                    found[tool.name] = OwnTool(path.name, tool)
        return list(found.values()), problems

    async def close(self) -> None:
        self._files = {}

    def _loading(self, path: Path, source: bytes | OSError) -> _Loading:
        if (known := self._files.get(path)) and known.source == source:
            return known
        return _Loading(source, in_own_thread(partial(_load, path, source)), time.monotonic() + _LOADING_SECONDS)


def _sources(folder: Path) -> dict[Path, bytes | OSError]:
    sources: dict[Path, bytes | OSError] = {}
    for path in sorted(folder.glob("[!._]*.py")):
        try:
            if path.is_file():
                sources[path] = path.read_bytes()
        except OSError as error:
            sources[path] = error
    return sources


def _load(path: Path, source: bytes | OSError) -> _Loaded:
    """Runs the very bytes that a grant is tied to, where an import could take older ones from its cache."""
    if isinstance(source, OSError):
        return _Loaded([], [f"It cannot be read: {source.strerror}."])
    module = ModuleType(f"quire_own_tool_{path.stem}")
    module.__file__, sys.modules[module.__name__] = str(path), module  # dataclasses look their module up
    kinds: list[tuple[str, type[BaseTool]]] = []
    COLLECTED.set(kinds)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except BaseException as error:  # sys.exit() too
        names = "".join(f" {name!r} is left out." for name, _ in kinds)
        return _Loaded([], [f"{_describe(error, path)}{names}"])

    loaded = _Loaded([], [] if kinds else ["It has no class with @register_tool."])
    for name, kind in kinds:
        try:
            if not issubclass(kind, BaseTool):
                raise TypeError("It should be a subclass of BaseTool.")
            tool = kind()
            tool.name, tool.origin = name, hashlib.sha256(source).hexdigest()
            tool.check(tool)
            if not isinstance(tool.description, str):
                raise TypeError("Its description should be text.")
            json.dumps(tool.spec.as_json(), ensure_ascii=False).encode()  # or every request would fail
            loaded.tools.append(tool)
        except BaseException as error:
            loaded.faults.append(f"{name!r} is left out. {_describe(error, path)}")
    return loaded


def _describe(error: BaseException, path: Path) -> str:
    lines = [it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == str(path)]
    place = f" on line {lines[-1]}" if lines else ""
    return well_formed(f"{type(error).__name__}{place}: {one_line(str(error), 300)}").rstrip(":. ") + "."
