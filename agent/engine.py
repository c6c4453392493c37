"""Owns what chats share: settings, keys, history, worker processes and connections."""

from __future__ import annotations

import asyncio
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from agent.consent import has_consent, infer_model, pin_first_model, record_chosen_model, require_consent
from agent.conversation import Conversation, Responder
from agent.documents.libraries import Libraries
from agent.documents.store import DocumentStore
from agent.errors import ModelError, QuireError, StorageError
from agent.events import Event, TurnStarted
from agent.files import sweep
from agent.messages import ChatOptions, new_id
from agent.models.base import ToolFormat
from agent.models.budget import DEFAULT_BUDGET
from agent.models.endpoint import BUILT_IN, Endpoint
from agent.run import Run
from agent.storage.assistants import Assistants
from agent.storage.history import ChatInfo, History, StoredChat
from agent.storage.keys import Keys
from agent.storage.paths import Paths
from agent.storage.persona import Persona, destination, require_set_up
from agent.storage.settings import Server, SettingsFile
from agent.titles import written_title
from agent.workspace import Closeable

if TYPE_CHECKING:  # imported where they are used, so that the window is up before they load
    from agent.agents import Agent
    from agent.agents.fncall import Function
    from agent.documents.recordings.transcriber import Transcriber
    from agent.models.chat_model import ChatModel
    from agent.models.lessons import Lessons
    from agent.models.profiles import Ability, Profiles
    from agent.tools.mcp import SavedServers
    from agent.tools.own import OwnTools
    from agent.tools.skills import Skills


