"""The commands and their options. It imports nothing heavy, because the window starts through it too."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction

COMMANDS = ("ask", "search", "read", "history", "doctor")


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="quire",
        usage="quire [--quick] [FILE ...]\n       quire COMMAND ...",
        description="Ask about your documents, and check every answer against the page. "
        "With files or nothing at all, the window opens; with --quick, a small one for a quick question.",
    )
    commands = parser.add_subparsers(dest="command", required=True, prog="quire", metavar="COMMAND")

    locked = ArgumentParser(add_help=False)
    locked.add_argument("--password", default="", metavar="P", help="for PDFs that need one")
    files = ArgumentParser(add_help=False, parents=[locked])
    files.add_argument("--file", action="append", default=[], metavar="PATH", help="a file, folder or URL; repeatable")
    files.add_argument("--library", action="append", default=[], metavar="NAME", help="use a library; repeatable")
    files.add_argument("--budget", type=_positive, metavar="TOKENS", help="the most that passages may take")
    files.add_argument("--json", action="store_true", help="print JSON")
    model = ArgumentParser(add_help=False)
    model.add_argument("--base-url", metavar="URL", help="an OpenAI-compatible server; its key is QUIRE_API_KEY")
    model.add_argument("--model", metavar="NAME", help="the model's name on the server, or a FILE.gguf to run here")

    ask = commands.add_parser("ask", parents=[files, model], help="answer a question, with citations")
    ask.add_argument("question", nargs="?", default="", metavar="QUESTION")
    ask.add_argument("--assistant", metavar="NAME", help="use its instructions, model, tools and memory")
    ask.add_argument("--think", action=BooleanOptionalAction, help="let the model reason first")
    ask.add_argument("--tool-format", choices=("auto", "native", "nous", "xml", "qwen"), default="auto")
    ask.add_argument("--think-budget", type=_positive, metavar="TOKENS", help="limit the reasoning; implies --think")
    ask.add_argument("--tool", action="append", default=[], metavar="NAME", help="switch a tool on; repeatable")
    ask.add_argument("--mcp", action="append", default=[], metavar="CONFIG.json", help="MCP servers to use as well")
    ask.add_argument("--web", action="store_true", help="let the model search and read the web")
    ask.add_argument("--yes", action="store_true", help="approve every tool call")
    mode = ask.add_mutually_exclusive_group()
    mode.add_argument("--every-page", action="store_true", help="have the model read all of the files, not search them")
    mode.add_argument("--each-file", action="store_true", help="put each line of QUESTION to each file, for a table")
    mode.add_argument("--research", action="store_true", help="search and read the web at length, for a cited report")
    for limit in ("steps", "minutes", "tokens"):
        ask.add_argument(f"--research-{limit}", type=_positive, metavar="N", help=f"the most {limit} for --research")
    ask.add_argument("--export", metavar="FILE", help="save the answer as .md or .docx, or a table as .csv or .xlsx")
    ask.add_argument("--continue", dest="resume", action="store_true", help="go on with the last chat and its files")

    search = commands.add_parser("search", parents=[files], help="print the passages that `ask` would first send")
    queries = search.add_mutually_exclusive_group(required=True)
    queries.add_argument("query", nargs="?", metavar="QUERY")
    queries.add_argument("--queries", metavar="FILE", help="one query a line")

    read = commands.add_parser("read", parents=[locked], help="print a file's text as the model would get it")
    read.add_argument("path", metavar="FILE_OR_URL")

    history = commands.add_parser("history", help="list the chats, or search them")
    history.add_argument("query", nargs="?", metavar="QUERY")
    history.add_argument("--json", action="store_true", help="print a line of JSON for each")

    doctor = commands.add_parser("doctor", parents=[model], help="check the set-up, and say how to mend it")
    doctor.add_argument("--rescue", action="store_true", help="rebuild a damaged history from what can be read of it")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError("give a whole number above 0")
    return int(text)
