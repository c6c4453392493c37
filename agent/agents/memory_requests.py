"""Tells whether a message asks for something to be remembered, in English, Chinese or Vietnamese."""

import re
import unicodedata

from agent.documents.citations.sentences import sentence_ends

_LONGEST = 600  # characters
_OPENING = re.compile(
    r"""(?:(?:please|also|and|now|ok|okay),?\ ){0,3} remember
        (?:(?:\ th(?:is|at))?\ ?:|\ that\b|\ this\b(?=\W*$)|\ to(?=\ (?:always|never)\b)|,?(?=\ (?:I|my|we|our)\b))
    | (?:[请請你您]|麻[烦煩]|[帮幫]我|另外，?){0,4} [记記]住 (?![了的过過没沒])
    | (?:(?:xin|bạn|làm\ ơn|vui\ lòng)\ ){0,3}
        (?:(?:hãy\ )?ghi\ nhớ|hãy\ nhớ|nhớ(?=\ ?:|\ (?:rằng|là|giúp)\b))\b (?!\ (?:lại|xem)\b)
        (?:\ giúp(?:\ (?:tôi|mình|em)(?=\ ?:|\ (?:rằng|là)\b))?)? (?:\ (?:rằng|là)\b)?""",
    re.IGNORECASE | re.VERBOSE,
)
_POINTER = re.compile(
    r"(?:please|for me|[这這那][个個些点點]|[这這]一[点點]|它|吧|[哦啊]|(?:điều|cái) (?:này|đó)|nhé|nha)?"
    r"(?: nhé)?(?:[:：]|\W*$)",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"[?？]\W*$|(?:[吗嗎呢么麼没沒]|[没沒]有|\b(?:không|chưa|à|hả|chứ|nhỉ|thế nào|là gì))\W*$"
    r"|[什怎][么麼]|如何|哪[些个個里裡]|多少|是否",
    re.IGNORECASE,
)
_PAUSE = " ,，:："


def asked_to_remember(message: str) -> str | None:
    """The rest of the first sentence, if that is a request.

    It is empty for one that only points ("Remember this."), and for more than a short line, which may be a pasted page.
    """
    first, *more = message[:_LONGEST].strip().splitlines() or [""]
    line = " ".join(unicodedata.normalize("NFC", first).split())
    sentence = line[: next(sentence_ends(line), None)]
    if not (opening := _OPENING.match(sentence)) or _QUESTION.search(sentence):
        return None
    if more or len(message) > _LONGEST:
        return ""
    words = sentence[opening.end() :].lstrip(_PAUSE)
    pointer = _POINTER.match(words)
    return words[pointer.end() :].lstrip(_PAUSE) if pointer else words
