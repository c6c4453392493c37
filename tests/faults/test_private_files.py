import shutil
import tempfile
import zipfile
from pathlib import Path

import pytest

from agent import Engine
from agent.export import save_answer
from agent.storage.rescue import rescue
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.files import CAPEX, write_text
from tests.fakes.mcp import Rig, plain
from tests.faults.permissions import open_to_others, with_no_umask

STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize("in_one_home", [True, False])
async def test_all_that_the_engine_stores_is_private(tmp_path, server, monkeypatch, in_one_home):
    (mine := tmp_path / "mine").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(mine))
    monkeypatch.setenv("QUIRE_HOME", str(mine / "deep" / "home") * in_one_home)
    monkeypatch.setenv("HOME", str(mine))
    for kind in ("CONFIG", "DATA", "CACHE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(mine / kind))
    with zipfile.ZipFile(packed := tmp_path / "packed.zip", "w") as archive:
        archive.writestr("a.txt", CAPEX)
    download = {"type": "resource", "resource": {"uri": "notes://a.bin", "blob": "AAEC"}}

    with with_no_umask():
        async with Engine() as engine:
            assert engine.paths.history.is_relative_to(mine)
            rig, exposed = Rig(engine, server, {"own": plain()}), set()
            await rig.call("own-result", content=[download])
            parse = engine.store.parser.parse
            engine.store.parser.parse = lambda *given: exposed.update(open_to_others(mine)) or parse(*given)
            rig.chat.attach([packed])
            await rig.listed()
            await engine.change_settings(theme="dark")
            await (await engine.libraries.add(write_text(tmp_path / "Tea" / "b.txt", "Tea").parent)).settle()
            async with open_backup(engine, STORED / "backup-1.zip", Job()) as backup:
                exposed |= open_to_others(mine)
                await backup.restore(trusted=True)
            await back_up(engine, mine / "backup.zip", Job())
            save_answer("Hello", rig.chat.turns[-1].reply, {}, mine / "answer.md")
            assert any(rig.chat.workspace.folder.iterdir()) and not exposed | open_to_others(mine)


async def test_a_history_that_was_copied_in_becomes_private_and_so_are_its_backups(home):
    home.mkdir()
    with with_no_umask():
        shutil.copyfile(STORED / "format-1" / "history.db", home / "history.db")
        async with Engine() as engine:
            await engine.new_chat().send("Hello")
            assert (home / "history.db-wal").exists() and not open_to_others(home)
        rescue(home / "history.db")
    assert len(list(home.glob("history.db*"))) == 3 and not open_to_others(home)
