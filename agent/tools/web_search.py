"""The tools with which a model searches the web. What they find cannot be cited until it is opened."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

import resources
from agent.errors import ToolError
from agent.messages import ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.text import counted, one_line, well_formed
from agent.tokens import fits
from agent.tools.base import BaseTool
from agent.tools.web_consent import DENIED, may_send, note_links
from agent.web.addresses import WebError
from agent.web.scholar import PartlyAnsweredError, scholar_providers
from agent.web.search import Hit, Provider, web_providers

BETWEEN = "\n=======\n"
SEVERAL = {"type": ["array", "string"], "items": {"type": "string"}, "required": True}
_MOST_AT_ONCE = 10
_LONGEST_QUERY = 400


def several(given: str | list[str], noun: str) -> list[str]:
    items = list(dict.fromkeys(filter(None, map(str.strip, [given] if isinstance(given, str) else given))))
    if not 0 < len(items) <= _MOST_AT_ONCE:
        raise ToolError(f"Give from 1 to {_MOST_AT_ONCE} {noun} at once.")
    return [well_formed(it) for it in items]


@dataclass
class _Query:
    text: str
    hits: list[Hit] | None = None
    """None until a provider has answered."""
    problems: list[str] = field(default_factory=list)


class Search(BaseTool):
    name = "search"
    aliases: tuple[str, ...] = ("web_search",)
    description = resources.prompt("search")
    parameters = [{"name": "query", **SEVERAL}]  # noqa: RUF012
    risk = "none"  # it asks for each provider, as it comes to it
    heading = "Web Results"

    async def providers(self, run: Run) -> list[Provider]:
        return await web_providers(run.workspace.app)

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        queries = [_Query(one_line(it, _LONGEST_QUERY)) for it in several(arguments["query"], "queries")]
        if not (providers := await self.providers(run)):
            raise ToolError("No search provider is set up. The user can choose one under Tools > Web.")
        for provider in providers:
            if not (waiting := [it for it in queries if it.hits is None]):
                break
            if not await may_send(
                run, self.name, provider.name, provider.address, {"query": [it.text for it in waiting]}
            ):
                if provider is providers[0]:
                    return DENIED
                break
            await asyncio.gather(*(_ask(provider, it) for it in waiting))

        for problem in (problem for it in queries for problem in it.problems):
            run.notify_once(problem)
        hits = [hit for it in queries for hit in it.hits or ()]
        await note_links(run, [url for hit in hits for url in (hit.url, hit.facts.get("PDF", ""))])
        share = min(run.budget, run.patience or run.budget) // len(queries) - len(BETWEEN)
        text = await asyncio.to_thread(lambda: BETWEEN.join(self._fitted(it, share) for it in queries))
        return ToolResult(text, "failed" if all(it.hits is None for it in queries) else "ok")

    def _fitted(self, query: _Query, tokens: int) -> str:
        """The last hits give way, so that every query keeps its best."""
        if query.hits is None:
            return f"The search for '{query.text}' could not be made. {' '.join(query.problems)}"
        if not query.hits:
            return f"No results found for '{query.text}'. Try a more general query."
        hits = list(query.hits)
        while not fits(text := self._listed(query.text, hits), tokens) and len(hits) > 1:
            hits.pop()
        return text if fits(text, tokens) else self._listed(query.text, [hits[0]._replace(snippet="")])

    def _listed(self, query: str, hits: Sequence[Hit]) -> str:
        entries = []
        for n, hit in enumerate(hits, 1):
            title = hit.title.replace("[", "(").replace("]", ")")
            facts = (f"{caption}: {fact}" for caption, fact in hit.facts.items())
            lines = (f"{n}. [{title}]({hit.url})" if hit.url else f"{n}. {title}", *facts, hit.snippet)
            entries.append("\n".join(filter(None, lines)))
        count = f"A search for '{query}' found {counted(len(hits), 'result')}:"
        return f"{count}\n\n## {self.heading}\n" + "\n\n".join(entries)


class WebSearch(Search):
    """For `function_list=["web_search"]`."""

    name = "web_search"
    aliases = ()


class GoogleScholar(Search):
    name = "google_scholar"
    aliases = ()
    description = resources.prompt("google_scholar")
    heading = "Scholar Results"

    async def providers(self, run: Run) -> list[Provider]:
        return await scholar_providers(run.workspace.app)


async def _ask(provider: Provider, query: _Query) -> None:
    try:
        query.hits = await provider.find(query.text)
    except WebError as error:
        query.hits = error.hits if isinstance(error, PartlyAnsweredError) else None
        query.problems.append(str(error))
