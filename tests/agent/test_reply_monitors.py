"""A reply that loops or copies a passage is stopped, and a valid one is not."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.agents.reminders import detect_language
from agent.agents.reply_monitors import ends_in_loop, ends_in_numbered_loop, strip_loop
from agent.messages import Citation, Notice
from tests.fakes.files import generate_prose, write_text
from tests.fakes.server import say

PAGE = f"The rent is 900.\n{generate_prose(30)}"


def stream_without_end(text, field="content"):
    return {"deltas": [{field: text}, threading.Event()], "split": 7}


def get_last_message(request):
    return request["messages"][-1]["content"]


@pytest.fixture
async def lease_chat(chat, tmp_path):
    chat.attach([write_text(tmp_path / "lease.txt", PAGE)])
    return chat


@pytest.mark.parametrize(
    "loop",
    [
        "million " * 60,
        "收入" * 250,
        "Doanh thu tăng mạnh trong năm. " * 15,
        "".join(f"\n{number}. The rent is due monthly [{number}]." for number in range(1, 170)),
        f"{generate_prose(8, seed=1)}\n\n" * 5,
        "0" * 3_200,
        "| none | none |\n" * 210,
    ],
    ids=["word", "chinese", "sentence", "list", "paragraph", "digits", "rows"],
)
async def test_looping_reply_is_stopped_and_its_start_is_kept(lease_chat, server, loop):
    server.script(stream_without_end(f"The rent is 900 [1]. {loop}"))
    turn = await lease_chat.send("Rent?")
    assert "repeating itself" in turn.error and not turn.answered and len(server.requests) == 1
    assert turn.reply.text.startswith("The rent is 900 [1].") and len(turn.reply.text) < len(loop) / 3
    assert turn.reply.all(Citation)[0].check == "found"


async def test_looping_reasoning_is_stopped(chat, server):
    server.script(stream_without_end("Wait, let me check again. " * 30, "reasoning_content"))
    turn = await chat.send("Rent?")
    assert "repeating itself" in turn.error and turn.reply.reasoning == "Wait, let me check again. …"


@pytest.mark.parametrize(
    "text",
    [
        generate_prose(200),
        "| Name | Role |\n| --- | --- |\n" + "| TBD | TBD |\n" * 40,
        "".join(f"- Invoice {number} was paid in full and on time [1].\n" for number in range(100)),
        "".join(f"{number}. {number * 7} units\n" for number in range(100)),
        "".join(f"{number}. Not mentioned in the document.\n" for number in range(1, 40)),
        "Name: ______ Signature: ______\n" * 20,
        "=" * 400,
        "Very, very, very good. " * 3,
    ],
    ids=["prose", "template", "similar items", "numbers", "checklist", "form", "rule", "emphasis"],
)
def test_valid_repetition_is_not_a_loop(text):
    assert not any(ends_in_loop(text[:end]) or ends_in_numbered_loop(text[:end]) for end in range(0, len(text), 30))


@given(st.text("ab c\n", max_size=50), st.text("xyz \n", min_size=1, max_size=40).filter(str.strip), st.integers(0, 40))
def test_any_repeated_unit_is_a_loop(prefix, unit, extra_length):
    text = prefix + (unit * 1_000)[: 600 + extra_length]
    assert ends_in_loop(text)
    stripped = strip_loop(text).removesuffix(" …")
    assert text.startswith(stripped) and len(stripped) <= len(prefix) + len(unit)


async def test_copying_reply_is_replaced_by_a_second_request(lease_chat, server):
    server.script(stream_without_end(PAGE), say("It is 900 [1]."))
    turn = await lease_chat.send("Rent?")
    assert turn.answered and turn.reply.text == "It is 900 [1]."
    assert "asked again" in turn.all(Notice)[0].text
    first, second = map(get_last_message, server.requests)
    assert second.startswith(first) and "Do not copy" in second and len(server.requests[1]["messages"]) == 2


async def test_second_copy_ends_the_turn(lease_chat, server):
    server.script(stream_without_end(PAGE))
    turn = await lease_chat.send("Rent?")
    assert "copied a passage" in turn.error and len(server.requests) == 2
    assert PAGE.startswith(turn.reply.text) and 0 < len(turn.reply.text) < len(PAGE) / 2


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Give me the full text of the lease.", PAGE),
        ("请给出租约的原文", PAGE),
        ("Cho tôi nguyên văn hợp đồng", PAGE),
        ("Fix the grammar in this letter.", PAGE),
        ("Could you show me section 4?", PAGE),
        ("What does section 4 say?", PAGE),
        ("第三条是什么内容？", PAGE),
        ("Điều 5 quy định gì?", PAGE),
        ("Rent?", f"It says “{PAGE}” [1]."),
        ("Rent?", f"It says:\n\n> {PAGE}"),
        ("Rent?", PAGE[:400]),
    ],
    ids=lambda value: value[:20],
)
async def test_requested_or_marked_copy_is_kept(lease_chat, server, question, reply):
    server.script(say(reply, split=7))
    turn = await lease_chat.send(question)
    assert turn.answered and turn.reply.text == reply.strip() and not turn.all(Notice)


async def test_prompt_has_no_label_to_imitate_and_lists_the_real_markers(lease_chat, server, tmp_path):
    await lease_chat.send("Rent?")
    lease_chat.files.remove(lease_chat.files.all[0].id)
    lease_chat.attach([write_text(tmp_path / "合同.txt", "押金为两个月租金。")])
    await lease_chat.send("押金是多少？")
    system_message, *_, question = (message["content"] for message in server.requests[-1]["messages"])
    assert '<passage id="2" source="合同.txt, line 1">\n押金' in question and question.endswith("\n\n押金是多少？")
    assert "编号：[2]。" in question and "[1]" not in system_message + question


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What was revenue?", "en"),
        ("What is 营业收入 in 2023?", "en"),
        ("Who is Nguyễn Văn Đức?", "en"),
        ("3M公司2018年的capex是多少？", "zh"),
        ("売上高はいくらですか", "en"),
        ("Doanh thu của Best Buy năm 2023 là bao nhiêu?", "vi"),
        ("Quel était le résultat d'exploitation ?", "en"),
    ],
)
def test_detect_language(question, expected):
    assert detect_language(question) == expected
