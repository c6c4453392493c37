import csv

from PySide6.QtWidgets import QFileDialog, QMessageBox

from agent import register_tool
from agent.tools import BaseTool
from desktop.dialogs.compare import CompareDialog
from desktop.dialogs.libraries import LibrariesDialog
from desktop.dialogs.tools import ToolsDialog
from desktop.panes.cards import ApprovalCard
from tests.fakes.files import CAPEX, write_pdf, write_report
from tests.fakes.server import call, citing, listing, say
from tests.waiting import until


def choose(parent, path):
    dialog = parent.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()


async def highlighted(user):
    source = user.window.side_panel.source
    await until(source.pdf.highlight_rects)
    return source.title.text(), source.page_box.value()


async def test_a_library_is_added_cited_and_removed(user, server, tmp_path):
    write_report(tmp_path / "Reports" / "2018.pdf")
    server.script(citing("It came to $1,577 million [n].", CAPEX))
    user.press("Ctrl+L")
    dialog = user.window.findChild(LibrariesDialog)
    dialog.add(str(tmp_path / "Reports"))
    (row,) = await until(lambda: list(dialog.rows.values()))
    await until(lambda: row.status.text() == "1 file" and row.use.isChecked())
    dialog.accept()
    (listed,) = user.window.files.libraries.values()
    await user.ask("What was capital expenditure?")

    user.click(listed)
    dialog = user.window.findChildren(LibrariesDialog)[-1]
    user.click(next(iter(dialog.rows.values())).remove)
    next(it for it in dialog.findChild(QMessageBox).buttons() if it.text() == "Remove").click()
    await until(lambda: not dialog.rows and not user.window.files.libraries)
    dialog.accept()
    user.click(user.reply.sources[0])
    assert await highlighted(user) == ("Reports/2018.pdf", 17)


async def test_every_page_shows_its_cost_before_it_is_sent(user, server, tmp_path):
    server.script(listing("Capital expenditure"))
    await user.attach(write_report(tmp_path / "report.pdf"))
    switch = user.window.chat.composer.every_page
    await until(switch.isVisible)
    user.click(switch)
    assert switch.isChecked() and switch.text().endswith("00 tokens") and not server.requests
    await user.ask("List all spending.")
    user.click(user.reply.sources[0])
    assert await highlighted(user) == ("report.pdf", 17)
    user.press("Ctrl+N")
    assert not switch.isChecked()


async def test_a_comparison_has_cells_to_click_and_is_saved(user, server, tmp_path):
    server.script(citing("Monthly [n]", "Rent"))
    await user.attach(*(write_pdf(tmp_path / f"{name}.pdf", [name, "Rent is due monthly."]) for name in "ab"))
    await until(user.window.commands["compare"].isEnabled)
    user.press("Ctrl+Shift+E")
    dialog = user.window.findChild(CompareDialog)
    dialog.questions.setPlainText("When is rent due?")
    assert dialog.size_note.text() == "2 requests to the model"
    user.click(dialog.start)
    await until(lambda: user.session.chat.turns)
    await user.answered()
    user.click_text(user.reply.answer, "[2]")
    assert await highlighted(user) == ("b.pdf", 2)

    user.click(user.reply.exports[1])
    choose(user.window, saved := tmp_path / "table.csv")
    await until(saved.exists)
    assert list(csv.reader(saved.read_text("utf-8-sig").splitlines()))[1] == ["a.pdf", "Monthly", "a.pdf, p. 2"]


async def test_the_text_that_was_read_can_be_shown_in_place_of_the_page(newcomer, tmp_path):
    await newcomer.attach(write_report(tmp_path / "report.pdf"))
    await newcomer.ask("capital expenditure")
    newcomer.click(newcomer.reply.sources[0])
    await highlighted(newcomer)
    newcomer.press("Ctrl+3")
    source = newcomer.window.side_panel.source
    (marked,) = await until(source.text.extraSelections)
    assert source.text.isVisible() and marked.cursor.selectedText() == CAPEX and source.page_box.value() == 17


async def test_a_grant_lasts_for_its_chat_or_for_all_until_it_is_withdrawn_or_the_tool_changes(user, server):
    @register_tool("ring")
    class Ring(BaseTool):
        def call(self, params):
            return "Rung."

    async def asks(answer=None):
        server.script(call(("ring", {})), say("Done."))
        await user.send("Ring.")
        await until(lambda: user.session.approvals or not user.session.chat.busy)
        if asked := bool(user.session.approvals):
            card = await until(
                lambda: next((it for it in user.turn.findChildren(ApprovalCard) if it.isVisible()), None)
            )
            user.click(getattr(card, answer))
        await user.answered()
        return asked

    user.session.switch_tool("ring", True)
    assert await asks("in_chat") and not await asks()
    first = user.session.chat.id
    user.session.new_chat()
    assert await asks("always")
    user.session.new_chat()
    assert not await asks()
    Ring.description = "Rings louder."
    assert await asks("always") and not await asks()

    user.window.commands["grants"].trigger()
    dialog = user.window.findChild(ToolsDialog)
    page = dialog.pages["Permissions"]
    for key in ((None, "ring"), (first, "ring")):
        page.withdraw[key].click()
        await until(lambda key=key: key not in page.withdraw)
    dialog.accept()
    assert await asks("deny") and not (await user.session.engine.history.load(first)).info.options.grants
