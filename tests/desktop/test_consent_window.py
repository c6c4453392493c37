"""The window shows a chat's own model, asks before another remote host, and saves over no input."""

import pytest
from PySide6.QtWidgets import QFileDialog, QMenu

from tests.fakes.files import write_text
from tests.fakes.remote_hosts import CLOUD_ALIAS, HOSTED_MODEL, serve_cloud_alias, serve_hosted_model
from tests.waiting import until


@pytest.fixture
def hosted(monkeypatch):
    with serve_hosted_model(monkeypatch) as server:
        yield server


async def test_choosing_a_model_in_another_chat_leaves_this_one(user, server, hosted):
    await user.ask("Private")
    chat_id, bar = user.session.chat.id, user.window.chat.model_bar
    user.press("Ctrl+N")
    await user.session.models.choose(hosted.setting, HOSTED_MODEL)
    assert bar.badge.text() == f"Elsewhere · {hosted.host}"
    await user.session.open_chat(chat_id)
    assert bar.picker.text() == "qwen3-8b"
    await until(lambda: bar.badge.text() == f"On this computer · 127.0.0.1:{server.port}")
    await user.ask("More")
    assert len(server.requests) == 2 and not hosted.headers


async def test_the_card_denies_then_allows_and_keeps_queued_questions(user, hosted):
    await user.ask("Private")
    engine, pane = user.session.engine, user.window.chat
    await engine.change_settings(servers=(*engine.settings.servers, hosted.setting))
    user.session.models.switch(hosted.setting, HOSTED_MODEL)
    await user.send("Second")
    await until(lambda: hosted.requests or pane.transcript.consent.isVisible())
    assert not hosted.headers and engine.settings.model == "qwen3-8b"
    assert (
        hosted.host in pane.transcript.consent.title.text()
        and "files that you removed" in pane.transcript.consent.detail.text()
    )
    assert user.turn.status.text().startswith("Waiting for you")
    user.session.ask("Queued")
    user.click(pane.transcript.consent.deny)
    await user.answered()
    assert (
        not hosted.headers and not pane.transcript.consent.isVisible() and pane.composer.box.toPlainText() == "Queued"
    )

    user.click(user.turn.notices[-1].mends[0])
    await until(pane.transcript.consent.isVisible)
    user.click(pane.transcript.consent.allow)
    await user.answered()
    await user.ask("")
    assert [request["messages"][-1]["content"] for request in hosted.requests] == ["Second", "Queued"]


async def test_the_card_belongs_to_its_chat(user, hosted):
    await user.ask("Private")
    chat_id, card = user.session.chat.id, user.window.chat.transcript.consent
    user.session.answer_again(user.session.chat.turns[0], hosted.url, HOSTED_MODEL)
    await until(card.isVisible)
    user.press("Ctrl+N")
    assert not card.isVisible() and user.session.waits_for_user(chat_id)
    await user.session.open_chat(chat_id)
    assert card.isVisible() and not hosted.headers


async def test_the_badge_names_the_host_of_an_ollama_alias_before_any_question(newcomer):
    badge = newcomer.window.chat.model_bar.badge
    with serve_cloud_alias() as ollama:
        await newcomer.session.models.choose(ollama.setting, CLOUD_ALIAS)
        assert badge.text() == f"Not checked yet · 127.0.0.1:{ollama.port}"
        await until(lambda: badge.text() == "Elsewhere · cloud.test")
        assert not ollama.requests


@pytest.mark.parametrize("export_kind", ["answer", "chat"])
async def test_an_export_does_not_replace_an_attached_file(user, tmp_path, export_kind):
    await user.attach(notes := write_text(tmp_path / "notes.md", "The rent is 1,200."))
    await user.ask("Rent?")
    if export_kind == "chat":
        user.window.commands["export_md"].trigger()
    else:
        user.click(user.turn.footer.export)
        menu = next(menu for menu in user.turn.findChildren(QMenu) if menu.isVisible())
        menu.actions()[-1].trigger()
        menu.close()
    dialog = await until(lambda: user.window.findChild(QFileDialog))
    dialog.fileSelected.emit(str(notes))
    dialog.reject()
    await until(lambda: user.window.chat.problem.text() or notes.read_text() != "The rent is 1,200.")
    assert notes.read_text() == "The rent is 1,200." and "is an input" in user.window.chat.problem.text()
