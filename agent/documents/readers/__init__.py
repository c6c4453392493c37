"""A module for each format. They run in worker processes; this file holds what both sides share."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from agent.errors import DocumentError

MOST_CHARACTERS = 100_000_000

_SUFFIXES = {
    "pdf": "pdf",
    "word": "docx docm dotx",
    "doc": "doc rtf",
    "opendocument": "odt odp",
    "slides": "pptx pptm ppsx",
    "workbook": "xlsx xlsm xls ods",
    "delimited": "csv tsv",
    "html": "html htm xhtml",
    "epub": "epub",
    "mail": "eml mht mhtml",
    "markdown": "md markdown mdx",
    "data": "json jsonl ndjson jsonc json5 geojson yaml yml properties",
    "xml": "xml xsd xsl xslt rss atom",
    "plain": """txt text log rst adoc org tex bib srt vtt ics vcf diff patch toml ini cfg conf
        asm bash bat c cc cjs clj cmake cmd cpp cs css cxx dart erl ex exs f90 fs go gradle graphql groovy h hpp hs
        java jl js jsx kt kts less lua m mjs mk ml mm php pl proto ps1 py pyi r rb rmd rs sass scala scss sh sol sql
        svelte swift tf ts tsx v vb vue zig zsh""",
    "image": "png jpg jpeg tif tiff bmp webp gif",
    "recording": "mp3 wav m4a mp4 mov flac ogg webm mkv",
}
READERS = {f".{suffix}": reader for reader, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
"""A reader's name ends the id of every stored document, so it never changes."""
_DATA_SUFFIXES = (".parquet", ".feather", ".arrow", ".orc", ".npy", ".npz", ".sqlite", ".sqlite3", ".db", ".dta")
_TEXT_NAME = re.compile(
    r"authors|change(s|log)|contributing|copying|install|licen[cs]e|news|notice|readme|todo"
    r"|(container|docker|gem|jenkins|just|(gnu)?make|proc|rake|vagrant)file",
    re.IGNORECASE,
)


def find_reader(name: PurePath) -> str | None:
    return "plain" if _TEXT_NAME.fullmatch(name.name) else READERS.get(name.suffix.lower())


def is_data_file(name: PurePath) -> bool:
    """Of a kind that has no reader, and that the sandbox's libraries open."""
    return name.suffix.lower() in _DATA_SUFFIXES


def reader_for(path: Path) -> str:
    if reader := find_reader(path):
        return reader
    kind = f"{path.suffix.lower()} files" if path.suffix else "files with no extension"
    if is_data_file(path):
        raise DocumentError(f"Quire does not search {kind}. Use Run Python code on it, or save it as CSV.")
    raise DocumentError(f"Quire does not read {kind}. Save it as PDF, DOCX, XLSX, PPTX or text.")


@dataclass(frozen=True)
class PdfSource:
    path: Path
    password: str = field(default="", repr=False)


class PdfSurvey(NamedTuple):
    page_sizes: tuple[tuple[float, float], ...]
    locked: bool


class PageImage(NamedTuple):
    width: int
    height: int
    pixels: bytes
    """Four bytes each: blue, green, red and padding."""


class Box(NamedTuple):
    """In fractions of the page as it is shown, from its top left."""

    left: float
    top: float
    right: float
    bottom: float
