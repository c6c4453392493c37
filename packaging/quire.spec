# PyInstaller's definition of the app, for all three systems. `build.py` runs it.
import os
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import identity
import inventory

icon = Path(DISTPATH, "icon.png")
found = Analysis(
    ["frozen.py"],
    hiddenimports=contents.hidden_imports(),
    excludes=list(contents.LEFT_OUT),
    datas=[
        *(file for package in contents.WITH_DATA for file in collect_data_files(package)),
        *(file for name in contents.WITH_METADATA for file in copy_metadata(name)),
        *collect_data_files("resources", include_py_files=True),  # the sandbox's image is built from source files
        *contents.ocr_models(),
    ],
    noarchive=True,  # loose modules compress better, and Windows' two programs share them
)
files = [it for it in found.binaries + found.datas if contents.is_wanted(it[0], it[1])]
notices = Path(DISTPATH, "notices.txt")
notices.write_text(inventory.notices(it[:2] for it in files), encoding="utf-8")
files = [(name, str(notices) if Path(name) == Path("resources/notices.txt") else it, kind) for name, it, kind in files]
# On Linux, a qt.conf does the work of the hook that would load Qt into every command and worker.
scripts = [it for it in found.scripts if not (sys.platform == "linux" and it[0] == "pyi_rth_pyside6")]
archive = PYZ(found.pure)


def program(name, console):
    return EXE(
        archive,
        scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(icon) if sys.platform == "win32" else None,
        codesign_identity=os.environ.get("QUIRE_MACOS_IDENTITY") or None,
        entitlements_file=str(Path(SPECPATH, "files", "entitlements.plist")),
    )


programs = [program("quire", console=sys.platform == "linux")]
if sys.platform == "win32":  # a program without a console cannot print
    programs.append(program("quire-cli", console=True))
folder = COLLECT(*programs, files, name="quire")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Quire.app",
        icon=str(icon),
        bundle_identifier=identity.APP_ID,
        version=identity.VERSION,
        info_plist={
            "LSMinimumSystemVersion": "15.0",  # for tesserocr's wheel
            "LSApplicationCategoryType": "public.app-category.productivity",
            "CFBundleLocalizations": ["en", "zh-Hans", "vi"],
            "NSLocalNetworkUsageDescription": "Quire reaches the model servers that you set up.",
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": name, "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate", **types}
                for name, types in (
                    ("Document", {"CFBundleTypeExtensions": [it[1:] for it in identity.SUFFIXES]}),
                    ("Folder", {"LSItemContentTypes": ["public.folder"]}),
                )
            ],
        },
    )
