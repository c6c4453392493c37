import asyncio
import os
import time
import unicodedata

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from agent import tokens
from agent.documents.chunking import chunk_sections
from agent.documents.readers import markdown, plain, word
from agent.documents.section import Section
from agent.documents.workers import Workers
from agent.errors import DocumentError
from tests.fakes.files import CAPEX, filler, stored_bytes, write_pdf, write_report, write_text

SAMPLES = {
    "en": "The café’s revenue rose to €1,577 — a record.\nCosts fell in the second half of the year.\n",
    "zh": "本公司第一季度营业收入同比下降，主要原因是市场需求减少。\n管理层预计下半年将有所改善。\n",
    "vi": "Người lao động có quyền đơn phương chấm dứt hợp đồng.\nThời giờ làm việc không quá 8 giờ.\n",
}


async def attach(chat, *paths, password=""):
    chat.attach(paths, password)
    await chat.files.settle()
    return {file.label: file for file in chat.files.all}


def test_tokens_are_counted_on_qwens_vocabulary():
    assert tokens.encoding().encode_ordinary("Hello, world!") == [9707, 11, 1879, 0]
    assert tokens.encoding().encode_ordinary("你好，世界") == [108386, 3837, 99489]
    assert tokens.count_tokens("<|im_end|>" + " " * 1_200_000) > 0


@pytest.mark.parametrize(
    ("language", "encoding"),
    [(language, encoding) for language in SAMPLES for encoding in ("utf-8", "utf-8-sig", "utf-16")]
    + [("en", "cp1252"), ("zh", "gbk")],
)
def test_text_reads_alike_however_it_was_saved(tmp_path, language, encoding):
    path = write_text(tmp_path / "a.txt", SAMPLES[language].replace("\n", "\r\n"), encoding)
    assert [section.text for section in plain.read(path)] == [SAMPLES[language]]


lines = st.sampled_from(["# Title", "## Part", "```", "", "Plain words here.", "很长的句子。" * 150, "x" * 7000])


@given(st.lists(lines | st.text(max_size=20), max_size=12).map("\n".join))
def test_sections_and_chunks_lose_nothing(text):
    sections = markdown.by_heading(text)
    assert "".join(section.text for section in sections) == text
    chunks = chunk_sections(sections)
    assert "".join("".join(sections[it.section].text[it.start : it.end].split()) for it in chunks) == "".join(
        text.split()
    )
    assert all(chunk.tokens < 450 for chunk in chunks)


def test_a_page_stays_whole():
    assert len(chunk_sections([Section(filler(1, 60), page=1)])) == 1


def test_markdown_is_cut_at_headings_but_not_at_comments_in_code():
    sections = markdown.by_heading("# A\n## B\none\n```\n# comment\n```\n## C\ntwo")
    assert [section.heading for section in sections] == ["B", "C"]


def test_word_keeps_headings_tables_comments_and_headers(tmp_path):
    document = docx.Document()
    document.add_heading("Lease", 1)
    document.add_comment(document.add_paragraph("Rent is due monthly.").runs, "Check this.")
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Item"
    for row, column, text in ((0, 2, "Sum"), (1, 0, "Rent"), (1, 1, "May"), (1, 2, "1,200")):
        table.cell(row, column).text = text
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.save(tmp_path / "a.docx")
    assert [section.text.strip() for section in word.read(tmp_path / "a.docx")] == [
        "# Lease\n\nRent is due monthly.\n\n| Item |  | Sum |\n| Rent | May | 1,200 |",
        "# Comments\n\nCheck this.",
        "# Page headers\n\nDraft",
    ]


async def test_a_word_broken_at_the_line_end_is_whole_and_still_located(chat, tmp_path):
    await attach(chat, write_pdf(tmp_path / "a.pdf", ["An ef-\nficient way.\nThe target is here."]))
    document = await chat.files.document(chat.files.ready[0].document)
    text = document.sections[0].text
    assert text == "An efficient way.\nThe target is here."
    ((box,),) = await chat.files.locate(document, 0, [(text.index("The"), len(text))])
    assert (box.left * 612, box.top * 792) == pytest.approx((72, 99), abs=2)


