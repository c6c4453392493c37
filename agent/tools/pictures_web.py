"""The tools with which a model finds pictures on the web, and has them made."""

import asyncio
from collections.abc import Sequence

from msgspec.structs import replace

import resources
from agent.errors import ModelError, ToolError
from agent.messages import Picture, ToolCall, ToolResult
from agent.models.base import Json
from agent.models.endpoint import Endpoint
from agent.run import Run
from agent.text import counted, one_line, well_formed
from agent.tools.base import BaseTool
from agent.tools.web_consent import DENIED, may_send, note_links
from agent.web.addresses import WebError
from agent.web.images import IMAGE, image_providers, preview
from agent.web.images_made import ImageMaker
from agent.web.search import Hit

_SHOWN = 4
_MADE_UNASKED = 4


class ImageSearch(BaseTool):
    name = "image_search"
    description = resources.prompt("image_search")
    parameters = [{"name": "query", "type": "string", "required": True}]  # noqa: RUF012
    risk = "none"  # it asks for each provider, as it comes to it

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        if not (query := one_line(well_formed(arguments["query"]), 400)):
            raise ToolError("Give words to search for.")
        problems = []
        for provider in await image_providers(run.workspace.app):
            if not await may_send(run, self.name, provider.name, provider.address, {"query": query}):
                return DENIED
            try:
                return await _found(query, (await provider.find(query))[:_SHOWN], run)
            except WebError as error:
                problems.append(str(error))
                run.notify_once(str(error))
        raise ToolError(
            " ".join(problems) or "This takes Serper or SearXNG. The user can set one up under Tools > Web."
        )


class ImageGen(BaseTool):
    name = "image_gen"
    description = resources.prompt("image_gen")
    parameters = [{"name": "prompt", "type": "string", "required": True}]  # noqa: RUF012
    risk = "none"

    def needs_approval(self, arguments: Json, run: Run) -> bool:
        """A model must not run up a bill by itself, least of all by trying again."""
        turn = run.history[run.history.index(run.question) :]
        calls = {call.id for message in turn for call in message.all(ToolCall) if call.name == self.name}
        results = (it for message in turn for it in message.all(ToolResult) if it.call_id in calls)
        return len(calls) > _MADE_UNASKED or any(it.outcome == "failed" for it in results)

    async def approval_note(self, arguments: Json, run: Run) -> str:
        return "The model has asked for pictures already for this question, and each try may be billed."

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        app, prompt = run.workspace.app, well_formed(arguments["prompt"]).strip()
        if not (service := app.settings.image_service):
            raise ToolError("No service for making pictures is set up. The user can choose one under Tools > Pictures.")
        if not prompt:
            raise ToolError("Describe the picture.")
        endpoint = Endpoint(service.url)
        if not await may_send(run, self.name, endpoint.authority, endpoint.url, {"prompt": prompt}):
            return DENIED
        try:
            made = await ImageMaker(service, await app.keys.get(endpoint)).make(prompt)
        except (WebError, ModelError) as error:
            run.notify(f"No picture came. {error}")
            raise ToolError(f"{error} Do not try again unless the user asks: each try may be billed.") from None
        pictures = tuple(Picture(it, label=one_line(prompt, 80)) for it in made)
        return ToolResult(
            f"The user sees {counted(len(made), 'picture')}, and can save it. Write no link.", blocks=pictures
        )


async def _found(query: str, hits: Sequence[Hit], run: Run) -> ToolResult:
    if not hits:
        return ToolResult(f"No pictures found for '{query}'. Try a more general query.")
    previews = await asyncio.gather(*map(preview, hits))
    await note_links(run, [hit.url for hit in hits])
    entries, pictures = [], []
    for n, (hit, picture) in enumerate(zip(hits, previews, strict=True), 1):
        image = f"Image: {hit.facts[IMAGE]}" + " (it could not be downloaded)" * (not picture)
        entries.append("\n".join(filter(None, [f"{n}. {hit.title}", hit.url and f"Page: {hit.url}", image])))
        pictures += [replace(picture, label=f"result {n}: {hit.title}")] if picture else []
    return ToolResult("\n\n".join(entries), blocks=tuple(pictures))
