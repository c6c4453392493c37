"""A comparison for a spreadsheet. Every cell stays text, so none can run as a formula."""

import csv
import io
import re
from collections.abc import Mapping

from agent.documents.citations.wording import FIGURE_REASONS, finding, get_figure_text
from agent.messages import Cell, Citation, FigureCheck, Message, Passage
from agent.text import as_cell

Rows = list[list[str]]

_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def rows_of(reply: Message, passages: Mapping[int, Passage]) -> Rows:
    """A column for each question, and one beside it for the sources."""
    text, citations = reply.text, reply.all(Citation)[::-1]
    missing_figures = [figure for figure in reversed(reply.all(FigureCheck)) if not figure.cited and figure.reason]
    questions = dict.fromkeys(cell.question for cell in reply.all(Cell))
    rows: dict[str, list[str]] = {}
    for cell in reply.all(Cell):
        answer, sources, position = "", [], cell.span[0]
        while citations and citations[-1].marker[0] < cell.span[1]:
            citation = citations.pop()
            answer += text[position : citation.marker[0]].rstrip()
            position = citation.marker[1]
            passage = passages.get(citation.n)
            doubt = f" ({finding(citation, passage)})" * (citation.check == "not_found")
            sources.append((passage.place if passage else "") + doubt)
        while missing_figures and missing_figures[-1].span[0] < cell.span[1]:
            sources.append(f"{get_figure_text(missing_figures.pop(), text)} ({FIGURE_REASONS['not_in_cited']})")
        answer = _ESCAPE.sub(r"\1", answer + text[position : cell.span[1]]).strip()
        rows.setdefault(cell.file, [cell.file]).extend([answer, "; ".join(dict.fromkeys(sources))])
    return [["File", *(title for question in questions for title in (question, "Source"))], *rows.values()]


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for the local code page


def as_xlsx(rows: Rows) -> bytes:
    import xlsxwriter

    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Comparison")
        plain = {"num_format": "@", "text_wrap": True, "valign": "top"}
        body, header = workbook.add_format(plain), workbook.add_format(plain | {"bold": True})
        sheet.set_column(0, len(rows[0]) - 1, 36)
        sheet.freeze_panes(1, 1)
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                sheet.write_string(y, x, cell, body if y else header)
    return packed.getvalue()
