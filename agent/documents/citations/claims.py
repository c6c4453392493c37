"""What can be compared between a statement and a passage: figures and quotations."""

import re
import unicodedata
from collections import defaultdict
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from agent.documents.citations.figures import Conventions, Figure, read_figures, read_number_words
from agent.documents.citations.sentences import Candidates, sentences
from agent.messages import Span

QUOTATION = re.compile(r'“([^“”\n]+)”|"([^"\n]+)"|「([^「」\n]+)」|«([^«»\n]+)»|‘([^‘’\n]{8,})’(?!\w)')
_ELLIPSIS = re.compile(r"\.{3,}|…+|\[[^\]]*\]")
# Numbers that say where to look claim nothing about the source.
_NOT_CLAIMED = re.compile(
    r"""\b(?:(?:page|passage|line|row|column|slide|sheet|chapter|section|table|figure|item|note|step)s?|pp?\.
        | trang|dòng|chương|bảng|bước)
      \s*\d+(?![.,]?\d|\s*(?:%|[mb]n?\b|[mb]illion|dollars))(?:\s*(?:[-–]|and|to)\s*\d+)?
    | \b(?:section|table|figure|item|note)\s*\d\d?(?:\.\d\d?)+\b(?!\s*%)
    | 第\s*\d+\s*[页行列章节步] | https?://[!-~]+""",
    re.IGNORECASE | re.VERBOSE,
)
# After one of these words, 45M is an amount and not a name.
_AMOUNT = re.compile(
    r"(?:\b(?:is|are|was|were|has|had|about|around|approximately|reached|totall?ed|là|đạt) |[为是约] ?|: )\d+[KMB]\Z"
)
_CODE = re.compile(r"\b[A-Z]\d\b|(?<![\w$€£¥.,])(?<!USD )\d{1,2}-?[A-Z]\b(?! ?(?:USD|EUR|RMB|VND|dollars))")
_FORMATTING_OR_CHARACTER = re.compile(r"(?s)[*`]|\\(?=[$%])|\{(?=,\})|(?<=\{,)\}|(?P<character>.[\u0300-\u036f]*)")
_DIGIT_SEPARATOR = re.compile("[.,\u00a0\u202f\u2009'’]")
_WIDE_CHARACTER = re.compile("[^\x00-\u2fff]")
_WORD_CHARACTER = re.compile(r"[A-Za-zÀ-ỹ\d]")


class Claim(NamedTuple):
    wording: str
    content: Figure | str
    """A figure, or the letters of a quotation or a code."""
    span: Span
    """Its offsets in the answer."""
    rivals: str = ""
    """For a code such as Q3 or 70B, which a source may put in words: it counts only if this pattern is there."""


def letters(text: str) -> str:
    """Text without what typesetting changes: case, width, spacing, hyphens and punctuation."""
    return "".join(it for it in unicodedata.normalize("NFKD", text).casefold() if unicodedata.category(it)[0] in "LMN")


def read_claims(prose: str, span: Span, conventions: Conventions, file_names: set[str]) -> list[Claim]:
    """Return the quotations, codes and figures within `span` of `prose`."""
    statement, offsets = _strip_formatting(prose, span)

    def get_span(start: int, end: int) -> Span:
        return offsets[start][0], offsets[end - 1][1]

    for name in file_names:
        statement = statement.replace(name, " " * len(name))
    claims = [
        Claim(f"“{piece.strip()}”", letters(piece), get_span(*match.span()))
        for match in QUOTATION.finditer(statement)
        for piece in _ELLIPSIS.split(match[match.lastindex or 0])
        if len(letters(piece)) > 1
    ]
    statement = _NOT_CLAIMED.sub(_to_spaces, statement)
    for code in list(_CODE.finditer(statement)):
        is_name = statement.startswith(("'", "’"), code.end()) or any(code[0] in name for name in file_names)
        if not is_name and _AMOUNT.search(statement, max(code.start() - 20, 0), code.end()):
            continue
        statement = statement[: code.start()] + _to_spaces(code) + statement[code.end() :]
        rivals = r"\b" + re.sub(r"\d+", r"\\d+", code[0]) + r"\b"
        claims.append(Claim(code[0], letters(code[0]), get_span(*code.span()), rivals))
    return claims + [
        Claim(statement[figure.start : figure.end], figure, get_span(figure.start, figure.end))
        for figure in read_figures(statement, conventions)
    ]


