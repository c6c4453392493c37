"""Assistants and their memories, in one JSON file that the window and the command line can change at once."""

import asyncio
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

import resources
from agent.errors import QuireError, StorageError
from agent.messages import new_id
from agent.storage.persona import DEFAULT, Persona
from agent.storage.sharing import JsonFile
from agent.text import one_line, some, well_formed

LONGEST_NAME = 40
LONGEST_INSTRUCTIONS = 8_000
LONGEST_MEMORY = 300
MEMORY_ROOM = 2_000
"""The characters of one assistant's memories that are switched on."""


class Memory(msgspec.Struct, frozen=True):
    id: str
    assistant: str
    text: str
    on: bool = True


class AssistantsFile(msgspec.Struct):
    version: Literal[1] = 1
    assistants: list[Persona] = []
    """The user's own, and those of Quire's that they have changed."""
    memories: list[Memory] = []

    @property
    def personas(self) -> dict[str, Persona]:
        return _shipped() | {it.id: it for it in self.assistants}

    def persona(self, persona_id: str) -> Persona:
        if persona_id not in self.personas:
            raise QuireError("That assistant has been deleted. Choose another.")
        return self.personas[persona_id]

    def room_used(self, persona_id: str) -> int:
        return sum(len(it.text) for it in self.memories if it.assistant == persona_id and it.on)


class Assistants:
    """It shows the file as it was at the last `load` or change."""

    def __init__(self, path: Path) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._disk = JsonFile(path, AssistantsFile)
        self._file: AssistantsFile | None = None
        self._busy = asyncio.Lock()

    @property
    def all(self) -> list[Persona]:
        return list(self._file.personas.values()) if self._file else []

    @property
    def stored(self) -> AssistantsFile:
        return self._file or AssistantsFile()

    def get(self, persona_id: str) -> Persona:
        return next((it for it in self.all if it.id == persona_id), None) or Persona.stand_in(persona_id)

    def named(self, name: str) -> Persona:
        if found := next((it for it in self.all if it.name.casefold() == name.strip().casefold()), None):
            return found
        raise QuireError(f"There is no assistant named {name!r}. They are: {some(it.name for it in self.all)}.")

    def original(self, persona_id: str) -> Persona | None:
        """As it came with Quire, if it did."""
        return _shipped().get(persona_id)

    def memories(self, persona_id: str) -> list[Memory]:
        return [it for it in self.stored.memories if it.assistant == persona_id]

    def room_used(self, persona_id: str) -> int:
        return self.stored.room_used(persona_id)

    def take_problem(self) -> str:
        """What to tell the user, once, if the file could not be used."""
        problem, self._disk.problem = self._disk.problem, ""
        return problem

    async def load(self) -> None:
        """Take in what another process or a restore has written. A failure is left for `take_problem`."""
        async with self._busy:
            self._show(await asyncio.to_thread(self._load))

    async def add(self, like: Persona) -> Persona:
        """A new one, with a number after its name if that is taken."""
        persona_id = new_id()

        def add(file: AssistantsFile) -> None:
            taken = {it.name.casefold() for it in file.personas.values()}
            names = (like.name, *(f"{like.name[: LONGEST_NAME - 4]} {n}" for n in range(2, len(taken) + 2)))
            name = next(it for it in names if it.casefold() not in taken)
            file.assistants.append(_checked(replace(like, id=persona_id, name=name)))

        await self.edit(add)
        return self.get(persona_id)

    async def change(self, persona_id: str, **changes: Any) -> None:
        def change(file: AssistantsFile) -> None:
            persona = _checked(replace(file.persona(persona_id), **changes))
            others = {it.name.casefold() for it in file.personas.values() if it.id != persona_id}
            if "name" in changes and persona.name.casefold() in others:
                raise QuireError(f"There is an assistant named {persona.name} already. Give another name.")
            kept = {it.id: it for it in file.assistants} | {persona_id: persona}
            file.assistants = [it for it in kept.values() if it != self.original(it.id)]

        await self.edit(change)

    async def remove(self, persona_id: str) -> None:
        """Delete one of the user's, with its memories. One of Quire's goes back to how it came, and keeps them."""

        def remove(file: AssistantsFile) -> None:
            file.assistants = [it for it in file.assistants if it.id != persona_id]
            if not self.original(persona_id):
                file.memories = [it for it in file.memories if it.assistant != persona_id]

        await self.edit(remove)

    async def remember(self, persona_id: str, text: str) -> Memory:
        """Words that it holds already are switched on, not added again."""
        text = _memory_text(text)

        def remember(file: AssistantsFile) -> None:
            file.persona(persona_id)
            known = (it.id for it in file.memories if (it.assistant, it.text) == (persona_id, text))
            _put(file, Memory(next(known, new_id()), persona_id, text))

        await self.edit(remember)
        return next(it for it in self.memories(persona_id) if it.text == text and it.on)

    async def change_memory(self, memory_id: str, **changes: Any) -> None:
        def change(file: AssistantsFile) -> None:
            for memory in [replace(it, **changes) for it in file.memories if it.id == memory_id]:
                _put(file, replace(memory, text=_memory_text(memory.text)) if "text" in changes else memory)

        await self.edit(change)

    async def forget(self, memory_id: str) -> None:
        def forget(file: AssistantsFile) -> None:
            file.memories = [it for it in file.memories if it.id != memory_id]

        await self.edit(forget)

    async def edit(self, edit: Callable[[AssistantsFile], None]) -> None:
        def edited(file: AssistantsFile) -> AssistantsFile:
            edit(file)
            return file

        async with self._busy:
            self._show(await asyncio.to_thread(self._disk.edit, edited))

    def _show(self, file: AssistantsFile) -> None:
        before, self._file = self._file, file
        if file != before or self._disk.problem:
            self.on_change()

    def _load(self) -> AssistantsFile:
        _shipped()  # here, to keep its reading off the loop
        try:
            return self._disk.load()
        except StorageError as error:
            self._disk.problem = str(error)
            return self.stored


@cache
def _shipped() -> dict[str, Persona]:
    file = msgspec.toml.decode((resources.ROOT / "assistants.toml").read_bytes(), type=AssistantsFile)
    return {it.id: it for it in file.assistants}


def _checked(persona: Persona) -> Persona:
    if not (name := one_line(well_formed(persona.name), LONGEST_NAME)):
        raise QuireError("An assistant needs a name.")
    if len(persona.instructions) > LONGEST_INSTRUCTIONS:
        raise QuireError(f"Instructions can have {LONGEST_INSTRUCTIONS:,} characters. Attach the rest as a file.")
    if persona.id == DEFAULT and persona != replace(_shipped()[DEFAULT], remembers=persona.remembers):
        raise QuireError("This assistant always follows the settings. Duplicate it to make your own.")
    return replace(persona, name=name, about=well_formed(persona.about), instructions=well_formed(persona.instructions))


def _memory_text(text: str) -> str:
    text = " ".join(well_formed(text).split())
    if not text:
        raise QuireError("A memory needs some words.")
    if len(text) > LONGEST_MEMORY:
        raise QuireError(f"A memory can have {LONGEST_MEMORY} characters. Say it more briefly.")
    return text


def _put(file: AssistantsFile, memory: Memory) -> None:
    before = file.room_used(memory.assistant)
    file.memories = list(({it.id: it for it in file.memories} | {memory.id: memory}).values())
    if file.room_used(memory.assistant) > max(before, MEMORY_ROOM):  # a restore may have overfilled it
        raise QuireError(f"Memory is full at {MEMORY_ROOM:,} characters. Switch some memories off, or delete them.")
