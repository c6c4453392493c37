"""What the engine reports. The window, the command line and the tests all read these."""

from collections.abc import Callable

from agent.messages import AttachedFile, Message, Step, Value


class TurnStarted(Value, frozen=True):
    turn_id: str


class TurnFinished(Value, frozen=True):
    turn_id: str


class BranchChosen(Value, frozen=True):
    """Another version of a turn, and what follows it, took the place of the current one."""

    turn_id: str


class MessageSet(Value, frozen=True):
    """A message joined the turn, or took the place of the one with its id."""

    message: Message


class TextDelta(Value, frozen=True):
    message_id: str
    text: str


class ReasoningDelta(Value, frozen=True):
    message_id: str
    text: str


class ReplyRestarted(Value, frozen=True):
    """Forget what has streamed. Reasoning and answer were mistaken for each other, and follow again."""

    message_id: str


class Waiting(Value, frozen=True):
    """Why nothing is arriving just now."""

    reason: str


class PromptProgress(Value, frozen=True):
    """The share of the prompt that the model has read."""

    share: float


class StepStarted(Value, frozen=True):
    step: Step
    input: str


class StepOutput(Value, frozen=True):
    """More of what a running step prints."""

    step_id: str
    text: str


class StepFinished(Value, frozen=True):
    step: Step
    output: str


class FileChanged(Value, frozen=True):
    file: AttachedFile


class FileRemoved(Value, frozen=True):
    file_id: str


class DocumentKept(Value, frozen=True):
    """A copy was stored for the chat, of a file that is not attached."""

    document_id: str


class SaveFailed(Value, frozen=True):
    problem: str


Delta = TextDelta | ReasoningDelta | ReplyRestarted
Event = (
    TurnStarted
    | TurnFinished
    | BranchChosen
    | MessageSet
    | Delta
    | Waiting
    | PromptProgress
    | StepStarted
    | StepOutput
    | StepFinished
    | FileChanged
    | FileRemoved
    | DocumentKept
    | SaveFailed
)
Listener = Callable[[Event], None]
