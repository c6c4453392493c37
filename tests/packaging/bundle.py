"""The .deb and the archive, in a Debian container that has no Python. It is slow, so it runs only when named:

.ci/run tests/packaging/bundle.py

With QUIRE_TEST_BUILT=1 it tests what is in `dist/`, and builds nothing.
"""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import resources
from agent import Engine
from agent.messages import Citation
from agent.sandbox.docker import image_name
from tests.e2e.test_on_a_desktop import Desktop, wait
from tests.fakes import office, scans
from tests.fakes.files import stored_bytes, write_text
from tests.fakes.recordings import silence, speech, write_recording
from tests.fakes.server import call, citing, say
from tests.sandboxes import docker, needs_docker

pytestmark = [needs_docker, pytest.mark.timeout(3600)]
ROOT = resources.ROOT.parent
DEBIAN = "quire-clean-debian:test"
ENTRY = "zone.quire.Quire.desktop"
APT = "apt-get install --yes --no-install-recommends --option Dpkg::Options::=--force-unsafe-io"


class Machine:
    """A container, with a `folder` that has the same path inside and outside."""

    def __init__(self, folder, *mounts):
        self.folder, self.home = folder, folder / "ann"
        shared = [f"--volume={it}:{it}" for it in (folder, *mounts)]
        options = ("--detach", "--init", "--network=host", f"--volume={ROOT / 'dist'}:/downloads:ro", *shared)
        self._id = docker("run", *options, DEBIAN, "sleep", "infinity").strip()
        self.administer(f"useradd --create-home --home-dir {self.home} ann && apt-get update")

    def administer(self, script):
        return self._execute("--env=DEBIAN_FRONTEND=noninteractive", self._id, "sh", "-c", script)

    def run(self, *command, **environment):
        """As an ordinary user."""
        variables = [f"--env={name}={value}" for name, value in environment.items()]
        return self._execute("--user=ann", f"--workdir={self.folder}", *variables, self._id, *command)

    def ask(self, question, *options, **environment):
        return json.loads(self.run("quire", "ask", question, "--json", "--yes", *options, **environment))

    def use(self, server, tool, arguments, *options, **environment):
        server.script(call((tool, arguments)), say("Done."))
        (used,) = self.ask("Go.", "--base-url", server.url, *options, **environment)["tool_calls"]
        assert used["outcome"] == "ok", used["result"]
        return used["result"]

    def configure(self, name, text):
        write_text(self.folder / "draft", text)
        self.run("install", "-D", "--mode=600", "draft", self.home / ".config/Quire" / name)

    def close(self):
        docker("rm", "--force", self._id)

    def _execute(self, *arguments):
        done = subprocess.run(["docker", "exec", *map(str, arguments)], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    if not os.environ.get("QUIRE_TEST_BUILT"):
        subprocess.run(["apt-get", "install", "-y", "dpkg-dev", "desktop-file-utils", "appstream"], check=True)
        subprocess.run([sys.executable, ROOT / "packaging/build.py", "--fast"], check=True)
    folder = tmp_path_factory.mktemp("machine")
    folder.chmod(0o777)
    if not docker("images", "--quiet", DEBIAN):
        sources, base = "/etc/apt/sources.list.d/debian.sources", folder / "base.tar"
        subprocess.run(["mmdebstrap", "--quiet", "--variant=apt", "bookworm", base, sources], check=True)
        docker("import", str(base), DEBIAN)
    with closing(Machine(folder, os.environ["DOCKER_HOST"].removeprefix("unix://"))) as machine:
        machine.administer(f"{APT} /downloads/{newest('quire_*.deb')}")
        assert not machine.administer("dpkg-query --show | grep python || true")
        yield machine


@pytest.fixture
def screen(tmp_path, home):
    """Outside the container, so that it brings no library that the .deb forgot to ask for."""
    with closing(Desktop(tmp_path, home)) as desktop:
        desktop.boot()
        yield desktop


def newest(pattern):
    return max((ROOT / "dist").glob(pattern), key=os.path.getmtime).name


def test_the_package_brings_every_library_that_it_links_to_and_no_gpl_codec(machine):
    missing = "find /opt/quire -type f -name '*.so*' | xargs ldd | grep 'not found' || true"
    assert not machine.administer(f"export LD_LIBRARY_PATH=/opt/quire/_internal; {missing}")
    unwanted = r"\( -name 'libx26[45]*' -o -name 'libjbig*' \) -size +50k -o -name cv2 -o -name 'libreadline*'"
    assert not machine.administer(f"find /opt/quire {unwanted}")
    notices = machine.run("cat", "/opt/quire/_internal/resources/notices.txt")
    assert all(it in notices for it in ("GNU LESSER GENERAL PUBLIC LICENSE", "\nonnxruntime ", "\nlibssl3\n"))
    carried = set(machine.run("find", "/opt/quire", "-name", "*.qm", "-printf", "%f\n").split())
    assert carried == {"qtbase_zh_CN.qm", *(it.name for it in resources.ROOT.rglob("*.qm"))}


async def test_the_desktop_entry_opens_a_pdf_and_gives_a_cited_answer(machine, screen, server):
    machine.administer(f"{APT} libglib2.0-bin")  # for `gio`, which launches as a file manager does
    server.script(citing("It cost $1,577 thousand [n].", "$1,577"))
    machine.configure("settings.json", json.dumps({"server_url": server.url, "model": "qwen3-8b"}))
    report = shutil.copy(resources.SAMPLE, machine.folder / "Báo cáo 报告.pdf")
    launch = 'gio launch "$0" "$1" >window.log 2>&1'
    machine.run("sh", "-c", launch, f"/usr/share/applications/{ENTRY}", report, DISPLAY=screen.environment["DISPLAY"])
    data = machine.home / ".local/share/Quire"
    wait(lambda: screen.in_front("Quire") and any(data.glob("files/*")))
    screen.run("xdotool", "type", "What did the drying house cost?")
    screen.press("Return")
    wait(lambda: b'"citation"' in stored_bytes(data))
    screen.press("ctrl+q")
    wait(lambda: not screen.run("xdotool", "search", "--name", "^Quire$"))

    async with Engine(shutil.copytree(data, machine.folder / "copy")) as engine:
        (info,) = await engine.history.chats()
        (citation,) = (await engine.open_chat(info.id)).turns[0].all(Citation)
    assert citation.check == "found"
    assert not (data / "errors.log").exists()


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
def test_a_scan_is_read(machine, language):
    scans.draw([(1, 1, scans.TEXTS[language])], size=(8.5, 4)).save(machine.folder / "scan.pdf", resolution=200)
    read = machine.run("quire", "read", "scan.pdf")
    assert scans.TEXTS[language].split("\n")[1][:12] in read and "AB-40917" in read


def test_the_built_in_model_answers(machine, gguf, home, short_pdf):
    machine.configure("profiles.toml", (home / "profiles.toml").read_text())
    files = [shutil.copyfile(it, machine.folder / it.name) for it in (gguf, short_pdf)]
    answered = machine.ask("How much did the solar drying house cost?", "--model", files[0], "--file", files[1])
    assert "1,577" in answered["answer"]


def test_office_files_old_encodings_and_web_pages_are_read(machine):
    words = "押金相当于两个月的租金，期满后无息退还。任何一方均可以书面形式通知解除本协议。"
    assert words in machine.run("quire", "read", write_text(machine.folder / "old.txt", words, "gb18030"))
    assert words in machine.run("quire", "read", write_text(machine.folder / "page.html", f"<p>{words}</p>"))
    for name, write in (("a.docx", office.write_lease), ("a.xlsx", office.write_ledger), ("a.pptx", office.write_deck)):
        write(path := machine.folder / name)
        assert office.read(path)[0].text.split("\n")[0] in machine.run("quire", "read", path)


def test_a_video_is_transcribed(machine):
    sounds = silence(1), speech("Good morning. The new house will open in March.")
    write_recording(machine.folder / "talk.mp4", *sounds, pictures=[np.zeros((64, 64, 3), np.uint8)] * 4)
    machine.configure("settings.json", '{"speech_model": "whisper-tiny"}')
    trusted = shutil.copy(os.environ.get("SSL_CERT_FILE", "/etc/ssl/certs/ca-certificates.crt"), machine.folder)
    assert "march" in machine.run("quire", "read", "talk.mp4", SSL_CERT_FILE=trusted).lower()


def test_the_users_own_tool_can_use_all_of_quire_and_the_standard_library(machine, server):
    files = (it.relative_to(ROOT) for package in ("agent", "desktop") for it in (ROOT / package).rglob("[!_]*.py"))
    modules = [".".join(it.with_suffix("").parts) for it in files] + ["xmlrpc.client", "smtplib"]
    machine.configure("tools/probe.py", Path(__file__).with_name("probe.py").read_text())
    assert machine.use(server, "probe", {"modules": modules}) == "All work."


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/mine"}])
def test_an_mcp_server_gets_none_of_the_bundles_paths(machine, server, own):
    shutil.copy(Path(__file__).with_name("mcp_server.sh"), machine.folder)
    config = {"mcpServers": {"shell": {"command": "sh", "args": ["mcp_server.sh"], "env": own}}}
    path = write_text(machine.folder / "mcp.json", json.dumps(config))
    environment = machine.use(server, "shell-environment", {}, "--mcp", path)
    assert "HOME=" in environment and "/opt/quire" not in environment and "_PYI" not in environment
    assert ("LD_LIBRARY_PATH=/opt/mine " in environment) == bool(own)


def test_the_sandboxs_image_is_built_and_runs_code(machine, server):
    # The container's user may reach only the tests' own engine, whose cache makes the build quick.
    group = Path(os.environ["DOCKER_HOST"].removeprefix("unix://")).stat().st_gid
    machine.administer(f"groupadd --non-unique --gid {group} engine && usermod --append --groups engine ann")
    shutil.copy("/usr/bin/docker", machine.folder / "client")
    wrapper = f'#!/bin/sh\nenv >{machine.folder}/docker.env\nexec {machine.folder}/client "$@"\n'
    write_text(machine.folder / "docker", wrapper)
    machine.administer(f"install {machine.folder}/docker /usr/local/bin")
    if docker("images", "--quiet", image_name()):
        docker("rmi", "--no-prune", image_name())
    engine = {name: os.environ[name] for name in ("DOCKER_HOST", "QUIRE_SANDBOX_BASE")}
    code = {"code": "import pandas; print(pandas.Series([40, 2]).sum())"}
    assert "42" in machine.use(server, "code_interpreter", code, "--tool", "code_interpreter", **engine)
    assert "/opt/quire" not in (machine.folder / "docker.env").read_text()


def test_the_keyring_is_found(machine):
    machine.administer(f"{APT} gnome-keyring dbus")
    machine.configure("settings.json", "{}")
    script = "printf test | gnome-keyring-daemon --unlock --components=secrets >/dev/null; quire doctor"
    assert "Keys are kept in SecretService" in machine.run("dbus-run-session", "--", "sh", "-c", script)


def test_open_with_leaves_the_default_alone(machine):
    machine.administer(f"{APT} libglib2.0-bin desktop-file-utils shared-mime-info")
    viewer = "[Desktop Entry]\nType=Application\nName=Viewer\nExec=true %f\nMimeType=application/pdf;\n"
    write_text(machine.folder / "xreader.desktop", viewer)
    machine.administer(f"cp {machine.folder}/xreader.desktop /usr/share/applications && update-desktop-database")
    default, _, others = machine.run("gio", "mime", "application/pdf").partition("\n")
    assert default.endswith("xreader.desktop") and ENTRY in others


def test_removing_it_leaves_the_data_which_the_archive_then_opens(machine, screen):
    machine.ask("A question to keep", "--file", write_text(machine.folder / "note.txt", "A question."))
    machine.administer(f"apt-get purge --yes quire && test ! -e /opt/quire && {APT} xz-utils")
    app = machine.home / "My apps"
    machine.run("mkdir", app)
    machine.run("tar", "--extract", "--file", f"/downloads/{newest('*.tar.xz')}", "--directory", app)
    assert "A question to keep" in machine.run(app / "quire/quire", "history")
    machine.run(app / "quire/add-to-menu")
    entry = machine.home / ".local/share/applications" / ENTRY
    machine.run("sh", "-c", 'gio launch "$0" >window.log 2>&1', entry, DISPLAY=screen.environment["DISPLAY"])
    wait(lambda: screen.in_front("Quire"))
