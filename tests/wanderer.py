"""Someone who uses the window at random, and keeps track of where each thing that they wrote belongs.

Every question, draft, title and file carries a mark of its own, such as `z12x`, and the server repeats the marks that
it is sent. So any text, on screen, in a request or on disk, tells which chat it is from.
"""

import asyncio
import random
import re
import time
from contextlib import AsyncExitStack
from itertools import count

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QDialog,
    QLabel,
    QLineEdit,
    QScrollBar,
    QTreeWidget,
    QWidget,
)

from desktop.dialogs.palette import Palette
from desktop.panes.cards import ApprovalCard, NoticeCard
from desktop.panes.question_view import QuestionView
from desktop.panes.reply_view import ReplyView
from desktop.shell import Shell
from desktop.widgets.basics import KEY
from desktop.widgets.rows import RowButton
from desktop.widgets.tabs import Tabs
from tests.fakes.files import write_pdf, write_text
from tests.fakes.server import call, refuse, say
from tests.waiting import until
from tests.window_fixtures import launch

NEW_CHAT = "whichever chat is new"
_DIALOGS = ("settings", "assistants", "tools", "libraries", "set_up_model", "shortcuts", "research_budget", "back_up")
_WEIGHTS = {
    "send": 16,
    "type": 4,
    "stop": 3,
    "edit": 4,
    "regenerate": 4,
    "switch_version": 5,
    "new_chat": 6,
    "switch_chat": 10,
    "step_chat": 2,
    "use_palette": 2,
    "search": 2,
    "follow_toast": 2,
    "take_back": 1,
    "attach": 4,
    "remove_file": 2,
    "open_citation": 4,
    "unfold": 2,
    "answer_approval": 6,
    "rename": 2,
    "delete": 3,
    "undo": 2,
    "change_look": 1,
    "switch_side_panel": 2,
    "pick_step": 3,
    "scroll": 1,
    "ask_quickly": 1,
    "visit_dialog": 1,
    "slow_the_disk": 2,
    "restart": 1,
}


def marks_in(text):
    return set(re.findall(r"z\d+x", str(text)))


def reply_to(request):
    """A call, a refusal, or an answer that cites, as the question's mark decides."""
    last = request["messages"][-1]
    question = re.findall(r"Question (z\d+x)", str(request["messages"]))[-1]
    luck = random.Random(question)
    kind, pause = luck.random(), luck.choice([0, 0.002, 0.02])
    if kind < 0.25 and last["role"] == "user":
        return call(("erase", {"what": question}))
    if kind > 0.92:
        return refuse(400, f"No to {question}.")
    cited = "".join(f"[{n}]" for n in re.findall(r'<passage id="(\d+)"', str(last["content"]))[:1])
    answer = f"Reply to {question} {cited}.\n\n- one\n- two\n\n```py\nx = 1\n```\n\nThe end of {question}."
    return say(answer, thought=f"About {question}.", split=8, pause=pause)


def texts_in(pane):
    for widget in filter(QWidget.isVisible, pane.findChildren(QWidget)):
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif hasattr(widget, "toPlainText"):
            yield widget.toPlainText()
        elif isinstance(widget, QAbstractItemView):
            yield from (widget.model().index(at, 0).data() for at in range(widget.model().rowCount()))


