"""Each of the sandbox's limits, seen to hold on a real engine."""

import json
import subprocess
import sys

import psutil
import pytest

import resources
from agent.messages import SavedFile
from tests.fakes.files import write_text
from tests.fakes.server import call
from tests.sandboxes import Coder, containers, docker, needs_docker
from tests.waiting import until

pytestmark = needs_docker


@pytest.fixture
def limited(engine, server):
    return lambda **limits: Coder(engine, server, **limits)


def written(coder):
    folder = coder.chat.workspace.folder / "written"
    return {path.name: path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()}


async def test_no_network_no_root_no_capabilities_and_nothing_of_the_host(limited, monkeypatch, tmp_path):
    monkeypatch.setenv("QUIRE_API_KEY", "secret")
    proxies = {"proxies": {"default": {"httpProxy": "http://name:secret@proxy.invalid"}}}
    monkeypatch.setenv("DOCKER_CONFIG", str(write_text(tmp_path / "docker/config.json", json.dumps(proxies)).parent))
    coder = limited()
    assert await coder.prints("import os, socket; socket.if_nameindex()") == "[(1, 'lo')]"
    assert await coder.prints("os.getuid(), os.getgid()") == "(65534, 65534)"
    status = dict(
        line.split(":\t") for line in (await coder.prints("!cat /proc/self/status")).split("\n") if ":\t" in line
    )
    assert (int(status["CapEff"], 16), int(status["CapBnd"], 16), status["NoNewPrivs"]) == (0, 0, "1")
    for path in ("/var/tmp/x", "/opt/quire/driver.py", "/chat/x"):
        assert "Read-only file system" in (await coder.run(f"open({path!r}, 'a')")).text
    assert await coder.prints(f"os.path.exists({str(tmp_path)!r}), 'secret' in str(os.environ)") == "(False, False)"
    mounts = json.loads(docker("inspect", coder.container))[0]["Mounts"]
    assert [(it["Source"], it["RW"]) for it in mounts] == [(str(coder.chat.workspace.folder), False)]
    assert coder.chat.workspace.folder.parent.stat().st_mode & 0o077 == 0


async def test_originals_and_stored_copies_cannot_be_changed(limited, tmp_path):
    coder, original = limited(), write_text(tmp_path / "notes.txt", "original")
    coder.chat.attach([original])
    assert "Read-only file system" in (await coder.run("open('/chat/attached/notes.txt', 'w')")).text
    await coder.prints("with open('notes.txt', 'w') as file: file.write('mine')")
    assert original.read_text() == coder.chat.files.path_of(coder.chat.files.all[0]).read_text() == "original"


async def test_links_pipes_and_odd_names_do_not_come_out(limited, tmp_path):
    coder, private = limited(), write_text(tmp_path / "private.txt", "private")
    result = await coder.run(
        f"import os; os.symlink({str(private)!r}, 'link.txt'); os.symlink({str(tmp_path)!r}, 'folder')\n"
        "os.symlink('/dev/zero', 'zero.png'); os.mkfifo('pipe.txt')\n"
        "for name in ['NUL.txt', 'a\\\\b.txt', 'a\\u202etxt.exe', 'fine.txt']: open(name, 'w').close()"
    )
    assert result.blocks == (SavedFile("written/fine.txt", 0),)
    assert written(coder) == {"fine.txt": 0}
    for notice in ("Not kept: folder, link.txt, pipe.txt, zero.png.", "Not kept: NUL.txt"):
        assert notice in result.text and notice in "".join(coder.notices)


async def test_memory(limited):
    coder = limited(memory_mb=128)
    result = await coder.run("x = 1; big = b'x' * (300 << 20)")
    assert result.outcome == "failed" and "128 MB of memory" in result.text and "are gone" in result.text
    assert (await coder.prints("'x' in dir()")).startswith("False")


