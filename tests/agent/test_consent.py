"""A chat keeps its model, and its content goes to another remote host only with consent."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from agent import Assistant, Engine
from agent.cli import ask, build_parser
from agent.messages import Message, Research, Text
from agent.storage.persona import Persona
from agent.storage.settings import Server
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from agent.transfer.restore import open_backup
from tests.fakes.files import generate_prose, write_text
from tests.fakes.remote_hosts import CLOUD_ALIAS, HOSTED_MODEL, serve_cloud_alias, serve_hosted_model
from tests.fakes.server import call, refuse, say

LOCAL_MODEL = "qwen3-8b"
SECRET = "The salary is 91,000."


@pytest.fixture
def hosted(monkeypatch):
    with serve_hosted_model(monkeypatch) as server:
        yield server


@pytest.fixture
def ollama():
    with serve_cloud_alias() as server:
        yield server


@pytest.fixture
async def local_chat(engine, server, hosted, tmp_path):
    """Answered by the local model about a file that was then removed. The default is now the hosted model."""
    await engine.choose_model(Server(server.url, (LOCAL_MODEL,)), LOCAL_MODEL)
    chat = engine.new_chat()
    chat.attach([write_text(tmp_path / "pay.txt", SECRET)])
    await chat.send("What is the salary?")
    chat.files.remove(chat.files.all[0].id)
    await engine.choose_model(hosted.setting, HOSTED_MODEL)
    return chat


def record_prompts(chat, *, allowed):
    hosts = []

    async def approve_host(host):
        hosts.append(host)
        return allowed

    chat.approve_host = approve_host
    return hosts


async def reopen_chat(engine, chat):
    await engine.close_chat(chat.id)
    return await engine.open_chat(chat.id)


async def erase_options(engine, chat):
    """As stored by a version that did not record a chat's model."""
    await engine.close_chat(chat.id)
    with closing(sqlite3.connect(engine.paths.history)) as db, db:
        db.execute("UPDATE chats SET options = '{}'")


async def run_ask(*arguments):
    """In this process, whose resolver is patched."""
    return await ask.run(build_parser().parse_args(["ask", *arguments]))


async def test_a_new_default_does_not_redirect_a_chat(engine, local_chat, server, hosted):
    chat = await reopen_chat(engine, local_chat)
    assert (await chat.send("And the bonus?")).answered
    assert len(server.requests) == 2 and not hosted.headers


async def test_a_new_default_does_not_redirect_a_question_that_waits_for_files(engine, server, hosted, monkeypatch):
    await engine.choose_model(Server(server.url, (LOCAL_MODEL,)), LOCAL_MODEL)
    chat = engine.new_chat()
    monkeypatch.setattr(chat.files, "settle", lambda _: engine.choose_model(hosted.setting, HOSTED_MODEL))
    await chat.send(SECRET)
    assert len(server.requests) == 1 and not hosted.headers


async def test_a_new_chat_uses_the_chosen_remote_model_without_a_prompt(engine, hosted):
    await engine.choose_model(hosted.setting, HOSTED_MODEL)
    chat = engine.new_chat()
    assert (await chat.send("One")).answered
    assert (await (await reopen_chat(engine, chat)).send("Two")).answered


@pytest.mark.parametrize("route", ["send", "edit", "regenerate", "compare", "resume", "other model", "assistant"])
async def test_a_denial_sends_nothing_and_keeps_history(engine, local_chat, hosted, route):
    chat, first_turn, choice = local_chat, local_chat.turns[0], (hosted.url, HOSTED_MODEL)
    prompts = record_prompts(chat, allowed=False)
    if route == "assistant":
        engine.use_assistant(chat, Persona("poet", "Poet", model=choice), Persona.stand_in("default"))
    elif route != "other model":
        chat.workspace.change(model=choice)
    if route == "resume":
        first_turn.messages["stopped"] = Message("assistant", (Research("Salaries"),), "stopped", complete=False)
    actions = {
        "edit": lambda: chat.edit(first_turn, "Edited"),
        "regenerate": chat.regenerate,
        "compare": lambda: chat.compare(["Salary?"]),
        "resume": chat.resume,
        "other model": lambda: chat.regenerate(respond=engine.responder(*choice)),
    }
    turn = await actions.get(route, lambda: chat.send("More"))()
    await engine.generate_title(chat)
    assert not hosted.headers and prompts == [hosted.host]
    assert f"Nothing was sent to {hosted.host}" in turn.error and turn.question
    assert first_turn in [*chat.turns, *chat.versions(turn)] and bool(chat.research) == (route == "resume")


