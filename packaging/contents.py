"""What goes into the bundle, beyond what PyInstaller finds by following imports, and what stays out."""

import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

WHOLE = (
    *("agent", "desktop", "resources"),
    *("anyascii", "anyio", "av", "chardet", "httpcore2", "httpx2", "keyring", "mcp_types", "openai", "tesserocr"),
    "tiktoken_ext",
)
"""Packages that load their modules by name, or from compiled code."""
WITH_DATA = (
    *("anyascii", "chardet", "docx", "faster_whisper", "latex2mathml", "opencc", "pypdfium2"),
    *("pypdfium2_raw", "trafilatura", "ziafont", "ziamath"),
)
WITH_METADATA = ("quire", "httpcore2", "httpx2", "keyring", "mcp", "openai", "opentelemetry-api")
"""For their versions and entry points."""
_STANDARD_BUT_UNWANTED = (
    *(
        "antigravity",
        "curses",
        "_curses",
        "_curses_panel",
        "distutils",
        "ensurepip",
        "idlelib",
        "lib2to3",
        "pydoc_data",
    ),
    *("test", "this", "tkinter", "_tkinter", "turtle", "turtledemo", "venv", "nis", "crypt", "_crypt"),
    *("readline", "_dbm", "_gdbm"),  # these link to GPL libraries
)
LEFT_OUT = (
    *_STANDARD_BUT_UNWANTED,
    *("rapidocr", "cv2", "shapely", "pyclipper", "omegaconf"),  # only rapidocr's models are used
    *("hf_xet", "fsspec", "PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageTk", "PIL._imagingtk", "PIL.ImageQt"),
    *("pip", "pkg_resources", "setuptools", "_distutils_hack", "PyInstaller"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL"),
)
_UNUSED_FILE = re.compile(
    r"""plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics-.*)/
    | plugins/.*q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|gtk3|pdf|tvirtualkeyboard)
    | Qt6?(EglF[sS]|Network|Pdf|Qml|Quick|VirtualKeyboard) | opengl32sw
    | ^PySide6/.*translations/(?!qtbase_zh_CN)
    | ^onnxruntime/capi/(libonnxruntime\.|onnxruntime\.dll)  # Python's module has the runtime in itself
    | ^libonnxruntime\.
    | ^opencc/clib/(bin|include|lib|lib64)/
    | \.(pyi|pxd|pyx)$ | \.dist-info/(RECORD|direct_url\.json|sboms/)""",
    re.VERBOSE,
)
CARRIED_SYSTEM_LIBRARY = re.compile(
    r"lib(ssl|crypto|sqlite3|ffi|bz2|lzma|gomp|xcb-(cursor|icccm|image|keysyms|render-util|util))\.so"
)
"""For the archive: those that differ between Linux systems, or that many lack. Graphics and fonts are the system's."""


def hidden_imports() -> list[str]:
    """With the standard library, which the user's own tools may import."""
    standard = sorted(sys.stdlib_module_names.difference(_STANDARD_BUT_UNWANTED))
    return [module for package in (*WHOLE, *standard) for module in _modules(package)]


def ocr_models() -> list[tuple[str, str]]:
    """With the file by which their folder is found. It is never imported."""
    folder = _folder("rapidocr")
    assert folder
    models = [(str(it), "rapidocr/models") for it in folder.glob("models/PP-OCRv6_*_small.onnx")]
    return [(str(folder / "__init__.py"), "rapidocr"), *models]


def is_wanted(name: str, source: str) -> bool:
    """For a file that comes from `source`, and would be `name` in the bundle."""
    if sys.platform == "linux" and re.match(r"(/usr)?/lib(64)?/(?!python)", source):
        return name.startswith("libpython") or bool(CARRIED_SYSTEM_LIBRARY.match(name))
    return not _UNUSED_FILE.search(Path(name).as_posix())


def _modules(package: str) -> Iterator[str]:
    """Found without importing any."""
    if find_spec(package):
        yield package
    if folder := _folder(package):
        for path in sorted(folder.rglob("*")):
            parts = (*path.relative_to(folder.parent).parent.parts, path.name.partition(".")[0])
            if path.suffix in (".py", ".so", ".pyd") and not {"__main__", "test", "testing", "tests"} & set(parts):
                yield ".".join(parts).removesuffix(".__init__")


def _folder(package: str) -> Path | None:
    spec = find_spec(package)
    return Path(next(iter(spec.submodule_search_locations))) if spec and spec.submodule_search_locations else None
