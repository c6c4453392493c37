import asyncio
import io
import textwrap

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from agent import Engine
from agent.documents import jobs
from agent.documents.ocr.page import recognised
from agent.documents.parsing import Parser
from agent.documents.readers import PdfSource, image
from agent.documents.section import Section
from agent.documents.workers import Workers
from agent.errors import DocumentError
from tests.fakes.files import stored_bytes, write_pdf
from tests.fakes.scans import TEXTS, draw, errors, worn
from tests.waiting import until

SLIP = 4, 1.5
DUE = "The rent is due on Monday."


@pytest.fixture
async def parser():
    parser = Parser()
    yield parser
    await parser.close()


def slip(text=DUE):
    return draw([(0.5, 0.5, text)], SLIP, 120)


def recognise(picture):
    return recognised(Section(""), picture.convert("RGB"))


async def parse(parser, path, report=lambda progress: None):
    return await parser.parse("a.pdf" if path.suffix == ".pdf" else "a.image", path, "", report)


async def corner(parser, document, path, page, text):
    """Where the highlight of `text` starts on a slip, in inches."""
    start = document.sections[page].text.index(text)
    (boxes,) = await parser.locate(document, path, "", page, [(start, start + len(text))])
    return boxes[0].left * SLIP[0], boxes[0].top * SLIP[1]


@pytest.mark.parametrize(("language", "degrees"), [("en", 180), ("zh", 90), ("vi", 270)])
def test_a_worn_page_is_read_any_way_up(language, degrees):
    text = "\n".join(TEXTS[language].split("\n")[:4])
    section = recognise(worn(draw([(0.4, 0.4, text)], (7.5, 1.8), 150)).rotate(degrees, expand=True))
    assert errors(text, section.text) <= 2 and not section.unsure


def test_one_page_may_hold_all_three_languages():
    lines = [text.split("\n")[3] for text in TEXTS.values()]
    assert recognise(draw([(0.4, 0.3, "\n".join(lines))], (7.5, 1.3), 150)).text.split("\n") == lines


def test_columns_are_read_in_turn_and_a_table_row_by_row():
    prose = textwrap.wrap(TEXTS["en"].replace("\n", " "), 36)[:8]
    table = [("Town", "Staff", "Opened"), ("Hue", "1,204", "2019"), ("Leeds", "87", "2021")]
    placed = [(0.3, 0.3, "\n".join(prose[:4])), (3.4, 0.3, "\n".join(prose[4:]))]
    placed += [(0.3 + 2.3 * x, 1.7, "\n".join(column)) for x, column in enumerate(zip(*table, strict=True))]
    section = recognise(draw(placed, (6.6, 2.7), 130).rotate(2, Image.Resampling.BICUBIC, fillcolor=255))
    assert section.text.split("\n") == [*prose, *map(" ".join, table)]


def test_a_page_that_is_hard_to_read_is_named_as_such():
    section = recognise(worn(draw([(0.4, 0.3, TEXTS["vi"][:240])], (7.5, 1.3), 64)))
    assert section.text and section.unsure


def test_a_script_that_is_not_known_is_not_taken_for_read():
    section = recognise(slip("Арендатор вносит плату ежемесячно."))
    assert section.unsure or not section.text


async def test_text_pages_are_searchable_before_scans_and_scans_are_highlighted(parser, tmp_path):
    canvas = Canvas(str(path := tmp_path / "a.pdf"), pagesize=(SLIP[0] * 72, SLIP[1] * 72))
    canvas.drawString(10, 50, "A page of text.")
    for stamp in ("", "Copy 7"):
        canvas.showPage()
        canvas.drawImage(ImageReader(slip()), 0, 0, SLIP[0] * 72, SLIP[1] * 72)
        canvas.drawString(144, 10, stamp)
    canvas.save()
    reports = []
    document = await parse(parser, path, reports.append)
    first, second = (progress.so_far for progress in reports if progress.so_far)
    assert (first.unread_pages, second.unread_pages, document.unread_pages) == ((2, 3), (3,), ())
    assert first.chunks[0] == document.chunks[0] and reports[-1].activity == "Reading scanned pages"
    assert [section.text for section in document.sections] == ["A page of text.", DUE, f"Copy 7\n{DUE}"]
    assert [chunk.section for chunk in document.chunks] == [0, 1, 2]
    assert await corner(parser, document, path, 2, "Monday") == pytest.approx((1.85, 0.53), abs=0.08)
    assert await corner(parser, document, path, 2, "Copy") == pytest.approx((2, 1.24), abs=0.05)


@pytest.fixture
async def cut_short(tmp_path, monkeypatch):
    """The id of a chat whose scan had one of its two pages read when Quire quit, and the pages read since."""
    slip().save(path := tmp_path / "slips.tiff", save_all=True, append_images=[slip("The key is under the mat.")])
    run, pages = Workers.run, []

    async def hang_once(workers, job, *arguments):
        if job is jobs.recognise:
            pages.append(arguments[1].page)
            if pages == [1, 2]:
                await asyncio.Event().wait()
        return await run(workers, job, *arguments)

    monkeypatch.setattr(Workers, "run", hang_once)
    async with Engine() as engine:
        (chat := engine.new_chat()).attach([path])
        await until(lambda: pages == [1, 2], 60)
    path.unlink()
    pages.clear()
    return chat.id, pages


