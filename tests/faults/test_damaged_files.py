"""A damaged file gives its text, says what it lacks, or is refused in plain words. It never costs another file."""

import io
import random
import re
import zipfile

import numpy as np
import pypdf
import pytest

from agent.documents import jobs
from agent.documents.readers import PdfSource, pdf
from agent.documents.readers.plain import decode_bytes
from agent.documents.reading import problems_of
from agent.documents.recordings import jobs as recording_jobs
from agent.documents.section import DAMAGED_PART
from agent.documents.sql import TABLE_READERS, Source
from agent.documents.sql.database import Database
from agent.documents.workers import Workers
from agent.errors import DocumentError
from tests.fakes import damage
from tests.fakes.files import write_text
from tests.fakes.office import parts_of, write_zip
from tests.fakes.recordings import silence, write_recording
from tests.faults.seeds import LONG, seeds

pytestmark = pytest.mark.timeout(1800 if LONG else 300)

NAMES_A_MEND = re.compile(r"\b(save|split|download|unpack|attach)\b|holds no text|needs a password", re.IGNORECASE)
LAST_RESORT = re.compile(r"could not be read|crashed|CPU time|blocked|internal error|memory|Error|None")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return {path.name: path for path in damage.write_documents(tmp_path_factory.mktemp("sound"))}


def damages(path):
    if zipfile.is_zipfile(path):
        return *damage.BYTEWISE, damage.without_a_part, *[damage.within_a_part] * 3
    return *damage.BYTEWISE, damage.with_wrong_numbers, *[damage.nested] * path.read_bytes().startswith(b"<")


def must_notice(path, harm):
    """Whether the format keeps what it takes to tell: a checksum, a list of its parts, or a mark at its end."""
    if zipfile.is_zipfile(path):
        return harm is not damage.within_a_part
    return harm in (damage.cut_short, damage.zeroed) and path.suffix in (".pdf", ".rtf", ".xls")


def copies(paths, folder, rounds, harms=damages):
    """Each damaged copy, with its original and what was done to it."""
    for path in paths:
        for seed in rounds:
            harm = harms(path)[seed % len(harms(path))]
            (copy := folder / f"{seed}-{harm.__name__}-{path.name}").write_bytes(
                harm(path.read_bytes(), random.Random(seed))
            )
            yield copy, path, harm


def is_plain(problem):
    return NAMES_A_MEND.search(problem) and not LAST_RESORT.search(problem)


async def attached(chat, paths):
    chat.attach(paths)
    await chat.files.settle()
    return {file.label: file for file in chat.files.all}


def words_of(chat, file):
    return {word for section in chat.files.documents[file.document].sections for word in section.text.split()}


async def test_a_damaged_document_is_whole_or_said_not_to_be(chat, sound, tmp_path):
    made = list(copies(sound.values(), tmp_path, seeds(14, 350)))
    files = await attached(chat, [*(copy for copy, _, _ in made), *sound.values()])
    assert {files[name].state for name in sound} == {"ready"}
    for copy, path, harm in made:
        file, whole = files[copy.name], files[path.name]
        if file.state != "ready":
            assert is_plain(file.problem) and problems_of([file]) == [f"{copy.name} was not read. {file.problem}"], file
        elif must_notice(path, harm) and (file.remarks, file.unread_pages) == (whole.remarks, ()):
            assert words_of(chat, file) >= words_of(chat, whole), copy.name


def test_a_damaged_table_is_loaded_or_named(sound, tmp_path):
    tables = [sound[name] for name in ("a.csv", "xml.xls", "ledger.xlsx", "ledger.xls", "ledger.ods")]
    for copy, _, _ in copies(tables, tmp_path, seeds(14, 700)):
        sources = Source("bad", TABLE_READERS[copy.suffix != ".csv"], copy), Source("good", "delimited", tables[0])
        answer = Database(sources).answer("SELECT sum(Sum) FROM good")
        assert answer.rows[1] == ("1193.5",)
        assert all(is_plain(line) for line in answer.text.split("\n") if line.startswith("bad")), copy.name


