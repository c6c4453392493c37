"""EPUB books, in reading order."""

import re
from pathlib import Path

from msgspec.structs import replace

from agent.documents.readers.html import to_markdown
from agent.documents.readers.markdown import by_heading
from agent.documents.readers.package import Package, open_package, require_element, resolve
from agent.documents.readers.plain import decode_bytes
from agent.documents.section import Section
from agent.errors import DocumentError

# In XHTML these are closed. An HTML parser would take the rest of the chapter for their content.
_SELF_CLOSED = re.compile(r"<(title|script|style|iframe|textarea)\b[^<>]*/>")


def read(path: Path) -> list[Section]:
    with open_package(path) as package:
        listing = require_element(package.xml("META-INF/container.xml"), ".//{*}rootfile").get("full-path", "")
        book = package.xml(listing)
        parts = {it.get("id"): resolve(listing, it.get("href", "")) for it in book.iterfind("{*}manifest/{*}item")}
        spine = dict.fromkeys(parts.get(it.get("idref"), "") for it in book.iterfind("{*}spine/{*}itemref"))
        if _encrypted(package) & set(spine):
            raise DocumentError("It is copy-protected (DRM), so only its seller's app can read it.")
        credits = [it.text for name in ("title", "creator") for it in book.iterfind(f".//{{*}}{name}") if it.text]
        sections = [Section("\n".join(credits) + "\n\n", heading="title")] if credits else []
        for number, part in enumerate(spine, 1):
            sections += _chapter(package, part, f"part {number}")
        return sections


def _chapter(package: Package, part: str, place: str) -> list[Section]:
    if part not in package:
        return [Section("", heading=place, unread=True)]
    page = _SELF_CLOSED.sub("", decode_bytes(package.read(part)))
    if text := to_markdown(page, title=False):
        return [replace(it, heading=it.heading or place) for it in by_heading(text + "\n\n")]
    return [Section("", heading=place, unread=True)] if re.search(r"<(img|image)\b", page) else []


def _encrypted(package: Package) -> set[str]:
    listing = "META-INF/encryption.xml"
    references = package.xml(listing).iter("{*}CipherReference") if listing in package else ()
    return {resolve("", it.get("URI", "")) for it in references}
