"""`quire ask`."""

import asyncio
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from agent.agents.named import NamedAssistant
from agent.cli.assistants import chosen_assistant
from agent.cli.forms import agrees, fill_in
from agent.cli.report import Progress, show_sources
from agent.cli.research import research, with_budget
from agent.cli.shared import chosen_model, open_engine, require_readable, show, show_json, tell
from agent.consent import ConsentDeniedError, require_consent
from agent.conversation import Conversation
from agent.engine import Engine
from agent.errors import QuireError
from agent.export import check_name, save_answer, save_comparison
from agent.export.destination import check_destination
from agent.export.record import as_json
from agent.messages import ToolCall
from agent.models.chat_model import ChatModel
from agent.tools import create_tool
from agent.tools.mcp import McpServers
from agent.tools.mcp.config import read_servers
from agent.tools.mcp.server import START_PATIENCE
from agent.workspace import Approver


async def run(options: Namespace) -> int:
    progress = Progress(stream_answer=sys.stdout.isatty() and not (options.json or options.research))
    chat = turn = error = None
    try:
        async with open_engine() as engine:
            chat = await _prepare(engine, options)
            terminal = asyncio.Lock()
            chat.approve = _approver(options.yes, terminal)
            chat.fill_in = partial(fill_in, terminal, progress.notify)
            chat.subscribe(progress)
            earlier = len(chat.turns)
            with suppress(asyncio.CancelledError):  # Ctrl+C stops the reply; what came so far is shown
                await _ask(chat, options)
            turn = chat.turns[earlier]
            error = turn.error or (None if turn.answered else "Stopped.")
            if error and chat.research:
                error += " To resume the research, run: quire ask --continue --research"
            if options.export and turn.reply.text:
                save = save_comparison if options.each_file else partial(save_answer, turn.question)
                await asyncio.to_thread(save, turn.reply, chat.passages, Path(options.export))
    except asyncio.CancelledError:
        error = "Stopped."
    except QuireError as failure:
        error = f"{error} {failure}" if error else str(failure)

    if options.json:
        show_json(as_json(turn, chat.passages if chat else {}, progress.notices, error))
    elif chat and turn and turn.reply.text:
        show("" if progress.has_streamed else turn.reply.text)
        show_sources(turn.reply, chat.passages)
    if error:
        tell(f"quire: {error}")
    return 1 if error else 0


async def _ask(chat: Conversation, options: Namespace) -> None:
    if options.research:
        await research(chat, options.question)
    else:
        await (chat.compare(options.question.split("\n")) if options.each_file else chat.send(options.question))


async def _prepare(engine: Engine, options: Namespace) -> Conversation:
    if not (options.question or (options.resume and options.research)):
        raise QuireError("Give a QUESTION. Only --continue --research can do without one.")
    engine.settings = with_budget(engine.settings, options)
    engine.settings = replace(engine.settings, budget=options.budget or engine.settings.budget)
    persona = await chosen_assistant(engine, options)
    model = chosen_model(engine, options, options.tool_format)
    named = {name: it for path in options.mcp for name, it in read_servers(Path(path)).items()}
    engine.mcp.patience = START_PATIENCE  # there is no next question for a slow server to be in time for
    engine.mcp.left_out = set(named)
    await _switch_on(engine, options.tool)
    functions = [*engine.functions, McpServers(named)]
    agent = NamedAssistant(model, functions, engine.assistants, persona, engine.settings.budget) if model else None
    libraries = [(await engine.libraries.named(name)).id for name in options.library]
    if options.export:
        check_name(Path(options.export), is_comparison=options.each_file)
    if not options.resume:
        chat = engine.new_chat(agent)
    elif chats := await engine.history.chats():
        chat = await engine.open_chat(chats[0].id, agent, options.password)
        if model and chat.turns and not options.base_url:
            await _require_consent(chat, model)
    else:
        raise QuireError("There is no earlier chat to continue. Leave out --continue.")
    if persona.id != (before := chat.workspace.options.assistant):
        engine.use_assistant(chat, persona, engine.assistants.get(before))
    if options.think is not None or options.think_budget:
        chat.thinking = options.think is not False
    chat.thinking_budget = options.think_budget or chat.thinking_budget
    chat.workspace.change(
        every_page=options.every_page, web=options.web or bool(persona.web), research=options.research
    )
    await chat.use_libraries(dict.fromkeys([*chat.workspace.options.libraries, *libraries]))
    chat.attach(options.file, options.password)
    await asyncio.gather(chat.files.settle(), *([model.warm_up()] if model else []))
    try:
        require_readable(chat.files)
        if options.export:
            await check_destination(Path(options.export), chat.files, [*options.file, *options.mcp])
    except QuireError:
        if not options.resume:  # or a mistyped name would become the chat that --continue picks
            await engine.delete_chat(chat.id)
        raise
    return chat


async def _require_consent(chat: Conversation, model: ChatModel) -> None:
    async def approve_host(host: str) -> bool:
        return sys.stdin.isatty() and await agrees(
            f"Send this chat to {host}? Its earlier messages and passages would go, including those of removed files."
        )

    chat.approve_host = approve_host
    try:
        await require_consent(chat, model)
    except ConsentDeniedError as denial:
        raise QuireError(
            f"Nothing was sent: this chat's content is not yet allowed to go to {denial.host}. "
            f"To allow it, add: --base-url {model.endpoint.url} --model {model.name}"
        ) from None


async def _switch_on(engine: Engine, names: list[str]) -> None:
    """For this question only."""
    own = {it.tool.name for it in (await engine.own_tools.scan())[0]} if names else set()
    for name in set(names) - own:
        create_tool(name)  # says so if there is none
    engine.settings = replace(engine.settings, tools=(*engine.settings.tools, *names))


def _approver(approve_all: bool, terminal: asyncio.Lock) -> Approver:
    async def approve(call: ToolCall) -> bool:
        if approve_all:
            return True
        if not sys.stdin.isatty():
            tell(f"Denied {call.name}, since there is no terminal to ask in. Pass --yes to allow it.")
            return False
        async with terminal:
            return await agrees(f"{call.note} Allow {call.name} {call.arguments}?".lstrip())

    return approve
