"""Recognises files of passwords, keys and tokens, which are skipped unless the user attached them explicitly."""

import asyncio

from msgspec.structs import replace

from agent.documents.document import Document
from agent.errors import DocumentError

SCREENING_VERSION = 1  # raise it when the content check recognises more
_ADVICE = " To use it, attach it by itself."
KEY_FILE_REASON = "It looks like a key file." + _ADVICE
NAME_REASON = "Its name suggests that it holds passwords or keys." + _ADVICE
CONTENT_REASON = "It appears to hold passwords, keys or tokens." + _ADVICE
CREDENTIAL_REASONS = KEY_FILE_REASON, NAME_REASON, CONTENT_REASON


class CredentialsError(DocumentError):
    """The file must be skipped. The message is one of `CREDENTIAL_REASONS`."""


async def screen_document(document: Document) -> Document:
    """Return `document` marked as checked, or raise `CredentialsError`."""

    def check_content() -> bool:
        from agent.documents.credentials.content import holds_credentials  # its patterns are slow to compile

        return holds_credentials(document)

    if await asyncio.to_thread(check_content):
        raise CredentialsError(CONTENT_REASON)
    return replace(document, screening_version=SCREENING_VERSION)
