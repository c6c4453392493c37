"""What a tool's result shows the person: pictures, tables and files."""

import asyncio
import re
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from PySide6.QtCore import QLocale, QPointF, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QGuiApplication,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy, QWidget

from agent.errors import QuireError
from agent.export.destination import check_destination
from agent.files import replacing
from agent.messages import WHOLE, Block, Picture, SavedFile, Table
from agent.sandbox.folder import locate
from agent.text import one_line
from desktop import theme
from desktop.dialogs.standard import choose_where_to_save
from desktop.state.session import Session
from desktop.state.sources import Place
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    IconLabel,
    button,
    column,
    discard,
    frame,
    label,
    plain_tip,
    row,
)
from desktop.widgets.markdown_view import MarkdownView
from desktop.widgets.rows import Fold, RowButton
from desktop.words import tr

_FILES_SHOWN, _ROWS_SHOWN, _TALLEST = 5, 10, 560
_THUMBNAIL, _THUMBNAILS_IN_A_ROW = QSize(200, 120), 4
# Not SVG, which can name other files.
_FORMATS = re.compile(rb"(?P<png>\x89PNG)|(?P<jpeg>\xff\xd8\xff)|(?P<gif>GIF8)|(?P<webp>RIFF....WEBP)", re.DOTALL)
_NUMBER = re.compile(r"([-+]?[\d,]*\.?\d+(e[-+]?\d+)?%?)?")
_OPENED = re.compile(r".+\.(csv|tsv|txt|md|json|pdf|png|jpe?g|gif|webp|xlsx|docx|pptx|wav|mp3|mp4)", re.IGNORECASE)
"""To open a program is to run it, and so it is with a script, a web page or a macro. Those can only be saved."""


class BlocksView(QWidget):
    def __init__(self, session: Session, blocks: Sequence[Block]) -> None:
        super().__init__()
        layout = column(margins=(8, 4, 8, 8))
        # What the model only looked at is shown small. What a tool made, or the user may want to keep, is shown whole.
        pictures = [block for block in blocks if isinstance(block, Picture)]
        if looked_at := [it for it in pictures if it.document or (it.tokens and not it.original)]:
            layout.addWidget(Thumbnails(session, looked_at))
        for block in blocks:
            if isinstance(block, Picture) and block not in looked_at:
                layout.addWidget(PictureView(session, block))
            elif isinstance(block, Table) and any(block.rows):
                layout.addWidget(TableView(session, block))
        files = [block for block in blocks if isinstance(block, SavedFile)]
        for file in files[:_FILES_SHOWN]:
            layout.addWidget(FileCard(session, file))
        if rest := files[_FILES_SHOWN:]:
            layout.addWidget(Fold(tr("{n} more file(s)", "", len(rest)), "folder", partial(_file_cards, session, rest)))
        self.setLayout(layout)


class Thumbnails(QWidget):
    """Small pictures in rows. A click opens a file's in the Source pane, and shows any other at its own size."""

    def __init__(self, session: Session, pictures: Sequence[Picture], *, from_user: bool = False) -> None:
        super().__init__()
        self._session = session
        self.shown = [Thumbnail(session, it) for it in pictures if it.original or it.data]
        self.opened: tuple[Picture, PictureView] | None = None
        self._rows = column(margins=(0, 0, 8, 4))
        for thumbnail in self.shown:
            thumbnail.clicked.connect(partial(self._open, thumbnail.picture))
        for at in range(0, len(self.shown), _THUMBNAILS_IN_A_ROW):
            some = self.shown[at : at + _THUMBNAILS_IN_A_ROW]
            self._rows.addLayout(row(STRETCH, *some) if from_user else row(*some, STRETCH))
        self.setLayout(self._rows)

    def _open(self, picture: Picture) -> None:
        if picture.document and picture.region == WHOLE:
            labels = (it.label for it in self._session.chat.files.ready if it.document == picture.document)
            place = Place(picture.document, next(labels, picture.label), picture.section or 0)
            self._session.sources.requested.emit(place)
            return
        before, self.opened = self.opened, None
        if before:
            discard(before[1])
        if not before or before[0] is not picture:
            self.opened = picture, PictureView(self._session, picture)
            self._rows.addWidget(self.opened[1])


class Thumbnail(QAbstractButton):
    def __init__(self, session: Session, picture: Picture) -> None:
        super().__init__()
        self.picture, self.image = picture, QImage()
        self.setFixedHeight(_THUMBNAIL.height())
        self.setMaximumWidth(_THUMBNAIL.width())
        self.setAccessibleName(picture.label or tr("Picture"))
        self.setToolTip(picture.label and plain_tip(picture.label))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        loading = session.spawn(self._load(picture.data or picture.original))
        self.destroyed.connect(lambda: loading.cancel())

    def sizeHint(self) -> QSize:
        return self.maximumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        target = QRectF(QPointF(), size)
        target.moveCenter(edge.center())
        outline = QPainterPath()
        outline.addRoundedRect(edge, 8, 8)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipPath(outline)
            painter.drawImage(target, self.image)
            painter.setClipping(False)
            painter.strokePath(outline, theme.color("accent" if self.hasFocus() else "border_strong"))

    async def _load(self, data: bytes) -> None:
        def shrink(size: QSize) -> QImage:
            image, smooth = _decode(data), Qt.TransformationMode.SmoothTransformation
            return image if image.isNull() else image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, smooth)

        ratio = self.devicePixelRatioF()
        self.image = await asyncio.to_thread(shrink, _THUMBNAIL * ratio)
        self.setMaximumWidth(max(round(self.image.width() / ratio), 32))
        self.updateGeometry()
        self.update()


