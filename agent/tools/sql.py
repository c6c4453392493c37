"""The tool with which a model counts and sums over attached tables, with no sandbox."""

import resources
from agent.documents import sql
from agent.documents.document import reader_of
from agent.documents.workers import Workers
from agent.errors import DocumentError, InternalReaderError, ToolError
from agent.messages import Table, ToolResult
from agent.models.base import Json
from agent.run import Run
from agent.text import counted
from agent.tools.base import BaseTool


class _TableWorker(Workers):
    """A chat's own process, which keeps the tables loaded between calls. Stop kills it."""

    def __init__(self) -> None:
        super().__init__(1)


class Sql(BaseTool):
    name = "sql"
    description = resources.prompt("sql")
    parameters = [{"name": "query", "type": "string"}]  # noqa: RUF012
    risk = "none"

    async def invoke(self, arguments: Json, run: Run) -> ToolResult:
        files = (
            sql.Source(it.label, reader_of(it.document), run.files.path_of(it), it.document) for it in run.files.ready
        )
        sources = tuple(source for source in files if source.reader in sql.TABLE_READERS)
        if not sources:
            raise ToolError("No CSV file or spreadsheet is attached.")
        worker = run.workspace.hold(_TableWorker, _TableWorker)
        try:
            answer = await worker.run(sql.answer, sources, arguments.get("query", ""))
        except InternalReaderError as error:
            raise ToolError(str(error)) from None
        except DocumentError:
            raise ToolError("It took too much time or memory. Use a simpler query or fewer tables.") from None
        if answer.failed:
            raise ToolError(answer.text)
        if not answer.rows:
            return ToolResult(answer.text)
        count = len(answer.rows) - 1
        extent = f"The first {count} of {counted(count + answer.rows_left_out, 'row')}:" * bool(answer.rows_left_out)
        rows = ["|".join(cell.replace("|", "\\|") for cell in row) for row in answer.rows]
        # The caveats come first, so that cutting a long result never loses them.
        lines = [*filter(None, (answer.text, extent)), *rows, *["No rows match."] * (not count)]
        return ToolResult("\n".join(lines), blocks=(Table(answer.rows, answer.rows_left_out),))