async def test_consent_is_stored_for_one_chat_and_one_host(engine, local_chat, hosted, ollama):
    local_chat.workspace.change(model=(hosted.url, HOSTED_MODEL))
    prompts = record_prompts(local_chat, allowed=True)
    await local_chat.send("Two")
    chat = await reopen_chat(engine, local_chat)
    assert (await chat.send("Three")).answered and prompts == [hosted.host]
    assert SECRET in json.dumps(hosted.requests[0])
    assert "cloud.test" in (await chat.regenerate(respond=engine.responder(ollama.url, CLOUD_ALIAS))).error

    other_chat = engine.new_chat()
    other_chat.workspace.change(model=(ollama.url, CLOUD_ALIAS))
    await engine.choose_model(ollama.setting, CLOUD_ALIAS)
    await other_chat.send("One")
    assert hosted.host in (await other_chat.regenerate(respond=engine.responder(hosted.url, HOSTED_MODEL))).error


async def test_stopping_at_the_prompt_sends_and_allows_nothing(local_chat, hosted):
    async def stop_turn(host):
        local_chat.stop()
        await asyncio.Event().wait()

    local_chat.workspace.change(model=(hosted.url, HOSTED_MODEL))
    local_chat.approve_host = stop_turn
    await local_chat.send("Two")
    assert not hosted.headers and not local_chat.workspace.options.allowed_hosts


async def test_an_assistant_without_a_model_keeps_the_chats_model(engine, local_chat, server, hosted):
    engine.use_assistant(local_chat, Persona("poet", "Poet"), Persona.stand_in("default"))
    await local_chat.send("Two")
    assert len(server.requests) == 2 and not hosted.headers


async def test_a_title_is_not_requested_from_a_remote_model_of_the_same_name(engine, local_chat, hosted):
    await engine.choose_model(Server(hosted.url, (LOCAL_MODEL,)), LOCAL_MODEL)
    local_chat.workspace.change(model=(hosted.url, LOCAL_MODEL))
    await engine.generate_title(local_chat)
    assert not hosted.headers


async def test_a_chat_stored_without_a_model_uses_the_one_that_answered(engine, local_chat, server, hosted):
    await engine.choose_model(Server(hosted.url, (LOCAL_MODEL,)), LOCAL_MODEL)
    await erase_options(engine, local_chat)
    assert await run_ask("Two", "--continue") == 0
    await erase_options(engine, local_chat)
    await (await engine.open_chat(local_chat.id)).send("Three")
    assert len(server.requests) == 3 and not hosted.headers


async def test_a_chat_whose_model_is_unknown_asks_before_the_default(engine, local_chat, server, hosted):
    await erase_options(engine, local_chat)
    await engine.forget_model(server.url)
    chat = await engine.open_chat(local_chat.id)
    await chat.send("Two")
    assert not hosted.headers and chat.workspace.options.model is None
    record_prompts(chat, allowed=True)
    assert (await chat.regenerate()).answered and chat.workspace.options.model == (hosted.url, HOSTED_MODEL)


@pytest.mark.parametrize("trusted", [False, True])
async def test_a_restored_chat_brings_no_consent(engine, hosted, tmp_path, trusted):
    await engine.choose_model(hosted.setting, HOSTED_MODEL)
    await (chat := engine.new_chat()).send("One")
    await back_up(engine, tmp_path / "backup.zip", Job())
    async with Engine(tmp_path / "other-home") as other_engine:
        await other_engine.choose_model(hosted.setting, HOSTED_MODEL)
        async with open_backup(other_engine, tmp_path / "backup.zip", Job()) as backup:
            await backup.restore(trusted=trusted)
        await (await other_engine.open_chat(chat.id)).send("Two")
    assert len(hosted.requests) == 1


