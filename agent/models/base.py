"""What an agent needs of a model."""

from collections.abc import AsyncGenerator, Callable, Sequence
from typing import Any, Literal, Protocol

from agent.messages import Message, ToolCall, Value

Json = dict[str, Any]
TextFormat = Literal["nous", "xml", "qwen"]
ToolFormat = Literal["auto", "native"] | TextFormat


class ToolSpec(Value, frozen=True):
    name: str
    description: str
    parameters: Json

    def as_json(self) -> Json:
        function = {"name": self.name, "description": self.description, "parameters": self.parameters}
        return {"type": "function", "function": function}


class Thinking(Value, frozen=True):
    on: bool = False
    budget: int = 0
    """In tokens; 0 sets no limit."""


class Limits(Value, frozen=True):
    window: int
    """The tokens that prompt and reply may take together, as the server counts them."""
    usable: int
    """The same as we count them, which is less for a model with a smaller vocabulary than Qwen's."""
    passage_budget: int
    patience: int | None = None
    """The tokens that a slow model reads in a bearable time. The best passage is sent even if it is longer."""
    together: int = 1
    """How many requests are worth sending at once."""
    sees: bool = False


class Sending(Value, frozen=True):
    """A request is leaving. It starts every stream, and every new try."""

    body: Json


class Retrying(Value, frozen=True):
    """The request failed in a way that another try can mend."""

    reason: str


class Reading(Value, frozen=True):
    """The server has read this share of the prompt."""

    share: float


class TextChunk(Value, frozen=True):
    text: str


class ReasoningChunk(Value, frozen=True):
    text: str


class Retraction(Value, frozen=True):
    """Forget the text and the reasoning so far. They follow again, told apart rightly."""


class Finished(Value, frozen=True):
    """Ends every stream that does not raise. Calls come only here, so a cut-off one never runs."""

    calls: tuple[ToolCall, ...] = ()
    tokens_in: int = 0
    tokens_out: int = 0
    reasoning_details: str = ""
    remarks: tuple[str, ...] = ()
    """For the user: where the model did not do as it was asked."""


Piece = TextChunk | ReasoningChunk | Retraction
Chunk = Sending | Retrying | Reading | Piece | Finished


class Model(Protocol):
    name: str

    async def prepare(self, system: str, tools: Sequence[ToolSpec], report: Callable[[str], None]) -> None:
        """Get ready for prompts that open with `system` and `tools`, reporting any wait."""

    async def limits(self) -> Limits: ...

    def stream(
        self, messages: Sequence[Message], tools: Sequence[ToolSpec], thinking: Thinking
    ) -> AsyncGenerator[Chunk, None]:
        """Stream one reply. Raises `ModelError` unless it arrives whole."""

    async def close(self) -> None: ...
