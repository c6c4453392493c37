"""Checks an answer: each citation marker against its passage, and each figure whether it is cited or not."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from agent.documents.citations.claims import QUOTATION, Claim, Source, letters, read_claims
from agent.documents.citations.evidence import Evidence
from agent.documents.citations.figures import Conventions, Figure
from agent.documents.citations.statements import split_uncovered, statements
from agent.markup import Marker, find_code_blocks, scan
from agent.messages import Check, Citation, FigureCheck, FigureReason, Passage, Span

_CONTEXT = 12  # letters before a mark that must agree for it to be the document's own
_OF_NOTHING = Citation(0, (0, 0), "not_found")
_YEARS = range(1800, 2200)
_UNCHECKED_REASONS = "tool_result", "pasted", "unreadable"
_LIST_NUMBER = re.compile(r"(?m)^[ >#*-]*+(\d{1,2})[.)、](?!\d)(?=[ *]*+\S)")
_DATA_LANGUAGES = {"", "text", "txt", "plaintext", "markdown", "md", "csv", "tsv", "json", "yaml", "latex", "math"}
"""A code block in any other language is a program, whose numbers claim nothing about the files."""


def resolve_citations(answer: str, passages: Mapping[int, Passage]) -> list[Citation]:
    """A citation for each number of each marker, in order. `passages` are all that the chat has numbered."""
    return [part for part in check_answer(answer, Evidence(passages), figures=False) if isinstance(part, Citation)]


def check_answer(answer: str, evidence: Evidence, *, figures: bool = True) -> list[Citation | FigureCheck]:
    """Return the citations of `answer` in order, and then, if `figures` is true, its figures in order."""
    marks = [item for item in scan(answer) if isinstance(item, Marker)]
    markers = [marker for marker in marks if not _is_documents_own(marker, answer, evidence.passages)]
    if not (markers or figures):
        return []
    prose = _blank(answer, marks, markers)
    conventions = Conventions.of(prose)
    file_names = {passage.file for passage in evidence.passages.values()} | evidence.file_names

    citations: list[Citation] = []
    checks: list[FigureCheck] = []
    covered = [(start, end) for start, end, info in find_code_blocks(answer) if info.lower() not in _DATA_LANGUAGES]
    for group, span in statements(prose, markers):
        numbers = [n for marker in group for n in marker.numbers if n in evidence.passages]
        statement, claims = prose[slice(*span)], read_claims(prose, span, conventions, file_names)
        checked = _check(statement, claims, numbers, evidence)
        for marker in group:
            for n in marker.numbers:
                citations.append(replace(checked.get(n, _OF_NOTHING), n=n, marker=(marker.start, marker.end)))
        if numbers and figures:
            covered.append(span)
            checks += _check_figures(statement, claims, numbers, evidence)
    for span in split_uncovered(prose, covered) if figures else ():
        if any(map(str.isdigit, statement := prose[slice(*span)])):
            checks += _check_figures(statement, read_claims(prose, span, conventions, file_names), (), evidence)
    # A date such as 31.12.2018 is several figures with one span, and fails if any of them does.
    by_span = {check.span: check for check in sorted(checks, key=lambda check: check.check != "found")}
    return [*citations, *(by_span[span] for span in sorted(by_span))]


def _check(statement: str, claims: list[Claim], numbers: Sequence[int], evidence: Evidence) -> dict[int, Citation]:
    """Passages that are cited together back the statement together, but each must hold some of it."""
    sources = {n: evidence.get_source(n) for n in numbers}
    claims = [it for it in claims if not it.rivals or any(re.search(it.rivals, at.text) for at in sources.values())]
    places = {n: [source.find(claim) for claim in claims] for n, source in sources.items()}
    current = [found for n, found in places.items() if n not in evidence.outdated]
    missing = [claim for index, claim in enumerate(claims) if not any(found[index] for found in current)]
    citations = {}
    for n, found in places.items():
        passage = evidence.passages[n]
        if n in evidence.outdated:
            spans = _to_section_spans(passage, sources[n].support(statement, found)) if all(found) else ()
            citations[n] = replace(_OF_NOTHING, spans=spans, outdated=True)
        else:
            citations[n] = _cite(passage, sources[n], statement, found, missing if any(found) else claims)
    return citations


def _cite(passage: Passage, source: Source, statement: str, places: list[list[Span]], lacking: list[Claim]) -> Citation:
    if not passage.text:  # its file is locked
        return replace(_OF_NOTHING, check="unchecked", spans=((passage.start, passage.end),))
    check: Check = "not_found" if lacking else "found" if places else "unchecked"
    # A failed citation highlights only the figures that the answer may have rounded: no other row is evidence.
    unrounded = {claim: source.find_unrounded(claim) for claim in lacking}
    missing = (claim.wording + (" (rounded)" if near else "") for claim, near in unrounded.items())
    support = source.locate(statement, list(unrounded.values())) if lacking else source.support(statement, places)
    spans = _to_section_spans(passage, support)
    return replace(_OF_NOTHING, check=check, spans=spans, missing=tuple(dict.fromkeys(missing)))


def _check_figures(
    statement: str, claims: list[Claim], cited_numbers: Sequence[int], evidence: Evidence
) -> Iterator[FigureCheck]:
    """Compare each figure in `claims` with the passages in `cited_numbers` or, if that is empty, with all passages."""
    figures = [claim for claim in claims if isinstance(claim.content, Figure)]
    matches: dict[int, list[list[Span]]] = {}
    for n in cited_numbers or reversed(list(evidence.passages)):
        matches[n] = [evidence.get_source(n).find(claim) for claim in figures]
        if all(matches[n]) and n not in evidence.outdated:
            break
    # The passage with most of the statement's figures is the likeliest source of each.
    ranking = sorted((n for n in matches if n not in evidence.outdated), key=lambda n: -sum(map(bool, matches[n])))
    for index, claim in enumerate(figures):
        result = FigureCheck(claim.span, "not_found", cited=bool(cited_numbers))
        if n := next((n for n in ranking if matches[n][index]), 0):
            support = evidence.get_source(n).locate(statement, [matches[n][index]])
            yield replace(result, check="found", n=n, spans=_to_section_spans(evidence.passages[n], support))
        elif any(found[index] for found in matches.values()):
            yield replace(result, reason="outdated")
        else:
            reason = _get_failure_reason(claim, cited_numbers, evidence)
            yield replace(result, check="unchecked" if reason in _UNCHECKED_REASONS else "not_found", reason=reason)


def _get_failure_reason(claim: Claim, cited_numbers: Sequence[int], evidence: Evidence) -> FigureReason:
    if cited_numbers:
        return "not_in_cited" if any(evidence.passages[n].text for n in cited_numbers) else "unreadable"
    if evidence.is_in_tool_result(claim):
        return "tool_result"
    if evidence.pasted_source.find(claim):
        return "pasted"
    return "unreadable" if evidence.has_unreadable_material else "absent"


def _to_section_spans(passage: Passage, spans: list[Span]) -> tuple[Span, ...]:
    return tuple((passage.start + start, passage.start + end) for start, end in spans if start < end)


def _is_documents_own(marker: Marker, answer: str, passages: Mapping[int, Passage]) -> bool:
    """Whether the model copied a footnote mark from a passage, along with the words before it."""
    if marker.numbers[0] in _YEARS and marker.numbers[0] not in passages:
        return True  # as in a law report: [2019] UKSC 5
    mark = answer[marker.start : marker.end]
    holders = [passage for passage in passages.values() if mark in passage.text]
    if not holders:
        return False
    line_start = answer.rfind("\n", 0, marker.start) + 1
    quotations = QUOTATION.finditer(answer, line_start, marker.end + 1000)
    if any(it.start() < marker.start < it.end() for it in quotations):
        return True
    before = letters(answer[max(line_start, marker.start - 80) : marker.start])[-_CONTEXT:]
    return bool(before) and any(
        letters(passage.text[max(match.start() - 80, 0) : match.start()]).endswith(before)
        for passage in holders
        if passage.n not in marker.numbers
        for match in re.finditer(re.escape(mark), passage.text)
    )


def _blank(answer: str, marks: list[Marker], citations: list[Marker]) -> str:
    """The answer without its marks and list numbers. A document's own mark leaves a gap in a quotation."""
    characters, cited = list(answer), set(citations)
    for mark in marks:
        characters[mark.start : mark.end] = (" " if mark in cited else "…") * (mark.end - mark.start)
    prose = "".join(characters)
    return _LIST_NUMBER.sub(lambda match: match[0].replace(match[1], "•" * len(match[1])), prose)