async def test_a_program_that_passes_an_agent_has_chosen(engine, local_chat, server, hosted):
    await engine.close_chat(local_chat.id)
    chat = await engine.open_chat(local_chat.id, Assistant(hosted.llm))
    assert (await chat.send("Two")).answered and len(hosted.requests) == 1
    await (await reopen_chat(engine, chat)).send("Three")
    assert len(server.requests) == 2


async def test_continue_uses_the_chats_model_unless_given_a_base_url(engine, local_chat, server, hosted):
    await engine.close_chat(local_chat.id)
    assert await run_ask("Two", "--continue") == 0 and not hosted.headers
    assert await run_ask("Three", "--continue", "--base-url", hosted.url) == 0
    assert await run_ask("Four", "--continue") == 0
    assert (len(server.requests), len(hosted.requests)) == (3, 1)


async def test_continue_keeps_a_server_that_only_the_command_line_named(engine, server, hosted):
    await engine.choose_model(hosted.setting, HOSTED_MODEL)
    await run_ask("One", "--base-url", server.url)
    assert await run_ask("Two", "--continue") == 0
    await (await engine.open_chat((await engine.history.chats())[0].id)).send("Three")
    assert len(server.requests) == 3 and not hosted.headers


async def test_continue_with_a_remote_assistant_fails_without_a_terminal(engine, local_chat, hosted, capsys):
    await engine.close_chat(local_chat.id)
    await engine.assistants.load()
    await engine.assistants.add(Persona("", "Poet", model=(hosted.url, HOSTED_MODEL)))
    assert await run_ask("Two", "--continue", "--assistant", "Poet", "--yes") == 1
    assert f"--base-url {hosted.url}" in capsys.readouterr().err and not hosted.headers
    assert (await engine.history.chats())[0].options == local_chat.workspace.options


async def test_an_ollama_alias_of_a_cloud_model_is_remote(engine, ollama, quire):
    limits = await engine.model_at(ollama.url, CLOUD_ALIAS).limits()
    assert (limits.passage_budget, limits.together, limits.window) == (12_000, 4, 160_000)
    assert "elsewhere (cloud.test)" in quire("doctor", "--base-url", ollama.url).stdout


async def test_a_chat_begun_on_a_cloud_alias_gets_a_title_and_no_prompt(engine, ollama):
    await engine.choose_model(ollama.setting, CLOUD_ALIAS)
    ollama.script(say("It is green."), say("Green tea"))
    await (chat := engine.new_chat()).send("What colour is it?")
    await engine.generate_title(chat)
    assert chat.info.title == "Green tea" and (await chat.send("Two")).answered


@pytest.mark.parametrize("probe_fails", [False, True])
async def test_a_local_ollama_model_that_becomes_a_cloud_alias_gets_nothing(engine, ollama, probe_fails):
    remote_host = ollama.routes["/api/show"].pop("remote_host")
    await engine.choose_model(ollama.setting, CLOUD_ALIAS)
    await (chat := engine.new_chat()).send(SECRET)
    ollama.routes["/api/show"] = refuse(503, "Busy") if probe_fails else {"remote_host": remote_host}
    turn = await chat.send("Two")
    assert len(ollama.requests) == 1 and ("HTTP 503" if probe_fails else "sent to cloud.test.") in turn.error


@pytest.mark.parametrize("is_approved", [False, True])
async def test_hosted_summary_model_needs_approval_in_a_private_chat(engine, server, hosted, is_approved):
    await engine.choose_model(hosted.setting, HOSTED_MODEL)
    await engine.choose_model(Server(server.url, (LOCAL_MODEL,)), LOCAL_MODEL)
    await engine.change_settings(summary_url=hosted.url, summary_model=HOSTED_MODEL)
    server.routes["/wiki"] = {"text": generate_prose(900)}
    url = server.url.removesuffix("/v1") + "/wiki"
    chat, notes = engine.new_chat(), []

    async def approve(tool_call):
        notes.append(tool_call.note)
        return is_approved

    chat.approve = approve
    chat.workspace.change(web=True)
    server.script(call(("visit", {"url": url})), say("Done."))
    turn = await chat.send((Text(f"Check {url} against: ", origin="typed"), Text(SECRET, origin="pasted")))
    assert turn.answered and turn.passages and len(notes) == 1 and hosted.host in notes[0]
    assert (SECRET in str(hosted.requests)) == is_approved
