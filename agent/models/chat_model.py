"""What every model does, wherever it is served: it sends requests, tries again where that can help, and learns."""

import asyncio
import copy
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, aclosing

from msgspec.structs import replace

from agent.errors import ModelSetupError
from agent.messages import Message
from agent.models import ollama
from agent.models.base import Chunk, Finished, Json, Limits, Retrying, Sending, Thinking, ToolFormat, ToolSpec
from agent.models.budget import passage_budget, patience
from agent.models.endpoint import Endpoint
from agent.models.faults import BusyError, ContextOverflowError, RefusedError
from agent.models.formats import text_of
from agent.models.lessons import Lesson, Lessons
from agent.models.probe import probe
from agent.models.profiles import Profile, Profiles
from agent.models.receiving import UnansweredError, receive
from agent.models.reply import ReplyReader
from agent.models.reply_parser import ReplyParser
from agent.models.request import Request
from agent.models.transport import Transport
from agent.text import one_line
from agent.tokens import count_tokens

_WAITS = (1.0, 2.0, 4.0, 8.0)
_LONGEST_WAIT = 60.0
_GUESS_SECONDS = 60
_REQUESTS_TOGETHER = 4
_SMALLEST_WINDOW = 1_024
_ENOUGH_TO_TIME = 100  # tokens
_QUOTED_CALL = (
    "The model repeated a tool call from the text that it was given. The call is shown as text and was not run."
)