async def test_each_bad_file_has_its_own_error_and_spoils_nothing(chat, tmp_path):
    (tmp_path / "binary.txt").write_bytes(bytes(range(256)) * 20)
    files = await attach(
        chat,
        write_text(tmp_path / "good.TXT", "Fine."),
        write_text(tmp_path / "fake.pdf", "<html>"),
        write_text(tmp_path / "fake.docx", "<html>"),
        write_text(tmp_path / "empty.md", ""),
        write_text(tmp_path / "blank.md", " \n"),
        write_text(tmp_path / "a.xyz", "x"),
        write_pdf(tmp_path / "scan.pdf", [None]),
        write_pdf(tmp_path / "mixed.pdf", ["Text.", None, "", None]),
        tmp_path / "missing.pdf",
        tmp_path / "binary.txt",
    )
    causes = {"fake.pdf": "not a PDF", "fake.docx": "damaged", "empty.md": "empty", "blank.md": "no text"}
    causes |= {"a.xyz": ".xyz", "missing.pdf": "does not exist", "binary.txt": "not look like text"}
    assert {label for label, cause in causes.items() if cause in files[label].problem} == set(causes)
    assert [file.label for file in chat.files.ready] == ["good.TXT", "scan.pdf", "mixed.pdf"]
    assert "mixed.pdf: no text could be read on pages 2, 4." in chat.files.problems()


async def test_a_folder_keeps_its_secrets(chat, tmp_path):
    folder = tmp_path / "folder"
    for name in ("a.txt", "sub/trade secrets.txt", ".env", ".git/notes.txt", "id_rsa", "api_keys.txt", "b.exe"):
        write_text(folder / name, name)
    write_text(folder / "backup.txt", "-----BEGIN OPENSSH PRIVATE KEY-----\nabc")
    (folder / "out.txt").symlink_to(write_text(tmp_path / "outside.txt", "private"))
    (folder / "sly.txt").symlink_to(folder / ".env")
    (folder / "loop").symlink_to(folder)
    files = await attach(chat, folder)
    assert [file.label for file in chat.files.ready] == ["a.txt", "trade secrets.txt"]
    skipped = {label: file.problem for label, file in files.items() if file.state == "skipped"}
    assert set(skipped) == {
        ".env",
        ".git",
        "id_rsa",
        "api_keys.txt",
        "b.exe",
        "backup.txt",
        "out.txt",
        "sly.txt",
        "loop",
    }
    assert "leads out" in skipped["out.txt"] and "key" in skipped["backup.txt"]


async def test_two_files_of_one_name_stay_apart(chat, tmp_path):
    await attach(chat, write_text(tmp_path / "2025/a.txt", "Old."), write_text(tmp_path / "2026/a.txt", "New."))
    selection = await chat.files.select("anything", 4000)
    assert [(it.file, it.text) for it in selection.passages] == [("2025/a.txt", "Old."), ("2026/a.txt", "New.")]


async def test_an_edited_file_is_read_again(chat, tmp_path):
    path = write_text(tmp_path / "a.txt", "It costs 5.")
    await attach(chat, path)
    before = path.stat()
    write_text(path, "It costs 6.")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # as a copy that keeps dates would
    await chat.files.settle()
    assert [it.text for it in (await chat.files.select("costs", 4000)).passages] == ["It costs 6."]


async def test_known_content_is_not_parsed_again_and_a_damaged_cache_is(engine, tmp_path, monkeypatch):
    await attach(engine.new_chat(), write_text(tmp_path / "a.txt", "Same."))
    with monkeypatch.context() as patch:
        patch.delattr(Workers, "run")
        assert (await attach(engine.new_chat(), write_text(tmp_path / "b.txt", "Same.")))["b.txt"].state == "ready"
    for cached in engine.paths.cache.iterdir():
        cached.write_bytes(b"rubbish")
    assert (await attach(engine.new_chat(), tmp_path / "a.txt"))["a.txt"].state == "ready"


async def test_a_locked_pdf_leaves_neither_password_nor_text_on_disk(engine, chat, server, tmp_path, home):
    (file,) = (
        await attach(chat, write_pdf(tmp_path / "a.pdf", ["The code is zebrafish."], password="hunter2"))
    ).values()
    assert file.state == "locked"
    chat.files.retry(file.id, "wrong")
    await chat.files.settle()
    assert chat.files.all[0].problem == "That password is wrong."
    chat.files.retry(file.id, "hunter2")
    turn = await chat.send("What is the code?")
    assert "zebrafish" in str(server.requests[0])
    assert "zebrafish" in (await chat.step_detail(list(turn.steps)[-1])).input

    await engine.close_chat(chat.id)
    assert b"zebrafish" not in stored_bytes(home) and b"hunter2" not in stored_bytes(home)
    for step_id in turn.steps:  # these are compressed on disk
        assert "zebrafish" not in str(await engine.history.step_detail(step_id))
    reopened = await engine.open_chat(chat.id)
    await reopened.files.settle()
    assert reopened.files.all[0].state == "locked"


