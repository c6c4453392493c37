"""Long histories, written straight to the store."""

import time

from agent.messages import Message, Text, new_id
from agent.storage.history import ChatInfo
from agent.turn import Turn


async def write_chat(history, title, exchanges, updated=None):
    """`exchanges` are questions with their answers. Returns the chat's id."""
    info = ChatInfo(new_id(), title, updated or time.time(), False, None)
    written = history.save_chat(info, info._replace(title=""))
    for question, answer in exchanges:
        turn = Turn(info.leaf)
        before, info = info, info._replace(leaf=turn.id)
        history.save_question(info, before, turn, Message("user", (Text(question),)))
        written = history.save_message(turn.id, Message("assistant", (Text(answer),)))
    await written
    return info.id