async def test_a_damaged_archive_gives_its_sound_members_whole(chat, sound, tmp_path):
    originals = [tmp_path / f"{method}.zip" for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)]
    for path in originals:
        with zipfile.ZipFile(path, "w") as archive:
            for name in ("a.txt", "a.csv"):
                archive.writestr(zipfile.ZipInfo(f"北/{name}"), sound[name].read_bytes(), int(path.stem))
    made = [copy for copy, _, _ in copies(originals, tmp_path, seeds(9, 450), lambda _: damage.BYTEWISE)]
    files = await attached(chat, [*made, sound["a.txt"], sound["a.csv"]])
    *members, text, table = files.values()
    for file in members:
        if file.state == "ready":
            assert file.document in (text.document, table.document)
        else:
            assert is_plain(file.problem) or file.problem.startswith("Not a kind of file"), file


@pytest.mark.parametrize("kind", ["pictures", "recordings", "pages"])
async def test_what_is_drawn_or_played_is_done_or_refused(kind, sound, tmp_path):
    (folder := tmp_path / "sound").mkdir()
    paths = [sound["a.pdf"]] if kind == "pages" else getattr(damage, f"write_{kind}")(folder)
    rounds = {"pictures": seeds(12, 600), "recordings": seeds(4, 120), "pages": seeds(24, 800)}[kind]
    workers = Workers(1, job_seconds=60)
    try:
        for copy, _, _ in copies(paths, tmp_path, rounds, damages):
            try:
                if kind == "recordings":
                    await workers.run(recording_jobs.extract_sound, copy, tmp_path / "samples")
                    await workers.run(recording_jobs.key_frames, copy, 3)
                else:
                    reader = "pdf" if kind == "pages" else "image"
                    for page in range(len((await workers.run(jobs.survey, PdfSource(copy), reader)).page_sizes)):
                        assert (await workers.run(jobs.render_page, PdfSource(copy), page, 100, reader)).pixels
            except DocumentError as error:
                assert is_plain(str(error)), copy.name
    finally:
        await workers.close()


@pytest.mark.parametrize("suffix", ["m4a", "flac", "mkv", "webm"])
def test_a_recording_that_was_cut_short_is_said_to_be(tmp_path, suffix):
    (path,) = damage.write_recordings(tmp_path, [suffix])
    assert not recording_jobs.extract_sound(path, tmp_path / "samples").damaged
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    try:
        assert recording_jobs.extract_sound(path, tmp_path / "samples").damaged[-1].end == pytest.approx(6, abs=0.2)
    except DocumentError as error:
        assert suffix == "m4a" and "damaged" in str(error)  # its index comes last


def test_a_film_that_outlasts_its_sound_is_not_damaged(tmp_path):
    path = write_recording(tmp_path / "a.mkv", silence(1), pictures=[np.zeros((48, 48, 3), np.uint8)] * 6)
    assert not recording_jobs.extract_sound(path, tmp_path / "samples").damaged


@pytest.mark.parametrize("password", ["", "pw"])
def test_only_the_page_with_a_blank_sector_is_named(sound, tmp_path, password):
    writer = pypdf.PdfWriter(clone_from=sound["a.pdf"])
    if password:
        writer.encrypt(password, algorithm="AES-128")
    writer.write(content := io.BytesIO())
    data = content.getvalue()
    at = [it.end() for it in re.finditer(rb"\nstream\n", data)][2] + 100
    (path := tmp_path / "a.pdf").write_bytes(data[:at] + bytes(512) + data[at + 512 :])
    assert [it.section.unread for it in pdf.read(PdfSource(path, password), range(4))] == [False, False, True, False]


