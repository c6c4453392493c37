"""Research in the real window, over a small web on loopback."""

import threading

import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMenu

from agent.messages import Citation, Compaction, ToolResult
from desktop.dialogs.research_budget import ResearchBudget
from desktop.panes.cards import CallFold
from tests.fakes.files import write_pdf
from tests.fakes.research import MILLS, QUESTION, address, fact, follow, narrow, publish, report, search, visit
from tests.fakes.server import call, say
from tests.waiting import until
from tests.window_fixtures import launch


async def begin(user, question=QUESTION):
    user.click(user.window.chat.composer.research)
    await user.send(question)
    return await until(lambda: user.turn.research)


async def save_as(user, title, path):
    user.click(user.turn.footer.export)
    menu = user.turn.footer.export.findChild(QMenu)
    next(it for it in menu.actions() if title in it.text()).trigger()
    menu.close()
    dialog = next(it for it in user.window.findChildren(QFileDialog) if it.isVisible())
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    await until(path.exists)


async def test_sixty_steps_in_a_small_window_end_in_a_cited_report(user, server, web, monkeypatch):
    def with_deadline(seconds, step):
        """Only the stuck page should meet it, however busy the computer is."""
        return lambda _: monkeypatch.setattr("agent.tools.web_visit.DEADLINE", seconds) or call(step, split=200)

    publish(web)
    too_long = narrow(server)
    names = list(MILLS)
    steps = [step for name in names for step in (search(name), visit(address(name)))]
    web.routes["birch.test/mill"]["delay"] = 0.3
    steps[5] = visit(web.redirect("https://old.test/cedar", address("Cedar")))
    steps[7] = visit(address("Damson"), web.broken("https://torn.test/"), "https://gone.test/")
    steps[9] = with_deadline(4, visit(web.slow("https://stuck.test/"), address("Elder")))
    steps[10] = with_deadline(90, steps[10])
    follow(server, *steps, report)

    card = await begin(user)
    await until(lambda: len(server.requests) > 30, 60)
    assert len(user.turn.steps.views) == 3
    await until(lambda: not user.session.chat.busy, 60)
    await user.answered()

    turn = user.turn.turn
    assert (turn.error, too_long) == (None, [])
    assert card.progress.text().startswith("60 steps · 30 pages opened")
    assert sum(it.text.count("could not be read") for it in turn.all(ToolResult)) == 3
    assert 1 < len(turn.all(Compaction)) < 10
    assert len(user.turn.notices) == 1
    assert card.notes.isVisible()
    assert [it.check for it in turn.reply.all(Citation)] == ["found"] * 30
    shown = user.reply.answer.toPlainText()
    assert all(f"{name} dried {tonnes:,} tonnes" in shown for name, tonnes in MILLS.items())

    user.click_text(user.reply.answer, "[1]")  # its page left the prompt long ago
    text = await until(lambda: user.window.commands["side_panel"].isChecked() and user.window.side_panel.source.text)
    assert (await until(text.extraSelections))[0].cursor.selectedText() == fact("Alder")

    assert (user.turn.steps.earlier.text(), user.turn.steps.views) == ("60 steps", {})
    user.click(user.turn.steps.earlier)
    await until(lambda: sum(it.isVisible() for it in user.turn.findChildren(CallFold)) == 60)


async def test_the_button_and_the_words_both_wrap_up(user, server, web):
    publish(web)
    box = user.window.chat.composer.box
    stuck = visit(web.slow("https://stuck.test/"))
    follow(
        server,
        call(("update_plan", {"plan": ["Look", "Write"]}), visit(address("Alder"))),
        stuck,
        report,
        stuck,
        report,
    )
    card = await begin(user)
    await until(lambda: web.to("stuck.test"))
    assert card.plan.isVisible()
    user.click(card.wrap_up)
    await user.answered()
    assert "Alder dried 1,000" in user.reply.answer.toPlainText()
    assert not card.wrap_up.isVisible()

    await user.send("And the others?")
    await until(lambda: len(web.to("stuck.test")) == 2)
    box.insertPlainText("收尾吧")
    QTest.keyClick(box, Qt.Key.Key_Return)
    await user.answered()
    assert (box.toPlainText(), len(user.session.chat.turns), user.turn.turn.answered) == ("", 2, True)


