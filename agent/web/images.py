"""Finding pictures on the web, and downloading them."""

import asyncio

from msgspec.structs import replace

from agent.messages import Picture
from agent.web.addresses import WebError, spelling
from agent.web.fetch import fetch
from agent.web.search import Hit, Provider, ask_searxng, ask_serper, hit, locale_of, own_providers
from agent.web.services import objects
from agent.workspace import App

IMAGE, THUMBNAIL = "Image", "Thumbnail"
"""The captions of a hit's facts. Its own address is that of the page around the picture."""
_MOST_BYTES = 10_000_000
_SECONDS = 8
_TOKENS = 300


async def image_providers(app: App) -> list[Provider]:
    return await own_providers(app, _serper, _searxng)


async def preview(found: Hit) -> Picture | None:
    """A small copy. Many sites refuse to give the picture itself, and then its thumbnail serves."""
    from agent.documents.pictures import suited

    for address in filter(None, map(found.facts.get, (IMAGE, THUMBNAIL))):
        try:
            fetched = await fetch(address, most_bytes=_MOST_BYTES, seconds=_SECONDS)
        except WebError:
            continue
        if (picture := await asyncio.to_thread(suited, Picture(fetched.data), _TOKENS)).data:
            return replace(picture, original=b"")
    return None


async def _serper(key: str, query: str) -> list[Hit]:
    answer = await ask_serper(key, "images", {"q": query, **locale_of(query).serper})
    return hits_in(objects(answer.get("images")), "link", "imageUrl", "thumbnailUrl")


async def _searxng(address: str, query: str) -> list[Hit]:
    return hits_in(await ask_searxng(address, query, categories="images"), "url", "img_src", "thumbnail_src")


def hits_in(results: list[dict[str, object]], page: str, image: str, thumbnail: str) -> list[Hit]:
    """Given the names of a provider's fields."""
    hits: dict[str, Hit] = {}
    for result in results:
        if address := _address(result.get(image)):
            facts = {IMAGE: address, THUMBNAIL: _address(result.get(thumbnail))}
            hits.setdefault(address, hit(result.get("title"), result.get(page), "", {})._replace(facts=facts))
    return list(hits.values())


def _address(given: object) -> str:
    if not isinstance(given, str) or "//" not in given:
        return ""
    return spelling(f"https:{given}" if given.startswith("//") else given)
