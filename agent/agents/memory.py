"""Memory's part in a turn.

No tool writes to memory, so nothing that a model reads or says can. A turn saves only words that the user typed.
"""

from agent.agents.memory_requests import asked_to_remember
from agent.errors import QuireError
from agent.messages import Memories, Message, Notice, Text
from agent.pasted_text import has_pasted_prose
from agent.run import Run
from agent.storage.assistants import LONGEST_MEMORY, MEMORY_ROOM, Assistants
from agent.storage.persona import Persona


async def remember_if_asked(run: Run, assistants: Assistants, persona: Persona) -> None:
    words = asked_to_remember(run.question.text)
    if words is None:
        return
    is_pasted = has_pasted_prose(run.question.all(Text))
    if not persona.remembers:
        run.notify(f"Nothing was saved, because memory is switched off for {persona.name}.")
    elif not words or (is_pasted and len(words) <= LONGEST_MEMORY):  # `remember` rejects longer `words` itself
        run.notify("Nothing was saved. Send one short line: “Remember that”, followed by your own words.")
    else:
        try:
            memory = await assistants.remember(persona.id, words)
        except QuireError as error:
            run.notify(f"Nothing was saved. {error}")
        else:
            run.add(Message("notice", (Notice(f"Saved to memory: {memory.text}", memory=memory.id),)))


def recall(run: Run, assistants: Assistants, persona: Persona) -> None:
    """Each turn holds the whole list, so that it outlasts a compaction. The prompt repeats none of it."""
    texts, room = [], MEMORY_ROOM
    for memory in assistants.memories(persona.id) if persona.remembers else ():
        if memory.on and (room := room - len(memory.text)) >= 0:
            texts.append(memory.text)
    if room < 0:
        run.notify_once(
            f"The model was not given the newest memories, as there is room for {MEMORY_ROOM:,} characters."
        )
    if texts or any(message.all(Memories) for message in run.history):
        run.add(Message("context", (Memories(tuple(texts)),)))