@pytest.mark.parametrize(
    ("needle", "query"),
    [
        ("The turbines were inspected twice.", "When was the turbine inspection?"),
        ("合同的违约金为百分之五。", "违约金是多少"),
        ("Thời gian thử việc là hai tháng.", "thử việc bao lâu"),
        ("Thời gian thử việc là hai tháng.", "thoi gian thu viec"),
        (unicodedata.normalize("NFD", "Điều khoản bảo hành."), "ĐIỀU KHOẢN"),
        ("Part AB-1234 is discontinued.", 'ab1234 "OR (NEAR'),
        ("It sold 48,213 units.", "４８２１３"),
    ],
)
async def test_search_in_three_languages(chat, tmp_path, needle, query):
    hay = [filler(part) + "\n" + "".join(SAMPLES.values()) for part in range(40)]
    await attach(chat, write_text(tmp_path / "a.txt", "\n\n".join([*hay[:25], needle, *hay[25:]])))
    selection = await chat.files.select(query, 1000)
    assert needle in selection.best_first[0].text
    assert sum(tokens.count_tokens(passage.text) for passage in selection.passages) <= 1000


async def test_a_budget_below_one_page_still_gets_the_best_sentence(chat, tmp_path):
    await attach(chat, write_report(tmp_path / "report.pdf"))
    (passage,) = (await chat.files.select("capital expenditure", 60)).passages
    assert CAPEX in passage.text and passage.page == 17 and passage.tokens <= 60


async def test_a_short_file_is_given_whole_beside_a_long_one(chat, tmp_path):
    await attach(chat, write_report(tmp_path / "report.pdf"), write_text(tmp_path / "note.txt", "Unrelated."))
    texts = [passage.text for passage in (await chat.files.select("capital expenditure", 2000)).best_first]
    assert CAPEX in texts[0] and "Unrelated." in texts


async def test_a_crash_or_a_hang_costs_only_its_own_job():
    workers = Workers(2, stall_seconds=3)
    jobs = workers.run(os._exit, 1), workers.run(time.sleep, 60), workers.run(os.getpid)
    crash, hang, pid = await asyncio.gather(*jobs, return_exceptions=True)
    await workers.close()
    assert isinstance(crash, DocumentError) and "crashed" in str(crash)
    assert isinstance(hang, DocumentError) and "blocked" in str(hang)
    assert isinstance(pid, int) and pid != os.getpid()


def test_a_saved_log_loses_its_terminal_colours(tmp_path):
    assert plain.decode(write_text(tmp_path / "a.log", "\x1b[1;32mPassed\x1b[0m: 12 checks")) == "Passed: 12 checks"


def test_word_keeps_numbers_apart_and_clauses_numbered(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Up to 10", "List Number")
    paragraph.add_run("6").font.superscript = True
    paragraph.add_run(" secret").font.hidden = True
    paragraph.add_run("or less").font.strike = True
    document.add_paragraph("Next", "List Number")
    document.add_paragraph("Point", "List Bullet")
    document.save(tmp_path / "a.docx")
    assert word.read(tmp_path / "a.docx")[0].text == "1. Up to 10^6~~or less~~\n\n2. Next\n\n- Point"


async def test_what_was_filled_into_a_form_is_read(chat, tmp_path):
    canvas = Canvas(str(tmp_path / "form.pdf"))
    canvas.drawString(72, 720, "Application")
    canvas.acroForm.textfield(name="Town", value="Da Lat")
    canvas.showPage()
    canvas.save()
    await attach(chat, tmp_path / "form.pdf")
    assert (await chat.files.select("town", 4000)).passages[0].text == "Application\nTown: Da Lat"


async def test_the_stored_copy_serves_when_the_original_is_gone(chat, tmp_path):
    await attach(chat, path := write_text(tmp_path / "a.txt", "Text."))
    path.unlink()
    assert (await attach(chat, path))["a.txt"].state == "ready"


async def test_with_no_model_a_locked_file_is_quoted_but_not_stored(engine, tmp_path, home):
    chat = engine.new_chat()
    chat.attach([write_pdf(tmp_path / "a.pdf", ["The code is zebrafish."], password="pw")], "pw")
    assert "zebrafish" in (await chat.send("The code?")).reply.text
    assert b"zebrafish" not in stored_bytes(home)
