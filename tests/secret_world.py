"""Every kind of secret that Quire handles, set up as a user would, with servers that repeat what they are sent."""

import json
import logging
import os
import sys
from base64 import b64decode
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import quote

from agent import programs
from agent.models.endpoint import Endpoint
from agent.web.search import SERPER
from tests.fakes import mcp_echo
from tests.fakes.files import write_pdf, write_text
from tests.fakes.mcp import SmallKeyring
from tests.fakes.mcp_guarded import guarded
from tests.fakes.recordings import SpeechServer
from tests.fakes.server import call, refuse, say
from tests.fakes.web import article, reply
from tests.markers import Markers, echo

_MEANT = {"mcp_echo.py": ("local MCP", "proxy"), "-m desktop": ("",)}
_TELLTALE = '#!/bin/sh\necho "$@" >"$0.$$"; /usr/bin/env >>"$0.$$"; exit 1'


def credentials(headers):
    """The secrets in a request's headers, and the password that they decode to."""
    found = []
    for value in filter(None, map(headers.get, ("Authorization", "Proxy-Authorization", "X-API-KEY"))):
        scheme, _, secret = value.rpartition(" ")
        name, _, password = b64decode(secret).decode().partition(":") if scheme == "Basic" else ("", "", "")
        found += [secret, password or name]
    return found


