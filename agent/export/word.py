"""Writes a report as a Word document, in Word's own styles for headings, lists and tables."""

import io
from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph as WordParagraph

from agent.export.report import Code, Grid, Line, Paragraph, Report, Words

_DEEPEST_LIST = 3  # that Word has styles for
_MONOSPACE = "Consolas"


def as_docx(report: Report) -> bytes:
    writer = _Writer(document := docx.Document())
    about = document.core_properties
    about.title, about.author, about.comments = report.title, "", ""
    about.created = about.modified = datetime.now(UTC)
    if report.is_chinese:  # by which Word chooses the forms of the characters
        for language in document.styles.element.xpath("w:docDefaults//w:lang"):
            language.set(qn("w:eastAsia"), "zh-CN")
    for block in report.blocks:
        if isinstance(block, Grid):
            writer.grid(block)
        elif isinstance(block, Code):
            writer.fill(document.add_paragraph(), (Words(block.text, kind="code"),))
        else:
            writer.paragraph(block)
    document.save(packed := io.BytesIO())
    return packed.getvalue()


class _Writer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._counting: dict[int, tuple[int, int]] = {}
        """By depth: Word's id for the numbered list that is open, and the number that it gives next."""

    def paragraph(self, block: Paragraph) -> None:
        depth = min(block.depth, _DEEPEST_LIST)
        if block.heading:
            style = f"Heading {block.heading}"
        elif depth:
            kind = "Continue" if block.item is None else "Bullet" if block.item == "bullet" else "Number"
            style = f"List {kind} {depth}".removesuffix(" 1")
        else:
            style = "Quote" if block.quoted else "Normal"
        self.fill(made := self._document.add_paragraph(style=style), block.words)
        if isinstance(block.item, int):
            self._number(made._p, self._document.styles[style].element, depth, block.item)

    def grid(self, grid: Grid) -> None:
        table = self._document.add_table(len(grid.rows), len(grid.alignments), "Light List")
        table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeated on every page
        table._tbl.tblPr.find(qn("w:tblLook")).attrib.update({qn("w:firstColumn"): "0", qn("w:val"): "0420"})
        for row, lines in zip(table.rows, grid.rows, strict=True):
            for cell, line, alignment in zip(row.cells, lines, grid.alignments, strict=True):
                cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.from_xml(alignment)
                self.fill(cell.paragraphs[0], line)
        self._document.add_paragraph()  # or two tables would become one

    def fill(self, paragraph: WordParagraph, line: Line) -> None:
        for words in line:
            run = paragraph.add_run(words.text)
            run.bold, run.italic, run.font.strike = words.bold or None, words.italic or None, words.struck or None
            if words.kind in ("code", "maths"):
                run.font.name = _MONOSPACE
            if words.link:
                run.underline = True
                link: Any = OxmlElement("w:hyperlink")
                link.rId = paragraph.part.relate_to(words.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
                paragraph._p.append(link)
                link.append(run._r)

    def _number(self, paragraph: Any, style: Any, depth: int, number: int) -> None:
        """Left to its style, every list would count on from the one before."""
        list_id, expected = self._counting.get(depth, (0, -1))
        if number != expected:
            lists = self._document.part.numbering_part.element
            made = lists.add_num(lists.num_having_numId(style.pPr.numPr.numId.val).abstractNumId.val)
            made.add_lvlOverride(0).add_startOverride(number)
            list_id = made.numId
        self._counting[depth] = list_id, number + 1
        numbering = paragraph.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, list_id