class Engine:
    def __init__(self, home: str | Path | None = None) -> None:
        """`home` holds all settings, data and caches, as `QUIRE_HOME` does."""
        self.paths = Paths.find(home)
        self._settings_file = SettingsFile(self.paths.settings)
        self.settings = self._settings_file.load()
        self.settings_problem = self._settings_file.problem
        self.keys = Keys()
        self.history = History(self.paths.history)
        self.store = DocumentStore(self.paths.cache, self.paths.files, lambda: self.transcriber, self._download)
        self.libraries = Libraries(self.paths.libraries, self.store)
        self.assistants = Assistants(self.paths.assistants)
        self.open_chats: dict[str, Conversation] = {}
        self._models: dict[tuple[str, str], ChatModel] = {}
        self._to_close: set[Closeable] = {self.history, self._settings_file, self.store}

    async def __aenter__(self) -> Self:
        asyncio.get_running_loop().run_in_executor(None, sweep, *self.paths.written_in)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def new_chat(self, agent: Agent | None = None) -> Conversation:
        """Without an agent, the chat keeps the model that the settings name when its first question is sent."""
        info = ChatInfo(new_id(), "", time.time(), self.settings.thinking, None)
        chat = self._open(StoredChat(info, [], []), agent)
        if agent and agent.files:
            chat.attach(agent.files)
        return chat

    async def open_chat(self, chat_id: str, agent: Agent | None = None, password: str = "") -> Conversation:
        stored = None if chat_id in self.open_chats else await self.history.load(chat_id)
        if stored and chat_id not in self.open_chats:
            return self._open(stored, agent, password)
        return self.open_chats[chat_id]

    def use_assistant(self, chat: Conversation, persona: Persona, before: Persona) -> None:
        chat.workspace.change(**persona.options(chat.workspace.options, before, has_turns=bool(chat.turns)))
        if (persona.thinking, before.thinking) != (None, None):
            chat.thinking = self.settings.thinking if persona.thinking is None else persona.thinking

    async def close_chat(self, chat_id: str) -> None:
        if chat := self.open_chats.pop(chat_id, None):
            await chat.close()
            with suppress(StorageError):  # the chat has said that it is not being saved
                if chat.has_lost_files and chat_id not in self.open_chats:
                    await self.history.release_unused(
                        chat_id, partial(self.store.discard, await self.libraries.in_use())
                    )

    async def delete_chat(self, chat_id: str) -> None:
        def discard(document_ids: list[str]) -> None:
            self.store.discard(in_libraries, document_ids)
            shutil.rmtree(self.paths.work / chat_id, ignore_errors=True)

        await self.close_chat(chat_id)
        in_libraries = await self.libraries.in_use()
        await self.history.delete(chat_id, discard)

    @cached_property
    def profiles(self) -> Profiles:
        from agent.models.profiles import Profiles

        return Profiles.load(self.paths.profiles)

    @cached_property
    def lessons(self) -> Lessons:
        from agent.models.lessons import Lessons

        return Lessons(self.paths.lessons)

    @cached_property
    def own_tools(self) -> OwnTools:
        from agent.tools.own import OwnTools

        return OwnTools(self.paths.tools)

    @cached_property
    def skills(self) -> Skills:
        from agent.tools.skills import Skills

        return Skills(self.paths.skills)

    @property
    def functions(self) -> list[Function]:
        """The tools that are switched on."""
        from agent.tools.own import registered

        drawing = ["image_gen"] if self.settings.image_service else []
        return [*registered(self.settings.tools), *drawing, self.own_tools, self.skills, self.mcp]

    @cached_property
    def transcriber(self) -> Transcriber:
        from agent.documents.recordings.transcriber import Transcriber

        def choice() -> tuple[str, str]:
            return self.settings.speech_url, self.settings.speech_model

        self._to_close.add(transcriber := Transcriber(self.paths.models, self.paths.cache, choice, self.keys.get))
        return transcriber

    @cached_property
    def mcp(self) -> SavedServers:
        from agent.tools.mcp import SavedServers

        self._to_close.add(servers := SavedServers(self))
        return servers

    @property
    def passage_budget(self) -> int:
        """What the chosen model was last given, found without asking its server."""
        settings = self.settings
        lesson = self.lessons.about(settings.server_url, settings.model) if settings.model else None
        return settings.budget or (lesson and lesson.passage_budget) or DEFAULT_BUDGET

    def thinking_ability(self, chat: ChatOptions) -> Ability:
        """As far as the model's name tells. A broken profiles.toml is reported when a question is asked."""
        with suppress(QuireError):
            if name := destination(chat, self.settings)[1]:
                return self.profiles.family(Path(name).name).thinking
        return "unknown"

    def model_at(self, url: str, name: str, tool_format: ToolFormat = "auto", key: str = "") -> ChatModel:
        """A model that is given `key`, or else its own endpoint's."""
        from agent.models.factory import create_model

        async def own_key() -> str:
            server = self.settings.server(model.endpoint.url)
            return await self.keys.get(model.endpoint, stored=bool(server and server.has_key))

        self._to_close.add(model := create_model(name, url, key or own_key, tool_format, self.profiles, self.lessons))
        return model

    @property
    def model(self) -> ChatModel | None:
        """The one that the settings name."""
        return self.model_for(ChatOptions())

    def model_for(self, chat: ChatOptions) -> ChatModel | None:
        """The chat's own, or else the default. Raises if it is no longer set up."""
        require_set_up(chat, self.settings)
        url, name = destination(chat, self.settings)
        return self._get_model((url, name)) if name else None

    async def find_remote_host(self, chat: ChatOptions) -> str | None:
        """`ChatModel.remote_host` of the chat's model, for display.

        Only a loopback server is probed, and not if its key would have to be read from the keyring, which may prompt.
        """
        await asyncio.to_thread(import_module, "agent.models.factory")
        model = None
        with suppress(QuireError):  # the next question reports it
            if (model := self.model_for(chat)) and model.endpoint.is_local:
                server = self.settings.server(model.endpoint.url)
                if not (server and server.has_key) or await self.keys.get(model.endpoint, stored=False):
                    await model.probe_remote_host()
        return model.remote_host if model else None

    def responder(self, url: str, name: str) -> Responder:
        """For one turn on another model than the chat's own."""
        return partial(self._respond, choice=(url, name))

    async def generate_title(self, chat: Conversation) -> None:
        """After the first answer, have the chat's model write a title, if it is remote and gave that answer."""
        turn = chat.turns[-1]
        if len(chat.turns) > 1 or chat.workspace.options.named or not turn.answered:
            return
        model_names = {step.title for step in turn.steps.values() if step.kind == "request"}
        with suppress(ModelError):
            model = self.model_for(chat.workspace.options)
            if model and model_names == {model.name} and model.remote_host and has_consent(chat, model):
                title = await written_title(model, turn.question, turn.reply.text)
                if not chat.workspace.options.named:
                    chat.rename(title)

    @property
    def summary_model(self) -> ChatModel | None:
        """The one that summarises web pages, if the settings name one whose server is still set up."""
        url, name = self.settings.summary_url, self.settings.summary_model
        return self._get_model((url, name)) if name and self.settings.server(url) else None

    async def choose_model(self, server: Server, name: str, key: str = "") -> str:
        """Use a model from now on, keeping `key` for its server. Returns what to tell the user, if anything."""
        notice = await self.keys.set(Endpoint(server.url), key) if key else ""
        known = self.settings.server(server.url)
        server = replace(server, has_key=bool(key or (known and known.has_key)))
        others = (it for it in self.settings.servers if it is not known)
        await self.change_settings(servers=(server, *others), server_url=server.url, model=name)
        return notice

    async def forget_model(self, url: str, name: str = "") -> None:
        """Take a model off the list. With no name, or with its last model, the server and its key go too."""
        settings, servers = self.settings, []
        for server in settings.servers:
            if server.url != url:
                servers.append(server)
            elif models := tuple(it for it in server.models if name not in ("", it)):
                servers.append(replace(server, models=models))
            elif server.has_key:
                await self.keys.forget(Endpoint(url))
        in_use = settings.server_url == url and name in ("", settings.model)
        await self.change_settings(servers=tuple(servers), **({"server_url": "", "model": ""} if in_use else {}))

    async def change_settings(self, **changes: Any) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        if changes.keys() & {"model", "servers"}:
            # A server's key may have changed.
            self._models = {choice: model for choice, model in self._models.items() if choice[0] == BUILT_IN}
            if not any(chat.busy for chat in self.open_chats.values()):
                self._unload_built_in_models((self.settings.server_url, self.settings.model))
        for chat in self.open_chats.values():
            chat.thinking_budget = self.settings.thinking_budget
        await self._settings_file.save(before, changes)

    async def close(self) -> None:
        await asyncio.gather(*map(self.close_chat, list(self.open_chats)))
        await self.libraries.close()
        await asyncio.gather(*(it.close() for it in self._to_close))

    @asynccontextmanager
    async def _download(self, url: str) -> AsyncIterator[tuple[Path, str]]:
        pages = await asyncio.to_thread(import_module, "agent.web.pages")
        async with pages.download(self, url, typed=True) as page:
            yield page.path, page.label

    def _get_model(self, choice: tuple[str, str]) -> ChatModel:
        if choice not in self._models:
            self._models[choice] = self.model_at(*choice)
        return self._models[choice]

    def _unload_built_in_models(self, *kept_choices: tuple[str, str]) -> None:
        for choice in [choice for choice in self._models if choice[0] == BUILT_IN and choice not in kept_choices]:
            self._models.pop(choice).release(0)

    def _open(self, stored: StoredChat, agent: Agent | None, password: str = "") -> Conversation:
        async def run_agent(chosen_agent: Agent, run: Run) -> None:
            from agent.models.chat_model import ChatModel

            try:
                await chosen_agent.run(run)
            finally:
                if isinstance(chosen_agent.llm, ChatModel):
                    record_chosen_model(chat, chosen_agent.llm, self.settings)

        def pin_model(event: Event) -> None:
            if isinstance(event, TurnStarted) and chat.turn_count == 1:  # before the wait for files
                pin_first_model(chat, self.settings)

        chat = Conversation(
            stored, partial(run_agent, agent) if agent else self._respond, self, self.libraries, password
        )
        if agent:
            self._to_close.add(agent)
        else:
            chat.subscribe(pin_model)
        if not chat.workspace.options.model:  # stored with the next change, so that opening a chat writes nothing
            chat.workspace.options = replace(chat.workspace.options, model=infer_model(stored.turns, self.settings))
        chat.thinking_budget = self.settings.thinking_budget
        self.open_chats[chat.id] = chat
        return chat

    async def _respond(self, run: Run, choice: tuple[str, str] | None = None) -> None:
        """Answer on the model `choice`, by default the chat's own."""
        from agent.agents.finder import find_passages
        from agent.agents.named import NamedAssistant

        chat, options = self.open_chats[run.workspace.chat_id], run.workspace.options
        model = self._get_model(choice) if choice else self.model_for(options)
        if not model:
            run.budget = self.passage_budget
            await find_passages(run)
            return
        chat_choice = destination(options, self.settings)
        is_first_question = chat.turn_count == 1 and options.model is not None
        if not is_first_question:
            await require_consent(chat, model, run.emit)
            if not choice:
                chat.workspace.change(model=chat.workspace.options.model or chat_choice)
        if model.endpoint.is_local and not any(other.busy for other in self.open_chats.values() if other is not chat):
            self._unload_built_in_models(
                choice or chat_choice, (self.settings.summary_url, self.settings.summary_model)
            )
        await self.assistants.load()
        persona = self.assistants.get(options.assistant)
        try:
            await NamedAssistant(model, self.functions, self.assistants, persona, self.settings.budget).run(run)
        finally:
            if is_first_question:
                record_chosen_model(chat, model, self.settings)
