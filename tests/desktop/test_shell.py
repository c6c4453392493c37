"""The palette, settings, sizes, the tray and quick ask."""

import asyncio
import json
import threading
from collections import Counter

import pytest
from PySide6.QtCore import SIGNAL, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QStyle, QSystemTrayIcon

import resources
from agent import BaseTool, register_tool
from agent.storage.settings import Server
from desktop import theme
from desktop.actions import COMMANDS
from desktop.dialogs.libraries import LibrariesDialog
from desktop.dialogs.palette import Palette
from desktop.dialogs.settings import SettingsDialog
from desktop.dialogs.shortcuts import ShortcutsDialog
from desktop.panes.cards import ApprovalCard
from desktop.shell import Shell
from tests.fakes.files import write_text
from tests.fakes.server import call, citing, say
from tests.waiting import until
from tests.window_fixtures import application, launch


def shell_of(user):
    return user.window.findChild(Shell)


def find(user, text, keys="Ctrl+K"):
    user.press(keys)
    (palette,) = filter(Palette.isVisible, user.window.findChildren(Palette))
    assert palette.box.hasFocus()
    palette.box.insert(text)
    return palette


def choose(user, text, keys="Ctrl+K"):
    QTest.keyClick(find(user, text, keys).box, Qt.Key.Key_Return)


async def new_chat(user, question):
    user.press("Ctrl+N")
    await user.ask(question)
    return user.session.chat.id


async def ask_quickly(user, question):
    quick = shell_of(user).quick
    await until(quick.isActiveWindow)
    quick.box.insertPlainText(question)
    QTest.keyClick(quick.box, Qt.Key.Key_Return)
    await until(lambda: quick.question.text() == question)
    return quick


async def test_every_command_does_something_and_no_two_share_keys(user):
    actions = user.window.commands
    assert not [name for name, action in actions.items() if not action.receivers(SIGNAL("triggered()"))]
    uses = Counter(keys.toString() for it in COMMANDS if it.keys for keys in actions[it.name].shortcuts())
    assert "" not in uses and max(uses.values()) == 1
    user.press("F1")
    listed = {it.text() for it in user.window.findChild(ShortcutsDialog).findChildren(QLabel)}
    assert {"New chat", "Command palette", "Next pane", "F6"} <= listed


async def test_the_palette_runs_commands_opens_chats_and_switches_models(user, server):
    session = user.session
    server.script(say("Yes."))
    vietnamese, chinese = await new_chat(user, "Báo cáo năm"), await new_chat(user, "年度报告")
    for text, chat_id in (("bao cao", vietnamese), ("报告", chinese), ("NĂM", vietnamese), ("baogao", chinese)):
        choose(user, text)
        await until(lambda chat_id=chat_id: session.chat.id == chat_id)
    assert user.window.chat.composer.box.hasFocus()
    user.press("Ctrl+PgDown")
    await until(lambda: session.chat.id == vietnamese)

    choose(user, "theme dark")
    await until(lambda: session.engine.settings.theme == "dark")
    await session.models.choose(Server(server.url, ("qwen3-8b", "qwen3-32b")), "qwen3-8b")
    palette = find(user, "", "Ctrl+Shift+K")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(palette.box, key)
    await until(lambda: user.window.chat.model_bar.picker.text() == "qwen3-32b")
    assert find(user, "no such thing").nothing.isVisible()


async def test_escape_closes_the_palette_and_leaves_the_reply_running(user, server):
    server.script({"deltas": [{"content": "One"}, go_on := threading.Event(), {"content": " two."}]})
    await user.send("Count")
    palette = find(user, "")
    QTest.keyClick(palette.box, Qt.Key.Key_Escape)
    assert not palette.isVisible()
    go_on.set()
    await user.answered()
    assert user.reply.answer.toPlainText() == "One two."


async def test_settings_apply_at_once_and_last(server, strict_qt, home):
    server.script(say("Tea."))
    async with launch(server) as user:
        await user.ask("What grows?")
        texts = user.reply.answer, user.window.chat.composer.box, user.window.chat.model_bar.picker
        user.press("Ctrl+Shift+,")
        dialog = user.window.findChild(SettingsDialog)
        for box, text in ((dialog.theme, "Dark"), (dialog.text_size, "130%"), (dialog.budget, "8,000 tokens")):
            box.setCurrentText(text)
        assert [it.font().pixelSize() for it in texts] == [20, 20, 17]
        assert theme.color("window").lightness() < 64 and user.window.commands["theme_dark"].isChecked()
        await until(lambda: json.loads((home / "settings.json").read_text())["budget"] == 8_000)
        user.click(dialog.links["libraries"])
        assert user.window.findChild(LibrariesDialog).isVisible()
    theme.apply(application(), "light", 100)
    async with launch() as user:
        box = user.window.chat.composer.box
        assert (box.font().pixelSize(), user.session.engine.passage_budget) == (20, 8_000)
        for keys, pixels in (("Ctrl+]", 22), ("Ctrl+]", 22), ("Ctrl+[", 20), ("Ctrl+[", 17), ("Ctrl+[", 15)):
            user.press(keys)
            assert box.font().pixelSize() == pixels


