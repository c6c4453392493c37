"""Backing up, restoring and importing: what will happen, how far it has got, and what came of it."""

from collections import Counter
from datetime import date
from typing import ClassVar

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from agent.text import one_line
from desktop import theme
from desktop.dialogs.base import Dialog
from desktop.dialogs.standard import choose_file, choose_files, choose_where_to_save
from desktop.engine_words import told
from desktop.state.session import Session
from desktop.state.transfer import Transfer
from desktop.widgets.basics import STRETCH, breakable, button, column, frame, label, progress_bar, row, scrolling
from desktop.words import number, phrase, tr

_STEPS = 1_000
_MOST_NAMES = 200


class TransferDialog(Dialog):
    title: ClassVar[str]
    about: ClassVar[tuple[str, ...]]
    choosing: ClassVar[str]
    finished_well: ClassVar[str]
    stopped: ClassVar[str] = phrase("Stopped. What was added is whole, and doing this again adds the rest.")
    headings: ClassVar[tuple[str, str]] = (phrase("Added"), phrase("Left out"))

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr(self.title), 600, 320)
        self._session = session
        self.transfer = Transfer(session)
        self.body = scrolling(column())
        self.status = label("", "muted")
        self.bar = progress_bar()
        self.bar.setAccessibleName(tr("Progress"))
        self.go = button(tr(self.choosing), self._go, "primary")
        self.leave = button(tr("Cancel"), self._leave)
        self._footer = column(self.status, self.bar, 4, row(STRETCH, self.leave, self.go))
        self.setLayout(column(label(tr(self.title), "title"), self.body, self._footer, margins=24))
        self._clock = QTimer(self, interval=100)
        self._clock.timeout.connect(self._show_progress)
        self.transfer.changed.connect(self._show_stage)
        self.finished.connect(self.transfer.cancel)
        self._show_stage()

    def _go(self) -> None:
        raise NotImplementedError

    def _leave(self) -> None:
        """While it works, the dialog stays to say how far it got."""
        if self.transfer.stage == "working":
            self.transfer.cancel()
        else:
            self.reject()

    def _show_stage(self) -> None:
        stage = self.transfer.stage
        page = frame(column(*self._page(), STRETCH, gap=12), "page")
        self.body.setWidget(page)
        if stage in ("review", "done"):
            self.resize(self.size().expandedTo(QSize(600, 500)))
        for widget in (self.status, self.bar):
            widget.setVisible(stage == "working")
        self.go.setVisible(stage not in ("working", "done"))
        self.go.setText(tr("Restore") if stage == "review" else tr(self.choosing))
        self.leave.setText(tr("Cancel") if stage in ("idle", "working", "review") else tr("Close"))
        (self.leave if self.go.isHidden() else self.go).setFocus()
        if stage == "working":
            self._clock.start()
            self._show_progress()
        else:
            self._clock.stop()

    def _page(self) -> list[QWidget]:
        transfer = self.transfer
        if transfer.stage in ("idle", "working"):
            return [label(tr(text), "muted" if at else "", wrap=True) for at, text in enumerate(self.about)]
        if transfer.stage == "done":
            counts = zip(map(tr, self.headings), (+transfer.job.added, +transfer.job.left), strict=True)
            verdict = tr(self.finished_well) if +transfer.job.added else tr("There was nothing new to add.")
            return [label(verdict, "good", wrap=True), *(_tally(*it) for it in counts if it[1])]
        verdict_label = label(
            breakable(transfer.problem) or tr(self.stopped), "bad" * bool(transfer.problem), wrap=True
        )
        return [verdict_label, *self._done_so_far()]

    def _done_so_far(self) -> list[QWidget]:
        return [_tally(tr(self.headings[0]), added)] if (added := +self.transfer.job.added) else []

    def _show_progress(self) -> None:
        job = self.transfer.job
        self.status.setText(told(job.doing))
        self.bar.setMaximum(_STEPS if job.total else 0)
        self.bar.setValue(min(_STEPS * job.done // max(job.total, 1), _STEPS))


class BackupDialog(TransferDialog):
    title = phrase("Back up")
    about = (
        phrase(
            "One file gets your chats with their traces and files, and your settings, libraries, assistants, memories, "
            "MCP servers, own tools and skills."
        ),
        phrase(
            "Keys, sign-ins, permissions and downloaded models stay out. A key that you have typed into a chat, or "
            "into the code of a tool, goes with it."
        ),
        phrase("The file is not encrypted, so keep it where you would keep the chats themselves."),
    )
    choosing = phrase("Choose where to save…")
    finished_well = phrase("The backup is saved.")
    stopped = phrase("Stopped. No unfinished file was left behind.")
    headings = (phrase("Saved"), phrase("Left out"))

    def _go(self) -> None:
        choose_where_to_save(self, tr("Quire backup {date}", date=date.today()) + ".zip", self.transfer.back_up)

    def _done_so_far(self) -> list[QWidget]:
        return []


class RestoreDialog(TransferDialog):
    title = phrase("Restore a backup")
    about = (
        phrase("A backup is added to what you have. Nothing is replaced or deleted, and your own settings stay."),
        phrase("A chat that has gone on in both places keeps both versions."),
        phrase("You will see what the backup holds before anything is added."),
    )
    choosing = phrase("Choose a backup…")
    finished_well = phrase("The backup is restored.")

    def __init__(self, session: Session, parent: QWidget) -> None:
        self.trust = QCheckBox(tr("I made this backup myself. Restore its set-up too."))
        super().__init__(session, parent)
        self._footer.insertWidget(0, self.trust)
        self.trust.hide()

    def _go(self) -> None:
        if self.transfer.stage == "review":
            self.transfer.restore(self.trust.isChecked())
        else:
            choose_file(self, tr(self.title), tr("Backups (*.zip)"), self.transfer.review)

    def _show_stage(self) -> None:
        super()._show_stage()
        backup = self.transfer.backup
        self.trust.setChecked(False)
        self.trust.setVisible(bool(self.transfer.stage == "review" and backup and backup.needing_trust))
        if self.transfer.stage == "done" and isinstance(app := QApplication.instance(), QApplication):
            settings = self._session.engine.settings
            theme.apply(app, settings.theme, settings.text_size)

    def _page(self) -> list[QWidget]:
        if self.transfer.stage != "review" or not (backup := self.transfer.backup):
            return super()._page()
        page: list[QWidget] = [_tally(tr("In this backup"), Counter({tr("Chats, with their files"): backup.chats}))]
        if backup.needing_trust:
            warning = tr(
                "It also has a set-up, which can run code, read your files and send your text elsewhere. "
                "If someone sent you this backup, leave that out."
            )
            listed = column(label(warning, wrap=True), margins=12)
            for kind, names in backup.needing_trust.items():
                listed.addLayout(column(label(told(kind), "strong"), label(_lines(names), wrap=True), gap=0))
            page.append(frame(listed, "caution"))
        return page


class ImportDialog(TransferDialog):
    title = phrase("Import chats")
    about = (
        phrase(
            "Bring in your chats from ChatGPT or Claude, with their versions and their thinking. "
            "You can then search them, and go on with them."
        ),
        phrase(
            "Ask for an export in ChatGPT under Settings > Data controls, or in Claude under Settings > Privacy. "
            "Then choose the ZIP that you are sent, or its conversations.json files."
        ),
        phrase("Attached files and pictures are not imported. Importing a later export adds only what is new."),
    )
    choosing = phrase("Choose an export…")
    finished_well = phrase("Your chats are imported.")

    def _go(self) -> None:
        choose_files(self, tr(self.title), tr("Exports (*.zip *.json)"), self.transfer.import_chats)


def _tally(heading: str, counts: Counter[str]) -> QWidget:
    rows = [row(label(told(kind), wrap=True), label(number(count), "strong"), gap=16) for kind, count in counts.items()]
    for each in rows:
        each.setStretch(0, 1)
    return frame(column(label(heading, "section"), *rows, margins=12), "card")


def _lines(names: list[str]) -> str:
    more = [tr("and {count:,} more", count=len(names) - _MOST_NAMES)] * (len(names) > _MOST_NAMES)
    return "\n".join([*(breakable(one_line(it, 200)) for it in names[:_MOST_NAMES]), *more])