def _strip_formatting(prose: str, span: Span) -> tuple[str, list[Span]]:
    """Return `span` of `prose` in NFC without Markdown and LaTeX formatting, and each character's span in `prose`."""
    characters = [
        (character, match.span())
        for match in _FORMATTING_OR_CHARACTER.finditer(prose, *span)
        for character in unicodedata.normalize("NFC", match["character"] or "")
    ]
    return "".join(character for character, _ in characters), [offsets for _, offsets in characters]


def _to_spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


class Source:
    """The text of a passage or a tool result, prepared for comparing."""

    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, claim: Claim) -> list[Span]:
        if isinstance(claim.content, Figure):
            if not self._may_contain(claim.content):
                return []
            candidates = {figure for key in claim.content.index_keys for figure in self._figures_by_key.get(key, ())}
            return sorted((figure.start, figure.end) for figure in candidates if figure.matches(claim.content))
        folded, offsets = self._letters
        places = (
            (offsets[it.start()], offsets[it.end() - 1] + 1) for it in re.finditer(re.escape(claim.content), folded)
        )
        return [(start, end) for start, end in places if not self._splits_word(start) and not self._splits_word(end)]

    def find_unrounded(self, claim: Claim) -> list[Span]:
        """Figures of which the claim would be a rounding."""
        figure = claim.content
        return (
            [(it.start, it.end) for it in self._figures if it.rounds_to(figure)] if isinstance(figure, Figure) else []
        )

    def support(self, statement: str, found: list[list[Span]]) -> list[Span]:
        """The sentences that back `statement`, given where each of its claims was found."""
        scores = self._score_sentences(statement)
        # A figure that stands in one place says more than a year that stands in many.
        for places in found:
            for sentence in {it for place in places for it in self._sentences_over(place)}:
                scores[sentence] += 3 / len(places)
        if not any(scores.values()):
            return [(0, len(self.text))]
        chosen = {max(scores, key=scores.__getitem__)}
        for places in found:
            options = [self._sentences_over(place) for place in places]
            chosen.update(max(options, key=lambda it: (it[0] in chosen, scores[it[0]]), default=()))
        return sorted(chosen)

    def locate(self, statement: str, found: list[list[Span]]) -> list[Span]:
        """For each non-empty list of matches in `found`, return the sentences around the one most like `statement`."""
        options = [[self._sentences_over(match) for match in matches] for matches in found if matches]
        scores = self._score_sentences(statement) if any(len(option) > 1 for option in options) else {}
        return sorted({span for option in options for span in max(option, key=lambda spans: scores.get(spans[0], 0))})

    def _may_contain(self, figure: Figure) -> bool:
        """A fast test that spares parsing most passages of a long chat.

        Only a value under 100, a year (FY18) or a Chinese numeral can match without its significant digits.
        """
        digits = "".join(map(str, figure.value.as_tuple().digits)).strip("0")
        return len(digits) < 3 or 1900 <= figure.value < 2100 or self._digits is None or digits in self._digits

    @cached_property
    def _digits(self) -> str | None:
        """The text without the separators inside numbers, or None if it has Chinese or full-width characters."""
        return None if _WIDE_CHARACTER.search(self.text) else _DIGIT_SEPARATOR.sub("", self.text)

    def _score_sentences(self, statement: str) -> dict[Span, float]:
        return dict(zip(self._sentences, self._candidates.likeness(statement), strict=True))

    def _splits_word(self, at: int) -> bool:
        """So that "legal" is not found in "illegal"."""
        pair = self.text[max(at - 1, 0) : at + 1]
        return len(_WORD_CHARACTER.findall(pair)) == 2 and pair[0].isdigit() == pair[1].isdigit()

    def _sentences_over(self, place: Span) -> list[Span]:
        return [(start, end) for start, end in self._sentences if start < place[1] and place[0] < end]

    @cached_property
    def _sentences(self) -> list[Span]:
        return sentences(self.text)

    @cached_property
    def _candidates(self) -> Candidates:
        return Candidates([self.text[start:end] for start, end in self._sentences])

    @cached_property
    def _figures(self) -> list[Figure]:
        return [*read_figures(self.text, Conventions.of(self.text)), *read_number_words(self.text)]

    @cached_property
    def _figures_by_key(self) -> dict[Decimal | str, list[Figure]]:
        index = defaultdict(list)
        for figure in self._figures:
            for key in figure.index_keys:
                index[key].append(figure)
        return index

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        folded = list(map(letters, self.text))
        return "".join(folded), [at for at, piece in enumerate(folded) for _ in piece]
