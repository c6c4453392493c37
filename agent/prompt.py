"""The one place where stored history becomes what a model reads.

The result only grows at its end as history does, because servers cache prompts by prefix.
"""

import json
from collections.abc import Callable, Sequence
from itertools import count

from msgspec.structs import replace

from agent.control_markup import escape_control_markup
from agent.messages import (
    PICTURE_TOKENS,
    Attachment,
    Compaction,
    Memories,
    Message,
    Passage,
    Picture,
    Quote,
    Text,
    ToolCall,
    ToolResult,
)

_SUMMARY = "A summary of the earlier conversation:\n"
_LEFT_OUT = "(The rest was left out to make room. Call again if you need it.)"
_NOTHING_NEW = "These are the best matches, so answer from them."
_SELECTED = "The user has selected this text, and asks about it:"
_REMEMBERED = "The user has asked you to remember:"
_REMEMBERED_NOW = "Disregard what you were asked to remember before."
_ABANDONED = "This call was interrupted before it gave a result."


def latest_compaction(history: Sequence[Message]) -> Compaction:
    return next((plan for message in reversed(history) for plan in message.all(Compaction)), Compaction())


def compacted(history: Sequence[Message], plan: Compaction) -> list[Message]:
    """History as the model still sees it."""
    start = next((at for at, message in enumerate(history) if message.id == plan.first_kept), 0)
    summary = [Message("context", (Text(_SUMMARY + escape_control_markup(plan.summary)),))] if plan.summary else []
    if summary and history[start].role != "user":  # research cuts within a turn, after the turn's memories
        summary += [it for it in history[:start] if it.all(Memories)][-1:]
    kept = _numbered(history)[start:]
    return summary + [_cut(it, plan.allowances[it.id]) if it.id in plan.allowances else it for it in kept]


def numbered_pictures(history: Sequence[Message]) -> list[Picture]:
    """Each at the number that the model knows it by, which compaction does not change."""
    return [picture for message in history if message.role != "notice" for picture in message.pictures]


def without_pictures(history: Sequence[Message]) -> list[Message]:
    """History as it weighs on a model that cannot see."""
    return [_with_pictures(it, _withheld) for it in history]


def material_length(message: Message) -> int:
    """The characters of a message that compaction may cut."""
    texts = [it.text for it in message.all(ToolResult)] + [it.text for it in message.passages if it.sent]
    return sum(map(len, texts + [_stand_in(it) for it in message.pictures]))


def build_prompt(instructions: str, history: Sequence[Message]) -> list[Message]:
    """Messages of text, pictures, reasoning, calls and results only, in an order that strict servers accept."""
    builder = _Builder()
    if instructions:
        builder.prompt.append(Message("system", (Text(instructions),)))
    for message in history:
        builder.add(message)
    builder.answer_calls()
    return builder.prompt


def plain_text(prompt: Sequence[Message]) -> str:
    """All that a prompt says, for counting its tokens."""
    said: list[str] = []
    for message in prompt:
        calls = message.all(ToolCall)
        said += [f"<{message.role}>", message.text, message.reasoning if calls else ""]
        said += [call.name + call.arguments for call in calls]
        said += [result.text for result in message.all(ToolResult)] + [_stand_in(it) for it in message.pictures]
    return "\n".join(said)


def render_passage(passage: Passage) -> str:
    """The label is in attributes, because a small model imitates a label that looks like the start of a reply."""
    text = passage.text or "(This file is locked, so the text is not available.)"
    source = escape_control_markup(json.dumps(passage.place, ensure_ascii=False))
    return f'<passage id="{passage.n}" source={source}>\n{escape_control_markup(text)}\n</passage>'


def render_result(result: ToolResult) -> str:
    return _paragraphs([result.text, *(render_passage(it) for it in result.passages if it.sent)])


def _cut(message: Message, characters: int) -> Message:
    """Passages come best first, so they go from the end. Only the best is ever cut in two. Pictures go last."""
    if message.role == "user":
        return replace(message, parts=(Text(f"{message.text[:characters]}… (too long to be sent)"),))
    passages: list[Passage] = []
    room = characters

    def if_it_fits(picture: Picture) -> Picture:
        nonlocal room
        if len(_stand_in(picture)) > room:
            return _withheld(picture)
        room -= len(_stand_in(picture))
        return picture

    message = _with_pictures(message, if_it_fits)
    characters = room
    for passage in (it for it in message.passages if it.sent):
        if len(passage.text) > room:
            passages += [replace(passage, text=passage.text[:room])] if room and not passages else []
            break
        passages.append(passage)
        room -= len(passage.text)
    if message.role != "tool":
        return replace(message, parts=(*message.all(Attachment), *message.all(Quote), *passages, *message.pictures))
    results = (
        replace(it, text=f"{it.text[:characters]}\n{_LEFT_OUT}".strip(), passages=tuple(passages))
        for it in message.all(ToolResult)
    )
    return replace(message, parts=tuple(results))


