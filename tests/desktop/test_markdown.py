import asyncio
import random

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication, QTextCursor

from desktop import theme
from desktop.widgets.copying import copied
from desktop.widgets.markdown_view import MarkdownView
from tests.waiting import until
from tests.window_fixtures import application

BLOCKS = [
    "# Title",
    "Plain **bold** text [1].",
    "- one\n- two\n  - inner\n\n    more",
    "3. third\n4. fourth",
    "| a | b |\n|---|--:|\n| 1 | 2 |",
    "```python\nx = 1\n\ny = 2\n```",
    "> quoted\n> ```\n> code\n> ```",
    "-\n- ```\n  in a list\n  ```",
    "---",
    "中文 😀 tiếng Việt",
]
CODE = "\n\n".join(f'def f{n}(x):\n    """One\n\n    two."""\n\treturn x + {n}  # so' for n in range(20))
LONG_TABLE = "| Name | Note | Sum |\n|---|---|--:|\n" + "\n".join(
    f"| Row {n} | \\|{n}. {'on' * (n % 4)} [1] | {n**3:,} |" for n in range(80)
)
LONG_BLOCKS = [
    f"```python\n{CODE}\n```",
    LONG_TABLE,
    "\n".join(f"第{n}行，**很**长 [1]" if n % 3 else f"{n + 2}) no list" for n in range(1, 90)),
    "\n".join(f"1. Item {n} [2]" + "\n   - inner" * (n % 7 == 0) for n in range(60)),
    "\n\n".join(f"* Item {n}" + "\n  ```\n  code\n  ```" * (n % 4 == 0) for n in range(45)),
]


@pytest.fixture
async def make_view(strict_qt):
    theme.apply(application(), "light")
    views = []

    def make(text="", ink=lambda start, n: "accent"):
        views.append(view := MarkdownView(ink, asyncio.create_task))
        view.resize(600, 400)
        view.show_whole(text)
        return view

    yield make
    for view in views:
        view.deleteLater()


def fragments(view):
    block = view.document().begin()
    while block.isValid():
        yield from ((it.fragment().text(), it.fragment().charFormat()) for it in block)
        block = block.next()


def stream(view, text, chance, longest=9):
    end = 0
    while end < len(text):
        view.stream(text[: (end := end + chance.randint(1, longest))])
    return view


def height_of(view):
    view.document().setTextWidth(600)
    return view.document().size().height()


def words_and_looks(view):
    looks = ((text, style.foreground().color().name(), style.anchorHref()) for text, style in fragments(view))
    return [
        (letter, ink, link)
        for text, ink, link in looks
        for letter in text.replace("\u2028", "")
        if not link.startswith("copy:")
    ]


@pytest.mark.parametrize("seed", range(25))
async def test_streaming_ends_as_showing_it_whole_does(make_view, seed):
    chance = random.Random(seed)
    text = "\n\n".join(chance.choices(BLOCKS, k=7))
    streamed, whole = stream(make_view(), text, chance), make_view(text)
    assert streamed.toPlainText() == whole.toPlainText()
    assert height_of(streamed) == height_of(whole) > 0


@pytest.mark.parametrize("seed", range(12))
async def test_long_blocks_that_stream_in_parts_read_and_copy_as_whole_ones(make_view, seed):
    chance = random.Random(seed)
    text = "\n\n".join(chance.sample([*LONG_BLOCKS, *chance.sample(BLOCKS, 3)], k=6))
    streamed, whole = stream(make_view(), text, chance, longest=120), make_view(text)
    assert words_and_looks(streamed) == words_and_looks(whole)
    assert copied(streamed.document()).text() == copied(whole.document()).text()
    assert copied(streamed.document()).html() == copied(whole.document()).html()
    assert height_of(streamed) == pytest.approx(height_of(whole), rel=0.005)


@pytest.mark.parametrize("text", LONG_BLOCKS)
async def test_only_the_end_of_a_long_block_is_drawn_again(make_view, text):
    view = stream(make_view(), text, random.Random(0), longest=60)
    shown = view.document().characterCount()
    view.document().undo()
    assert view.document().characterCount() > shown * 0.6


async def test_the_parts_of_a_long_table_share_their_columns(make_view):
    view = stream(make_view(), LONG_TABLE, random.Random(0), longest=60)
    for width in (600, 400):
        view.resize(width, 400)
        view.show()
        assert len({view.cursorRect(view.document().find(f"|{n}.")).left() for n in range(10, 80)}) == 1