class PictureView(QWidget):
    def __init__(self, session: Session, picture: Picture) -> None:
        super().__init__()
        content = picture.original or picture.data
        self.canvas = _Canvas()
        self.canvas.setAccessibleName(picture.label or tr("Picture"))
        name = f"picture.{_format_of(content) or 'png'}"
        self.copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setImage(self.canvas.image), "quiet")
        self.save = button(
            tr("Save…"), partial(_save, self, session, name, lambda to: to.write_bytes(content)), "quiet"
        )
        self.problem = label(tr("This picture could not be shown."), "muted")
        self.problem.hide()
        self.setLayout(column(self.canvas, self.problem, row(self.copy, self.save, STRETCH, gap=0), gap=4))
        loading = session.spawn(self._load(content))
        self.destroyed.connect(lambda: loading.cancel())

    async def _load(self, data: bytes) -> None:
        image = await asyncio.to_thread(_decode, data)
        self.canvas.set_image(image)
        if image.isNull():
            self.problem.show()
            self.copy.hide()
            self.save.hide()


class _Canvas(QWidget):
    """A picture at its own size, or as large as fits."""

    def __init__(self) -> None:
        super().__init__()
        self.image = self._scaled = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def shown_size(self) -> QSize:
        density = max(self.image.dotsPerMeterX() * 0.0254 / 96, 1)  # a plot is drawn at twice a plain screen's
        own = self.image.size() / density
        return own.scaled(own.boundedTo(QSize(self.width(), _TALLEST)), Qt.AspectRatioMode.KeepAspectRatio)

    def set_image(self, image: QImage) -> None:
        self.image = image
        self.setFixedHeight(self.shown_size.height())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self.shown_size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        size, ratio = self.shown_size, self.devicePixelRatioF()
        if size.isEmpty():
            return
        if self._scaled.size() != size * ratio:
            self._scaled = self.image.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
            self._scaled.setDevicePixelRatio(ratio)
        with QPainter(self) as painter:
            painter.fillRect(0, 0, size.width(), size.height(), Qt.GlobalColor.white)  # or dark ink would vanish
            painter.drawImage(0, 0, self._scaled)


class TableView(QWidget):
    def __init__(self, session: Session, table: Table) -> None:
        super().__init__()
        self._table = table
        self.text = MarkdownView(lambda *_: None, session.spawn)
        self.more = RowButton(tr("Show {n} more row(s)", "", len(table.rows) - 1 - _ROWS_SHOWN), "down")
        self.more.clicked.connect(lambda: self._show(len(table.rows) - 1))
        self.note = label("", "caption")
        self.setLayout(column(self.text, row(self.more, STRETCH, self.note), gap=0))
        self._show(_ROWS_SHOWN)

    def _show(self, count: int) -> None:
        header, *body = self._table.rows
        numeric = (all(_NUMBER.fullmatch(cell) for it in body for cell in it[at : at + 1]) for at in range(len(header)))
        lines = [map(_literal, header), ("-:" if it else "-" for it in numeric)]
        lines += [map(_literal, cells) for cells in body[:count]]
        self.text.show_whole("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
        self.more.setVisible(count < len(body))
        shown, total = min(count, len(body)), len(body) + self._table.rows_left_out
        self.note.setText(
            tr("{shown:,} of {total:,} rows", shown=shown, total=total)
            if shown < total
            else ""
            if total
            else tr("No rows")
        )
        self.note.setVisible(bool(self.note.text()))


class FileCard(QFrame):
    def __init__(self, session: Session, file: SavedFile) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._locate = partial(locate, session.chat.workspace.folder, file)
        self.name = ElidedLabel("strong")
        self.name.setText(name := PurePosixPath(file.path).name)
        size = QLocale().formattedDataSize(file.size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)
        self.open = button(tr("Open"), lambda: session.spawn(self._open()))
        self.save = button(
            tr("Save…"), partial(_save, self, session, name, lambda to: shutil.copyfile(self._locate(), to))
        )
        about = IconLabel(theme.icon("file")), self.name, label(size, "muted")
        self.setLayout(row(*about, STRETCH, self.open, self.save, margins=(12, 8, 8, 8)))
        self.open.setVisible(bool(_OPENED.fullmatch(name)))

    async def _open(self) -> None:
        path = await asyncio.to_thread(self._locate)
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            raise QuireError(tr("No program on this computer opens {name}. Save it instead.", name=path.name))


def _file_cards(session: Session, files: Sequence[SavedFile]) -> QWidget:
    return frame(column(*(FileCard(session, file) for file in files)))


def _save(parent: QWidget, session: Session, name: str, write: Callable[[Path], object]) -> None:
    def replace_file(path: Path) -> None:
        with replacing(path) as temporary_path:
            write(temporary_path)

    async def save(path: str) -> None:
        await check_destination(Path(path), session.chat.files)
        try:
            await asyncio.to_thread(replace_file, Path(path))
        except OSError as error:
            raise QuireError(
                tr(
                    "{path} could not be saved: {reason}. Choose another place.",
                    path=path,
                    reason=error.strerror or error,
                )
            ) from None

    choose_where_to_save(parent, name, lambda path: session.spawn(save(path)))


def _format_of(data: bytes) -> str:
    found = _FORMATS.match(data)
    return (found and found.lastgroup) or ""


def _decode(data: bytes) -> QImage:
    """Not through a QBuffer: Qt would call Python while it holds a lock, and two threads could wait on each other."""
    return QImage.fromData(data) if _format_of(data) else QImage()


def _literal(cell: str) -> str:
    """As Markdown that means only these characters."""
    return re.sub(r"[!#$&*:<>@\[\\\]^_`|~]", lambda sign: f"&#{ord(sign[0])};", one_line(cell, 200))
