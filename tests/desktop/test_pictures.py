"""Pasting, dropping, seeing and saving pictures in the window."""

import base64

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from agent.models.endpoint import Endpoint
from agent.storage.settings import ImageService, Server
from desktop.dialogs.tools import ToolsDialog
from desktop.panes.blocks import PictureView, Thumbnails
from tests.fakes.pictures import BLUE, RED, is_near, middle, pictures_in, plain
from tests.fakes.server import call, say
from tests.fakes.web import reply
from tests.waiting import until


def picture_data(colour=RED, text=""):
    data = QMimeData()
    data.setImageData(QImage.fromData(plain(colour, (320, 200))))
    if text:
        data.setText(text)
    return data


def paste(user, data):
    QGuiApplication.clipboard().setMimeData(data)
    user.press("Ctrl+V")
    QGuiApplication.clipboard().clear()


@pytest.fixture
async def seer(user, server):
    await user.session.models.choose(Server(server.url, ("qwen3-vl-plus",)), "qwen3-vl-plus")
    return user


async def test_pasted_and_dropped_pictures_are_files_until_the_chat_is_deleted(seer, server, home):
    chat, places = seer.session.chat, []
    paste(seer, picture_data())
    await until(lambda: chat.files.all)
    data = picture_data(BLUE)
    data.setUrls([QUrl("https://art.test/blue.png")])  # as a browser drags it
    gesture = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(seer.window.windowHandle(), kind(QPointF(seer.window.rect().center()), *gesture))
    await until(lambda: len(chat.files.all) == 2)
    await seer.ask("Which colours?")

    assert [it.label for it in chat.files.all] == ["Picture 1.png", "Picture 2.png"]
    first, second = map(middle, pictures_in(server.requests[-1]))
    assert is_near(first, RED) and is_near(second, BLUE)
    thumbnails = seer.turn.findChild(Thumbnails).shown
    await until(lambda: all(not it.image.isNull() for it in thumbnails))
    seer.session.sources.requested.disconnect()
    seer.session.sources.requested.connect(places.append)
    seer.click(thumbnails[1])
    assert places[0].file == "Picture 2.png"

    seer.session.new_chat()
    await seer.session.engine.delete_chat(chat.id)
    left = [path for path in home.rglob("*") if path.is_file()]
    assert not [it for it in left if ".image" in it.name or b"PNG" in it.read_bytes() or b"/9j/" in it.read_bytes()]


async def test_copied_cells_are_pasted_as_text_wherever_the_focus_is(user):
    user.window.chat_list.setFocus()
    paste(user, picture_data(text="Year\tSales"))
    assert user.window.chat.composer.box.toPlainText() == "Year\tSales" and not user.session.chat.files.busy


async def test_a_service_is_set_up_and_its_picture_saved(seer, server, web, tmp_path):
    engine, dialog = seer.session.engine, ToolsDialog(seer.session, seer.window, "Pictures")
    dialog.open()
    page = dialog.pages["Pictures"]
    page.api.setCurrentIndex(1)
    page.key.insert("for-another-host")
    page.address.setText("https://paint.test/v1/images/generations")
    assert not page.key.text()
    page.key.insert("sk-paint")
    page.pixels.setText("large")
    seer.click(page.save)
    assert "1024x1024" in page.status.text() and not engine.settings.image_service
    page.pixels.setText("512 × 512")
    seer.click(page.save)
    await until(page.off.isVisible)
    assert engine.settings.image_service == ImageService(
        "https://paint.test/v1", page.model.text(), "openai", "512x512"
    )
    dialog.hide()

    made = plain(size=(2_048, 2_048))
    web.serve(
        "https://paint.test/v1/images/generations", reply({"data": [{"b64_json": base64.b64encode(made).decode()}]})
    )
    zoom = call(("image_zoom_in", {"bbox_2d": [0, 0, 500, 500], "img_idx": 0}))
    server.script(call(("image_gen", {"prompt": "A red square"})), zoom, say("There."))
    await seer.ask("Paint a red square.")
    seer.click((view := seer.turn.findChild(PictureView)).save)
    view.findChild(QFileDialog).fileSelected.emit(str(saved := tmp_path / "square.png"))
    view.findChild(QFileDialog).close()
    await until(lambda: saved.exists() and saved.read_bytes() == made)
    crops = seer.turn.findChild(Thumbnails)
    for is_open in (True, False):
        seer.click(crops.shown[0])
        assert bool(crops.opened) == is_open

    dialog.show()
    seer.click(page.off)
    await until(page.off.isHidden)
    assert not engine.settings.image_service and not await engine.keys.get(Endpoint("https://paint.test/v1"))
    dialog.close()
