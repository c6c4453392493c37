"""The strings that lupdate cannot find by itself: the engine's, those in data files, and a few of Qt's own."""

import ast
import builtins
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
_FOR_THE_USER = re.compile(
    r"(?!Tool)\w+Error|Notice|Waiting|Found|Form|Problem|_Loaded|WhisperOffer|Preset|notice|approval_note|begin|on_wait|Retrying|Progress"
    r"|notify|notify_once"
)
"""Calls and functions whose words are shown. A tool's errors are for the model."""
_ALSO = {
    "agents/base.py": "prepare",
    "agents/named.py": "_DELETED",
    "agents/research/researcher.py": "_ENDINGS",
    "agents/research/sources.py": "doubts",
    "agents/research/window.py": "_CONDENSED _CROWDED _PICTURES _QUESTION_CUT",
    "agents/window.py": "told append",
    "documents/archives.py": "limits",
    "documents/citations/wording.py": "finding FIGURE_REASONS group_uncited_figures",
    "documents/credentials/__init__.py": "KEY_FILE_REASON NAME_REASON CONTENT_REASON _ADVICE",
    "documents/document.py": "remarks extent",
    "documents/folders.py": "_OTHER_KIND reason _reason_to_skip reason_by_name _reason_by_kind",
    "documents/libraries.py": "status",
    "documents/paged_reading.py": "_SCANNING",
    "documents/readers/__init__.py": "kind",
    "documents/readers/damage.py": "DAMAGED",
    "documents/readers/image.py": "_DAMAGED _TOO_LARGE",
    "documents/readers/package.py": "LOCKED",
    "documents/readers/pdf.py": "_DAMAGED problem",
    "documents/readers/sheets.py": "UNCALCULATED",
    "documents/section.py": "DAMAGED_PART",
    "documents/reading.py": "unread",
    "documents/recordings/transcriber.py": "_TRANSCRIBING",
    "documents/recordings/local.py": "_DOWNLOADING",
    "models/builtin/server.py": "strip",
    "errors.py": "__init__",
    "files.py": "DISK_FULL NOT_ALLOWED",
    "focus.py": "TOO_MUCH_SELECTED",
    "models/builtin/model.py": "prepare",
    "models/chat_model.py": "prepare _QUOTED_CALL",
    "models/faults.py": "said",
    "models/reply.py": "_CUT_SHORT",
    "models/request.py": "blind _on_thinking",
    "sandbox/container.py": "warning",
    "sandbox/docker.py": "HOW_TO_GET ask",
    "storage/database.py": "trouble_with",
    "storage/keys.py": "set",
    "storage/persona.py": "cls",
    "storage/redaction.py": "_REDACTED_ERROR",
    "storage/sharing.py": "problem",
    "tools/code.py": "risks",
    "tools/documents.py": "append",
    "tools/every_page.py": "_cost cut",
    "tools/gate.py": "share",
    "tools/mcp/faults.py": "_words",
    "tools/mcp/server.py": "_RECONNECTING _last_words",
    "tools/mcp/tokens.py": "NO_KEYRING",
    "tools/web_consent.py": "note",
    "transfer/archive.py": "_add",
    "transfer/backup.py": "back_up kinds _files _own_files _within",
    "transfer/dialogue.py": "FILES OTHER",
    "transfer/imports.py": "_take _save import_chats",
    "transfer/merge.py": "_merge",
    "transfer/restore.py": "kinds _true_copies _bring_files restore",
    "transfer/set_up.py": "HERE_ALREADY left added",
    "transfer/vetting.py": "problem",
    "web/fetch.py": "_MEND",
}
"""By module, the variables, functions and calls in which other words for the user are written."""
_PUT_TOGETHER = (
    *("{n} page(s)", "{n} slide(s)", "{n} section(s)", "page {ranges}", "pages {ranges}"),
    *("{n} step(s)", "{n} of {amount}", "{n} page(s) opened", "{n} tokens", "{n} of {limit} tokens"),
    *("{host} is limiting requests.{said}", "{host} is having trouble (HTTP {status}).{said}"),
    *("{host} did not answer in time.", "{host} redirects without end.", "{host} could not be reached."),
    *("{host} sent a broken reply.", "{host} answered HTTP {status}", "{host} broke off before the end of its reply."),
    *(
        "The library {name} was not searched: {folder} cannot be found.",
        "The library {name} was not searched. {problem}",
    ),
    *(
        f"{{name}} has {{n}} file(s) {kind}: {{files}}."
        for kind in (
            "still being read",
            "that could not be read",
            "read only in part",
            "left out",
            "left out as passwords or keys",
        )
    ),
    *("{n} question(s)", "{n} picture(s)", "Left out: {page_list}."),
    *("{n} s", "{n} min", "{n} s of {amount}", "{n} min of {amount}"),
)
"""What the engine makes from fragments, such as a file's size and the progress of research."""
_QT = {
    "QWidgetTextControl": "&Undo|&Redo|Cu&t|&Copy|Copy &Link Location|&Paste|Delete|Select All",
    "QLineEdit": "&Undo|&Redo|Cu&t|&Copy|&Paste|Delete|Select All",
    "QPlatformTheme": "OK|Cancel|Open|Save|Close|&Yes|&No",
    "QFileDialog": "&Open|&Save|&Choose|Look in:|File &name:|Files of type:|Directory:",
}
"""Qt comes without Vietnamese."""