async def test_a_scan_that_quitting_cut_short_goes_on_from_there(cut_short, engine):
    chat_id, pages = cut_short
    chat = await engine.open_chat(chat_id)
    answer = (await chat.send("Where is the key, and when is the rent due?")).reply.text
    assert "under the mat" in answer and "Monday" in answer
    assert pages == [2] and not chat.files.problems() and len(list(engine.paths.cache.iterdir())) == 1


async def test_what_was_read_of_an_unfinished_scan_goes_with_its_chat(cut_short, engine, home):
    assert b"Monday" in stored_bytes(home)
    await engine.delete_chat(cut_short[0])
    assert b"Monday" not in stored_bytes(home)


async def test_a_garbled_text_layer_gives_way_to_what_the_page_shows(parser, tmp_path):
    shown = "\n".join(TEXTS["en"].split("\n")[2:5])
    canvas = Canvas(drawn := io.BytesIO(), pagesize=(500, 100))
    for at, line in enumerate(shown.split("\n")):
        canvas.drawString(20, 70 - at * 18, line)
    canvas.save()
    writer = pypdf.PdfWriter(clone_from=drawn)
    wrong = pypdf.generic.StreamObject()
    wrong.set_data(b"begincmap 1 beginbfrange <21> <7E> <E021> endbfrange endcmap")
    writer.pages[0]["/Resources"]["/Font"]["/F1"][pypdf.generic.NameObject("/ToUnicode")] = writer._add_object(wrong)
    writer.write(path := tmp_path / "a.pdf")
    (section,) = (await parse(parser, path)).sections
    assert section.text == shown and section.placed


async def test_a_photo_is_read_as_it_is_shown_and_a_tiff_page_by_page(parser, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    slip().rotate(90, expand=True).save(photo := tmp_path / "a.jpg", exif=exif)
    slip().save(tiff := tmp_path / "a.tif", save_all=True, append_images=[slip(""), slip("Second sheet")])
    document, sheets = await asyncio.gather(parse(parser, photo), parse(parser, tiff))
    assert document.sections[0].text == DUE and document.page_sizes == ((480, 180),)
    assert await corner(parser, document, photo, 0, "The") == pytest.approx((0.5, 0.53), abs=0.08)
    assert [it.text for it in sheets.sections] == [DUE, "", "Second sheet"] and sheets.unread_pages == (2,)


async def test_a_picture_with_no_text_is_ready_for_a_model_that_can_see(parser, tmp_path):
    Image.radial_gradient("L").resize((300, 600)).save(path := tmp_path / "a.png")
    write_pdf(drawing := tmp_path / "a.pdf", [None])
    for file, size in ((path, (100, 200)), (drawing, (154, 200))):
        document = await parse(parser, file)
        assert document.unread_pages == (1,) and not document.chunks
        picture = await parser.picture(document, file, "", 0, 200)
        assert Image.open(io.BytesIO(picture.data), formats=["JPEG"]).size == size


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *(("a.png", mode) for mode in ("1", "P", "RGBA", "I;16")),
        *(("a.jpg", "CMYK"), ("a.bmp", "RGB"), ("a.webp", "RGBA"), ("a.gif", "P"), ("a.tif", "I;16")),
    ],
)
def test_every_kind_of_picture_is_drawn_dark_on_white(tmp_path, name, mode):
    paper, ink = {"RGBA": ((0, 0, 0, 0), "black"), "I;16": (65535, 2000)}.get(mode, ("white", "black"))
    picture = Image.new("RGB" if mode in ("P", "CMYK") else mode, (64, 32), paper)
    picture.paste(Image.new(picture.mode, (32, 32), ink), (32, 0))
    picture.convert(mode).save(tmp_path / name)
    drawn = image.render(PdfSource(tmp_path / name), 0, 32)
    assert drawn[:2] == (32, 16) and drawn.pixels[0] > 240 and drawn.pixels[-2] < 15
    assert set(drawn.pixels[3::4]) == {255}, "or a highlight hides the text under it"


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.tif", "a.webp"])
def test_a_turned_picture_is_shown_upright(tmp_path, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture = Image.new("RGB", (64, 32), "white")
    picture.paste("black", (32, 0, 64, 32))
    picture.save(tmp_path / name, exif=exif)
    shown = image.upright(tmp_path / name)
    assert shown.size == (32, 64) and shown.getpixel((28, 4))[0] > 240 and shown.getpixel((4, 60))[0] < 15


def test_too_many_pixels_are_refused(tmp_path):
    Image.new("1", (12_000, 11_000)).save(tmp_path / "a.png")
    with pytest.raises(DocumentError, match="120 megapixels"), pytest.warns(Image.DecompressionBombWarning):
        image.survey(PdfSource(tmp_path / "a.png"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(["PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF"]), st.integers(0, 600))
def test_a_picture_that_was_cut_short_is_drawn_or_called_damaged(tmp_path_factory, kind, length):
    Image.linear_gradient("L").resize((16, 16)).save(whole := io.BytesIO(), kind)
    (path := tmp_path_factory.mktemp("cut") / "a").write_bytes(whole.getvalue()[:length])
    try:
        assert image.upright(path).size == (16, 16)
    except DocumentError as error:
        assert "damaged" in str(error)