async def test_copy_takes_every_part_of_long_code_with_its_blank_lines(make_view):
    view = stream(make_view(), f"```python\n{CODE}\n```\n\n```\nother\n```", random.Random(0), longest=60)
    view.anchorClicked.emit(QUrl(next(style.anchorHref() for text, style in fragments(view) if text == "Copy")))
    assert QGuiApplication.clipboard().text() == CODE
    assert copied(view.document()).text() == f"{CODE}\nother"


async def test_the_markers_of_a_long_answer_change_in_place_when_it_is_checked(make_view):
    text = "\n\n".join([*LONG_BLOCKS, "Both say so [1, 2], and $x^2$ [3].", *LONG_BLOCKS])
    inks = {1: "accent", 2: "accent", 3: None}
    view = stream(make_view(ink=lambda start, n: inks[n]), text, random.Random(0), longest=400)
    first_block = QTextCursor(view.document().findBlockByNumber(5))
    inks |= {1: "warning", 3: "accent"}
    view.show_whole(text)
    whole = make_view(text, ink=lambda start, n: inks[n])
    await until(lambda: "\ufffc" in view.toPlainText() and "\ufffc" in whole.toPlainText())
    assert words_and_looks(view) == words_and_looks(whole)
    assert first_block.blockNumber() == 5


async def test_a_formula_with_blank_lines_is_not_cut(make_view):
    text = "So:\n\n$$\na\n\n- b + c + d + e + f\n\n+ c + d + e + f + g\n$$\n\nThat is the whole of it.\n\nDone."
    view = stream(make_view(), text, random.Random(0))
    await until(lambda: "\ufffc" in view.toPlainText())
    assert "$" not in view.toPlainText()


async def test_tables_and_coloured_code(make_view):
    view = make_view("| a | b |\n|---|---|\n| 1 | 2 |\n\n```python\ndef f(): pass\n```")
    table = view.document().find("2").currentTable()
    assert (table.rows(), table.columns()) == (2, 2)
    assert view.document().find("def").charFormat().foreground().color() == theme.color("code_keyword")


async def test_maths_is_drawn_and_money_and_bad_latex_are_not(make_view):
    view = make_view("It is $5 and $10, so $\\frac{a}{b}$ or $\\frac{$ holds.")
    await until(lambda: "\ufffc" in view.toPlainText())
    assert view.toPlainText() == "It is $5 and $10, so \ufffc or \\frac{ holds."


async def test_model_text_loads_nothing_and_links_only_to_the_web(make_view, server, tmp_path):
    local = (tmp_path / "a.png").as_uri()
    text = (
        f'![r]({server.url}/a.png) ![l]({local}) <img src="{server.url}/b.png"> [f]({local}) [c](cite:0:1) [s](smb://x)'
    )
    view = make_view(text)
    view.grab()
    await asyncio.sleep(0.05)
    assert not server.headers and "<img src=" in view.toPlainText()
    assert not [style for _, style in fragments(view) if style.isImageFormat()]
    assert {style.anchorHref() for _, style in fragments(view)} == {"", f"{server.url}/a.png", f"{server.url}/b.png"}


async def test_an_answer_can_be_selected_across_its_blocks(make_view):
    cursor = QTextCursor(make_view("Before\n\n```\ncode\n```\n\nAfter").document())
    cursor.select(QTextCursor.SelectionType.Document)
    assert all(word in cursor.selection().toPlainText() for word in ("Before", "code", "After"))


@pytest.mark.parametrize("text", ["**收入：**为", "是**“好”**的", "**5%**[1]", "a：**b** c"])
async def test_emphasis_needs_no_spaces(make_view, text):
    view = make_view(text)
    assert view.toPlainText() == text.replace("**", "")
    assert len([style for _, style in fragments(view) if style.fontWeight() > 500 and not style.isAnchor()]) == 1


async def test_a_formula_with_chinese_is_written_out(make_view):
    view = make_view(r"$$\text{增长率} = \frac{\text{本期} - \text{上期}}{\text{上期}} \times 100\%$$")
    assert view.toPlainText() == "增长率 = (本期 - 上期) / 上期 × 100%"


async def test_a_wide_table_scrolls_and_keeps_its_figures_whole(make_view):
    view = make_view("|a" * 9 + "|\n" + "|-" * 9 + "|\n" + "|4,755,785.11" * 9 + "|")
    view.show()
    await until(view.horizontalScrollBar().maximum)
    assert view.document().find("4,755").block().layout().lineCount() == 1
