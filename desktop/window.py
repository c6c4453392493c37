"""The main window: it lays out the panes, and says what each action does."""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QSplitter

import resources
from desktop import theme
from desktop.actions import EXPORTS, THINKING_BUDGETS, build_actions
from desktop.dialogs.standard import choose_documents, choose_folder
from desktop.geometry import Geometry
from desktop.panes.chat import ChatPane
from desktop.panes.chat_list import ChatList
from desktop.panes.composer import attachable
from desktop.panes.files import FilesPane
from desktop.state.pasting import attach_picture, holds_picture, picture_in
from desktop.state.session import Session
from desktop.state.sources import Place
from desktop.widgets.basics import STRETCH, column, frame, label
from desktop.words import phrase, tr

if TYPE_CHECKING:
    from desktop.panes.side_panel import SidePanel


class MainWindow(QMainWindow):
    def __init__(self, app: QApplication, session: Session) -> None:
        super().__init__()
        self.session = session
        self._app = app
        self._closed = asyncio.Event()
        self.commands = build_actions(self)
        self.chat_list = ChatList(session, self.commands)
        self.files = FilesPane(session, self.commands)
        self.chat = ChatPane(session, self.commands)

        sidebar = frame(column(self.chat_list, self.files, gap=0), "panel")
        sidebar.setMinimumWidth(196)
        for half in (self.chat_list, self.files):
            half.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._split = QSplitter(handleWidth=1, childrenCollapsible=False)
        self._split.addWidget(sidebar)
        self._split.addWidget(self.chat)
        self._split.setStretchFactor(1, 1)
        self.setCentralWidget(self._split)
        self._drop_hint = frame(column(STRETCH, label(tr("Drop to attach"), "display", centre=True), STRETCH), "drop")
        self._drop_hint.setParent(self)
        self._drop_hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._drop_hint.hide()
        self.setAcceptDrops(True)
        self.setWindowTitle("Quire")
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 820)))
        self._geometry = Geometry(self, self._split, session.engine.paths.history.with_name("window.ini"))

        self._bind_commands()
        session.sources.requested.connect(self._show_place)
        app.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.setFocusProxy(self.chat.composer)  # for a pane to hand the keyboard back
        self.setFocus()
        if session.engine.settings_problem:
            self.chat.show_problem(session.engine.settings_problem)

    @cached_property
    def side_panel(self) -> "SidePanel":
        """Made when first wanted, to keep start-up short."""
        from desktop.panes.side_panel import SidePanel

        panel = SidePanel(self.session, self.commands)
        self._split.addWidget(panel)
        self._split.setStretchFactor(2, 1)
        self._geometry.fit_side_panel()
        return panel

    async def finished(self) -> None:
        """Wait for the window to be closed, and then for its work to end."""
        await self._closed.wait()
        await self.session.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._geometry.save()
        self._closed.set()

    def focusNextPrevChild(self, forward: bool) -> bool:
        from desktop.widgets.focus import step_stop

        return step_stop(self, forward) or super().focusNextPrevChild(forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if attachable(event.mimeData()) or holds_picture(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a file manager deletes what was "moved"
            event.accept()
            self._drop_hint.setGeometry(self._split.geometry().adjusted(12, 12, -12, -12))
            self._drop_hint.show()
            self._drop_hint.raise_()
            self.session.spawn(self.session.engine.store.parser.warm_up())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_hint.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._drop_hint.hide()
        if not (paths := attachable(event.mimeData())):
            attach_picture(self.session, self.session.chat, picture_in(event.mimeData()))
        self._attach(paths)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):  # no field had a use for it
            self.setFocus()
            self.chat.composer.box.paste()
        else:
            super().keyPressEvent(event)

    def _bind_commands(self) -> None:
        session = self.session
        handlers: dict[str, Callable[[], object]] = {
            "new_chat": self._new_chat,
            "attach_files": partial(choose_documents, self, self._attach),
            "attach_folder": partial(choose_folder, self, lambda path: self._attach([path])),
            "libraries": partial(self._open_dialog, "libraries:LibrariesDialog"),
            "open_sample": partial(self._attach, [str(resources.SAMPLE)]),
            "import_chats": partial(self._open_dialog, "transfer:ImportDialog"),
            "back_up": partial(self._open_dialog, "transfer:BackupDialog"),
            "restore": partial(self._open_dialog, "transfer:RestoreDialog"),
            "quit": self.close,
            "about": partial(self._open_dialog, "about:AboutDialog"),
            "thinking": lambda: session.set_thinking(self.commands["thinking"].isChecked()),
            "web": lambda: session.set_options(web=self.commands["web"].isChecked()),
            "every_page": lambda: session.set_options(
                every_page=self.commands["every_page"].isChecked(), research=False
            ),
            "research": lambda: session.set_options(research=self.commands["research"].isChecked(), every_page=False),
            "research_budget": partial(self._open_dialog, "research_budget:ResearchBudget"),
            "resume": lambda: session.work_in(session.chat, session.chat.resume()),
            "compare": partial(self._open_dialog, "compare:CompareDialog"),
            "run_code": lambda: session.switch_tool("code_interpreter", self.commands["run_code"].isChecked()),
            "code_network": lambda: session.set_options(network=self.commands["code_network"].isChecked()),
            "tools": partial(self._open_dialog, "tools:ToolsDialog"),
            "grants": partial(self._open_dialog, "tools:ToolsDialog", phrase("Permissions")),
            "show_text": lambda: self._show_side(0).source.show_text(self.commands["show_text"].isChecked()),
            "stop": lambda: session.chat.stop(),
            "regenerate": lambda: session.answer_again(session.chat.turns[-1]),
            "edit_question": self.chat.transcript.edit_last_question,
            "find_in_chat": self.chat.start_find,
            "search_chats": self.chat_list.start_search,
            "rename_chat": self.chat_list.start_rename,
            "pin_chat": lambda: session.keeper.pin(session.chat, self.commands["pin_chat"].isChecked()),
            "delete_chat": self._delete_chat,
            "set_up_model": partial(self._open_dialog, "model_setup:ModelSetup"),
            "assistants": partial(self._open_dialog, "assistants:AssistantsDialog"),
            "memory": partial(self._open_dialog, "assistants:AssistantsDialog", 1),
            "set_up_speech": partial(self._open_dialog, "speech_setup:SpeechSetup"),
            "side_panel": lambda: self.side_panel.setVisible(self.commands["side_panel"].isChecked()),
            "show_source": partial(self._show_side, 0),
            "show_trace": partial(self._show_side, 1),
            "contents": lambda: self._show_side(0).source.switch_contents(),
            "find": self._find,
            "zoom_in": lambda: self._show_side(0).source.zoom(1),
            "zoom_out": lambda: self._show_side(0).source.zoom(-1),
            "zoom_fit": lambda: self._show_side(0).source.zoom(0),
            **{f"export_{kind}": partial(self._export, f".{kind}") for kind in EXPORTS},
            **{f"budget_{it}": partial(session.change_settings, thinking_budget=it) for it in THINKING_BUDGETS},
            **{f"theme_{name}": partial(self._choose_theme, name) for name in ("system", "light", "dark")},
        }
        for name, handler in handlers.items():  # the shell binds the rest
            self.commands[name].triggered.connect(lambda *_, handler=handler: handler())
        self.commands[f"theme_{session.engine.settings.theme}"].setChecked(True)
        if budget := self.commands.get(f"budget_{session.engine.settings.thinking_budget}"):
            budget.setChecked(True)

    def _attach(self, paths: list[str]) -> None:
        self.session.chat.attach(paths)
        self.setFocus()

    def _new_chat(self) -> None:
        self.session.new_chat()
        self.setFocus()

    def _delete_chat(self) -> None:
        self.session.keeper.delete(self.session.chat)
        self.setFocus()

    def _open_dialog(self, name: str, *more: object) -> None:
        """By name, so that none is loaded at start-up."""
        resolve_name(f"desktop.dialogs.{name}")(self.session, self, *more).open()

    def _find(self) -> None:
        """In the source if one is on screen, and otherwise in the chat."""
        if self.commands["side_panel"].isChecked():
            self._show_side(0).source.start_find()
        else:
            self.chat.start_find()

    def _export(self, suffix: str) -> None:
        resolve_name("desktop.dialogs.transfer_export:export_chat")(self.session, self, suffix)

    def _show_side(self, tab: int) -> "SidePanel":
        self.commands["side_panel"].setChecked(True)
        self.side_panel.tabs.choose(tab)
        self.side_panel.show()
        return self.side_panel

    def _show_place(self, place: Place) -> None:
        self._show_side(0).source.open(place)

    def _choose_theme(self, name: str) -> None:
        theme.apply(self._app, name)
        self.session.change_settings(theme=name)

    def _apply_theme(self) -> None:
        theme.apply(self._app)
