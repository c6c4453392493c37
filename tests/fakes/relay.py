"""A bad network on loopback: it passes HTTP on to one of our servers, and spoils the exchanges that it is told to."""

import http.client
import random
import re
import socket
import struct
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import product

IN_BODY = ("body start", "between events", "inside", "character", "call", "end")
STAGES = ("request", "before headers", "headers", *IN_BODY)
KINDS = ("reset", "close", "stall", "drip", "stop", "trickle")
"""`drip` sends blanks without end. `stop` is a stall that the user ends. `trickle` is slow, but loses nothing."""
_PLACES = {
    "body start": rb"\A",
    "between events": rb"(?<=\n)(?=data: |\{)",
    "character": rb"[\x80-\xbf]",
    "call": rb"(?<=PAY)",
}
_FRAMING = ("connection", "content-length", "transfer-encoding")


@dataclass
class Fault:
    marker: bytes
    """It strikes a request that holds this, or else the part of a reply that does."""
    stage: str
    kind: str
    chunked: bool = True
    """Otherwise only the closing of the connection ends the body, so that a cut looks like an end."""
    times: int = 1
    seed: int = 0
    struck: int = field(default=0, repr=False)
    delivered: bytes = field(default=b"", repr=False)
    """Of the body, the last time."""

    @staticmethod
    def drawn(seed, marker, stages=STAGES, kinds=KINDS, **fixed):
        """Seeds in a row go through every kind, and then through every pair of stage and kind."""
        orders = {kind: random.Random(f"{marker} {kind}").sample(stages, len(stages)) for kind in kinds}
        pairs = [(orders[kind][at], kind) for at, kind in product(range(len(stages)), kinds)]
        chance = random.Random(f"{marker} {seed}")
        varied = {"chunked": chance.random() < 0.5, "times": chance.choice((1, 99)), "seed": seed}
        return Fault(marker, *pairs[seed % len(pairs)], **varied | fixed)

    @property
    def loses(self):
        return self.kind != "trickle"

    def place_in(self, body):
        if self.stage == "end":
            return len(body) - 1 - self.seed % 2
        places = [it.start() for it in re.finditer(_PLACES.get(self.stage, rb"(?!)"), body)]
        return random.Random(self.seed).choice(places or range(max(len(body), 1)))


class Relay:
    def __init__(self, port):
        self.upstream, self.fault = port, None
        self.connections = set()
        self._held, self._lock = set(), threading.Lock()
        self._listen(0)
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def holding(self):
        """Whether a client is still waiting for an exchange that has stalled."""
        return not all(map(_has_left, list(self._held)))

    @contextmanager
    def unplugged(self, *, silently):
        """Connecting is refused, or `silently` gets no answer, as when a queue of connections is full."""
        self.close()
        with ExitStack() as sockets:
            port = sockets.enter_context(socket.socket())
            port.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            port.bind(("127.0.0.1", self.port))
            if silently:
                port.listen(0)
                sockets.enter_context(socket.create_connection(("127.0.0.1", self.port)))
            yield
        self._listen(self.port)

    def close(self):
        self._http.shutdown()
        self._http.server_close()
        for connection in list(self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def strike(self, data):
        with self._lock:
            if (fault := self.fault) and fault.marker in data and fault.struck < fault.times:
                fault.struck += 1
                return fault
        return None

    def hold(self, connection, drip):
        self._held.add(connection)
        try:
            while not _has_left(connection):
                drip()
                time.sleep(0.005)
        finally:
            self._held.discard(connection)

    def _listen(self, port):
        self._http = _Server(("127.0.0.1", port), _Handler)
        self._http.relay, self.port = self, self._http.server_port
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()


def _has_left(connection):
    try:
        return not connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    except OSError:
        return True


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.relay = self.server.relay
        self.relay.connections.add(self.connection)
        try:
            with suppress(OSError, http.client.HTTPException):
                super().handle()
        finally:
            self.relay.connections.discard(self.connection)

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.relay.strike(f"{self.requestline}\n{self.headers}".encode() + body)
        if fault and fault.stage == "request" and fault.loses:
            return self._fail(fault, lambda _: None)
        with closing(http.client.HTTPConnection("127.0.0.1", self.relay.upstream)) as upstream:
            upstream.request(self.command, self.path, body or None, dict(self.headers))
            with self._passing_on_hang_up(upstream.sock), upstream.getresponse() as reply:
                self._chunked = not fault or fault.chunked
                self.close_connection = not self._chunked
                head = self._head_of(reply)
                return self._spoil(fault, head, reply.read()) if fault else self._pass_on(head, reply)

    do_POST = do_DELETE = do_GET

    def _head_of(self, reply):
        lines = [f"{name}: {value}" for name, value in reply.getheaders() if name.lower() not in _FRAMING]
        lines.append("Transfer-Encoding: chunked" if self._chunked else "Connection: close")
        return "\r\n".join([f"HTTP/1.1 {reply.status} {reply.reason}", *lines, "", ""]).encode()

    def _pass_on(self, head, reply):
        self.wfile.write(head)
        while piece := reply.read1(1 << 20):
            if not (fault := self.relay.strike(piece)):
                self._send(piece)
            elif fault.loses:
                return self._spoil(fault, b"", piece)
            else:
                self._trickle(piece, self._send, fault)
        return self._end()

    @contextmanager
    def _passing_on_hang_up(self, upstream):
        """A stream of events may have no end of its own."""

        def watch():
            while not _has_left(self.connection) and line.fileno() >= 0:
                time.sleep(0.02)
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

        with upstream.dup() as line:
            threading.Thread(target=watch, daemon=True).start()
            yield

    def _spoil(self, fault, head, body):
        if not fault.loses:
            self._trickle(head, self.wfile.write, fault)
            self._trickle(body, self._send, fault)
            fault.delivered = body
            return self._end()
        if head and fault.stage not in IN_BODY:
            self.wfile.write(head[: random.Random(fault.seed).randrange(1, len(head) - 3) * (fault.stage == "headers")])
            return self._fail(fault, self.wfile.write if fault.stage == "headers" else lambda _: None)
        fault.delivered = body[: fault.place_in(body)]
        self.wfile.write(head)
        self._send(fault.delivered)
        return self._fail(fault, self._send)

    def _trickle(self, data, send, fault):
        """A byte at a time around the fault's place."""
        start = max(fault.place_in(data) - 15, 0)
        send(data[:start])
        for byte in data[start : start + 30]:
            send(bytes([byte]))
            time.sleep(0.001)
        send(data[start + 30 :])

    def _fail(self, fault, send):
        self.close_connection = True
        if fault.kind == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.rfile.close()
            self.connection.close()
        elif fault.kind != "close":
            self.relay.hold(self.connection, lambda: fault.kind == "drip" and send(b" "))

    def _send(self, data):
        if data:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data) if self._chunked else data)

    def _end(self):
        self.wfile.write(b"0\r\n\r\n" * self._chunked)