class World:
    def __init__(self, seed, folder, server, web, monkeypatch):
        self.markers = Markers(seed)
        self.folder, self.server, self.web = folder, server, web
        self.children = set()
        self._monkeypatch = monkeypatch
        self.keyring = SmallKeyring().install(monkeypatch)
        self.pictures = "https://pictures.test/v1"
        self.link = f"http://{self.markers.login('link')}@127.0.0.1:{web.port}/report"
        self.password = self.markers("PDF password")
        text = f"The vault's word is {self.markers('PDF text', '')}."
        pages = [text, "Nothing else."]
        self.locked = write_pdf(folder / "locked.pdf", pages, password=self.password, bookmarks=[(text, 0)])

    def plant(self, speech):
        marker, web = self.markers, self.web
        self.speech = speech
        speech.answer = lambda _: (401, {"error": {"message": echo(speech.keys[-1].split()[-1])}})
        variables = {
            "QUIRE_API_KEY": marker("command line key"),
            "OPENAI_API_KEY": marker("unused model key"),
            Endpoint(self.server.url).key_variable: marker("model key from the environment"),
            Endpoint(self.pictures).key_variable: marker("picture key from the environment"),
            "SERPER_API_KEY": marker("search key from the environment"),
            "JINA_API_KEY": marker("Jina key from the environment"),
            "SEARXNG_URL": f"https://{marker.login('SearXNG')}@searx.test",
            "TEAM_WIKI": marker("local MCP variable"),
            "TMPDIR": self.folder / "tmp",
            "SHELL": self.folder / "programs/shell",
        }
        proxy = f"http://{marker.login('proxy')}@127.0.0.1:{self.server.port}"
        variables |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), proxy)
        variables |= dict.fromkeys(("NO_PROXY", "no_proxy"), "127.0.0.1")
        for name, value in variables.items():
            self._monkeypatch.setenv(name, str(value))
        (self.folder / "tmp").mkdir()
        self._monkeypatch.setattr("tempfile.tempdir", None)
        for name in ("shell", "docker"):
            write_text(self.folder / "programs" / name, _TELLTALE).chmod(0o755)
        self._monkeypatch.setenv("PATH", str(self.folder / "programs"), prepend=os.pathsep)
        self._monkeypatch.setenv("DOCKER_HOST", f"unix://{self.folder}/none")

        def results(request):
            said = echo(*credentials(request.headers))
            hit = dict.fromkeys(("title", "snippet", "content"), said)
            hit |= dict.fromkeys(("link", "url"), f"https://tea.test/?key={quote(credentials(request.headers)[0])}")
            fails = "searx" not in request.host and "first" not in request.query
            empty = {"unresponsive_engines": [said]} if "third" in request.query else {}
            return reply(said, 500) if fails else reply(empty or {"organic": [hit], "results": [hit]})

        def echoing(body, status=200):
            return lambda request: reply(body(echo(*credentials(request.headers))), status)

        for address in (f"{SERPER}/search", f"{SERPER}/scholar", "https://searx.test/search"):
            web.serve(address, results)
        web.serve("https://shy.test/", reply("No robots.", 403))
        web.serve("https://r.jina.ai/https://shy.test/", echoing(lambda it: f"Title: {it}\n\nMarkdown Content:\n{it}"))
        web.serve(f"{self.pictures}/images/generations", echoing(lambda it: {"error": {"message": it}}, 400))
        web.serve(f"{web.local}/report", reply(article("Report", "The harvest came to 412 tonnes.")))
        web.serve(f"{web.local}/mcp", self._remote_mcp)

    def mcp_servers(self):
        marker, port = self.markers, self.web.port
        env = {
            "API_KEY": marker("local MCP key"),
            "DATABASE": f"postgres://{marker.login('local MCP database')}@db/tea",
            "WIKI_TOKEN": "${env:TEAM_WIKI}",
        }
        arguments = [mcp_echo.__file__, "--token", marker("local MCP argument")]
        query = f"api_key={quote(marker('MCP query'), safe='')}"
        remote = {"type": "http", "url": f"http://127.0.0.1:{port}/mcp"}
        return {
            "local": {"command": sys.executable, "args": arguments, "env": env},
            "keyed": remote | {"headers": {"Authorization": f"Bearer {marker('MCP header')}"}},
            "login": remote | {"url": f"http://{marker.login('MCP')}@127.0.0.1:{port}/mcp?{query}"},
            "token": remote | {"url": f"http://{marker('MCP token as a name', '-')}@127.0.0.1:{port}/mcp"},
            "missing": {"command": f"API_KEY={marker('MCP key in a command', '-')} no-such-program"},
        }

    def script_calls(self, *calls):
        def answer(_request):
            self.look_at_children()
            return say("It is done [1].")

        self.server.script(*([call(*calls)] if calls else []), answer)

    def script_refusal(self, status):
        """200 is an error in the middle of a stream."""

        def refusal(_request):
            said = echo(*credentials(self.server.headers[-1]))
            late = {"deltas": ["data: " + json.dumps({"error": {"message": said}})]}
            return late if status == 200 else refuse(status, said)

        self.server.script(refusal)

    def look_at_children(self):
        self.children.update(self.markers.search_children(_MEANT))
        self.markers.search_folder(self.folder / "tmp")

    def search_everything(self):
        self.markers.search_folder(self.folder)
        self.markers.search("what the model was sent", self.server.requests, meant=["PDF text"])
        # The container engine fetches images through the proxy.
        return sorted(it for it in self.markers.found if not ("proxy" in it[0] and "docker" in it[1]))

    def sent(self):
        """The kinds that reached some server, which shows that they were really in use."""
        headers = [*self.server.headers, *(it.headers for it in self.web.requests)]
        return self.markers.kinds_in([*map(credentials, headers), self.speech.keys])

    def _remote_mcp(self, request):
        if not (request.json and "id" in request.json):
            return reply(status=202 if request.json else 405)
        return reply(mcp_echo.answer(request.json, echo(*credentials(request.headers), *request.params.values())))


@contextmanager
def secret_world(seed, folder, server, web, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    world = World(seed, folder, server, web, monkeypatch)
    tokens = world.markers("access token", "-"), world.markers("refresh token", "-")
    with ExitStack() as stack:
        programs._shell_folders.cache_clear()
        stack.callback(programs._shell_folders.cache_clear)
        world.guarded = stack.enter_context(guarded(*tokens, lambda request, it: mcp_echo.answer(request, echo(it))))
        world.plant(stack.enter_context(closing(SpeechServer())))
        yield world
