"""What a chat is made of. These values are stored as JSON, so a change here needs a migration."""

import os
from typing import Literal, TypeVar

from msgspec import Struct, field

from agent.errors import Mend

Outcome = Literal["ok", "failed", "denied", "interrupted"]
Check = Literal["found", "not_found", "unchecked"]
Span = tuple[int, int]
Region = tuple[float, float, float, float]
"""Left, top, right and bottom, as shares of a picture's width and height."""
WHOLE: Region = (0.0, 0.0, 1.0, 1.0)
PICTURE_TOKENS = 1_200
"""The most that a picture is made to take."""
MOST_PICTURES = 8
"""That one question, or one call, shows a model."""


def new_id() -> str:
    return os.urandom(8).hex()


class Value(Struct, frozen=True, omit_defaults=True):
    """Immutable, compared by content."""


class Text(Value, frozen=True, tag="text"):
    text: str
    locked: tuple[Span, ...] = ()
    """Quotations from a file with a password, which are blanked when stored."""
    origin: Literal["", "typed", "pasted"] = ""
    """In a user message, how this part was entered. Empty if that was not recorded."""


class Reasoning(Value, frozen=True, tag="reasoning"):
    text: str
    seconds: float = 0.0
    details: str = ""
    """JSON that a server wants back unchanged."""


class Attachment(Value, frozen=True, tag="attachment"):
    """A file as the model is told of it."""

    file: str
    description: str


class Passage(Value, frozen=True, tag="passage"):
    """A stretch of one section of a document: `text` is `section.text[start:end]`."""

    document: str
    file: str
    section: int
    start: int
    text: str
    end: int
    tokens: int
    page: int | None = None
    heading: str = ""
    locked: bool = False
    """From a file with a password. Its text is never stored, and is empty after a restart."""
    n: int = 0
    """The `[n]` that cites it, unique in its chat."""
    sent: bool = True
    """False if the model is given only notes on it, which cite it."""

    @property
    def place(self) -> str:
        where = f"p. {self.page}" if self.page else self.heading
        repeats_title = "://" in self.file and self.file.startswith(where)  # of a web page
        return f"{self.file}, {where}" if where and not repeats_title else self.file


class Citation(Value, frozen=True, tag="citation"):
    """One number of one marker in an answer."""

    n: int
    marker: Span
    """Where it stands in the answer's text."""
    check: Check
    spans: tuple[Span, ...] = ()
    """The supporting sentences, as offsets in the passage's section."""
    missing: tuple[str, ...] = ()
    """The figures and quotations that the passage lacks, as the answer wrote them."""
    outdated: bool = False
    """The passage's file was edited before the answer was written. `check` is then `not_found`."""


FigureReason = Literal["absent", "not_in_cited", "outdated", "tool_result", "pasted", "unreadable"]
"""Why a figure is not `found`; `agent.documents.citations.wording` has the text for each."""


class FigureCheck(Value, frozen=True, tag="figure"):
    """The result of checking one numeric value in an answer."""

    span: Span
    """Its offsets in the answer's text."""
    check: Check
    reason: FigureReason | None = None
    cited: bool = False
    """It was compared only with the passages that its marker cites, whose `Citation` reports a failure too."""
    n: int = 0
    """The number of the passage that contains it, if `check` is `found`."""
    spans: tuple[Span, ...] = ()
    """The sentences that contain it, as offsets in that passage's section."""


class ToolCall(Value, frozen=True, tag="tool_call"):
    id: str
    name: str
    arguments: str
    """As the model wrote them, so possibly not JSON."""
    note: str = ""
    """For the person who is asked to approve it."""


class Picture(Value, frozen=True, tag="picture"):
    """Shown to the person, and to a model that can see."""

    data: bytes
    """Empty if there is nothing that a model can be shown."""
    media_type: str = "image/png"
    label: str = ""
    original: bytes = b""
    """What the person is shown, where `data` had to be made to suit a model."""
    tokens: int = 0
    """About what it takes of a window, once it suits a model."""
    document: str = ""
    """With `section` and `region`, where it was drawn from, so that a part can be drawn larger."""
    section: int | None = None
    region: Region = WHOLE
    locked: bool = False
    """From a file with a password. Its pixels are never stored."""


class Table(Value, frozen=True, tag="table"):
    rows: tuple[tuple[str, ...], ...]
    """The header, then as many rows as are worth showing."""
    rows_left_out: int = 0


class SavedFile(Value, frozen=True, tag="saved_file"):
    path: str
    """Within the chat's folder, with forward slashes."""
    size: int


Block = Picture | Table | SavedFile


class ToolResult(Value, frozen=True, tag="tool_result"):
    """The model reads `text` and `passages`; the person can open the passages, and sees the `blocks`."""

    text: str
    outcome: Outcome = "ok"
    passages: tuple[Passage, ...] = ()
    call_id: str = ""
    blocks: tuple[Block, ...] = ()


class Comparison(Value, frozen=True, tag="comparison"):
    """In the user's message: put each question to each of these files, or to all."""

    questions: tuple[str, ...]
    files: tuple[str, ...] = ()


