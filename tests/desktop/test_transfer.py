import asyncio
import threading

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog, QLabel

from agent.transfer import backup
from desktop.dialogs.transfer import TransferDialog
from tests.fakes.exports import claude, plain_chatgpt, said, write_export
from tests.fakes.files import CAPEX, write_report, write_text
from tests.fakes.own import tool_source
from tests.fakes.server import citing, say
from tests.waiting import until
from tests.window_fixtures import launch


def choose(parent, *paths):
    dialog = next(it for it in parent.findChildren(QFileDialog) if it.isVisible())
    dialog.fileSelected.emit(str(paths[0]))
    dialog.filesSelected.emit(list(map(str, paths)))
    dialog.close()


def start(user, command, *paths):
    user.window.commands[command].trigger()
    dialog = user.window.findChildren(TransferDialog)[-1]
    user.click(dialog.go)
    choose(dialog, *paths)
    return dialog


async def words_of(dialog):
    await until(lambda: dialog.transfer.stage != "working")
    await asyncio.sleep(0.01)  # for the layout to settle
    return "\n".join(it.text() for it in dialog.body.widget().findChildren(QLabel))


async def open_listed(user, title):
    user.session.open_chat(next(it.id for it in user.session.chats if it.title == title))
    await until(lambda: user.session.chat.info.title == title and user.window.chat.transcript.views)
    await asyncio.sleep(0.05)


async def test_a_backup_is_restored_on_another_computer(server, strict_qt, tmp_path, home, monkeypatch):
    server.script(citing("It came to $1,577 million [n].", CAPEX))
    async with launch(server) as user:
        await user.attach(report := write_report(tmp_path / "report.pdf"))
        await user.ask("What was capital expenditure?")
        write_text(home / "tools" / "mine.py", tool_source("mine"))
        assert "The backup is saved.\nSaved\nChats\n1" in await words_of(start(user, "back_up", tmp_path / "b.zip"))
    report.unlink()

    monkeypatch.setenv("QUIRE_HOME", str(tmp_path / "new"))
    async with launch() as user:
        dialog = start(user, "restore", tmp_path / "b.zip")
        review = await words_of(dialog)
        assert "mine.py" in review and server.url in review.replace("\u200b", "") and not user.session.chats
        user.click(dialog.go)
        assert "Left out\nServers that would be sent your text" in await words_of(dialog)
        assert not user.session.engine.settings.model and not (tmp_path / "new" / "tools").exists()
        user.click(dialog.leave)
        await open_listed(user, "What was capital expenditure?")
        user.click(user.reply.sources[0])
        source = user.window.side_panel.source
        await until(source.pdf.highlight_rects)
        assert source.page_box.value() == 17

        dialog = start(user, "restore", tmp_path / "b.zip")
        await words_of(dialog)
        user.click(dialog.trust, QPoint(8, dialog.trust.height() // 2))
        user.click(dialog.go)
        assert "Chats that you have already\n1" in await words_of(dialog)
        assert user.session.engine.settings.model == "qwen3-8b" and (tmp_path / "new" / "tools" / "mine.py").exists()


async def test_a_backup_shows_progress_and_is_cancelled(newcomer, tmp_path, monkeypatch):
    ended = threading.Event()

    def endless(_path, _set_up, _files, job):
        job.begin("Writing the backup", 4)
        job.advance(1)
        while not ended.wait(0.01):
            job.advance()

    monkeypatch.setattr(backup, "pack", endless)
    dialog = start(newcomer, "back_up", tmp_path / "b.zip")
    try:
        await until(lambda: dialog.status.text() == "Writing the backup" and dialog.bar.value() == 250)
        newcomer.click(dialog.leave)
        assert (await words_of(dialog)).startswith("Stopped.") and not list(tmp_path.rglob("*.part"))
    finally:
        ended.set()


async def test_a_bad_backup_is_refused_and_a_good_one_can_be_declined(newcomer, tmp_path, home):
    await words_of(dialog := start(newcomer, "back_up", tmp_path / "b.zip"))
    newcomer.click(dialog.leave)
    dialog = start(newcomer, "restore", write_text(tmp_path / "bad.zip", "Not a ZIP"))
    assert "nothing was changed" in await words_of(dialog)
    newcomer.click(dialog.go)
    choose(dialog, tmp_path / "b.zip")
    assert "In this backup" in await words_of(dialog) and list(home.glob("*.part"))
    newcomer.click(dialog.leave)
    await until(lambda: not list(home.glob("*.part")))


async def test_exports_are_imported_continued_and_imported_again(user, server, tmp_path):
    rice = claude("r", said("q", "human", "How?", files=[{"file_name": "pot.png"}]), said("a", "assistant", "Steam."))
    paths = (
        write_export(tmp_path / "a.zip", [plain_chatgpt("t", "Q1", "A1")]),
        write_export(tmp_path / "c.json", [rice]),
    )
    dialog = start(user, "import_chats", *paths)
    assert "Chats\n2\nLeft out\nPictures and recordings\n1" in await words_of(dialog)
    user.click(dialog.leave)
    await open_listed(user, "Tea")

    write_export(paths[0], [plain_chatgpt("t", "Q1", "A1", "Q2", "A2")])
    await words_of(dialog := start(user, "import_chats", *paths))
    user.click(dialog.leave)
    assert [it.turn.question for it in user.window.chat.transcript.views] == ["Q1", "Q2"]
    server.script(say("A3"))
    await user.ask("Q3")
    assert [it["content"] for it in server.requests[-1]["messages"][-5:]] == ["Q1", "A1", "Q2", "A2", "Q3"]
