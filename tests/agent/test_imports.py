import asyncio
import io
import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Assistant
from agent.errors import QuireError
from agent.messages import Notice, Reasoning
from agent.transfer import chatgpt as chatgpt_format
from agent.transfer import claude as claude_format
from agent.transfer import exports, merge
from agent.transfer.dialogue import FILES, PICTURES, TOOLS, Dialogue, Said
from agent.transfer.imports import import_chats
from agent.transfer.job import Job
from tests.fakes.exports import MARCH, NO_PARENT, chatgpt, claude, node, plain_chatgpt, said, write_export
from tests.fakes.server import say


@pytest.fixture
def bring(engine, tmp_path):
    async def bring(*lists, name="export.zip"):
        await import_chats(engine, [write_export(tmp_path / name, *lists)], job := Job())
        return job

    return bring


async def only_chat(engine, agent=None):
    (info,) = await engine.history.chats()
    return await engine.open_chat(info.id, agent)


def exchanges(turns):
    return [(it.question, it.reply.text) for it in turns]


async def test_chatgpt_edits_and_regenerations_become_versions(engine, bring):
    nodes = (
        node("s", "root", "system", "You are ChatGPT."),
        node("c", "s", "user", {"content_type": "user_editable_context", "user_profile": "I farm."}),
        node("h", "c", "user", "Hidden", metadata={"is_visually_hidden_from_conversation": True}),
        node("q", "h", "user", "Which tea?"),
        node("a1", "q", "assistant", "Green."),
        node("q2", "a1", "user", "Why?"),
        node("a3", "q2", "assistant", "It is fresh."),
        node("a2", "q", "assistant", "Black."),
        node("e", "h", "user", "Which coffee?"),
    )
    await bring([chatgpt("one", *nodes, current="a3")])
    chat = await only_chat(engine)
    assert (chat.info.title, chat.info.updated) == ("Tea", MARCH)
    assert exchanges(chat.turns) == [("Which tea?", "Green."), ("Why?", "It is fresh.")]
    versions = chat.versions(chat.turns[0])
    assert exchanges(versions) == [("Which tea?", "Green."), ("Which tea?", "Black."), ("Which coffee?", "")]
    assert versions[-1].all(Notice)[0].mend == "retry"


async def test_chatgpt_thinking_is_kept_and_what_is_left_out_is_said(engine, bring):
    picture = {"content_type": "image_asset_pointer", "asset_pointer": "file-service://1"}
    attachments = [{"name": "leaf.png", "mime_type": "image/png"}, {"name": "farm.pdf"}]
    cite, unknown = "\ue200cite\ue202turn0search1\ue201", "\ue200cite\ue202turn0file2\ue201"
    answer = f'It grows in \ue200entity\ue202["city","Đà Lạt"]\ue201. {cite}{unknown}【4†source】'
    references = [{"matched_text": cite, "alt": "([Atlas](https://example.org/))"}]
    canvas = json.dumps({"name": "plan", "type": "code/python", "content": "plant()"})
    asked = {"content_type": "multimodal_text", "parts": [picture, "Where?"]}
    nodes = (
        node("q", "root", "user", asked, metadata={"attachments": attachments}),
        node(
            "t", "q", "assistant", {"content_type": "thoughts", "thoughts": [{"summary": "Look", "content": "Hills"}]}
        ),
        node("c", "t", "assistant", {"content_type": "code", "text": "search('tea')"}, recipient="web.run"),
        node("r", "c", "tool", "Raw results"),
        node("p", "r", "assistant", {"content_type": "reasoning_recap"}, metadata={"finished_duration_sec": 7}),
        node("a", "p", "assistant", answer, metadata={"content_references": references}),
        node("d", "a", "assistant", canvas, recipient="canmore.create_textdoc", metadata=None),
    )
    job = await bring([chatgpt("one", *nodes, title=None)])
    chat = await only_chat(engine)
    (turn,) = chat.turns
    assert chat.info.title == turn.question == "Where?"
    assert turn.reply.text == "It grows in Đà Lạt. ([Atlas](https://example.org/))\n\n```python\nplant()\n```"
    assert turn.all(Reasoning) == [Reasoning("Look\n\nHills", 7)]
    assert turn.all(Notice)[0].text.startswith("Not imported: leaf.png, farm.pdf, uses of tools")
    assert +job.left == {PICTURES: 1, FILES: 1, TOOLS: 1}


