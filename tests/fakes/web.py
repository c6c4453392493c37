"""A small web on loopback: pages, search providers, and the names and addresses that lead to them.

Once it is installed, every request of the web tools ends here, whatever address it was meant for.
"""

import html
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

import httpx2
import pytest

from agent.web import network, scholar

PUBLIC = "93.184.216.34"
"""What names resolve to. Nothing connects to it."""
DUCKDUCKGO = "html.duckduckgo.com/html/"
SERPER = "google.serper.dev/search"
SEARXNG = "searx.test/search"


class Request(NamedTuple):
    host: str
    path: str
    params: dict
    headers: object
    json: object

    @property
    def query(self):
        return (self.json or self.params)["q"]


def reply(body="", status=200, kind=None, delay=0, cut_off=False, **headers):
    """`delay` is seconds, or an event to wait for. A header's name is written with underscores."""
    kind = kind or {str: "text/html; charset=utf-8", bytes: "application/octet-stream"}.get(type(body))
    data = body if isinstance(body, bytes) else (body if isinstance(body, str) else json.dumps(body)).encode()
    named = {"Content-Type": kind or "application/json", "Content-Length": len(data) + 1000 * cut_off}
    named |= {name.replace("_", "-").title(): value for name, value in headers.items()}
    return {"data": data, "status": status, "headers": named, "delay": delay}


def article(title, *paragraphs):
    """Paragraphs are HTML."""
    return (
        f"<!doctype html><html><head><title>{html.escape(title)}</title></head><body>"
        '<nav><ul><li><a href="/">Home</a></li><li><a href="/about">About us</a></li></ul></nav>'
        f"<article><h1>{html.escape(title)}</h1>{''.join(f'<p>{it}</p>' for it in paragraphs)}</article>"
        "<footer>All rights reserved.</footer></body></html>"
    )


class FakeWeb:
    def __init__(self):
        self.routes = {DUCKDUCKGO: self._duckduckgo, SERPER: self._serper, SEARXNG: self._searxng}
        """By host and path: a `reply`, or a function from the request to one."""
        self.names = {}
        """A name's addresses, or a function that gives them. Any other name is `PUBLIC`."""
        self.proxy = None
        self.requests, self.looked_up, self.dialled = [], [], []
        self.closing = threading.Event()
        self._listed = {}
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.web = self
        self.port = self._http.server_port
        self.local = f"http://127.0.0.1:{self.port}"
        """Its real address, for a program that runs in a process of its own."""
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def install(self, monkeypatch):
        monkeypatch.setattr(network, "resolve", self._resolve)
        monkeypatch.setattr(network, "proxy_for", lambda url: self.proxy)
        monkeypatch.setattr(network, "transport", lambda proxy: _Detour(self))
        for pace in (scholar.CROSSREF_PACE, scholar.ARXIV_PACE):
            monkeypatch.setattr(pace, "seconds", 0)
        for name in ("SERPER_API_KEY", "JINA_API_KEY", "SEARXNG_URL"):
            monkeypatch.delenv(name, raising=False)

    def serve(self, url, answer):
        parts = urlsplit(url)
        self.routes[parts.netloc + (parts.path or "/")] = answer
        return url

    def page(self, url, title, *paragraphs, **how):
        """An article, which a search finds by its words."""
        self._listed[url] = title, re.sub("<.*?>", "", " ".join(paragraphs))
        return self.serve(url, reply(article(title, *paragraphs), **how))

    def slow(self, url, title="Slow", delay=None):
        """By default it never answers."""
        return self.page(url, title, "This page took its time.", delay=delay or self.closing)

    def broken(self, url, title="Broken"):
        return self.page(url, title, "This page stops half way.", cut_off=True)

    def redirect(self, url, target, status=302):
        return self.serve(url, reply(status=status, location=target))

    def to(self, host):
        return [request for request in self.requests if request.host == host]

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def found(self, query):
        """Address, title and snippet, with the most words in common first."""
        words = query.casefold().split()
        scores = {url: sum(it in " ".join(page).casefold() for it in words) for url, page in self._listed.items()}
        best = sorted(filter(scores.get, scores), key=scores.get, reverse=True)
        return [(url, self._listed[url][0], self._listed[url][1][:80]) for url in best]

    async def _resolve(self, host):
        self.looked_up.append(host)
        addresses = self.names.get(host, [PUBLIC])
        if not addresses:
            raise OSError("Name or service not known")
        return addresses() if callable(addresses) else addresses

    def _serper(self, request):
        return reply({"organic": [{"link": u, "title": t, "snippet": s} for u, t, s in self.found(request.query)]})

    def _searxng(self, request):
        return reply({"results": [{"url": u, "title": t, "content": s} for u, t, s in self.found(request.query)]})

    def _duckduckgo(self, request):
        results = (
            '<div class="result web-result"><div class="result__body"><h2 class="result__title">'
            f'<a class="result__a" href="//duckduckgo.com/l/?uddg={quote(url, safe="")}&amp;rut=1">'
            f'{html.escape(title)}</a></h2><a class="result__snippet">{html.escape(snippet)}</a></div></div>'
            for url, title, snippet in self.found(request.query)
        )
        return reply("".join(results) or '<div class="no-results">No results.</div>')


@pytest.fixture
def web(monkeypatch):
    web = FakeWeb()
    web.install(monkeypatch)
    yield web
    web.close()


class _Detour(httpx2.AsyncHTTPTransport):
    """Notes the host that a request was to be sent to, and sends it to the fake instead."""

    def __init__(self, web):
        super().__init__(verify=False)
        self._web = web

    async def handle_async_request(self, request):
        self._web.dialled.append(request.url.host)
        request.url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self._web.port)
        return await super().handle_async_request(request)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        web, (path, _, query) = self.server.web, self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.headers["Host"], path, dict(parse_qsl(query)), self.headers, json.loads(body or "null"))
        web.requests.append(request)
        answer = web.routes.get(request.host + path) or reply("Not found", 404)
        answer = answer(request) if callable(answer) else answer
        if isinstance(delay := answer["delay"], threading.Event):
            delay.wait(60)
        else:
            web.closing.wait(delay)
        try:
            self.send_response(answer["status"])
            for name, value in answer["headers"].items():
                if value is not None:
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer["data"])
        except ConnectionError:
            pass  # the client has given up

    do_POST = do_GET
