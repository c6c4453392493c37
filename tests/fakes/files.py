"""Documents for tests to read."""

import io
import random

import pypdf
from reportlab.lib.pagesizes import letter
from reportlab.pdfgen.canvas import Canvas

LEFT, TOP, LEADING = 72, 720, 18
CAPEX = "Capital expenditure came to $1,577 million in 2018."
_WORDS = "market supply factory customer quarter policy region product labour freight".split()  # noqa: SIM905


def write_pdf(path, pages, *, rotate=0, password="", bookmarks=()):
    """A page is a text with its line breaks, or None for a scanned one."""
    drawn = io.BytesIO()
    canvas = Canvas(drawn, pagesize=letter)
    for page in pages:
        for shape in range(50 if page is None else 0):
            canvas.rect(LEFT, TOP - shape * 10, 300, 4, fill=1)
        for at, line in enumerate((page or "").split("\n")):
            canvas.drawString(LEFT, TOP - at * LEADING, line)
        canvas.showPage()
    canvas.save()
    writer = pypdf.PdfWriter(clone_from=drawn)
    for page in writer.pages:
        page.rotate(rotate)
    for title, page in bookmarks:
        writer.add_outline_item(title=title, page_number=page)
    if password:
        writer.encrypt(password, algorithm="AES-128")
    path.parent.mkdir(parents=True, exist_ok=True)
    writer.write(path)
    return path


def generate_prose(sentence_count, seed=0):
    """Return sentences for a long reply: unlike `filler`, they form no cycle and copy no document."""
    generator = random.Random(seed)
    return "\n".join(f"The {' '.join(generator.choices(_WORDS, k=10))} matters." for _ in range(sentence_count))


def filler(seed, lines=30):
    return "\n".join(
        " ".join(_WORDS[(seed * 7 + line * 3 + word * word) % 10] for word in range(10)).capitalize() + "."
        for line in range(lines)
    )


def write_report(path, pages=30, **options):
    """Too long to be given whole. `CAPEX` is the sixth line of page 17."""
    texts = [filler(page) for page in range(pages)]
    texts[16] = f"{filler(1, 5)}\n{CAPEX}\n{filler(2, 20)}"
    return write_pdf(path, texts, **options)


def write_text(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
