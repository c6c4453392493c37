"""What the model was given, as an answer's checks need it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from agent.documents.citations.claims import Claim, Source
from agent.messages import Attachment, Message, Passage, Text, ToolCall, ToolResult


@dataclass
class Evidence:
    passages: Mapping[int, Passage]
    """By number."""
    outdated: frozenset[int] = frozenset()
    """The numbers of the passages whose file has been edited since."""
    file_names: frozenset[str] = frozenset()
    tool_exchanges: Sequence[tuple[str, str]] = ()
    """The arguments and the result of each successful call that returned no passages."""
    pasted_text: str = ""
    has_unreadable_material: bool = False
    """The model may have read a figure in an image, where it cannot be compared."""
    _sources: dict[int, Source] = field(default_factory=dict, init=False)

    @classmethod
    def from_history(
        cls, history: Sequence[Message], passages: Mapping[int, Passage], outdated: frozenset[int]
    ) -> Self:
        arguments = {call.id: call.arguments for message in history for call in message.all(ToolCall)}
        attachments = {attachment for message in history for attachment in message.all(Attachment)}
        # Beside passages, a result's text is the model's own notes on them.
        exchanges = [
            (arguments.get(result.call_id, ""), result.text)
            for message in history
            for result in message.all(ToolResult)
            if result.outcome == "ok" and not result.passages
        ]
        has_images = any(image.data and image.document for message in history for image in message.pictures)
        pasted_text = "\n".join(
            part.text for message in history for part in message.all(Text) if part.origin == "pasted"
        )
        return cls(passages, outdated, frozenset(file.file for file in attachments), exchanges, pasted_text, has_images)

    def get_source(self, n: int) -> Source:
        if n not in self._sources:
            self._sources[n] = Source(self.passages[n].text)
        return self._sources[n]

    def is_in_tool_result(self, claim: Claim) -> bool:
        """Whether a tool returned the figure, exactly or unrounded, without having been given it by the model."""
        return any(
            (result.find(claim) or result.find_unrounded(claim)) and not arguments.find(claim)
            for arguments, result in self._tool_sources
        )

    @cached_property
    def pasted_source(self) -> Source:
        return Source(self.pasted_text)

    @cached_property
    def _tool_sources(self) -> list[tuple[Source, Source]]:
        return [(Source(arguments), Source(result)) for arguments, result in self.tool_exchanges]
