"""Files named ".doc" or ".rtf". Word opens half a dozen formats under those names, so programs export them all."""

from importlib import import_module
from pathlib import Path

from agent.documents.readers.package import container_of
from agent.documents.section import Section

_READERS = {"ole": "word97", "zip": "word", "rtf": "rtf", "mime": "mail", "markup": "html", "text": "plain"}


def read(path: Path) -> list[Section]:
    return list(import_module(f"agent.documents.readers.{_READERS[container_of(path)]}").read(path))
