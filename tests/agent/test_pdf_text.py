import os
import random
import textwrap

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf.annotations import Text
from reportlab.lib.pagesizes import letter
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from agent.documents import jobs
from agent.documents.parsing import Parser
from agent.documents.readers import PdfSource, pdf
from agent.documents.readers.pdf_garbling import is_garbled
from agent.documents.readers.pdf_layout import Piece, reading_order
from agent.documents.readers.pdf_margins import without_running_lines
from agent.documents.workers import Workers
from agent.errors import DocumentError
from tests.fakes.files import filler, write_pdf
from tests.fakes.scans import TEXTS

TABLE = [
    ("Town", "Depot", "Staff", "Opened"),
    ("Hue", "North yard", "1,204", "2019"),
    ("Leeds", "Canal road", "87", "2021"),
    ("Wuhan", "East gate", "356", "2008"),
    ("Perth", "Old mill", "12", "2024"),
]
COLUMNS = [textwrap.wrap(TEXTS["en"].lower().replace("\n", " "), 44)[part : part + 7] for part in (0, 7)]


def write(path, *pages, turns=0):
    """A page is its (x, y, text) in the order of drawing, with y from the top. `turns` turn the text on the paper."""
    canvas = Canvas(str(path), pagesize=(792, 792) if turns else letter)
    for page in pages:
        canvas.translate(396, 396)
        canvas.rotate(90 * turns)
        canvas.setFont("Helvetica", 10)
        for x, y, text in page:
            canvas.drawString(x - 396, 396 - y, text)
        canvas.showPage()
    canvas.save()
    return PdfSource(path)


def read(source):
    return without_running_lines(pdf.read(source, range(len(pdf.survey(source).page_sizes))))


def corner(source, section, text):
    """Where the highlight of `text` starts, in points."""
    start = section.text.index(text)
    (boxes,) = pdf.locate(source, section, [(start, start + len(text))])
    return min(box.left for box in boxes) * 612, max(box.bottom for box in boxes) * 792


def cells(table):
    return [(72 + 110 * x, 200 + 16 * y, cell) for y, row in enumerate(table) for x, cell in enumerate(row)]


ORDERS = {
    "by row": lambda drawn: sorted(drawn, key=lambda it: (it[1], it[0])),
    "by column": sorted,
    "from the right": lambda drawn: sorted(drawn, key=lambda it: (-it[0], it[1])),
    "backwards": lambda drawn: sorted(drawn, reverse=True),
    "shuffled": lambda drawn: random.Random(1).sample(drawn, len(drawn)),
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("turns", range(4))
def test_a_table_is_read_row_by_row(tmp_path, order, turns):
    (section,) = read(write(tmp_path / "a.pdf", ORDERS[order](cells(TABLE)), turns=turns))
    assert section.text == "\n".join(map(" ".join, TABLE))


def test_a_table_of_words_alone_is_too(tmp_path):
    table = [(town, depot, depot.split()[0]) for town, depot, _, _ in TABLE]
    assert read(write(tmp_path / "a.pdf", sorted(cells(table))))[0].text == "\n".join(map(" ".join, table))


@pytest.mark.parametrize("order", ORDERS)
def test_prose_is_read_column_by_column(tmp_path, order):
    title = "A title that is wide enough to stand over both of the columns of this page"
    drawn = [(72 + 230 * x, 200 + 12 * y, line) for x, lines in enumerate(COLUMNS) for y, line in enumerate(lines)]
    (section,) = read(write(tmp_path / "a.pdf", [(72, 170, title), *ORDERS[order](drawn)]))
    assert section.text.split("\n") == [title, *COLUMNS[0], *COLUMNS[1]]


def test_a_table_of_long_cells_is_not_taken_for_columns(tmp_path):
    drawn = [
        (72 + 230 * x, 200 + 14 * row + 12 * y, COLUMNS[x][row + y])
        for row in (0, 2, 4)
        for x in (0, 1)
        for y in (0, 1)
    ]
    assert read(write(tmp_path / "a.pdf", [*drawn, (72, 150, "Faults")]))[0].text.split("\n") == [
        "Faults",
        *(text for _, _, text in drawn),
    ]


def test_two_addresses_stay_apart_and_a_late_title_comes_first(tmp_path):
    addresses = ["Bill to", "Mill House", "Canal Road", "Leeds"], ["Ship to", "East Depot", "Quay Street", "Hull"]
    drawn = [(72 + 250 * x, 200 + 12 * y, line) for x, lines in enumerate(addresses) for y, line in enumerate(lines)]
    (section,) = read(write(tmp_path / "a.pdf", [*drawn, (72, 150, "Invoice")]))
    assert section.text.split("\n") == ["Invoice", *addresses[0], *addresses[1]]


def test_leaders_spaces_and_overprinting_cost_nothing(tmp_path):
    bold = [(72 + shift, 200 + 14 * at, f"Bold line {at}") for shift in (0, 0.3) for at in range(8)]
    source = write(tmp_path / "a.pdf", [*bold, (72, 400, "Sales" + "." * 40 + "1,200 . . . . . . .5 and so on... Yes")])
    (section,) = read(source)
    assert section.text.split("\n") == [*(f"Bold line {at}" for at in range(8)), "Sales 1,200 .5 and so on... Yes"]
    assert corner(source, section, "1,200") == pytest.approx((209, 401), abs=2)


def test_radicals_that_stand_for_characters_are_read_as_those(tmp_path):
    registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(str(path := tmp_path / "a.pdf"), pagesize=letter)
    canvas.setFont("STSong-Light", 12)
    canvas.drawString(72, 700, "\u2f08\u2ea0币增\u2ed3，汽\u2ecb部\u2ed4")
    canvas.save()
    assert read(PdfSource(path))[0].text == "人民币增长，汽车部门"


def test_running_lines_are_kept_once_and_highlights_allow_for_them(tmp_path):
    def page(number):
        title = [(72, 80, "Statement of cash flows")] * (number in (5, 6, 7))
        margins = [(300, 760, f"Page {number} of 30"), (72, 40, "Annual report"), (72, 740, f"Invoice {number + 900}")]
        return [*margins, *title, (72, 200, "Town Staff"), (72, 214, f"Body {number}")]

    source = write(tmp_path / "a.pdf", *map(page, range(1, 31)))
    sections = read(source)
    assert sections[0].text == "Annual report\nTown Staff\nBody 1\nInvoice 901\nPage 1 of 30"
    assert sections[6].text == "Statement of cash flows\nTown Staff\nBody 7\nInvoice 907"
    assert sections[29].text == "Town Staff\nBody 30\nInvoice 930"
    for text, y in (("Statement", 80), ("Town", 200), ("Invoice 907", 740)):
        assert corner(source, sections[6], text) == pytest.approx((72, y), abs=1.5)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 45)), min_size=1, max_size=40, unique=True))
