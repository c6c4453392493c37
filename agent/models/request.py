"""Puts one request into the form that its server takes, and learns from what the server refuses."""

import json
import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from agent.messages import Message, Text
from agent.models.base import Json, Thinking, ToolFormat, ToolSpec
from agent.models.formats import write_prompt
from agent.models.lessons import Lesson
from agent.models.profiles import Profile

_REFUSES_TOOLS = re.compile(r"\btools\b|tool[ _-](?:choice|use)|tool-call-parser", re.IGNORECASE)
_REFUSES_PICTURES = re.compile(  # as such, and not one picture for its size or its format
    r"not a multi-?modal|mmproj|image input|at most 0 image|(?:variant|supported:?) .?image_url|image_url is only"
    r"|(?:not|n't) support (?:images|vision|multi-?modal)|unexpected item type in content",
    re.IGNORECASE,
)


class Request:
    def __init__(self, profile: Profile, lesson: Lesson, thinking: Thinking, tool_format: ToolFormat) -> None:
        self._profile, self._lesson, self._thinking = profile, lesson, thinking
        self._sees = profile.sees and not lesson.refuses_pictures
        self._has_pictures = False
        self._may_change_format = tool_format == "auto"
        native = profile.native_tools and not lesson.refuses_tools
        self._format = tool_format if tool_format != "auto" else "native" if native else profile.family.format or "nous"
        self.will_think = profile.thinking == "always" or (thinking.on and profile.thinking != "never")

        backend, family = profile.backend, profile.family
        recommended = family.sampling_thinking if self.will_think else family.sampling_plain
        if not family.pattern and not self.will_think:
            recommended = backend.sampling_unknown
        self._sampling = self._allowed({name: value for name, value in recommended.items() if name in backend.sampling})
        self._asked_switch = backend.thinking_on if thinking.on else backend.thinking_off
        self._switch = self._allowed(self._asked_switch) if profile.thinking in ("hybrid", "unknown") else {}
        self._budget = self._allowed(self._fill(backend.thinking_budget)) if self.will_think and thinking.budget else {}
        self._extra = self._allowed(backend.extra)
        self._reasoning_fields = tuple(self._allowed(dict.fromkeys(backend.reasoning_fields)))

    def body(self, model: str, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Json:
        profile = self._profile
        unsure = profile.backend.may_ignore_switch or self._switch != self._asked_switch
        if profile.family.soft_switch and unsure and not self._thinking.on:
            has_system = messages[0].role == "system"
            system = f"{messages[0].text}\n\n/no_think" if has_system else "/no_think"
            messages = [Message("system", (Text(system),)), *messages[has_system:]]
        profile = replace(
            profile, backend=replace(profile.backend, reasoning_fields=self._reasoning_fields), sees=self._sees
        )
        self._has_pictures = any(picture.data for message in messages for picture in message.pictures)
        prompt = write_prompt(self._format, messages, tools, profile)
        return {
            "model": model,
            **prompt,
            "stream": True,
            **self._sampling,
            **self._switch,
            **self._budget,
            **self._extra,
        }

    def give_way(self, complaint: str) -> bool:
        """Remember to leave out what the server named. False if it named nothing that can go."""
        if self._sees and self._has_pictures and _REFUSES_PICTURES.search(complaint):
            self._lesson.refuses_pictures = True
            return True
        fields = self._sampling | self._switch | self._budget | self._extra | dict.fromkeys(self._reasoning_fields)
        named = {_key(name, value) for name, value in fields.items() if _mentions(complaint, name, value)}
        if "support thinking" in complaint:
            named |= {_key(name, value) for name, value in self._switch.items()}
        as_text = self._may_change_format and self._format == "native" and _REFUSES_TOOLS.search(complaint)
        # Where tools and thinking are refused only together, text calls keep both.
        if as_text and (not named or "tools with" in complaint):
            self._lesson.refuses_tools = True
            return True
        self._lesson.refused |= named
        return bool(named)

    def remarks(self, model: str, *, thought: bool, mid_turn: bool) -> tuple[str, ...]:
        blind = f"{model} cannot see pictures, so it was given text alone."
        unseen = (blind,) if self._has_pictures and not self._sees else ()
        return unseen + self._on_thinking(model, thought=thought, mid_turn=mid_turn)

    def _on_thinking(self, model: str, *, thought: bool, mid_turn: bool) -> tuple[str, ...]:
        """Where the reply shows that the thinking switch or its budget had no effect."""
        profile, asked = self._profile, self._thinking
        if not asked.on and (thought or profile.thinking == "always"):
            if profile.thinking == "always":
                return (f"{model} always thinks: Thinking cannot be switched off for it.",)
            return (f"{model} thought although Thinking is off. Its server does not obey the switch.",)
        if asked.on and not thought and profile.thinking == "never":
            return (f"{model} cannot think, so Thinking has no effect on it.",)
        if asked.on and not thought and not mid_turn and profile.backend.reasoning_fields:
            return (f"Thinking is on, but {model} answered without thinking.",)
        if asked.on and asked.budget and not self._budget:
            return (f"{profile.backend.name} takes no thinking budget, so {model} thinks as long as it likes.",)
        return ()

    def _allowed(self, fields: Json) -> Json:
        return {name: value for name, value in fields.items() if _key(name, value) not in self._lesson.refused}

    def _fill(self, template: Any) -> Any:
        budget = self._thinking.budget
        if isinstance(template, dict):
            return {name: self._fill(value) for name, value in template.items()}
        if template == "$effort":
            return next((level for level, most in self._profile.backend.efforts.items() if budget <= most), "high")
        return budget if template == "$tokens" else template


def _key(name: str, value: Any) -> str:
    """A switch can be refused in one position only. A number is refused whatever it is."""
    return name if value is None or type(value) in (int, float) else f"{name}={json.dumps(value)}"


def _mentions(complaint: str, name: str, value: Any) -> bool:
    inner = [key for key in value if "_" in key] if isinstance(value, dict) else []
    return any(re.search(rf"(?<![a-z_]){re.escape(word)}(?![a-z_])", complaint, re.I) for word in (name, *inner))
