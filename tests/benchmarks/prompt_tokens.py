"""Five questions about one long report, on real llama.cpp. The server itself counts what it had to read."""

import asyncio
import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx2

from agent import Assistant, Engine
from tests.benchmarks.measuring import fresh_home, peer_says, report
from tests.benchmarks.reports import QUESTIONS, long_report

WINDOW = 65_536


def for_counting(source, target, layers):
    """A copy whose window fits the peer's prompts. With fewer `layers` it talks nonsense, but counts sooner."""
    import gguf

    reader = gguf.GGUFReader(source)
    writer = gguf.GGUFWriter(target, "llama")
    layers = layers or reader.fields["llama.block_count"].contents()
    changed = {"llama.context_length": WINDOW, "llama.block_count": layers}
    for name, field in reader.fields.items():
        if not name.startswith("GGUF.") and name != "general.architecture":
            writer.add_key_value(name, changed.get(name, field.contents()), *field.types[:2])
    for tensor in reader.tensors:
        if not tensor.name.startswith("blk.") or int(tensor.name.split(".")[1]) < layers:
            writer.add_tensor(tensor.name, tensor.data, raw_dtype=tensor.tensor_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return target


class _Relay(BaseHTTPRequestHandler):
    """Passes everything on unchanged, and notes the timings that the server ends each reply with."""

    def log_message(self, *_):
        pass

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        url, received = self.server.target + self.path, b""
        with httpx2.stream(self.command, url, content=body, timeout=None, trust_env=False) as answer:
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers.get("Content-Type", "text/plain"))
            self.end_headers()
            for data in answer.iter_bytes():
                received += data
                self.wfile.write(data)
        if timed := [line for line in received.split(b"\n") if b'"timings"' in line and body]:
            self.server.timings.append(json.loads(timed[-1].removeprefix(b"data: "))["timings"])

    do_POST = do_GET


@contextmanager
def counting_server(gguf):
    command = [sys.executable, Path(__file__).with_name("llama_server.py"), gguf, str(WINDOW)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as llama:
        relay = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        relay.target, relay.timings = llama.stdout.readline().decode().strip(), []
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_port}/v1", relay.timings
        finally:
            relay.shutdown()
            llama.kill()


async def ask_quire(url, path):
    async with Engine() as engine:
        chat = engine.new_chat(Assistant(engine.model_at(url, "smol")))
        chat.attach([path])
        for question in QUESTIONS:
            turn = await chat.send(question)
            assert turn.reply.parts, turn.error
        await asyncio.sleep(0.5)  # for the relay to note the last reply


def summarise(who, timings):
    read = sum(it["prompt_n"] for it in timings)
    report(f"{who}: prompt tokens read", f"{read:,}, in {len(timings)} requests")
    return read


def run(options):
    if not options.gguf:
        return report("not run", "it needs --gguf")
    with fresh_home() as folder:
        path, gguf = (
            long_report(options, folder),
            for_counting(options.gguf, folder / "smol.gguf", options.layers),
        )
        with counting_server(gguf) as (url, timings):
            asyncio.run(ask_quire(url, path))
        ours = summarise("Quire", timings)
        sizes = [it["prompt_n"] + it["cache_n"] for it in timings]
        reused = [min(it["cache_n"] / size, 1) for it, size in zip(timings[1:], sizes, strict=False)]
        report("least share of the previous prompt reused (target: 95%)", f"{min(reused):.1%}")
        if options.peer:
            with counting_server(gguf) as (url, timings):
                peer_says(options, "chat", url, str(path), QUESTIONS, "smol")
            report("Qwen-Agent reads (target: 5x)", f"{summarise('Qwen-Agent', timings) / ours:.1f}x as much")
    return None
