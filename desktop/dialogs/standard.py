"""Qt's own dialogs, opened without a nested event loop."""

from collections.abc import Callable

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from agent.documents.readers import READERS
from desktop.words import tr

Mode = QFileDialog.FileMode


def choose_files(
    parent: QWidget, title: str, kinds: str, on_chosen: Callable[[list[str]], object], mode: Mode = Mode.ExistingFiles
) -> None:
    dialog = _file_dialog(parent, title, mode)
    dialog.setNameFilters([kinds, tr("All files (*)")])
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.filesSelected.connect(on_chosen)
    dialog.open()


def choose_file(parent: QWidget, title: str, kinds: str, on_chosen: Callable[[str], object]) -> None:
    choose_files(parent, title, kinds, lambda paths: on_chosen(paths[0]), Mode.ExistingFile)


def choose_documents(parent: QWidget, on_chosen: Callable[[list[str]], object]) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in (*READERS, ".zip"))
    choose_files(parent, tr("Attach files"), tr("Documents ({patterns})", patterns=patterns), on_chosen)


def choose_folder(parent: QWidget, on_chosen: Callable[[str], object]) -> None:
    dialog = _file_dialog(parent, tr("Choose a folder"), Mode.Directory)
    dialog.fileSelected.connect(on_chosen)
    dialog.open()


def choose_where_to_save(parent: QWidget, name: str, on_chosen: Callable[[str], object]) -> None:
    dialog = _file_dialog(parent, tr("Save"), Mode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(name.rpartition(".")[2] if "." in name else "")
    dialog.setDirectory(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation))
    dialog.selectFile(name)
    dialog.fileSelected.connect(on_chosen)
    dialog.open()


def confirm(parent: QWidget, question: str, detail: str, verb: str, on_confirmed: Callable[[], object]) -> None:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Quire", question, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: on_confirmed())
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.open()


def _file_dialog(parent: QWidget, title: str, mode: Mode) -> QFileDialog:
    dialog = QFileDialog(parent, title, fileMode=mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
