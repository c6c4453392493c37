"""Conversations in the shapes that ChatGPT and Claude export."""

import json
import zipfile

MARCH = 1_709_294_400  # 2024-03-01T12:00:00Z
NO_PARENT = "00000000-0000-4000-8000-000000000000"


def node(key, parent, role, content, **more):
    content = {"content_type": "text", "parts": [content]} if isinstance(content, str) else content
    return {"id": key, "parent": parent, "message": {"id": key, "author": {"role": role}, "content": content, **more}}


def chatgpt(key, *nodes, title="Tea", current=None):
    for at, each in enumerate(nodes):
        each["message"].setdefault("create_time", MARCH + at)
    mapping = {"root": {"id": "root", "parent": None, "message": None}} | {it["id"]: it for it in nodes}
    leaf = current or (nodes[-1]["id"] if nodes else "root")
    return {"conversation_id": key, "title": title, "update_time": MARCH, "mapping": mapping, "current_node": leaf}


def plain_chatgpt(key, *texts, **more):
    nodes = [
        node(f"n{at}", f"n{at - 1}" if at else "root", "assistant" if at % 2 else "user", text)
        for at, text in enumerate(texts)
    ]
    return chatgpt(key, *nodes, **more)


def said(key, sender, *blocks, **more):
    blocks = [{"type": "text", "text": it} if isinstance(it, str) else it for it in blocks]
    text = "".join(it.get("text") or it.get("thinking") or "(not supported)" for it in blocks)
    return {"uuid": key, "sender": sender, "text": text, "content": blocks, "attachments": [], "files": [], **more}


def claude(key, *messages, name="Rice"):
    for at, each in enumerate(messages):
        each.setdefault("created_at", f"2024-03-01T11:00:{at:02}.000000Z")
    return {"uuid": key, "name": name, "updated_at": "2024-03-01T12:00:00.000000Z", "chat_messages": list(messages)}


def write_export(path, *lists):
    """A ZIP with a numbered file for each list of conversations, or else one bare list."""
    if path.suffix != ".zip":
        path.write_text(json.dumps(*lists))
        return path
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("shared_conversations.json", '[{"id": "not a chat"}]')
        for at, conversations in enumerate(lists):
            archive.writestr(
                f"conversations-{at:03}.json" if lists[1:] else "conversations.json", json.dumps(conversations)
            )
    return path
