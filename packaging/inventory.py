"""Whose files are in the bundle: their licences, and what each costs."""

import re
import sys
import sysconfig
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path, PurePath

from identity import HERE, run

import resources

_LICENCE_FILE = re.compile(r"(^|/)(licen[cs]es/.*|(licen[cs]e|copying|notice|thirdpartynotices)[^/]*)$", re.IGNORECASE)
_PYTHON = "Python and system libraries"


def notices(files: Iterable[tuple[str, str]]) -> str:
    """For a bundle of these files, each a name there and a source."""
    names, sources = zip(*files, strict=True)
    owners = {owner for name in names for owner in _owners()[_top(name)]}
    packages = sorted((owners | {"pyinstaller"}) - {"quire"}, key=str.lower)
    sections = {f"Python {sys.version.split()[0]}": _read(_python_licence())}
    sections |= {f"{it.name} {it.version}": "\n\n".join(_terms(it)) for it in map(distribution, packages)}
    sections |= dict(_system_terms(sources))
    sections |= {it.stem: _read(it) for it in sorted((HERE / "licences").iterdir())}
    sections["Apache-2.0"] = _read(resources.ROOT / "vocabulary" / "LICENSE")
    parts = (f"{'=' * 40}\n{title}\n{'=' * 40}\n{text}" for title, text in sections.items())
    return "\n\n".join((_read(resources.ROOT / "notices.txt"), *parts))


def sizes(folder: Path) -> str:
    """A table of packages. Zip's compression is quick to measure, and the downloads' own is better."""
    installed, zipped = Counter[str](), Counter[str]()
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            owner, content = min(_owners()[_top(path.relative_to(folder))], default=_PYTHON), path.read_bytes()
            installed[owner] += len(content)
            zipped[owner] += len(zlib.compress(content, 1))
    rows = [(name, installed[name], size) for name, size in zipped.most_common()]
    rows.append(("All", installed.total(), zipped.total()))
    lines = (f"| {name} | {whole / 1e6:.1f} | {packed / 1e6:.1f} |\n" for name, whole, packed in rows)
    return "".join(("| Package | Installed, MB | Zipped, MB |\n| --- | ---: | ---: |\n", *lines))


def _top(path: str | PurePath) -> str:
    return PurePath(path).parts[0].removesuffix(".pyc").removesuffix(".py")


@cache
def _owners() -> defaultdict[str, set[str]]:
    """By top folder or module. Several packages can share a folder."""
    owners = defaultdict[str, set[str]](set)
    for package in distributions():
        for top in set(map(_top, package.files or ())):
            owners[top].add(package.name)
    return owners


def _terms(package: Distribution) -> Iterator[str]:
    fields = package.metadata
    classifiers = [it for it in fields.get_all("Classifier", ()) if it.startswith("License ::")]
    yield from fields.get_all("License-Expression") or fields.get_all("License") or classifiers
    yield from fields.get_all("Home-page") or fields.get_all("Project-URL", [])[:1]
    for file in package.files or ():
        if _LICENCE_FILE.search(file.as_posix()) and file.suffix not in (".py", ".pyc"):
            yield _read(Path(file.locate()))


def _system_terms(sources: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Debian keeps each library's terms under the name of its package."""
    if sys.platform == "linux":
        libraries = sorted({f"*/{PurePath(it).name}" for it in sources if re.match(r"(/usr)?/lib/[^/]+-gnu/", it)})
        for package in sorted({line.partition(":")[0] for line in run("dpkg", "--search", *libraries).splitlines()}):
            yield package, _read(Path("/usr/share/doc", package, "copyright"))


def _python_licence() -> Path:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(file for folder in places if (file := folder / "LICENSE.txt").exists())


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
