"""Keeps a long run within the model's window: when that is full, notes take the place of all its steps."""

import asyncio
from collections.abc import Sequence

import resources
from agent.agents.research.ledger import Ledger
from agent.agents.research.notebook import Notebook
from agent.agents.window import Summariser, Window
from agent.messages import Attachment, Compaction, Message, Text, ToolCall
from agent.models.base import Limits
from agent.models.faults import ContextOverflowError
from agent.prompt import compacted, latest_compaction
from agent.run import Run
from agent.text import one_line
from agent.tokens import clip, count_tokens

# Shares of the room that the instructions and the tools leave. The less these take, the more steps fit between cuts.
_RESULTS_SHARE = 0.25
_NOTES_SHARE = 0.4
_LAST_NOTES_SHARE = 0.85
_QUESTION_SHARE = 0.4
_MOST_NOTES = 16_000  # tokens
_WRAPPING = 30  # tokens that a template puts round a call and its result, which add up over many
_SMALL_PART = 0.1  # of the notes, for the plan, the files and the chat before
_CONDENSED = (
    "The model's window is full, so notes now stand for the earlier steps: its own, and the sentences that bear most "
    "on what it looked for. The report can still cite those pages."
)
_CROWDED = "The notes have outgrown the model's window, so the weakest findings were left out of them."
_PICTURES = "Notes hold no pictures, so the model no longer sees the earlier ones."
_QUESTION_CUT = "The question is too long to be kept beside the notes, so the model now sees only its start."


class ResearchWindow(Window):
    def __init__(
        self, run: Run, preamble: str, limits: Limits, summarise: Summariser, notebook: Notebook, ledger: Ledger
    ) -> None:
        super().__init__(run, preamble, limits, summarise)
        self._notebook, self._ledger = notebook, ledger

    async def make_room(self, wanted: int) -> int:
        rounds = [at for at in range(self._notebook.start, len(self._history)) if self._history[at].all(ToolCall)]
        free = await self._free()
        wanted = min(wanted, int(free * _RESULTS_SHARE))
        if not rounds:
            return await super().make_room(wanted)
        least = wanted // 2
        if (room := await self._room_in(latest_compaction(self._history), wanted)) >= least:
            return room

        plan = await self._notes_before(max(rounds[-1], self._now), int(free * _NOTES_SHARE))
        room = await self._room_in(plan, wanted)
        if room < 0 and not wanted:
            await self.start_afresh("research_go_on")
            return 0
        # Calls that are about to run must stay. If their results then overflow, they become notes unread.
        self._run.add(Message("notice", (plan,)))
        return max(room, least)

    async def start_afresh(self, prompt: str, *, last: bool = False) -> None:
        """Leave nothing but the notes, and then these words. The `last` request needs no room for more steps."""
        self._history.append(words := Message("context", (Text(resources.prompt(prompt)),)))
        share = _LAST_NOTES_SHARE if last else _NOTES_SHARE
        plan = await self._notes_before(len(self._history) - 1, int(await self._free() * share))
        if await self._room_in(plan, 0) < 0:
            raise ContextOverflowError
        self._run.add(words)
        self._run.add(Message("notice", (plan,)))

    async def _room_in(self, plan: Compaction, wanted: int) -> int:
        wrapping = _WRAPPING * sum(len(it.all(ToolCall)) for it in compacted(self._history, plan))
        return await super()._room_in(plan, wanted + wrapping) - wrapping

    async def _free(self) -> int:
        if (free := self._limit - await asyncio.to_thread(count_tokens, self._preamble)) <= 0:
            raise ContextOverflowError
        return free

    async def _notes_before(self, end: int, tokens: int) -> Compaction:
        whole, tokens = self._ledger.state.question, min(tokens, _MOST_NOTES)
        question = await asyncio.to_thread(clip, whole, int(await self._free() * _QUESTION_SHARE))
        setting = await asyncio.to_thread(self._setting, int(tokens * _SMALL_PART))
        room = tokens - await asyncio.to_thread(count_tokens, setting + question) // 2
        notes = await asyncio.to_thread(self._notebook.write, self._history[:end], max(room, tokens // 4))
        self._run.notify_once(_CONDENSED)
        had_pictures = any(it.data for message in self._history[:end] for it in message.pictures)
        for notice in [_CROWDED] * notes.crowded + [_QUESTION_CUT] * (question != whole) + [_PICTURES] * had_pictures:
            self._run.notify_once(notice)
        self._ledger.change(condensed=notes.steps)
        return Compaction(self._history[end].id, f"{setting}{notes.text}\n\nThe user asks: {question}")

    def _setting(self, tokens: int) -> str:
        state, earlier = self._ledger.state, self._history[: self._notebook.start]
        said = [it for it in earlier if it.role in ("user", "assistant") and it.text and not it.all(ToolCall)]
        files: Sequence[Attachment] = next(filter(None, (it.all(Attachment) for it in reversed(self._history))), ())
        sections = {
            "Earlier in this chat": [f"{it.role}: {one_line(it.text, tokens * 2)}" for it in said[-2:]],
            "Attached files": [f"- {it.file} ({it.description})" for it in files],
            "Your plan": [f"- {item}{' (done)' * (at < state.done)}" for at, item in enumerate(state.plan)],
        }
        return "".join(
            clip("\n".join([f"{title}:", *lines]), tokens) + "\n\n" for title, lines in sections.items() if lines
        )
