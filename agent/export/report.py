"""An answer and its sources as paragraphs and tables of styled text, which each format then writes.

Nothing here can be a picture or raw markup, so no export can load or run anything.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from agent.documents.citations.wording import finding, group_uncited_figures
from agent.markup import SAFE_LINK, Formula, Marker, Parsed
from agent.messages import Citation, Message, Passage, Value
from agent.text import HAN, one_line
from agent.web.links import address_in

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")  # XML cannot hold most of these
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
_FAILED = "†"
_LONGEST_TITLE = 200


class Words(Value, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    kind: Literal["text", "code", "maths", "citation"] = "text"
    link: str = ""


Line = tuple[Words, ...]


class Paragraph(Value, frozen=True):
    words: Line
    heading: int = 0
    quoted: bool = False
    depth: int = 0
    """The lists that it is within."""
    item: int | Literal["bullet"] | None = None
    """What it opens an item of a list with."""


class Code(Value, frozen=True):
    text: str
    language: str = ""


class Grid(Value, frozen=True):
    rows: tuple[tuple[Line, ...], ...]
    """The first is the header."""
    alignments: tuple[str, ...]
    """For each column: left, center or right."""


Block = Paragraph | Code | Grid


class Report(Value, frozen=True):
    title: str
    blocks: tuple[Block, ...]

    @property
    def is_chinese(self) -> bool:
        return bool(re.search(f"[{HAN}]", self.title))


def report_of(question: str, reply: Message, passages: Mapping[int, Passage]) -> Report:
    """The question is its title, unless the answer opens with one."""
    blocks = list(_Reader(reply).blocks())
    if not (blocks and isinstance(blocks[0], Paragraph) and blocks[0].heading == 1):
        blocks.insert(0, Paragraph((_words(one_line(question, _LONGEST_TITLE)),), heading=1))
    title = "".join(it.text for it in blocks[0].words) if isinstance(blocks[0], Paragraph) else ""
    if not reply.complete:
        blocks.append(Paragraph((Words("This answer was cut short.", italic=True),)))
    for group in group_uncited_figures(reply, passages):
        if group.check.check == "not_found":
            blocks.append(Paragraph((_words(f"{_FAILED} {group.texts}: {group.result}", Words("", bold=True)),)))
    return Report(one_line(title, _LONGEST_TITLE), (*blocks, *_sources(reply.all(Citation), passages)))


def _sources(citations: Sequence[Citation], passages: Mapping[int, Passage]) -> Iterator[Paragraph]:
    if citations:
        yield Paragraph((Words("Sources"),), heading=2)
    for n, uses in groupby(sorted(citations, key=lambda it: it.n), lambda it: it.n):
        passage = passages.get(n)
        words = [Words(f"[{n}]", kind="citation"), *(_place(passage) if passage else [Words(" No source")])]
        if doubts := dict.fromkeys(finding(it, passage) for it in uses if it.check == "not_found"):
            words += [Words(" "), _words(f"{_FAILED} {'; '.join(doubts)}", Words("", bold=True))]
        yield Paragraph(tuple(words))


def _place(passage: Passage) -> list[Words]:
    address = address_in(passage.file)
    place = passage.place.replace(f" ({address})", "", 1) if address else passage.place
    link = [Words(". "), _words(address, _linked(Words(""), address))] if address else []
    return [_words(f" {one_line(place, _LONGEST_TITLE)}"), *link]


class _Reader:
    def __init__(self, reply: Message) -> None:
        self._parsed = Parsed(reply.text)
        self._checks = {(it.marker[0], it.n): it.check for it in reply.all(Citation)}

    def blocks(self) -> Iterator[Block]:
        return self._blocks(self._parsed.tree, Paragraph(()))

    def _blocks(self, parent: Node, setting: Paragraph) -> Iterator[Block]:
        for node in parent.children:
            if node.type in ("paragraph", "heading"):
                yield replace(setting, words=self._line(node), heading=int(node.tag[1:] or 0))
            elif node.type in ("bullet_list", "ordered_list"):
                yield from self._list(node, replace(setting, depth=setting.depth + 1))
            elif node.type == "blockquote":
                yield from self._blocks(node, replace(setting, quoted=True))
            elif node.type in ("fence", "code_block"):
                code = _words(self._parsed.restored(node.content).removesuffix("\n")).text
                yield Code(code, re.split(r"[^\w+#-]", node.info.strip())[0])
            elif node.type == "table":
                rows = [row.children for part in node.children for row in part.children]
                alignments = (str(it.attrs.get("style", "left")).removeprefix("text-align:") for it in rows[0])
                yield Grid(tuple(tuple(map(self._line, row)) for row in rows), tuple(alignments))

    def _list(self, node: Node, setting: Paragraph) -> Iterator[Block]:
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            opens_with_text = item.children and item.children[0].type == "paragraph"
            words = self._line(item.children.pop(0)) if opens_with_text else ()
            yield replace(setting, words=words, item=number if node.type == "ordered_list" else "bullet")
            yield from self._blocks(item, setting)

    def _line(self, node: Node) -> Line:
        """With neighbours of one style joined."""
        styled = groupby((it for it in self._inline(node, Words("")) if it.text), lambda it: replace(it, text=""))
        return tuple(_words("".join(it.text for it in same), style) for style, same in styled)

    def _inline(self, parent: Node, style: Words) -> Iterator[Words]:
        for node in parent.children:
            if node.type == "text":
                yield from (self._piece(it, style) for it in self._parsed.pieces(node.content))
            elif node.type in ("softbreak", "hardbreak"):
                yield replace(style, text="\n")
            elif node.type == "code_inline":
                yield replace(style, text=self._parsed.restored(node.content), kind="code")
            elif node.type == "image":
                caption = f"Image: {self._parsed.restored(node.content) or node.attrs['src']}"
                yield replace(_linked(style, str(node.attrs["src"])), text=caption)
            elif node.type == "link":
                yield from self._inline(node, _linked(style, str(node.attrs["href"])))
            else:
                yield from self._inline(
                    node, replace(style, **({_STYLES[node.type]: True} if node.type in _STYLES else {}))
                )

    def _piece(self, piece: str | Marker | Formula, style: Words) -> Words:
        if isinstance(piece, str):
            return replace(style, text=piece.replace("\u2028", "\n"))
        if isinstance(piece, Formula):
            return replace(style, text=" ".join(piece.latex.split()), kind="maths")
        checks = [self._checks.get((piece.start, n)) for n in piece.numbers]
        if not all(checks):  # a document's own footnote
            return replace(style, text=self._parsed.source[piece.start : piece.end])
        marks = (f"[{n}]{_FAILED * (check == 'not_found')}" for n, check in zip(piece.numbers, checks, strict=True))
        return replace(style, text="".join(marks), kind="citation", link="")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def _words(text: str, style: Words | None = None) -> Words:
    return replace(style or Words(""), text=printable(text))


def _linked(style: Words, address: str) -> Words:
    return replace(style, link=_UNPRINTABLE.sub("", address)) if SAFE_LINK.match(address) else style
