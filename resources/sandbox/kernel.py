"""Runs the model's code as a notebook would. This file runs in the sandbox, never in Quire itself.

SandboxFusion is sent it whole, so it needs nothing but the standard library of Python 3.10.
"""

import ast
import base64
import builtins
import errno
import importlib.machinery
import io
import json
import linecache
import logging
import os
import re
import shutil
import signal
import stat
import sys
import tarfile
import traceback
import types
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]


class Stamp(NamedTuple):
    """The fields of `lstat` that differ after a file is written, renamed or replaced."""

    size: int
    is_regular: bool
    inode: int
    mtime_ns: int
    ctime_ns: int


Stamps = dict[str, Stamp]

_INPUT_MOUNT = "/chat"
_DPI = 192  # twice that of a plain screen
_LONGEST_SIDE = 3_000
_MOST_SHOWN, _MOST_SHOWN_BYTES = 12, 16_000_000
_ROWS, _COLUMNS, _CELL = 20, 30, 200
_PIECE = 512 * 1024
_CHINESE_FONT = "WenQuanYi Micro Hei"


class Kernel:
    def __init__(self) -> None:
        self.running = False
        self._names = sys.modules["__main__"] = types.ModuleType("__main__")  # where pickle looks for functions
        self._cells = 0
        self._shown: list[Json] = []
        vars(builtins)["display"] = self.display
        sys.meta_path.insert(0, self)
        sys.path.append(str(Path.cwd()))  # last, so that an attached json.py hides nothing

    def run(self, code: str) -> Json:
        self._shown, error, pid = [], "", os.getpid()
        self._cells += 1
        importlib.invalidate_caches()
        try:
            try:
                self.running = True
                self._execute(code, f"<call {self._cells}>")
                self._show_figures()
            finally:
                self.running = False
        except BaseException as problem:
            if not (isinstance(problem, SystemExit) and not problem.code):
                error = _describe(problem)
        if os.getpid() != pid:  # the code forked, and this is the copy
            os._exit(0)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        return {"type": "Ran", "error": error, "shown": self._shown}

    def display(self, *values: Any) -> None:
        for value in values:
            if _is(value, "matplotlib.figure", "Figure"):
                self._show_figure(value)
            elif _is(value, "PIL.Image", "Image"):
                value = value.convert("RGBA")
                value.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
                value.save(png := io.BytesIO(), "png")
                self._show_picture(png)
            elif _is(value, "pandas.io.formats.style", "Styler"):
                self.display(value.data)
            elif _is(value, "pandas", "DataFrame") and len(value.columns):
                print(value.to_string(max_rows=60, min_rows=_ROWS, max_cols=_COLUMNS, show_dimensions="truncate"))
                self._show(_table(value))
            else:
                print(repr(value))

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        """An import hook. Matplotlib takes half a second to load, so it is adapted only when the code wants it."""
        if name != "matplotlib.pyplot":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_adapt(pyplot: Any) -> None:
            load(pyplot)
            pyplot.show = lambda *_, **__: self._show_figures()
            pyplot.rcParams["savefig.dpi"] = _DPI
            _fall_back_on_chinese_font()

        spec.loader.exec_module = load_and_adapt
        return spec

    def _execute(self, code: str, name: str) -> None:
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        try:
            tree = ast.parse(code, name)
        except SyntaxError:
            tree = ast.parse(_without_notebook_commands(code), name)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, name, "exec"), vars(self._names))
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), name, "eval"), vars(self._names))
            if value is not None and not _is_part_of_a_plot(value):
                self.display(value)

    def _show_figures(self) -> None:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for number in pyplot.get_fignums():
                if (figure := pyplot.figure(number)).axes:
                    self._show_figure(figure)

    def _show_figure(self, figure: Any) -> None:
        dpi = min(_DPI, _LONGEST_SIDE / max(figure.get_size_inches()))
        figure.savefig(png := io.BytesIO(), format="png", dpi=dpi, bbox_inches="tight")
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(figure)
        self._show_picture(png)

    def _show_picture(self, png: io.BytesIO) -> None:
        self._show({"type": "picture", "data": base64.b64encode(png.getvalue()).decode()})

    def _show(self, block: Json) -> None:
        size = sum(len(it.get("data", "")) for it in (*self._shown, block))
        if len(self._shown) < _MOST_SHOWN and size < _MOST_SHOWN_BYTES:
            self._shown.append(block)
        else:
            print("(Not shown to the user: this call has no room for more plots and tables.)")


