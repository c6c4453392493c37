"""A picture that arrives with no file, from the clipboard or in a drag, becomes a file of its chat."""

import asyncio
import errno
import os
import re
from itertools import count
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage, QPixmap

from agent.conversation import Conversation
from agent.errors import QuireError
from agent.files import make_folder
from desktop.state.session import Session
from desktop.words import tr

_ADDRESS = re.compile(r"\s*((https?|data|blob):\S+)?\s*")


def holds_picture(data: QMimeData) -> bool:
    """Office programs put a picture of the cells or words beside them, and then the words are meant."""
    return data.hasImage() and bool(_ADDRESS.fullmatch(data.text()))


def picture_in(data: QMimeData) -> QImage:
    found = data.imageData()
    return found.toImage() if isinstance(found, QPixmap) else found or QImage()


def attach_picture(session: Session, chat: Conversation, image: QImage) -> None:
    session.work_in(chat, _attach(chat, image))


async def _attach(chat: Conversation, image: QImage) -> None:
    if image.isNull():
        raise QuireError(tr("That picture could not be read. Save it as a file, and attach that."))
    try:
        chat.attach([await asyncio.to_thread(_save, image, chat.workspace.folder / "pasted")])
    except OSError as error:
        raise QuireError(
            tr("The picture could not be kept: {reason}. Check the disk's free space.", reason=error.strerror)
        ) from None


def _save(image: QImage, folder: Path) -> Path:
    make_folder(folder)
    path = next(it for n in count(1) if _claim(it := folder / tr("Picture {n}.png", n=n)))
    if not image.save(str(path)):
        path.unlink(missing_ok=True)
        raise OSError(errno.EIO, os.strerror(errno.EIO))
    return path


def _claim(path: Path) -> bool:
    """Two pastes can be on their way at once."""
    try:
        path.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        return False
    return True
