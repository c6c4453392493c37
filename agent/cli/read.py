"""`quire read`."""

from argparse import Namespace

from agent.cli.shared import open_engine, read_files, show


async def run(options: Namespace) -> int:
    async with open_engine() as engine, read_files(engine, [options.path], options.password) as shelf:
        for file in shelf.ready:
            if len(shelf.all) > 1:
                show(f"===== {file.label} =====")
            document = await shelf.document(file.document)
            pieces = (f"--- page {it.page} ---\n{it.text}\n" if it.page else it.text for it in document.sections)
            show("".join(pieces).strip())
    return 0
