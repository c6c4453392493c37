"""A page's article without its menus and banners, as Markdown. This runs in a worker process."""

import codecs
import re
import warnings
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urljoin

from lxml import etree

from agent.documents.readers.html import to_markdown
from agent.documents.readers.plain import as_text, decode_bytes
from agent.text import one_line, well_formed
from agent.tokens import encoding

_MOST_LINKS = 2_000
_SHORT = 400  # characters
_INLINE_CODE = re.compile(r"<pre>([^<\n]*)</pre>(?!\s*</pre>)")
_AS_BROWSERS_READ = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "ascii": "cp1252"}


class Link(NamedTuple):
    text: str
    url: str


class Article(NamedTuple):
    title: str
    text: str
    links: tuple[Link, ...] = ()


def warm_up() -> None:
    _load()
    encoding()


def _load() -> Any:
    with warnings.catch_warnings(action="ignore"):  # about a proxy library for its downloader, which is not used
        import trafilatura
    return trafilatura


def text_of(data: bytes, charset: str) -> str:
    """`charset` is what the server said, if anything."""
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset).name
        return well_formed(as_text(data, _AS_BROWSERS_READ.get(name, name), "replace")).removeprefix("\ufeff")
    return decode_bytes(data)


def extract(data: bytes, charset: str, url: str) -> Article:
    trafilatura, html = _load(), text_of(data, charset)
    page = trafilatura.load_html(html)
    if page is None:  # a fragment
        return Article("", to_markdown(html))
    title = one_line(page.xpath("string(//title[not(ancestor::svg)])") or page.xpath("string(//h1)"), 200)
    links = _links(page, url)
    body = trafilatura.extract(page, output_format="html", include_comments=False, include_formatting=True)
    text = to_markdown(_with_inline_code(body or ""))
    if len(text) < _SHORT:
        text = _without_frame(trafilatura.load_html(html))
    return Article(title, f"# {title}\n\n{text}" if title and text and not text.startswith("# ") else text, links)


def _without_frame(page: Any) -> str:
    """Where it finds no article, Trafilatura runs all of a page's text together, menus included."""
    for part in page.xpath("//nav | //footer | //aside"):
        part.drop_tree()
    return to_markdown(etree.tostring(page, encoding="unicode", method="html"), title=False)


def _with_inline_code(html: str) -> str:
    """Trafilatura writes all code as a block, which would break a sentence at each name in it."""
    return _INLINE_CODE.sub(r"<code>\1</code>", html)


def _links(page: Any, url: str) -> tuple[Link, ...]:
    links: dict[str, Link] = {}
    base = page.xpath("string(//base/@href)")
    for anchor in page.xpath("//a[@href]")[:_MOST_LINKS]:
        with suppress(ValueError):
            target = urljoin(urljoin(url, base), anchor.get("href").strip()).partition("#")[0]
            if (text := one_line(anchor.text_content(), 80)) and target != url and target.startswith("http"):
                links.setdefault(target, Link(text, target))
    return tuple(links.values())
