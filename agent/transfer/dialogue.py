"""Another program's conversation, and how its tree of messages becomes Quire's tree of turns."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from agent.messages import Message, Notice, Part, Reasoning, Text
from agent.text import one_line, some, well_formed
from agent.turn import Turn

FILES, PICTURES, TOOLS = "Attached files", "Pictures and recordings", "Uses of tools, such as searches and code"
OTHER = "Other kinds of content"
_MOST_REPEATED = 50_000_000  # characters: each version of a turn repeats what came before the fork


class Omission(NamedTuple):
    kind: str
    name: str = ""


class Said(NamedTuple):
    """One message. With no role, it only links those around it."""

    id: str
    parent: str | None
    role: Literal["user", "assistant"] | None = None
    time: float = 0.0
    text: str = ""
    thought: str = ""
    seconds: float = 0.0
    omissions: tuple[Omission, ...] = ()


class Dialogue(NamedTuple):
    key: str
    """The program's name and its id for the conversation."""
    title: str
    updated: float
    messages: Sequence[Said]
    current: str | None = None
    """Without it, the branch with the latest message is shown."""

    def id_for(self, name: str = "") -> str:
        """The same at every import, so that the next adds only what is new."""
        return hashlib.sha256(well_formed(f"{self.key}\n{name}").encode()).hexdigest()[:16]

    @property
    def omissions(self) -> Counter[str]:
        return Counter(it.kind for message in self.messages for it in message.omissions)

    def turns(self) -> tuple[list[Turn], str | None]:
        """Parents first, and the id of the leaf. Raises `ValueError` if it is too tangled."""
        children = self._shown_children()
        turns: list[Turn] = []
        ends: dict[str, Said] = {}
        size, room = 0, _MOST_REPEATED + sum(len(it.text) + len(it.thought) for it in self.messages)
        pending: list[tuple[str | None, tuple[Said, ...]]] = [(None, (it,)) for it in reversed(children[None])]
        while pending:
            parent, path = pending.pop()
            questions = [it for it in children[path[-1].id] if it.role == "user"]
            replies = [it for it in children[path[-1].id] if it.role != "user"]
            pending += [(parent, (*path, it)) for it in reversed(replies)]
            size += len(path)
            if questions or not replies:
                size += sum(len(it.text) + len(it.thought) + 100 for it in path)
                turns.append(turn := self._turn(parent, path))
                ends[turn.id] = path[-1]
                pending += [(turn.id, (it,)) for it in reversed(questions)]
            if size > room:
                raise ValueError("too many branches")
        return turns, self._leaf(turns, ends)

    def _shown_children(self) -> defaultdict[str | None, list[Said]]:
        """Oldest first. Messages in a circle cannot be reached from a root, and so drop out."""
        by_id = {it.id: it for it in self.messages}
        below: defaultdict[str | None, list[Said]] = defaultdict(list)
        for message in by_id.values():
            below[message.parent if message.parent in by_id else None].append(message)
        shown: defaultdict[str | None, list[Said]] = defaultdict(list)
        pending: list[tuple[str | None, Said]] = [(None, it) for it in reversed(below[None])]
        while pending:
            above, message = pending.pop()
            if message.role:
                shown[above].append(message)
            pending += [(message.id if message.role else above, it) for it in reversed(below[message.id])]
        for siblings in shown.values():
            siblings.sort(key=lambda it: it.time)
        return shown

    def _leaf(self, turns: list[Turn], ends: dict[str, Said]) -> str | None:
        parents, ending_at = {it.id: it for it in self.messages}, {end.id: turn for turn, end in ends.items()}
        at = self.current
        while at in parents and not parents[at].role:
            at = parents.pop(at).parent
        if at in ending_at:
            return ending_at[at]
        leaves = ends.keys() - {it.parent for it in turns}
        return max((it for it in reversed(ends) if it in leaves), key=lambda it: ends[it].time, default=None)

    def _turn(self, parent: str | None, path: Sequence[Said]) -> Turn:
        """It is named after its last message, so one that has grown by the next export is a new version."""
        turn = Turn(parent, self.id_for(f"{parent} {path[-1].id}"))
        for role, parts in _messages(path):
            message = Message(role, parts, self.id_for(f"{turn.id} {len(turn.messages)}"))
            turn.messages[message.id] = message
        return turn


def fenced(code: str, language: str = "") -> str:
    fence = "```" + max(re.findall("`{3,}", code), key=len, default="")
    return f"{fence}{re.sub(r'[^a-zA-Z0-9+#-]', '', language)}\n{code}\n{fence}"


def paragraphs(texts: Iterator[str] | Sequence[str]) -> str:
    return well_formed("\n\n".join(it.strip("\n") for it in texts if it.strip()))


def _messages(path: Sequence[Said]) -> Iterator[tuple[Literal["user", "assistant", "notice"], tuple[Part, ...]]]:
    """One question and one reply, since strict servers want them to take turns."""
    replies = [it for it in path if it.role == "assistant"]
    yield "user", (Text(paragraphs(it.text for it in path if it.role == "user") or "(No text)"),)
    thought, text = paragraphs(it.thought for it in replies), paragraphs(it.text for it in replies)
    parts: list[Part] = [Reasoning(thought, sum(it.seconds for it in replies))] if thought else []
    if parts := parts + ([Text(text)] if text else []):
        yield "assistant", tuple(parts)
    if omitted := dict.fromkeys(one_line(it.name, 80) or it.kind.lower() for said in path for it in said.omissions):
        yield "notice", (Notice(well_formed(f"Not imported: {some(omitted, 8)}.")),)
    if not parts:
        yield "notice", (Notice("The export has no reply in words here.", mend="retry"),)
