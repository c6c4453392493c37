"""The user's saved servers: approval, secrets and sign-ins."""

import asyncio
import json
import threading

import pytest

from agent import Engine
from agent.storage.keys import Keys
from agent.tools.mcp.config import McpError, parse_servers
from agent.tools.mcp.saved import missing
from tests.fakes.files import stored_bytes, write_text
from tests.fakes.mcp import Rig, SmallKeyring, plain
from tests.fakes.mcp_guarded import TOKEN, agree, guarded
from tests.waiting import until

SECRET = "correct-horse-battery"


@pytest.fixture
def keyring(monkeypatch):
    return SmallKeyring().install(monkeypatch)


async def add(engine, state="ready", **servers):
    await engine.mcp.add(parse_servers(servers))
    for name in servers:
        await engine.mcp.approve(engine.mcp.servers[name])
    return await reaches(engine, state)


async def reaches(engine, state):
    await engine.mcp.start()
    await until(lambda: all(it.state == state for it in engine.mcp.servers.values()))
    return next(iter(engine.mcp.servers.values()))


async def test_a_long_secret_fits_a_small_keyring(keyring):
    assert await Keys().keep_secret("long", long := "🔑" * 5000)
    assert await Keys().secret("long") == long
    await Keys().keep_secret("long", "short")
    assert await Keys().secret("long") == "short"
    await Keys().forget_secret("long")
    assert len(keyring) == 0


async def test_secrets_are_in_the_keyring_and_nowhere_else(engine, server, keyring, home):
    config = plain(args=["--token", f"{SECRET}-1"], env={"API_KEY": f"{SECRET}-2", "TEAM": "oolong"})
    await add(engine, a=config)
    async with Engine() as later:
        saved = await reaches(later, "ready")
        assert (await Rig(later, server).call("a-env", name="API_KEY")).text == "••••"
        assert await until(lambda: list(saved.log)) == ["Using •••• ['--token', '••••']"]
        assert saved.shown.description.endswith("--token '••••'\nAPI_KEY=••••\nTEAM=oolong")
        assert SECRET.encode() not in stored_bytes(home)
        assert "oolong" not in later.paths.mcp.read_text()

        await later.mcp.add({"a": saved.editable}, replacing="a")
        assert later.mcp.servers["a"] is saved
        await later.mcp.remove("a")
    assert len(keyring) == 0


async def test_with_no_keyring_a_secret_is_asked_for_again(engine, server, home):
    await add(engine, a=plain(env={"API_KEY": SECRET}))
    assert engine.mcp.secrets_until_quit
    assert SECRET.encode() not in stored_bytes(home)
    async with Engine() as later:
        saved = await reaches(later, "incomplete")
        ((variable, name),) = missing(saved).items()
        await later.mcp.supply(saved, {variable: "short"})
        assert (await Rig(later, server).call("a-env", name=name)).text == "short"


async def test_a_question_waits_neither_for_a_locked_keyring_nor_for_one_slow_server_of_ten(engine, server, keyring):
    quick = {f"s{n}": plain(tools=[{"name": "echo"}], env={"API_KEY": f"{SECRET}-{n}"}) for n in range(9)}
    await engine.mcp.add(parse_servers(quick | {"slow": plain("hangs")}))
    for name in list(engine.mcp.servers):
        await engine.mcp.approve(engine.mcp.servers[name])
    await engine.mcp.close()
    engine.keys = Keys()  # as at the next launch

    asked, unlocked = threading.Event(), threading.Event()
    keyring.get_password = lambda _, entry: asked.set() or (unlocked.wait(60) and keyring.get(entry))
    engine.mcp.patience, rig, launch = 0.1, Rig(engine, server), asyncio.create_task(engine.mcp.start())
    await until(asked.is_set)
    assert await rig.listed() == [] and "keyring" in rig.notices[0] and not launch.done()
    unlocked.set()
    await until(lambda: sum(it.state == "ready" for it in engine.mcp.servers.values()) == 9)
    assert len(await rig.listed()) == 9
    assert rig.notices == ["The model lacked the tools of slow, which has not finished starting."]
    engine.mcp.patience = 60
    assert len(await asyncio.wait_for(rig.listed(), 10)) == 9  # it is waited for only once


async def test_nothing_runs_until_approved_also_after_an_edit_by_hand(engine, server, keyring):
    rig = Rig(engine, server)
    await engine.mcp.add(parse_servers({"a": plain()}))
    assert await rig.listed() == []
    assert "approve it" in rig.notices[0]
    await engine.mcp.approve(shown := engine.mcp.servers["a"])
    await reaches(engine, "ready")

    write_text(engine.paths.mcp, json.dumps({"mcpServers": {"a": plain(env={"API_KEY": SECRET})}}))
    await engine.mcp.approve(shown)
    assert await rig.listed() == []
    assert shown.state == "off"
    await engine.mcp.approve(engine.mcp.servers["a"])
    assert SECRET not in engine.paths.mcp.read_text()
    await reaches(engine, "ready")


async def test_a_broken_file_is_reported_and_not_written_over(engine, server):
    write_text(engine.paths.mcp, "{oops")
    await (rig := Rig(engine, server)).listed()
    assert "not valid JSON" in rig.notices[0]
    with pytest.raises(McpError, match="not valid JSON"):
        await engine.mcp.add(parse_servers({"a": plain()}))
    assert engine.paths.mcp.read_text() == "{oops"


async def test_switches_last(engine, server):
    await add(engine, a=plain(), b=plain())
    await engine.mcp.switch("a", False, "echo")
    await engine.mcp.switch("b", False)
    async with Engine() as later:
        await later.mcp.check()
        rig = Rig(later, server)
        assert len(await rig.listed()) == 8
        assert "no tool named" in (await rig.call("a-echo")).text


async def test_a_sign_in_lasts_and_is_encrypted(engine, server, keyring, home):
    with guarded() as url:
        saved = await add(engine, "signed_out", a={"url": url})
        assert len(keyring) == 0
        saved.start(agree)
        await reaches(engine, "ready")
        assert TOKEN[:30].encode() not in stored_bytes(home)
        async with Engine() as later:
            saved = await reaches(later, "ready")
            assert (await Rig(later, server).call("a-whoami")).text == "You."
            await later.mcp.sign_out(saved)
            await reaches(later, "signed_out")
        assert len(keyring) == 0


async def test_a_wrong_key_or_a_declined_sign_in_is_reported(engine, server):
    with guarded() as url:
        rig = Rig(engine, server, {"a": {"url": url, "headers": {"Authorization": "Bearer no"}}, "b": {"url": url}})
        await rig.listed()
    assert rig.notices == [
        "The model lacked the tools of a. It refused access (HTTP 401). Check its key.",
        "The model lacked the tools of b. It needs you to sign in.",
    ]


async def test_the_doctor_checks_each_server(engine, quire):
    await add(engine, a=plain())
    await engine.mcp.add(parse_servers({"b": plain()}))
    done = quire("doctor")
    assert "FAIL  MCP        a: 9 tools. b: It waits for you to approve it" in done.stdout