async def test_a_run_goes_on_after_quitting(server, web, strict_qt):
    publish(web)
    follow(server, visit(address("Alder")), visit(web.slow("https://stuck.test/")), visit(address("Birch")), report)
    async with launch(server) as user:
        await begin(user)
        await until(lambda: web.to("stuck.test"))
        chat_id = user.session.chat.id
    async with launch(server) as user:
        user.session.open_chat(chat_id)
        await until(lambda: user.window.chat.transcript.views)
        assert user.turn.research.title.text() == "Research, unfinished"
        (resume,) = user.turn.notices[-1].mends
        assert resume.text() == "Resume"
        await until(resume.isVisible)
        user.click(resume)
        await until(lambda: len(user.session.chat.turns) == 2)
        await user.answered()
        assert [it.remark for it in user.reply.sources] == ["found in the source"] * 2
        assert len(web.to("alder.test")) == 1


async def test_research_and_every_page_exclude_each_other_and_the_budget_can_be_set(user, tmp_path):
    composer = user.window.chat.composer
    await user.attach(write_pdf(tmp_path / "a.pdf", ["Tea."]))
    await until(composer.every_page.isVisible)
    for switch in (composer.every_page, composer.research, composer.every_page):
        user.click(switch)
        assert [it for it in (composer.every_page, composer.research) if it.isChecked()] == [switch]

    user.window.commands["research_budget"].trigger()
    dialog = user.window.findChild(ResearchBudget)
    dialog.fields["research_minutes"].setValue(5)
    user.click(dialog.save)
    await until(lambda: user.session.engine.settings.research_minutes == 5)


async def test_any_answer_is_saved_as_a_pdf_in_its_own_script(user, server, web, tmp_path):
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        pytest.skip("needs a Simplified Chinese font (Debian's fonts-noto-cjk)")
    await user.attach(write_pdf(tmp_path / "a.pdf", ["It cost $1,577."]))
    picture = f"![plot]({web.local}/p.png) <img src='{web.local}/q.png'>"
    server.script(say(f"烘干房造价 $1,577 [1].\n\n- Nhà sấy chè tốn $9 [1].\n\n| A |\n| - |\n| 长门 |\n\n{picture}"))
    await user.ask("What did it cost?")
    await save_as(user, "PDF", tmp_path / "out.pdf")
    pdf = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    text = " ".join(pdf[0].get_textpage().get_text_range().split())
    pdf.close()
    for words in (
        "What did it cost?",
        "烘干房造价",
        "Nhà sấy chè tốn $9 [1]†",
        "长门",
        "<img src=",
        "[1] a.pdf, p. 1 †",
    ):
        assert words in text
    await save_as(user, "Word", tmp_path / "out.docx")
    assert not web.requests


async def test_requests_on_the_side_leave_the_progress_line_alone(user, server, tmp_path):
    await user.attach(write_pdf(tmp_path / "a.pdf", ["Rent is due monthly."]))
    server.script({"deltas": [go_on := threading.Event(), {"content": "Monthly [1]"}]})
    user.session.spawn(user.session.chat.compare(["When is rent due?"]))
    await until(lambda: server.requests)
    assert not user.turn.status.text().startswith("The model is reading")
    go_on.set()
    await user.answered()
    assert user.turn.search is None

    go_on.clear()
    user.click(user.window.chat.composer.every_page)
    await user.send("List it all.")
    await until(lambda: len(server.requests) == 2)
    assert user.turn.status.text().startswith("Reading every page: 0 of 1")
    go_on.set()
    await user.answered()
