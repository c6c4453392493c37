"""Data that ships with Quire: prompts, the theme, icons, the sample and Qwen's vocabulary."""

from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent
SAMPLE = ROOT / "sample" / "Sample report.pdf"


@cache
def prompt(name: str) -> str:
    return (ROOT / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()
