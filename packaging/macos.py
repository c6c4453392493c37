"""The disk image. PyInstaller signs the app as `QUIRE_MACOS_IDENTITY`; `QUIRE_MACOS_NOTARY` is a notarytool profile."""

import os
import platform
from pathlib import Path

from identity import DIST, VERSION, run


def wrap(app: Path, fast: bool) -> list[Path]:
    volume = app.with_name("volume")
    run("ditto", app, volume / app.name)
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"quire-{VERSION}-macos-{platform.machine()}.dmg"
    compression = "UDZO" if fast else "ULMO"
    run(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "Quire",
        "-fs",
        "HFS+",
        "-format",
        compression,
        "-srcfolder",
        volume,
        image,
    )
    if identity := os.environ.get("QUIRE_MACOS_IDENTITY"):
        run("codesign", "--timestamp", "--sign", identity, image)
    if profile := os.environ.get("QUIRE_MACOS_NOTARY"):
        run("xcrun", "notarytool", "submit", "--wait", "--keychain-profile", profile, image)
        run("xcrun", "stapler", "staple", image)
    return [image]
