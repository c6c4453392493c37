from PySide6.QtTest import QTest

from agent.storage.settings import Server
from desktop.dialogs.model_setup import ModelSetup
from tests.fakes.files import stored_bytes
from tests.waiting import until


async def test_the_sample_answers_with_no_model(newcomer):
    welcome = newcomer.window.chat.welcome
    newcomer.click(welcome.sample)
    await until(welcome.questions[0].isVisible)
    newcomer.click(welcome.questions[0])
    await until(lambda: newcomer.session.chat.turns)
    await newcomer.answered()
    assert "drying house cost $1,577 thousand" in newcomer.reply.answer.toPlainText()
    newcomer.click(newcomer.reply.sources[0])
    source = newcomer.window.side_panel.source
    await until(source.pdf.highlight_rects)
    assert source.page_box.value() == 2


async def test_setting_up_a_model(newcomer, server, home):
    welcome = newcomer.window.chat.welcome
    await until(lambda: welcome.offer and welcome.offer.isVisible())
    newcomer.click(welcome.offer.set_up)
    newcomer.click(newcomer.window.findChild(ModelSetup).tabs.buttons[1])
    dialog = newcomer.window.findChild(ModelSetup).server
    QTest.keyClicks(dialog.key, "sk-for-the-first")
    dialog.address.setText(server.url + "/wrong")
    assert not dialog.key.text()
    QTest.keyClicks(dialog.key, "sk-secret")
    newcomer.click(dialog.test)
    await until(lambda: "usually ends in /v1" in dialog.status.text())
    dialog.address.setText(server.url)
    newcomer.click(dialog.test)
    await until(lambda: dialog.model.currentText() == "qwen3-8b")
    newcomer.click(dialog.save)

    chat = newcomer.window.chat
    await until(lambda: "until you quit" in chat.problem.text())
    await until(lambda: chat.model_bar.badge.text() == f"On this computer · {server.url.split('/')[2]}")
    await newcomer.ask("Hi")
    assert server.headers[-1]["Authorization"] == "Bearer sk-secret"
    assert b"sk-secret" not in stored_bytes(home)


async def test_the_badge_names_a_host_elsewhere(newcomer):
    await newcomer.session.models.choose(Server("https://models.invalid/v1"), "big")
    assert newcomer.window.chat.model_bar.badge.text() == "Elsewhere · models.invalid"
