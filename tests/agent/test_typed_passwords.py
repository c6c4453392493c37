"""A password in a link that is typed, and not attached."""

import pytest

from tests.fakes.files import stored_bytes

LINK = "https://ann:hunter2@tea.test/a"


@pytest.mark.parametrize("link", [LINK, "https://ann:hunter2/x@tea.test/a", "HTTP://:hunter2@tea.test/a"])
async def test_it_reaches_neither_the_disk_nor_the_model(engine, chat, server, home, link):
    assert (await chat.send(f"What is at {link}?")).question.endswith("://tea.test/a?")
    await chat.compare([f"Is {link} named?"])
    await engine.close_chat(chat.id)
    assert b"hunter2" not in stored_bytes(home) and "hunter2" not in str(server.requests)


@pytest.mark.parametrize(
    "text",
    ["https://tea.test,mailto:ann@tea.test", "http://tea.test:80,ann@tea.test", "https://tea.test或ann@tea.test"],
)
async def test_an_address_of_mail_beside_a_link_is_left_alone(chat, text):
    assert (await chat.send(text)).question == text