def test_no_word_is_lost_or_misplaced_however_a_page_is_drawn(tmp_path_factory, places):
    drawn = [(72 + 100 * x, 30 + 16 * y, f"W{at}X" if at % 2 else f"7{at:03}7") for at, (x, y) in enumerate(places)]
    source = write(tmp_path_factory.mktemp("drawn") / "a.pdf", drawn)
    (section,) = read(source)
    assert sorted(section.text.split()) == sorted(text for _, _, text in drawn)
    for x, y, text in drawn[:5]:
        assert corner(source, section, text) == pytest.approx((x, y), abs=1.5)


sizes = st.integers(0, 300)
texts = st.sampled_from(["7", "Cell", *COLUMNS[0][:2], TEXTS["zh"][:20]])


@settings(derandomize=True)
@given(st.lists(st.tuples(sizes, sizes, sizes, st.integers(0, 20), texts), max_size=40))
def test_ordering_keeps_every_piece(boxes):
    pieces = [Piece(x, y, x + width, y + height, text, key) for key, (x, y, width, height, text) in enumerate(boxes)]
    assert sorted(piece for row in reading_order(pieces) for piece in row) == sorted(pieces)


def test_comments_are_read_and_located(tmp_path):
    writer = pypdf.PdfWriter(clone_from=write_pdf(tmp_path / "a.pdf", ["Draft."]))
    writer.add_annotation(0, Text(rect=(306, 376, 326, 396), text="Is this\nright?"))
    writer.write(tmp_path / "a.pdf")
    (section,) = read(PdfSource(tmp_path / "a.pdf"))
    assert section.text == "Draft.\nComment: Is this right?"
    assert section.placed[0].box[:2] == pytest.approx((0.5, 0.5))


@pytest.mark.parametrize(
    "text",
    [
        "".join(chr(0xE000 + ord(it)) for it in TEXTS["en"]),
        "".join(chr(max(ord(it) - 29, 1)) for it in TEXTS["en"]),
        "".join(chr(ord(it) + 3) if it.isalpha() else it for it in TEXTS["en"]),
        "".join(chr(0x4E00 + ord(it) * 37 % 20_000) for it in TEXTS["zh"]),
        TEXTS["vi"].encode().decode("cp1252", "replace"),
        TEXTS["zh"].encode("gbk").decode("latin-1"),
        "Bªn thuª ph¶i tr¶ tiÒn nhµ vµo ngµy lµm viÖc ®Çu tiªn cña th¸ng theo hîp ®ång",
        "Beân thueâ phaûi traû tieàn nhaø vaøo ngaøy laøm vieäc ñaàu tieân cuûa thaùng theo hôïp ñoàng",
    ],
    ids=["private", "glyph numbers", "shifted", "rare", "UTF-8", "GBK", "TCVN3", "VNI"],
)
def test_garbled_text_is_told(text):
    assert is_garbled(text)


@pytest.mark.parametrize(
    "text",
    [
        *TEXTS.values(),
        "\uf0b7 Tea\n\uf0b7 Milk\n\uf0fc Rice",
        "承租人應於每月第一個工作日支付租金，鑰匙應在中午之前交回。",
        "Le café où Noël a dîné était déjà fermé, et la façade naïve paraît très âgée à côté du théâtre.",
        "Die Größe der Häuser überrascht, während Geschäftsführer höchstens zwölf Räume für Gäste prüfen.",
        " ".join(f"XJ{number}KQ 12 kWh BLK" for number in range(40)),
    ],
    ids=range(8),
)
def test_sound_text_is_not(text):
    assert not is_garbled(text)


async def test_a_page_that_crashes_the_reader_costs_only_itself(tmp_path, monkeypatch):
    run = Workers.run

    def crashing(self, job, *arguments):
        return (
            run(self, os._exit, 1)
            if job is jobs.read_pages and crashes & {*arguments[1]}
            else run(self, job, *arguments)
        )

    monkeypatch.setattr(Workers, "run", crashing)
    parser, path = Parser(), write_pdf(tmp_path / "a.pdf", [filler(page, 2) for page in range(4)])
    crashes = {2}
    document = await parser.parse("a.pdf", path, "", lambda progress: None)
    assert document.unread_pages == (3,) and [chunk.section for chunk in document.chunks] == [0, 1, 3]
    crashes = {0, 1, 2, 3}
    with pytest.raises(DocumentError, match="crashed"):
        await parser.parse("a.pdf", path, "", lambda progress: None)
    await parser.close()
