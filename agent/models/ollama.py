"""Translates to and from Ollama's own chat API."""

import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from itertools import count

from agent.models.base import Json
from agent.models.formats import text_of
from agent.models.profiles import Profile
from agent.models.transport import Transport


def to_request(body: Json, profile: Profile) -> Json:
    options = {name: body[name] for name in profile.backend.sampling if name in body}
    request = {name: value for name, value in body.items() if name not in options}
    names: dict[str, str] = {}
    for message in request["messages"]:
        if not isinstance(parts := message["content"], str):
            message["images"] = [it["image_url"]["url"].partition(",")[2] for it in parts if "image_url" in it]
            message["content"] = text_of(message)
        for call in message.get("tool_calls", ()):
            names[call["id"]] = call["function"]["name"]
            call["function"]["arguments"] = json.loads(call["function"]["arguments"])
        if message["role"] == "tool":
            message["tool_name"] = names[message["tool_call_id"]]
    return request | {"options": options | {"num_ctx": profile.window}}


async def stream_chat(transport: Transport, request: Json) -> AsyncGenerator[Json, None]:
    """Each line of the reply, in the shape of an OpenAI chunk."""
    indexes = count()
    yield {}  # it is known to be a model's server, so a reply that is cut at once is no sign-in page
    async with aclosing(transport.stream_lines(f"{transport.endpoint.root}/api/chat", request)) as lines:
        async for line in lines:
            message, tokens_in = line.get("message") or {}, line.get("prompt_eval_count")
            calls = [call | {"index": next(indexes)} for call in message.get("tool_calls") or ()]
            delta = {"content": message.get("content"), "reasoning": message.get("thinking"), "tool_calls": calls}
            if not line.get("done"):
                yield {"choices": [{"delta": delta}]}
                continue
            yield {
                "choices": [{"delta": delta, "finish_reason": line.get("done_reason") or "stop"}],
                "usage": {"prompt_tokens": tokens_in, "completion_tokens": line.get("eval_count")},
                "timings": {"prompt_n": tokens_in, "prompt_ms": (line.get("prompt_eval_duration") or 0) / 1e6},
            }