def test_a_flipped_bit_in_a_page_changes_nothing_or_is_noticed(sound, tmp_path):
    data, whole = sound["a.pdf"].read_bytes(), pdf.read(PdfSource(sound["a.pdf"]), range(4))
    streams = [it.span(1) for it in re.finditer(rb"\nstream\n(.*?)\nendstream", data, re.DOTALL)]
    for seed in seeds(20, 1000):
        start, end = (chance := random.Random(seed)).choice(streams)
        (path := tmp_path / f"{seed}.pdf").write_bytes(
            data[:start] + damage.flipped(data[start:end], chance) + data[end:]
        )
        pages = pdf.read(PdfSource(path), range(4))
        changed = [page for page, original in zip(pages, whole, strict=True) if page != original]
        assert len(changed) <= 1 and all(it.section.unread for it in changed), seed


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("lease.docx", "word/comments.xml"),
        ("lease.docx", "word/_rels/document.xml.rels"),
        ("ledger.xlsx", "xl/worksheets/_rels/sheet1.xml.rels"),
        ("deck.pptx", "ppt/notesSlides/notesSlide1.xml"),
        ("deck.pptx", "ppt/slides/_rels/slide1.xml.rels"),
        ("deck.odp", "Object 1/content.xml"),
        ("lease.odt", "styles.xml"),
    ],
)
async def test_a_missing_part_is_named_and_the_rest_is_read(chat, sound, tmp_path, name, part):
    parts = parts_of(sound[name])
    del parts[part]
    (file,) = (await attached(chat, [write_zip(tmp_path / name, parts)])).values()
    assert DAMAGED_PART in problems_of([file])[0] and words_of(chat, file)


@pytest.mark.parametrize("name", ["a.eml", "lease.rtf"])
def test_a_file_that_ends_early_is_read_as_far_as_it_goes(sound, tmp_path, name):
    (path := tmp_path / name).write_bytes(sound[name].read_bytes()[:-30])
    *read, last = jobs.read_whole("mail" if name == "a.eml" else "doc", path)[0]
    assert read[0].text and (last.heading, last.unread) == (DAMAGED_PART, True)


@pytest.mark.parametrize(
    "sender", ["a: b@example.com; c", "(" * 2000, '"Lê, An" <an@example.com> (home)'], ids=range(3)
)
def test_an_odd_address_or_date_is_shown_as_written(tmp_path, sender):
    text = f"From: {sender}\nDate: Fri, 1 Mar 99999999999999999999 12:00 +0700\n\nHello\n\n"
    assert jobs.read_whole("mail", write_text(tmp_path / "a.eml", text))[0][0].text == text


@pytest.mark.parametrize(
    "line",
    [
        "Tiền thuê trả hàng tháng ở Đà Lạt.\n",
        "租金按月支付，每年可以调整一次，双方不得无故解除合同。\n",
        "It’s “due” – at the café.\n",
    ],
)
def test_utf8_with_a_bad_byte_is_not_taken_for_a_code_page(line):
    for seed in seeds(10, 500):
        data, chance = bytearray(line.encode() * 9), random.Random(seed)
        data[chance.randrange(len(data))] = chance.randrange(128, 256)
        try:
            assert decode_bytes(bytes(data)).count(line) >= 8, seed
        except DocumentError as error:
            assert "save it as UTF-8" in str(error)


def test_spans_and_repeats_do_not_multiply(sound, tmp_path):
    page = write_text(tmp_path / "a.html", "<table>" + "<tr><td colspan=64 rowspan=99999>x<td>y" * 3000)
    assert sum(it.text.count("x") for it in jobs.read_whole("html", page)[0]) == 3000
    page = write_text(page, "<table><tr><td>x<td>y" * 30_000)
    assert sum(it.text.count("x") for it in jobs.read_whole("html", page)[0]) == 30_000
    parts = parts_of(sound["lease.odt"])
    cell = '<table:table><table:table-row><table:table-cell table:number-columns-repeated="64">'
    tables = cell * 4 + "<text:p>Deep</text:p>" + "</table:table-cell></table:table-row></table:table>" * 4
    parts["content.xml"] = parts["content.xml"].replace(b"</office:text>", f"{tables}</office:text>".encode())
    sections, _ = jobs.read_whole("opendocument", write_zip(tmp_path / "a.odt", parts))
    assert sum(it.text.count("Deep") for it in sections) == 64


@pytest.mark.parametrize(
    ("content", "limit"),
    [("a," * 50_000 + "\n" + "1," * 50_000, "2,000 columns"), ("T\na,b\nx,1\n\n" * 1100, "1,000 tables")],
    ids=range(2),
)
def test_sql_names_the_limit_that_a_table_is_past(tmp_path, content, limit):
    source = Source("t.csv", "delimited", write_text(tmp_path / "t.csv", f"sep=,\n{content}"))
    assert limit in Database((source,)).answer("").text
