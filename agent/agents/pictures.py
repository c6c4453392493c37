"""Brings the user's photos and videos into a turn: as pictures for a model that sees, and as text for any other."""

import asyncio
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from agent.documents.reading import problems_of
from agent.errors import DocumentError
from agent.events import Waiting
from agent.messages import MOST_PICTURES, PICTURE_TOKENS, AttachedFile, Message, Notice, Picture
from agent.models.base import Limits
from agent.run import Run
from agent.text import counted, some

_WINDOW_SHARE = 0.4
_OCR_SECONDS = 1.5  # a model that sees needs a photo's text only to cite it
_THUMBNAIL_SIDE = 480
_VIDEOS = (".mp4", ".mov", ".webm", ".mkv")


async def bring_pictures(run: Run, limits: Limits) -> None:
    await (_show(run, limits) if limits.sees else _show_the_user_alone(run))


async def read_photos(run: Run) -> None:
    """Wait for their text, where that is all that there is to go on."""
    if any(photo.activity for photo in run.files.photos):
        run.emit(Waiting("Reading the text in your pictures"))
        await run.files.read_photos()
    for problem in problems_of(run.files.photos):
        run.notify_once(problem)


async def _show(run: Run, limits: Limits) -> None:
    """Each content once, so an edited file is shown anew. Those that find no room come with the next question."""
    ready = (it for it in run.files.all if it.state == "ready")
    videos = [it for it in ready if PurePath(it.label).suffix.lower() in _VIDEOS]
    waiting = _not_in([it for it in run.history if it.role == "context"], [*run.files.photos, *videos])
    most = min(max(int(limits.usable * _WINDOW_SHARE) // PICTURE_TOKENS, 1), MOST_PICTURES)
    pictures: list[Picture] = []
    while waiting and len(pictures) < most:
        share = max((most - len(pictures)) // len(waiting), 1)
        pictures += await _pictures_of(waiting.pop(0), run, share)
    if pictures:
        run.add(Message("context", tuple(pictures)))
        await run.files.read_photos(_OCR_SECONDS)
    if waiting:
        unseen = some((file.label for file in waiting), 5)
        run.notify(f"The model has room for {counted(most, 'new picture')} a question, so it has yet to see {unseen}.")


async def _show_the_user_alone(run: Run) -> None:
    if new := _not_in([it for it in run.history if it.role == "notice"], run.files.photos):
        thumbnails = await asyncio.gather(*(_thumbnail(file, run) for file in new[:MOST_PICTURES]))
        mentions = (Picture(b"", document=file.document) for file in new[MOST_PICTURES:])
        names = some((file.label for file in new), 5)
        notice = Notice(f"This model cannot see pictures, so it gets only the text that is read in {names}.")
        run.add(Message("notice", (*thumbnails, *mentions, notice)))
    await read_photos(run)


def _not_in(messages: Sequence[Message], files: Sequence[AttachedFile]) -> list[AttachedFile]:
    known = {picture.document for message in messages for picture in message.all(Picture)}
    return list({file.document: file for file in files if file.document not in known}.values())


async def _pictures_of(file: AttachedFile, run: Run, most: int) -> list[Picture]:
    try:
        document = await run.files.document(file.document)
        if document.reader == "image":
            return [replace(await run.files.picture(document, 0), label=file.label)]
        frames = await run.files.key_frames(document, most)
    except DocumentError as error:
        run.notify_once(f"The model could not be shown {file.label}. {error}")
        return []
    return [replace(it, label=f"{file.label} at {it.label}", document=document.id) for it in frames]


async def _thumbnail(file: AttachedFile, run: Run) -> Picture:
    try:
        content = (await run.files.picture(await run.files.document(file.document), 0, side=_THUMBNAIL_SIDE)).data
    except DocumentError:  # reading its text fails too, and says why
        content = b""
    return Picture(b"", label=file.label, original=content, document=file.document)
