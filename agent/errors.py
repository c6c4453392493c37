"""Failures that are written for the user. Any other exception is a bug."""

from typing import Literal

Mend = Literal["retry", "set_up_model"]
"""What a front end can offer as a button."""


class QuireError(Exception):
    """The message names the cause and what to do about it."""

    mend: Mend | None = None


class ModelError(QuireError):
    mend: Mend | None = "retry"


class ModelSetupError(ModelError):
    """Trying again cannot help until the address, key or model is changed."""

    mend = "set_up_model"


class DocumentError(QuireError):
    pass


class PasswordNeededError(DocumentError):
    pass


class InternalReaderError(DocumentError):
    """A bug in code that a worker process ran."""

    worker_traceback = ""
    """The exception's type and stack frames, without its message."""


class StorageError(QuireError):
    pass


class NewerFileError(StorageError):
    def __init__(self, path: object) -> None:
        super().__init__(f"{path} was written by a newer Quire, so it is neither used nor changed. Update Quire.")


class DamagedHistoryError(StorageError):
    def __init__(self, path: object, detail: object) -> None:
        super().__init__(
            f"The chat history in {path} is damaged ({detail}). "
            "To save what can be read of it, quit Quire and run: quire doctor --rescue"
        )


class ToolError(QuireError):
    """Raised by a tool; the message goes back to the model as the result."""
