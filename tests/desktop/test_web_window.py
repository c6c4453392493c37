from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from agent.web.services import key_of
from desktop.dialogs.tools import ToolsDialog
from desktop.panes.cards import ApprovalCard, CallFold
from tests.fakes.files import write_text
from tests.fakes.server import call, citing
from tests.waiting import until

FACT = "The solar drying house cost $1,577 thousand."


async def test_the_switch_a_search_that_asks_and_a_citation_of_a_page(web, user, server, tmp_path):
    url = web.page("https://www.tea.test/a", "Tea news", "We grow tea.", FACT)
    cut = web.broken("https://www.tea.test/cut", "Solar")
    server.script(
        call(("search", {"query": ["drying house", "solar"]})),
        call(("visit", {"url": [url, cut], "goal": "cost"})),
        citing("It cost $1,577 thousand [n].", "1,577"),
    )
    await user.attach(write_text(tmp_path / "plans.txt", "Private plans."))
    switch = user.window.chat.composer.web
    assert not switch.isChecked()
    user.click(switch)
    await user.send("What did it cost?")
    await until(lambda: (card := user.turn.findChild(ApprovalCard)) and card.isVisible())
    assert not web.requests
    user.click(user.turn.findChild(ApprovalCard).in_chat)
    await user.answered()

    titles = [it.header.text() for it in user.turn.findChildren(CallFold)]
    assert titles == ["Searched the web for “drying house”, and 1 more", "Read tea.test"]
    assert user.turn.findChildren(CallFold)[1].header.remark == "1 page not read"
    user.session.sources.show_citation(user.session.chat.turns[-1].reply, 0, 2)
    await until(lambda: user.window.side_panel.source.title.text() == f"Tea news ({url})")
    user.session.new_chat()
    assert not switch.isChecked()


async def test_a_pasted_link_stays_text_and_can_be_attached_and_a_dropped_one_is(web, user, monkeypatch):
    composer, files = user.window.chat.composer, user.session.chat.files
    question = f"Is {web.page('https://tea.test/a', 'Tea news', FACT)}, right?"
    QGuiApplication.clipboard().setText(question)
    composer.box.paste()
    assert composer.link_offer.text() == "Attach the page at tea.test" and not files.all
    user.click(composer.link_offer)
    await until(lambda: files.ready)
    assert composer.box.toPlainText() == question and not composer.link_offer.isVisible()

    monkeypatch.setattr(QUrl, "fromLocalFile", QUrl)
    user.drop(web.page("https://tea.test/b", "Prices", "Cheap."))
    await until(lambda: len(files.ready) == 2)


async def test_the_web_page_saves_providers_and_the_summary_model(web, user, server):
    engine, dialog = user.session.engine, ToolsDialog(user.session, user.window, "Web")
    dialog.open()
    page = dialog.pages["Web"]
    for field, text in ((page.keys["Serper"], "serper-key"), (page.searxng, "ftp://searx.test")):
        QTest.keyClicks(field, text)
        field.editingFinished.emit()
    await until(page.remove["Serper"].isVisible)
    assert await key_of(engine, "Serper") == "serper-key" and "Not saved" in page.status.text()

    page.searxng.setText("localhost:8888")
    page.searxng.editingFinished.emit()
    page.summary.setCurrentIndex(1)
    user.click(page.keyless, QPoint(8, page.keyless.height() // 2))
    user.click(page.remove["Serper"])
    await until(lambda: not engine.settings.web_keys)
    assert (engine.settings.searxng_url, engine.settings.keyless_search) == ("localhost:8888", False)
    assert engine.summary_model.endpoint.url == server.url and not web.requests
    dialog.close()
