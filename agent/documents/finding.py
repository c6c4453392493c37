"""Finding typed words in a document, as a reader's Find does."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from agent.documents.document import Document
from agent.messages import Span

MOST_MATCHES = 1_000
_MOST_LINES = 8
_LONGEST_QUOTE = 1_000


def find_text(document: Document, words: str) -> list[tuple[int, Span]]:
    """Sections and spans, whatever the case, the line breaks and the way accents are encoded."""
    letters = [letter for letter in unicodedata.normalize("NFC", words) if not letter.isspace()]
    if not letters:
        return []
    # Atomic, or a near miss would be tried again with each spelling of each letter.
    spellings = (f"(?>{re.escape(it)}|{re.escape(unicodedata.normalize('NFD', it))})" for it in letters)
    pattern = re.compile(r"\s{0,4}".join(spellings), re.IGNORECASE)
    matches = (
        (at, match.span()) for at, section in enumerate(document.sections) for match in pattern.finditer(section.text)
    )
    return list(islice(matches, MOST_MATCHES))


def relocate(document: Document, section: int, spans: Sequence[Span], quotes: Sequence[str]) -> tuple[int, list[Span]]:
    """Where cited text stands now. A later reader, or another run of OCR, may have laid it out otherwise."""
    section = min(section, len(document.sections) - 1)
    text = document.sections[section].text
    if all(text[start:end] == quote for (start, end), quote in zip(spans, quotes, strict=False) if quote):
        return section, list(spans)
    lines = [line for quote in quotes for line in quote.split("\n") if len(line.strip()) > 3][:_MOST_LINES]
    whole = [find_text(document, quote) if len(quote) <= _LONGEST_QUOTE else [] for quote in quotes]
    matches = whole if all(whole) else [find_text(document, line[:300]) for line in lines]
    found = [min(it, key=lambda at: abs(at[0] - section)) for it in matches if it]
    if found and not document.page_sizes:  # a page keeps its number, whatever else moves
        section = Counter(at for at, _ in found).most_common(1)[0][0]
    return section, [span for at, span in found if at == section]