async def test_claude_branches_thinking_artifacts_and_pasted_text(engine, bring):
    times = {"start_timestamp": "2024-03-01T11:00:00Z", "stop_timestamp": "2024-03-01T11:00:04Z"}
    artifact = {"type": "tool_use", "name": "artifacts", "input": {"content": "cook()", "language": "python"}}
    files = [{"file_name": "", "extracted_content": "Pasted recipe"}, {"file_name": "a.pdf", "extracted_content": "x"}]
    blocks = {"type": "thinking", "thinking": "Hmm", **times}, {"type": "tool_use", "name": "web_search"}, "Steam it."
    messages = (
        said("q", "human", "How?", parent_message_uuid=NO_PARENT, attachments=files, files=[{"file_name": "b.jpg"}]),
        said("a1", "assistant", "Boil it.", parent_message_uuid="q"),
        said("a2", "assistant", *blocks, {"type": "tool_result"}, artifact, parent_message_uuid="q"),
    )
    job = await bring([claude("one", *messages)], name="conversations.json")
    chat = await only_chat(engine)
    assert (chat.info.title, chat.info.updated) == ("Rice", MARCH)
    assert exchanges(chat.turns) == [("How?\n\nPasted recipe", "Steam it.\n\n```python\ncook()\n```")]
    assert chat.turns[0].all(Reasoning) == [Reasoning("Hmm", 4)]
    assert chat.versions(chat.turns[0])[0].reply.text == "Boil it."
    assert +job.left == {PICTURES: 1, FILES: 1, TOOLS: 1}


async def test_an_imported_chat_is_found_and_continued(engine, bring, server):
    old_style = [said("g", "assistant", "Hello"), said("q", "human", content=[], text="茶叶的价格 \ude00")]
    await bring([claude("one", *old_style, said("a", "assistant", "Rising."), said("b", "assistant", "Fast."))])
    assert [it.title for it in await engine.history.search("价格")] == ["Rice"]
    server.script(say("Drought."))
    chat = await only_chat(engine, Assistant(server.llm))
    assert (await chat.send("Why?")).reply.text == "Drought."
    sent = [it["content"] for it in server.requests[-1]["messages"] if it["role"] != "system"]
    assert sent == ["(No text)", "Hello", "茶叶的价格 \ufffd", "Rising.\n\nFast.", "Why?"]


async def test_importing_again_adds_only_what_is_new(engine, bring):
    await bring([plain_chatgpt("one", "Q1", "A1")])
    chat = await only_chat(engine)
    chat.rename("Mine")
    assert not +(await bring([plain_chatgpt("one", "Q1", "A1")])).added
    job = await bring([plain_chatgpt("one", "Q1", "A1", "Q2", "A2")], [plain_chatgpt("two", "Q1", "A1")])
    assert +job.added == {"Chats": 1, "Chats that gained messages or files": 1}
    assert (chat.info.title, exchanges(chat.turns)) == ("Mine", [("Q1", "A1"), ("Q2", "A2")])
    assert len(chat.versions(chat.turns[0])) == 1


