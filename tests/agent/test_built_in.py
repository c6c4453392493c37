import asyncio
import os
import random
import shutil
import subprocess
import sys
from collections import namedtuple
from contextlib import closing

import httpx2
import psutil
import pytest

from agent import Agent, Assistant
from agent.errors import QuireError
from agent.events import PromptProgress, TextDelta
from agent.models.builtin.catalogue import catalogue, recommended
from agent.models.builtin.download import download
from tests.fakes.files import write_text
from tests.fakes.hub import Hub
from tests.waiting import gone, until

OFFER = catalogue()[0]
CONTENT = random.Random(1).randbytes(3_500_000)
OLLAMA = os.environ.get("QUIRE_TEST_OLLAMA")
QUESTION = "What did the solar drying house cost?"


@pytest.fixture
def hub(monkeypatch):
    with closing(Hub(OFFER, CONTENT)) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("MODELSCOPE_ENDPOINT", hub.url)
        yield hub


def ignore(*_):
    pass


@pytest.mark.parametrize(("memory", "name"), [(4, "2B"), (8, "2B"), (16, "4B"), (32, "9B"), (128, "35B")])
def test_the_recommendation_follows_the_memory(monkeypatch, memory, name):
    monkeypatch.setattr(sys, "platform", "linux")
    assert name in recommended(memory).name and recommended(memory).fits(memory)


@pytest.mark.parametrize("hugging_face_is_up", [True, False])
async def test_a_download_from_either_hub(hub, tmp_path, hugging_face_is_up):
    hub.serves_hugging_face, seen = hugging_face_is_up, []
    path = await download(OFFER, tmp_path / "models", lambda have, size: seen.append(have / size))
    assert path.read_bytes() == CONTENT and list(path.parent.iterdir()) == [path]
    assert seen == sorted(seen) and 0 < seen[0] < seen[-1] == 1


@pytest.mark.parametrize("honours_range", [True, False])
async def test_a_broken_download_resumes(hub, tmp_path, honours_range):
    hub.cut_after = 2_500_000
    with pytest.raises(QuireError, match="what has arrived is kept"):
        await download(OFFER, tmp_path, ignore, ("Hugging Face",))
    assert not (tmp_path / OFFER.file).exists()
    hub.cut_after, hub.honours_range = None, honours_range
    assert (await download(OFFER, tmp_path, ignore, ("ModelScope",))).read_bytes() == CONTENT
    assert (hub.starts[-1] == 2_500_000) == honours_range


async def test_a_damaged_download_is_never_used(hub, tmp_path):
    hub.content = CONTENT[:-1] + b"x"
    with pytest.raises(QuireError, match="damaged"):
        await download(OFFER, tmp_path / "models", ignore)
    assert not list((tmp_path / "models").iterdir())


async def test_a_full_disk_is_named_before_anything_is_fetched(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(1000))
    with pytest.raises(QuireError, match="no room"):
        await download(OFFER, tmp_path, ignore)
    assert not hub.starts


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot be opened"), ("<html>", "not a GGUF"), ("GGUF...", "be loaded")]
)
def test_a_bad_model_file_gets_a_clear_error(quire, tmp_path, content, cause):
    path = write_text(tmp_path / "m.gguf", content) if content else tmp_path / "m.gguf"
    done = quire("ask", "Hi", "--model", path, "--json")
    assert done.returncode == 1 and cause in done.json["error"]


def test_the_built_in_model_answers_from_a_pdf(quire, gguf, short_pdf):
    done = quire("ask", QUESTION, "--file", short_pdf, "--model", gguf, "--json")
    assert done.json["error"] is None and "1,577" in done.json["answer"]


async def test_it_loads_on_demand_needs_its_key_survives_a_crash_and_unloads(engine, gguf, short_pdf):
    chat = engine.new_chat(agent := Assistant(engine.model_at("", str(gguf))))
    server, events = agent.llm.server, []
    chat.subscribe(events.append)
    chat.attach([short_pdf])
    assert server.pid is None
    assert "1,577" in (await chat.send(QUESTION)).reply.text
    assert any(event == PromptProgress(1) for event in events)
    assert agent.llm.lesson.tokens_per_second > 0 and (await agent.llm.limits()).window == 8192

    (listening,) = [it.laddr for it in psutil.Process(server.pid).net_connections() if it.status == "LISTEN"]
    assert listening.ip == "127.0.0.1"
    url = f"http://127.0.0.1:{listening.port}/v1/chat/completions"
    assert httpx2.post(url, json={"messages": []}, trust_env=False).status_code == 401

    first, events[:] = psutil.Process(server.pid), []
    asking = asyncio.create_task(chat.send("Write a very long story about tea."))
    await until(lambda: any(isinstance(event, PromptProgress | TextDelta) for event in events))
    first.kill()
    assert "crashed" in (await asking).error

    server.idle_seconds = 1
    assert (await chat.edit(chat.turns[0], QUESTION)).error is None
    second = psutil.Process(server.pid)
    await until(lambda: gone(second))


async def test_it_dies_with_the_program(gguf):
    command = [sys.executable, "-m", "desktop", "ask", "Write a long story.", "--model", gguf]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as program:
        while b"Measuring" not in (line := program.stderr.readline()):
            assert line
        (child,) = psutil.Process(program.pid).children()
        program.kill()
    await until(lambda: gone(child))


needs_ollama = pytest.mark.skipif(not OLLAMA, reason="needs QUIRE_TEST_OLLAMA: an Ollama with a model named smol")


@needs_ollama
async def test_real_ollama_answers_in_the_window_that_we_set(engine, gguf, short_pdf):
    chat = engine.new_chat(agent := Assistant(engine.model_at(OLLAMA, "smol")))
    chat.attach([short_pdf])
    assert "1,577" in (await chat.send(QUESTION)).reply.text
    profile = await agent.llm.profile()
    assert (profile.backend.name, profile.native_tools, profile.thinking) == ("Ollama", False, "never")
    (loaded,) = httpx2.get(f"{OLLAMA}/api/ps", trust_env=False).json()["models"]
    assert loaded["context_length"] == profile.window == 8192  # its own default is 4,096


@needs_ollama
async def test_real_ollama_does_not_cut_a_prompt_that_we_counted_short(engine, home):
    write_text(home / "profiles.toml", '[families.tiny]\npattern = "smol"\nwindow = 512')
    chat = engine.new_chat(Agent(engine.model_at(OLLAMA, "smol")))
    turn = await chat.send("合同规定违约金应当按照实际损失计算。" * 35)  # few tokens for Qwen, many for this model
    assert "longer than the model's window" in turn.error and next(iter(turn.steps.values())).outcome == "failed"
