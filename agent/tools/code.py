"""The tools with which a model runs Python in the chat's sandbox."""

import asyncio
import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

import resources
from agent.errors import ToolError
from agent.events import Waiting
from agent.messages import Block, Notice, Picture, Table, ToolCall, ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.sandbox.base import Job, Limits, Report, SandboxError
from agent.sandbox.chat import Execution, Sandbox
from agent.text import counted, one_line
from agent.tokens import clip
from agent.tools.base import BaseTool
from agent.tools.web_privacy import holds_private_text, mark_private

_WRAPPED = re.compile(r"(`{3,9})[\w+]*[ \t]*\r?\n(.*?)\1?|<code>(.*)</code>", re.DOTALL)
_IMAGES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
_MOST_IMAGES, _LARGEST_IMAGE = 4, 4 << 20
_STATE_GONE = "Earlier variables and imports are gone, so define them again. Files are still there."


def code_in(written: str) -> str:
    """Without the Markdown fence or the tags that models put round it."""
    if wrapped := _WRAPPED.fullmatch(written.strip()):
        written = wrapped[2] or wrapped[3] or ""
    return textwrap.dedent(written).strip()


class CodeInterpreter(BaseTool):
    name = "code_interpreter"
    description = resources.prompt("code_interpreter")
    parameters = [{"name": "code", "type": "string", "required": True}]  # noqa: RUF012
    aliases = ("PythonInterpreter",)
    in_order = True
    keeps_state = True

    def __init__(self, limits: Limits | None = None) -> None:
        """A chat's tools share its sandbox, which takes the limits of the first to run."""
        self.limits = limits or Limits()

    def needs_approval(self, arguments: Json, run: Run) -> bool:
        return bool(self.reach(run))

    def reach(self, run: Run) -> str:
        risks = ["Code can use the network, and so could send your files out."] * run.workspace.options.network
        if self._uploads(run):
            risks.append(f"This chat's files will be sent to {' or '.join(run.workspace.app.settings.sandbox_fusion)}.")
        return " ".join(risks)

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        if not (code := code_in(arguments["code"])):
            raise ToolError("There is no code to run.")
        sandbox, attached, servers = self._sandbox(run), _attached(run), run.workspace.app.settings.sandbox_fusion
        job = Job(
            code,
            self.keeps_state,
            network=run.workspace.options.network,
            may_upload=self._uploads(run),  # as the gate saw it: files that arrive from here on were not approved
            on_output=run.printer(),
            on_wait=lambda reason: run.emit(Waiting(reason)),
        )
        if await holds_private_text(run):  # what the code writes is there for every branch of the chat
            await mark_private(run)
        await sandbox.follow([it.id for it in run.history if it.role == "user"])
        try:
            execution = await sandbox.run(job, attached, servers)
        except SandboxError as error:
            turn = run.history[run.history.index(run.question) :]
            if not any(notice.text == str(error) for message in turn for notice in message.all(Notice)):
                run.notify(str(error))
            raise ToolError(f"No result came, and only the user can mend that: {error}") from None

        report, blocks, left_out = execution.report, _blocks(execution), list(_left_out(execution, sandbox.limits))
        for notice in filter(None, [report.warning, *left_out]):
            run.notify_once(notice)
        state = self._state(report, run, remote=bool(servers))
        said = "\n".join(filter(None, [report.ran.error, _ending(report), state, *_made(execution, blocks), *left_out]))
        text = f"{await _output(report, run, run.budget - len(said) // 2 - 60)}\n\n{said}".strip()
        failed = report.ran.error or report.done.ending != "finished"
        return ToolResult(text or "It printed nothing.", "failed" if failed else "ok", blocks=blocks)

    def _sandbox(self, run: Run) -> Sandbox:
        return run.workspace.hold(Sandbox, lambda: Sandbox(run.workspace.folder, self.limits))

    def _uploads(self, run: Run) -> bool:
        servers = run.workspace.app.settings.sandbox_fusion
        return bool(servers and (_attached(run) or self._sandbox(run).folder.has_own_files))

    def _state(self, report: Report, run: Run, *, remote: bool) -> str:
        if not self.keeps_state:
            return ""
        if remote:
            return "This server keeps no variables or imports between calls, so each call must stand alone."
        if report.done.lost:
            return f"Python was restarted. {_STATE_GONE}"
        if report.done.fresh and self._has_run(run):
            return f"Python was restarted before this call. {_STATE_GONE}"
        return "Variables were kept." if report.done.ending == "timed_out" else ""

    def _has_run(self, run: Run) -> bool:
        names = (self.name, *self.aliases)
        calls = {it.id for message in run.history for it in message.all(ToolCall) if it.name in names}
        results = (it for message in run.history for it in message.all(ToolResult))
        return any(it.call_id in calls and it.outcome != "denied" for it in results)


