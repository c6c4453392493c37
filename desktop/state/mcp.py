"""What the window does with MCP servers, apart from showing them."""

from __future__ import annotations

import asyncio
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from agent.conversation import Conversation
from agent.engine import Engine
from agent.files import make_scratch
from agent.workspace import Form

if TYPE_CHECKING:
    from agent.tools.mcp.offers import Download

_FIRST_PAINT_SECONDS = 0.3


class OpenForm(NamedTuple):
    chat_id: str
    form: Form
    answer: asyncio.Future[dict[str, Any] | None]


class Forms(QObject):
    """The questions that wait for the user, in any chat."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.open: list[OpenForm] = []

    async def ask(self, chat_id: str, form: Form) -> dict[str, Any] | None:
        self.open.append(asked := OpenForm(chat_id, form, asyncio.get_running_loop().create_future()))
        self.changed.emit()
        try:
            values = await asked.answer
        finally:
            self.open.remove(asked)
            self.changed.emit()
        return await open_page(form) if form.url and values is not None else values


async def open_page(form: Form) -> dict[str, Any]:
    """For a form that the user has agreed to."""
    QDesktopServices.openUrl(QUrl(form.url))
    return {}


async def start_servers(engine: Engine) -> None:
    await asyncio.sleep(_FIRST_PAINT_SECONDS)
    await engine.mcp.start()


async def attach_downloads(chat: Conversation, downloads: Sequence[Download]) -> None:
    """The chat keeps copies of its own. Not by way of its folder, where its code could swap one for a link."""
    folder = await asyncio.to_thread(make_scratch)
    try:
        chat.attach(await asyncio.to_thread(_write, folder, downloads))
        await chat.files.settle()
    finally:
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)


def _write(folder: Path, downloads: Sequence[Download]) -> list[Path]:
    paths = [folder / str(n) / it.file_name for n, it in enumerate(downloads, 1)]
    for path, download in zip(paths, downloads, strict=True):
        path.parent.mkdir()
        path.write_bytes(download.content)
    return paths
