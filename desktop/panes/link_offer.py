"""A link in the question stays text. Above it stands an offer to attach its page."""

from PySide6.QtCore import QMimeData

from agent.pasted_text import get_attachable_links
from agent.text import without_login
from desktop.panes.question_box import QuestionBox
from desktop.state.session import Session
from desktop.widgets.rows import RowButton
from desktop.words import tr


def dropped_links(data: QMimeData) -> list[str]:
    return [bytes(url.toEncoded().data()).decode() for url in data.urls() if url.scheme() in ("http", "https")]


class LinkOffer(RowButton):
    def __init__(self, session: Session, box: QuestionBox) -> None:
        super().__init__("", "attach", ink="accent")
        self._session, self._box = session, box
        self._links: list[str] = []
        self.hide()
        box.textChanged.connect(self._offer)
        self.clicked.connect(self._attach)

    def _offer(self) -> None:
        written = get_attachable_links(self._box.get_parts())
        attached = {file.path for file in self._session.chat.files.all}
        self._links = [
            it for it in dict.fromkeys(written) if without_login(it).encode(errors="replace") not in attached
        ]
        if self._links:
            from desktop.panes.web_fold import site_of  # start-up can do without it

            count = len(self._links)
            self.setText(
                tr("Attach the page at {site}", site=site_of(self._links[0]))
                if count == 1
                else tr("Attach these {count} pages", count=count)
            )
            self.updateGeometry()
        self.setVisible(bool(self._links))

    def _attach(self) -> None:
        self._session.chat.attach(self._links)
        if self._box.toPlainText().split() == self._links:  # there is no question to keep
            self._box.clear()
        self.hide()
        self._box.setFocus()
