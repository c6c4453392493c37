"""The providers of web search."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from lxml import etree

from agent.text import one_line, well_formed, without_login
from agent.web.addresses import WebError, parse, spelling
from agent.web.fetch import call
from agent.web.services import json_of, key_of, objects, require_success
from agent.workspace import App

SERPER = "https://google.serper.dev"
DUCKDUCKGO = "https://html.duckduckgo.com/html/"
MOST_HITS = 10
_HAN = re.compile("[\u4e00-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_VIETNAMESE = re.compile("[ăđơư\u1ea0-\u1ef9]", re.IGNORECASE)


class Hit(NamedTuple):
    title: str
    url: str
    snippet: str
    facts: dict[str, str]
    """Such as the date, by their captions."""


_Finder = Callable[[str, str], Awaitable[list[Hit]]]
"""It is given the service's key or address, and a query."""


class Provider(NamedTuple):
    name: str
    address: str
    """Where a query goes."""
    find: Callable[[str], Awaitable[list[Hit]]]
    """Raises `WebError` where it could not look. Nothing found is an empty list."""


class Locale(NamedTuple):
    serper: dict[str, str]
    searxng: str
    duckduckgo: str


def locale_of(query: str) -> Locale:
    if _HAN.search(query) and not _KANA.search(query):
        return Locale({"gl": "cn", "hl": "zh-cn", "location": "China"}, "zh-CN", "cn-zh")
    if _VIETNAMESE.search(query):
        return Locale({"gl": "vn", "hl": "vi", "location": "Vietnam"}, "vi", "vn-vi")
    return Locale({"gl": "us", "hl": "en", "location": "United States"}, "auto", "wt-wt")


def searxng_address(app: App) -> str:
    """Or "" if there is none. It may have been given with its `/search`."""
    address = (app.settings.searxng_url or os.environ.get("SEARXNG_URL", "")).strip()
    return address and str(parse(address).copy_with(query=None)).rstrip("/").removesuffix("/search")


async def own_providers(app: App, serper: _Finder, searxng: _Finder | None = None) -> list[Provider]:
    """Those that the user has set up, in the order to try them."""
    providers = []
    if key := await key_of(app, "Serper"):
        providers.append(Provider("Serper", SERPER, partial(serper, key)))
    if searxng and (address := searxng_address(app)):
        providers.append(Provider("SearXNG", without_login(address), partial(searxng, address)))
    return providers


async def web_providers(app: App) -> list[Provider]:
    keyless = [Provider("DuckDuckGo", DUCKDUCKGO, _duckduckgo)] * app.settings.keyless_search
    return await own_providers(app, _serper, _searxng) + keyless


def hit(title: object, url: object, snippet: object, facts: dict[str, object]) -> Hit:
    """Of whatever a service sent."""

    def line(value: object, limit: int) -> str:
        return one_line(well_formed(str(value)), limit) if isinstance(value, str | int) else ""

    address = spelling(url) if isinstance(url, str) and "://" in url else ""
    known = {caption: text for caption, value in facts.items() if (text := line(value, 500))}
    return Hit(line(title, 200) or address, address, line(snippet, 400), known)


async def ask_serper(key: str, route: str, body: dict[str, str]) -> dict[str, Any]:
    return json_of("Serper", await call(f"{SERPER}/{route}", json=body, headers={"X-API-KEY": key}))


async def ask_searxng(address: str, query: str, **more: str) -> list[dict[str, Any]]:
    params = {"q": query, "format": "json", "language": locale_of(query).searxng, **more}
    reply = await call(f"{address}/search", params=params)
    if reply.status == 403:
        raise WebError("SearXNG does not give JSON. Its owner should add json to search.formats in settings.yml.")
    answer = json_of("SearXNG", reply)
    if not answer.get("results") and (failed := answer.get("unresponsive_engines")):
        reasons = one_line(re.sub(r"[\[\]']", "", str(failed)), 200)
        raise WebError(f"The engines behind SearXNG did not answer: {reasons}.")
    return objects(answer.get("results"))


async def _serper(key: str, query: str) -> list[Hit]:
    answer = await ask_serper(key, "search", {"q": query, **locale_of(query).serper})
    return _linked(
        hit(
            it.get("title"),
            it.get("link"),
            it.get("snippet"),
            {"Date published": it.get("date"), "Source": it.get("source")},
        )
        for it in objects(answer.get("organic"))
    )


async def _searxng(address: str, query: str) -> list[Hit]:
    return _linked(
        hit(
            it.get("title"),
            it.get("url"),
            it.get("content"),
            {"Date published": str(it.get("publishedDate") or "")[:10]},
        )
        for it in await ask_searxng(address, query)
    )


async def _duckduckgo(query: str) -> list[Hit]:
    reply = await call(DUCKDUCKGO, params={"q": query, "kl": locale_of(query).duckduckgo})
    # It has no status for a rate limit, and shows a puzzle instead.
    is_limited = reply.status in (202, 403) or b'class="anomaly-modal' in reply.data
    require_success("DuckDuckGo", reply._replace(status=429) if is_limited else reply)
    return await asyncio.to_thread(read_duckduckgo, reply.data)


def read_duckduckgo(html: bytes) -> list[Hit]:
    page: Any = etree.HTML(html + b"<p>", etree.HTMLParser(encoding="utf-8"))
    hits = []
    for link in page.xpath("//a[contains(@class, 'result__a')][@href]") if page is not None else ():
        if link.xpath("ancestor::*[contains(@class, 'result--ad')]"):
            continue
        address = link.get("href")
        if "uddg=" in address and (outer := spelling(re.sub("^//", "https://", address))):
            address = parse_qs(urlsplit(outer).query).get("uddg", [""])[0]
        snippet = link.xpath("string(ancestor::div[1]//*[contains(@class, 'result__snippet')])")
        hits.append(hit(link.xpath("string()"), address, snippet, {}))
    if not hits and b"no-results" not in html:
        raise WebError("DuckDuckGo sent a page that Quire cannot read. Set up Serper or SearXNG.")
    return _linked(hits)


def _linked(hits: Iterable[Hit]) -> list[Hit]:
    return [it for it in hits if it.url][:MOST_HITS]
