"""The Assistant, as it serves one turn of research."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

import resources
from agent.agents.assistant import Assistant, add_checks
from agent.agents.base import Reply
from agent.agents.fncall import FnCallAgent, Function
from agent.agents.research.ledger import Ledger
from agent.agents.research.notebook import Notebook
from agent.agents.research.sources import doubts, pages_opened
from agent.agents.research.tools import TakeNote, UpdatePlan, plan_in
from agent.agents.research.window import ResearchWindow
from agent.errors import ModelError, ModelSetupError
from agent.events import MessageSet, Waiting
from agent.messages import Message, Passage, Reasoning, Research, Text, ToolCall, ToolResult
from agent.models.base import Limits, TextChunk
from agent.models.faults import BusyError, ContextOverflowError, RefusedError
from agent.models.reply_parser import ReplyParser
from agent.run import Run

_TOO_LATE = ToolResult("This call was not finished, because it is time to write the report.", "interrupted")
_ENDINGS = {
    "asked": "Wrapping up: the report rests on what was found so far.",
    "steps": "The limit of steps was reached, so the report may be incomplete.",
    "time": "The budget of time is spent, so the report may be incomplete.",
    "tokens": "The budget of tokens is spent, so the report may be incomplete.",
}


class Researcher(Assistant):
    def __init__(self, assistant: Assistant, run: Run) -> None:
        self._ledger, self._notebook = Ledger(run), Notebook(run.history)
        own = assistant.system_message.removeprefix(resources.prompt("assistant")).strip()
        instructions = [resources.prompt("research"), own, f"Current date: {date.today()}"]
        functions: list[Function] = [
            *assistant.tools.values(),
            UpdatePlan(self._ledger),
            TakeNote(),
            *assistant.sources,
        ]
        FnCallAgent.__init__(
            self, assistant.llm, functions, "\n\n".join(filter(None, instructions)), budget=assistant.budget
        )

    async def conduct(self, run: Run) -> None:
        async with self._ledger.running():
            await FnCallAgent.run(self, run)

    def window(self, run: Run, preamble: str, limits: Limits) -> ResearchWindow:
        return ResearchWindow(run, preamble, limits, partial(self._summarise, run), self._notebook, self._ledger)

    def create_reminders(self, run: Run, passages: Sequence[Passage]) -> Sequence[Text]:
        return ()  # research does not answer from its first search

    def steps(self, run: Run) -> Iterator[int]:
        if run.question.all(Research) and not self._ledger.is_over(between_steps=True):
            _tell_model(run, "research_go_on")
        while not self._ledger.is_over(between_steps=True):
            yield self._ledger.state.steps

    async def reply(self, run: Run, *, allow_calls: bool = True) -> Reply:
        try:
            reply = await super().reply(run, allow_calls=allow_calls)
        except (BusyError, ContextOverflowError, ModelSetupError, RefusedError):
            raise  # these have been tried again already, or cannot be
        except ModelError as error:
            run.emit(Waiting(f"{error} Asking once more."))  # one empty or broken reply should not end a long run
            _tell_model(run, "research_report" if self._ledger.state.ending else "research_go_on")
            reply = await super().reply(run, allow_calls=allow_calls)
        if not reply.message.all(ToolCall):
            await self._deliver(reply.message, run)
        elif not (state := self._ledger.state).ending:
            plan = state.plan if state.steps else plan_in(reply.message.text)
            self._ledger.change(steps=state.steps + 1, plan=plan)
        return reply

    async def record_call(
        self, call: ToolCall, work: Callable[[], Awaitable[ToolResult]], run: Run, parent: str | None = None
    ) -> None:
        async def until_over() -> ToolResult:
            if self._ledger.is_over(between_steps=False):
                return _TOO_LATE
            working, ended = asyncio.ensure_future(work()), asyncio.ensure_future(run.wrap_up.wait())
            try:
                await asyncio.wait([working, ended], return_when=asyncio.FIRST_COMPLETED)
            finally:
                working.cancel()
                ended.cancel()
                await asyncio.wait([working, ended])
            return _TOO_LATE if working.cancelled() else working.result()

        await super().record_call(call, until_over, run, parent)
        self._ledger.change(pages=pages_opened(run.history[self._notebook.start :]))

    async def conclude(self, run: Run) -> None:
        """First with the prompt as the server has cached it. A model that calls on is left only its notes."""
        run.notify(_ENDINGS[self._ledger.state.ending])
        _tell_model(run, "research_report")
        reply = await self.reply(run)
        if calls := reply.message.all(ToolCall):
            run.add(Message("tool", tuple(replace(_TOO_LATE, call_id=call.id) for call in calls)))
            self.tools = {}
            window = self.window(run, self.system_message, await self.limits())
            await window.start_afresh("research_report", last=True)
            await self.reply(run, allow_calls=False)

    async def _deliver(self, reply: Message, run: Run) -> None:
        if "<answer>" in (text := reply.text):
            reply = replace(reply, parts=(*reply.all(Reasoning), Text(text := _without_answer_tags(text))))
            run.emit(MessageSet(reply))
            await add_checks(reply, run)
        for doubt in await asyncio.to_thread(list, doubts(text, run)):
            run.notify(doubt)


def _without_answer_tags(text: str) -> str:
    """A model that was trained to write them may go by a name that no profile knows."""
    parser = ReplyParser(find_calls=False, may_think=False, answer_tags=True)
    return "".join(it.text for it in (*parser.feed(text), *parser.flush()) if isinstance(it, TextChunk)).strip() or text


def _tell_model(run: Run, prompt: str) -> None:
    run.add(Message("context", (Text(resources.prompt(prompt)),)))
