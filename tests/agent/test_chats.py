import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Engine
from agent.storage.search import snippet
from agent.titles import title_from
from tests.fakes.files import stored_bytes
from tests.fakes.server import say


def questions(chat):
    return [turn.question for turn in chat.turns]


async def test_versions_are_kept_and_the_chosen_one_survives_a_restart(engine, chat):
    first = await chat.send("One")
    old = await chat.send("Two")
    await chat.send("Three")
    new = await chat.edit(old, "Zwei")
    assert questions(chat) == ["One", "Zwei"] and chat.versions(new) == [old, new] and chat.versions(first) == [first]
    chat.choose(old.id)
    assert questions(chat) == ["One", "Two", "Three"]
    await engine.close_chat(chat.id)
    chat = await engine.open_chat(chat.id)
    assert questions(chat) == ["One", "Two", "Three"]
    chat.choose(new.id)
    assert questions(chat) == ["One", "Zwei"]


async def test_one_answer_can_come_from_another_model(engine, chat, server):
    await chat.send("One")
    await chat.regenerate(respond=engine.responder(server.url, "other"))
    await chat.send("Two")
    assert [it["model"] for it in server.requests] == ["qwen3-8b", "other", "qwen3-8b"]


async def test_a_chosen_title_outlasts_an_edit_of_the_first_question(chat):
    turn = await chat.send("Hello, could you list the risks? Be brief.")
    assert chat.info.title == "List the risks?"
    chat.rename(" Risks\n2027 ")
    await chat.edit(turn, "Other")
    assert chat.info.title == "Risks 2027"


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("Hi", "Hi"),
        ("History of tea", "History of tea"),
        ("请问这份合同的租金到底是多少钱？谢谢。", "这份合同的租金到底是多少钱？"),
        ("Hãy tóm tắt báo cáo này", "Tóm tắt báo cáo này"),
        ("Is the rent $1.5 million? Or more?", "Is the rent $1.5 million?"),
    ],
)
def test_a_title_is_the_heart_of_the_question(question, title):
    assert title_from(question) == title


@pytest.mark.parametrize(
    ("query", "finds"),
    [
        ("inspections TURBINE", True),
        ("turb", True),
        ("租金", True),
        ("金租", False),
        ("thu viec", True),
        ('"AB-1234', True),
        ("turbine zebra", False),
        ("NEAR( * OR", False),
        ("***", False),
    ],
)
async def test_history_is_searched_in_three_languages(engine, chat, server, query, finds):
    server.script(say("No."), say("The turbines were inspected. 每月租金很高。Thử việc: AB-1234."), say("No."))
    turns = [await chat.send(it) for it in ("One", "Two", "Three")]
    assert [it.turn_id for it in await engine.history.search(query)] == [turns[1].id] * finds


async def test_a_deleted_chat_leaves_no_word_in_the_index_or_among_the_drafts(engine, chat, home):
    await chat.send("Zebracorn")
    await engine.history.save_draft(chat.id, "Zebracorn again")
    assert await engine.history.search("zebracorn")
    await engine.delete_chat(chat.id)
    assert not await engine.history.search("zebracorn") and b"ebracorn" not in stored_bytes(home)


def test_a_snippet_starts_near_the_match():
    assert snippet("Tea is green. " * 30 + "Thời gian thử việc là hai tháng.", "thu viec").startswith(
        "…green. Thời gian thử"
    )


@given(st.text(max_size=200), st.text("ab 仓1é", min_size=1).filter(str.strip))
def test_any_snippet_is_one_short_line(text, query):
    assert len(found := snippet(text, query)) <= 141 and "\n" not in found


async def test_the_history_command(quire, server):
    async with Engine() as engine:
        for question in ("租金是多少？", "What is the rent?"):
            await engine.new_chat().send(question)
    assert [json.loads(it)["title"] for it in quire("history", "--json").stdout.splitlines()] == [
        "What is the rent?",
        "租金是多少？",
    ]
    found = quire("history", "租金", "--json").json
    assert list(found) == ["id", "title", "updated", "snippet"] and found["snippet"] == "租金是多少？"
    assert quire("history", "zebra").stdout == ""
