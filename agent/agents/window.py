"""Keeps a chat within its model's window: old results shrink first, then old turns become a summary.

Each compaction costs the server its prompt cache, so it comes rarely and cuts deep.
"""

import asyncio
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from agent.errors import ModelError, ModelSetupError
from agent.events import Waiting
from agent.messages import Compaction, Message, Notice, ToolCall
from agent.models.base import Limits
from agent.models.faults import ContextOverflowError, PassingError
from agent.prompt import build_prompt, compacted, latest_compaction, material_length, plain_text, without_pictures
from agent.run import Run
from agent.text import counted, one_line
from agent.tokens import clip, count_tokens, fits

Summariser = Callable[[str], Awaitable[str]]

_REPLY_SHARE = 0.2
_LONGEST_REPLY = 8_192
_FULL_AFTERWARDS = 0.75
_LONGEST_SUMMARY = 500
_SHORT = 200  # characters


class Window:
    def __init__(self, run: Run, preamble: str, limits: Limits, summarise: Summariser) -> None:
        self._run, self._preamble, self._summarise = run, preamble, summarise
        self._limit = limits.usable - min(int(limits.usable * _REPLY_SHARE), _LONGEST_REPLY)
        self._summary_tokens = min(_LONGEST_SUMMARY, self._limit // 10)
        self._history = list(run.history) if limits.sees else without_pictures(run.history)
        self._now = self._history.index(run.question)

    async def make_room(self, wanted: int) -> int:
        """Fit the prompt and `wanted` more tokens, telling the user what that took.

        Returns how many of `wanted` there is room for. Raises if the question alone is too long.
        """
        before = latest_compaction(self._history)
        if (room := await self._room_in(before, wanted)) >= wanted // 2:
            return room  # fewer passages cost less than the prompt cache does
        bare = replace(self._shrunk(before, len(self._history)), first_kept=self._run.question.id, summary="")
        if not await asyncio.to_thread(self._fits, bare, self._limit):
            # Later questions must not have to make room for this one.
            unsent = replace(before, allowances=before.allowances | {self._run.question.id: _SHORT})
            self._run.add(Message("notice", (unsent,)))
            raise ContextOverflowError

        told = []
        plan = self._shrunk(before, self._now)
        if plan != before:
            told.append("passages and tool results of earlier questions were left out")
        target = int(self._limit * _FULL_AFTERWARDS) - wanted
        if not await asyncio.to_thread(self._fits, plan, target):
            plan, summarised = await self._summarise_old_turns(plan, target)
            told += [summarised] * bool(summarised)
        trimmed = await asyncio.to_thread(self._trim_current_turn, plan, wanted)
        if trimmed != plan:
            told.append("some of the material for this question was cut")
        if lost := self._pictures_in(before) - self._pictures_in(trimmed):
            told.append(f"it no longer sees {counted(lost, 'picture')}")
        if trimmed != before:
            notice = Notice(f"The model's window is full, so {', and '.join(told)}.")
            self._run.add(Message("notice", (notice, trimmed)))
        return await self._room_in(trimmed, wanted)

    async def _room_in(self, plan: Compaction, wanted: int) -> int:
        """How many of `wanted` tokens fit beside the prompt. Less than 0 if the prompt itself does not."""

        def measure() -> int:
            text = self._text(plan)
            is_short = len(text.encode()) <= self._limit - wanted  # a token is at least a byte
            return wanted if is_short else min(wanted, self._limit - count_tokens(text))

        return await asyncio.to_thread(measure)

    def _pictures_in(self, plan: Compaction) -> int:
        return sum(bool(it.data) for message in compacted(self._history, plan) for it in message.pictures)

    def _text(self, plan: Compaction) -> str:
        return plain_text(build_prompt(self._preamble, compacted(self._history, plan)))

    def _fits(self, plan: Compaction, tokens: int) -> bool:
        return fits(self._text(plan), tokens)

    def _shrunk(self, plan: Compaction, end: int, characters: int = 0) -> Compaction:
        """With the passages and results before `end` cut to `characters` each."""
        cut = {it.id: characters for it in self._history[:end] if material_length(it) > max(characters, _SHORT)}
        kept = {key: min(size, plan.allowances.get(key, size)) for key, size in cut.items()}
        return replace(plan, allowances=plan.allowances | kept)

    async def _summarise_old_turns(self, plan: Compaction, target: int) -> tuple[Compaction, str]:
        start = next((at for at, it in enumerate(self._history) if it.id == plan.first_kept), 0)
        questions = [at for at in range(start + 1, self._now + 1) if self._history[at].role == "user"]
        if not questions:
            return plan, ""

        def leaves_room(at: int) -> bool:
            return self._fits(replace(plan, first_kept=self._history[at].id, summary=""), target // 2)

        enough = await asyncio.to_thread(bisect_left, questions, True, key=leaves_room)
        end = questions[min(enough, len(questions) - 1)]
        dropped = compacted(self._history[start:end], replace(plan, summary=""))
        turns = counted(sum(it.role == "user" for it in self._history[:end]), "question")
        self._run.emit(Waiting("Summarising the start of this chat to make room"))
        try:
            summary = await self._summarise(await asyncio.to_thread(self._transcript, plan.summary, dropped))
            told = f"the model now has only a summary of the first {turns}"
        except (PassingError, ModelSetupError):
            raise  # it can be tried again, and nothing need be lost
        except ModelError:
            asked = "; ".join(one_line(it.text, 100) for it in dropped if it.role == "user")
            summary = f"The user asked: {asked}\n{plan.summary}"
            told = f"the model no longer sees the answers to the first {turns} (summarising them failed)"
        summary = await asyncio.to_thread(clip, summary.strip(), self._summary_tokens)
        return replace(plan, first_kept=self._history[end].id, summary=summary), told

    def _transcript(self, earlier_summary: str, messages: Sequence[Message]) -> str:
        """What was said, with each message given a fair share if not all of it fits."""
        said = [it for it in messages if it.role in ("user", "assistant") and it.text]
        room = self._limit * 3 // 4 - self._summary_tokens
        lines = [f"{it.role}: {it.text}" for it in said]
        if not fits("\n\n".join(lines), room):
            lines = [clip(line, room // len(lines) - 1) for line in lines]
        return "\n\n".join([earlier_summary, *lines]).strip()

    def _trim_current_turn(self, plan: Compaction, wanted: int) -> Compaction:
        if self._fits(plan, self._limit - wanted):
            return plan
        # The results of earlier rounds go first. The latest are what the model is about to read.
        rounds = [at for at, it in enumerate(self._history) if at > self._now and it.all(ToolCall)]
        plan = self._shrunk(plan, rounds[-1]) if rounds else plan
        if self._fits(plan, self._limit):
            return plan
        sizes = range(max(map(material_length, self._history)), -1, -1)
        end = len(self._history)
        largest = bisect_left(sizes, True, key=lambda size: self._fits(self._shrunk(plan, end, size), self._limit))
        return (
            self._shrunk(plan, end, sizes[largest])
            if largest < len(sizes)
            else replace(self._shrunk(plan, end), summary="")
        )