class Wanderer:
    def __init__(self, seed, server, folder):
        self.home_of = {}
        """The chat of each mark."""
        self.written = set()
        """The marks of what was sent, or is in a draft."""
        self.files = {}
        """Whether each file that has been seen in the list should still be there."""
        self.titles, self.deleted, self.problems, self.done = {}, set(), [], []
        self.look = {"theme": "system", "text_size": 100}
        self._luck, self._server, self._folder = random.Random(seed), server, folder
        self._numbers, self._running, self._undoable = count(), AsyncExitStack(), None

    async def start(self):
        self.user = await self._running.enter_async_context(launch(self._server))
        self.window, self.session, self._undoable = self.user.window, self.user.session, None
        self.session.problem.connect(self.problems.append)

    async def quit(self):
        chats = [self.session.chat, *self.session.engine.open_chats.values()]
        await self._running.aclose()
        unbegun = {chat.id for chat in chats if not chat.info.title}  # a file was dropped, but not yet listed
        self.home_of |= {mark: NEW_CHAT for mark, chat_id in self.home_of.items() if chat_id in unbegun}

    async def step(self):
        (name,) = self._luck.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
        self.done.append(f"{name}@{self.session.chat.id[:3]}")
        if waiting := getattr(self, name)():
            await waiting
        self.check_screen()
        await self._pause()

    def check_screen(self):
        window, chat = self.window, self.session.chat
        side = [window.side_panel] if window.commands["side_panel"].isChecked() else []
        panes = window.chat.transcript, window.chat.composer, window.files, *side
        for mark in marks_in([list(texts_in(pane)) for pane in panes]):
            assert self.home_of[mark] == chat.id or (self.home_of[mark] == NEW_CHAT and not chat.info.title), mark
        assert chat.id not in self.deleted and not self.deleted & set(self._rows(window.chat_list.list))
        assert self.session.engine.open_chats.get(chat.id) is chat
        for view in window.chat.transcript.views:
            assert view.turn in chat.turns
            is_running = chat.busy and view.turn is chat.turns[-1]
            assert view.status.isHidden() != is_running
        for file in chat.files.all:
            self.files.setdefault(file.label, True)

    def send(self):
        self._write("Question")
        self._claim_draft()
        QTest.keyClick(self.window.chat.composer.box, Qt.Key.Key_Return)

    def type(self):
        self._write("Draft")

    def stop(self):
        self._click(self.window.chat.composer.stop)

    def edit(self):
        if question := self._any(QuestionView):
            self._click(question.edit)
            question.box.setPlainText(f"Question {self._mark()}")
            QTest.keyClick(question.box, Qt.Key.Key_Return)

    def regenerate(self):
        views, notice = self.window.chat.transcript.views, self._any(NoticeCard)
        buttons = [view.footer.again for view in views] + (notice.mends if notice else [])
        self._click(self._one_of(buttons)) if self._luck.random() < 0.5 else self._command("regenerate")

    def switch_version(self):
        views = [it.question for it in self.window.chat.transcript.views if hasattr(it.question, "previous")]
        self._click(self._one_of([it for view in views for it in (view.previous, view.next) if it.isEnabled()]))

    def new_chat(self):
        before = self.session.chat
        self._command("new_chat")
        if any(self.home_of[mark] == before.id for mark in self.written) and before.turns:
            assert self.session.chat is not before

    def switch_chat(self):
        self._click_row(self.window.chat_list.list)

    def step_chat(self):
        self._command(self._luck.choice(["next_chat", "previous_chat"]))

    def use_palette(self):
        self._command("palette")
        palette = self._any(Palette)
        palette.box.insert("Question z")
        for _ in range(self._luck.randrange(3)):
            QTest.keyClick(palette.box, Qt.Key.Key_Down)
        QTest.keyClick(palette.box, Qt.Key.Key_Return if palette.list.isVisible() else Qt.Key.Key_Escape)

    async def search(self):
        pane = self.window.chat_list
        pane.search.setText(self._one_of(sorted(self.written)) or "z")
        await self._pause()
        self._click_row(pane.results)
        pane.search.clear()

    def follow_toast(self):
        self._click(self.window.findChild(Shell).toast.open)

    def take_back(self):
        self._click(self.window.chat.composer.take_back)

    def attach(self):
        mark = self._mark()
        text = f"The question is answered in {mark}."
        if self._luck.random() < 0.3:
            self.user.drop(write_pdf(self._folder / f"{mark}.pdf", [text]))
        else:
            self.user.drop(write_text(self._folder / f"{mark}.txt", text))
        self._claim_draft()

    def remove_file(self):
        files = self.window.files.list
        if item := self._one_of([files.item(at) for at in range(files.count())]):
            files.scrollToItem(item)
            self.files[item.text()] = False
            row = files.visualItemRect(item)
            self.user.click(files.viewport(), QPoint(row.right() - 14, row.center().y()))

    def open_citation(self):
        if (reply := self._any(ReplyView)) and "[" in reply.answer.toPlainText():
            self.user.click_text(reply.answer, "[")
        else:
            self._click_row(self.window.files.list)

    def unfold(self):
        self._click(self._any(RowButton, self.window.chat.transcript))

    def answer_approval(self):
        if card := self._any(ApprovalCard):
            self._click(self._luck.choice([card.allow, card.allow, card.deny, card.deny, card.in_chat]))

    async def rename(self):
        chat_id = self.session.chat.id
        self._command("rename_chat")
        await self._pause()
        if editor := self._any(QLineEdit, self.window.chat_list.list):
            if self._luck.random() < 0.3:
                QTest.keyClick(editor, Qt.Key.Key_Escape)
                return
            self.titles[chat_id] = f"Named {self._mark(chat_id)}"
            editor.setText(self.titles[chat_id])
            QTest.keyClick(editor, Qt.Key.Key_Return)
            await asyncio.sleep(0)  # Qt takes the text from the editor in its next round

    def delete(self):
        if self.window.commands["delete_chat"].isEnabled():
            self._undoable = self.session.chat.id
            self.deleted.add(self._undoable)
            self._command("delete_chat")

    def undo(self):
        if self.window.chat.undo.isVisible():
            self.deleted.discard(self._undoable)
            self._click(self.window.chat.undo)

    def change_look(self):
        if self._luck.random() < 0.5:
            self.look["theme"] = self._luck.choice(["light", "dark"])
            self._command(f"theme_{self.look['theme']}")
        else:
            self._command("larger_text" if self.look["text_size"] == 100 else "smaller_text")
            self.look["text_size"] = 215 - self.look["text_size"]

    def switch_side_panel(self):
        self._command(self._luck.choice(["show_trace", "show_trace", "show_source", "side_panel"]))

    def pick_step(self):
        if tree := self._any(QTreeWidget):
            steps = tree.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
            tree.setCurrentItem(self._one_of(steps))

    def scroll(self):
        end = self._luck.choice([QScrollBar.SliderAction.SliderToMinimum, QScrollBar.SliderAction.SliderToMaximum])
        self.window.chat.transcript.verticalScrollBar().triggerAction(end)

    async def ask_quickly(self):
        self._command("quick_ask")
        quick = self.window.findChild(Shell).quick
        if quick.stop.isHidden() and not quick.chat_id:
            self.written.add(mark := self._mark())
            quick.box.setPlainText(f"Question {mark}")
            QTest.keyClick(quick.box, Qt.Key.Key_Return)
            self.home_of[mark] = await until(lambda: quick.chat_id)
        await self._pause()
        self._click(quick.go_on) if self._luck.random() < 0.5 else quick.close()

    async def visit_dialog(self):
        self._command(self._luck.choice(_DIALOGS))
        dialog = self._any(QDialog)
        await self._pause()
        if tabs := self._any(Tabs, dialog):
            self._click(self._luck.choice(tabs.buttons))
        await self._pause()
        dialog.reject()
        self.window.activateWindow()

    def slow_the_disk(self):
        self.session.engine.history.run(lambda _: time.sleep(0.1))

    async def restart(self):
        await self.quit()
        await self.start()

    async def _pause(self):
        """Often there is none: when the window has been held up, it gets several keys and clicks at once."""
        if (seconds := self._luck.choice([None, None, None, 0, 0, 0.002, 0.01, 0.03, 0.1])) is not None:
            await asyncio.sleep(seconds)
            self.check_screen()

    def _mark(self, chat_id=""):
        self.home_of[mark := f"z{next(self._numbers)}x"] = chat_id or self.session.chat.id
        self.done.append(mark)
        return mark

    def _write(self, kind):
        chat = self.session.chat
        self.written.add(mark := self._mark(chat.id if chat.id in self.home_of.values() else NEW_CHAT))
        self.window.chat.composer.box.insertPlainText(f"{kind} {mark} ")

    def _claim_draft(self):
        """A chat that begins takes the draft that new chats share."""
        for mark in marks_in(self.window.chat.composer.box.toPlainText()):
            self.home_of[mark] = self.session.chat.id

    def _command(self, name):
        self.window.commands[name].trigger()

    def _one_of(self, things):
        """It takes one number however many there are, so that timing does not change the steps that follow."""
        share = self._luck.random()
        return things[int(share * len(things))] if things else None

    def _any(self, kind, within=None):
        return self._one_of([it for it in (within or self.window).findChildren(kind) if it.isVisible()])

    def _click(self, button):
        if button and button.isVisible():
            self.user.click(button)

    def _rows(self, view):
        return {item.data(KEY): item for item in map(view.item, range(view.count())) if item.data(KEY)}

    def _click_row(self, view):
        if (item := self._one_of(list(self._rows(view).values()))) and view.isVisible():
            view.scrollToItem(item)
            self.user.click_row(view, item)
