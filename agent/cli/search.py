"""`quire search`."""

import asyncio
from argparse import Namespace
from importlib import import_module
from pathlib import Path

from agent.cli.shared import open_engine, read_files, show, show_json, tell
from agent.errors import QuireError
from agent.text import well_formed


async def run(options: Namespace) -> int:
    if not options.file and not options.library:
        raise QuireError("There is nothing to search. Name a file or folder with --file.")
    queries = _read_queries(Path(options.queries)) if options.queries else [well_formed(options.query)]
    asyncio.get_running_loop().run_in_executor(None, import_module, "agent.documents.ranking")  # while files are read
    async with open_engine() as engine, read_files(engine, options.file, options.password, options.library) as shelf:
        for query in queries:
            selection = await shelf.select(query, options.budget or engine.passage_budget)
            if not selection.passages:
                raise QuireError("The budget is too small for any passage. Give at least 100 tokens.")
            if not selection.matches:
                tell(f"Nothing matches {query!r}, so this is how the files begin.")
            if options.json:
                passages = [{"file": it.file, "page": it.page, "text": it.text} for it in selection.best_first]
                show_json({"query": query, "passages": passages})
                continue
            if options.queries:
                show(f"===== {query} =====")
            for passage in selection.best_first:
                show(f"--- {passage.place} ---\n{passage.text}\n")
    return 0


def _read_queries(path: Path) -> list[str]:
    from agent.documents.readers.plain import decode

    try:
        return [line.strip() for line in decode(path).split("\n") if line.strip()]
    except OSError as error:
        raise QuireError(f"{path} cannot be read: {error.strerror}.") from None
