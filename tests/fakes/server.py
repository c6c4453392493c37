"""A scripted OpenAI-compatible server on loopback, as strict about history as real ones are."""

import json
import re
import sys
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


def say(text, thought="", **more):
    return {"deltas": [{"reasoning_content": thought}] * bool(thought) + [{"content": text}], **more}


def call(*calls, **more):
    """A reply of native tool calls, each a (name, arguments) pair."""
    fragments = [
        {
            "index": at,
            "id": f"call_{at}",
            "type": "function",
            "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
        }
        for at, (name, args) in enumerate(calls)
    ]
    return {"deltas": [{"tool_calls": fragments}], "finish": "tool_calls", **more}


def refuse(status, message, **more):
    return {"status": status, "body": {"error": {"message": message}}, **more}


def number_of(request, words):
    """The `[n]` under which a request holds the passage with `words`."""
    text = "\n".join(message["content"] for message in request["messages"])
    return next(int(n) for n, body in re.findall(r'<passage id="(\d+)"(.*?)</passage>', text, re.S) if words in body)


def citing(answer, words, **more):
    """Answers with `[n]` replaced by the number of the passage that holds `words`."""
    return lambda request: say(answer.replace("[n]", f"[{number_of(request, words)}]"), **more)


def listing(words):
    """Reads like a careful model: notes each line with `words` in a part, and gives the notes back as its answer."""

    def answer(request):
        text = request["messages"][-1]["content"]
        if "tools" in request:
            return say("\n".join(f"- {line}" for line in text.split("\n") if words in line))
        notes = [f"{line} [{number_of(request, line)}]" for line in text.split("\n") if words in line]
        return say("\n".join(notes) or "NONE")

    return answer


class ScriptedServer:
    """A reply is a dictionary, or a function from the request to one. The last reply repeats.

    In `deltas`, a lone text field is cut into chunks of `split` characters, a string is a raw line,
    and a `threading.Event` holds the stream until it is set.
    """

    def __init__(self, model="qwen3-8b", window=32_768, tls=None):
        self.replies = [say("Done.")]
        self.requests = []
        self.headers = []
        self.rejected = []
        self.routes = {"/v1/models": {"data": [{"id": model, "owned_by": "vllm", "max_model_len": window}]}}
        self.in_each_chunk = {}
        self.objection = None
        """A function from a request to the refusal that this kind of server would give, if any."""
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self._http.handle_error = _ignore_hang_up
        self.port = self._http.server_port
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/v1"
        self.llm = {"model": model, "model_server": self.url}
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def script(self, *replies):
        self.replies = list(replies)

    def set_window(self, tokens):
        self.routes["/v1/models"]["data"][0]["max_model_len"] = tokens

    def next_reply(self, request, arguments_type):
        self.requests.append(request)
        if refusal := self.objection and self.objection(request):
            return refusal
        if problem := _history_problem(request["messages"], arguments_type):
            self.rejected.append(problem)
            return refuse(400, problem)
        reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        return reply(request) if callable(reply) else reply

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()


def _ignore_hang_up(*_):
    if not isinstance(sys.exception(), ConnectionError):
        traceback.print_exc()


def _history_problem(messages, arguments_type):
    unanswered, previous = [], None
    for at, message in enumerate(messages):
        role = message["role"]
        if role == "system" and at:
            return "The system message must come first."
        if role == "tool":
            if not unanswered or message["tool_call_id"] != unanswered.pop(0):
                return "A result has no call."
        elif unanswered:
            return "A call has no result."
        elif role == previous:
            return "Roles must alternate."
        if role == "assistant" and not message["content"] and not message.get("tool_calls"):
            return "An assistant message is empty."
        for entry in message.get("tool_calls", ()):
            unanswered.append(entry["id"])
            if not isinstance(arguments := entry["function"]["arguments"], arguments_type):
                return "Replayed arguments have the wrong type."
            try:
                json.loads(arguments if isinstance(arguments, str) else "{}")
            except ValueError:
                return "Replayed arguments are not JSON."
        previous = role
    return "A call has no result." if unanswered else None


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True
    wbufsize = 1 << 16

    def log_message(self, *_):
        pass

    def do_GET(self):
        script = self.server.script
        script.headers.append(self.headers)
        found = script.routes.get(urlsplit(self.path).path)
        found = {"status": 404, "body": "not found"} if found is None else found
        self._send(found if isinstance(found, dict) and "status" in found else {"status": 200, "body": found})

    def do_POST(self):
        script = self.server.script
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if urlsplit(self.path).path not in ("/v1/chat/completions", "/api/chat"):
            return self.do_GET()
        script.headers.append(self.headers)
        as_ollama = self.path == "/api/chat"
        reply = script.next_reply(request, dict if as_ollama else str)
        return (self._send if "status" in reply else self._stream_lines if as_ollama else self._stream)(reply)

    def _stream_lines(self, reply):
        self.send_response(200)
        self.send_header("Content-Type", "application/x-ndjson")
        self.end_headers()
        for delta in reply["deltas"]:
            functions = [call["function"] for call in delta.get("tool_calls", ())]
            calls = [{"function": it | {"arguments": json.loads(it["arguments"])}} for it in functions]
            message = {
                "content": delta.get("content", ""),
                "thinking": delta.get("reasoning_content"),
                "tool_calls": calls,
            }
            self.wfile.write(_encoded({"message": message, "done": False}) + b"\n")
        self.wfile.write(b'{"done": true, "done_reason": "stop"}\n')

    def _send(self, reply):
        is_text = isinstance(reply["body"], str)
        body = (reply["body"] if is_text else json.dumps(reply["body"])).encode()
        self.send_response(reply["status"])
        kind = "text/html" if is_text else "application/json"
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **reply.get("headers", {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def _stream(self, reply):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        closing = self.server.script.closing
        for delta in reply["deltas"]:
            if isinstance(delta, threading.Event):
                self.wfile.flush()
                while not delta.wait(0.01) and not closing.is_set():
                    pass
            elif isinstance(delta, str):
                self.wfile.write(f"{delta}\n\n".encode())
            else:
                for piece in _split(delta, reply.get("split", 3)):
                    self._event({"choices": [{"index": 0, "delta": piece}]})
                    if "pause" in reply:
                        self.wfile.flush()
                        closing.wait(reply["pause"])
        if finish := reply.get("finish", "stop"):
            self._event({"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]})
            if "usage" in reply:
                self._event({"choices": [], "usage": reply["usage"]})
            self.wfile.write(b"data: [DONE]\n\n")

    def _event(self, chunk):
        self.wfile.write(b"data: %s\n\n" % _encoded(chunk | self.server.script.in_each_chunk))


def _encoded(value):
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def _split(delta, size):
    (name, text), *others = delta.items()
    if others or not isinstance(text, str):
        return [delta]
    return [{name: text[at : at + size]} for at in range(0, len(text), size)]