async def test_it_follows_the_systems_theme(user, monkeypatch):
    hints = application().styleHints()
    for scheme, is_dark in ((Qt.ColorScheme.Dark, True), (Qt.ColorScheme.Light, False)):
        monkeypatch.setattr(type(hints), "colorScheme", lambda _, scheme=scheme: scheme)
        hints.colorSchemeChanged.emit(scheme)
        assert (user.window.grab().toImage().pixelColor(600, 100).lightness() < 64) == is_dark


async def test_after_a_change_of_theme_qt_still_hears_when_a_widget_that_was_never_shown_is_deleted(user):
    unseen = QPushButton()
    for name in ("theme_light", "theme_dark"):
        user.window.commands[name].trigger()
        unseen.style().pixelMetric(QStyle.PixelMetric.PM_ButtonMargin, None, unseen)  # which caches its rules
        assert unseen.receivers(SIGNAL("destroyed(QObject*)"))


async def test_damaged_files_do_not_keep_the_window_shut(home, strict_qt):
    write_text(home / "settings.json", '{"text_size": 9000}')
    write_text(home / "window.ini", "[General]\nwindow=@ByteArray(junk)\nsidebar=-4,x\n[")
    async with launch() as user:
        (aside,) = home.glob("settings-*.json")
        assert user.window.chat.banner.isVisible() and aside.name in user.window.chat.problem.text()
        assert aside.read_text() == '{"text_size": 9000}'


async def test_sizes_are_remembered_and_come_back_on_screen(strict_qt):
    async with launch() as user:
        user.window.resize(760, 620)
        await until(lambda: user.window.centralWidget().width() == 760)
        user.window.centralWidget().moveSplitter(300, 1)
        user.window.move(5_000, 3_000)  # on a monitor that is then unplugged
    async with launch() as user:
        window = user.window
        assert window.size().toTuple() == (760, 620) and window.centralWidget().sizes()[0] == 300
        assert window.screen().availableGeometry().contains(window.geometry())
        window.resize(1400, 620)
        await until(lambda: window.centralWidget().width() == 1400)
        user.press("Ctrl+1")
        window.centralWidget().moveSplitter(1000, 2)
        chosen = window.centralWidget().sizes()
    async with launch() as user:
        user.window.resize(1400, 620)
        await until(lambda: user.window.centralWidget().width() == 1400)
        user.press("Ctrl+1")
        assert user.window.centralWidget().sizes() == pytest.approx(chosen, abs=8)


async def test_a_file_that_macos_opens_starts_a_chat(user, server):
    server.script(say("Hello."))
    before = await new_chat(user, "Hi")
    QApplication.sendEvent(application(), QFileOpenEvent(str(resources.SAMPLE)))
    await until(lambda: user.session.chat.files.ready)
    assert user.session.chat.id != before


async def test_quick_ask_leaves_the_main_chat_alone_until_it_is_continued(user, server):
    server.script(say("Hello."), say("A report."), citing("It cost $1,577 thousand [n].", "$1,577"))
    main = await new_chat(user, "Hi")
    shell_of(user).launched(["--quick", str(resources.SAMPLE)])
    quick = await ask_quickly(user, "What is this?")
    await until(lambda: quick.chat_id not in user.session.engine.open_chats)
    await ask_quickly(user, "What did the drying house cost?")
    await until(lambda: "$1,577" in quick.answer.toPlainText() and not quick.stop.isVisible())
    assert user.session.chat.id == main and not shell_of(user).toast.isVisible() and not user.session.unseen

    user.click_text(quick.answer, "[")
    source = await until(lambda: user.window.commands["side_panel"].isChecked() and user.window.side_panel.source)
    await until(source.pdf.highlight_rects)
    assert len(user.session.chat.turns) == 2 and not quick.isVisible()


async def test_an_approval_for_quick_ask_is_given_in_the_main_window(user, server):
    register_tool("erase")(type("Erase", (BaseTool,), {"call": lambda self, params: "gone"}))
    await user.session.engine.change_settings(tools=("erase",))
    server.script(call(("erase", {})), say("Done."))
    user.press("Ctrl+Shift+N")
    quick = await ask_quickly(user, "Erase it")
    await until(lambda: "needs your answer" in quick.status.text())
    user.click(quick.go_on)
    user.click((await until(lambda: (card := user.window.findChild(ApprovalCard)) and card.isVisible() and card)).allow)
    await user.answered()
    assert user.reply.answer.toPlainText() == "Done."


async def test_a_chat_off_screen_says_when_it_is_done(user, server):
    server.script({"deltas": [go_on := threading.Event(), {"content": "Secret."}]})
    await user.send("Confidential?")
    slow, toast = user.session.chat.id, shell_of(user).toast
    user.press("Ctrl+N")
    go_on.set()
    await until(toast.isVisible)
    user.click(toast.open)
    await until(lambda: user.session.chat.id == slow)


async def test_a_notification_tells_nothing_of_the_chat(user, server, monkeypatch):
    shown = []
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    monkeypatch.setattr(QSystemTrayIcon, "show", lambda _: None)
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, title, text, icon: shown.append((title, text)))
    server.script(say("Seen."), {"deltas": [go_on := threading.Event(), {"content": "Secret."}]})
    await user.ask("Watched?")
    await user.send("Confidential?")
    user.window.hide()
    await until(lambda: not user.window.isActiveWindow())
    go_on.set()
    await user.answered()
    assert shown == [("Quire", "A reply is ready.")]
    shell_of(user).tray.icon.messageClicked.emit()
    await asyncio.sleep(0)
    assert user.window.isVisible()
