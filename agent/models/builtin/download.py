"""Fetches a model from a hub: resumable, and checked against the hub's checksum before it is used."""

import asyncio
import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import NamedTuple

import httpx2

from agent.errors import QuireError
from agent.files import make_folder
from agent.models.builtin.catalogue import HUBS, Hub, Offer, partial_files
from agent.models.endpoint import Endpoint
from agent.models.faults import explain_connection
from agent.models.transport import make_client

Progress = Callable[[int, int], None]
"""The bytes that are there, and all of them."""

_ROOTS = {
    "Hugging Face": ("HF_ENDPOINT", "https://huggingface.co"),
    "ModelScope": ("MODELSCOPE_ENDPOINT", "https://modelscope.cn"),
}
_ON_MODELSCOPE = {"openai": "openai-mirror"}  # the owners that have another name there
_SILENCE_SECONDS = 60
_TIMEOUT = httpx2.Timeout(_SILENCE_SECONDS, connect=8)
_REPORT_SECONDS = 0.1


class _Listed(NamedTuple):
    url: str
    size: int
    digest: str
    """The content's SHA-256, or for a small file on Hugging Face, Git's SHA-1."""


async def download(offer: Offer, folder: Path, progress: Progress, hubs: tuple[Hub, ...] = HUBS) -> Path:
    await download_files(offer.name, offer.repository, [offer.file], folder, progress, hubs)
    return folder / offer.file


async def download_files(
    name: str, repository: str, files: Sequence[str], folder: Path, progress: Progress, hubs: tuple[Hub, ...] = HUBS
) -> None:
    """From the first of `hubs` that has them. Cancelling pauses: a later call goes on from there."""
    failures = []
    for hub in hubs:
        variable, default = _ROOTS[hub]
        endpoint = Endpoint((os.environ.get(variable) or default).rstrip("/"))
        async with await make_client(endpoint, follow_redirects=True, timeout=_TIMEOUT) as http:
            try:
                async with asyncio.timeout(_SILENCE_SECONDS):
                    listed = await _look_up(http, hub, endpoint.url, repository, files)
                return await _fetch_all(http, listed, folder, progress)
            except httpx2.HTTPStatusError as error:
                failures.append(f"{hub} answered with HTTP {error.response.status_code}.")
            except (httpx2.RequestError, TimeoutError, json.JSONDecodeError) as error:
                failures.append(str(explain_connection(hub, error)).partition(". ")[0] + ".")
            except (LookupError, TypeError, ValueError):
                failures.append(f"{hub} does not list it.")
            except OSError as error:
                raise QuireError(f"{name} could not be saved in {folder}: {error.strerror}.") from None
    raise QuireError(f"{name} was not downloaded. {' '.join(failures)} Try again: what has arrived is kept.")


async def _look_up(
    http: httpx2.AsyncClient, hub: Hub, root: str, repository: str, files: Sequence[str]
) -> dict[str, _Listed]:
    if hub == "Hugging Face":
        listing = (await http.get(f"{root}/api/models/{repository}/tree/main")).raise_for_status().json()
        route = f"{root}/{repository}/resolve/main/"
        facts = {it["path"]: (it["size"], it.get("lfs", it)["oid"]) for it in listing if it["path"] in files}
    else:
        owner, _, model = repository.partition("/")
        api = f"{root}/api/v1/models/{_ON_MODELSCOPE.get(owner, owner)}/{model}/repo"
        listing = (await http.get(f"{api}/files?Revision=master")).raise_for_status().json()["Data"]["Files"]
        route = f"{api}?Revision=master&FilePath="
        facts = {it["Path"]: (it["Size"], it["Sha256"]) for it in listing if it["Path"] in files}
    if not all(re.fullmatch("[0-9a-f]{64}|[0-9a-f]{40}", digest) for _, digest in facts.values()):
        raise ValueError(facts)
    return {file: _Listed(route + file, *facts[file]) for file in files}


async def _fetch_all(http: httpx2.AsyncClient, files: dict[str, _Listed], folder: Path, progress: Progress) -> None:
    done, total = 0, sum(listed.size for listed in files.values())
    reported = -_REPORT_SECONDS

    def arrived(have: int) -> None:
        nonlocal reported
        if done + have == total or time.monotonic() > reported + _REPORT_SECONDS:
            reported = time.monotonic()
            progress(done + have, total)

    for file, listed in files.items():
        if not await asyncio.to_thread(_is_intact, folder / file, listed):
            await _fetch(http, listed, folder / file, arrived)
        done += listed.size


async def _fetch(http: httpx2.AsyncClient, listed: _Listed, model: Path, arrived: Callable[[int], None]) -> None:
    partial = model.with_name(f"{model.name}.{listed.digest[:16]}.part")
    have = await asyncio.to_thread(_make_room, model, partial, listed.size)
    while have < listed.size:
        try:
            have = await _add_the_rest(http, listed, partial, have, arrived)
        except (httpx2.RequestError, TimeoutError):  # go on by itself, for as long as each connection brings more
            before, have = have, await asyncio.to_thread(_size_of, partial)
            if have <= before:
                raise
    arrived(listed.size)
    if not await asyncio.to_thread(_is_intact, partial, listed):
        await asyncio.to_thread(partial.unlink)
        raise QuireError("The download was damaged on its way, and has been deleted. Download it again.")
    await asyncio.to_thread(_put_in_place, partial, model)


async def _add_the_rest(
    http: httpx2.AsyncClient, listed: _Listed, partial: Path, have: int, arrived: Callable[[int], None]
) -> int:
    request = http.build_request("GET", listed.url, headers={"Range": f"bytes={have}-", "Accept-Encoding": "identity"})
    async with asyncio.timeout(_SILENCE_SECONDS):
        response = await http.send(request, stream=True)
    async with aclosing(response):
        have = have if response.raise_for_status().status_code == 206 else 0
        with await asyncio.to_thread(lambda: partial.open("ab" if have else "wb")) as file:
            async for block in response.aiter_bytes():
                have += await asyncio.to_thread(file.write, block)
                if have >= listed.size:
                    return have
                arrived(have)
    raise httpx2.ReadError("It ended early.")


def _size_of(partial: Path) -> int:
    return partial.stat().st_size if partial.exists() else 0


def _make_room(model: Path, partial: Path, size: int) -> int:
    """How much of this very content is there already."""
    make_folder(model.parent)
    have = _size_of(partial)
    if (short := size - have - shutil.disk_usage(model.parent).free) > 0:
        raise QuireError(f"The disk has no room for this model. Free {short / 1e9:.1f} GB, or choose a smaller one.")
    return have


def _is_intact(path: Path, listed: _Listed) -> bool:
    if not path.exists():
        return False
    checksum = hashlib.sha256() if len(listed.digest) == 64 else hashlib.sha1(b"blob %d\0" % listed.size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: checksum).hexdigest() == listed.digest


def _put_in_place(partial: Path, model: Path) -> None:
    partial.replace(model)
    for other_version in partial_files(model):
        other_version.unlink()
