"""The tools with which a vision model looks closer, and the way from any tool's pictures to a model."""

import asyncio
import math
from collections.abc import Sequence

from msgspec.structs import replace

import resources
from agent.errors import DocumentError, ToolError
from agent.messages import MOST_PICTURES, Block, Picture, Region, ToolResult
from agent.models.base import Json
from agent.prompt import numbered_pictures
from agent.run import Run
from agent.text import one_line, well_formed
from agent.tools.base import BaseTool
from agent.tools.documents import find_file

_GRID = 1_000
_SMALLEST_SHARE = 0.002


class ViewPage(BaseTool):
    name = "view_page"
    description = resources.prompt("view_page")
    parameters = [{"name": "file", "type": "string", "required": True}, {"name": "page", "type": "integer"}]  # noqa: RUF012
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        file, page = find_file(run, arguments["file"]), int(arguments.get("page", 1))
        document = await run.files.document(file.document)
        if not document.page_sizes:
            raise ToolError(f"{file.label} is not a PDF or a picture, so only its text can be read.")
        if not 1 <= page <= len(document.page_sizes):
            raise ToolError(f"Give a page from 1 to {len(document.page_sizes)}.")
        picture = replace(await run.files.picture(document, page - 1), label=f"{file.label}, p. {page}")
        # With one of its passages, what the model reads off the page can be cited.
        chunks = [it for it in document.chunks if it.section == page - 1 and it.tokens + picture.tokens < run.budget]
        passages = run.number(document.passage(it, file.label) for it in chunks[:1])
        return ToolResult(f"This is page {page} of {file.label}.", passages=passages, blocks=(picture,))


class ZoomIn(BaseTool):
    name = "image_zoom_in"
    aliases = ("image_zoom_in_tool",)
    description = resources.prompt("image_zoom_in")
    parameters = [  # noqa: RUF012
        {
            "name": "bbox_2d",
            "type": "array",
            "items": {"type": "number"},
            "minItems": 4,
            "maxItems": 4,
            "description": "[x1, y1, x2, y2], from 0 to 1000 across and down the image",
            "required": True,
        },
        {"name": "label", "type": "string", "description": "What is in the box"},
        {"name": "img_idx", "type": "number", "description": "The image's number, from 0", "required": True},
    ]
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        from agent.documents.pictures import cropped  # Pillow, which most turns can do without

        pictures, index = numbered_pictures(run.history), arguments["img_idx"]
        if index not in range(len(pictures)):
            raise ToolError(f"Give an img_idx from 0 to {len(pictures) - 1}." if pictures else "There is no image yet.")
        whole = pictures[int(index)]
        region = region_in(whole.region, arguments["bbox_2d"])
        try:
            if whole.section is None:
                part = await asyncio.to_thread(cropped, whole.original or whole.data, region)
            else:
                part = await run.files.picture(await run.files.document(whole.document), whole.section, region)
        except DocumentError as error:
            raise ToolError(f"That image cannot be opened. {error}") from None
        label = one_line(well_formed(arguments.get("label", "")), 80)
        return ToolResult(f"This is that part of image {index:.0f}.", blocks=(replace(part, label=label),))


def region_in(shown: Region, bbox: Sequence[float]) -> Region:
    """A box on a picture, as a region of the page of which that picture shows a part."""
    x1, y1, x2, y2 = box = [min(max(it, 0), _GRID) / _GRID for it in bbox]
    if x1 == x2 or y1 == y2 or any(map(math.isnan, box)):
        raise ToolError(f"The box is empty. Give [x1, y1, x2, y2], each from 0 to {_GRID}.")

    def within(start: float, end: float, shares: Sequence[float]) -> tuple[float, float]:
        first, last = (start + (end - start) * share for share in sorted(shares))
        first = min(first, 1 - _SMALLEST_SHARE)
        return first, min(max(last, first + _SMALLEST_SHARE), 1)

    left, right = within(*shown[::2], (x1, x2))
    top, bottom = within(*shown[1::2], (y1, y2))
    return left, top, right, bottom


async def fit_pictures(tool: str, blocks: Sequence[Block], run: Run) -> tuple[Block, ...]:
    """The person is shown them all. The model gets the first, and as many more as a result has room for."""
    from agent.documents.pictures import suited

    fitted: list[Block] = []
    room, sent, unsent = run.budget, 0, 0
    for block in blocks:
        if isinstance(block, Picture):
            if sent < MOST_PICTURES and not block.tokens:
                block = await asyncio.to_thread(suited, block)
            if block.data and sent and (block.tokens > room or sent == MOST_PICTURES):
                block, unsent = replace(block, data=b"", original=block.original or block.data), unsent + 1
            elif block.data:
                room, sent = room - block.tokens, sent + 1
        fitted.append(block)
    if unsent and run.consultant and (await run.consultant.limits()).sees:
        run.notify(f"The model had room for {sent} of the {sent + unsent} pictures from {tool}.")
    return tuple(fitted)
