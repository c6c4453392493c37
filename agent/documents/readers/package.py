"""What Office, OpenDocument and EPUB files come in: a ZIP archive of XML parts, or Office's older container."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

import olefile
from lxml import etree
from lxml.etree import _Element as Element

from agent.documents.readers.damage import DAMAGED, failing_as_damaged
from agent.errors import DocumentError

LOCKED = "It has a password. Open it, and save a copy without one."
_LARGEST_UNPACKED = 1_000_000_000
_PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)

Container = Literal["zip", "ole", "rtf", "mime", "markup", "text"]


def container_of(path: Path) -> Container:
    """By content, since programs export web pages and RTF under Office's suffixes."""
    with path.open("rb") as content:
        start = content.read(512)
    if start.startswith(b"PK\3\4"):
        return "zip"
    if start.startswith(olefile.MAGIC):
        return "ole"
    start = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    if start.startswith(b"{\\rtf"):
        return "rtf"
    if start.startswith(b"<"):
        return "markup"
    return "mime" if b"mime-version:" in start else "text"


@contextmanager
def open_ole(path: Path) -> Iterator[olefile.OleFileIO]:
    with failing_as_damaged(), olefile.OleFileIO(path) as container:
        if container.exists("EncryptedPackage"):
            raise DocumentError(LOCKED)
        # A stream's sectors may form a ring, which olefile follows for as long as the stream claims to be.
        if max(it.size for it in container.direntries if it) > path.stat().st_size:
            raise DocumentError(DAMAGED)
        yield container


@contextmanager
def open_package(path: Path) -> Iterator["Package"]:
    """A part that turns out to be missing or broken while it is open is reported as damage."""
    if container_of(path) == "ole":
        with open_ole(path):
            raise DocumentError("It is in an older Office format than its name says. Open it and save a new copy.")
    with failing_as_damaged(etree.XMLSyntaxError), zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED:
            raise DocumentError(f"It unpacks to more than {_LARGEST_UNPACKED // 10**6:,} MB. Split it into parts.")
        package = Package(archive)
        if b"encryption-data" in package.manifest:
            raise DocumentError(LOCKED)
        yield package


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.lacks_parts = False
        """Something that a reader went looking for should be there, and is not."""
        self._archive = archive
        self._entries = {it.filename.replace("\\", "/").lower(): it for it in archive.infolist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._entries

    @property
    def manifest(self) -> bytes:
        """OpenDocument's list of its parts."""
        return self.read("META-INF/manifest.xml") if "META-INF/manifest.xml" in self else b""

    def expect(self, part: str) -> bool:
        """Whether a part that the file refers to is there."""
        self.lacks_parts |= part not in self
        return part in self

    def read(self, part: str) -> bytes:
        return self._archive.read(self._get_entry(part))

    def xml(self, part: str) -> Element:
        return parse_xml(self.read(part))

    def count(self, part: str, mark: bytes) -> int:
        """Many times faster than parsing, and hardly ever too low."""
        with self._archive.open(self._get_entry(part)) as content:
            return sum(piece.count(mark) for piece in iter(lambda: content.read(1 << 20), b""))

    def stream(self, part: str, *names: str) -> Iterator[Element]:
        """The elements with these names, as each ends. Each is dropped after its turn, for a part may be huge."""
        with self._archive.open(self._get_entry(part)) as content:
            for _, element in etree.iterparse(content, tag=[f"{{*}}{it}" for it in names], resolve_entities=False):
                yield element
                element.clear()

    def links(self, part: str = "") -> dict[str, Link]:
        """The parts that an Office part refers to, by id. With no part, those of the package itself."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            it.get("Id", ""): Link(it.get("Type", "").rpartition("/")[2], resolve(part, it.get("Target", "")))
            for it in (self.xml(listing) if listing in self else ())
            if it.get("TargetMode") != "External"
        }

    def linked(self, part: str, *kinds: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind in kinds and self.expect(link.part)]

    @property
    def main_part(self) -> str:
        if not (parts := self.linked("", "officeDocument")):
            raise DocumentError(DAMAGED)
        return parts[0]

    def _get_entry(self, part: str) -> zipfile.ZipInfo:
        if part not in self:
            raise DocumentError(DAMAGED)
        return self._entries[part.lower()]


def get_linked_part(links: dict[str, Link], link_id: str) -> str:
    if link_id not in links:
        raise DocumentError(DAMAGED)
    return links[link_id].part


def require_element(parent: Element, path: str) -> Element:
    if (element := parent.find(path)) is None:
        raise DocumentError(DAMAGED)
    return element


@failing_as_damaged(etree.XMLSyntaxError)
def parse_xml(data: bytes) -> Element:
    return etree.fromstring(data, _PARSER)


def resolve(part: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(target))).lstrip("/")


def name_of(element: Element) -> str:
    """Without the namespace, which differs between the versions of a format."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """The one of that name in any namespace."""
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if str(key).endswith(f"}}{name}")), default)
