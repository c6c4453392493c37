"""Writes Markdown into a Qt text document.

It goes from the parser's tree straight to Qt's formats. No HTML is ever made, so none can be injected.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from markdown_it.tree import SyntaxTreeNode as Node
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextLength,
    QTextList,
    QTextListFormat,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)

from agent.markup import SAFE_LINK, Formula, Marker, Parsed
from desktop import theme
from desktop.widgets import maths
from desktop.widgets.highlighting import highlight, language_of
from desktop.widgets.markdown_frames import BACKDROP, INSET, LIST_DEPTH, last_table, leave_open, look_after
from desktop.widgets.markdown_pieces import Piece
from desktop.words import tr

CitationInk = Callable[[int, int], str | None]
"""The colour for number `n` of the marker at an offset, or None if that is no citation."""

_LONGEST_UNBROKEN_CELL = 18
_BARE_LINK = re.compile(r"(https?://[!-~]*[\w/=])", re.ASCII)
_HEADINGS = {"h1": 22, "h2": 19, "h3": 16}
_ALIGNMENTS: dict[object, Qt.AlignmentFlag] = {
    None: Qt.AlignmentFlag.AlignLeft,
    "text-align:left": Qt.AlignmentFlag.AlignLeft,
    "text-align:right": Qt.AlignmentFlag.AlignRight,
    "text-align:center": Qt.AlignmentFlag.AlignHCenter,
}
_GAP = 12
_NOTHING = Parsed("")


@dataclass
class _Changeable:
    """A marker or a formula, whose look is known only some time after it is written."""

    start: int
    end: int
    write: Callable[[], None]
    look: Callable[[], object]
    written_as: object


class MarkdownWriter:
    def __init__(self, document: QTextDocument, citation_ink: CitationInk, scale: float) -> None:
        self.waiting: list[Formula] = []
        """Shown as source, because they are not typeset yet."""
        self._document = document
        self._cursor = QTextCursor(document)
        self._citation_ink = citation_ink
        self._scale = scale
        self._parsed, self._offset = _NOTHING, 0
        self._depth = 0
        self._continuing = False
        self._changeable: list[_Changeable] = []

    def append(self, piece: Piece, *, for_good: bool) -> None:
        """As one step, which will be undone unless it is `for_good`."""
        self._parsed, self._offset, self._continuing = Parsed(piece.source), piece.offset, piece.continues
        known = len(self._changeable)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._cursor.beginEditBlock()
        self._blocks(self._parsed.tree)
        self._cursor.endEditBlock()
        if not for_good:
            del self._changeable[known:]
        if piece.goes_on and self._parsed.tree.children[-1].type in ("fence", "table"):
            leave_open(last_table(self._document))
        self._parsed = _NOTHING

    def refresh(self) -> None:
        """Write again each marker and formula that should now look otherwise."""
        shift = 0
        self._cursor.beginEditBlock()
        for item in self._changeable:
            item.start, item.end = item.start + shift, item.end + shift
            if (look := item.look()) != item.written_as:
                self._cursor.setPosition(item.start)
                self._cursor.setPosition(item.end, QTextCursor.MoveMode.KeepAnchor)
                self._cursor.removeSelectedText()
                item.write()
                shift += self._cursor.position() - item.end
                item.end, item.written_as = self._cursor.position(), look
        self._cursor.endEditBlock()

    def _blocks(self, parent: Node) -> None:
        for node in parent.children:
            if node.type == "paragraph":
                self._paragraph(0 if self._take_continuing() else 4 if node.hidden else _GAP)
                self._inline(node, QTextCharFormat())
            elif node.type == "heading":
                self._paragraph(20)
                style = QTextCharFormat()
                style.setFontWeight(QFont.Weight.DemiBold)
                style.setProperty(QTextFormat.Property.FontPixelSize, theme.scaled(_HEADINGS.get(node.tag, 15)))
                self._inline(node, style)
            elif node.type in ("bullet_list", "ordered_list"):
                self._list(node)
            elif node.type in ("fence", "code_block"):
                self._code(self._parsed.restored(node.content).removesuffix("\n"), language_of(node.info))
            elif node.type == "table":
                self._table([row for part in node.children for row in part.children])
            elif node.type == "blockquote":
                quote = self._backdrop("quote", 1, (INSET, 0, 0, 0))
                self._blocks(node)
                self._leave(quote)
            elif node.type == "hr":
                self._leave(self._backdrop("rule", 1, (0, 0, 0, 0)))

    def _paragraph(
        self, gap: int, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft, indented: bool = True
    ) -> None:
        at_top = self._cursor.position() == self._cursor.currentFrame().firstPosition()
        block = _block_format(0 if at_top else gap)
        block.setAlignment(alignment)
        block.setIndent(self._depth if indented else 0)
        if self._cursor.block().length() == 1 and not self._cursor.currentList():
            self._cursor.setBlockFormat(block)
        else:
            self._cursor.insertBlock(block, QTextCharFormat())

    def _list(self, node: Node) -> None:
        style = QTextListFormat()
        style.setIndent(self._depth + 1)
        ordered = node.type == "ordered_list"
        style.setStyle(QTextListFormat.Style.ListDecimal if ordered else QTextListFormat.Style.ListDisc)
        earlier = self._list_at_end() if self._take_continuing() else None
        style.setStart(earlier.format().start() + earlier.count() if earlier else int(node.attrs.get("start", 1)))
        self._depth += 1
        owner: QTextList | None = None
        for item in node.children:
            self._paragraph(4 if owner or earlier or self._depth > 1 else 8, indented=False)
            if owner:
                owner.add(self._cursor.block())
            else:
                owner = self._cursor.createList(style)
            if item.children and item.children[0].type == "paragraph":
                self._inline(item.children.pop(0), QTextCharFormat())
            self._blocks(item)
        self._depth -= 1

    def _list_at_end(self) -> QTextList | None:
        block = self._cursor.block()
        while block.isValid():
            if (owner := block.textList()) and owner.format().indent() == 1 and not QTextCursor(block).currentTable():
                return owner
            block = block.previous()
        return None

    def _take_continuing(self) -> bool:
        continuing, self._continuing = self._continuing, False
        return continuing

    def _code(self, code: str, language: str) -> None:
        if self._take_continuing():
            table = self._insert_table(1, 1, look_after(last_table(self._document)))
        else:
            table = self._backdrop("code", 2, (INSET, 8, INSET, 4))
            caption = QTextCharFormat()
            caption.setFont(theme.font("caption"))
            caption.setForeground(theme.color("muted"))
            self._cursor.insertText(language[:30] or tr("text"), caption)
            self._enter(table, 0, 1, Qt.AlignmentFlag.AlignRight)
            self._cursor.insertText(tr("Copy"), _linked(caption, f"copy:{table.objectIndex()}"))
            table.mergeCells(1, 0, 1, 2)

        last = table.rows() - 1
        table.cellAt(last, 0).setFormat(_padded(INSET, 8 * last, INSET, 0))
        self._enter(table, last, 0)
        style = QTextCharFormat()
        style.setFont(theme.font(mono=True))
        for ink, pieces in groupby(highlight(code, language), key=lambda piece: piece[1]):
            style.setForeground(theme.color(ink))
            self._cursor.insertText("".join(text for text, _ in pieces), style)
        self._leave(table)

    def _table(self, rows: list[Node]) -> None:
        continuing = self._take_continuing()
        look = look_after(last_table(self._document)) if continuing else self._table_look()
        table = self._insert_table(len(rows) - continuing, len(rows[0].children), look)
        alignments = [_ALIGNMENTS[it.attrs.get("style")] for it in rows[0].children]
        head, body = _cell_formats(heading=True), _cell_formats(heading=False)
        block = _block_format(0)
        for r, row in enumerate(rows[continuing:]):
            frame, style = body if r or continuing else head
            for c, cell in enumerate(row.children):
                place = table.cellAt(r, c)
                place.setFormat(frame)
                block.setAlignment(alignments[c])
                # A figure is never broken in two: the table scrolls instead.
                block.setNonBreakableLines(len(cell.children[0].content) <= _LONGEST_UNBROKEN_CELL)
                self._cursor.setPosition(place.firstPosition())
                self._cursor.setBlockFormat(block)
                self._inline(cell.children[0], style)
        self._leave(table)

    def _backdrop(self, kind: str, size: int, padding: tuple[int, int, int, int]) -> QTextTable:
        look = self._table_look()
        look.setProperty(BACKDROP, kind)
        table = self._insert_table(size, size, look)
        for column in range(size):
            table.cellAt(0, column).setFormat(_padded(*padding))
        return table

    def _table_look(self) -> QTextTableFormat:
        look = QTextTableFormat()
        look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        look.setBorder(0)
        look.setCellSpacing(0)
        look.setLeftMargin(self._depth * self._document.indentWidth())
        look.setProperty(LIST_DEPTH, self._depth)
        return look

    def _insert_table(self, rows: int, columns: int, look: QTextTableFormat) -> QTextTable:
        # Qt ignores the top margin of what follows a table, and adds up those of two tables.
        look.setTopMargin(_GAP if self._cursor.block().length() > 1 else 0)
        look.setBottomMargin(_GAP + (8 if look.stringProperty(BACKDROP) == "code" else 4))
        self._depth = 0
        return self._cursor.insertTable(rows, columns, look)

    def _enter(
        self, table: QTextTable, row: int, column: int, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        self._cursor.setPosition(table.cellAt(row, column).firstPosition())
        self._paragraph(0, alignment)

    def _leave(self, table: QTextTable) -> None:
        self._depth = table.format().intProperty(LIST_DEPTH)
        self._cursor.setPosition(table.lastPosition() + 1)

    def _inline(self, parent: Node, style: QTextCharFormat) -> None:
        for node in parent.children:
            if node.type == "text":
                self._text(node.content, style)
            elif node.type in ("softbreak", "hardbreak"):
                self._cursor.insertText("\u2028", style)
            elif node.type == "code_inline":
                self._code_span(self._parsed.restored(node.content), style)
            elif node.type == "image":
                caption = tr("Image: {name}", name=self._parsed.restored(node.content) or node.attrs["src"])
                self._cursor.insertText(caption, _web_link(style, str(node.attrs["src"])))
            else:
                inner = QTextCharFormat(style)
                if node.type == "strong":
                    inner.setFontWeight(QFont.Weight.DemiBold)
                elif node.type == "em":
                    inner.setFontItalic(True)
                elif node.type == "s":
                    inner.setFontStrikeOut(True)
                elif node.type == "link":
                    inner = _web_link(style, str(node.attrs["href"]))
                self._inline(node, inner)

    def _text(self, text: str, style: QTextCharFormat) -> None:
        for piece in self._parsed.pieces(text):
            if isinstance(piece, str):
                for is_link, words in enumerate(_BARE_LINK.split(piece)):
                    self._cursor.insertText(words, _web_link(style, words) if is_link % 2 else style)
            elif isinstance(piece, Marker):
                start, source = self._offset + piece.start, self._parsed.source[piece.start : piece.end]
                inks = partial(self._inks, start, piece.numbers)
                self._write_changeable(partial(self._marker, start, piece.numbers, source, style), inks)
            else:
                self._make_room_for(piece)
                self._write_changeable(partial(self._formula, piece, style), partial(maths.is_typeset, piece))

    def _write_changeable(self, write: Callable[[], None], look: Callable[[], object]) -> None:
        start, written_as = self._cursor.position(), look()
        write()
        self._changeable.append(_Changeable(start, self._cursor.position(), write, look, written_as))

    def _code_span(self, code: str, style: QTextCharFormat) -> None:
        style = QTextCharFormat(style)
        style.setFont(theme.font(mono=True))
        style.setBackground(theme.color("well"))
        self._cursor.insertText(code, style)

    def _inks(self, start: int, numbers: tuple[int, ...]) -> list[str | None]:
        return [self._citation_ink(start, n) for n in numbers]

    def _marker(self, start: int, numbers: tuple[int, ...], source: str, style: QTextCharFormat) -> None:
        if not all(inks := self._inks(start, numbers)):
            self._cursor.insertText(source, style)
            return
        if self._document.characterAt(self._cursor.position() - 1) == " ":
            self._cursor.deletePreviousChar()
            self._cursor.insertText("\u00a0", style)  # keeps the citation on its sentence's line
        for n, ink in zip(numbers, inks, strict=True):
            chip = _linked(style, f"cite:{start}:{n}")
            chip.setFont(theme.font(bold=True))
            chip.setForeground(theme.color(ink or "accent"))
            self._cursor.insertText(f"[{n}]", chip)

    def _make_room_for(self, formula: Formula) -> None:
        if formula.display and self._cursor.block().length() > 1:
            if self._cursor.block().text().endswith("\u2028"):
                self._cursor.deletePreviousChar()
            self._paragraph(_GAP)
        if formula.display and not self._cursor.currentList():
            centred = QTextBlockFormat()
            centred.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            self._cursor.mergeBlockFormat(centred)

    def _formula(self, formula: Formula, style: QTextCharFormat) -> None:
        image = maths.picture(formula, theme.color("text").name(), self._scale)
        if image is None:
            self.waiting += [] if maths.is_typeset(formula) else [formula]
            if maths.needs_text_font(formula):
                self._cursor.insertText(maths.as_text(formula.latex), style)
            else:
                self._code_span(formula.latex, style)
            return
        picture = QTextImageFormat()
        picture.setName(f"formula:{image.cacheKey()}")
        picture.setToolTip(formula.latex.replace("<", "&lt;"))
        picture.setWidth(image.deviceIndependentSize().width())
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        self._document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(picture.name()), image)
        self._cursor.insertImage(picture)


def _block_format(gap: int) -> QTextBlockFormat:
    block = QTextBlockFormat()
    block.setTopMargin(gap)
    block.setLineHeight(4, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    return block


def _cell_formats(*, heading: bool) -> tuple[QTextTableCellFormat, QTextCharFormat]:
    frame = _padded(8, 8, 12, 4)
    frame.setBottomBorder(1)
    frame.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    frame.setBottomBorderBrush(theme.color("border_strong" if heading else "border"))
    style = QTextCharFormat()
    style.setProperty(QTextFormat.Property.FontPixelSize, theme.SIZE["reading"] - 1)
    style.setFontWeight(QFont.Weight.DemiBold if heading else QFont.Weight.Normal)
    return frame, style


def _padded(left: int, top: int, right: int, bottom: int) -> QTextTableCellFormat:
    cell = QTextTableCellFormat()
    cell.setLeftPadding(left)
    cell.setTopPadding(top)
    cell.setRightPadding(right)
    cell.setBottomPadding(bottom)
    return cell


def _linked(style: QTextCharFormat, target: str) -> QTextCharFormat:
    linked = QTextCharFormat(style)
    linked.setAnchor(True)
    linked.setAnchorHref(target)
    linked.setForeground(theme.color("accent"))
    return linked


def _web_link(style: QTextCharFormat, address: str) -> QTextCharFormat:
    """A link only to the web or to mail, with its real address as the tip."""
    if not SAFE_LINK.match(address):
        return style
    linked = _linked(style, address)
    linked.setFontUnderline(True)
    linked.setToolTip(address.replace("<", "%3C"))
    return linked
