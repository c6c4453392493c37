"""The words in which a run of research is put to the user, and those with which the user ends it."""

import re
import unicodedata

from agent.messages import Research
from agent.storage.settings import Settings
from agent.text import counted

_POLITE = (
    "ok|okay|please|pls|now|just|thanks|好了|好的|请|請|现在|現在|可以|一下|吧|了|hay|vui long|di|nhe|thoi|ngay|lai"
)
_ENDING = (
    "wrap (?:it |this |things )?up|finish(?: up)?|write (?:the |your )?report"
    "|收尾|总结|總結|结束|結束|到此为止|到此為止|写报告|寫報告|ket thuc|tong ket|tom tat|chot|ket luan|viet bao cao"
)
_WRAP_UP = re.compile(f"(?:(?:{_POLITE}) ?)*(?:{_ENDING}) ?(?:(?:{_POLITE}) ?)*")
_LONGEST_REQUEST = 60


def means_wrap_up(text: str) -> bool:
    """Whether `text` says that and nothing else. Vietnamese may come without its accents."""
    if len(text) > _LONGEST_REQUEST:
        return False
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold())).replace("đ", "d")
    return bool(_WRAP_UP.fullmatch(" ".join(re.findall(r"\w+", bare))))


def progress_line(research: Research, budget: Settings | None = None) -> str:
    """What a run has used, and with a `budget`, out of how much."""
    steps, time, tokens = counted(research.steps, "step"), duration(research.seconds), f"{research.tokens:,}"
    if budget:
        steps = f"{research.steps} of {counted(budget.research_steps, 'step')}"
        time += f" of {duration(budget.research_minutes * 60)}"
        tokens += f" of {budget.research_tokens:,}"
    return " · ".join([steps, f"{counted(research.pages, 'page')} opened", time, f"{tokens} tokens"])


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 60 else f"{seconds // 60:.0f} min"
