from PySide6.QtWidgets import QTextBrowser

from desktop.panes.blocks import FileCard, PictureView, TableView
from desktop.panes.code_fold import CodeFold
from tests.fakes.files import write_text
from tests.fakes.server import call, say
from tests.sandboxes import containers, needs_docker
from tests.waiting import until
from tests.window_fixtures import launch

CODE = """```python
import pandas as pd
totals = pd.read_csv("销售.csv").groupby("地区").sum()
totals.plot.bar(color="#ff0000", legend=False)
totals.to_csv("totals.csv")
totals
```"""


async def assert_the_results_are_shown(turn):
    canvas = turn.findChild(PictureView).canvas
    await until(lambda: canvas.isVisible() and canvas.height() > 200)
    drawn = canvas.grab().toImage()
    assert any(drawn.pixelColor(x, drawn.height() // 2).name() == "#ff0000" for x in range(drawn.width()))
    assert turn.findChild(TableView).text.toPlainText().split() == ["地区", "金额", "北京", "40", "河内", "25"]
    assert turn.findChild(FileCard).name.text() == "totals.csv"


@needs_docker
async def test_from_a_dropped_csv_to_a_plot_in_the_chat(tmp_path, server, strict_qt):
    sales = write_text(tmp_path / "销售.csv", "地区,金额\n北京,10\n河内,25\n北京,30\n")
    server.script(call(("code_interpreter", {"code": CODE})), say("Beijing leads."))

    async with launch(server) as user:
        await user.session.engine.change_settings(tools=("code_interpreter",))
        await user.attach(sales)
        await user.ask("Plot sales by region.")
        assert "The user sees 1 picture" in server.requests[1]["messages"][-1]["content"]
        await assert_the_results_are_shown(user.turn)

        fold = user.turn.findChild(CodeFold)
        assert fold.header.text() == "Ran Python"
        user.click(fold.header)
        code, output = (view.toPlainText() for view in fold.findChildren(QTextBrowser))
        assert "import pandas as pd" in code and "```" not in code and "40" in output
    await until(lambda: not containers())

    async with launch() as user:
        chats = user.window.chat_list.list
        await until(lambda: chats.count() == 2)
        user.click_row(chats, chats.item(1))
        await until(lambda: user.window.chat.transcript.views)
        await assert_the_results_are_shown(user.turn)
