"""With a local model and the web off, no process of Quire's even tries to reach beyond this computer.

It runs in a network namespace that has only loopback, so an attempt would get nowhere. strace sees native code too.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE

import resources
from agent.documents.recordings.local import LocalWhisper
from agent.environment import inherited
from tests.fakes.files import write_pdf, write_text
from tests.fakes.recordings import speech, write_recording
from tests.fakes.scans import TEXTS, draw
from tests.faults.seeds import LONG
from tests.offline_session import MARKDOWN, REMOTE

ISOLATE = "unshare", "--map-root-user", "--net", "--mount"
# Names are looked up at an address of this namespace, and not by the system's own service, whose socket is in /run.
PREPARE = 'ip link set lo up && mount --bind "$0" /etc/resolv.conf && mount -t tmpfs none /run && exec "$@"'
WATCH = "strace", "--follow-forks", "--seccomp-bpf", "--trace=connect,sendto,sendmsg,sendmmsg", "--signal=none"
ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"')


@pytest.fixture
def watched(tmp_path):
    """Runs Python, and returns the addresses on loopback and the others that it and its children turned to."""
    environment = inherited(r"PYTHON\w+", "QUIRE_HOME") | {"QT_QPA_PLATFORM": "offscreen", "LINGER": str(45 * LONG)}
    environment["PATH"] += ":/usr/sbin"
    if not all(shutil.which(it, path=environment["PATH"]) for it in ("unshare", "strace", "ip")):
        pytest.skip("needs unshare, strace and ip")
    resolver, log = write_text(tmp_path / "resolv.conf", "nameserver 127.0.0.2\n"), tmp_path / "calls"
    isolated = [*ISOLATE, "sh", "-c", PREPARE, resolver]
    if subprocess.run([*isolated, *WATCH, "true"], env=environment, capture_output=True).returncode:
        pytest.skip("needs the right to make a namespace, and to trace in it")

    def run(*arguments):
        command = [*isolated, *WATCH, f"--output={log}", sys.executable, *arguments]
        done = subprocess.run(command, env=environment, cwd=resources.ROOT.parent, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        tried = {(host, int(port)) for port, host in ADDRESS.findall(log.read_text())}
        here = {(host, port) for host, port in tried if host == "127.0.0.1" and port != 53}
        return here, tried - here

    return run


def write_files(folder):
    """One for each worker, and those kinds that can point to something remote."""
    write_text(folder / "harvest.csv", "field,tonnes\nnorth,40\nsouth,2\n")
    write_text(folder / "notes.md", MARKDOWN)
    page = f'<link rel=stylesheet href="{REMOTE}"><script src="{REMOTE}"></script><p>Tea.<img src="{REMOTE}"></p>'
    write_text(folder / "page.html", page)
    write_text(folder / "mail.eml", f"Subject: Tea\nContent-Type: text/html\n\n{page}")
    write_text(folder / "data.xml", f'<!DOCTYPE a SYSTEM "{REMOTE}"><a>Tea.</a>')
    write_pdf(folder / "report.pdf", [f"See {REMOTE}"])
    word = docx.Document()
    word.add_paragraph("Tea.")
    for kind in (RELATIONSHIP_TYPE.IMAGE, RELATIONSHIP_TYPE.HYPERLINK):
        word.part.relate_to(REMOTE, kind, is_external=True)
    word.save(folder / "letter.docx")
    lines = "\n".join(TEXTS[language].split("\n")[0] for language in ("en", "vi"))
    draw([(0.2, 0.2, lines)], size=(7, 1)).save(folder / "scan.pdf", resolution=200)
    write_recording(folder / "talk.wav", speech("Good morning, everyone."))


async def fetch_whisper(folder):
    whisper = LocalWhisper(folder)
    try:
        await whisper.fetch("whisper-tiny", lambda _: None)
    finally:
        await whisper.close()


@pytest.mark.timeout(400)
async def test_nothing_leaves(watched, gguf, tmp_path, home):
    write_files(tmp_path / "files")
    if LONG and os.environ.get("QUIRE_TEST_WHISPER"):
        await fetch_whisper(home / "models")
    here, elsewhere = await asyncio.to_thread(watched, "-m", "tests.offline_session", tmp_path)
    assert elsewhere == set()
    assert len(here) >= 2  # the scripted model and the built-in one


def test_a_look_up_by_native_code_in_a_child_would_be_seen(watched):
    assert watched("-c", "import os; os.system('getent hosts remote.invalid')")[1]
