import asyncio
import threading

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from agent.documents.paged_reading import PagedReading, Progress
from agent.events import Waiting
from desktop.state.sources import Place
from tests.fakes.files import CAPEX, filler, write_pdf, write_report, write_text
from tests.fakes.server import citing
from tests.waiting import until


def rows(user):
    files = user.window.files.list
    items = [files.item(row) for row in range(files.count())]
    return {item.text(): item.data(Qt.ItemDataRole.AccessibleDescriptionRole) for item in items}


async def test_each_file_shows_its_own_state(user, tmp_path):
    folder = tmp_path / "folder"
    write_text(folder / ".env", "x")
    write_text(folder / "bad.pdf", "x")
    write_pdf(folder / "good.pdf", ["One.", None])
    await user.attach(folder)
    assert list(rows(user).items()) == [
        ("bad.pdf", "It is damaged, or not a PDF. Download or export it again."),
        ("good.pdf", "2 pages · 1 unread"),
        (".env", "Skipped. Hidden."),
    ]
    files = user.window.files.list
    user.click(files.viewport(), files.visualItemRect(files.item(0)).topRight() + QPoint(-14, 24))
    assert list(rows(user)) == ["good.pdf", ".env"]


async def test_a_question_waits_for_files_that_are_being_read(user, server, tmp_path):
    events = []
    user.session.happened.connect(events.append)
    user.drop(write_report(tmp_path / "report.pdf", pages=100))
    await user.ask("Capital expenditure?")
    assert CAPEX in str(server.requests[0])
    assert Waiting("Waiting for your files to be read") in events
    assert any(0 < getattr(getattr(event, "file", None), "progress", 0) < 1 for event in events)


async def test_a_locked_pdf_asks_for_its_password_and_then_shows_its_pages(user, server, tmp_path):
    server.script(citing("It is 42 [n].", "42"))
    await user.attach(write_pdf(tmp_path / "a.pdf", ["The number is 42."], password="pw"))
    pane = user.window.files
    for password, status in (("no", "That password is wrong."), ("pw", "1 page")):
        await until(pane.password.isVisible)
        QTest.keyClicks(pane.password, f"{password}\r")
        await until(lambda status=status: rows(user) == {"a.pdf": status})
    await user.ask("Number?")
    user.click(user.reply.sources[0])
    await until(user.window.side_panel.source.pdf.highlight_rects)


async def test_scroll_zoom_and_find(user, tmp_path):
    await user.attach(write_report(tmp_path / "report.pdf"))
    user.click_row(user.window.files.list, user.window.files.list.item(0))
    source = user.window.side_panel.source
    await until(lambda: source.pdf.page_count == 30)
    source.pdf.verticalScrollBar().setValue(source.pdf.verticalScrollBar().maximum())
    assert source.page_box.value() == 30
    source.page_box.setValue(9)
    width = source.pdf.page_rect(8).width()
    user.press("Ctrl+=")
    assert source.pdf.page_rect(8).width() > width * 1.2 and source.pdf.page == 8

    user.press("Ctrl+F")
    QTest.keyClicks(source.find_box, "CAPITAL  expenditure")
    await until(lambda: source.find_count.text() == "1 of 1" and source.pdf.highlight_rects())
    assert source.page_box.value() == 17
    QTest.keyClicks(source.find_box, "zz")
    await until(lambda: source.find_count.text() == "No matches" and not source.pdf.highlight_rects())


async def test_escape_closes_the_find_bar_and_then_stops_the_reply(user, server, short_pdf):
    await user.attach(short_pdf)
    server.script({"deltas": [{"content": "So far"}, threading.Event()]})
    await user.send("Tea?")
    user.session.sources.requested.emit(Place(user.session.chat.files.ready[0].document, "report.pdf"))
    source = user.window.side_panel.source
    await until(lambda: source.pdf.page_count)
    user.press("Ctrl+F")
    QTest.keyClick(source.find_box, Qt.Key.Key_Escape)
    await asyncio.sleep(0.1)
    assert not source.find_box.isVisible() and user.session.chat.busy
    user.press("Esc")
    await user.answered()


async def test_pointing_at_a_source_starts_the_process_that_draws_it(user, server, short_pdf):
    await user.attach(short_pdf)
    server.script(citing("$1,577 thousand [n].", "$1,577"))
    await user.ask("What did it cost?")
    viewer = user.session.engine.store.parser._viewer
    await until(lambda: viewer._idle)
    viewer._retire()
    await until(lambda: QApplication.sendEvent(user.reply.sources[0], QEnterEvent(*[QPointF()] * 3)) and viewer._idle)


async def test_other_formats_show_their_text_highlighted(user, server, tmp_path):
    sentence = "违约金为５万元。"
    text = f"# 😀 Notes\r\n{filler(1, 4500)}\r\n## 条款\r\n😀合同有效。{sentence}其余不变。"
    server.script(citing("违约金是5万元[n]。", sentence))
    await user.attach(write_text(tmp_path / "a.md", text))
    await user.ask("违约金是多少？")
    (source,) = user.reply.sources
    assert (source.text(), source.remark) == ("a.md, 条款", "found in the source")
    user.click(source)
    view = user.window.side_panel.source.text
    (selection,) = await until(view.extraSelections)
    assert selection.cursor.selectedText() == sentence
    assert view.viewport().rect().contains(view.cursorRect(selection.cursor))


async def test_the_trace_is_live(user, server):
    user.press("Ctrl+2")
    tree = user.window.side_panel.trace.tree
    times = []
    user.session.happened.connect(
        lambda _: tree.topLevelItemCount() and times.append(tree.topLevelItem(0).child(0).text(1))
    )
    await user.ask("Hello")
    assert times[0] == "running…" and times[-1].endswith("s")
    assert "→" in tree.topLevelItem(0).child(0).text(2)


async def test_a_file_that_failed_can_be_tried_again(user, tmp_path):
    await user.attach(write_text(tmp_path / "a.txt", ""))
    write_text(tmp_path / "a.txt", "Downloaded now.")
    user.click(user.window.files.retry)
    await until(lambda: rows(user) == {"a.txt": "1 section"})


async def test_a_scan_that_has_to_be_read_again_is_shown_meanwhile(user, tmp_path, monkeypatch):
    async def never_done(reading, _):
        reading._report(Progress(0, "Reading scanned pages", reading._document()))
        await asyncio.Event().wait()

    monkeypatch.setattr(PagedReading, "_read_scans", never_done)
    user.drop(write_pdf(tmp_path / "mixed.pdf", ["The rent is 900.", None]))
    files = user.session.chat.files
    await until(lambda: files.ready)
    [file] = files.ready
    files.remove(file.id)
    files.documents.clear()  # as after a restart
    user.session.sources.requested.emit(Place(file.document, file.label, 0, ((0, 8),), ("The rent",)))
    await until(user.window.side_panel.source.pdf.highlight_rects)
