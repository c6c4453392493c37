"""A worker process: it does one job after another for `workers.py`. It starts often, so it imports little."""

import pickle

from agent import processes
from agent.errors import DocumentError, InternalReaderError


def _serve() -> None:
    jobs, results = processes.become_child()
    while jobs.peek(1):
        function, args, kwargs = pickle.load(jobs)
        try:
            outcome = function(*args, **kwargs)
        except (DocumentError, MemoryError) as error:
            outcome = error
        except Exception as error:
            outcome = _convert_exception(error)
        pickle.dump(outcome, results)
        results.flush()


def _convert_exception(error: Exception) -> DocumentError:
    """The message of `error` may quote the document, and a source path may name the user, so both are dropped."""
    from traceback import walk_tb

    from agent.documents.readers.damage import is_io_error
    from agent.files import cause_of

    if isinstance(error, OSError) and is_io_error(error):
        reason = cause_of(error)
        return DocumentError(f"It could not be read. {reason}")
    error_type = type(error).__name__
    internal_error = InternalReaderError(
        f"Quire had an internal error ({error_type}) while reading it. Report this bug, or save it in another format."
    )
    frames = (
        f"  {frame.f_globals.get('__name__')}:{line_number} in {frame.f_code.co_name}"
        for frame, line_number in walk_tb(error.__traceback__)
    )
    internal_error.worker_traceback = "\n".join([error_type, *frames])
    return internal_error


if __name__ == "__main__":
    _serve()
