"""Quire's own side of the sandbox: finding an engine, and trusting nothing that comes out of it."""

import os
import re
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from agent.errors import QuireError
from agent.messages import SavedFile, ToolResult
from agent.sandbox.base import Limits, Report, SandboxError
from agent.sandbox.docker import Docker
from agent.sandbox.folder import Folder, locate
from agent.tools.code import code_in
from tests.fakes.files import write_text
from tests.fakes.server import call, say
from tests.sandboxes import Coder, install_programs


async def test_without_an_engine_no_code_runs_and_both_are_told(engine, server, tmp_path, monkeypatch):
    install_programs(monkeypatch, tmp_path)
    coder = Coder(engine, server)
    result = await coder.run(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert result.outcome == "failed" and not (tmp_path / "ran").exists()
    assert "Install Docker Desktop" in result.text and "Install Docker Desktop" in coder.notices[0]


@pytest.mark.parametrize("socket", [".docker/run/docker.sock", ".docker/desktop/docker.sock", "run/docker.sock"])
async def test_desktop_and_rootless_sockets_are_found(tmp_path, monkeypatch, socket):
    install_programs(monkeypatch, tmp_path, docker='[ "$1" = --host ]')
    write_text(tmp_path / socket, "")
    assert (await Docker.find()).command[1:] == ("--host", f"unix://{tmp_path / socket}")


async def test_podman_is_found_unless_the_user_chose_an_engine(tmp_path, monkeypatch):
    install_programs(monkeypatch, tmp_path, docker="exit 1", podman="exit 0")
    assert (await Docker.find()).name == "Podman"
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/chosen.sock")
    with pytest.raises(SandboxError, match="installed but not running"):
        await Docker.find()


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("echo permission denied; exit 1", "docker group"),
        ('[ "$1" = version ] || { echo no route; exit 1; }', "could not be built.*no route"),
        ('[ "$1" != run ] || { echo no mount >&2; exit 1; }', "did not start.*no mount"),
    ],
)
async def test_an_engine_in_trouble_is_explained(engine, server, tmp_path, monkeypatch, script, told):
    install_programs(monkeypatch, tmp_path, docker=script)
    coder = Coder(engine, server)
    assert (await coder.run("1")).outcome == "failed"
    assert re.search(told, coder.notices[0])


async def test_rubbish_from_a_container_ends_it_and_missing_limits_are_reported(engine, server, tmp_path, monkeypatch):
    script = '[ "$1" != run ] || { echo Limitation discarded. >&2; echo; echo rubbish; while read -r _; do :; done; }'
    install_programs(monkeypatch, tmp_path, docker=script)
    coder = Coder(engine, server)
    assert "Python crashed" in (await coder.run("1")).text
    assert "cannot enforce" in coder.notices[0]


async def test_a_version_does_not_inherit_the_variables_of_another(engine, server, tmp_path, monkeypatch):
    answer = """printf '{"type": "Printed", "text": "%s"}\\n{"type": "Done"}\\n' $((calls += 1))"""
    script = f'[ "$1" != run ] || {{ echo; while read -r _; do {answer}; done; }}'
    install_programs(monkeypatch, tmp_path, docker=script)
    coder = Coder(engine, server)
    assert [await coder.prints("calls += 1") for _ in range(2)] == ["1", "2"]
    server.script(call(("code_interpreter", {"code": "calls += 1"})), say("Done."))
    assert (await coder.chat.regenerate()).all(ToolResult)[0].text == "1"
    await coder.chat.send("Thanks.")
    await coder.chat.regenerate()  # no code ran in the version that it replaces
    assert await coder.prints("calls += 1") == "2"


@pytest.mark.parametrize("line", ["Step 3/9 : RUN", "STEP 3/9: RUN", "#7 [3/9] RUN"])
async def test_each_builder_s_progress_is_read(tmp_path, monkeypatch, line):
    install_programs(monkeypatch, tmp_path, docker=f"echo '{line}'; echo '{line}'")
    steps = []
    await (await Docker.find()).build_image(lambda *step: steps.append(step))
    assert steps == [(3, 9)]


@given(st.lists(st.text("a./\\:\0 ", max_size=7), max_size=6))
@example(["../a", "/a", "a", "a/a", "aa", "aaa", "aaaa"])
def test_whatever_a_container_names_stays_inside_and_within_the_limits(tmp_path_factory, names):
    outer, limits = tmp_path_factory.mktemp("work"), Limits(written_files=3)
    report = Report(limits, print, written={name: bytearray(b"x") for name in names})
    kept, refused = Folder(outer / "chat", limits).keep(report)
    found = {path for path in outer.rglob("*") if path.is_file()}
    assert found == {locate(outer / "chat", file) for file in kept}
    assert all(path.is_relative_to(outer / "chat/written") for path in found)
    assert len(kept) <= 3 and len(kept) + len(refused) == len(set(names))


@pytest.mark.parametrize("name", ["link.txt", "linked/private.txt", "pipe.txt", "../private.txt", "gone.txt", "loop"])
def test_a_stored_result_never_leads_out_of_its_folder(tmp_path, name):
    private, folder = write_text(tmp_path / "private.txt", "private"), tmp_path / "chat"
    folder.mkdir()
    for link, target in {"link.txt": private, "linked": tmp_path, "loop": "loop"}.items():
        (folder / link).symlink_to(target)
    os.mkfifo(folder / "pipe.txt")
    with pytest.raises(QuireError, match="no longer"):
        locate(folder, SavedFile(name, 0))


def test_attached_files_that_cannot_be_given_are_named(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    file = write_text(tmp_path / "a", "text")
    folder = Folder(tmp_path / "work/chat", Limits(attached_files=4))
    attached = {"pipe": tmp_path / "pipe", "gone": tmp_path / "gone", "/home/a": file, "../up": file, "fifth": file}
    assert folder.prepare(attached) == ["pipe", "gone", "../up", "fifth"]
    assert list(folder.contents()) == ["home/a"]


@given(st.text("x=1'`\n <>", max_size=20).map(lambda rest: f"a{rest}b"), st.sampled_from(["", "py", "python3"]))
def test_code_comes_out_of_its_wrapping_unchanged(code, language):
    code = "\n".join(line for line in code.split("\n") if line.strip())
    for written in (code, f"```{language}\n{code}\n```\n", f"```{language}\n{code}", f"<code>\n{code}\n</code>"):
        assert code_in(written) == code


@given(st.binary(max_size=30) | st.text('{}":,typePrintedx1', max_size=30).map(str.encode))
@example(b'{"type": "Printed", "text": "more than five"}')
def test_any_line_is_an_event_or_a_value_error(line):
    report = Report(Limits(output=5), lambda _: None)
    with suppress(ValueError):
        report.read(line)
    assert len(report.output) <= 5
