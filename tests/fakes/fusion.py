"""A stand-in for SandboxFusion on loopback. It runs the tests' own code in a scratch folder."""

import json
import subprocess
import sys
import tempfile
import threading
from base64 import b64decode, b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class FusionServer:
    def __init__(self):
        self.requests = []
        self.canned = None
        """A status and a body to answer with, in place of running the code."""
        self._http = HTTPServer(("127.0.0.1", 0), _Handler)
        self._http.fusion = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.fusion.requests.append(request)
        status, body = (self.server.fusion.canned or (200, _run(request))) if self.path == "/run_code" else (404, {})
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def _run(request):
    with tempfile.TemporaryDirectory() as folder:
        for name, content in request["files"].items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(b64decode(content))
        done = subprocess.run([sys.executable, "-"], input=request["code"], cwd=folder, capture_output=True, text=True)
        fetched = [path for name in request["fetch_files"] if (path := Path(folder, name)).exists()]
        return {
            "status": "Failed" if done.returncode else "Success",
            "message": "",
            "files": {path.name: b64encode(path.read_bytes()).decode() for path in fetched},
            "run_result": {
                "status": "Finished",
                "return_code": done.returncode,
                "stdout": done.stdout,
                "stderr": done.stderr,
            },
        }
