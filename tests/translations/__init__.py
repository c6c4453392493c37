"""Gathers every string for Qt's translation tools, and compiles the translations."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path
from shutil import which
from xml.etree import ElementTree

from desktop.words import LANGUAGES
from tests.translations.gathering import ROOT, from_elsewhere

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def update(folder):
    """Brings the .ts files in `folder` into line with the source, and the .qm files with them."""
    with tempfile.TemporaryDirectory() as scratch:
        marked = Path(scratch, "marked.py")
        marked.write_text("".join(f"translate{entry!r}\n" for entry in from_elsewhere()), encoding="utf-8")
        sources = [*sorted((ROOT / "desktop").rglob("*.py")), marked]
        for code in TRANSLATED:
            catalogue = folder / f"quire_{code}.ts"
            options = "-locations", "none", "-no-obsolete", "-tr-function-alias", "QT_TR_NOOP+=phrase"
            _run("lupdate", *sources, *options, "-target-language", code, "-ts", catalogue)
            _run("lrelease", catalogue)


def messages(catalogue):
    """Each translation by its context, source and sense. One that is unfinished is empty."""
    found = {}
    for context in ElementTree.parse(catalogue).iter("context"):
        for message in context.iter("message"):
            key = context.findtext("name"), message.findtext("source"), message.findtext("comment", "")
            translation = message.find("translation")
            found[key] = "" if translation.get("type") else translation.findtext("numerusform", translation.text) or ""
    return found


def _run(tool, *arguments):
    program = which(f"pyside6-{tool}", path=sysconfig.get_path("scripts"))
    subprocess.run([program, "-silent", *arguments], check=True)
