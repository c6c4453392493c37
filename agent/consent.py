"""Binds a chat to its model, and requires consent before its content first goes to another remote host."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING

from agent.conversation import Conversation
from agent.errors import ModelError
from agent.events import Listener, Waiting
from agent.models.endpoint import BUILT_IN, Endpoint
from agent.storage.persona import destination, is_set_up
from agent.storage.settings import Settings
from agent.turn import Turn

if TYPE_CHECKING:
    from collections.abc import Sequence

    from agent.models.chat_model import ChatModel


class ConsentDeniedError(ModelError):
    def __init__(self, message: str, host: str) -> None:
        super().__init__(message)
        self.host = host


async def require_consent(chat: Conversation, model: ChatModel, emit: Listener = lambda _: None) -> None:
    """Raise unless every remote host behind `model` is allowed, asking `chat.approve_host` about each new one."""

    async def require_host(host: str) -> None:
        if host and host not in chat.workspace.options.allowed_hosts:
            if not await chat.approve_host(host):
                raise ConsentDeniedError(
                    f"Nothing was sent to {host}. Choose another model for this chat, or try again and allow it.", host
                )
            _allow_hosts(chat, host)
            emit(Waiting(f"Sending to {host}"))

    await require_host(_get_server_host(model.endpoint))  # first, so that a denied host is not even probed
    await model.probe_remote_host()
    await require_host(model.remote_host or "")


def has_consent(chat: Conversation, model: ChatModel) -> bool:
    """Whether `model` is known to be local, or to use only allowed hosts. No request is made."""
    return {_get_server_host(model.endpoint), model.remote_host} <= {"", *chat.workspace.options.allowed_hosts}


def pin_first_model(chat: Conversation, settings: Settings) -> None:
    """Sending a chat's first question chooses the model that is selected at that moment, and allows its server."""
    url, name = destination(chat.workspace.options, settings)
    if name:
        chat.workspace.change(model=(url, name))
        _allow_hosts(chat, "" if url == BUILT_IN else _get_server_host(Endpoint(url)))


def record_chosen_model(chat: Conversation, model: ChatModel, settings: Settings) -> None:
    """After a turn on a model that needed no prompt: allow its hosts, and pin it if it replied in an unpinned chat."""
    _allow_hosts(chat, _get_server_host(model.endpoint), model.remote_host or "")
    if not chat.workspace.options.model and chat.turns[-1].reply.parts:
        explicit_model = None if is_set_up(model.choice, settings) else model.choice
        chat.workspace.change(model=model.choice, explicit_model=explicit_model)


def infer_model(turns: Sequence[Turn], settings: Settings) -> tuple[str, str] | None:
    """The configured model that last answered in `turns`, for a chat that was stored without its model.

    A request step records a model's name but not its server. So a match is never consent, and a loopback server wins.
    """
    steps = (step for turn in reversed(turns) for step in reversed(turn.steps.values()))
    title = next((step.title for step in steps if step.kind == "request" and step.outcome == "ok"), None)
    choices = [(settings.server_url, settings.model)]
    choices += [(server.url, name) for server in settings.servers for name in server.models]
    matches = [(url, name) for url, name in choices if title == (PurePath(name).stem if url == BUILT_IN else name)]
    return min(matches, key=lambda choice: choice[0] != BUILT_IN and not Endpoint(choice[0]).is_local, default=None)


def _get_server_host(endpoint: Endpoint) -> str:
    return "" if endpoint.is_local else endpoint.authority


def _allow_hosts(chat: Conversation, *hosts: str) -> None:
    allowed_hosts = dict.fromkeys([*chat.workspace.options.allowed_hosts, *filter(None, hosts)])
    chat.workspace.change(allowed_hosts=tuple(allowed_hosts))
