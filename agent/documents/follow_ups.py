"""Tells a question that leans on the one before it, such as "and the year before?"."""

import re
from collections.abc import Sequence
from itertools import groupby

_LEANS_BACK = re.compile(
    r"""^\W*(?:and|but|also|then|so|what\ about|how\ about|còn|thế|vậy|và)\b | ^\W*(?:那|还有|另外)
    | 呢\W*$ | [它其该]|上述|前一年
    | \b(?:it|its|they|them|their|he|she|his|her|those|these|same|previous|prior|before|earlier|instead|đó|nó|họ)\b
    | \b(?:that|this)\b(?!\ (?:document|file|report|paper|pdf)) | \bthì\ sao\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SELF_SUFFICIENT = 16  # words and pairs of words
_FURTHEST_BACK = 3


def context_of(questions: Sequence[str]) -> str:
    """The earlier questions that the last one needs beside it to be searched for; "" if it stands alone."""
    questions = [question for question, _ in groupby(questions)]  # asked again, it leans on what it did before
    first = len(questions) - 1
    while first > max(len(questions) - 1 - _FURTHEST_BACK, 0) and _is_follow_up(questions[first]):
        first -= 1
    return "\n".join(questions[first:-1])


def _is_follow_up(question: str) -> bool:
    from agent.documents.terms import query_phrases  # start-up can do without it

    size = len(query_phrases(question))
    return size <= 1 or (size < _SELF_SUFFICIENT and bool(_LEANS_BACK.search(question)))
