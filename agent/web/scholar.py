"""The providers of scholarly search."""

import asyncio
import html
import re
from itertools import zip_longest
from typing import Any
from urllib.parse import quote

import msgspec
from lxml import etree

from agent.text import some
from agent.web.addresses import WebError
from agent.web.fetch import call
from agent.web.search import MOST_HITS, Hit, Provider, ask_serper, hit, own_providers
from agent.web.services import Pace, objects, require_success
from agent.workspace import App

CROSSREF = "https://api.crossref.org/works"
ARXIV = "https://export.arxiv.org/api/query"
CROSSREF_PACE, ARXIV_PACE = Pace(1), Pace(3)
_NAMESPACES = {"a": "http://www.w3.org/2005/Atom", "x": "http://arxiv.org/schemas/atom"}
_TAG = re.compile(r"</?[a-z][^<>]*>")


class PartlyAnsweredError(WebError):
    """One of two catalogues failed. The other's `hits` stand."""

    def __init__(self, problem: str, hits: list[Hit]) -> None:
        super().__init__(problem)
        self.hits = hits


class _Work(msgspec.Struct, rename="kebab"):
    doi: str = msgspec.field(default="", name="DOI")
    title: list[str] = []
    container_title: list[str] = []
    author: list[dict[str, Any]] = []
    issued: dict[str, list[list[int | None]]] = {}
    is_referenced_by_count: int | None = None
    abstract: str = ""
    link: list[dict[str, Any]] = []


async def scholar_providers(app: App) -> list[Provider]:
    keyless = [Provider("Crossref and arXiv", f"{CROSSREF} {ARXIV}", _catalogues)] * app.settings.keyless_search
    return await own_providers(app, _serper) + keyless


def _facts(venue: object, year: object, citations: object, pdf: object, authors: object = None) -> dict[str, object]:
    return {"Authors": authors, "Publication": venue, "Year": year, "Cited by": citations, "PDF": pdf}


async def _serper(key: str, query: str) -> list[Hit]:
    return [
        hit(
            it.get("title"),
            it.get("link") or it.get("pdfUrl"),
            it.get("snippet"),
            _facts(it.get("publicationInfo"), it.get("year"), it.get("citedBy"), it.get("pdfUrl")),
        )
        for it in objects((await ask_serper(key, "scholar", {"q": query})).get("organic"))[:MOST_HITS]
    ]


async def _catalogues(query: str) -> list[Hit]:
    """The best of each take turns. A paper that both have is listed once, with what each knows."""
    answers = await asyncio.gather(_crossref(query), _arxiv(query), return_exceptions=True)
    papers: dict[str, Hit] = {}
    for pair in zip_longest(*(it for it in answers if isinstance(it, list))):
        for paper in filter(None, pair):
            known = papers.setdefault(key := re.sub(r"\W", "", paper.title.casefold()), paper)
            first, second = (paper, known) if "Cited by" in paper.facts.keys() - known.facts else (known, paper)
            papers[key] = first._replace(snippet=first.snippet or second.snippet, facts=second.facts | first.facts)
    hits = list(papers.values())[:MOST_HITS]
    errors = [it for it in answers if isinstance(it, BaseException)]
    if bug := next((it for it in errors if not isinstance(it, WebError)), None):
        raise bug
    if problem := " ".join(map(str, errors)):
        raise PartlyAnsweredError(problem, hits) if hits else WebError(problem)
    return hits


async def _crossref(query: str) -> list[Hit]:
    async with CROSSREF_PACE.turn():
        reply = await call(CROSSREF, params={"query.bibliographic": query, "rows": str(MOST_HITS)})
    require_success("Crossref", reply)
    return await asyncio.to_thread(read_crossref, reply.data)


def read_crossref(data: bytes) -> list[Hit]:
    def plain(markup: str) -> str:
        return html.unescape(_TAG.sub("", markup.replace("><", "> <")))

    try:
        works = msgspec.convert(msgspec.json.decode(data)["message"]["items"], list[_Work])
    except (ValueError, msgspec.DecodeError, LookupError, TypeError):
        raise WebError("Crossref sent a reply that Quire cannot read.") from None
    hits = []
    for work in (it for it in works if it.title and it.doi):
        year = next((date[0] for date in work.issued.get("date-parts", ()) if date), None)
        pdf = next((it.get("URL") for it in work.link if it.get("content-type") == "application/pdf"), None)
        authors = some((f"{it.get('given', '')} {it.get('family') or it.get('name', '')}" for it in work.author), 3)
        facts = _facts(plain("".join(work.container_title[:1])), year, work.is_referenced_by_count, pdf, authors)
        hits.append(hit(plain(work.title[0]), f"https://doi.org/{quote(work.doi)}", plain(work.abstract), facts))
    return hits


async def _arxiv(query: str) -> list[Hit]:
    # Brackets, quotes and colons would be read as arXiv's own syntax.
    words = " ".join(f"all:{word}" for word in re.findall(r"\w+", query.lower()))
    if not words:
        return []
    async with ARXIV_PACE.turn():
        reply = await call(ARXIV, params={"search_query": words, "max_results": str(MOST_HITS)})
    require_success("arXiv", reply)
    return await asyncio.to_thread(read_arxiv, reply.data)


def read_arxiv(data: bytes) -> list[Hit]:
    try:
        feed: Any = etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        feed = None
    if feed is None or not feed.xpath("/a:feed[not(a:entry[contains(a:id, '/api/errors')])]", namespaces=_NAMESPACES):
        raise WebError("arXiv could not answer that query.")
    hits = []
    for entry in feed.iterfind("a:entry", _NAMESPACES):
        paths = "a:title", "a:id", "a:summary", "a:published", "x:journal_ref", "a:link[@title='pdf']/@href"
        title, url, summary, date, venue, pdf = (entry.xpath(f"string({it})", namespaces=_NAMESPACES) for it in paths)
        authors = some(entry.xpath("a:author/a:name/text()", namespaces=_NAMESPACES), 3)
        hits.append(hit(title, url, summary, _facts(venue or "arXiv", date[:4], None, pdf, authors)))
    return hits
