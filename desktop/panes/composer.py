"""Where the question is typed."""

from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame

from agent.pasted_text import classify_parts, join_parts
from agent.research import means_wrap_up
from agent.text import one_line
from desktop import theme
from desktop.actions import Actions
from desktop.panes.file_mentions import FileMentions
from desktop.panes.link_offer import LinkOffer, dropped_links
from desktop.panes.question_box import QuestionBox, local_paths
from desktop.panes.quotes import PendingQuote
from desktop.panes.slash_commands import SlashCommands
from desktop.state.pasting import attach_picture
from desktop.state.session import Session
from desktop.widgets.basics import (
    STRETCH,
    ElidedLabel,
    action_button,
    button,
    column,
    frame,
    icon_button,
    passing_menu,
    row,
)
from desktop.words import phrase, tr

_MORE = ("compare", "libraries", "", "run_code", "code_network", "", "tools")
_BESIDE_SWITCHES, _BARE_SWITCH = 132, 48
_FIXED_THINKING = {"always": phrase("Thinking: always, for this model"), "never": phrase("Thinking: not in this model")}


def attachable(dropped: QMimeData) -> list[str]:
    """A picture from a browser comes with its address, which is not what was meant."""
    return local_paths(dropped) or ([] if dropped.hasImage() else dropped_links(dropped))


