"""A server on loopback that wants a sign-in, and is its own authorization server."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx2

TOKEN = "token-" + "a1" * 1000
_RESULTS = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "guarded", "version": "1"},
    },
    "tools/list": {"tools": [{"name": "whoami", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": "You."}]},
}


@contextmanager
def guarded(token=TOKEN, refresh_token=None, answer=None):
    """Yields its address. `answer` goes from a request and the token that came with it to the reply."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as http:
        http.token, http.refresh_token, http.answer = token, refresh_token, answer
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{http.server_port}/mcp"
        finally:
            http.shutdown()


async def agree(form):
    """A user who accepts every form as it stands, and signs in."""
    if form.url:
        async with httpx2.AsyncClient(follow_redirects=True, trust_env=False) as browser:
            await browser.get(form.url)
    return {}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        root, url = f"http://127.0.0.1:{self.server.server_port}", urlsplit(self.path)
        if "oauth-protected-resource" in url.path:
            self._send(200, {"resource": f"{root}/mcp", "authorization_servers": [root]})
        elif "oauth-authorization-server" in url.path:
            endpoints = {f"{name}_endpoint": f"{root}/{name}" for name in ("authorization", "token", "registration")}
            abilities = {"response_types_supported": ["code"], "code_challenge_methods_supported": ["S256"]}
            self._send(200, {"issuer": root, **endpoints, **abilities})
        elif url.path == "/authorization":
            query = dict(parse_qsl(url.query))
            self._send(302, {}, Location=f"{query['redirect_uri']}?{urlencode({'code': 'c', 'state': query['state']})}")
        else:
            self._send(405, {})

    def do_POST(self):
        body, token = self.rfile.read(int(self.headers["Content-Length"])), self.server.token
        if self.path == "/registration":
            self._send(201, json.loads(body) | {"client_id": "quire"})
        elif self.path == "/token":
            self._send(200, {"access_token": token, "refresh_token": self.server.refresh_token, "token_type": "Bearer"})
        elif self.headers["Authorization"] != f"Bearer {token}":
            self._send(401, {}, **{"WWW-Authenticate": "Bearer"})
        elif "id" in (request := json.loads(body)) and self.server.answer:
            self._send(200, self.server.answer(request, token))
        elif result := _RESULTS.get(request["method"]):
            self._send(200, {"jsonrpc": "2.0", "id": request["id"], "result": result})
        else:
            self._send(400 if "id" in request else 202, {})

    def _send(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())
