"""Recordings of synthetic speech, and a transcription server on loopback."""

import email
import io
import json
import shutil
import subprocess
import threading
from contextlib import suppress
from fractions import Fraction
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import numpy as np
import pytest

RATE = 48_000


@cache
def speech(text, voice="en-us"):
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    spoken = subprocess.run(["espeak-ng", "-v", voice, "-s", "140", "--stdout", text], capture_output=True, check=True)
    resampler = av.AudioResampler("s16", "mono", RATE)
    with av.open(io.BytesIO(spoken.stdout)) as wav:
        return np.concatenate([it.to_ndarray()[0] for frame in wav.decode() for it in resampler.resample(frame)])


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.int16)


def write_recording(path, *sounds, pictures=(), codec=None, rate=RATE, delay=0, cover=False):
    """`pictures` are RGB arrays, one a second. The sound begins `delay` seconds in."""
    webm = path.suffix in (".webm", ".ogg", ".mkv")
    with av.open(path, "w") as file:
        if sounds:
            audio = file.add_stream(codec or ("libopus" if webm else file.default_audio_codec), rate, layout="stereo")
        if pictures:
            video = file.add_stream("mjpeg" if cover else "libvpx" if webm else "mpeg4", 1)
            video.height, video.width, _ = pictures[0].shape
            if cover:
                video.pix_fmt, video.disposition = "yuvj420p", av.stream.Disposition.attached_pic
            for picture in pictures:
                file.mux(video.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
            file.mux(video.encode())
        if sounds:
            frame = av.AudioFrame.from_ndarray(np.concatenate(sounds)[None], "s16", "mono")
            frame.rate, frame.pts, frame.time_base = RATE, delay * RATE, Fraction(1, RATE)
            file.mux(audio.encode(frame) + audio.encode())
    return path


class SpeechServer:
    """Answers with `replies`, each a status and a body, and then with `answer(form)`."""

    def __init__(self):
        self.forms, self.keys, self.replies = [], [], []
        self.answer = lambda form: (200, {"text": f"Piece {len(self.forms)}."})
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.fake = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        fake = self.server.fake
        head = f"Content-Type: {self.headers['Content-Type']}\n\n".encode()
        parts = email.message_from_bytes(head + self.rfile.read(int(self.headers["Content-Length"]))).get_payload()
        form = {it.get_param("name", header="content-disposition"): it.get_payload(decode=True) for it in parts}
        fake.forms.append(form)
        fake.keys.append(self.headers["Authorization"])
        status, body = fake.replies.pop(0) if fake.replies else fake.answer(form)
        with suppress(ConnectionError):
            self.send_response(status if self.path == "/v1/audio/transcriptions" else 404)
            self.send_header("Content-Type", "text/plain" if isinstance(body, str) else "application/json")
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())
