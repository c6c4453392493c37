"""The models on offer, which suits this computer, and their files."""

import platform
import sys
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import psutil

import resources
from agent.messages import Value

Hub = Literal["Hugging Face", "ModelScope"]
HUBS: tuple[Hub, ...] = ("Hugging Face", "ModelScope")
_WORKING_MEMORY_GB = 2.0  # the window's cache, Quire and the system


class Offer(Value, frozen=True):
    name: str
    note: str
    repository: str
    file: str
    gigabytes: float

    def fits(self, memory_gb: float) -> bool:
        return self.gigabytes + _WORKING_MEMORY_GB <= memory_gb


@cache
def catalogue() -> tuple[Offer, ...]:
    table = tomllib.loads((resources.ROOT / "catalogue.toml").read_text(encoding="utf-8"))
    return msgspec.convert(table["models"], tuple[Offer, ...])


def memory_gb() -> float:
    return psutil.virtual_memory().total / 1e9


def recommended(memory: float) -> Offer:
    """The largest that leaves the computer usable. Without Apple's GPU, a smaller one answers sooner."""
    share = 0.35 if sys.platform == "darwin" and platform.machine() == "arm64" else 0.2
    return next((offer for offer in reversed(catalogue()) if offer.gigabytes <= memory * share), catalogue()[0])


def partial_files(model: Path) -> list[Path]:
    return list(model.parent.glob(f"{model.name}.*.part"))


def delete(model: Path) -> None:
    for path in (model, *partial_files(model)):
        path.unlink(missing_ok=True)
