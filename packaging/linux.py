"""The .deb, and the archive that runs from any folder."""

import os
import platform
import re
import shutil
import time
from pathlib import Path
from string import Template

from contents import CARRIED_SYSTEM_LIBRARY
from identity import APP_ID, BUILD, DIST, HERE, VERSION, run

import resources

_UNUSED_GPL_CODECS = (
    ("av.libs/libx264-*", "av.libs/libavcodec-*", "x264"),
    ("av.libs/libx265-*", "av.libs/libavcodec-*", "x265"),
    ("tesserocr.libs/libjbig-*", "tesserocr.libs/libtiff-*", "jbg"),
)
"""Each library, the one that links to it, and how its names begin."""
_WITH_DEBUG_DATA = ("libpython*", "python3*/lib-dynload/*.so", "xllamacpp/*.so")
"""Only these: `strip` breaks some libraries that a wheel's tools have patched."""


def wrap(app: Path, fast: bool) -> list[Path]:
    libraries = app / "_internal"
    run("strip", "--strip-debug", *(it for pattern in _WITH_DEBUG_DATA for it in libraries.glob(pattern)))
    for pattern, users, prefix in _UNUSED_GPL_CODECS:
        (library,), (user,) = libraries.glob(pattern), libraries.glob(users)
        _hollow_out(library, user, prefix)
    (app / "qt.conf").write_text("[Paths]\nPrefix = _internal/PySide6/Qt\n")
    shutil.copy(libraries / "resources" / "notices.txt", app)
    os.umask(0o022)
    run("chmod", "-R", "u=rwX,go=rX", app)
    level = 0 if fast else 6
    return [_deb(app, level), _archive(app, level)]


def _write_desktop_files(share: Path) -> None:
    entry = _fill("quire.desktop", share / "applications" / f"{APP_ID}.desktop")
    about = _fill("metainfo.xml", share / "metainfo" / f"{APP_ID}.metainfo.xml", date=time.strftime("%Y-%m-%d"))
    _copy(resources.ROOT / "icons" / "quire.svg", share / "icons/hicolor/scalable/apps" / f"{APP_ID}.svg")
    run("desktop-file-validate", entry)
    run("appstreamcli", "validate", "--no-net", about)


def _hollow_out(library: Path, user: Path, prefix: str) -> None:
    """Replace a library that Quire never calls. Its user will not load without its names, so those alone remain."""
    names = re.findall(rf"\b{prefix}_\w+", run("nm", "--dynamic", "--undefined-only", user))
    source = BUILD / f"{prefix}.c"
    source.write_text("".join(f"void *{name}(void) {{ return 0; }}\n" for name in names))
    library.unlink()
    run("cc", "-shared", "-fPIC", f"-Wl,-soname,{library.name}", "-o", library, source)


def _deb(app: Path, level: int) -> Path:
    work = BUILD / "deb"
    shutil.rmtree(work, ignore_errors=True)
    root = work / "debian" / "quire"
    shutil.copytree(app, root / "opt/quire", symlinks=True, copy_function=os.link)
    for library in (root / "opt/quire/_internal").iterdir():
        if CARRIED_SYSTEM_LIBRARY.match(library.name):
            library.unlink()  # the system's own get its security updates
    _write_desktop_files(root / "usr/share")
    _copy(app / "notices.txt", root / "usr/share/doc/quire/copyright")
    (root / "usr/bin").mkdir()
    (root / "usr/bin/quire").symlink_to("/opt/quire/quire")
    architecture = run("dpkg", "--print-architecture").strip()
    kilobytes = run("du", "-sk", root).split()[0]
    depends = _depends(work, root)
    _fill("control", root / "DEBIAN/control", architecture=architecture, kilobytes=kilobytes, depends=depends)
    deb = DIST / f"quire_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{level}", "--build", root, deb)
    return deb


def _depends(work: Path, root: Path) -> str:
    """The packages of the libraries that the bundle links to and does not carry."""
    (work / "debian" / "control").write_text("Source: quire\n\nPackage: quire\nArchitecture: any\n")
    (root / "DEBIAN").mkdir()  # marks what is below `root` as one package
    app = root / "opt/quire"
    binaries = [it for it in app.rglob("*.so*") if it.is_file() and not it.is_symlink()]
    options = ("-O", "--warnings=0", "--ignore-missing-info", f"-l{app / '_internal'}")
    return run("dpkg-shlibdeps", *options, app / "quire", *binaries, cwd=work).strip().removeprefix("shlibs:Depends=")


def _archive(app: Path, level: int) -> Path:
    _write_desktop_files(app / "share")
    _fill("add-to-menu", app / "add-to-menu").chmod(0o755)
    archive = DIST / f"quire-{VERSION}-linux-{platform.machine()}.tar.xz"
    options = ("--owner=0", "--group=0", "--sort=name", f"--use-compress-program=xz -T0 -{level}")
    run("tar", "--create", *options, "--file", archive, app.name, cwd=app.parent)
    return archive


def _fill(template: str, path: Path, **values: str) -> Path:
    text = Template((HERE / "files" / template).read_text(encoding="utf-8"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.safe_substitute(values, app_id=APP_ID, version=VERSION), encoding="utf-8")
    return path


def _copy(source: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, path)
