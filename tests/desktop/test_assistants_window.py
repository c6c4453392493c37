from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from agent.storage.persona import Persona
from agent.storage.settings import Server
from desktop.dialogs.assistants import AssistantsDialog
from desktop.panes.cards import NoticeCard
from desktop.panes.memory_card import MemoryCard
from tests.fakes.files import write_text
from tests.fakes.server import ScriptedServer
from tests.waiting import until
from tests.window_fixtures import launch

MODEL = "qwen3-8b"


@pytest.fixture
async def private(user):
    """A second server, which the settings do not choose."""
    engine = user.session.engine
    with closing(ScriptedServer()) as server:
        await engine.change_settings(servers=(*engine.settings.servers, Server(server.url, (MODEL,))))
        yield server


async def open_dialog(user, command="assistants", name=""):
    user.window.commands[command].trigger()
    dialog = user.window.findChildren(AssistantsDialog)[-1]
    await until(dialog.list.count)
    if name:
        user.click_row(dialog.list, dialog.list.findItems(name, Qt.MatchFlag.MatchExactly)[0])
    return dialog


def choose_in_menu(user, button, menu, text):
    user.click(button)
    action = [it for it in menu.actions() if it.text() == text][-1]
    user.click(menu, menu.actionGeometry(action).center())


def pick(user, name):
    picker = user.window.chat.model_bar.assistant
    choose_in_menu(user, picker, picker.choices, name)


def write(box, text):
    box.setText(text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def step_down(choice, rows):
    for _ in range(rows):
        QTest.keyClick(choice, Qt.Key.Key_Down)


def agree(dialog, verb):
    next(button for button in dialog.findChildren(QMessageBox)[-1].buttons() if button.text() == verb).click()


def names(dialog):
    return [dialog.list.item(at).text() for at in range(dialog.list.count())]


def prompt(server):
    return "\n".join(message["content"] for message in server.requests[-1]["messages"])


async def test_a_chat_keeps_the_assistant_that_was_picked_for_it(server, strict_qt):
    async with launch(server) as user:
        await until(lambda: user.session.engine.assistants.all)
        pick(user, "Data analyst")
        assert user.window.commands["run_code"].isChecked()
        await user.ask("Hello")
        assert "You analyse tables" in prompt(server) and "code_interpreter" in str(server.requests[-1]["tools"])
        user.window.commands["new_chat"].trigger()
        assert user.window.chat.model_bar.assistant.accessibleName() == "Quire"
    async with launch(server) as user:
        user.session.open_chat((await until(lambda: user.session.chats))[0].id)
        await until(lambda: user.window.chat.model_bar.assistant.accessibleName() == "Data analyst")


async def test_making_an_assistant_and_using_it(user, server, private, tmp_path):
    write_text(tmp_path / "notes" / "tea.txt", "The tea is picked in April.")
    library = await user.session.engine.libraries.add(tmp_path / "notes")
    dialog = await open_dialog(user)
    form = dialog.form
    assert not form.name.isVisible()
    user.click(dialog.new)
    await until(lambda: form.name.text() == "New assistant")
    write(form.name, "translator")
    await until(lambda: "already" in dialog.problem.text())
    write(form.name, "Poet")
    step_down(form.choices["model"], 2)
    step_down(form.choices["thinking"], 1)
    (await until(lambda: form.subsets["libraries"].boxes.get(library.id))).click()
    QTest.keyClicks(form.instructions, "Rhyme.")
    user.click(dialog.use)

    bar = user.window.chat.model_bar
    await until(lambda: bar.assistant.accessibleName() == "Poet")
    assert bar.badge.text().endswith(str(private.port)) and user.window.chat.composer.thinking.isChecked()
    await user.ask("When is the tea picked?")
    assert "Rhyme." in prompt(private) and "April" in prompt(private) and not server.requests
    pick(user, "Quire")
    assert bar.badge.text().endswith(str(private.port))
    assert not user.session.chat.thinking and not user.session.chat.workspace.options.libraries


async def test_editing_duplicating_and_resetting(user):
    assistants = user.session.engine.assistants
    dialog = await open_dialog(user, name="Translator")
    shipped = dialog.form.instructions.toPlainText()
    assert not dialog.reset.isVisible() and not dialog.delete.isVisible()
    dialog.form.instructions.setPlainText("Into French.")
    user.click(dialog.duplicate)
    await until(lambda: dialog.form.name.text() == "Translator 2")
    await until(lambda: assistants.named("Translator").instructions == "Into French.")
    user.click_row(dialog.list, dialog.list.item(names(dialog).index("Translator")))
    user.click(dialog.reset)
    agree(dialog, "Reset")
    await until(lambda: dialog.form.instructions.toPlainText() == shipped)
    assert assistants.named("Translator 2").instructions == "Into French."


async def test_a_chat_outlives_its_assistant_and_its_model(user, server, private):
    await user.session.engine.assistants.add(Persona("", "Poet", instructions="Rhyme.", model=(private.url, MODEL)))
    pick(user, "Poet")
    await user.ask("Hello")
    dialog, bar = await open_dialog(user), user.window.chat.model_bar
    user.click(dialog.delete)
    agree(dialog, "Delete")
    await until(lambda: "Poet" not in names(dialog))
    dialog.accept()
    await user.ask("Again")
    assert "has been deleted" in user.turn.findChild(NoticeCard).text.text()
    assert len(private.requests) == 2 and bar.badge.text().endswith(str(private.port))

    await user.session.models.forget(private.url)
    await user.ask("And again")
    assert bar.badge.text() == "No longer set up" and "nothing was sent" in user.session.chat.turns[-1].error
    assert not server.requests
    choose_in_menu(user, bar.picker, bar.menu, MODEL)
    await user.ask("Now")
    assert len(server.requests) == 1 and bar.badge.text().endswith(str(server.port))


async def test_what_is_remembered_is_shown_and_can_be_undone(user, server):
    await user.ask("记住我在河内工作")
    card = user.turn.findChild(MemoryCard)
    assert card.text.text() == "Saved to memory: 我在河内工作"
    user.click(card.undo)
    await until(lambda: card.text.text() == "Removed from memory.")
    user.window.commands["new_chat"].trigger()
    await user.ask("Hello")
    assert "河内" not in prompt(server)


async def test_memories_can_be_added_edited_switched_off_and_deleted(user, server):
    async def given():
        await user.session.engine.assistants.load()
        await user.session.engine.new_chat().send("Hello")
        return prompt(server)

    page = (await open_dialog(user, "memory")).memory
    write(page.text, "I like tea")
    (row,) = (await until(lambda: not page.text.text() and page.rows)).values()
    await until(row.isVisible)
    user.click(row.edit)
    write(page.text, "I like <b>coffee</b>")
    await until(lambda: row.text.text() == "I like <b>coffee</b>")
    for switch in (row.on, page.switch):
        assert "coffee" in await given()
        switch.click()
        assert "coffee" not in await given()
        switch.click()
    user.click(row.remove)
    await until(lambda: not page.rows)


async def test_a_damaged_file_is_reported(home, strict_qt):
    write_text(home / "assistants.json", "{")
    async with launch() as user:
        await until(lambda: "could not be read" in user.window.chat.problem.text())
