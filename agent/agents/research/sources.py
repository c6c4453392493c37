"""What a run has opened, and where its report leans on anything else."""

import re
from collections.abc import Iterator, Sequence

from agent.messages import Message, ToolCall, ToolResult
from agent.run import Run
from agent.text import one_line, some
from agent.web.addresses import written_in
from agent.web.links import address_in

_ADDRESS = re.compile(r"https?://[!#-;=?-Z^-~]+")


def pages_opened(history: Sequence[Message]) -> int:
    return len({address_in(it.file) for message in history for it in message.passages} - {""})


def doubts(report: str, run: Run) -> Iterator[str]:
    """A `[n]` that cites nothing is marked where it stands. An address is not, so the user is told of it."""
    if not run.passages:
        yield "The model opened no page and read no file, so nothing in this report could be checked."
    known = _known_addresses(run)
    written = dict.fromkeys(it.rstrip(".,;:!?'*)") for it in _ADDRESS.findall(report))
    if unopened := [one_line(it, 100) for it in written if not known & (written_in(it) | written_in(f"{it})"))]:
        yield f"The report names addresses that were not opened: {some(unopened, 5)}."


def _known_addresses(run: Run) -> set[str]:
    """Those of the pages, and those that they or the user wrote."""
    known = {address_in(it.file) for it in run.passages.values()}
    texts = [it.text for it in run.passages.values()] + [it.text for it in run.history if it.role == "user"]
    calls = {call.id: call for message in run.history for call in message.all(ToolCall)}
    for result in (it for message in run.history for it in message.all(ToolResult) if it.passages):
        # A result names a page that failed by the address that was asked for, and the others by where that led.
        known |= written_in(calls[result.call_id].arguments) - written_in(result.text)
    return known | written_in("\n".join(it for it in texts if "://" in it))