def from_elsewhere():
    """Each with its context, its text and perhaps its sense."""
    for path in sorted((ROOT / "agent").rglob("*.py")):
        if (module := path.relative_to(ROOT / "agent").as_posix()).split("/")[0] not in ("cli", "cli.py"):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            yield from (("engine", it) for it in _sentences(tree, set(_ALSO.get(module, "").split())))
    yield from (("engine", it) for it in _PUT_TOGETHER)
    for model in _data("catalogue")["models"]:
        yield "engine", model["note"]
    for assistant in _data("assistants")["assistants"]:
        yield from (("assistants", assistant[field], assistant["id"]) for field in ("name", "about"))
    for context, texts in _QT.items():
        yield from ((context, text) for text in texts.split("|"))


def _data(name):
    return tomllib.loads((ROOT / "resources" / f"{name}.toml").read_text(encoding="utf-8"))


def _sentences(node, also, shown=False):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    names = _names(node)
    shown = shown or any(it in also or (_FOR_THE_USER.fullmatch(it) and not hasattr(builtins, it)) for it in names)
    if shown and "counted" in names and isinstance(node, ast.Call) and isinstance(node.args[1], ast.Constant):
        yield f"{{n}} {node.args[1].value}(s)"
    elif isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        if shown and _is_prose(template := _template(node).strip(" ·\n")):
            yield template
        for part in getattr(node, "values", ()):
            if isinstance(part, ast.FormattedValue):
                yield from _sentences(part.value, also, shown)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _sentences(child, also, shown)


def _names(node):
    """What a node calls, defines or assigns to."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return {node.name}
    if isinstance(node, ast.Call):
        return {_last_name(node.func)}
    has_one_target = isinstance(node, ast.AugAssign | ast.AnnAssign)
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if has_one_target else []
    return {_last_name(it) for target in targets for it in ast.walk(target)} - {""}


def _last_name(node):
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _is_prose(template):
    words = re.sub(r"\{\w+\}", "0", template)
    is_code = re.search(r"[{}]|^(SELECT|INSERT|UPDATE) |^\w+, \w+$", words)
    return not is_code and re.search("[a-z]{3}", words) and (" " in words or words.istitle())


def _template(node):
    if isinstance(node, ast.Constant):
        return node.value
    text = ""
    for part in node.values:
        if isinstance(part, ast.Constant):
            text += part.value
        else:
            name = _placeholder(part.value)
            text += next(it for n in ("", *range(2, 9)) if (it := f"{{{name}{n}}}") not in text)
    return text


def _placeholder(value):
    if isinstance(value, ast.Call):
        called = _last_name(value.func)
        if called in ("counted", "page_list", "len"):
            return {"counted": "amount", "len": "count"}.get(called, called)
        is_method = isinstance(value.func, ast.Attribute) and called != "join"
        return _placeholder(value.func.value if is_method else value.args[0] if value.args else value.func)
    if isinstance(value, ast.Subscript):
        return _placeholder(value.value)
    names = (_last_name(it).strip("_").lower() for it in ast.walk(value))
    return next((it for it in names if it not in ("", "n")), "value")
