"""The container engine stops or freezes at each stage of a call, and comes back."""

import os
import random
import re
import secrets
import shutil

import psutil
import pytest

from agent.sandbox import docker as engines
from tests.fakes.docker_relay import DockerRelay
from tests.fakes.files import write_text
from tests.faults.seeds import seeds
from tests.sandboxes import Coder, docker, needs_docker
from tests.waiting import gone, until

pytestmark = needs_docker
TOLD = re.compile("Docker.* (has stopped|not running)")
BEFORE_THE_CODE = (rb"/version ", rb"/images/", rb"/create\?", rb"/attach\?", rb"/wait\?", rb"/start ", rb'"Ready"')
STAGES = (rb'"Printed"', rb'"Piece"', rb'"keep_state"', *BEFORE_THE_CODE)
CODE = "import time; print('begun'); time.sleep(0.2); open('large.bin', 'wb').write(bytes(4 << 20))"


@pytest.fixture
async def relay(tmp_path_factory, monkeypatch):
    relay = DockerRelay(tmp_path_factory.mktemp("d") / "socket", real := os.environ["DOCKER_HOST"])
    await relay.start()
    monkeypatch.setenv("DOCKER_HOST", relay.address)
    relay.docker = lambda *arguments: docker("--host", real, *arguments)
    yield relay
    relay.stop()


def freezing(relay, monkeypatch):
    """Quire's patience is cut short only while the engine is frozen, so that a busy machine fails nothing."""
    monkeypatch.setattr(engines, "_QUIET_SECONDS", 0.3)

    def freeze():
        monkeypatch.setattr(engines, "_ANSWER_SECONDS", 0.3)
        relay.freeze()

    return freeze


async def both_are_told(coder, code):
    result = await coder.run(code)
    assert result.outcome == "failed" and TOLD.search(result.text) and "crashed" not in result.text
    assert len(coder.notices) == 1 and TOLD.search(coder.notices[0])


async def nothing_is_left(engine, coder, relay):
    await engine.close_chat(coder.chat.id)
    assert relay.containers
    await until(lambda: not set(relay.containers) & set(relay.docker("ps", "--all", "--format", "{{.Names}}").split()))
    await until(lambda: not [it for it in psutil.Process().children() if not gone(it) and it.name() == "docker"])


@pytest.mark.parametrize("seed", seeds(quick=4, long=80))
async def test_mid_call(engine, server, relay, monkeypatch, seed):
    """Any twenty seeds in a row stop it and freeze it at every stage."""
    stage, freezes = STAGES[seed * 7 % len(STAGES)], (seed + seed // len(STAGES)) % 2
    coder = Coder(engine, server)
    with monkeypatch.context() as patience:
        fault = freezing(relay, patience) if freezes else relay.stop
        relay.fail_at(stage, fault, passed_on=random.Random(seed).random() < 0.5)
        if stage in BEFORE_THE_CODE[:2]:  # the question that meets the frozen engine is already on its way
            patience.setattr(engines, "_ANSWER_SECONDS", 2)
        await both_are_told(coder, CODE)
    await relay.start()
    assert (await coder.prints("import os; print(os.listdir())")).startswith("[]")
    await nothing_is_left(engine, coder, relay)


async def test_between_calls_the_user_is_told_each_time_and_files_are_kept(engine, server, relay):
    coder = Coder(engine, server)
    await coder.prints("x = 1; open('a.txt', 'w').write('kept')")
    relay.stop()
    for _ in range(3):
        await both_are_told(coder, "x")
    await relay.start()
    after = await coder.prints("print('x' in dir(), open('a.txt').read())")
    assert after.startswith("False kept") and "variables and imports are gone" in after
    await nothing_is_left(engine, coder, relay)


@pytest.mark.parametrize("seed", seeds(quick=2, long=12))
async def test_mid_build(engine, server, relay, tmp_path, monkeypatch, seed):
    """The real image without its libraries, and with a step that no cache holds."""
    source = shutil.copytree(engines._SOURCE, tmp_path / "image")
    first, *_, last = (source / "Dockerfile").read_text().split("\n\n")
    write_text(source / "Dockerfile", f"{first}\nRUN sleep 0.3 # {secrets.token_hex()}\n{last}")
    monkeypatch.setattr(engines, "_SOURCE", source)
    engines.image_name.cache_clear()
    coder = Coder(engine, server)
    try:
        with monkeypatch.context() as patience:
            stage = (rb"Running in", rb"Step 1/", rb"Step 6/")[seed // 2 % 3]
            relay.fail_at(stage, freezing(relay, patience) if seed % 2 else relay.stop, passed_on=True)
            await both_are_told(coder, "1")
        await relay.start()
        assert (await coder.prints("6 * 7")).startswith("42")
        await nothing_is_left(engine, coder, relay)
    finally:
        relay.docker("rmi", "--force", engines.image_name())
        engines.image_name.cache_clear()
