"""Names, the keyboard and contrast, in every view."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTextEdit,
    QWidget,
)

import resources
from agent import BaseTool, Engine, register_tool
from agent.messages import ToolResult
from desktop import theme, words
from desktop.dialogs.palette import Palette
from desktop.panes.cards import ApprovalCard
from desktop.widgets.focus import Outline
from tests import views
from tests.fakes.server import call, say
from tests.waiting import until
from tests.window_fixtures import application, launch

CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)


def key(which, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), which, modifier)


def controls(window):
    def counts(it):
        is_part = isinstance(it, QHeaderView) or isinstance(it.parent(), CONTROLS)
        return isinstance(it, CONTROLS) and not is_part and it.window() is window and it.isVisible() and it.isEnabled()

    return list(filter(counts, window.findChildren(QWidget)))


def name_of(control):
    if isinstance(control, QComboBox):  # on Linux Qt gives its value as its name, and relies on a label
        labels = QAccessible.queryAccessibleInterface(control).relations(QAccessible.RelationFlag.Label)
        return control.accessibleName() or labels
    return QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)


def described(control):
    owner = control
    while not type(owner).__module__.startswith("desktop.") or "widgets" in type(owner).__module__:
        owner = owner.parent() or Palette
    return f"{type(control).__name__} in {type(owner).__name__} {control.property('placeholderText') or ''}"


async def reached_by_tab(window):
    window.activateWindow()
    await until(lambda: QApplication.activeWindow() is window and QApplication.focusWidget())
    visits = Counter()
    while visits[QApplication.focusWidget()] < 12:  # an answer keeps the focus for each of its citations
        visits[QApplication.focusWidget()] += 1
        key(Qt.Key.Key_Tab)
    # Tab stops at one of a row of tabs, and the arrow keys go on from there.
    rows = {it.parent() for it in visits if isinstance(it, QAbstractButton) and it.autoExclusive()}
    return {*visits, *(tab for row in rows for tab in row.children())}


async def test_nothing_is_cut_off_in_a_small_window_with_the_largest_text_and_the_longest_words(
    server, strict_qt, tmp_path
):
    async with Engine() as engine:
        await engine.change_settings(text_size=max(theme.TEXT_SIZES), language="vi")
    cut = set()
    async with launch(server) as user:
        user.window.resize(900, 600)
        async for view, window in views.tour(user, server, tmp_path):
            for area in filter(QWidget.isVisible, window.findChildren(QScrollArea)):
                if area.widget() and area.widget().width() > area.viewport().width():
                    cut.add(f"{view}: {described(area)}")
            for it in controls(window):
                if isinstance(it, QPushButton) and it.width() < it.fontMetrics().horizontalAdvance(it.text()):
                    cut.add(f"{view}: {it.text()}")
    words.speak("en")
    assert not cut, "\n".join(sorted(cut))


async def test_every_control_has_a_name_and_is_reached_by_tab(user, server, tmp_path):
    faults, seen = set(), []
    user.window.resize(900, 600)
    async for view, window in views.tour(user, server, tmp_path):
        seen.append(view)
        faults |= {f"no name: {described(it)}" for it in controls(window) if not name_of(it)}
        if window.width() > 900 or window.height() > 600:
            faults.add(f"larger than 900x600: {view}")
        if not any(map(Palette.isVisible, window.findChildren(Palette))):  # which keeps the focus to itself
            reached = await reached_by_tab(window)
            faults |= {f"not reached: {described(it)} ({view})" for it in controls(window) if it not in reached}
    assert {"source", "approval", "settings", "tools-permissions", "palette", "quick-answer"} <= set(seen)
    assert not faults, "\n".join(sorted(faults))


async def test_from_a_question_to_its_source_with_no_mouse(user, server):
    server.script(say("Revenue rose 14% [1]. The house cost $1,577 thousand [2]."))
    await user.attach(resources.SAMPLE)
    await user.ask(views.QUESTION)
    window = user.window
    user.press("Shift+F6")
    assert user.reply.answer.hasFocus()
    ring = next(filter(Outline.isVisible, window.findChildren(Outline)))
    assert ring.geometry().contains(user.reply.answer.mapTo(window, user.reply.answer.rect().center()))
    for pressed in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        key(pressed)
    source = await until(lambda: window.commands["side_panel"].isChecked() and window.side_panel.source)
    await until(lambda: source.pdf.highlight_rects() and source.page_box.value() == 2)

    window.chat.composer.setFocus()
    for pane in (window.side_panel, window.chat_list, window.files, window.chat.transcript, window.chat.composer):
        user.press("F6")
        assert pane.isAncestorOf(QApplication.focusWidget())


async def test_an_approval_with_no_mouse(user, server):
    register_tool("erase")(type("Erase", (BaseTool,), {"call": lambda self, params: "gone"}))
    await user.session.engine.change_settings(tools=("erase",))
    server.script(call(("erase", {})), say("Done."))
    await user.send("Go")
    card = await until(lambda: (card := user.turn.findChild(ApprovalCard)) and card.isVisible() and card)
    assert user.window.chat.composer.box.hasFocus()  # a card never takes a key that was meant for the question
    await until(lambda: card.always.x())
    user.press("Shift+F6")
    key(Qt.Key.Key_Tab)
    assert card.allow.hasFocus()
    key(Qt.Key.Key_Return)
    await user.answered()
    assert user.turn.turn.all(ToolResult)[0].outcome == "ok"


def contrast(*tokens):
    def luminance(token):
        parts = theme.color(token).getRgbF()[:3]
        red, green, blue = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(luminance(it) + 0.05 for it in tokens)
    return lighter / darker


@pytest.mark.parametrize("name", ["light", "dark"])
async def test_the_contrast_meets_wcag_aa(name):
    theme.apply(application(), name)
    surfaces = ("window", "panel", "raised", "well")
    papers = (*surfaces, "desk", "hover", "accent_soft", "warning_soft", "danger_soft")
    text = [(ink, paper) for ink in ("text", "muted", "accent", "good", "warning", "danger") for paper in papers]
    text += [(f"code_{kind}", "well") for kind in ("keyword", "string", "number", "name")]
    text += [("on_accent", "accent"), ("on_accent", "accent_hover")]
    assert not [pair for pair in text if contrast(*pair) < 4.5]
    assert not [paper for paper in surfaces if contrast("outline", paper) < 3]
