"""E-mail, with the attachments that other readers can read."""

import email
import email.policy
from collections.abc import Iterator
from contextlib import suppress
from email import errors
from email.message import EmailMessage
from importlib import import_module
from pathlib import Path, PurePath
from typing import Any, cast

from msgspec.structs import replace

from agent.documents.readers import PdfSource, find_reader
from agent.documents.readers.damage import failing_as_damaged
from agent.documents.readers.html import to_markdown
from agent.documents.readers.plain import as_text, decode_bytes, parts
from agent.documents.section import Section, gap
from agent.files import scratch
from agent.text import one_line

_HEADERS = ("Subject", "From", "To", "Cc", "Bcc", "Date")
# Mail programs name a character set and then write its successor.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso-8859-1": "cp1252"}
_NEEDS_MORE_THAN_A_READER = (None, "image", "recording")
_DEEPEST = 10
_LARGEST_LOGO = 20_000  # bytes
_SIGNS_OF_LOSS = (
    errors.StartBoundaryNotFoundDefect,
    errors.CloseBoundaryNotFoundDefect,
    errors.InvalidBase64CharactersDefect,
    errors.InvalidBase64LengthDefect,
)


def _header(name: str, value: str) -> Any:
    """Those that are only shown are read as plain words. Python's parsers of addresses and dates fail on odd ones."""
    return email.policy.default.header_factory("Subject" if name.title() in _HEADERS else name, value)


_POLICY = email.policy.default.clone(header_factory=_header)


@failing_as_damaged()
def read(path: Path) -> list[Section]:
    return _message(_parse(path.read_bytes()), 0)


def _parse(data: bytes) -> EmailMessage:
    return email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=_POLICY)


def _message(message: EmailMessage, depth: int) -> list[Section]:
    headers = [f"{name}: {message[name]}" for name in _HEADERS if message[name]]
    bodies, names, attached = [], [], []
    for part in _leaves(message):
        if _is_body(part):
            bodies.append(_text(part))
        elif not _is_decoration(part):
            names.append(one_line(part.get_filename() or part.get_content_type(), 80))
            attached += [_within(names[-1], it) for it in _attachment(part, depth + 1)]
    if names:
        headers.append(f"Attachments: {', '.join(names)}")
    text = "".join(f"{piece}\n\n" for piece in ("\n".join(headers), *bodies) if piece)
    lost = depth == 0 and any(isinstance(it, _SIGNS_OF_LOSS) for part in message.walk() for it in part.defects)
    return [*parts(text, one_line(message["Subject"] or "message", 80)), *attached, *gap(lost)]


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    choices = [list(_leaves(cast(EmailMessage, it))) for it in part.iter_parts()]
    if part.get_content_subtype() == "alternative":
        # The last is the richest: it keeps tables, and the plain one is often only a note to look there.
        choices = [leaves for leaves in choices if any(_is_body(it) and _text(it) for it in leaves)][-1:] or choices
    for leaves in choices:
        yield from leaves


def _is_body(part: EmailMessage) -> bool:
    kind = part.get_content_type()
    return (kind in ("text/plain", "text/html") or kind.startswith("multipart/")) and not part.get_filename()


def _is_decoration(part: EmailMessage) -> bool:
    logo = part.get_content_maintype() == "image" and not part.is_attachment() and len(_bytes(part)) < _LARGEST_LOGO
    return logo or part.get_content_type() == "text/css" or part.get_content_subtype().endswith("-signature")


def _bytes(part: EmailMessage) -> bytes:
    return cast(bytes, part.get_payload(decode=True)) or b""


def _text(part: EmailMessage) -> str:
    charset = part.get_content_charset("ascii")
    try:
        text = as_text(_bytes(part), _SUPERSETS.get(charset, charset))
    except (LookupError, ValueError):  # it is not what the sender said
        text = decode_bytes(_bytes(part))
    return to_markdown(text, title=False) if part.get_content_subtype() == "html" else text.strip()


def _attachment(part: EmailMessage, depth: int) -> list[Section]:
    reader = find_reader(PurePath(part.get_filename("")))
    if depth <= _DEEPEST:
        with suppress(Exception):  # a broken attachment costs only itself
            if part.is_multipart():
                return [it for inner in part.iter_parts() for it in _message(cast(EmailMessage, inner), depth)]
            if reader == "mail":
                return _message(_parse(_bytes(part)), depth)
            if reader not in _NEEDS_MORE_THAN_A_READER and (sections := _read_with(str(reader), _bytes(part))):
                name, last = one_line(part.get_filename(""), 80), sections[-1]
                sections[-1] = replace(last, text=last.text.rstrip("\n") + "\n\n")
                sections[0] = replace(sections[0], text=f"Attachment: {name}\n{sections[0].text}")
                return sections
    return [Section("", unread=True)]


def _read_with(reader: str, data: bytes) -> list[Section]:
    module = import_module(f"agent.documents.readers.{reader}")
    with scratch() as folder:
        path = folder / "attachment"
        path.write_bytes(data)
        if reader != "pdf":
            return list(module.read(path))
        pages = module.read(PdfSource(path), range(len(module.survey(PdfSource(path)).page_sizes)))
    return [
        Section(f"{it.text}\n\n", heading=f"p. {it.page}", whole=True, unread=it.unread or scanned)
        for it, scanned in ((page.section, page.scanned) for page in pages)
    ]


def _within(name: str, section: Section) -> Section:
    return replace(section, heading=", ".join(filter(None, (name, section.heading))), level=section.level + 1)
