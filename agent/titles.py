"""Names for chats. A model on this computer is never asked: that would cost a wait, and its prompt cache."""

import re
from contextlib import aclosing

import resources
from agent.messages import Message, Text
from agent.models.base import Model, Retraction, TextChunk, Thinking
from agent.text import one_line

LONGEST = 80
_POLITE = re.compile(
    r"""(?: (?:hi|hello|hey|please|(?:can|could|would)\ you|xin\ chào|làm\ ơn|vui\ lòng|hãy)\b[\s,!.]*
          | (?:你好|请问|请你|请帮我|帮我)[\s，！]* )+""",
    re.IGNORECASE | re.VERBOSE,
)
_FIRST_SENTENCE = re.compile(r".{12,}?(?:[?？。！]|[.!](?=\s+[A-ZÀ-Ỹ]))")


def title_from(question: str) -> str:
    """Its first sentence, without the greeting."""
    line = one_line(question, LONGEST * 2)
    if (polite := _POLITE.match(line)) and len(rest := line[polite.end() :]) > 3:
        line = rest[0].upper() + rest[1:]
    return one_line(first[0] if (first := _FIRST_SENTENCE.match(line)) else line, LONGEST)


async def written_title(model: Model, question: str, answer: str) -> str:
    """Empty if the model writes something else."""
    prompt = f"{resources.prompt('title')}\n\n{one_line(question, 600)}\n\n{one_line(answer, 600)}"
    text = ""
    async with aclosing(model.stream([Message("user", (Text(prompt),))], (), Thinking())) as chunks:
        async for chunk in chunks:
            text = "" if isinstance(chunk, Retraction) else text + chunk.text if isinstance(chunk, TextChunk) else text
            if len(text.strip()) > LONGEST:
                return ""
    return one_line(text.strip("\"'“”「」《》*#.。 \n"), LONGEST)
