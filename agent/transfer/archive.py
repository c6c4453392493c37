"""A backup's file: a ZIP of these, of which only the first two are always there.

quire-backup.json   the version, and the set-up that is not files
history.db
profiles.toml
files/DOCUMENT      work/CHAT/…      tools/…      skills/SKILL/…
"""

import re
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from agent.documents.folders import stamp_of
from agent.files import cause_of, is_newer, replacing, sweep
from agent.sandbox.folder import is_plain_name
from agent.storage.rows import DOCUMENT, ID
from agent.transfer.job import Job, TransferError
from agent.transfer.set_up import SetUp

VERSION = 1
MANIFEST, HISTORY, PROFILES = "quire-backup.json", "history.db", "profiles.toml"
_NAME = re.compile(rf"(?:work/{ID}|tools|skills/[^/]+)/.+|files/{DOCUMENT}|{MANIFEST}|{HISTORY}|{PROFILES}")
_MOST_FILES = 200_000
_MOST_BYTES = 200 * 10**9
_LARGEST_SET_UP = 10**7
_ENCRYPTED = 0x1


class DamagedError(TransferError):
    def __init__(self, reason: object) -> None:
        super().__init__(f"The backup is damaged ({reason}), so nothing was changed. Copy it again, or use another.")


class NewerError(TransferError):
    def __init__(self) -> None:
        super().__init__("The backup was made by a newer Quire, so nothing was changed. Update Quire.")


class _Manifest(msgspec.Struct):
    version: int
    set_up: SetUp


def is_allowed(name: str) -> bool:
    """Whether a backup may hold it: on every system, it stays inside the folder that it names."""
    return bool(_NAME.fullmatch(name)) and all(map(is_plain_name, name.split("/", 2)))


def pack(path: Path, set_up: SetUp, files: Mapping[str, Path], job: Job) -> None:
    """This blocks."""
    sizes = [stamp[0] for it in files.values() if (stamp := stamp_of(it))]
    _require_within_limits(len(sizes) + 1, sum(sizes))
    job.begin("Writing the backup", sum(sizes))
    sweep(path.parent)
    try:
        with replacing(path) as partial:
            with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(MANIFEST, msgspec.json.encode(_Manifest(VERSION, set_up)))
                for name, source in files.items():
                    _add(archive, name, source, job)
            job.advance()
    except OSError as error:
        reason = cause_of(error)
        raise TransferError(f"{path} could not be saved. {reason}") from None


def unpack(path: Path, folder: Path, job: Job) -> tuple[SetUp, dict[str, Path]]:
    """Each file is unpacked under a number, never under its own name. This blocks."""
    try:
        file = path.open("rb")
    except OSError as error:
        reason = cause_of(error)
        raise TransferError(f"{path} cannot be read. {reason}") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            set_up = _read_manifest(archive)
            members = {it.filename: it for it in archive.infolist() if not it.is_dir()}
            size = sum(it.file_size for it in members.values())
            _require_within_limits(len(members), size)
            # The history is held twice until it has been merged.
            if (needed := size + archive.getinfo(HISTORY).file_size) > shutil.disk_usage(folder).free:
                raise TransferError(f"Restoring this backup needs {needed / 10**9:,.1f} GB free. Make room first.")
            for member in members.values():
                _require_sound(member)
            job.begin("Unpacking the backup", size)
            files = {name: folder / str(number) for number, name in enumerate(members)}
            for name, target in files.items():
                with archive.open(members[name]) as packed, target.open("xb") as unpacked:
                    job.copy(packed, unpacked)
            return set_up, files
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, NotImplementedError) as error:
        raise DamagedError(error) from None


def _add(archive: zipfile.ZipFile, name: str, source: Path, job: Job) -> None:
    try:
        content = source.open("rb")
    except (FileNotFoundError, PermissionError):  # a running chat may have deleted it just now
        job.left["Files that could not be read"] += 1
        return
    with content, archive.open(name, "w", force_zip64=True) as packed:
        job.copy(content, packed)


def _read_manifest(archive: zipfile.ZipFile) -> SetUp:
    if MANIFEST not in archive.namelist():
        raise TransferError("That is not a Quire backup. For an export from ChatGPT or Claude, use Import chats.")
    _require_sound(archive.getinfo(MANIFEST))
    with archive.open(MANIFEST) as packed:
        text = packed.read(_LARGEST_SET_UP)
    try:
        if is_newer(text, VERSION):
            raise NewerError
        return msgspec.json.decode(text, type=_Manifest).set_up
    except (msgspec.DecodeError, RecursionError) as error:
        raise DamagedError(error) from None


def _require_sound(member: zipfile.ZipInfo) -> None:
    name = member.filename
    if not is_allowed(name):
        raise DamagedError(f"it should not hold {name[:80]!r}")
    # Other methods can unpack to any size in one step.
    if member.flag_bits & _ENCRYPTED or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DamagedError("it was packed again by another program")
    if member.header_offset < 0 or (name in (MANIFEST, PROFILES) and member.file_size > _LARGEST_SET_UP):
        raise DamagedError(f"{name[:80]!r} is too large or misplaced")


def _require_within_limits(files: int, size: int) -> None:
    if files > _MOST_FILES or size > _MOST_BYTES:
        raise TransferError(f"A backup can hold {_MOST_FILES:,} files and {_MOST_BYTES // 10**9} GB, and this is more.")
