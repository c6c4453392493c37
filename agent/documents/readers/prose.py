"""Paragraphs and tables on their way to becoming Markdown."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

Rows = list[list[str]]
Block = str | Rows

WIDEST_SPAN = 64


def markdown(blocks: Iterable[Block]) -> str:
    texts = (block if isinstance(block, str) else _table(block) for block in blocks)
    return "\n\n".join(text for text in texts if text.strip())


def cell_text(blocks: Iterable[Block]) -> str:
    """On one line. A table within the cell keeps its rows apart."""
    texts = (it if isinstance(it, str) else "; ".join(", ".join(filter(None, row)) for row in it) for it in blocks)
    return " ".join(" ".join(texts).split())


def prefixed(text: str, heading_level: int = 0, label: str = "") -> str:
    text = " ".join(text.split()) if heading_level else text.strip()
    return " ".join(filter(None, ("#" * min(heading_level, 6), label, text))) if text else ""


def marked(text: str, *, raised: bool, struck: bool) -> str:
    """Or 10⁶ would read as 106, and a clause that was struck out as if it held."""
    if not text.strip():
        return text
    return "^" * raised + (f"~~{text}~~" if struck else text)


def appendix(title: str, blocks: Iterable[Block]) -> list[Block]:
    """Notes, comments and the like, after the body. A page header that repeats is given once."""
    texts = [text for text in dict.fromkeys(markdown([block]) for block in blocks) if text]
    return [f"# {title}", *texts] if texts else []


def escaped(cells: Sequence[str]) -> list[str]:
    return [cell.replace("|", "\\|") for cell in cells]


def _table(rows: Rows) -> str:
    columns = [column for column in zip_longest(*filter(any, rows), fillvalue="") if any(column)]
    return "\n".join(f"| {' | '.join(escaped(row))} |" for row in zip(*columns, strict=True))


class Flow:
    """For the formats that only mark where a paragraph, a cell or a row ends."""

    def __init__(self) -> None:
        self.text: list[str] = []
        self._blocks: list[Block] = []
        self._cells: list[str] = []
        self._lines: list[str] = []

    def end_paragraph(self, heading_level: int = 0, label: str = "") -> None:
        if self._lines:  # a table that never ended its cell
            self.end_cell()
        if self._cells:
            self.end_row()
        if paragraph := prefixed(self._take(), heading_level, label):
            self._blocks.append(paragraph)

    def end_line(self, label: str = "") -> None:
        """A paragraph within a cell."""
        self._lines.append(f"{label} {self._take()}")

    def end_cell(self, label: str = "") -> None:
        self.end_line(label)
        self._cells.append(cell_text(self._lines))
        self._lines = []

    def end_row(self) -> None:
        row, self._cells = self._cells, []
        if self._blocks and isinstance(self._blocks[-1], list):
            self._blocks[-1].append(row)
        elif row:
            self._blocks.append([row])

    def finish(self) -> list[Block]:
        self.end_paragraph()
        return self._blocks

    def _take(self) -> str:
        text, self.text = "".join(self.text).replace("~~~~", ""), []
        # Both formats give a character beyond 16 bits as two halves.
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
