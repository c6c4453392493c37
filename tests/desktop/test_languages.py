"""No string is missed, in the catalogues or on screen."""

import re
import shutil
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction, QFontInfo
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QListWidget, QTreeWidget, QWidget

import resources
from agent import BaseTool, Engine, register_tool
from agent.errors import DocumentError
from agent.messages import Research
from agent.models import faults
from agent.research import progress_line
from agent.storage.settings import Settings
from desktop import words
from desktop.dialogs.settings import SettingsDialog
from desktop.engine_words import told
from desktop.panes.cards import ApprovalCard
from desktop.words import tr
from tests import views
from tests.fakes.server import call, say
from tests.translations import TRANSLATED, messages, update
from tests.waiting import until
from tests.window_fixtures import application, launch


@pytest.fixture(autouse=True)
def _english_afterwards():
    application()
    yield
    words.speak("en")


async def choose(language):
    async with Engine() as engine:
        await engine.change_settings(language=language)


def test_the_catalogues_match_the_source_and_are_compiled(tmp_path):
    fresh = shutil.copytree(words.FOLDER, tmp_path / "fresh")
    update(fresh)
    for code in TRANSLATED:
        advice = "run python -m tests.translations"
        assert messages(fresh / f"quire_{code}.ts") == messages(words.FOLDER / f"quire_{code}.ts"), advice
        assert (fresh / f"quire_{code}.qm").read_bytes() == (words.FOLDER / f"quire_{code}.qm").read_bytes(), advice


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_string_is_translated_with_its_placeholders(code):
    def placeholders(text):
        return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)

    found = messages(words.FOLDER / f"quire_{code}.ts")
    assert {"", "engine", "assistants", "QLineEdit"} <= {context for context, _, _ in found}
    assert not [key for key, it in found.items() if not it or placeholders(it) != placeholders(key[1])]


def texts_in(window):
    names = "text", "toolTip", "placeholderText", "accessibleName", "accessibleDescription", "windowTitle", "title"
    for it in (window, *window.findChildren(QWidget), *window.findChildren(QAction)):
        typed = isinstance(it, QLineEdit)
        yield from (it.property(name) for name in names if not (typed and name == "text"))
        if isinstance(it, QComboBox):
            yield from map(it.itemText, range(it.count()))
        elif isinstance(it, QListWidget):
            yield from (text for at in range(it.count()) for text in (it.item(at).text(), it.item(at).toolTip()))
        elif isinstance(it, QTreeWidget) and not it.isHeaderHidden():
            yield from map(it.headerItem().text, range(it.columnCount()))


async def test_no_english_is_left_in_any_view(server, strict_qt, tmp_path):
    """What the tour itself writes may be English, and so may a name that the translations keep as it is."""
    kept = " ".join(messages(words.FOLDER / "quire_zh_CN.ts").values())
    others = "English Tiếng Việt Hugging Face ModelScope vLLM OpenRouter DeepSeek Qwen gpt-transcribe Tab Del"
    names = set(re.findall("[A-Za-z]+", f"{kept} {others}"))
    asked = views.QUESTION, "Erase my notes.", "What makes a tea an oolong?"
    own = *asked, "The key is wrong.", "the disk is full", "$22 million"
    data = "|".join(
        [
            *map(re.escape, (*own, resources.SAMPLE.name)),
            r'The new solar .*|\{"mcp.*',
            r"erase|qwen3-8b|</?\w+>|[!-~]*\w[./+]\w[!-~]*",
        ]
    )
    left, seen = {}, []
    await choose("zh_CN")
    async with launch(server) as user:
        async for view, window in views.tour(user, server, tmp_path):
            seen.append(view)
            for text in filter(None, texts_in(window)):
                if set(re.findall("[A-Za-z]{2,}", re.sub(data, " ", text))) - names:
                    left.setdefault(text, view)
    assert {"source", "approval", "errors", "settings", "palette", "quick-answer"} <= set(seen)
    assert not left, "\n".join(f"{view}: {text}" for text, view in left.items())


