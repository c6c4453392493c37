"""Hugging Face's and ModelScope's routes for one file, on loopback."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub:
    def __init__(self, offer, content):
        self.offer, self.content = offer, content
        self.sha256 = hashlib.sha256(content).hexdigest()
        self.starts = []
        """Where each download began."""
        self.cut_after = None
        self.hold = None
        """An event that the body waits for after `cut_after` bytes, in place of breaking off."""
        self.honours_range = self.serves_hugging_face = True
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.hub = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        if self.hold:
            self.hold.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        hub = self.server.hub
        repository, file, size = hub.offer.repository, hub.offer.file, len(hub.content)
        if self.path == f"/api/models/{repository}/tree/main" and hub.serves_hugging_face:
            self._send(
                200, json.dumps([{"path": "README.md"}, {"path": file, "size": size, "lfs": {"oid": hub.sha256}}])
            )
        elif self.path == f"/api/v1/models/{repository}/repo/files?Revision=master":
            self._send(200, json.dumps({"Data": {"Files": [{"Path": file, "Size": size, "Sha256": hub.sha256}]}}))
        elif self.path in (
            f"/{repository}/resolve/main/{file}",
            f"/api/v1/models/{repository}/repo?Revision=master&FilePath={file}",
        ):
            self._send(302, "", Location="/storage")
        elif self.path == "/storage":
            with suppress(ConnectionError):
                self._send_file(hub)
        else:
            self._send(404, "")

    def _send(self, status, text, length=None, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(text) if length is None else length, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def _send_file(self, hub):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.honours_range else 0
        hub.starts.append(start)
        self._send(206 if hub.honours_range else 200, "", len(hub.content) - start)
        self.wfile.write(hub.content[start : hub.cut_after])
        if hub.cut_after and hub.hold:
            hub.hold.wait()
