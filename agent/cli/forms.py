"""A tool's question, asked on the terminal."""

import asyncio
import sys
import webbrowser
from collections.abc import Callable
from functools import partial
from typing import Any

from agent.cli.shared import tell
from agent.errors import QuireError
from agent.models.base import Json
from agent.tools.base import in_own_thread
from agent.tools.mcp.forms import Field, fields_of
from agent.workspace import Form


async def agrees(question: str) -> bool:
    return (await _typed(f"{question} [y/N]")).strip().lower() in ("y", "yes")


async def fill_in(terminal: asyncio.Lock, notify: Callable[[str], None], form: Form) -> Json | None:
    if not sys.stdin.isatty():
        notify(f"Declined a question from {form.asker}, since there is no terminal to ask in: {form.message}")
        return None
    async with terminal:
        tell(f"{form.asker} asks: {form.message}")
        if not await agrees(f"Open {form.url}?" if form.url else "Answer it?"):
            return None
        if form.url:
            in_own_thread(partial(webbrowser.open, form.url))  # some browsers return only when they are closed
        try:
            values = {field.name: await _value(field) for field in fields_of(form.schema)}
        except EOFError:
            return None
    return {name: value for name, value in values.items() if value is not None}


async def _value(field: Field) -> Any:
    choices = {"yes": True, "no": False} if field.kind == "boolean" else {str(it): it for it, _ in field.choices}
    hints = [field.description, " / ".join(choices), "" if field.default is None else f"Enter gives {field.default}"]
    while True:
        if not (line := await _typed("  ".join(filter(None, [f"{field.title}:", *hints])))):
            raise EOFError
        typed = line.strip()
        words = [word.strip() for word in typed.split(",")] if field.kind == "array" else [typed]
        try:
            if typed and choices and not set(words) <= choices.keys():
                raise QuireError("Type one of the choices.")
            values = [choices.get(word, word) for word in words]
            return field.read((values if field.kind == "array" else values[0]) if typed else field.default)
        except QuireError as error:
            tell(str(error))


async def _typed(prompt: str) -> str:
    tell(prompt)
    return await in_own_thread(sys.stdin.readline)
