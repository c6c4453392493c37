import pytest

from agent import Engine
from agent.files import DISK_FULL, NOT_ALLOWED
from tests.fakes.files import write_text
from tests.faults.small_disk import mounted
from tests.waiting import until
from tests.window_fixtures import launch


@pytest.fixture
def disk(home):
    with mounted(home) as disk:
        yield disk


@pytest.mark.parametrize(("trouble", "words"), [("full", DISK_FULL), ("read_only", NOT_ALLOWED)])
async def test_the_window_says_why_nothing_is_saved_and_catches_up(disk, server, strict_qt, tmp_path, trouble, words):
    async with launch(server) as user:
        await user.ask("Before")
    with getattr(disk, trouble)():
        user = await (window := launch()).__aenter__()
        await user.ask("Meanwhile")
        banner = user.window.chat.problem
        assert user.reply.answer.toPlainText() == "Done." and banner.isVisible() and words in banner.text()
        user.window.commands["theme_dark"].trigger()
        await until(lambda: "settings.json" in banner.text() and words in banner.text())
        await user.attach(write_text(tmp_path / "a.txt", "Tea grows."))
        assert words in user.session.chat.files.all[0].problem
    await window.__aexit__(None, None, None)
    async with Engine() as later:
        assert [it.title for it in await later.history.chats()] == ["Meanwhile", "Before"]
        assert later.settings.theme == "dark"
