from contextlib import closing

import pytest

from agent.messages import SavedFile
from tests.fakes.files import write_text
from tests.fakes.fusion import FusionServer
from tests.sandboxes import Coder


@pytest.fixture
async def servers(engine):
    with closing(FusionServer()) as first, closing(FusionServer()) as second:
        await engine.change_settings(sandbox_fusion=(first.url, second.url))
        yield first, second


@pytest.fixture
def coder(engine, server):
    return Coder(engine, server)


def answering(*verdicts):
    asked = []

    async def approve(call):
        asked.append(call)
        return verdicts[len(asked) - 1]

    return approve, asked


async def test_it_keeps_no_state_and_says_so(coder, servers):
    assert (await coder.prints("x = 6\nx * 7")).startswith("42\n\nThis server keeps no variables")
    failed = await coder.run("x")
    assert failed.outcome == "failed" and "NameError" in failed.text
    assert [len(it.requests) for it in servers] == [2, 0]  # code that fails is not tried again


@pytest.mark.parametrize("trouble", [(503, {}), (200, {"status": "SandboxError", "message": "full"}), (200, []), None])
async def test_it_fails_over(coder, servers, trouble):
    servers[0].canned = trouble
    if not trouble:
        servers[0].close()
    assert (await coder.prints("1 + 1")).startswith("2")


async def test_when_all_fail_the_user_is_told_of_each(coder, servers):
    servers[0].canned, servers[1].canned = (503, {}), (200, {"status": "SandboxError", "message": "disk full"})
    assert (await coder.run("1")).outcome == "failed"
    assert "status 503" in coder.notices[0] and "disk full" in coder.notices[0]


async def test_a_time_out_is_a_result(coder, servers):
    servers[0].canned = 200, {"status": "Failed", "run_result": {"status": "TimeLimitExceeded", "stdout": None}}
    assert "limit of 120 seconds" in (await coder.run("1")).text
    assert not servers[1].requests


async def test_files_go_only_with_approval_and_come_back(coder, servers, tmp_path):
    coder.chat.attach([write_text(tmp_path / "销售.txt", "tea")])
    coder.chat.approve, asked = answering(False, True)
    code = "open('out.txt', 'w').write(open('销售.txt').read().upper())"
    assert (await coder.run(code)).outcome == "denied"
    assert not servers[0].requests and servers[0].url in asked[0].note
    assert (await coder.run(code)).blocks == (SavedFile("written/out.txt", 3),)
    assert (coder.chat.workspace.folder / "written/out.txt").read_text() == "TEA"


async def test_a_grant_covers_neither_other_servers_nor_the_network(coder, servers, engine, tmp_path):
    coder.chat.attach([write_text(tmp_path / "a.txt", "tea")])
    coder.chat.approve, asked = answering("always", False, False)
    await engine.change_settings(sandbox_fusion=(servers[0].url,))
    assert [(await coder.run("1")).outcome for _ in range(2)] == ["ok", "ok"]
    await engine.change_settings(sandbox_fusion=(servers[1].url,))
    assert (await coder.run("1")).outcome == "denied"
    await engine.change_settings(sandbox_fusion=())
    coder.chat.workspace.change(network=True)
    assert (await coder.run("1")).outcome == "denied"
    assert len(asked) == 3 and not servers[1].requests


async def test_a_change_of_server_while_the_question_is_open_asks_again(coder, servers, engine, tmp_path):
    async def approve(_):
        first_time = len(engine.settings.sandbox_fusion) == 2
        await engine.change_settings(sandbox_fusion=(servers[1].url,))
        return first_time

    coder.chat.attach([write_text(tmp_path / "a.txt", "tea")])
    coder.chat.approve = approve
    assert (await coder.run("1")).outcome == "denied"
    assert not servers[1].requests
