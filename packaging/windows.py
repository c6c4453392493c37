"""The installer, made by NSIS. It is signed if `QUIRE_WINDOWS_CERTIFICATE` is a thumbprint in the user's store."""

import os
from pathlib import Path

from identity import DIST, HERE, SUFFIXES, VERSION, run
from PIL import Image

_TIMESTAMPS = "http://timestamp.digicert.com"


def wrap(app: Path, fast: bool) -> list[Path]:
    icon, suffixes = app.with_name("icon.ico"), app.with_name("suffixes.nsh")
    Image.open(app.with_name("icon.png")).save(icon)
    suffixes.write_text("".join(f"!insertmacro Suffix {it}\n" for it in SUFFIXES))
    installer = DIST / f"quire-{VERSION}-setup.exe"
    values = {"APP": app, "ICON": icon, "SUFFIXES": suffixes, "OUTPUT": installer, "VERSION": VERSION}
    values["COMPRESSOR"] = "zlib" if fast else "/SOLID lzma"
    _sign(*app.glob("*.exe"))
    run("makensis", "-WX", *(f"-D{name}={value}" for name, value in values.items()), HERE / "files" / "installer.nsi")
    _sign(installer)
    return [installer]


def _sign(*programs: Path) -> None:
    if thumbprint := os.environ.get("QUIRE_WINDOWS_CERTIFICATE"):
        run("signtool", "sign", "/sha1", thumbprint, "/fd", "sha256", "/tr", _TIMESTAMPS, "/td", "sha256", *programs)
