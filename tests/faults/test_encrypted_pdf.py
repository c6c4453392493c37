"""Of what a model derives from an encrypted PDF, only the final answer reaches the disk."""

import asyncio
import json
import threading
from contextlib import closing

import pytest

from agent import Assistant, Engine
from agent.export.chat import as_stored, save_chat
from agent.messages import Citation, Compaction, Notice, Research, ToolCall, ToolResult
from agent.storage.redaction import REDACTION_NOTICE
from agent.transfer.backup import back_up
from agent.transfer.job import Job
from tests.fakes.files import filler, write_pdf, write_text
from tests.fakes.fusion import FusionServer
from tests.fakes.research import narrow
from tests.fakes.server import call, citing, refuse, say
from tests.markers import Markers
from tests.waiting import until

MARKERS = Markers(0)
CANARY = MARKERS("PDF text", "")
PASSWORD = "sesame"


@pytest.fixture
def create_chat(engine, server, tmp_path):
    def create(*tools):
        chat = engine.new_chat(Assistant(server.llm, tools))
        chat.approve = lambda _: asyncio.sleep(0, True)
        pages = [f"The vault code is {CANARY}. The rent is 1,200 dollars."]
        chat.attach([write_pdf(tmp_path / "vault.pdf", pages, password=PASSWORD)], PASSWORD)
        return chat

    return create


@pytest.fixture
def find_leaks(engine, home):
    async def find(chat):
        """Return the files that contain the canary, after indexing, a backup and an export. The WAL is still open."""
        await engine.history.index()
        await back_up(engine, home / "backup.zip", Job())
        save_chat(chat.info, as_stored(chat.turns), home / "export.json")
        paths = [path for path in home.rglob("*") if path.is_file()]
        assert home / "history.db-wal" in paths
        leaks = [path.name for path in paths if MARKERS.kinds_in(path.read_bytes()) or CANARY in path.name]
        step_ids = [step_id for turn in chat.turns for step_id in turn.steps]  # their details are compressed
        return leaks + [step_id for step_id in step_ids if CANARY in str(await engine.history.step_detail(step_id))]

    return find


def prepend_text(text, reply):
    return reply | {"deltas": [{"content": text}, *reply["deltas"]]}


SCRIPTS = {
    "reasoning": [say("Done.", thought=CANARY)],
    "reasoning details": [{"deltas": [{"reasoning_details": [{"data": CANARY}]}, {"content": "Done."}]}],
    "search query": [call(("retrieval", {"query": CANARY})), say("Done.")],
    "sql": [call(("sql", {"query": f"SELECT '{CANARY}'"})), say("Done.")],
    "unknown tool": [call((CANARY, {})), say("Done.")],
    "text beside a call": [prepend_text(f'It is "{CANARY}" [1].', call(("sql", {}))), say("Done.")],
    "truncated reply": [say(CANARY, finish="length")],
    "server error": [refuse(400, f"Cannot process {CANARY}")],
    "notes on another file": [
        call(("read_every_page", {"question": CANARY, "files": ["rent.csv"]})),
        say(f"No {CANARY} here [1]."),
        say("Done."),
    ],
}


@pytest.mark.parametrize("script_name", SCRIPTS)
async def test_model_output_stays_off_the_disk(create_chat, find_leaks, server, tmp_path, script_name):
    chat = create_chat()
    chat.attach([write_text(tmp_path / "rent.csv", "month,rent\nMay,1200")])
    server.script(*SCRIPTS[script_name])
    turn = await chat.send("What is the vault code?")
    assert CANARY in str([message for message in turn.messages.values() if message.role != "context"])
    assert await find_leaks(chat) == []


async def test_a_streaming_draft_and_a_stopped_reply_stay_off_the_disk(create_chat, find_leaks, server, monkeypatch):
    monkeypatch.setattr("agent.conversation._SAVE_DRAFT_SECONDS", 0)
    chat = create_chat()
    server.script({"deltas": [{"reasoning_content": CANARY}, {"content": CANARY}, threading.Event()]})
    sending = asyncio.create_task(chat.send("What is the vault code?"))
    await until(lambda: chat.turns and chat.turns[-1].draft and chat.turns[-1].draft.message().text == CANARY)
    assert await find_leaks(chat) == []
    chat.stop()
    assert (await sending).reply.text == CANARY
    assert await find_leaks(chat) == []


async def test_a_summary_stays_off_the_disk_and_is_rewritten_after_reopening(create_chat, find_leaks, engine, server):
    oversized_requests = narrow(server, 4_096)
    chat = create_chat()
    server.script(lambda request: say(filler(0, 40), split=500) if "tools" in request else say(CANARY))
    for index in range(8):
        await chat.send(f"Question {index} about the vault?")
    assert CANARY in [plan.summary for turn in chat.turns for plan in turn.all(Compaction)]
    assert await find_leaks(chat) == []

    await engine.close_chat(chat.id)
    server.script(lambda request: say("Done." if "tools" in request else "A new summary."))
    assert (await (await engine.open_chat(chat.id, Assistant(server.llm))).send("And now?")).answered
    assert "A new summary." in str(server.requests[-1]) and not oversized_requests


async def test_a_research_plan_and_its_notes_stay_off_the_disk_across_a_resume(create_chat, find_leaks, server):
    chat = create_chat()
    chat.workspace.change(research=True)
    server.script(call(("update_plan", {"plan": [CANARY]}), ("take_note", {"note": CANARY})), refuse(401, "No key."))
    await chat.send("What is the vault code?")
    server.script(say("Done."))
    turn = await chat.resume()
    assert turn.answered and turn.all(Research)[0].plan == (CANARY,)
    assert await find_leaks(chat) == []


async def test_code_and_its_output_stay_off_the_disk(create_chat, find_leaks, engine, server):
    with closing(FusionServer()) as sandbox:
        await engine.change_settings(sandbox_fusion=(sandbox.url,))
        chat = create_chat("code_interpreter")
        code = f"print('{CANARY}')"
        server.script(call(("code_interpreter", {"code": code})), say("Done."))
        turn = await chat.send("Save the vault code.")
    assert CANARY in turn.all(ToolResult)[0].text
    assert await find_leaks(chat) == []


@pytest.mark.parametrize("password", ["", PASSWORD])
@pytest.mark.parametrize("tool_format", ["native", "nous", "xml", "qwen"])
async def test_the_chat_reopens_with_its_cited_answer_and_continues(create_chat, engine, server, tool_format, password):
    chat = create_chat()
    search = prepend_text(CANARY, call(("retrieval", {"query": CANARY})))
    server.script(search, citing("The rent is 1,200 dollars [n].", "rent", thought=CANARY))
    answer = (await chat.send("What is the rent?")).reply
    await engine.close_chat(chat.id)

    async with Engine() as restarted_engine:
        agent = Assistant(server.llm | {"tool_format": tool_format})
        reopened = await restarted_engine.open_chat(chat.id, agent, password)
        (turn,) = reopened.turns
        assert turn.answered and turn.reply.text == answer.text and turn.all(Citation) == answer.all(Citation)
        assert turn.all(Notice) == [REDACTION_NOTICE] and not turn.all(ToolCall)
        assert reopened.passages[answer.all(Citation)[0].n].page == 1

        server.script(say("Done."))
        assert (await reopened.send("And the vault code?")).answered
    messages = server.requests[-1]["messages"]
    assert [message["role"] for message in messages] == ["system", "user", "assistant", "user"]
    assert (CANARY in json.dumps(messages)) == bool(password) and "No files are attached" not in json.dumps(messages)
