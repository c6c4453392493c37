"""The network fails during a call that has an effect: on an MCP server, or on SandboxFusion."""

from contextlib import closing
from urllib.parse import urlsplit

import pytest

from agent.messages import ToolResult
from agent.tools.mcp import server as mcp_server
from tests.fakes.fusion import FusionServer
from tests.fakes.mcp import Rig, listening
from tests.fakes.relay import Fault
from tests.faults.network.rig import notices
from tests.faults.seeds import seeds
from tests.sandboxes import Coder
from tests.waiting import until

MCP_SECONDS, FUSION_SECONDS = 120, 180


@pytest.fixture(scope="module", params=["http", "sse"])
def remote(request):
    with listening(request.param) as port:
        yield request.param, port


@pytest.fixture
def relay(network, remote):
    return network.before(remote[1])


@pytest.fixture
def rig(engine, server, remote, relay, monkeypatch):
    monkeypatch.setattr(mcp_server, "_RETRY_AFTER", 0)
    monkeypatch.setattr(mcp_server, "_RETRY_PATIENCE", 60)
    kind = remote[0]
    return Rig(engine, server, {"books": {"type": kind, "url": f"{relay.url}/{'mcp' if kind == 'http' else 'sse'}"}})


def is_calling(rig):
    return lambda: any(it.kind == "tool" and not it.outcome for it in rig.chat.turns[-1].steps.values())


async def require_recovery(network, rig, relay, fault):
    """A stream that has fallen silent looks idle, so only a call that times out can show it to be dead."""
    books, fault.kind = rig.source.servers["books"], "stall"
    await network.suffer(relay, fault, until(lambda: books.state != "starting"), limit=MCP_SECONDS)
    if relay.holding and books.config.type == "sse":
        adding = rig.call("books-add", a=0, b=0)
        await network.suffer(relay, fault, adding, limit=MCP_SECONDS, ready=is_calling(rig))
        await network.suffer(relay, fault, until(lambda: not relay.holding), limit=MCP_SECONDS)
    await until(lambda: books.state == "failed" or books._connection.is_open)
    assert (await rig.call("books-add", a=1, b=2)).text == "3", (fault, books.problem)


@pytest.mark.parametrize("seed", seeds(6, 108))
@pytest.mark.parametrize("part", [b"tools/call", b"Entered"])
async def test_an_mcp_call_is_made_once_and_a_doubt_is_told(network, rig, relay, tmp_path, part, seed):
    book, fault = tmp_path / "book", Fault.drawn(seed, part, times=1)
    book.touch()
    await rig.listed()
    entering = rig.call("books-enter", book=str(book))
    await network.suffer(relay, fault, entering, limit=MCP_SECONDS, ready=is_calling(rig))

    (result,) = rig.chat.turns[-1].all(ToolResult)
    if result.outcome == "ok":
        assert result.text == "Entered 元." and book.read_text() == "paid\n"
    elif result.outcome == "failed":
        assert fault.loses and "may or may not have taken effect" in result.text, (fault, result.text)
    else:
        assert fault.kind == "stop"
    await require_recovery(network, rig, relay, fault)
    assert book.read_text() in ("", "paid\n")


@pytest.mark.parametrize("seed", seeds(3, 54))
@pytest.mark.parametrize("step", [b" HTTP/1.1", b"tools/list"])
async def test_an_mcp_server_whose_start_is_spoilt_comes_back(network, rig, relay, remote, step, seed):
    stages = {"stages": ("request",)} if (remote[0], step) == ("sse", b" HTTP/1.1") else {}  # its reply has no end
    kinds = ("reset", "close", "stall", "drip", "stop")
    fault = Fault.drawn(seed, step, kinds=kinds, times=1, **stages)

    def is_awaited():
        return rig.source.servers["books"].state == "starting" and not rig.notices

    await network.suffer(relay, fault, rig.chat.send("Hi"), limit=mcp_server.START_PATIENCE, ready=is_awaited)
    assert rig.chat.turns[-1].answered or fault.kind == "stop"
    await require_recovery(network, rig, relay, fault)


@pytest.mark.parametrize("seed", seeds(6, 54))
async def test_code_that_may_have_run_is_not_sent_to_another_server(network, engine, server, seed):
    with closing(FusionServer()) as first, closing(FusionServer()) as second:
        first.canned = second.canned = 200, {"status": "Success", "run_result": {"stdout": "Paid."}}
        relay, coder = network.before(urlsplit(first.url).port), Coder(engine, server)
        await engine.change_settings(sandbox_fusion=(relay.url, second.url))
        await network.suffer(relay, fault := Fault.drawn(seed, b"/run_code"), coder.run("pay()"), limit=FUSION_SECONDS)

        (result,) = (turn := coder.chat.turns[-1]).all(ToolResult)
        assert len(first.requests) <= 1 and not second.requests
        if result.outcome == "failed":
            assert fault.loses and "may or may not have run" in result.text and relay.url in notices(turn)
        else:
            assert "Paid." in result.text or fault.kind == "stop"
        assert "Paid." in await coder.prints("pay()")
