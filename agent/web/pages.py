"""Turns an address into a file that Quire's own readers take."""

import asyncio
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from agent.documents.readers import READERS
from agent.errors import DocumentError
from agent.files import make_scratch
from agent.text import one_line, well_formed
from agent.web import article, jina
from agent.web.addresses import WebError, parse
from agent.web.article import Article, Link
from agent.web.fetch import Fetched, UnreachableError, fetch
from agent.workspace import App

_LARGEST_HTML = 10_000_000
_THIN = 200  # characters; a page with scripts and less text than this is probably drawn by them
_VAGUE_TYPES = ("", "text/plain", "application/octet-stream", "binary/octet-stream", "application/zip")
_OPENS_AS_HTML = re.compile(rb"\s*<(!doctype html|html|head|body)", re.IGNORECASE)
_SUFFIXES = {
    "text/plain": ".txt",
    "text/csv": ".csv",
    "text/markdown": ".md",
    "text/xml": ".xml",
    "application/xml": ".xml",
    "application/json": ".json",
    "application/pdf": ".pdf",
    "application/rtf": ".rtf",
    "application/msword": ".doc",
    "application/epub+zip": ".epub",
    "application/vnd.ms-excel": ".xls",
    "application/vnd.oasis.opendocument.text": ".odt",
    "application/vnd.oasis.opendocument.spreadsheet": ".ods",
    "application/vnd.oasis.opendocument.presentation": ".odp",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
}
"""`mimetypes` would give other answers on each system."""


class Page(NamedTuple):
    path: Path
    url: str
    """After redirects."""
    title: str
    links: tuple[Link, ...]
    private: bool

    @property
    def label(self) -> str:
        """What a citation calls it. `address_in` reads it back."""
        name = self.title or unquote(PurePosixPath(urlsplit(self.url).path).name) or urlsplit(self.url).netloc
        return f"{one_line(name, 80)} ({self.url})"


async def warm_up(app: App, pages: int) -> None:
    """Start the readers while pages are on their way."""
    readers = app.store.parser.readers
    with suppress(DocumentError):  # reading a page will report it
        await asyncio.gather(*(readers.run(article.warm_up) for _ in range(min(pages, readers.size))))


@asynccontextmanager
async def download(app: App, url: str, *, typed: bool, second_route: bool = True) -> AsyncIterator[Page]:
    """The file lasts as long as the block. With `second_route`, Jina Reader may be told the address."""
    fetched, content = await _get(app, url, typed, second_route and await jina.is_on(app))
    folder = await asyncio.to_thread(make_scratch)
    try:
        if isinstance(content, Article):
            page = Page(folder / "page.md", fetched.url, content.title, content.links, fetched.private)
            await asyncio.to_thread(page.path.write_bytes, well_formed(content.text).encode("utf-8-sig"))
        else:
            page = Page(folder / f"page{content}", fetched.url, "", (), fetched.private)
            await asyncio.to_thread(page.path.write_bytes, fetched.data)
        yield page
    finally:
        await asyncio.shield(asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True))


async def _get(app: App, url: str, typed: bool, use_jina: bool) -> tuple[Fetched, Article | str]:
    """An article, or else the suffix of the file that was fetched."""
    use_jina = use_jina and not parse(url).userinfo
    try:
        fetched = await fetch(url, typed=typed)
    except UnreachableError as error:
        if not use_jina:
            raise
        try:
            return Fetched(b"", str(parse(url)), ""), await jina.read(app, url)
        except WebError as second:
            raise WebError(f"{error} {second}") from None

    suffix = suffix_of(fetched)
    if READERS[suffix] != "html":
        return fetched, suffix
    if len(fetched.data) > _LARGEST_HTML:
        raise WebError(f"The page is larger than {_LARGEST_HTML // 10**6} MB. Save it, and attach the file.")
    found = await app.store.parser.readers.run(article.extract, fetched.data, fetched.charset, fetched.url)
    if use_jina and not fetched.private and len(found.text) < _THIN and b"<script" in fetched.data:
        try:
            found = await jina.read(app, url)
        except WebError:
            if not found.text:
                raise
    if not found.text:
        raise WebError("The page has no text. If scripts draw it, Jina Reader can help: see Tools > Web.")
    return fetched, found


def suffix_of(fetched: Fetched) -> str:
    """By what the server calls it, and where that is vague, by its name."""
    named = PurePosixPath(urlsplit(fetched.url).path).suffix.lower()
    kind = fetched.media_type
    if fetched.data.startswith(b"%PDF-"):
        suffix = ".pdf"
    elif "html" in kind or (kind in _VAGUE_TYPES and kind != "text/plain" and _OPENS_AS_HTML.match(fetched.data)):
        suffix = ".html"
    elif kind in _VAGUE_TYPES and named in READERS:
        suffix = named
    else:
        guesses = (_SUFFIXES.get(kind), "." + re.split("[/+]", kind)[-1], named)  # as in image/png and atom+xml
        suffix = next((it for it in guesses if it in READERS), None) or (".txt" if kind.startswith("text/") else "")
    if READERS.get(suffix, "recording") == "recording":
        raise WebError(f"It is not a page or a document, but {one_line(kind, 60) or 'something else'}.")
    return suffix
