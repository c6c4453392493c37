"""Jina Reader, the second route to a page that turns Quire away or is drawn by scripts."""

import re

from agent.text import one_line
from agent.web.addresses import WebError, parse
from agent.web.article import Article, Link
from agent.web.fetch import call
from agent.web.services import key_of, require_success
from agent.workspace import App

JINA = "https://r.jina.ai"
_FIELD = re.compile(r"^(Title|Warning): (.*)", re.MULTILINE)
_LINK = re.compile(r"\[([^\[\]\n]*+)\]\((https?://(?:[^\s()]|\([^\s()]*+\))++)(?: \"[^\"\n]*+\")?\)")


async def is_on(app: App) -> bool:
    return app.settings.jina_reader or bool(await key_of(app, "Jina"))


async def read(app: App, url: str) -> Article:
    key = await key_of(app, "Jina")
    headers = {"X-Retain-Images": "none"} | ({"Authorization": f"Bearer {key}"} if key else {})
    reply = await call(f"{JINA}/{parse(url)}", headers=headers, seconds=40)
    if reply.status == 451:
        raise WebError("Jina Reader is not allowed to read that site.")
    require_success("Jina Reader", reply)
    return read_reply(reply.data.decode(errors="replace"))


def read_reply(reply: str) -> Article:
    head, _, body = reply.partition("Markdown Content:\n")
    fields = _FIELD.findall(head)
    for name, value in fields:
        if name == "Warning" and "returned error" in value:  # the page that follows is the error's
            raise WebError(f"Jina Reader could not get it: {one_line(value, 120)}")
    if not body.strip():
        raise WebError("Jina Reader found no text there.")
    links = tuple(Link(one_line(text, 80), url) for text, url in _LINK.findall(body) if text.strip())
    return Article(one_line(dict(fields).get("Title", ""), 200), _LINK.sub(r"\1", body).strip(), links)
