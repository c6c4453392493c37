"""How many tokens of passages a model is given at once."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.models.lessons import Lesson
    from agent.models.profiles import Backend

DEFAULT_BUDGET = 4_000
WINDOW_SHARE = 0.25
"""The most of a window that one retrieval, or one round of tool results, takes."""

_HOSTED = 12_000
_UNTIMED_CPU = 2_000
_MOST_ON_A_LAPTOP = 3_000  # more would fill its small window, and cost it its prompt cache
_ONE_PAGE = 1_024
_PATIENCE_SECONDS = 20


def patience(lesson: "Lesson") -> int | None:
    return int(lesson.tokens_per_second * _PATIENCE_SECONDS / lesson.token_ratio) or None


def passage_budget(backend: "Backend", lesson: "Lesson", window: int, *, runs_here: bool) -> int:
    """Generous for a hosted model. For a slow one, what it reads in 20 seconds, but at least a page."""
    budget = _HOSTED if not runs_here else _MOST_ON_A_LAPTOP if backend.may_use_cpu else DEFAULT_BUDGET
    if readable := patience(lesson):
        budget = min(budget, max(readable, _ONE_PAGE))
    elif runs_here and backend.may_use_cpu:
        budget = _UNTIMED_CPU
    return min(budget, int(window * WINDOW_SHARE))
