"""Sets a report on A4 pages, in the system's fonts. It touches no widget, so any thread may call it."""

import io
import re
from typing import Any

from pypdf import PdfWriter
from PySide6.QtCore import QBuffer, QMarginsF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QRawFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextList,
    QTextListFormat,
    QTextOption,
    QTextTableCellFormat,
    QTextTableFormat,
)

from agent.export.report import Code, Grid, Line, Paragraph, Report, Words
from agent.text import HAN
from desktop import theme
from desktop.widgets import maths

_BODY = 10.5  # points
_HEADINGS = {1: 19, 2: 14.5, 3: 12}
_GAP = 8
_LINK, _RULE, _WELL, _MUTED = "#1a56b0", "#c4c4c4", "#f3f3f3", "#555555"  # paper is white in either theme
_RADICALS = range(0x2E80, 0x2FD6)
_ALIGNMENTS = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "center": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


def as_pdf(report: Report) -> bytes:
    document = QTextDocument()
    font = theme.font()
    font.setFamilies([*(font.families() or [font.family()]), *theme.CHINESE_FONTS])
    font.setPointSizeF(_BODY)
    document.setDefaultFont(font)
    document.setIndentWidth(24)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    document.setDefaultTextOption(wrapping)
    writer = _Writer(document)
    for block in report.blocks:
        if isinstance(block, Grid):
            writer.grid(block)
        elif isinstance(block, Code):
            writer.code(block)
        else:
            writer.paragraph(block)

    packed = QBuffer()
    packed.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(packed)
    pdf.setTitle(report.title)
    pdf.setCreator("Quire")
    # Qt adds margins of its own, and the page numbers.
    pdf.setPageLayout(QPageLayout(QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Portrait, QMarginsF()))
    document.print_(pdf)
    return _searchable(bytes(packed.data().data()), document.toRawText())


def _searchable(pdf: bytes, text: str) -> bytes:
    """Qt names a glyph by the first character that has it: a space as a tab, and 人 as the radical like it."""
    meant, used = {0x09: 0x20}, set(re.findall(f"[{HAN}]", text))
    for family in theme.CHINESE_FONTS if used else ():
        glyphs = QRawFont.fromFont(QFont(family)).glyphIndexesForString
        drawn = {glyphs(it)[0]: ord(it) for it in used}
        meant |= {it: drawn[glyph] for it in _RADICALS if (glyph := glyphs(chr(it))[0]) and glyph in drawn}

    def mended(codes: re.Match[bytes]) -> bytes:
        return re.sub(rb"<(\w{4})>", lambda it: b"<%04X>" % meant.get(code := int(it[1], 16), code), codes[0])

    writer = PdfWriter(clone_from=io.BytesIO(pdf))
    pages: list[Any] = list(writer.pages)
    fonts = (font for page in pages for font in page["/Resources"]["/Font"].values())
    for names in {id(it["/ToUnicode"]): it["/ToUnicode"] for it in fonts if "/ToUnicode" in it}.values():
        names.set_data(re.sub(rb"\[[^]]*]", mended, names.get_data()))
    writer.write(packed := io.BytesIO())
    return packed.getvalue()


class _Writer:
    def __init__(self, document: QTextDocument) -> None:
        self._cursor = QTextCursor(document)
        self._is_fresh = True
        """Whether the cursor is in an empty block that Qt has made."""
        self._lists: dict[int, tuple[QTextList, int | str]] = {}
        """By depth: the list that is open, and the item that would continue it."""

    def paragraph(self, block: Paragraph) -> None:
        look, style = QTextBlockFormat(), QTextCharFormat()
        look.setTopMargin(_GAP * (2 if block.heading else 1 if block.item is None else 0.5))
        look.setIndent(block.quoted + (block.depth if block.item is None else 0))
        if block.heading:
            style.setFontPointSize(_HEADINGS.get(block.heading, _BODY))
            style.setFontWeight(QFont.Weight.Bold)
        if block.quoted:
            style.setForeground(QColor(_MUTED))
        self._begin(look)
        if block.item is not None:
            self._enlist(block.depth, block.item)
        self._write(block.words, style)

    def code(self, block: Code) -> None:
        look = QTextBlockFormat()
        look.setTopMargin(_GAP)
        look.setBackground(QColor(_WELL))
        self._begin(look)
        self._write((Words(block.text, kind="code"),), QTextCharFormat())

    def grid(self, grid: Grid) -> None:
        look, ruled = QTextTableFormat(), QTextTableCellFormat()
        look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        look.setHeaderRowCount(1)
        look.setBorder(0)
        look.setCellSpacing(0)
        look.setCellPadding(4)
        look.setTopMargin(_GAP)
        look.setBottomMargin(_GAP * 2)
        ruled.setBottomBorder(0.5)
        ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        ruled.setBottomBorderBrush(QColor(_RULE))
        table = self._cursor.insertTable(len(grid.rows), len(grid.alignments), look)
        for y, row in enumerate(grid.rows):
            for x, line in enumerate(row):
                table.cellAt(y, x).setFormat(ruled)
                self._cursor = table.cellAt(y, x).firstCursorPosition()
                aligned, style = QTextBlockFormat(), QTextCharFormat()
                aligned.setAlignment(_ALIGNMENTS[grid.alignments[x]])
                self._cursor.setBlockFormat(aligned)
                style.setFontWeight(QFont.Weight.Normal if y else QFont.Weight.Bold)
                self._write(line, style)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._is_fresh = True

    def _begin(self, look: QTextBlockFormat) -> None:
        if self._is_fresh:
            self._cursor.setBlockFormat(look)
        else:
            self._cursor.insertBlock(look, QTextCharFormat())
        self._is_fresh = False

    def _enlist(self, depth: int, item: int | str) -> None:
        owner, expected = self._lists.get(depth, (None, None))
        if owner and item == expected:
            owner.add(self._cursor.block())
        else:
            look = QTextListFormat()
            look.setIndent(depth)
            look.setStyle(
                QTextListFormat.Style.ListDecimal if isinstance(item, int) else QTextListFormat.Style.ListDisc
            )
            look.setStart(item if isinstance(item, int) else 1)
            owner = self._cursor.createList(look)
        self._lists[depth] = owner, item + 1 if isinstance(item, int) else item

    def _write(self, line: Line, base: QTextCharFormat) -> None:
        for words in line:
            style = QTextCharFormat(base)
            style.setFontItalic(words.italic or words.kind == "maths")
            style.setFontStrikeOut(words.struck)
            if words.bold:
                style.setFontWeight(QFont.Weight.Bold)
            if words.kind == "code":
                style.setFontFamilies([theme.font(mono=True).family()])
                style.setFontPointSize(_BODY - 1.5)
            if words.link or words.kind == "citation":
                style.setForeground(QColor(_LINK))
                style.setAnchor(bool(words.link))
                style.setAnchorHref(words.link)
            text = maths.as_text(words.text) if words.kind == "maths" else words.text
            self._cursor.insertText(text.replace("\n", "\u2028"), style)
