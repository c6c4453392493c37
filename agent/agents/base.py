"""A model with instructions."""

import asyncio
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, aclosing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

import resources
from agent.agents.reply_monitors import ReplyMonitor, RunawayReplyError, strip_loop
from agent.agents.window import Window
from agent.errors import ModelError
from agent.events import Delta, PromptProgress, ReasoningDelta, ReplyRestarted, TextDelta, Waiting
from agent.messages import Message, Passage, Text, ToolCall, new_id
from agent.models.base import (
    Finished,
    Limits,
    Model,
    Piece,
    Reading,
    ReasoningChunk,
    Retrying,
    Sending,
    TextChunk,
    Thinking,
    ToolSpec,
)
from agent.models.factory import create_model
from agent.models.faults import ContextOverflowError
from agent.prompt import build_prompt, compacted, latest_compaction, plain_text
from agent.run import Run, StepReport
from agent.tokens import count_tokens
from agent.turn import Draft

_OVERFLOW_TRIES = 5
_BASE64 = re.compile(r'(?<=[,"])[A-Za-z0-9+/]{1000,}+=*(?=")')  # a picture, which history holds already


class Reply(NamedTuple):
    message: Message
    step_id: str


class Agent:
    """Holds nothing of any conversation, so one agent can serve many at once."""

    files: Sequence[str | Path] = ()

    def __init__(self, llm: Model | Mapping[str, Any], system_message: str = "") -> None:
        """`llm` is a model, or the arguments of `create_model`."""
        self.llm: Model = create_model(**llm) if isinstance(llm, Mapping) else llm
        self.system_message = system_message

    @property
    def tool_specs(self) -> Sequence[ToolSpec]:
        return ()

    async def run(self, run: Run) -> None:
        """Answer the last question of `run.history`, adding messages through `run`."""
        await self.prepare(run)
        await self.answer(run)

    async def prepare(self, run: Run) -> None:
        await self.llm.prepare(self.system_message, self.tool_specs, lambda doing: run.emit(Waiting(doing)))
        run.consultant = self
        run.summariser = Agent(model) if (model := run.workspace.app.summary_model) else None

    async def answer(self, run: Run) -> None:
        await self.reply(run)

    async def close(self) -> None:
        await self.llm.close()

    async def make_room(self, run: Run, wanted: int = 0) -> int:
        """Fit the prompt and `wanted` more tokens in the window. Returns how many of those there is room for."""
        preamble = self.system_message + json.dumps([spec.as_json() for spec in self.tool_specs], ensure_ascii=False)
        return await self.window(run, preamble, await self.llm.limits()).make_room(wanted)

    def window(self, run: Run, preamble: str, limits: Limits) -> Window:
        return Window(run, preamble, limits, partial(self._summarise, run))

    async def reply(self, run: Run, *, allow_calls: bool = True) -> Reply:
        """Stream one reply into history. What has arrived stays there if it is stopped or fails."""
        for _ in range(_OVERFLOW_TRIES):
            await self.make_room(run)
            prompt = build_prompt(self.system_message, compacted(run.history, latest_compaction(run.history)))
            draft, finished = Draft(new_id()), None
            try:
                monitor = ReplyMonitor(draft, self.get_uncopyable_passages(run))
                finished, step_id = await self._request(
                    run, prompt, self.tool_specs, run.thinking, draft, monitor, run.emit
                )
            except RunawayReplyError:  # left in history, the loop would prime the next reply
                _strip_loops(draft)
                raise
            except ContextOverflowError:
                if draft.message().parts:
                    raise
                continue  # the model has learnt its real window
            finally:
                calls = _with_own_ids(finished.calls, run.history) if finished and allow_calls else ()
                details = finished.reasoning_details if finished else ""
                message = draft.message(calls, details, complete=bool(finished and (calls or draft.message().text)))
                if message.parts or draft.started:
                    run.add(message)
            if not message.complete:
                raise ModelError("The model ended without an answer. Try again.")
            for remark in finished.remarks:
                run.notify_once(remark)
            return Reply(message, step_id)
        raise ContextOverflowError

    def get_uncopyable_passages(self, run: Run) -> Iterable[Passage]:
        """Return the passages that the next reply is stopped for copying."""
        return ()

    async def limits(self) -> Limits:
        return await self.llm.limits()

    async def consult(self, run: Run, prompt: str) -> str:
        """A request of its own, with no history, tools or thinking."""
        draft, question = Draft(new_id()), Message("user", (Text(prompt),))
        try:
            await self._request(run, [question], (), Thinking(), draft, ReplyMonitor(draft, source_length=len(prompt)))
        except RunawayReplyError:
            if not (text := draft.message().text):
                raise
            run.notify_once(f"{self.llm.name} went on and on in its notes, so they were cut off and may be incomplete.")
            return "\n".join(dict.fromkeys(text.splitlines()[:-1])) or text  # the last line is unfinished
        if not (text := draft.message().text):
            raise ModelError("The model ended without an answer. Try again.")
        return text

    async def _summarise(self, run: Run, transcript: str) -> str:
        return await self.consult(run, f"{resources.prompt('summary')}\n\n{transcript}")

    async def _request(
        self,
        run: Run,
        prompt: Sequence[Message],
        tools: Sequence[ToolSpec],
        thinking: Thinking,
        draft: Draft,
        monitor: ReplyMonitor,
        show: Callable[[Delta], None] = lambda _: None,
    ) -> tuple[Finished, str]:
        """Stream into `draft`, with a step of the trace for each try."""
        finished, step = Finished(), StepReport("")
        with ExitStack() as attempt:
            try:
                async with aclosing(self.llm.stream(prompt, tools, thinking)) as chunks:
                    async for chunk in chunks:
                        if isinstance(chunk, Piece):
                            draft.apply(delta := _delta(draft.id, chunk))
                            show(delta)
                            monitor.check(delta)
                        elif isinstance(chunk, Reading):
                            run.emit(PromptProgress(chunk.share))
                        elif isinstance(chunk, Sending):
                            body = _BASE64.sub("…", json.dumps(chunk.body, ensure_ascii=False))
                            step = attempt.enter_context(run.step("request", self.llm.name, body))
                        elif isinstance(chunk, Retrying):
                            step.outcome, step.output = "failed", chunk.reason
                            attempt.close()
                            run.emit(Waiting(chunk.reason))
                        else:
                            finished = chunk
            finally:
                step.output = _transcript(draft.message(finished.calls)) or step.output
            step.first_token = draft.started
            step.window = (await self.llm.limits()).window
            step.tokens_in = finished.tokens_in or await asyncio.to_thread(count_tokens, plain_text(prompt))
            step.tokens_out = finished.tokens_out or await asyncio.to_thread(count_tokens, step.output)
        return finished, step.id


def _with_own_ids(calls: Sequence[ToolCall], history: Sequence[Message]) -> Sequence[ToolCall]:
    """A server may give an id again once its first call has left the prompt."""
    taken = {call.id for message in history for call in message.all(ToolCall)}
    return [replace(call, id=f"call_{new_id()}") if call.id in taken else call for call in calls]


def _strip_loops(draft: Draft) -> None:
    reply = draft.message()
    draft.apply(ReplyRestarted(draft.id))
    draft.apply(TextDelta(draft.id, strip_loop(reply.text)))
    if reply.reasoning:
        draft.apply(ReasoningDelta(draft.id, strip_loop(reply.reasoning)))


def _delta(message_id: str, piece: Piece) -> Delta:
    if isinstance(piece, TextChunk):
        return TextDelta(message_id, piece.text)
    if isinstance(piece, ReasoningChunk):
        return ReasoningDelta(message_id, piece.text)
    return ReplyRestarted(message_id)


def _transcript(message: Message) -> str:
    thought = message.reasoning and f"<think>\n{message.reasoning}\n</think>"
    calls = (f"{call.name}({call.arguments})" for call in message.all(ToolCall))
    return "\n\n".join(filter(None, [thought, message.text, *calls]))