class ChatModel(ABC):
    def __init__(
        self, name: str, endpoint: Endpoint, tool_format: ToolFormat, profiles: Profiles | None, lessons: Lessons | None
    ) -> None:
        """With an empty `name`, the server's only model is used."""
        self.name, self.endpoint = name, endpoint
        self._tool_format = tool_format
        self._profiles = profiles or Profiles.load()
        self._lessons = lessons or Lessons()
        self._profile: Profile | None = None
        self._probed_at = 0.0
        self._ceiling: int | None = None
        """A guess at the usable window, after an overflow that did not state it."""
        self._has_replied = False
        self._forwarding_host: str | None = None
        """None until the server has been probed."""

    @property
    def choice(self) -> tuple[str, str]:
        """The server and the model, as a chat stores them."""
        return self._identity

    @property
    def remote_host(self) -> str | None:
        """The host that runs the model: "" for this computer, None for a loopback server that is not yet probed."""
        if self._forwarding_host or self.endpoint.runs_here(self.name):
            return self._forwarding_host
        return self.endpoint.authority

    async def probe_remote_host(self) -> None:
        """Update `remote_host`, sending only the model's name. A model that Quire runs itself needs no request."""
        self._forwarding_host = ""

    @property
    def lesson(self) -> Lesson:
        backend = self._profile.backend.id if self._profile and not self._profile.provisional else ""
        return self._lessons.about(*self._identity, backend)

    @abstractmethod
    async def list_models(self) -> list[str]: ...

    @abstractmethod
    async def warm_up(self) -> None:
        """Load what the first question needs. Nothing is sent."""

    @abstractmethod
    def release(self, seconds: float) -> None:
        """Another model was chosen, so give back memory once this one has been idle so long."""

    @abstractmethod
    async def close(self) -> None: ...

    async def profile(self) -> Profile:
        clock = asyncio.get_running_loop().time
        if self._profile is None or (self._profile.provisional and clock() > self._probed_at + _GUESS_SECONDS):
            self.name = self.name or await self._only_model()
            async with self._connection() as transport:
                self._profile, self._probed_at = await probe(transport, self.name, self._profiles), clock()
            if self._profile.forwarding_host or not self._profile.provisional:
                self._forwarding_host = self._profile.forwarding_host
        return self._profile

    async def prepare(self, system: str, tools: Sequence[ToolSpec], report: Callable[[str], None]) -> None:
        # What is known of the server holds only while it replies. LM Studio states a window only once it has loaded.
        known = self._profile
        if not self._has_replied or (known and (known.provisional or known.backend.id == "lmstudio")):
            self._profile = self._ceiling = None
        self._has_replied = False
        await self.profile()

    async def limits(self) -> Limits:
        profile, lesson = await self.profile(), self.lesson
        usable = min(int(profile.window / lesson.token_ratio), self._ceiling or profile.window)
        here = not self.remote_host
        lesson.passage_budget = passage_budget(profile.backend, lesson, usable, runs_here=here)
        together = 1 if here and profile.backend.may_use_cpu else _REQUESTS_TOGETHER
        sees = profile.sees and not lesson.refuses_pictures
        return Limits(profile.window, usable, lesson.passage_budget, patience(lesson), together, sees)

    async def stream(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], thinking: Thinking
    ) -> AsyncGenerator[Chunk, None]:
        waits, has_redialled = iter(_WAITS), False
        await self.profile()
        trial = copy.deepcopy(self.lesson)  # a refusal is learnt only if leaving the field out then works
        while True:
            profile = await self.profile()
            request = Request(profile, trial, thinking, self._tool_format)
            try:
                async with aclosing(self._attempt(request, profile, messages, tools)) as chunks:
                    async for chunk in chunks:
                        if isinstance(chunk, Finished):
                            await self._remember(trial)
                        yield chunk
                return
            except UnansweredError:  # as when the server had closed a connection that was kept for reuse
                if has_redialled:
                    raise
                has_redialled = True
                yield Retrying("The connection broke. Trying again.")
                self._profile = None if profile.provisional else profile
            except BusyError as busy:
                wait = next(waits, None)
                if wait is None or (wait := busy.retry_after or wait) > _LONGEST_WAIT:
                    raise
                yield Retrying(f"{busy} Trying again in {wait:.0f} s.")
                await asyncio.sleep(wait)
                self._profile = None if profile.provisional else profile
            except RefusedError as refusal:
                if not request.give_way(refusal.detail):
                    raise
                yield Retrying(f"{refusal} Trying again without that.")
            except ContextOverflowError as overflow:
                if overflow.window and overflow.window < profile.window:
                    self._profile = replace(profile, window=overflow.window)
                else:  # all that is known is that this much was too much
                    sent = await asyncio.to_thread(_count, request.body(self.name, messages, tools))
                    self._ceiling = max(sent * 3 // 4, _SMALLEST_WINDOW)
                raise

    @property
    @abstractmethod
    def _identity(self) -> tuple[str, str]:
        """The server and the model, as the settings name them."""

    @abstractmethod
    def _connection(self) -> AbstractAsyncContextManager[Transport]: ...

    async def _only_model(self) -> str:
        models = await self.list_models()
        if len(models) != 1:
            offered = one_line(", ".join(models), 300) or "none"
            raise ModelSetupError(f"Name the model to use. {self.endpoint.authority} offers: {offered}.")
        return models[0]

    async def _attempt(
        self, request: Request, profile: Profile, messages: Sequence[Message], tools: Sequence[ToolSpec]
    ) -> AsyncGenerator[Chunk, None]:
        lesson, body = self.lesson, request.body(self.name, messages, tools)
        opens = profile.family.opens_reasoning if lesson.opens_reasoning is None else lesson.opens_reasoning
        parser = ReplyParser(
            find_calls=bool(tools),
            may_think=profile.thinking != "never",
            presume_reasoning=request.will_think and opens,
            answer_tags=profile.family.answer_tags,
        )
        reader = ReplyReader(parser)
        yield Sending(body := ollama.to_request(body, profile) if profile.backend.id == "ollama" else body)
        async with self._connection() as transport, aclosing(receive(transport, body, profile, reader)) as pieces:
            async for piece in pieces:
                yield piece

        calls, quoted_pieces = await asyncio.to_thread(reader.parse_calls, messages, tools)
        for piece in quoted_pieces:
            yield piece
        await self._learn(reader, body, profile)
        remarks = request.remarks(
            self.name, thought=parser.thought, mid_turn=bool(calls) or messages[-1].role == "tool"
        )
        yield Finished(
            calls,
            reader.usage.get("prompt_tokens") or 0,
            reader.usage.get("completion_tokens") or 0,
            reader.reasoning_details,
            (*remarks, _QUOTED_CALL) if quoted_pieces else remarks,
        )

    async def _learn(self, reader: ReplyReader, body: Json, profile: Profile) -> None:
        lesson = self.lesson
        if reader.parser.opened_by_template is not None:
            lesson.opens_reasoning = reader.parser.opened_by_template
        read, milliseconds = reader.timings.get("prompt_n") or 0, reader.timings.get("prompt_ms")
        # Ollama counts cached tokens as read, so only a chat's first request shows its speed.
        if read >= _ENOUGH_TO_TIME and milliseconds and ("cache_n" in reader.timings or len(body["messages"]) <= 2):
            lesson.tokens_per_second = read * 1000 / milliseconds
        only_text = all(isinstance(it["content"], str) and "images" not in it for it in body["messages"])
        if only_text and (theirs := reader.usage.get("prompt_tokens") or 0) > profile.window // 4:
            lesson.token_ratio = min(max(theirs / await asyncio.to_thread(_count, body), 1.0), 4.0)

    async def _remember(self, trial: Lesson) -> None:
        self._has_replied = True
        self.lesson.refused, self.lesson.refuses_tools = trial.refused, trial.refuses_tools
        self.lesson.refuses_pictures = trial.refuses_pictures
        await self._lessons.save()


def _count(body: Json) -> int:
    said = (text_of(it) + str(it.get("tool_calls", "")) for it in body["messages"])
    return 1 + count_tokens("".join(said) + str(body.get("tools", "")))