class Composer(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session = session
        self._thinking_action = actions["thinking"]
        self._every_page_action = actions["every_page"]
        self._cost = ""
        self.setProperty("look", "composer")

        self.box = QuestionBox()
        self.commands = SlashCommands(session, self.box)
        self.mentions = FileMentions(session, self.box)
        self.quote = PendingQuote(session, self.box)
        self.link_offer = LinkOffer(session, self.box)
        self.web = button("", actions["web"].trigger, "quiet", "globe")
        self.web.setCheckable(True)
        self.web.setAccessibleName(tr("Web"))
        self.web.setToolTip(tr("Let the model search and read the web in this chat (Ctrl+Shift+W)"))
        self.thinking = button("", self._thinking_action.trigger, "quiet", "thinking")
        self.thinking.setCheckable(True)
        self.thinking.setToolTip(self._thinking_action.toolTip())
        self.send = icon_button("send", tr("Send (Enter)"), self._submit)
        self.stop = icon_button("stop", actions["stop"].toolTip(), actions["stop"].trigger)
        for round_button, icon in ((self.send, "send"), (self.stop, "stop")):
            round_button.setProperty("look", "send")
            round_button.setIcon(theme.icon(icon, "on_accent"))
        self.every_page = button("", self._every_page_action.trigger, "quiet", "pages")
        self.every_page.setCheckable(True)
        self.every_page.setToolTip(tr("Have the model read all of your files, for a summary or a full list (Ctrl+E)"))
        self.research = button("", actions["research"].trigger, "quiet", "research")
        self.research.setCheckable(True)
        self.research.setAccessibleName(tr("Research"))
        self.research.setToolTip(tr("Search and read the web and your files, for a cited report (Ctrl+Shift+R)"))
        self.more = icon_button("more", tr("Tools"), partial(self._show_more, [actions.get(it) for it in _MORE]))
        tools = row(
            action_button(actions["attach_files"]),
            self.more,
            self.thinking,
            self.web,
            self.every_page,
            self.research,
            STRETCH,
            self.send,
            self.stop,
            gap=4,
        )
        self.waiting = ElidedLabel("caption", Qt.TextElideMode.ElideRight)
        self.take_back = button(tr("Edit"), lambda: session.drafts.take_back(session.chat), "quiet")
        self._queue = frame(row(8, self.waiting, STRETCH, self.take_back, gap=0), "bar")
        self._queue.hide()
        box = row(self.box, margins=(4, 0, 0, 0))
        above = self._queue, self.commands, self.mentions, self.link_offer, self.quote
        self.setLayout(column(*above, box, tools, gap=4, margins=8))
        self.setFocusProxy(self.box)

        self.box.submitted.connect(self._submit)
        self.box.textChanged.connect(self._on_typed)
        self.box.files_pasted.connect(lambda paths: session.chat.attach(paths))
        self.box.picture_pasted.connect(lambda image: attach_picture(session, session.chat, image))
        self._thinking_action.toggled.connect(self.refresh)
        session.chat_opened.connect(self._show_draft)
        session.drafts.changed.connect(self._show_draft)

    def refresh(self) -> None:
        chat, thinking = self._session.chat, self._thinking_action.isChecked()
        fixed = _FIXED_THINKING.get(self._session.engine.thinking_ability(chat.workspace.options))
        self.thinking.setChecked(thinking)
        self.web.setChecked(chat.workspace.options.web or chat.workspace.options.research)
        self.web.setEnabled(not chat.workspace.options.research)
        every_page, files = chat.workspace.options.every_page, chat.files.ready
        tokens = sum(document.tokens for _, document in chat.files.texts(files)) if every_page else 0
        self.every_page.setChecked(every_page)
        self.every_page.setVisible(bool(files) or every_page)
        cost = tr("{tokens:,} tokens", tokens=max(round(tokens, -2), 100)) if tokens else ""
        self.every_page.setAccessibleName(tr("Every page: {cost}", cost=cost) if cost else tr("Every page"))
        self.thinking.setAccessibleName(tr(fixed) if fixed else tr("Thinking: on") if thinking else tr("Thinking: off"))
        self.research.setChecked(chat.workspace.options.research)
        self._show_sending()
        self.stop.setVisible(chat.busy)
        self._cost = cost
        self._name_switches()
        has_files = chat.files.all or chat.files.libraries
        self.box.setPlaceholderText(tr("Ask about your files…") if has_files else tr("Ask anything, or drop a file…"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_switches()

    def _name_switches(self) -> None:
        """As many words as there is room for, which depends on the language and the size of the text."""
        switches = self.thinking, self.every_page, self.web, self.research
        thinking, every_page = self.thinking.accessibleName(), self.every_page.accessibleName()
        web = tr("Web: on") if self.web.isChecked() else tr("Web: off")
        wordings = (
            (thinking, every_page, web, tr("Research")),
            (thinking, every_page, web, ""),
            (thinking, self._cost, "", ""),
            ("", self._cost, "", ""),
            ("", "", "", ""),
        )
        advance = self.fontMetrics().horizontalAdvance
        room = self.width() - _BESIDE_SWITCHES - _BARE_SWITCH * sum(not it.isHidden() for it in switches)
        for words in wordings:
            if sum(advance(text) for it, text in zip(switches, words, strict=True) if not it.isHidden()) <= room:
                break
        for switch, text in zip(switches, words, strict=True):
            switch.setText(text)

    def _on_typed(self) -> None:
        self._session.drafts.keep(self._session.chat, self.box.get_parts())
        self._show_sending()

    def _show_sending(self) -> None:
        chat, has_text = self._session.chat, bool(self.box.toPlainText().strip())
        self.send.setEnabled(has_text)
        self.send.setVisible(has_text or not chat.busy)
        queued = [join_parts(classify_parts(message.question)) for message in self._session.drafts.queued[chat.id]]
        self.waiting.setText(tr("Sent after this reply: {text}", text=one_line(" / ".join(queued), 200)))
        self._queue.setVisible(bool(queued) and chat.busy)

    def _show_more(self, actions: list[QAction | None]) -> None:
        menu = passing_menu(self)
        for action in actions:
            menu.addAction(action) if action else menu.addSeparator()
        menu.popup(self.more.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))

    def _submit(self) -> None:
        question, parts = self.box.toPlainText(), self.box.get_parts()
        if not question.strip() or self.quote.must_wait():
            return
        self.box.clear()
        if self._session.chat.research and means_wrap_up(question):
            self._session.chat.wrap_up()
        else:
            self._session.ask(parts, self.quote.take())

    def _show_draft(self) -> None:
        chat, drafts = self._session.chat, self._session.drafts
        if self.box.get_parts() != drafts.of(chat):
            self.box.set_question(drafts.of(chat))
        self._show_sending()
