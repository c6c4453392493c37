"""Writes a report as Markdown anew, so that a viewer finds in it no HTML to run and no picture to fetch."""

import re
from urllib.parse import quote

from agent.export.report import Block, Code, Grid, Line, Paragraph, Report, Words
from agent.markup import escape

_RULES = {"left": "---", "center": ":-:", "right": "--:"}


def as_markdown(report: Report) -> bytes:
    pieces, indents, in_list = [], [0], False
    for block in report.blocks:
        is_item = isinstance(block, Paragraph) and block.item is not None
        pieces += ["\n" if is_item and in_list else "\n\n", _block(block, indents)]
        in_list = is_item
    return f"{''.join(pieces).strip()}\n".encode()


def _block(block: Block, indents: list[int]) -> str:
    """`indents` holds where the text starts at each depth of the lists that are open."""
    if isinstance(block, Paragraph):
        del indents[block.depth + (block.item is None) :]
        opening = "" if block.item is None else "- " if block.item == "bullet" else f"{block.item}. "
        margin = "> " * block.quoted + " " * indents[-1]
        indents += [indents[-1] + len(opening)] * bool(opening)
        lines = _line(block.words).split("\n")
        if block.heading:
            return f"{margin}{'#' * block.heading} {' '.join(lines)}"
        return margin + opening + f"\\\n{margin}{' ' * len(opening)}".join(lines)
    del indents[1:]
    if isinstance(block, Code):
        fence = "``" + _ticks(block.text)
        return f"{fence}{block.language}\n{block.text}\n{fence}"
    return _grid(block)


def _grid(grid: Grid) -> str:
    header, *rows = ([re.sub(r"\\?\|", r"\\|", _line(it)).replace("\n", " ") for it in row] for row in grid.rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, [_RULES[it] for it in grid.alignments], *rows))


def _line(line: Line) -> str:
    text = ""
    for words in line:
        written = _words(words)
        if text.endswith("!") and written.startswith("["):  # or it would be a picture
            text = f"{text[:-1]}\\!"
        elif words.kind != "citation" and text.endswith("]") and written.startswith(("(", ":")):  # or a link
            text += "\\"
        text += written
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _words(words: Words) -> str:
    if not (bare := words.text.strip()):
        return words.text
    if words.kind == "code":
        padding = " " * ("`" in bare)
        text = _ticks(bare) + padding + " ".join(bare.split("\n")) + padding + _ticks(bare)
    elif words.kind == "maths":  # harmless also to a viewer that knows no maths
        text = "$" + re.sub(r"(?<=!)(?=\[)|(?<=\])(?=[(:])|(?<=<)|`", " ", bare).strip() + "$"
    else:
        text = bare if words.kind == "citation" else "\n".join(escape(it.lstrip()) for it in bare.split("\n"))
    if words.link:
        text = f"[{text}]({quote(words.link, safe='/:?#@!$&+,;=%~')})"
    marks = "~~" * words.struck + "**" * words.bold + "*" * words.italic
    before, _, after = words.text.partition(bare)
    return f"{before}{marks}{text}{marks[::-1]}{after}"


def _ticks(code: str) -> str:
    return "`" + max(re.findall("`+", code), key=len, default="")
