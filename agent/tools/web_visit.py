"""The tools with which a model opens pages. Each is saved, so that a citation opens what the model read."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import resources
from agent.documents.citations.sentences import Candidates
from agent.documents.document import Document
from agent.errors import ModelError, QuireError
from agent.messages import Passage, ToolResult
from agent.models.base import Json
from agent.models.chat_model import ChatModel
from agent.run import Consultant, Run
from agent.text import one_line
from agent.tokens import count_tokens, fits
from agent.tools.base import BaseTool
from agent.tools.web_consent import DENIED, may_open, may_send, note_links, sources_of
from agent.tools.web_privacy import holds_private_text, mark_private
from agent.tools.web_search import BETWEEN, SEVERAL, several
from agent.web.addresses import WebError, parse, spelling, written_in
from agent.web.article import Link
from agent.web.digest import Digest, best_parts, summarise
from agent.web.guard import refuse_if_plainly_private
from agent.web.pages import Page, download, warm_up

DEADLINE = 90.0
"""Seconds for all the pages of a call, summaries included."""
_MOST_LINKS = 6
_LINKS_SHARE = 0.15
_HEAD_TOKENS = 50


@dataclass
class _Visit:
    """Filled in as the work goes on, so that what has arrived is there when the deadline passes."""

    url: str
    typed: bool = False
    composed: bool = False
    problem: str = ""
    page: Page | None = None
    links: list[Link] = field(default_factory=list)
    digest: Digest | None = None
    whole: bool = False


class Visit(BaseTool):
    name = "visit"
    description = resources.prompt("visit")
    parameters = [{"name": "url", **SEVERAL}, {"name": "goal", "type": "string"}]  # noqa: RUF012
    risk = "none"  # it asks for each site whose address the model composed
    most_tokens = 4_000
    """Of one page."""
    as_plain_text = False

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        visits = await self._cleared(run, several(arguments["url"], "addresses"))
        wanted = [it for it in visits if not it.problem]
        goal = one_line(arguments.get("goal") or run.question.text, 1_000)
        tokens = min(min(run.budget, run.patience or run.budget) // max(len(wanted), 1), self.most_tokens)
        model = None if self.as_plain_text else await _summariser(run)
        slots: asyncio.Semaphore | None = None

        async def work(visit: _Visit) -> None:
            nonlocal slots
            try:
                document, label, room = await _open(run, visit, goal, tokens, fill=self.as_plain_text)
                if model and not visit.whole and await _may_summarise(run, model, self.name, visit.url, goal):
                    at_once = (await model.limits()).together
                    slots = slots or asyncio.Semaphore(at_once)
                    async with slots:
                        visit.digest = await summarise(run, model, label, document, goal, room) or visit.digest
            except ModelError as error:
                run.notify_once(f"Pages were not summarised, so the model got their best passages. {error}")
            except QuireError as error:
                visit.problem = str(error)

        with suppress(TimeoutError):
            async with asyncio.timeout(DEADLINE), asyncio.TaskGroup() as together:
                together.create_task(warm_up(run.workspace.app, len(wanted)))
                for visit in wanted:
                    together.create_task(work(visit))
        result = _result(run, visits)
        written = await asyncio.to_thread(written_in, "\n".join(it.text for it in result.passages))
        listed = [link.url for it in visits for link in it.links] + [it.page.url for it in visits if it.page]
        await note_links(run, [*listed, *written])
        return result

    async def _cleared(self, run: Run, urls: Sequence[str]) -> list[_Visit]:
        """Nothing is sent here, not even a name to be looked up."""
        typed, seen = await sources_of(run)
        visits: dict[str, _Visit] = {}
        composed: defaultdict[bytes, list[_Visit]] = defaultdict(list)
        for written in urls:
            visit = _Visit(one_line(written, 200))
            try:
                url = parse(written)
                visit = _Visit(str(url), str(url) in typed, str(url) not in typed and str(url) not in seen)
                if not visit.typed:
                    refuse_if_plainly_private(url)
                if visit.composed and visit.url not in visits:
                    composed[url.netloc].append(visit)
            except WebError as error:
                visit.problem = str(error)
            visits.setdefault(visit.url, visit)
        for of_site in composed.values():
            if not await may_open(run, self.name, [it.url for it in of_site]):
                for visit in of_site:
                    visit.problem = DENIED.text
        return list(visits.values())


class WebExtractor(Visit):
    name = "web_extractor"
    description = resources.prompt("web_extractor")
    parameters = [{"name": "url", **SEVERAL}]  # noqa: RUF012
    most_tokens = 24_000
    as_plain_text = True


async def _may_summarise(run: Run, model: Consultant, tool: str, url: str, goal: str) -> bool:
    """A summary model on a remote host that the chat does not use yet needs approval, as a search provider does."""
    if model is run.consultant or not isinstance(llm := model.llm, ChatModel):
        return True
    if llm.endpoint.is_local:
        await llm.probe_remote_host()
    host = llm.remote_host if llm.endpoint.is_local else llm.endpoint.authority
    if not host or host in run.workspace.options.allowed_hosts:
        return True
    return await may_send(run, tool, host, host, {"url": url, "goal": goal})


async def _summariser(run: Run) -> Consultant | None:
    """A slow model would read the page only to read its own summary next."""
    if run.summariser or not run.consultant:
        return run.summariser
    return None if (await run.consultant.limits()).patience else run.consultant


async def _open(run: Run, visit: _Visit, goal: str, tokens: int, *, fill: bool) -> tuple[Document, str, int]:
    """Returns the page, its label, and the tokens that are left for its text."""
    # Leave to carry private text to one site is not leave to tell Jina too.
    second_route = not (visit.composed and await holds_private_text(run))
    # The model is not told the password that the user typed in a link.
    logins = run.workspace.logins if visit.typed else {}
    url = next((given for bare, given in logins.items() if spelling(bare) == visit.url), visit.url)
    async with download(run.workspace.app, url, typed=visit.typed, second_route=second_route) as page:
        if page.private:
            await mark_private(run)
        document = await run.files.adopt(page.path)
    if not document.chunks:
        raise WebError("No text could be read in it.")

    def cut() -> tuple[list[Link], Digest, int]:
        links = _best_links(page.links, goal, int(tokens * _LINKS_SHARE))
        room = tokens - _HEAD_TOKENS - count_tokens(page.label + _link_list(links))
        return links, Digest(best_parts(page.label, document, goal, room, fill=fill)), room

    links, digest, room = await asyncio.to_thread(cut)
    visit.page, visit.links, visit.digest = page, links, digest
    visit.whole = sum(len(it.text) for it in digest.passages) == sum(it.end - it.start for it in document.chunks)
    return document, page.label, room


def _best_links(links: Sequence[Link], goal: str, tokens: int) -> list[Link]:
    scores = Candidates([it.text for it in links]).likeness(goal)
    best = [link for score, link in sorted(zip(scores, links, strict=True), key=lambda it: -it[0]) if score]
    best = (best if len(links) > _MOST_LINKS else list(dict.fromkeys([*best, *links])))[:_MOST_LINKS]
    while best and not fits(_link_list(best), tokens):
        best.pop()
    return best


def _link_list(links: Sequence[Link]) -> str:
    return "".join(["\n\nLinks:" * bool(links), *(f"\n- {it.text}: {it.url}" for it in links)])


def _result(run: Run, visits: Sequence[_Visit]) -> ToolResult:
    if all(it.problem == DENIED.text for it in visits):
        return DENIED
    reports, passages = [], dict[int, Passage]()
    for visit in visits:
        if not (visit.page and visit.digest):
            reports.append(f"{visit.url} could not be read. {visit.problem or 'It did not arrive in time.'}")
            continue
        numbered = run.number(visit.digest.passages)
        passages |= {it.n: it for it in numbered}
        marks = " ".join(f"[{it.n}]" for it in numbered) or "There was no room. Visit fewer pages at once."
        extent = "all of it" if visit.whole else "too long to give whole, so only its best parts"
        summary = visit.digest.summary and f"\n\nSummary:\n{visit.digest.summary}"
        reports.append(f"{visit.page.label}, {extent}:\n\nEvidence in page:\n{marks}{summary}{_link_list(visit.links)}")
    return ToolResult(
        BETWEEN.join(reports), "ok" if any(it.page for it in visits) else "failed", tuple(passages.values())
    )
