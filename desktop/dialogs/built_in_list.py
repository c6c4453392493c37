"""The models that Quire can download and run, and the user's own GGUF files."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QFrame, QWidget

from agent.models.builtin.catalogue import HUBS, Offer, catalogue, memory_gb, recommended
from desktop.dialogs.standard import choose_file, confirm
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, icon_button, label, progress_bar, row
from desktop.widgets.fields import Status
from desktop.words import number, tr


class OfferRow(QFrame):
    def __init__(self, session: Session, offer: Offer) -> None:
        super().__init__()
        self._session, self._offer = session, offer
        self._downloads = session.models.downloads
        self.setProperty("look", "card")
        self.status = Status("caption")
        self._bar = progress_bar()
        is_recommended = offer == recommended(memory_gb())
        self.act = button("", partial(session.models.get, offer), "primary" if is_recommended else "")
        self.act.setMinimumWidth(96)
        self.delete = icon_button("trash", tr("Delete {name}", name=offer.name), self._confirm_delete)
        advice = tr("Recommended for this computer") if is_recommended else ""
        title = row(
            label(offer.name, "strong"), label(f"{number(offer.gigabytes)} GB", "muted"), label(advice, "good"), STRETCH
        )
        line = row(column(title, self.status, self._bar, gap=4), self.delete, self.act, margins=(16, 8, 12, 8))
        line.setStretch(0, 1)
        self.setLayout(line)
        self._downloads.changed.connect(self._refresh)
        session.model_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        offer, state = self._offer, self._downloads.state(self._offer)
        in_use = self._session.engine.settings.model == str(self._downloads.path(offer))
        note = (
            told(offer.note)
            if offer.fits(memory_gb())
            else tr("Too large for this computer's {memory_gb:.0f} GB of memory.", memory_gb=memory_gb())
        )
        self.status.say(state.problem or state.text or note, "bad" if state.problem else "")
        self._bar.setVisible(state.stage == "running")
        self._bar.setValue(round(state.share * 100))
        verbs = {
            "absent": tr("Download"),
            "running": tr("Pause"),
            "paused": tr("Resume"),
            "ready": tr("In use") if in_use else tr("Use"),
        }
        self.act.setText(verbs[state.stage])
        self.act.setEnabled(not (in_use and state.stage == "ready"))
        self.delete.setVisible(state.stage in ("paused", "ready"))

    def _confirm_delete(self) -> None:
        def delete() -> None:
            self._session.spawn(self._session.models.delete(self._offer))

        confirm(
            self, tr("Delete {name}?", name=self._offer.name), tr("You can download it again."), tr("Delete"), delete
        )


class BuiltInList(QWidget):
    def __init__(self, session: Session, dialog: QDialog) -> None:
        super().__init__()
        self._session, self._dialog = session, dialog
        self.rows = [OfferRow(session, offer) for offer in catalogue()]
        self.hub = QComboBox()
        self.hub.setAccessibleName(tr("Download from"))
        for hub in HUBS:
            self.hub.addItem(tr("From {hub}", hub=hub), hub)
        self.hub.setCurrentIndex(HUBS.index(session.models.downloads.first_hub))
        self.hub.activated.connect(lambda at: setattr(session.models.downloads, "first_hub", HUBS[at]))
        choose = partial(choose_file, self, tr("Choose a model"), tr("GGUF models (*.gguf)"), self.use_file)
        own = button(tr("Use a GGUF file…"), choose, icon="folder")
        advice = label(
            tr("Quire runs these itself. No key is needed, and nothing leaves this computer."), "muted", wrap=True
        )
        self.setLayout(
            column(advice, *self.rows, STRETCH, row(own, self.hub, STRETCH, button(tr("Close"), dialog.reject)))
        )

    def use_file(self, path: str) -> None:
        self._session.spawn(self._session.models.use_file(Path(path)))
        self._dialog.accept()
