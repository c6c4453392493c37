"""Which assistant `quire ask` speaks to."""

from argparse import Namespace

from msgspec.structs import replace

from agent.cli.shared import tell
from agent.consent import infer_model
from agent.engine import Engine
from agent.messages import ChatOptions
from agent.models.endpoint import is_model_file
from agent.storage.persona import CODE_TOOLS, Persona, require_set_up


async def chosen_assistant(engine: Engine, options: Namespace) -> Persona:
    """The one that is named, or that of the chat to continue. For this question, the settings name its model."""
    await engine.assistants.load()
    if problem := engine.assistants.take_problem():
        tell(problem)
    chat = await _load_last_options(engine) if options.resume else ChatOptions()
    persona = engine.assistants.named(options.assistant) if options.assistant else engine.assistants.get(chat.assistant)
    model = chat.model if persona.id == chat.assistant else persona.model or chat.model
    if model and not (options.base_url or is_model_file(options.model or "")):
        require_set_up(replace(chat, model=model), engine.settings)
        engine.settings = replace(engine.settings, server_url=model[0], model=model[1])
    # What --tool names is on, whatever the assistant says.
    return replace(
        persona,
        code=persona.code or None if set(options.tool) & set(CODE_TOOLS) else persona.code,
        own_tools=None if persona.own_tools is None else (*persona.own_tools, *options.tool),
    )


async def _load_last_options(engine: Engine) -> ChatOptions:
    if not (chats := await engine.history.chats()):
        return ChatOptions()
    if (options := chats[0].options).model:
        return options
    return replace(options, model=infer_model((await engine.history.load(chats[0].id)).turns, engine.settings))