def _with_pictures(message: Message, change: Callable[[Picture], Picture]) -> Message:
    if message.role == "notice" or not message.pictures:
        return message
    parts = [change(it) if isinstance(it, Picture) else it for it in message.parts]
    for at, part in enumerate(parts):
        if isinstance(part, ToolResult):
            parts[at] = replace(part, blocks=tuple(change(it) if isinstance(it, Picture) else it for it in part.blocks))
    return replace(message, parts=tuple(parts))


def _numbered(history: Sequence[Message]) -> list[Message]:
    numbers = count()

    def number(picture: Picture) -> Picture:
        return replace(
            picture, label=f"Image {next(numbers)}" + escape_control_markup(picture.label and f" ({picture.label})")
        )

    return [_with_pictures(it, number) for it in history]


def _withheld(picture: Picture) -> Picture:
    return replace(picture, data=b"")


def _stand_in(picture: Picture) -> str:
    """Text of about as many tokens."""
    return " dot" * (picture.tokens or PICTURE_TOKENS) if picture.data else ""


class _Builder:
    def __init__(self) -> None:
        self.prompt: list[Message] = []
        self._given: set[int] = set()
        self._files: list[Attachment] = []
        self._memories: tuple[str, ...] = ()
        self._question = ""
        self._open_calls: dict[str, ToolResult] = {}

    def add(self, message: Message) -> None:
        if message.role == "notice":
            return
        if message.role == "tool":
            self._open_calls.update((result.call_id, result) for result in message.all(ToolResult))
            return
        self.answer_calls()
        if message.role == "user":
            self._question = escape_control_markup(message.text)
            self._say(self._question)
        elif memories := message.all(Memories):
            self._put_before_question([self._memory_list(memories[0].texts)])
        elif message.all(Quote):
            selected = _paragraphs([_SELECTED, *map(render_passage, message.passages)]) * bool(message.passages)
            self._put_before_question([selected])
            self._question = _paragraphs([selected, self._question])  # what is found goes before both
        elif message.role == "context" and message.text and not message.passages:
            self._say(message.text)
        elif message.role == "context" and message.pictures:
            self._show(message.pictures)
        elif message.role == "context" and (message.all(Attachment) or all(it.sent for it in message.passages)):
            self._put_before_question([self._file_list(message), self._passages(message.passages), message.text])
        elif (calls := message.all(ToolCall)) or message.text:
            self.prompt.append(message)
            self._open_calls = {call.id: ToolResult(_ABANDONED, call_id=call.id) for call in calls}

    def answer_calls(self) -> None:
        """Give every call its result, in call order, whenever and whether the tools finished."""
        results = tuple(ToolResult(self._result(it), call_id=it.call_id) for it in self._open_calls.values())
        if results:
            self.prompt.append(Message("tool", results))
            self._show(Message("tool", tuple(self._open_calls.values())).pictures)
        self._open_calls = {}

    def _result(self, result: ToolResult) -> str:
        # Given only numbers, a small model takes the call for a failure and repeats it.
        nothing_new = result.passages and all(it.sent and it.n in self._given for it in result.passages)
        text = _paragraphs([escape_control_markup(result.text), self._passages(result.passages)])
        return f"{text}\n{_NOTHING_NEW}" if nothing_new else text

    def _show(self, pictures: Sequence[Picture]) -> None:
        self.prompt[-1] = replace(self.prompt[-1], parts=(*self.prompt[-1].parts, *pictures))

    def _say(self, text: str) -> None:
        # A question that got no reply is followed by another, and some templates refuse that.
        earlier = self.prompt.pop() if self.prompt and self.prompt[-1].role == "user" else Message("user", ())
        self.prompt.append(Message("user", (Text(_paragraphs([earlier.text, text])), *earlier.pictures)))

    def _put_before_question(self, material: list[str]) -> None:
        asked = self.prompt.pop()
        text = _paragraphs([asked.text.removesuffix(self._question).rstrip(), *material, self._question])
        self.prompt.append(Message("user", (Text(text), *asked.pictures)))

    def _file_list(self, message: Message) -> str:
        files = message.all(Attachment)
        if files == self._files:
            return ""
        self._files = files
        lines = [escape_control_markup(f"- {file.file} ({file.description})") for file in files]
        return "\n".join(["Attached files:", *lines]) if files else "No files are attached any more."

    def _memory_list(self, texts: tuple[str, ...]) -> str:
        given, self._memories = self._memories, texts
        only_added = texts[: len(given)] == given
        lines = [escape_control_markup(f"- {text}") for text in texts[len(given) if only_added else 0 :]]
        return "\n".join([_REMEMBERED_NOW] * (not only_added) + [_REMEMBERED] * bool(lines) + lines)

    def _passages(self, passages: Sequence[Passage]) -> str:
        passages = [passage for passage in passages if passage.sent]
        new = [passage for passage in passages if passage.n not in self._given]
        again = " ".join(f"[{passage.n}]" for passage in passages if passage.n in self._given)
        self._given.update(passage.n for passage in new if passage.text)
        return _paragraphs([*map(render_passage, new), again and f"Passages given earlier: {again}"])


def _paragraphs(texts: Sequence[str]) -> str:
    return "\n\n".join(filter(None, texts))
