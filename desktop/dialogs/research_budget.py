"""Asks how far research may go."""

from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.dialogs.base import Dialog
from desktop.state.session import Session
from desktop.widgets.basics import STRETCH, button, column, label, row
from desktop.words import phrase, tr

_LIMITS = {
    "research_steps": (phrase("Steps"), 1_000),
    "research_minutes": (phrase("Minutes"), 24 * 60),
    "research_tokens": (phrase("Tokens, read and written"), 2_000_000_000),
}
_ABOUT = phrase(
    "The report is written as soon as one of these is used up. A change also holds for a run that is going on."
)


class ResearchBudget(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, tr("Research budget"), 420, 376)
        self._session = session
        self.fields: dict[str, QSpinBox] = {}
        layout = column(label(tr("Research budget"), "title"), label(tr(_ABOUT), "muted", wrap=True), margins=24)
        for name, (title, most) in _LIMITS.items():
            field = self.fields[name] = QSpinBox(minimum=1, maximum=most)
            field.setGroupSeparatorShown(True)
            field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            field.setAccessibleName(tr(title))
            field.setValue(min(round(getattr(session.engine.settings, name)), most))
            layout.addLayout(column(4, label(tr(title), "section"), field, gap=4))
        self.save = button(tr("Save"), self._save, "primary")
        self.save.setDefault(True)
        layout.addStretch(1)
        layout.addLayout(row(STRETCH, button(tr("Cancel"), self.reject), self.save, margins=(0, 8, 0, 0)))
        self.setLayout(layout)

    def _save(self) -> None:
        values = {name: field.value() for name, field in self.fields.items()}
        self._session.change_settings(**values)
        self.accept()
