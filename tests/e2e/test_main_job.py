import json

import pytest
from PySide6.QtCore import QRectF
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.fakes.files import CAPEX, LEADING, LEFT, TOP, write_report
from tests.fakes.server import citing, number_of
from tests.waiting import until
from tests.window_fixtures import launch


def where_capex_is_printed(rotation):
    """In fractions of the page as shown, worked out from how the PDF was drawn."""
    baseline = TOP - 5 * LEADING
    x, width = LEFT / 612, stringWidth(CAPEX, "Helvetica", 12) / 612
    y, height = (792 - baseline - 9) / 792, 12 / 792
    for _ in range(rotation // 90):
        x, y, width, height = 1 - y - height, x, height, width
    return x, y, x + width, y + height


async def assert_capex_is_highlighted(window, rotation):
    source = await until(lambda: window.commands["side_panel"].isChecked() and window.side_panel.source)
    view = source.pdf

    def shown():
        rects = view.highlight_rects()
        return rects and QRectF(view.viewport().rect()).contains(rects[0]) and rects

    rects, page = await until(shown), view.page_rect(16)
    left, right = min(it.left() for it in rects), max(it.right() for it in rects)
    top, bottom = min(it.top() for it in rects), max(it.bottom() for it in rects)
    found = (
        *((left - page.x()) / page.width(), (top - page.y()) / page.height()),
        *((right - page.x()) / page.width(), (bottom - page.y()) / page.height()),
    )
    assert found == pytest.approx(where_capex_is_printed(rotation), abs=0.006)
    assert source.page_box.value() == 17

    def ink_on_yellow():
        patch = view.viewport().grab(rects[0].toRect()).toImage()
        colors = [patch.pixelColor(x, y) for x in range(patch.width()) for y in range(patch.height())]
        return any(it.name() == "#ffe270" for it in colors) and any(it.red() < 150 for it in colors)

    await until(ink_on_yellow)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
async def test_drop_ask_click_and_come_back(tmp_path, server, strict_qt, rotation):
    report = write_report(tmp_path / "report.pdf", rotate=rotation)
    answer = "It came to $1,577 million [n]."
    server.script(citing(answer, CAPEX), citing(answer, CAPEX, thought="The figure is on page 17."))

    async with launch(server) as user:
        user.drop(report)
        await user.ask("What was capital expenditure?")  # while the file is still being read
        user.press("Ctrl+T")
        assert user.window.chat.composer.thinking.text() == "Thinking: on"
        await user.ask("Think again: capital expenditure?")

        switches = [request["chat_template_kwargs"]["enable_thinking"] for request in server.requests]
        assert switches == [False, True]
        assert user.reply.thinking.header.text() == "Thought for 1 s"
        (source,) = user.reply.sources
        assert (source.text(), source.remark) == ("report.pdf, p. 17", "found in the source")
        marker = f"[{number_of(server.requests[0], CAPEX)}]"
        user.click_text(user.reply.answer, marker)
        await assert_capex_is_highlighted(user.window, rotation)

    report.unlink()
    async with launch() as user:
        chats = user.window.chat_list.list
        await until(lambda: chats.count() == 2)
        assert [chats.item(row).text() for row in range(2)] == ["Today", "What was capital expenditure?"]
        user.click_row(chats, chats.item(1))
        await until(lambda: len(user.window.chat.transcript.views) == 2)
        await user.answered()
        assert user.window.commands["thinking"].isChecked()
        user.click_text(user.reply.answer, marker)
        await assert_capex_is_highlighted(user.window, rotation)

        user.press("Ctrl+2")
        trace = user.window.side_panel.trace
        second_turn = trace.tree.topLevelItem(1)
        steps = [second_turn.child(at).text(0) for at in range(second_turn.childCount())]
        assert steps == ["Search for “Think again: capital expenditure?”", "Request to qwen3-8b"]
        trace.tree.setCurrentItem(second_turn.child(1))
        assert json.loads(await until(trace.text.toPlainText)) == server.requests[1]
