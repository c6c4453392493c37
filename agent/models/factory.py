"""Makes the kind of model that a name and an address call for."""

from agent.errors import ModelSetupError
from agent.models.base import ToolFormat
from agent.models.chat_model import ChatModel
from agent.models.endpoint import BUILT_IN, Endpoint, is_model_file
from agent.models.lessons import Lessons
from agent.models.profiles import Profiles
from agent.models.server_model import ServerModel
from agent.models.transport import KeySource, Transport


def create_model(
    model: str = "",
    model_server: str = "",
    api_key: str | KeySource = "",
    tool_format: ToolFormat = "auto",
    profiles: Profiles | None = None,
    lessons: Lessons | None = None,
) -> ChatModel:
    """With no server, `model` is the path of a GGUF file for Quire to run."""
    if model_server not in ("", BUILT_IN):
        return ServerModel(model, Transport(Endpoint.parse(model_server), api_key), tool_format, profiles, lessons)
    if not model_server and not is_model_file(model):
        raise ModelSetupError("Give the server's address, or the path of a .gguf file as the model.")
    from agent.models.builtin.model import BuiltInModel

    return BuiltInModel(model, tool_format, profiles, lessons)
