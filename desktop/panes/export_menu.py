"""Saves an answer with its sources, in the format that the user picks."""

import asyncio
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QWidget

from agent.documents.shelf import Shelf
from agent.messages import Passage
from agent.text import file_stem
from agent.turn import Turn
from desktop.dialogs.standard import choose_where_to_save
from desktop.state.session import Session
from desktop.widgets.basics import drop_down, passing_menu
from desktop.words import phrase, tr

_FORMATS = {phrase("Save as PDF…"): ".pdf", phrase("Save as Word…"): ".docx", phrase("Save as Markdown…"): ".md"}


def offer_export(session: Session, turn: Turn, button: QWidget) -> None:
    name = file_stem(turn.question) or tr("Answer")

    def choose(suffix: str) -> None:
        save = partial(_save, turn, session.chat.passages, session.chat.files)
        choose_where_to_save(button.window(), name + suffix, lambda path: session.spawn(save(Path(path))))

    menu = passing_menu(button)
    for title, suffix in _FORMATS.items():
        menu.addAction(tr(title), partial(choose, suffix))
    drop_down(menu, button)


async def _save(turn: Turn, passages: dict[int, Passage], files: Shelf, path: Path) -> None:
    from agent.export import save_answer
    from agent.export.destination import check_destination

    await check_destination(path, files)
    write = None
    if path.suffix.lower() == ".pdf":
        await asyncio.to_thread(import_module, "pypdf")  # slow to load
        from desktop.widgets.pdf_writer import as_pdf

        write = as_pdf
    await asyncio.to_thread(save_answer, turn.question, turn.reply, passages, path, write)
