"""Whether a chat holds anything that must not reach the web unasked."""

from agent.messages import Attachment, Memories, Picture, Text
from agent.pasted_text import has_pasted_prose
from agent.run import Run
from agent.web.links import address_in

_MARK = "private"


async def mark_private(run: Run) -> None:
    """For what history does not show: a private network's page, an MCP or own tool's result, the sandbox's files."""
    await run.workspace.take_note(_MARK, "yes")


async def holds_private_text(run: Run) -> bool:
    """Files, libraries and memories count after they are removed too, since the model may have read them."""
    return (
        bool(run.files.all or run.files.libraries)
        or any(not address_in(passage.file) for passage in run.passages.values())
        or any(isinstance(part, Attachment | Memories | Picture) for message in run.history for part in message.parts)
        or any(has_pasted_prose(message.all(Text)) for message in run.history if message.role == "user")
        or _MARK in await run.workspace.notes()
    )
