"""What stands in a turn besides the question and the replies: searches, calls, notices and approvals."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from agent.messages import Notice, Passage, ToolCall, ToolResult
from agent.models.calls import arguments_of
from agent.text import one_line
from agent.tools.lookup import unwrapped
from agent.workspace import Verdict
from desktop import theme
from desktop.actions import Actions
from desktop.engine_words import told
from desktop.panes.code_fold import code_of, outcome_of
from desktop.panes.reply_view import passage_row
from desktop.panes.web_fold import unread_pages, web_title
from desktop.state.session import Approval, Session
from desktop.widgets.basics import STRETCH, IconLabel, breakable, button, column, frame, label, row
from desktop.widgets.flow_text import FlowText
from desktop.widgets.reflowing import Reflowing
from desktop.widgets.rows import Fold
from desktop.words import phrase, tr

_LONGEST_RESULT = 2_000
_READING = {
    "parse_file": (phrase("Read your files"), "file"),
    "read_every_page": (phrase("Read every page"), "pages"),
    "update_plan": (phrase("Updated the plan"), "research"),
    "take_note": (phrase("Took a note"), "text"),
    "sql": (phrase("Queried your tables"), "table"),
    "view_page": (phrase("Looked at a page"), "picture"),
    "image_zoom_in": (phrase("Zoomed in"), "picture"),
    "image_zoom_in_tool": (phrase("Zoomed in"), "picture"),
    "image_search": (phrase("Searched for pictures"), "picture"),
    "image_gen": (phrase("Made a picture"), "picture"),
}
_MENDS = {"retry": (phrase("Try again"), "regenerate"), "set_up_model": (phrase("Set up a model"), "set_up_model")}


def search_fold(session: Session, passages: Sequence[Passage]) -> Fold:
    fold = Fold(tr("Searched your files"), "search", partial(_passage_list, session, passages))
    fold.header.set_remark(_summary(passages))
    return fold


class CallFold(Fold):
    def __init__(self, session: Session, call: ToolCall) -> None:
        call = unwrapped(call)
        arguments = arguments_of(call) or {}
        if call.name == "retrieval":
            title, icon = tr("Searched for “{query}”", query=one_line(str(arguments.get("query", "")), 60)), "search"
        elif call.name == "doc_parser":
            file, pages = arguments.get("file") or tr("a file"), arguments.get("pages")
            title = (
                tr("Read pages {pages} of {file}", pages=pages, file=file)
                if pages
                else tr("Read the outline of {file}", file=file)
            )
            title, icon = one_line(title, 80), "file"
        elif title := web_title(call):
            icon = "globe"
        elif call.name in _READING:
            title, icon = tr(_READING[call.name][0]), _READING[call.name][1]
        else:
            title, icon = tr("Tool: {name}", name=one_line(call.name, 64)), "tool"
        super().__init__(title, icon, self._details)
        self._session, self._call = session, call
        self._result = ToolResult("")
        self.header.set_remark("·  " + tr("not finished yet"))

    def finish(self, result: ToolResult) -> None:
        self._result = result
        if result.outcome != "ok":
            self.header.set_remark(outcome_of(result.outcome), "alert", "warning")
        elif unread := unread_pages(self._call, result):
            self.header.set_remark(tr("{n} page(s) not read", "", len(unread)), "alert", "warning")
        else:
            self.header.set_remark(_summary(result.passages) if result.passages else "")
        self.refresh()

    def _details(self) -> QWidget:
        if any(passage.sent for passage in self._result.passages):
            unread = (label(breakable(it), "caption", wrap=True) for it in unread_pages(self._call, self._result))
            return frame(column(_passage_list(self._session, self._result.passages), *unread, gap=4))
        text = f"{self._call.arguments}\n\n{self._result.text}".strip()
        more = "\n… " + tr("The Trace pane has all of it.") if len(text) > _LONGEST_RESULT else ""
        return FlowText(text[:_LONGEST_RESULT] + more, "caption", muted=True, mono=True)


class NoticeCard(QFrame):
    def __init__(self, notice: Notice, actions: Actions, *, resumes: bool = False) -> None:
        super().__init__()
        self.text = label(breakable(told(notice.text)), "" if notice.error else "muted", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        icon = IconLabel(theme.icon("alert", "danger") if notice.error else theme.icon("info"))
        line = row(icon, self.text, grow=self.text)
        # Once the set-up is mended, the question has to be asked again.
        mends = dict.fromkeys(filter(None, [notice.mend, "retry" if notice.error else None]))
        offers = _MENDS | ({"retry": (phrase("Resume"), "resume")} if resumes else {})
        self.mends = [button(tr(offers[mend][0]), actions[offers[mend][1]].trigger) for mend in mends]
        self._mend_widgets: list[QWidget] = [*self.mends]
        if notice.error:
            self.setProperty("look", "error")
            buttons = Reflowing(*(row(mend, STRETCH) for mend in self.mends))
            self._mend_widgets.append(buttons)
            self.setLayout(column(line, row(24, buttons), margins=12))
        else:
            self.setLayout(row(line, *self.mends, margins=(8, 4, 8, 4)))

    def hide_mends(self) -> None:
        """Hide the buttons and their container, which would otherwise keep its layout spacing."""
        for widget in self._mend_widgets:
            widget.hide()


class ApprovalCard(QFrame):
    def __init__(self, approval: Approval) -> None:
        super().__init__()
        self.setProperty("look", "caution")

        def answer(verdict: Verdict) -> None:
            if not approval.answer.done():
                approval.answer.set_result(verdict)

        self.allow = button(tr("Allow once"), partial(answer, True), "primary")
        self.in_chat = button(tr("In this chat"), partial(answer, "chat"))
        self.always = button(tr("Always"), partial(answer, "always"))
        self.deny = button(tr("Deny"), partial(answer, False))
        title = label(tr("Allow the model to run {name}?", name=approval.call.name), "strong", wrap=True)
        note = [label(breakable(told(approval.call.note)), wrap=True)] if approval.call.note else []
        arguments = FlowText(code_of(approval.call) or indented(approval.call.arguments), "caption", mono=True)
        self.setLayout(
            column(
                title,
                *note,
                arguments,
                Reflowing(row(self.allow, self.in_chat, STRETCH, gap=4), row(self.always, self.deny, STRETCH, gap=4)),
                margins=12,
            )
        )


def indented(text: str) -> str:
    """JSON laid out for reading; anything else as it is."""
    with suppress(ValueError, RecursionError):
        if text.startswith("{"):
            return json.dumps(json.loads(text), ensure_ascii=False, indent=2)
    return text


def _summary(passages: Sequence[Passage]) -> str:
    files = len({passage.document for passage in passages})
    if files > 1:
        return "·  " + tr("{n} passage(s) from {files} files", "", len(passages), files=files)
    return "·  " + tr("{n} passage(s)", "", len(passages))


def _passage_list(session: Session, passages: Sequence[Passage]) -> QWidget:
    return frame(column(*(passage_row(it, partial(session.sources.show_passage, it)) for it in passages), gap=0))
