"""A call that runs Python, folded away: its code and what it printed."""

import re

from PySide6.QtWidgets import QWidget

from agent.messages import ToolCall, ToolResult
from agent.models.calls import arguments_of
from desktop.state.session import Session
from desktop.widgets.basics import column, frame
from desktop.widgets.flow_text import FlowText
from desktop.widgets.markdown_view import MarkdownView
from desktop.widgets.rows import Fold
from desktop.words import tr

_CODE_TOOLS = ("code_interpreter", "python_executor", "PythonInterpreter")
_ENDS = 1_500
"""Characters shown from each end of a long output. An error is at the far one."""


def code_of(call: ToolCall) -> str:
    """The Python that a call runs, if it does."""
    written = (arguments_of(call) or {}).get("code") if call.name in _CODE_TOOLS else None
    if not isinstance(written, str):
        return ""
    from agent.tools.code import code_in  # start-up can do without the tools

    return code_in(written)


def outcome_of(outcome: str | None) -> str:
    """Of a call or a step that went wrong."""
    return {"denied": tr("denied"), "interrupted": tr("interrupted")}.get(outcome or "", tr("failed"))


class CodeFold(Fold):
    def __init__(self, session: Session, call: ToolCall) -> None:
        super().__init__(tr("Running Python"), "tool", self._details)
        self._session, self._code, self._output = session, code_of(call), ""

    def finish(self, result: ToolResult) -> None:
        text = result.text
        cut = f"{text[:_ENDS]}\n… {tr('The Trace pane has all of it.')} …\n{text[-_ENDS:]}"
        self._output = min(text, cut, key=len)
        self.header.setText(tr("Did not run Python") if result.outcome == "denied" else tr("Ran Python"))
        self.header.set_remark(*((outcome_of(result.outcome), "alert", "warning") if result.outcome != "ok" else ("",)))
        self.refresh()

    def _details(self) -> QWidget:
        fence = "```" + max(re.findall("`+", self._code), key=len, default="")
        code = MarkdownView(lambda *_: None, self._session.spawn)
        code.show_whole(f"{fence}python\n{self._code}\n{fence}")
        output = FlowText(self._output, "caption", muted=True, mono=True)
        return frame(column(code, *[output] * bool(self._output), gap=4))
