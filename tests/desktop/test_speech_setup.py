from contextlib import closing

from PySide6.QtTest import QTest

from agent.models.endpoint import Endpoint
from desktop.dialogs.speech_setup import SpeechSetup
from tests.fakes.recordings import SpeechServer
from tests.waiting import until


def open_setup(user):
    dialog = SpeechSetup(user.session, user.window)
    dialog.open()
    return dialog


async def test_a_server_is_tested_and_chosen_and_then_this_computer_again(user):
    engine, dialog = user.session.engine, open_setup(user)
    assert dialog.whisper.currentData() == "whisper-small" and "970 MB" in dialog.status.text()
    user.click(dialog.tabs.buttons[1])
    user.click(dialog.save)
    assert "not a server address" in dialog.status.text()
    with closing(SpeechServer()) as server:
        server.replies = [(401, {})]
        for field, text in ((dialog.address, server.url), (dialog.key, "sk-1"), (dialog.model, "ears")):
            QTest.keyClicks(field, text)
        assert "will be sent to 127.0.0.1" in dialog.status.text()
        for answer in ("did not accept the API key", "Connected"):
            user.click(dialog.test)
            await until(lambda answer=answer: answer in dialog.status.text())
    user.click(dialog.save)
    await until(lambda: engine.paths.settings.read_text().count(server.url))
    assert engine.settings.speech_model == "ears" and await engine.keys.get(Endpoint(server.url)) == "sk-1"
    assert "sk-1" not in engine.paths.settings.read_text()

    dialog = open_setup(user)
    assert dialog.address.isVisible() and dialog.address.text() == server.url
    user.click(dialog.tabs.buttons[0])
    user.click(dialog.save)
    await until(lambda: (engine.settings.speech_url, engine.settings.speech_model) == ("", "whisper-small"))


async def test_a_key_typed_for_one_server_does_not_go_to_the_next(user):
    dialog = open_setup(user)
    user.click(dialog.tabs.buttons[1])
    dialog.address.setText("localhost:8001")
    QTest.keyClicks(dialog.key, "sk-1")
    dialog.address.setText("localhost:8002")
    assert not dialog.key.text()
    dialog.reject()
