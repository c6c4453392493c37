"""What can be done with the text that is selected in the Source pane: a small bar, and the context menu."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from agent.focus import MOST_SELECTED, TOO_MUCH_SELECTED
from agent.messages import Quote
from desktop.panes.source import SourcePane
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, drop_down, icon_button, row
from desktop.words import phrase, tr

_EXPLAIN = phrase("Explain the selected text.")
_TRANSLATIONS = {
    phrase("Into English"): phrase("Translate the selected text into English."),
    phrase("Into Chinese"): phrase("Translate the selected text into Simplified Chinese."),
    phrase("Into Vietnamese"): phrase("Translate the selected text into Vietnamese."),
}


class SelectionBar(QFrame):
    """Under the document, where it covers no text and moves none."""

    def __init__(self, session: Session, source: SourcePane) -> None:
        super().__init__()
        self._session, self._source = session, source
        self.setProperty("look", "top-rule")
        self.languages = QMenu(tr("Translate"), self)
        for language, question in _TRANSLATIONS.items():
            self.languages.addAction(tr(language), partial(self._ask, tr(question), alone=True))
        self.menu = QMenu(self)
        self.menu.addAction(tr("Copy"), source.copy)
        self.menu.addSeparator()
        self.menu.addAction(tr("Ask about this"), self._ask)
        self.menu.addAction(tr("Explain"), partial(self._ask, tr(_EXPLAIN)))
        self.menu.addMenu(self.languages)

        self.ask = button(tr("Ask"), self._ask, "primary")
        self.explain = button(tr("Explain"), partial(self._ask, tr(_EXPLAIN)))
        self.translate: QWidget = button(tr("Translate"), lambda: drop_down(self.languages, self.translate))
        self.copy = icon_button("copy", tr("Copy"), source.copy)
        self.setLayout(row(self.ask, self.explain, self.translate, STRETCH, self.copy, margins=(12, 8, 8, 8)))
        self.hide()

        source.add_footer(self)
        source.selection_changed.connect(lambda: self.setVisible(bool(source.selected())))
        for view in (source.pdf, source.text):
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(lambda at, view=view: self._show_menu(view.mapToGlobal(at)))

    def _show_menu(self, where: QPoint) -> None:
        for action in self.menu.actions():
            action.setEnabled(bool(self._source.selected()))
        self.menu.popup(where)

    def _ask(self, question: str = "", *, alone: bool = False) -> None:
        """With no question, or while a reply is on its way, it is for the user to send."""
        session, places = self._session, self._source.selected()
        text = "\n".join(it.quotes[0] for it in places)
        quotes = tuple(Quote(it.document, it.file, it.section, it.spans[0], alone) for it in places)
        if len(text) > MOST_SELECTED:
            session.problem.emit(TOO_MUCH_SELECTED)
        elif question and not session.chat.busy:
            session.ask(question, quotes)
        else:
            session.quoted.emit(quotes, text, question)
