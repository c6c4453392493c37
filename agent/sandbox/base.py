"""What the back ends share: a job, its limits, and the events that come back. No event is taken on trust."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec

from agent.errors import ToolError
from agent.messages import Picture, Table, Value

Ending = Literal["finished", "timed_out", "crashed", "out_of_memory"]


class SandboxError(ToolError):
    """The code could not be run, and only the user can mend that."""


class Limits(NamedTuple):
    seconds: float = 120
    memory_mb: int = 2048
    cpus: float = 2
    processes: int = 128
    output: int = 100_000
    """Characters printed in one call."""
    written_mb: int = 256
    written_files: int = 1_000
    attached_files: int = 1_000
    attached_mb: int = 4096
    copied_mb: int = 64
    """The total size of the attached files that are copied into the container's memory. The rest are linked."""
    idle_seconds: float = 30 * 60

    @property
    def written_bytes(self) -> int:
        return self.written_mb << 20

    @property
    def answer_bytes(self) -> int:
        """The most that can come back from one job: its files, encoded, and its pictures."""
        return self.written_bytes * 2 + (64 << 20)


class Job(NamedTuple):
    code: str
    keep_state: bool
    network: bool
    may_upload: bool
    """Whether a server may be sent the chat's files."""
    on_output: Callable[[str], None]
    on_wait: Callable[[str], None]
    """Says why the code has not started yet."""


class Printed(Value, frozen=True, tag=True):
    text: str


class Ran(Value, frozen=True, tag=True):
    error: str = ""
    shown: tuple[Picture | Table, ...] = ()


class Piece(Value, frozen=True, tag=True):
    """The next part of a file that the code wrote."""

    name: str
    data: bytes


class Removed(Value, frozen=True, tag=True):
    name: str


class Oversized(Value, frozen=True, tag=True):
    name: str


class Skipped(Value, frozen=True, tag=True):
    """An output that is hidden, unreadable or not a regular file."""

    name: str


class Unstaged(Value, frozen=True, tag=True):
    """An input that could not be placed in the working directory."""

    name: str


class Renamed(Value, frozen=True, tag=True):
    """An output that was renamed before the code ran, because an input needs its name."""

    new_name: str


class Done(Value, frozen=True, tag=True):
    ending: Ending = "finished"
    fresh: bool = False
    """The code started with no variables."""
    lost: bool = False
    """Its variables did not survive."""
    left_out: int = 0
    """Characters of output past the limit."""


Event = Printed | Ran | Piece | Removed | Oversized | Skipped | Unstaged | Renamed | Done
_EVENTS: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Event)


@dataclass
class Report:
    """What came of one job."""

    limits: Limits
    on_output: Callable[[str], None]
    output: str = ""
    ran: Ran = field(default_factory=Ran)
    done: Done = field(default_factory=Done)
    written: dict[str, bytearray] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    oversized: set[str] = field(default_factory=set)
    skipped: set[str] = field(default_factory=set)
    unstaged: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    warning: str = ""
    """For the user."""
    _received: int = 0

    def read(self, line: bytes) -> bool:
        """Take in an event, and say whether it was the last. Raises `ValueError` for anything else."""
        self._received += len(line)
        if self._received > self.limits.answer_bytes:
            raise ValueError("more came back than the limits allow")
        match event := _EVENTS.decode(line):
            case Printed():
                self.print(event.text)
            case Ran():
                self.ran = event
            case Piece():
                self.written.setdefault(event.name, bytearray()).extend(event.data)
            case Removed():
                self.removed.add(event.name)
            case Oversized():
                self.oversized.add(event.name)
            case Skipped():
                self.skipped.add(event.name)
            case Unstaged():
                self.unstaged.append(event.name)
            case Renamed():
                self.renamed.append(event.new_name)
            case Done():
                self.done = event
        return isinstance(event, Done)

    def print(self, text: str) -> None:
        if text := text[: self.limits.output - len(self.output)]:
            self.output += text
            self.on_output(text)
