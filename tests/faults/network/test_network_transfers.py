"""The network fails while a model is downloaded, or a recording is sent to be transcribed."""

import random
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from agent.documents.recordings import server as speech
from agent.documents.recordings.transcript import RATE, Stretch
from agent.errors import QuireError
from agent.models.builtin.catalogue import catalogue, partial_files
from agent.models.builtin.download import download
from agent.models.endpoint import Endpoint
from tests.fakes.hub import Hub
from tests.fakes.recordings import SpeechServer
from tests.fakes.relay import IN_BODY, Fault
from tests.faults.network.rig import MODEL_SILENCE, names_cause_and_mend
from tests.faults.seeds import seeds

OFFER, CONTENT = catalogue()[0], random.Random(1).randbytes(300_000)
HUB_SILENCE = 60


@pytest.fixture
def hub(network, monkeypatch):
    with closing(Hub(OFFER, CONTENT)) as hub:
        hub.relay = network.before(urlsplit(hub.url).port)
        monkeypatch.setenv("HF_ENDPOINT", hub.relay.url)
        yield hub


def fetch(folder):
    return download(OFFER, folder, lambda *_: None, ("Hugging Face",))


@pytest.mark.parametrize("seed", seeds(6, 108))
@pytest.mark.parametrize("step", [b"/api/models", b"/resolve", b"/storage"])
async def test_a_download_keeps_what_arrived_and_ends_whole(network, hub, tmp_path, step, seed):
    fault, model = Fault.drawn(seed, step, times=1), tmp_path / OFFER.file
    if fault.kind == "drip" and fault.stage in IN_BODY and step == b"/storage":
        fault.kind = "stall"  # blanks would be part of the file
    try:
        await network.suffer(hub.relay, fault, fetch(tmp_path), limit=HUB_SILENCE)
    except QuireError as error:
        assert names_cause_and_mend(str(error)) and not (step == b"/storage" and fault.delivered), fault
    assert (await fetch(tmp_path)).read_bytes() == CONTENT and not partial_files(model)
    if step == b"/storage" and fault.delivered and fault.kind in ("close", "stall"):
        assert hub.starts == [0, len(fault.delivered)]


async def test_a_download_gets_through_a_connection_that_keeps_breaking(network, hub, tmp_path):
    fault = Fault(b"/storage", "inside", "close", times=10, seed=1)
    assert (await network.suffer(hub.relay, fault, fetch(tmp_path), limit=HUB_SILENCE)).read_bytes() == CONTENT
    assert hub.starts == sorted(set(hub.starts)) and len(hub.starts) == 11


@pytest.mark.parametrize("silently", [False, True])
async def test_a_hub_that_cannot_be_reached(network, hub, tmp_path, silently):
    with hub.relay.unplugged(silently=silently), pytest.raises(QuireError, match="Could not reach Hugging Face"):
        await network.wait_out(fetch(tmp_path), 8)


@pytest.mark.parametrize("seed", seeds(12, 108))
async def test_one_fault_does_not_cost_a_recording(network, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(speech, "_WAITS", (0, 0))
    (samples := tmp_path / "samples").write_bytes(bytes(2 * RATE))
    with closing(SpeechServer()) as remote:
        remote.answer = lambda _: (200, {"text": "Chào buổi sáng."})
        relay, fault = network.before(urlsplit(remote.url).port), Fault.drawn(seed, b"/audio")
        server = speech.SpeechServer(Endpoint.parse(relay.url), "ears", "")
        try:
            lines = await network.suffer(relay, fault, server.hear(samples, Stretch(0, 1)), limit=MODEL_SILENCE)
            assert fault.kind == "stop" or [it.text for it in lines] == ["Chào buổi sáng."]
        except QuireError as error:
            assert fault.times > 1 and fault.loses and names_cause_and_mend(str(error)), fault
        finally:
            await server.aclose()