def _is(value: Any, module: str, kind: str) -> bool:
    """Without importing the module."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))


def _is_part_of_a_plot(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else value
    return type(first).__module__.startswith(("matplotlib.", "seaborn.")) and type(first).__name__ != "Figure"


def _without_notebook_commands(code: str) -> str:
    """Models write `%matplotlib inline` and `!ls` from habit."""
    code = re.sub(r"(?m)^( *)(?:!|%(?=pip ))(.+)", lambda it: f"{it[1]}_ = __import__('os').system({it[2]!r})", code)
    return re.sub(r"(?m)^( *)%(matplotlib|config|load_ext|autoreload)\b.*", r"\1pass", code)


def _fall_back_on_chinese_font() -> None:
    """Whatever font the code or a style asks for, Chinese comes out as characters and not as boxes."""
    fonts = sys.modules["matplotlib.font_manager"]
    asked_for = fonts.FontProperties.get_family
    fonts.FontProperties.get_family = lambda self: list(dict.fromkeys([*asked_for(self), "DejaVu Sans", _CHINESE_FONT]))
    logging.getLogger(fonts.__name__).setLevel(logging.ERROR)


def _table(frame: Any) -> Json:
    top = frame.iloc[:_ROWS, :_COLUMNS]
    if any(top.index.names) or top.index.dtype.kind != "i":  # mere row numbers are left out
        top = top.reset_index(names=[name or "" for name in top.index.names], allow_duplicates=True)
    header = [" ".join(map(str, name)).strip() if isinstance(name, tuple) else name for name in top.columns]
    rows = [header, *top.astype(object).where(top.notna(), "").itertuples(index=False)]
    more = ["…"] * (frame.shape[1] > _COLUMNS)
    cells = [[_cell(value) for value in row] + more for row in rows]
    return {"type": "table", "rows": cells, "rows_left_out": len(frame) - len(top)}


def _cell(value: Any) -> str:
    if isinstance(value, float):
        value = float(f"{value:.6f}" if abs(value) >= 1 else f"{value:.6g}")
    text = str(value).removesuffix(" 00:00:00")
    return text if len(text) <= _CELL else f"{text[:_CELL]}…"


def _describe(problem: BaseException) -> str:
    """The lines of the model's own code and the error. Frames inside libraries would only fill its window."""
    frames = [it for it in traceback.extract_tb(problem.__traceback__) if it.filename.startswith("<call ")]
    lines = ["Traceback (most recent call last):\n", *traceback.format_list(frames[-8:])] if frames else []
    return "".join([*lines, *traceback.format_exception_only(type(problem), problem)])[:4_000].rstrip()


def read_stamp(path: Path) -> Stamp | None:
    with suppress(OSError):
        status = path.lstat()
        return Stamp(
            status.st_size, stat.S_ISREG(status.st_mode), status.st_ino, status.st_mtime_ns, status.st_ctime_ns
        )
    return None


def list_files(folder: Path) -> Stamps:
    """Return every entry except bytecode caches and readable directories. No link is followed."""
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: paths.append(Path(error.filename))):
        folders[:] = [name for name in folders if name != "__pycache__"]
        paths.extend(Path(parent, name) for name in names)
        paths.extend(Path(parent, name) for name in folders if Path(parent, name).is_symlink())
    return {path.relative_to(folder).as_posix(): stamp for path in paths if (stamp := read_stamp(path))}


def changes(folder: Path, before: Stamps, after: Stamps, room: int) -> Iterator[Json]:
    """The events that carry new and changed files out, up to `room` bytes, and that name those left out."""
    yield from ({"type": "Removed", "name": name} for name in before.keys() - after.keys())
    for name, stamp in sorted(item for item in after.items() if item[1] != before.get(item[0])):
        # A sparse or hard-linked file takes no room here, but would outside. So would an input too large to copy.
        if stamp.size > room or is_input_link(folder / name):
            yield {"type": "Oversized", "name": name}
        elif not stamp.is_regular or "/." in f"/{name}" or not os.access(folder / name, os.R_OK):
            yield {"type": "Removed", "name": name}
            yield {"type": "Skipped", "name": name}
        else:
            room -= stamp.size
            with (folder / name).open("rb") as file:
                for _ in range(0, stamp.size or 1, _PIECE):
                    yield {"type": "Piece", "name": name, "data": base64.b64encode(file.read(_PIECE)).decode()}


def is_input_link(path: Path) -> bool:
    with suppress(OSError):
        return path.is_symlink() and path.is_file() and path.resolve().is_relative_to(_INPUT_MOUNT)
    return False


def replace_link_with_copy(link: Path) -> None:
    """Raise `OSError`, and keep `link`, if its target does not fit in the file system."""
    target = link.resolve()
    if (size := target.stat().st_size) > shutil.disk_usage(link.parent).free:
        raise OSError(errno.ENOSPC, f"No space for a writable copy of this {size:,}-byte input", str(link))
    temporary = link.with_name(f".copy-{os.urandom(8).hex()}")
    try:
        shutil.copyfile(target, temporary)
        temporary.replace(link)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_on_write(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook that replaces a link to a read-only input before Python opens it for writing."""
    if event != "open" or isinstance(arguments[0], int):
        return
    path, flags = Path(os.fsdecode(arguments[0])), arguments[2]
    if flags & (os.O_WRONLY | os.O_RDWR) and not flags & os.O_EXCL and is_input_link(path):
        if flags & os.O_TRUNC and flags & os.O_CREAT:
            path.unlink()
        else:
            replace_link_with_copy(path)


def as_line(event: Json) -> bytes:
    return json.dumps(event, ensure_ascii=False).encode(errors="replace") + b"\n"


def run_once(code: str, events_file: str, room: int) -> None:
    """For SandboxFusion, which hands back only files whose names are known beforehand."""
    os.environ["MPLBACKEND"] = "Agg"
    before = list_files(folder := Path.cwd())
    ran = Kernel().run(code)
    after = list_files(folder)
    with (folder / events_file).open("wb") as events:
        events.writelines(map(as_line, (ran, *changes(folder, before, after, room))))


def serve() -> None:
    """Code comes in on descriptor 3, and how it went goes out on 4."""
    kernel = Kernel()
    del sys.path[0]  # or this script's siblings would hide attached modules of the same names
    sys.addaudithook(_copy_on_write)
    tarfile.TarFile.dereference = True  # archive the content of a linked input, as zipfile does

    def interrupt(*_: object) -> None:
        if kernel.running:
            raise KeyboardInterrupt

    Path("/proc/self/oom_score_adj").write_text("1000")  # when memory runs out, the driver lives to say so
    with os.fdopen(3, "rb") as requests, os.fdopen(4, "wb") as answers:
        for request in requests:
            signal.signal(signal.SIGINT, interrupt)
            answers.write(as_line(kernel.run(json.loads(request))))
            answers.flush()


if __name__ == "__main__":
    serve()
