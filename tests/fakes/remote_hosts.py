"""Scripted servers on loopback that Quire takes for remote ones."""

import socket
from contextlib import closing, contextmanager

from agent.storage.settings import Server
from tests.fakes.backends import backend_server
from tests.fakes.server import ScriptedServer

HOSTED_MODEL = "hosted-model"
CLOUD_ALIAS = "my-alias"


@contextmanager
def serve_hosted_model(monkeypatch):
    """The resolver maps the server's name to loopback, and no proxy is used."""
    getaddrinfo = socket.getaddrinfo

    def resolve_host(host, *arguments, **keywords):
        return getaddrinfo("127.0.0.1" if host in ("hosted.test", b"hosted.test") else host, *arguments, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", resolve_host)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.setenv(name, "*")
    with closing(ScriptedServer(HOSTED_MODEL)) as server:
        server.host = f"hosted.test:{server.port}"
        server.url = server.llm["model_server"] = f"http://{server.host}/v1"
        server.setting = Server(server.url, (HOSTED_MODEL,))
        yield server


@contextmanager
def serve_cloud_alias():
    """An Ollama whose model reports a `remote_host`. Nothing connects to that host."""
    with closing(backend_server("ollama", CLOUD_ALIAS)) as server:
        server.routes["/api/show"]["remote_host"] = "https://cloud.test:443"
        server.setting = Server(server.url, (CLOUD_ALIAS,))
        yield server
