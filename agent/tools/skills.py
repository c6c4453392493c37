"""Skills: folders with a SKILL.md, of which the model sees the name and description until it asks for more."""

import asyncio
import os
import re
import shutil
import stat
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import resources
from agent.errors import ToolError
from agent.files import scratch
from agent.messages import ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.sandbox.folder import is_plain_name
from agent.text import one_line, well_formed
from agent.tokens import clip
from agent.tools.base import BaseTool

_INSTRUCTIONS = "SKILL.md"
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_LARGEST_TEXT = 1_000_000
_MOST_FILES, _MOST_BYTES = 1_000, 50_000_000
_LIST_CHARACTERS = 8_000  # for all descriptions together, since they are in every prompt
_NOT_COPIED = ("__pycache__", "node_modules")
_copying = threading.Lock()


class Problem(NamedTuple):
    file: str
    text: str

    def __str__(self) -> str:
        return well_formed(f"{self.file}: {self.text}")


class Skill(NamedTuple):
    name: str
    description: str
    instructions: str
    folder: Path


class Skills:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def tools(self, run: Run) -> Sequence[BaseTool]:
        skills, problems = await self.scan()
        for problem in problems:
            run.notify_once(f"In your skills folder, {problem}")
        return [UseSkill(skills)] if skills else []

    async def scan(self) -> tuple[list[Skill], list[Problem]]:
        return await asyncio.to_thread(_scan, self.folder)

    async def close(self) -> None:
        """Nothing is held between turns."""


class UseSkill(BaseTool):
    name = "use_skill"
    parameters = [  # noqa: RUF012
        {"name": "name", "type": "string", "required": True},
        {"name": "file", "type": "string", "description": "Read this file of the skill's, not its instructions"},
        {"name": "start", "type": "integer", "minimum": 0, "description": "Where to go on in a long text"},
    ]
    risk = "none"

    def __init__(self, skills: Sequence[Skill]) -> None:
        self._skills = {skill.name: skill for skill in skills}
        room = max(_LIST_CHARACTERS // len(skills), 120)
        lines = [f"- {skill.name}: {one_line(skill.description, room)}" for skill in skills]
        self.description = "\n".join([resources.prompt("use_skill"), *lines])

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        if (skill := self._skills.get(arguments["name"])) is None:
            raise ToolError(f"There is no skill named {arguments['name']!r}. Choose from: {', '.join(self._skills)}")
        if file := arguments.get("file"):
            text = await asyncio.to_thread(_read_file, skill, file)
        else:
            text = await asyncio.to_thread(_load, skill, run.workspace.folder)
        start = int(arguments.get("start", 0))
        part = await asyncio.to_thread(clip, text[start:], max(run.budget - 40, 1))
        end = start + len(part)
        return ToolResult(f"{part}\n(For the rest, call again with start={end}.)" if end < len(text) else part)


def parse_skill(text: str, folder: Path) -> Skill:
    """Raises `ValueError`, saying what to mend."""
    import yaml

    if not (match := _FRONT_MATTER.match(text)):
        raise ValueError("It should begin with a name and a description, between two lines of ---.")
    try:
        fields = yaml.load(match[1], yaml.BaseLoader)  # text, lists and tables only
    except (yaml.YAMLError, RecursionError):
        raise ValueError("Its front matter is not valid YAML. Put quotes around a value that has a colon.") from None
    fields = fields if isinstance(fields, dict) else {}
    name, description = fields.get("name") or folder.name, fields.get("description")
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w .-]{0,63}", name) and is_plain_name(name)):
        raise ValueError("Its name should be 1 to 64 letters, digits or hyphens.")
    if not (isinstance(description, str) and description.strip()):
        raise ValueError("It needs a description, which tells the model when to use it.")
    return Skill(name, well_formed(one_line(description, 1024)), text[match.end() :].strip(), folder)


def _scan(root: Path) -> tuple[list[Skill], list[Problem]]:
    skills: dict[str, Skill] = {}
    problems = []
    for folder in sorted(root.glob("[!.]*/")):
        try:
            if not (folder / _INSTRUCTIONS).is_file():
                raise ValueError(f"It is missing. Each folder here needs a {_INSTRUCTIONS} of its own.")
            skill = parse_skill(_text_of(folder / _INSTRUCTIONS), folder)
            if (first := skills.setdefault(skill.name, skill)) is not skill:
                raise ValueError(f"{first.folder.name} has a skill named {skill.name!r} already. Rename it.")
        except (OSError, ValueError) as error:
            text = f"It cannot be read: {error.strerror}." if isinstance(error, OSError) else str(error)
            problems.append(Problem(f"{folder.name}/{_INSTRUCTIONS}", text))
    return list(skills.values()), problems


def _text_of(path: Path) -> str:
    if path.stat().st_size > _LARGEST_TEXT:
        raise ValueError(f"It is larger than {_LARGEST_TEXT // 10**6} MB.")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("It is not UTF-8 text.") from None


def _files(skill: Skill) -> Iterator[str]:
    """Never a link, which could lead anywhere, nor a hidden file, which may hold a secret."""
    for parent, folders, names in os.walk(skill.folder):
        folders[:] = sorted(it for it in folders if not it.startswith(".") and it not in _NOT_COPIED)
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            # A junction on Windows is walked like a folder, so the whole path is checked too.
            if stat.S_ISREG(path.lstat().st_mode) and path.resolve().is_relative_to(skill.folder.resolve()):
                yield path.relative_to(skill.folder).as_posix()


def _read_file(skill: Skill, file: str) -> str:
    name = file.replace("\\", "/").removeprefix("./").removeprefix(f"skills/{skill.name}/")
    if name not in (files := list(_files(skill))):
        raise ToolError(f"{skill.name} has no file {file!r}. Its files are: {one_line(', '.join(files), 1000)}")
    try:
        return _text_of(skill.folder / name)
    except ValueError as error:
        raise ToolError(f"{error} Load the skill, and open skills/{skill.name}/{name} with code_interpreter.") from None


def _load(skill: Skill, workspace: Path) -> str:
    files = list(_files(skill))
    if not (others := [name for name in files if name != _INSTRUCTIONS]):
        return skill.instructions
    if len(files) > _MOST_FILES or sum((skill.folder / name).stat().st_size for name in files) > _MOST_BYTES:
        raise ToolError(f"{skill.name} is over the limit of {_MOST_FILES:,} files or {_MOST_BYTES // 10**6} MB.")
    _copy(skill, files, workspace)
    guide = resources.prompt("skill_files").format(name=skill.name, files=one_line(", ".join(others), 1000))
    return f"{guide}\n\n{skill.instructions}"


def _copy(skill: Skill, files: list[str], workspace: Path) -> None:
    """The copy is made outside the workspace and renamed into it, so that no link in there is written through."""
    with _copying, scratch(workspace.parent) as aside:
        new, old = aside / "new", aside / "old"
        for name in files:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(skill.folder / name, new / name)
        skills = workspace / "skills"
        if skills.is_symlink() or skills.is_file():
            skills.unlink()
        skills.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(skills / skill.name):
            (skills / skill.name).rename(old)
        new.rename(skills / skill.name)
