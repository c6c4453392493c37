"""Code that moves, copies, archives or edits its inputs, on a real Docker engine."""

import tarfile
import zipfile

import pytest

from agent.messages import SavedFile, ToolResult
from tests.fakes.files import write_text
from tests.fakes.server import call, say
from tests.sandboxes import Coder, needs_docker

pytestmark = needs_docker
APPEND = "with open('notes.txt', 'a') as file: file.write('+')"


@pytest.fixture(params=[{}, {"copied_mb": 0}], ids=["copied", "linked"])
async def coder(request, engine, server, tmp_path):
    coder = Coder(engine, server, **request.param)
    original = write_text(tmp_path / "notes.txt", "original")
    coder.chat.attach([original])
    yield coder
    assert original.read_text() == "original"


def read_outputs(coder):
    directory = coder.chat.workspace.folder / "written"
    return {path.relative_to(directory).as_posix(): path.read_text() for path in directory.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "code",
    [
        "shutil.move('notes.txt', 'out')",
        "os.rename('notes.txt', 'out/notes.txt')",
        "shutil.copy2('notes.txt', 'out', follow_symlinks=False)",
        "os.system('cp -a notes.txt /tmp && mv /tmp/notes.txt out')",
    ],
)
async def test_a_moved_or_copied_input_is_an_output_that_outlives_the_attachment(coder, code):
    result = await coder.run(f"import os, shutil; os.mkdir('out'); {code}")
    assert result.blocks == (SavedFile("written/out/notes.txt", 8),) and not coder.notices
    assert await coder.prints("print(open('notes.txt').read())") == "original"
    coder.chat.files.remove(coder.chat.files.all[0].id)
    assert await coder.prints("os.listdir()") == "['out']"
    assert read_outputs(coder) == {"out/notes.txt": "original"}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (APPEND, "original+"),
        ("with open('notes.txt', 'r+') as file: file.write('O')", "Original"),
        ("import pathlib; pathlib.Path('notes.txt').write_text('new')", "new"),
        ("!sed -i s/o/O/ notes.txt", "Original"),
    ],
)
async def test_an_edit_in_place_is_an_output_and_later_calls_see_it(coder, code, expected):
    assert (await coder.run(code)).blocks == (SavedFile("written/notes.txt", len(expected)),)
    assert await coder.prints("print(open('notes.txt').read())") == expected
    assert read_outputs(coder) == {"notes.txt": expected}


@pytest.mark.parametrize("tool", ["code_interpreter", "python_executor"])
async def test_regenerating_edits_the_original_and_keeps_the_earlier_results(coder, server, tool):
    await coder.run(APPEND, tool)
    for _ in range(2):
        server.script(call((tool, {"code": APPEND})), say("Done."))
        turn = await coder.chat.regenerate()
    assert read_outputs(coder) == {f"{'written-' * count}notes.txt": "original+" for count in range(3)}
    assert "now in written-written-notes.txt" in turn.all(ToolResult)[0].text and "written-" in coder.notices[0]


async def test_archives_contain_the_content_of_inputs(coder):
    await coder.prints(
        "import tarfile, zipfile\n"
        "with tarfile.open('python.tar', 'w') as archive: archive.add('notes.txt')\n"
        "with zipfile.ZipFile('python.zip', 'w') as archive: archive.write('notes.txt')\n"
        "!tar cf shell.tar notes.txt"
    )
    output_directory = coder.chat.workspace.folder / "written"
    for name in ("python.tar", "shell.tar"):
        with tarfile.open(output_directory / name) as archive:
            assert archive.getmember("notes.txt").isfile() and archive.extractfile("notes.txt").read() == b"original"
    assert zipfile.Path(output_directory / "python.zip", "notes.txt").read_text() == "original"


async def test_input_directories_are_writable_and_can_be_moved(coder, tmp_path):
    coder.chat.attach([write_text(tmp_path / directory / "a.txt", directory) for directory in ("reports", "drafts")])
    await coder.prints("import shutil; shutil.copy('notes.txt', 'reports'); shutil.move('reports', 'done')")
    assert read_outputs(coder) == {"done/a.txt": "reports", "done/notes.txt": "original"}


async def test_a_large_input_uses_no_space_and_is_reported_if_it_cannot_be_an_output(engine, server, tmp_path):
    coder = Coder(engine, server, written_mb=1, copied_mb=1)
    coder.chat.attach([write_text(tmp_path / "large.parquet", "x" * (3 << 20))])
    code = "import os, shutil; len(open('large.parquet').read()), shutil.disk_usage('.').used"
    assert await coder.prints(code) == f"({3 << 20}, 0)"
    assert "No space for a writable copy" in (await coder.run("open('large.parquet', 'a')")).text
    result = await coder.run("shutil.move('large.parquet', 'moved.parquet')")
    assert "Not kept: moved.parquet" in result.text and "1 MB" in coder.notices[0] and not result.blocks


async def test_hidden_and_unreadable_outputs_are_reported_once(engine, server):
    coder = Coder(engine, server)
    result = await coder.run("!mkdir .cache closed; touch .cache/a .env closed/b secret; chmod 0 closed secret")
    assert "Not kept: .cache/a, .env, closed, secret." in result.text and "Not kept" in coder.notices[0]
    assert await coder.prints("1") == "1"


async def test_an_input_that_finds_no_free_inode_is_reported(engine, server, tmp_path):
    coder = Coder(engine, server, written_files=5, attached_files=1)
    await coder.run("for index in range(99): open(f'{index}.txt', 'w').close()")
    coder.chat.attach([write_text(tmp_path / "notes.txt", "original")])
    assert "The code was not given notes.txt" in await coder.prints("1")
