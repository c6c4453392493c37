"""A made-up marker for each secret, and a search for them in whatever Quire leaves behind."""

import io
import json
import random
import re
import string
import zipfile
from base64 import b64encode
from contextlib import suppress
from urllib.parse import quote, quote_plus

import psutil
import pypdf

_HALF = 12
_RUN = re.compile(rb"[a-z0-9+/]{8,}")


class Markers:
    """Each has two random halves, which the search looks for, around characters that every format escapes."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._made = {}
        self.found = set()
        """The kind of each marker that was seen, with where."""

    def __call__(self, kind, middle=None):
        if kind not in self._made:
            head, tail = ("x7" + "".join(self._random.choices(string.ascii_lowercase, k=_HALF - 2)) for _ in range(2))
            odd = "".join(self._random.sample("+/=\\\"'<%", 3))
            self._made[kind] = head + (odd if middle is None else middle) + tail
        return self._made[kind]

    def login(self, kind):
        """As it stands before the @ of an address."""
        return f"{self(f'{kind} name', '')}:{quote(self(f'{kind} password'), safe='')}"

    def kinds_in(self, content):
        content = content if isinstance(content, bytes) else str(content).encode(errors="replace")
        # Only long runs can hold one, and most of those repeat. Without its zeros, UTF-16 reads as ASCII.
        text = b" ".join({run for it in _unpacked(content) for run in _RUN.findall(it.replace(b"\0", b"").lower())})
        return {
            kind
            for kind, marker in self._made.items()
            for form in (*_forms(marker[:_HALF]), *_forms(marker[-_HALF:]))
            if form in text
        }

    def search(self, place, content, meant=()):
        """`meant` are the beginnings of the kinds that belong there."""
        self.found |= {(kind, place) for kind in self.kinds_in(content) if not kind.startswith(tuple(meant))}

    def search_folder(self, folder):
        for path in folder.rglob("*"):
            self.search(place := str(path.relative_to(folder)), place)
            with suppress(FileNotFoundError, IsADirectoryError):
                self.search(place, path.read_bytes())

    def search_children(self, meant):
        """`meant` goes from a word of a command line to the kinds that belong to it. Returns the command lines."""
        lines = []
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                lines.append(line := " ".join(child.cmdline()))
                own = [kind for word, kinds in meant.items() if word in line for kind in kinds]
                if line != " ".join(psutil.Process().cmdline()):  # or it has yet to become another program
                    self.search(f"the process {line[-60:]}", f"{line} {child.environ()}", own)
        return lines


def echo(*secrets):
    """As a careless server would repeat them."""
    spell = (str, repr, json.dumps, quote, quote_plus, lambda it: b64encode(it.encode()).decode())
    return "You sent " + " ".join(way(it) for it in secrets if it for way in spell)


def _forms(half):
    data = half.encode()
    shifted = (b64encode(b"\0" * n + data)[4:-4].lower() for n in range(3))
    return data, data.hex().encode(), *shifted


def _unpacked(content):
    yield content
    if re.match(b"PK\3\4", content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                yield from _unpacked(archive.read(member))
    elif content.startswith(b"%PDF-") and not (pdf := pypdf.PdfReader(io.BytesIO(content))).is_encrypted:
        yield "".join("".join(page.extract_text().split()) for page in pdf.pages).encode(errors="replace")
