"""Asks where to save the chat on screen, and saves it."""

import asyncio
from pathlib import Path

from PySide6.QtWidgets import QWidget

from agent.export.chat import as_stored, save_chat
from agent.export.destination import check_destination
from agent.text import file_stem
from desktop.dialogs.standard import choose_where_to_save
from desktop.state.session import Session
from desktop.widgets.pdf_writer import as_pdf
from desktop.words import tr


def export_chat(session: Session, parent: QWidget, suffix: str) -> None:
    chat = session.chat

    async def save(path: Path) -> None:
        await check_destination(path, chat.files)
        write = as_pdf if path.suffix.lower() == ".pdf" else None
        await asyncio.to_thread(save_chat, chat.info, as_stored(chat.turns), path, write)

    name = (file_stem(chat.info.title) or tr("Chat")) + suffix
    choose_where_to_save(parent, name, lambda path: session.spawn(save(Path(path))))
