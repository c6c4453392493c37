"""Character error rate and time of OCR, on pages that are drawn here and then worn. See docs/scans.md."""

import time
import unicodedata

from agent.documents.ocr.page import recognised
from agent.documents.section import Section
from tests.benchmarks.measuring import report
from tests.fakes.scans import TEXTS, draw, errors, worn

PAGES = {
    "clean, 200 dpi": lambda placed: draw(placed),
    "worn, 150 dpi": lambda placed: worn(draw(placed, dpi=150, face="Sans")),
    "worn, 100 dpi": lambda placed: worn(draw(placed, dpi=100), -3),
    "worn, 150 dpi, sideways": lambda placed: worn(draw(placed, dpi=150)).rotate(90, expand=True),
    "worn, 150 dpi, upside down": lambda placed: worn(draw(placed, dpi=150)).rotate(180),
}


def run(options):
    recognised(Section(""), draw([(1, 1, TEXTS["vi"])]).convert("RGB"))  # loads the models
    for language, text in TEXTS.items():
        text = "\n".join([text] * 4)
        truth = unicodedata.normalize("NFKC", text)
        for name, page in PAGES.items():
            image = page([(0.8, 1.5, text)]).convert("RGB")
            started, used = time.perf_counter(), time.process_time()
            section = recognised(Section(""), image)
            seconds = f"{time.perf_counter() - started:.1f} s ({time.process_time() - used:.1f} s of CPU)"
            rate = errors(truth, unicodedata.normalize("NFKC", section.text)) / len("".join(truth.split()))
            report(f"{language}, {name}", f"{rate:.1%} wrong, {seconds}{', unsure' * section.unsure}")
