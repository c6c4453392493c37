"""The instruction that stands between a question's passages and the question.

A small model follows it more reliably than the distant system message. It lists the real markers, because such a model
copies the number in any example. It is in the question's language, or the model would answer in English.
"""

import re
from collections.abc import Sequence
from string import Template

import resources
from agent.messages import Passage

_IDEOGRAPH = re.compile("[\u4e00-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_LATIN_WORD = re.compile("[A-Za-zÀ-ɏḀ-ỹ\u0300-\u036f]+")
_VIETNAMESE_LETTER = re.compile("[đươăẠ-ỹ\u0309\u031b\u0323]", re.IGNORECASE)
_CONJUNCTIONS = {"en": " or ", "zh": "或", "vi": " hoặc "}


def format_answer_reminder(question: str, passages: Sequence[Passage]) -> str:
    language = detect_language(question)
    markers = _CONJUNCTIONS[language].join(f"[{passage.n}]" for passage in passages)
    return Template(resources.prompt(f"answer_{language}")).substitute(markers=markers)


def detect_language(question: str) -> str:
    """Return `zh` or `vi` if most of `question` is in that language, and otherwise `en`."""
    words = _LATIN_WORD.findall(question)
    if len(_IDEOGRAPH.findall(question)) > 2 * len(words) and not _KANA.search(question):
        return "zh"
    lowercase_words = [word for word in words if word.islower()]  # a name does not tell the language
    accented_count = sum(not word.isascii() for word in lowercase_words)
    return "vi" if 2 * accented_count >= len(lowercase_words) and _VIETNAMESE_LETTER.search(question) else "en"