async def test_the_language_is_chosen_in_settings_for_the_next_start(server, strict_qt):
    async with launch(server) as user:
        user.window.commands["settings"].trigger()
        box = user.window.findChild(SettingsDialog).language
        assert [box.itemText(at) for at in range(1, 4)] == ["English", "简体中文", "Tiếng Việt"]
        box.setCurrentText("Tiếng Việt")
        await until(lambda: user.session.engine.settings.language == "vi")
    async with launch(server) as user:
        assert user.window.commands["new_chat"].text() == "Trò chuyện mới"
        menu = user.window.chat.composer.box.createStandardContextMenu()
        assert any(it.text().startswith("&Dán") for it in menu.actions())
        menu.deleteLater()
        server.script(say("Stopped."))
        await user.ask("Stopped.")
        assert user.reply.answer.toPlainText() == user.turn.question.text.toPlainText() == "Stopped."


async def test_an_approval_fits_a_narrow_chat_in_long_words(server, strict_qt):
    await choose("vi")
    async with launch(server) as user:
        user.window.resize(900, 600)
        user.window.commands["show_trace"].trigger()
        await user.session.engine.change_settings(tools=("erase",))
        register_tool("erase")(type("Erase", (BaseTool,), {"call": lambda self, params: "gone"}))
        server.script(call(("erase", {})))
        await user.send("Go")
        card = await until(lambda: user.turn.findChild(ApprovalCard))
        await until(lambda: card.deny.y() > card.allow.y())
        for button in (card.allow, card.in_chat, card.always, card.deny):
            await until(
                lambda button=button: button.visibleRegion().boundingRect().width() >= button.sizeHint().width()
            )


async def test_chinese_gets_a_simplified_chinese_font(strict_qt):
    await choose("zh_CN")
    async with launch() as user:
        font = user.window.findChild(QLabel).font()
        assert "Noto Sans CJK SC" in font.families()
        assert "JP" not in QFontInfo(font).family()


@pytest.mark.parametrize(("system", "spoken"), [("zh_CN", "zh_CN"), ("fr:vi_VN:en", "vi"), ("en_GB:vi", "en")])
def test_the_language_follows_the_system(monkeypatch, system, spoken):
    monkeypatch.setenv("LANGUAGE", system)
    words.speak("system")
    assert words.language() == spoken
    assert QLocale().language() == QLocale(spoken).language()


def test_plurals_numbers_and_values():
    words.speak("en")
    assert [tr("{n} tool(s)", "", n) for n in (0, 1, 1200)] == ["0 tools", "1 tool", "1,200 tools"]
    words.speak("vi")
    assert tr("{n} tool(s)", "", 1200) == "1.200 công cụ"
    assert tr("{seconds:.1f} s", seconds=1.5) == "1,5 giây"
    assert tr("Deleted “{title}”", title="{n} %n %1 file(s)") == "Đã xóa “{n} %n %1 file(s)”"


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("3 pages", "3 页"),
        ("1 file · 1,200 unread", "1 个文件 · 1,200 个未读取"),
        (DocumentError("It could not be transcribed. It holds no text."), "无法转写。其中没有文字。"),
        ("Comparing: 1 of 12 files done", "正在对比：已完成 1，共 12 个文件"),
        ("no text could be read on pages 1-3, 7.", "第 1-3, 7 页上没有识别出文字。"),
        ("Saved to memory: Stopped. It holds no text.", "已存入记忆：Stopped. It holds no text."),
        ("a refused the request. It said: Stopped.", "a 拒绝了请求。 对方回复：Stopped."),
        ("a is limiting requests. Trying again in 2 s.", "a 正在限制请求。 2 秒后重试。"),
        (faults.explain_connection("a:1", None), "回复完成前，与 a:1 的连接中断了。请重试。"),
        (
            "The result of sql was too long: the model saw the first 900 of 12,000 characters.",
            "sql 的结果太长：模型看到了12,000 个字符中的前 900 个。",
        ),
        ("The limit of 12 steps was reached, so the answer may be incomplete.", "已达到 12 步的上限，回答可能不完整。"),
        ("Words that the engine never wrote. Stopped.", "Words that the engine never wrote. 已停止。"),
        (progress_line(Research(""), Settings()), "0/100 步 · 已打开 0 个页面 · 0 秒/30 分钟 · 0/2,000,000 token"),
    ],
)
def test_the_engine_s_sentences(english, chinese):
    words.speak("zh_CN")
    assert told(english) == chinese


@given(st.text(max_size=60))
def test_someone_s_text_inside_a_sentence_stays_as_it_is(text):
    words.speak("vi")
    assert told(f"Saved to memory: «{text}»") == f"Đã ghi nhớ: «{text}»"