class Quote(Value, frozen=True, tag="quote"):
    """In the user's message: where the text stands that they selected. It follows as a passage, in the next."""

    document: str
    file: str
    section: int
    span: Span
    alone: bool = False
    """The question needs nothing else from the files, as a translation does not."""


class Cell(Value, frozen=True, tag="cell"):
    """Where a reply that is a comparison answers one question for one file."""

    file: str
    question: str
    span: Span


class Research(Value, frozen=True, tag="research"):
    """How far a run of research has got. In the user's message: take that run up again."""

    question: str
    plan: tuple[str, ...] = ()
    done: int = 0
    """How many items of the plan."""
    steps: int = 0
    pages: int = 0
    seconds: float = 0.0
    tokens: int = 0
    condensed: int = 0
    """The steps of which the model has only notes."""
    ending: Literal["", "asked", "steps", "time", "tokens"] = ""
    """Why the model was told to write its report."""


class Notice(Value, frozen=True, tag="notice"):
    text: str
    error: bool = False
    mend: Mend | None = None
    memory: str = ""
    """The id of the memory whose saving it reports."""


class Memories(Value, frozen=True, tag="memories"):
    """All that the chat's assistant remembered when a question was asked."""

    texts: tuple[str, ...]


class Compaction(Value, frozen=True, tag="compaction"):
    """How much of the history before it the model sees. Only the latest one counts."""

    first_kept: str = ""
    """The id of the first message that is still sent. `summary` stands for those before it."""
    summary: str = ""
    allowances: dict[str, int] = field(default_factory=dict)
    """By message id, the characters of its passages and results that are still sent."""


Part = (
    Text
    | Reasoning
    | Attachment
    | Passage
    | Picture
    | Citation
    | FigureCheck
    | ToolCall
    | ToolResult
    | Comparison
    | Quote
    | Cell
    | Research
    | Notice
    | Memories
    | Compaction
)
P = TypeVar("P", bound=Part)

Role = Literal["system", "user", "context", "assistant", "tool", "notice"]
"""`context` is what Quire adds to the user's side for the model; `notice` is for the person alone."""


class Message(Value, frozen=True):
    role: Role
    parts: tuple[Part, ...]
    id: str = field(default_factory=new_id)
    complete: bool = True
    """False for a reply that was stopped or cut off."""

    def all(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.all(Text))

    @property
    def reasoning(self) -> str:
        return "".join(part.text for part in self.all(Reasoning))

    @property
    def passages(self) -> list[Passage]:
        return self.all(Passage) + [found for result in self.all(ToolResult) for found in result.passages]

    @property
    def pictures(self) -> list[Picture]:
        blocks = (block for result in self.all(ToolResult) for block in result.blocks)
        return self.all(Picture) + [block for block in blocks if isinstance(block, Picture)]


class Step(Value, frozen=True):
    """A node of the trace. Without a parent, it hangs on its turn."""

    id: str
    kind: Literal["retrieval", "request", "tool"]
    title: str
    parent: str | None = None
    outcome: Outcome | None = None
    """None while it runs."""
    seconds: float = 0.0
    tokens_in: int = 0
    tokens_out: int = 0
    window: int = 0
    seconds_to_first_token: float = 0.0


class AttachedFile(Value, frozen=True):
    """A row of a chat's file list."""

    id: str
    path: bytes
    """As the system spells it, which need not be valid text."""
    label: str
    state: Literal["reading", "ready", "locked", "failed", "skipped"] = "reading"
    problem: str = ""
    progress: float = 0.0
    document: str = ""
    """Names the content that was read; see `DocumentStore`."""
    stamp: tuple[int, int] = (0, 0)
    """The size and time of change that the file had then."""
    extent: str = ""
    """For example "12 pages"."""
    unread_pages: tuple[int, ...] = ()
    remarks: tuple[str, ...] = ()
    """Anything else that was not read, or may have been read wrongly."""
    activity: str = ""
    """The slow work that is going on, such as "Reading scanned pages". A ready file is searchable meanwhile."""
    explicit: bool = False
    """The user named this file, not a directory or an archive that holds it, so it is not checked for credentials."""
    dropped_paths: tuple[bytes, ...] = ()
    """If set, this is not a file but the record of a drop that is still being listed; see `PendingDrops`."""
    removed_paths: tuple[bytes, ...] = ()
    """The files that the user has removed since that drop."""


class ChatOptions(Value, frozen=True):
    """What the user has chosen for one chat."""

    pinned: bool = False
    named: bool = False
    """Its title was chosen, and no longer follows its first question."""
    assistant: str = "default"
    model: tuple[str, str] | None = None
    """A server's address and a model's name, pinned at the first question. With None, the settings' default applies."""
    explicit_model: tuple[str, str] | None = None
    """A `model` that a command line or a program named, which is usable although the settings do not list it."""
    allowed_hosts: tuple[str, ...] = ()
    """The remote hosts that may receive this chat's content without a prompt."""
    libraries: tuple[str, ...] = ()
    every_page: bool = False
    web: bool = False
    research: bool = False
    network: bool = False
    """For the code that the model runs."""
    grants: dict[str, str] = field(default_factory=dict)
    """The tools that may run here without asking, each with its fingerprint at the time."""
