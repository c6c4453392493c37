"""Pictures, tables and files in the chat, and the page for running code."""

import asyncio

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from agent import BaseTool, register_tool
from agent.messages import Picture, SavedFile, Table, ToolResult
from desktop.dialogs.code_page import CodePage
from desktop.panes.blocks import FileCard, PictureView, TableView
from tests.fakes.files import write_text
from tests.fakes.server import call, say
from tests.sandboxes import install_programs
from tests.waiting import until


async def use_tool(user, server, invoke):
    register_tool("show")(type("Show", (BaseTool,), {"risk": "none", "invoke": invoke}))
    await user.session.engine.change_settings(tools=("show",))
    server.script(call(("show", {})), say("There."))
    await user.send("Show me.")


async def show(user, server, *blocks):
    async def invoke(*_):
        return ToolResult("", blocks=blocks)

    await use_tool(user, server, invoke)
    await user.answered()


def png(width, height, dpi):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(Qt.GlobalColor.red)
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.save(buffer, "png")
    return Picture(buffer.data().data())


async def test_pictures_keep_their_own_size_or_fit_the_column(user, server):
    svg = Picture(b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "image/svg+xml")
    await show(user, server, png(800, 400, 192), png(4000, 1000, 96), Picture(b"rubbish"), svg)
    sharp, wide, *refused = user.turn.findChildren(PictureView)
    await until(
        lambda: sharp.canvas.height() == 200 and wide.canvas.height() and all(it.problem.isVisible() for it in refused)
    )
    assert sharp.canvas.shown_size.width() == 400
    assert wide.canvas.shown_size.width() == pytest.approx(wide.width(), abs=4) and wide.width() < user.turn.width()


async def test_a_table_s_cells_stay_text(user, server):
    cells = ("a | b", "**[1]** <b>x</b>", "$1$ \\(x\\) &amp;", "![](file:///x) `y` [z](http://a.invalid)")
    await show(user, server, Table((("one", "", "3", "4"), cells, *[("r",)] * 11), rows_left_out=88))
    (table,) = user.turn.findChildren(TableView)
    assert all(cell in table.text.toPlainText() for cell in cells)
    assert table.note.text() == "10 of 100 rows"
    user.click(table.more)
    assert table.note.text() == "12 of 100 rows" and table.text.toPlainText().count("r\n") >= 11


async def test_files_can_be_saved_but_only_documents_opened(user, server, tmp_path, monkeypatch):
    opened, problems = [], []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toLocalFile()))
    user.session.problem.connect(problems.append)
    names = ["a.csv", "a.csv.py", "a.html", "a.desktop", "a"]
    paths = [write_text(user.session.chat.workspace.folder / name, "made") for name in names]
    await show(user, server, *(SavedFile(name, 4) for name in names))
    cards = user.turn.findChildren(FileCard)
    assert [card.open.isVisible() for card in cards] == [True, False, False, False, False]
    user.click(cards[0].open)
    assert await until(lambda: opened) == [str(paths[0])]

    user.click(cards[1].save)
    dialog = cards[1].findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "mine.py"))
    dialog.close()
    await until(lambda: (tmp_path / "mine.py").exists() and (tmp_path / "mine.py").read_text() == "made")

    paths[0].unlink()
    paths[0].symlink_to(tmp_path / "mine.py")
    user.click(cards[0].open)
    assert "no longer" in (await until(lambda: problems))[0] and len(opened) == 1


async def test_output_streams_into_the_trace_even_if_it_is_opened_late(user, server):
    lines = asyncio.Queue()

    async def invoke(_, arguments, run):
        while line := await lines.get():
            run.printer()(line)
        return ToolResult("all done")

    await use_tool(user, server, invoke)
    lines.put_nowait("one\n")
    await until(lines.empty)
    user.press("Ctrl+2")
    trace = user.window.side_panel.trace
    for line, shown in (("two\n", "one\ntwo\n"), ("three\n", "one\ntwo\nthree\n"), ("", "all done")):
        lines.put_nowait(line)
        await until(lambda shown=shown: trace.text.toPlainText() == shown)


async def test_the_code_page_without_an_engine(user, tmp_path, monkeypatch):
    install_programs(monkeypatch, tmp_path)
    page, engine = CodePage(user.session), user.session.engine
    page.show()
    await until(page.get.isVisible)
    assert "Install Docker Desktop" in page.status.text()
    page.switch.click()
    await until(lambda: engine.settings.tools == ("code_interpreter",))
    for typed, saved in (("a:8080， http://b:8080/ a:8080", True), ("http://me:secret@c", False)):
        page.servers.setText(typed)
        QTest.keyClick(page.servers, Qt.Key.Key_Return)
        assert page.servers_note.text().startswith("Saved") == saved
        await until(lambda: engine.settings.sandbox_fusion == ("http://a:8080", "http://b:8080"))
    page.close()


async def test_a_build_shows_progress_and_outlasts_its_page(user, tmp_path, monkeypatch):
    build = f"echo Step 2/4; until [ -e {tmp_path}/built ]; do sleep 0.02; done"
    install_programs(monkeypatch, tmp_path, docker=f'case "$1" in build) {build};; image) exit 1;; esac')
    first, second = CodePage(user.session), CodePage(user.session)
    first.show()
    for cancel in (True, False):
        await until(lambda: first.act.text() == "Build now")
        first.act.click()
        await until(lambda: first.status.text() == "Step 2 of 4")
        if cancel:
            first.act.click()
    first.close()
    second.show()
    (tmp_path / "built").touch()
    await until(lambda: second.status.text() == "The sandbox is ready.")
    second.close()
