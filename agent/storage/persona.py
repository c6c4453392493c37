"""An assistant as the user knows it: a name for a set of choices. `Assistant` is the agent that acts on them."""

from pathlib import PurePath
from typing import Any, Self

from agent.errors import ModelSetupError
from agent.messages import ChatOptions, Value
from agent.models.endpoint import is_model_file
from agent.storage.settings import Settings
from agent.text import one_line

DEFAULT = ChatOptions().assistant
CODE_TOOLS = ("code_interpreter", "python_executor", "PythonInterpreter")


class Persona(Value, frozen=True):
    """None leaves a choice as it is in the settings."""

    id: str
    name: str
    about: str = ""
    instructions: str = ""
    model: tuple[str, str] | None = None
    """A server's address, and a model's name there."""
    thinking: bool | None = None
    web: bool | None = None
    libraries: tuple[str, ...] = ()
    code: bool | None = None
    servers: tuple[str, ...] | None = None
    """Of the MCP servers that are switched on, those that it may use."""
    own_tools: tuple[str, ...] | None = None
    """Likewise of the user's own tools."""
    remembers: bool = True
    missing: bool = False

    @classmethod
    def stand_in(cls, persona_id: str) -> Self:
        """For one that is not there. Nobody knows which tools it kept from its chats, so they get none."""
        if persona_id == DEFAULT:  # the file has yet to load
            return cls(DEFAULT, "Quire")
        return cls(persona_id, "Deleted assistant", code=False, servers=(), own_tools=(), remembers=False, missing=True)

    def options(self, chat: ChatOptions, before: "Persona", *, has_turns: bool) -> dict[str, Any]:
        """What changes in a chat that turns from `before` to this one.

        The chat gets the model as its own, so that no later change to the assistant sends its text elsewhere.
        If this assistant names no model, a chat that `has_turns` keeps the one that it has.
        """
        by_hand = (it for it in chat.libraries if it not in before.libraries)
        return {
            "assistant": self.id,
            "model": self.model or (chat.model if has_turns else None),
            "web": (chat.web and not before.web) if self.web is None else self.web,
            "libraries": tuple(dict.fromkeys([*by_hand, *self.libraries])),
        }

    def runs_code(self, settings: Settings) -> bool:
        return CODE_TOOLS[0] in settings.tools if self.code is None else self.code


def destination(chat: ChatOptions, settings: Settings) -> tuple[str, str]:
    """The server and the model that a chat's text goes to."""
    return chat.model or (settings.server_url, settings.model)


def is_set_up(model: tuple[str, str], settings: Settings) -> bool:
    server = settings.server(model[0])
    return model == (settings.server_url, settings.model) or bool(server and model[1] in server.models)


def has_usable_model(chat: ChatOptions, settings: Settings) -> bool:
    model = destination(chat, settings)
    return model == chat.explicit_model or is_set_up(model, settings)


def require_set_up(chat: ChatOptions, settings: Settings) -> None:
    if not has_usable_model(chat, settings):
        model = destination(chat, settings)
        raise ModelSetupError(
            f"This chat uses {short_name(model[1])}, which is no longer set up, so nothing was sent. "
            "Choose another model for this chat, or set that one up again."
        )


def short_name(model: str) -> str:
    """A file's model goes by the file's name."""
    return one_line(PurePath(model).stem if is_model_file(model) else model, 32)