async def test_a_bad_conversation_does_not_keep_out_the_others(engine, bring):
    late = plain_chatgpt("late", "Q", "A") | {"update_time": 1e300}
    job = await bring([{"mapping": 3}, 7, chatgpt("empty"), late])
    assert +job.left == {"Conversations that could not be read": 2, "Empty conversations": 1}
    assert (await only_chat(engine)).info.updated < 1e11


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("conversations.json", json.dumps([plain_chatgpt("a", "Q"), plain_chatgpt("b", "Q")])[:-40], "damaged"),
        ("chat.html", "<html>", "not an export"),
        ("users.json", '[{"name": "x"}]', "no conversation"),
        ("deep.json", "[" * 100_000, "damaged"),
        ("half.zip", "PK", "damaged"),
        ("empty.zip", "PK\5\6" + "\0" * 18, "no conversations.json"),
    ],
    ids=lambda it: it[:20],
)
async def test_a_bad_file_is_refused_and_nothing_is_imported(engine, tmp_path, home, name, content, cause):
    (tmp_path / name).write_text(content)
    good = write_export(tmp_path / "good.json", [plain_chatgpt("one", "Q", "A")])
    with pytest.raises(QuireError, match=cause):
        await import_chats(engine, [good, tmp_path / name], Job())
    assert not await engine.history.chats() and not list(home.glob("*.part"))


async def test_a_cancelled_import_leaves_whole_chats_and_can_be_finished(engine, tmp_path, bring, monkeypatch):
    monkeypatch.setattr(merge, "_SLICE_SECONDS", 0.0005)
    conversations = [plain_chatgpt(str(n), "Q1", "A1", "Q2", "A2") for n in range(200)]
    task = asyncio.create_task(import_chats(engine, [write_export(tmp_path / "a.zip", conversations)], Job()))
    while not await engine.history.chats():
        pass
    task.cancel()
    await asyncio.wait([task])
    some = await engine.history.chats()
    assert len(some) < 200 and {len((await engine.history.load(it.id)).turns) for it in some} == {2}
    assert (await bring(conversations)).added["Chats"] == 200 - len(some)


def test_a_very_long_conversation_needs_no_recursion():
    turns, leaf = chatgpt_format.read(plain_chatgpt("long", *["Word"] * 6_000)).turns()
    assert len(turns) == 3_000 and leaf == turns[-1].id


_FIELDS = "mapping message author role content parts text parent metadata uuid sender chat_messages type input name"
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(["user", "assistant", "human"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_FIELDS.split()), inner, max_size=5),
    max_leaves=12,
)


@given(st.lists(st.dictionaries(st.text(max_size=3), _JSON, max_size=2), max_size=5), st.integers(3, 40))
def test_a_list_is_read_the_same_in_pieces_of_any_size(values, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exports, "_PIECE", size)
        content = json.dumps(values, indent=1, ensure_ascii=False).encode("utf-8-sig")
        assert list(exports.items(io.BytesIO(content), Job())) == values


@given(_JSON)
def test_any_content_is_read_or_refused(value):
    entries = (
        (chatgpt_format, chatgpt("one", node("q", "root", "assistant", {"parts": [value]}))),
        (chatgpt_format, chatgpt("one", node("q", "root", "user", value, metadata=value))),
        (claude_format, claude("one", said("q", "human", {"type": "tool_use", "name": "artifacts", "input": value}))),
        (claude_format, {"uuid": "one", "chat_messages": value}),
    )
    for reader, entry in entries:
        with suppress(msgspec.ValidationError):
            assert all(turn.question for turn in reader.read(entry).turns()[0])


@given(st.lists(st.tuples(st.integers(0, 12), st.sampled_from(["user", "assistant", None])), max_size=12))
def test_any_links_make_a_tree_of_turns(links):
    messages = [Said(str(at), str(parent), role, text=f"<{at}>") for at, (parent, role) in enumerate(links)]
    turns, leaf = Dialogue("key", "", 0, messages, "3").turns()
    ids = [it.id for it in turns]
    assert len(set(ids)) == len(ids) and (leaf in ids or not turns)
    assert all(it.parent in (None, *ids[:at]) for at, it in enumerate(turns))
    if all(parent < at or parent >= len(links) for at, (parent, _) in enumerate(links)):
        assert all(it.text in str(exchanges(turns)) for it in messages if it.role)
