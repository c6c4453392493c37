"""A small window for one question, beside whatever the main window is showing. Its chat is an ordinary one."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QGuiApplication, QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from agent.conversation import Conversation
from agent.documents.citations.wording import group_uncited_figures
from agent.errors import QuireError
from agent.messages import Citation, FigureCheck, Notice
from agent.pasted_text import Question
from agent.text import one_line
from desktop import theme
from desktop.engine_words import told
from desktop.panes.question_box import QuestionBox
from desktop.state.pasting import attach_picture
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, ElidedLabel, IconLabel, button, column, frame, label, row, scrolling
from desktop.widgets.markdown_view import MarkdownView
from desktop.words import tr

_WIDTH, _HEIGHT_WITH_ANSWER = 600, 440


class QuickAsk(QWidget):
    continued = Signal(str)
    """The id of the chat to show in the main window."""
    dismissed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowStaysOnTopHint)
        self.setWindowTitle(tr("Quick ask"))
        self._session = session
        self._chat: Conversation | None = None
        self.box = QuestionBox()
        self.question = label("", "strong", wrap=True)
        self.answer = MarkdownView(self._citation_ink, session.spawn)
        self.answer.setAccessibleName(tr("Answer"))
        self.notices = label("", "muted", wrap=True)
        self.status = ElidedLabel("caption", Qt.TextElideMode.ElideRight)
        self.stop = button(tr("Stop"), lambda: self._chat.stop() if self._chat else None, "quiet", "stop")
        self.go_on = button(tr("Continue in Quire"), self._continue)
        self.go_on.setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText))
        self._page = scrolling(column(self.question, self.answer, self.notices, STRETCH, margins=(8, 4, 8, 4)))
        field = frame(row(IconLabel(theme.logo(), 24), self.box, margins=(12, 8, 12, 8)), "composer")
        footer = row(8, self.status, STRETCH, self.stop, self.go_on, gap=4)
        layout = column(field, self._page, footer, margins=12)
        layout.setStretchFactor(self._page, 1)
        self.setLayout(layout)

        self._redraw = QTimer(self, singleShot=True, interval=50)
        self._redraw.timeout.connect(self._refresh)
        self.box.submitted.connect(self._submit)
        self.box.files_pasted.connect(lambda paths: session.spawn(self._attach(paths)))
        self.box.picture_pasted.connect(lambda image: session.spawn(self._attach_picture(image)))
        self.answer.citation_clicked.connect(self._continue_at_citation)
        session.approvals_changed.connect(self._refresh)
        session.forms.changed.connect(self._refresh)
        QShortcut(QKeySequence("Esc"), self, self.close)
        QShortcut(QKeySequence("Ctrl+Return"), self, self._continue)

    @property
    def chat_id(self) -> str:
        return self._chat.id if self._chat else ""

    def begin(self, paths: list[str]) -> None:
        """Start afresh, unless the window is open or its answer is still coming."""
        if not self.isVisible() and not (self._chat and self._chat.busy):
            self._chat = None
            self._refresh()
            self.resize(theme.scaled(_WIDTH), self.minimumSizeHint().height())
            area = (QGuiApplication.screenAt(QCursor.pos()) or self.screen()).availableGeometry()
            self.move(area.center().x() - self.width() // 2, area.top() + area.height() // 6)
        if paths:
            self._session.spawn(self._attach(paths))
        self.box.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.dismissed.emit()

    async def _open_chat(self) -> Conversation:
        """The session closes a chat that is idle and off its screen, so each use asks for it again."""
        if self._chat and self._chat.info.title and all(it.id != self._chat.id for it in self._session.chats):
            self._chat = None  # it was deleted
        chat = await self._session.chat_aside(self.chat_id)
        if chat is not self._chat:
            self._chat = chat
            chat.subscribe(lambda _event: None if self._redraw.isActive() else self._redraw.start())
        return chat

    async def _attach(self, paths: list[str]) -> None:
        (await self._open_chat()).attach(paths)

    async def _attach_picture(self, image: QImage) -> None:
        attach_picture(self._session, await self._open_chat(), image)

    def _submit(self) -> None:
        async def ask(question: Question) -> None:
            try:
                await (await self._open_chat()).send(question)
            except QuireError as error:  # the main window, which would show it, may be hidden
                self.box.set_question(question)
                self.status.setText(told(error))

        if self.box.toPlainText().strip() and not (self._chat and self._chat.busy):
            parts = self.box.get_parts()
            self.box.clear()
            self._session.spawn(ask(parts))

    def _refresh(self) -> None:
        chat = self._chat
        turn = chat.turns[-1] if chat and chat.turns else None
        self.box.setPlaceholderText(tr("Ask a follow-up…") if turn else tr("Ask anything…"))
        self.stop.setVisible(bool(chat and chat.busy))
        self.status.setText(self._state())
        if turn and self._page.isHidden():
            self.resize(self.width(), max(self.height(), _HEIGHT_WITH_ANSWER))
        self._page.setVisible(bool(turn))
        if chat and turn:
            self.question.setText(one_line(turn.question, 200))
            lines = [told(notice.text) for notice in turn.all(Notice)]
            if turn.reply.all(FigureCheck):
                groups = group_uncited_figures(turn.reply, chat.passages)
                lines += [f"{group.texts}: {told(group.result)}" for group in groups if not group.passage]
            self.notices.setText("\n".join(lines))
            if chat.busy:
                self.answer.stream((turn.draft.message() if turn.draft else turn.reply).text)
            else:
                self.answer.show_whole(turn.reply.text)

    def _state(self) -> str:
        chat = self._chat
        if self._session.waits_for_user(self.chat_id):
            return tr("This needs your answer. Continue in Quire to give it.")
        if chat and chat.busy:
            return tr("Working…")
        if chat and (failed := next((file for file in chat.files.all if file.problem), None)):
            return f"{failed.label}: {told(failed.problem)}"
        if chat and chat.files.all:
            return ", ".join(file.label for file in chat.files.all[:10])
        return tr("Enter asks. Esc closes.") if self._session.engine.settings.model else tr("No model is set up yet.")

    def _citation_ink(self, marker_start: int, n: int) -> str | None:
        citations = self._chat.turns[-1].reply.all(Citation) if self._chat and self._chat.turns else ()
        check = next((it.check for it in citations if (it.marker[0], it.n) == (marker_start, n)), None)
        return check and ("warning" if check == "not_found" else "accent")

    def _continue(self) -> None:
        chat_id, self._chat = self.chat_id, None
        self.hide()
        self.continued.emit(chat_id)

    def _continue_at_citation(self, marker_start: int, n: int) -> None:
        def show() -> None:
            if session.chat.id == chat_id:
                session.sources.show_citation(session.chat.turns[-1].reply, marker_start, n)

        session, chat_id = self._session, self.chat_id
        if session.chat.id == chat_id:
            show()
        else:
            session.chat_opened.connect(show, Qt.ConnectionType.SingleShotConnection)
        self._continue()
