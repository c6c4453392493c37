from PySide6.QtCore import QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel

from desktop.dialogs.own_tools_page import OwnToolsPage
from tests.fakes.own import tool_source, write_own, write_skill
from tests.waiting import until


def words(page):
    return "\n".join(it.text() for it in page.findChildren(QLabel) if it.isVisible())


async def test_the_page_follows_the_folders_and_its_switch_reaches_the_model(user, server, monkeypatch):
    engine, opened = user.session.engine, []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()))
    page = OwnToolsPage(user.session)
    page.resize(720, 520)
    page.show()
    await until(lambda: "No tools or skills of your own yet" in words(page))
    user.click(page.open_tools)
    await until(lambda: opened == [engine.paths.tools.as_posix()] and engine.paths.tools.is_dir())

    write_own(engine.paths.tools / "mine.py", tool_source("mine"))
    write_own(engine.paths.tools / "broken.py", "1 / 0")
    write_skill(engine.paths.skills / "minutes")
    await until(lambda: "Write minutes." in words(page) and "ZeroDivisionError on line 1" in words(page))
    assert "broken.py" in words(page) and "mine.py · asks first" in words(page)
    for on in (False, True):
        user.click(page.switches["mine"], QPoint(8, page.switches["mine"].height() // 2))
        await until(lambda on=on: ("mine" in engine.settings.tools_off) != on)
        await user.ask("Go.")
        assert ("mine" in [tool["function"]["name"] for tool in server.requests[-1]["tools"]]) == on
    page.close()
    page.deleteLater()
