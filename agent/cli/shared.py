"""What several commands need."""

import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from agent.documents.shelf import Shelf
from agent.engine import Engine
from agent.errors import DocumentError, ModelSetupError
from agent.models.base import ToolFormat
from agent.models.endpoint import BUILT_IN, is_model_file

if TYPE_CHECKING:
    from agent.models.chat_model import ChatModel

_TERMINAL_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show(text: str, end: str = "\n") -> None:
    """Print text from a file or a model, which must not be able to drive the terminal."""
    print(_TERMINAL_CONTROLS.sub("", text), end=end, flush=True)


def show_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def tell(text: str) -> None:
    print(_TERMINAL_CONTROLS.sub("", text), file=sys.stderr, flush=True)


@asynccontextmanager
async def open_engine() -> AsyncIterator[Engine]:
    async with Engine() as engine:
        if engine.settings_problem:
            tell(engine.settings_problem)
        yield engine


def chosen_model(engine: Engine, options: Namespace, tool_format: ToolFormat = "auto") -> "ChatModel | None":
    settings = engine.settings
    if options.base_url:
        key = os.environ.get("QUIRE_API_KEY", "")
        return engine.model_at(options.base_url, options.model or "", tool_format, key)
    if options.model and is_model_file(options.model):
        return engine.model_at(BUILT_IN, options.model, tool_format)
    if settings.model and not (options.model and settings.server_url == BUILT_IN):
        return engine.model_at(settings.server_url, options.model or settings.model, tool_format)
    if options.model:
        raise ModelSetupError(
            "No server is set up for that model. Add --base-url, name a .gguf file, or set one up in the window."
        )
    return None


def require_readable(shelf: Shelf) -> None:
    """Some files may fail, but not all."""
    if shelf.all and not shelf.ready:
        locked = any(file.state == "locked" for file in shelf.all)
        raise DocumentError(" ".join([*shelf.problems(), *["Give it with --password."] * locked]))


@asynccontextmanager
async def read_files(
    engine: Engine, paths: Sequence[str], password: str, libraries: Sequence[str] = ()
) -> AsyncIterator[Shelf]:
    """Files outside any chat, so nothing of them is stored but the cache."""
    shelf = Shelf(engine.store, lambda _: None, keep=False)
    try:
        shelf.libraries = [await engine.libraries.named(name) for name in libraries]
        shelf.attach(paths, password)
        await shelf.settle()
        require_readable(shelf)
        for problem in shelf.problems():
            tell(problem)
        yield shelf
    finally:
        await shelf.close()