class PythonExecutor(CodeInterpreter):
    name = "python_executor"
    description = resources.prompt("python_executor")
    keeps_state = False


class PythonInterpreter(PythonExecutor):
    """The name that Tongyi DeepResearch was trained with."""

    name = "PythonInterpreter"


def _attached(run: Run) -> dict[str, Path]:
    return {file.label: run.files.path_of(file) for file in run.files.sandbox_inputs}


async def _output(report: Report, run: Run, tokens: int) -> str:
    """Cut here rather than by the gate, which would cut off the error that follows it."""
    seen = await asyncio.to_thread(clip, report.output, max(tokens, 0))
    if len(seen) == (whole := len(report.output) + report.done.left_out):
        return seen.rstrip()
    run.notify(f"The code printed {whole:,} characters, and the model saw the first {len(seen):,}.")
    return f"{seen}\n(Cut off after {len(seen):,} of {whole:,} characters. Print less.)"


def _ending(report: Report) -> str:
    return {
        "finished": "",
        "timed_out": f"The code was stopped at the limit of {report.limits.seconds:g} seconds.",
        "crashed": "Python crashed.",
        "out_of_memory": f"Python was killed, most likely for going over {report.limits.memory_mb:,} MB of memory.",
    }[report.done.ending]


def _blocks(execution: Execution) -> tuple[Block, ...]:
    shown = list(execution.report.ran.shown)
    if not any(isinstance(block, Picture) for block in shown):  # models often save a plot and close it
        shown += [
            Picture(bytes(content), kind, name)
            for name, content in execution.report.written.items()
            if (kind := _IMAGES.get(Path(name).suffix.lower())) and 0 < len(content) <= _LARGEST_IMAGE
        ][:_MOST_IMAGES]
    return (*shown, *execution.saved)


def _made(execution: Execution, blocks: Iterable[Block]) -> Iterable[str]:
    for kind, noun in ((Picture, "picture"), (Table, "table")):
        if count := sum(isinstance(block, kind) for block in blocks):
            yield f"The user sees {counted(count, noun)}."
    if execution.saved:
        yield f"The user can open: {_listed(file.path.partition('/')[2] for file in execution.saved)}"


def _left_out(execution: Execution, limits: Limits) -> Iterable[str]:
    if execution.not_attached:
        yield (
            f"The code was not given {_listed(execution.not_attached)}. It gets the files that can be copied, "
            f"up to {counted(limits.attached_files, 'file')} and {limits.attached_mb:,} MB."
        )
    if execution.report.renamed:
        yield (
            "The attached originals are back under their own names. "
            f"What earlier code wrote under those names is now in {_listed(execution.report.renamed)}."
        )
    if execution.report.skipped:
        yield (
            f"Not kept: {_listed(sorted(execution.report.skipped))}. Links, pipes, and hidden or unreadable files "
            "stay in the sandbox. Ask for an ordinary copy with a visible name."
        )
    if execution.not_saved:
        yield (
            f"Not kept: {_listed(execution.not_saved)}. A chat keeps {counted(limits.written_files, 'file')} and "
            f"{limits.written_mb:,} MB, under names that Windows allows too."
        )


def _listed(names: Iterable[str]) -> str:
    return one_line(", ".join(names), 300)