async def test_cpu(limited):
    spin = "import time; a, b = time.process_time(), time.monotonic()\nwhile time.monotonic() < b + 1: pass\n"
    coder = limited(cpus=0.2)
    assert float(await coder.prints(spin + "(time.process_time() - a) / (time.monotonic() - b)")) < 0.3
    assert coder.host_config["CpuQuota"] == 20_000


async def test_processes(limited):
    coder = limited(processes=16)
    result = await coder.run(
        "import subprocess; them = []\nfor _ in range(50): them += [subprocess.Popen(['sleep', '99'])]"
    )
    assert "BlockingIOError" in result.text
    assert 8 < int(await coder.prints("len(them)")) < 16


async def test_time_keeps_the_state_unless_the_code_will_not_stop(limited):
    coder = limited(seconds=1)
    result = await coder.run("x = 1\nwhile True: pass")
    assert result.outcome == "failed" and result.text.endswith("limit of 1 seconds.\nVariables were kept.")
    assert await coder.prints("x") == "1"
    stubborn = await coder.run("sum(range(10**14))")  # a loop in C, which looks at no signal
    assert "limit of 1 seconds" in stubborn.text and "are gone" in stubborn.text


async def test_nothing_runs_between_calls(limited):
    coder = limited()
    await coder.run("import subprocess; it = subprocess.Popen(['sleep', '99'], start_new_session=True)")
    states = [line.split()[1][0] for line in docker("top", coder.container, "-o", "pid,stat").splitlines()[1:]]
    assert sorted(states) == ["S", "T", "T"]  # the driver waits; the kernel and its child are stopped


async def test_output(limited):
    coder = limited(output=500)
    result = await coder.run("print('x' * 5_000_000); 1 / 0")
    assert result.text.startswith("x" * 500 + "\n(Cut off after 500 of 5,000,001") and "ZeroDivision" in result.text
    assert coder.notices == ["The code printed 5,000,001 characters, and the model saw the first 500."]
    assert (await limited().run("print(*range(50_000)); 1 / 0")).text.endswith("division by zero")


async def test_the_total_size_of_files(limited):
    coder = limited(written_mb=4, copied_mb=0)
    result = await coder.run("for n in range(9):\n with open(f'{n}.bin', 'wb') as f: f.write(b'x' * (1 << 20))")
    assert "No space left" in result.text and sum(written(coder).values()) == 4 << 20
    assert "No space left" in (await coder.run("open('/tmp/a', 'wb').write(b'x' * (5 << 20))")).text

    await coder.run("import os\nfor name in os.listdir(): os.remove(name)")
    assert written(coder) == {}
    for n in range(3):  # these take no room in the container
        result = await coder.run(f"open('{n}.bin', 'wb').truncate(3 << 20); open('huge', 'wb').truncate(1 << 40)")
    assert written(coder) == {"0.bin": 3 << 20} and "Not kept: 2.bin, huge" in result.text


async def test_the_number_of_files(limited):
    coder = limited(written_files=10, attached_files=5)
    result = await coder.run("for n in range(100): open(f'{n}.txt', 'w').close()")
    assert "No space left" in result.text and len(written(coder)) == 10


async def test_no_container_outlives_a_killed_app(server):
    server.script(call(("code_interpreter", {"code": "sum(range(10**14))"})))
    command = ["ask", "Go.", "--base-url", server.url, "--model", "qwen3-8b", "--tool", "code_interpreter"]
    for with_its_children in (False, True):
        app = subprocess.Popen([sys.executable, "-m", "desktop", *command], cwd=resources.ROOT.parent)
        try:
            (name,) = await until(lambda: set(containers()) & set(docker("ps", "--format", "{{.Names}}").split()), 60)
            await until(lambda name=name: "kernel.py" in docker("top", name))
            for child in psutil.Process(app.pid).children() if with_its_children else ():
                child.kill()
        finally:
            app.kill()
            app.wait()
        await until(lambda: not containers())
