"""Every command of the window, declared once. Menus, shortcuts and buttons all come from this table."""

from collections import defaultdict
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from desktop import theme
from desktop.words import phrase, tr


class Command(NamedTuple):
    name: str
    menu: str
    text: str
    keys: str = ""
    icon: str = ""
    checkable: bool = False
    choice: str = ""
    """Of the commands with the same choice, one is checked."""
    starts_group: bool = False
    submenu: str = ""


EXPORTS = {
    "pdf": phrase("Export as PDF…"),
    "docx": phrase("Export as Word…"),
    "md": phrase("Export as Markdown…"),
    "json": phrase("Export as JSON…"),
}
THINKING_BUDGETS = {
    0: phrase("No limit"),
    1_024: phrase("1,024 tokens"),
    4_096: phrase("4,096 tokens"),
    16_384: phrase("16,384 tokens"),
}
_FILE = phrase("&File")
_CHAT = phrase("&Chat")
_MODEL = phrase("&Model")
_TOOLS = phrase("&Tools")
_VIEW = phrase("&View")
_GO = phrase("&Go")
COMMANDS = (
    Command("new_chat", _FILE, phrase("New chat"), "Ctrl+N", "plus"),
    Command("quick_ask", _FILE, phrase("Quick ask"), "Ctrl+Shift+N"),
    Command("attach_files", _FILE, phrase("Attach files…"), "Ctrl+O", "attach", starts_group=True),
    Command("attach_folder", _FILE, phrase("Attach a folder…"), "Ctrl+Shift+O", "folder"),
    Command("libraries", _FILE, phrase("Libraries…"), "Ctrl+L", "library"),
    Command("open_sample", _FILE, phrase("Try the sample document")),
    Command("import_chats", _FILE, phrase("Import chats from ChatGPT or Claude…"), starts_group=True),
    Command("back_up", _FILE, phrase("Back up…")),
    Command("restore", _FILE, phrase("Restore a backup…")),
    Command("settings", _FILE, phrase("Settings…"), "Ctrl+Shift+,", "more", starts_group=True),
    Command("quit", _FILE, phrase("Quit"), "Ctrl+Q", starts_group=True),
    Command("thinking", _CHAT, phrase("Thinking"), "Ctrl+T", checkable=True),
    *(
        Command(f"budget_{tokens}", _CHAT, text, choice="budget", submenu=phrase("Thinking budget"))
        for tokens, text in THINKING_BUDGETS.items()
    ),
    Command("web", _CHAT, phrase("Use the web"), "Ctrl+Shift+W", checkable=True, starts_group=True),
    Command("every_page", _CHAT, phrase("Read every page"), "Ctrl+E", checkable=True),
    Command("compare", _CHAT, phrase("Compare across files…"), "Ctrl+Shift+E", "table"),
    Command("research", _CHAT, phrase("Research"), "Ctrl+Shift+R", checkable=True, starts_group=True),
    Command("research_budget", _CHAT, phrase("Research budget…")),
    Command("resume", _CHAT, phrase("Resume research")),
    Command("stop", _CHAT, phrase("Stop"), "Esc", "stop", starts_group=True),
    Command("regenerate", _CHAT, phrase("Answer again"), "Ctrl+R", "retry"),
    Command("edit_question", _CHAT, phrase("Edit the last question"), "Ctrl+Up"),
    Command("find_in_chat", _CHAT, phrase("Find in this chat"), "Ctrl+Shift+F", starts_group=True),
    Command("search_chats", _CHAT, phrase("Search all chats"), "Ctrl+Shift+H"),
    Command("rename_chat", _CHAT, phrase("Rename"), "F2", starts_group=True),
    Command("pin_chat", _CHAT, phrase("Pin"), "Ctrl+Shift+I", checkable=True),
    *(Command(f"export_{kind}", _CHAT, text, submenu=phrase("Export")) for kind, text in EXPORTS.items()),
    Command("delete_chat", _CHAT, phrase("Delete chat"), "Ctrl+Shift+Backspace"),
    Command("set_up_model", _MODEL, phrase("Set up a model…"), "Ctrl+,", "model"),
    Command("assistants", _MODEL, phrase("Assistants…"), "Ctrl+Shift+A", "assistant"),
    Command("memory", _MODEL, phrase("Memory…"), "Ctrl+Shift+M", "memory"),
    Command("switch_model", _MODEL, phrase("Switch model…"), "Ctrl+Shift+K", "model"),
    Command("set_up_speech", _MODEL, phrase("Transcription…")),
    Command("run_code", _TOOLS, phrase("Run Python code"), checkable=True),
    Command("code_network", _TOOLS, phrase("Let code use the network in this chat"), checkable=True),
    Command("tools", _TOOLS, phrase("Set up tools…"), "Ctrl+Shift+T", "tool", starts_group=True),
    Command("grants", _TOOLS, phrase("Permissions…")),
    Command("side_panel", _VIEW, phrase("Side panel"), "Ctrl+\\", checkable=True),
    Command("show_source", _VIEW, phrase("Source"), "Ctrl+1"),
    Command("show_trace", _VIEW, phrase("Trace"), "Ctrl+2"),
    Command("show_text", _VIEW, phrase("Show the text that was read"), "Ctrl+3", "text", checkable=True),
    Command("contents", _VIEW, phrase("Outline and pages"), "Ctrl+4"),
    Command("find", _VIEW, phrase("Find"), "Ctrl+F", "search", starts_group=True),
    Command("zoom_in", _VIEW, phrase("Zoom in"), "Ctrl+=; Ctrl++", "plus"),
    Command("zoom_out", _VIEW, phrase("Zoom out"), "Ctrl+-", "minus"),
    Command("zoom_fit", _VIEW, phrase("Fit to width"), "Ctrl+0", "fit"),
    Command("theme_system", _VIEW, phrase("System theme"), choice="theme", starts_group=True),
    Command("theme_light", _VIEW, phrase("Light theme"), choice="theme"),
    Command("theme_dark", _VIEW, phrase("Dark theme"), choice="theme"),
    Command("larger_text", _VIEW, phrase("Larger text"), "Ctrl+]", starts_group=True),
    Command("smaller_text", _VIEW, phrase("Smaller text"), "Ctrl+["),
    Command("palette", _GO, phrase("Command palette…"), "Ctrl+K; Ctrl+Shift+P", "search"),
    Command("next_chat", _GO, phrase("Next chat"), "Ctrl+PgDown", starts_group=True),
    Command("previous_chat", _GO, phrase("Previous chat"), "Ctrl+PgUp"),
    Command("next_pane", _GO, phrase("Next pane"), "F6"),
    Command("previous_pane", _GO, phrase("Previous pane"), "Shift+F6"),
    Command("shortcuts", _GO, phrase("Keyboard shortcuts…"), "Ctrl+/; F1", starts_group=True),
    Command("about", _GO, phrase("About Quire")),
)

Actions = dict[str, QAction]


def build_actions(window: QMainWindow) -> Actions:
    actions: Actions = {}
    menus: dict[str, QMenu] = {}
    choices: defaultdict[str, QActionGroup] = defaultdict(lambda: QActionGroup(window))
    for command in COMMANDS:
        action = actions[command.name] = QAction(
            tr(command.text), window, checkable=command.checkable or bool(command.choice)
        )
        action.setShortcuts(QKeySequence.listFromString(command.keys))
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.iconText()} ({keys})" if keys else action.iconText())
        action.setIconVisibleInMenu(False)
        if command.icon:
            action.setIcon(theme.icon(command.icon))
        if command.choice:
            choices[command.choice].addAction(action)
        if command.menu not in menus:
            menus[command.menu] = window.menuBar().addMenu(tr(command.menu))
        if command.submenu and command.submenu not in menus:
            menus[command.submenu] = menus[command.menu].addMenu(tr(command.submenu))
        menu = menus[command.submenu or command.menu]
        if command.starts_group:
            menu.addSeparator()
        menu.addAction(action)
    return actions
