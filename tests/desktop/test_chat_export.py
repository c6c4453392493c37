import json

import docx
import pypdf
import pytest
from PySide6.QtWidgets import QFileDialog

from tests.fakes.files import CAPEX, write_pdf, write_report
from tests.fakes.server import citing, say
from tests.waiting import until

READERS = {
    "md": lambda path: path.read_text(encoding="utf-8"),
    "json": lambda path: path.read_text(encoding="utf-8"),
    "docx": lambda path: "\n".join(it.text for it in docx.Document(path).paragraphs),
    "pdf": lambda path: " ".join(" ".join(it.extract_text() for it in pypdf.PdfReader(path).pages).split()),
}


def export(user, kind, path):
    user.window.commands[f"export_{kind}"].trigger()
    dialog = next(it for it in user.window.findChildren(QFileDialog) if it.isVisible())
    assert dialog.defaultSuffix() == kind
    dialog.fileSelected.emit(str(path))
    dialog.close()
    return path


async def exported(user, kind, folder):
    await until((path := export(user, kind, folder / f"chat.{kind}")).exists)
    return READERS[kind](path)


async def test_the_branch_on_screen_is_exported_with_its_citations(user, server, tmp_path):
    assert not user.window.commands["export_md"].isEnabled()
    server.script(citing("# Spending\n\nIt came to $1,577 million [n].", CAPEX), say("Discarded"), say("Welcome"))
    await user.attach(write_report(tmp_path / "report.pdf"))
    await user.ask("What was capital expenditure?")
    await user.ask("Thanks <b>a lot</b>\x07")
    await user.session.chat.regenerate()

    texts = {kind: await exported(user, kind, tmp_path) for kind in READERS}
    for text in texts.values():
        places = [text.index(it) for it in ("capital expenditure?", "1,577 million", "report.pdf", "Thanks", "Welcome")]
        assert places == sorted(places) and "Discarded" not in text
    assert all("report.pdf, p. 17" in texts[kind] for kind in ("md", "docx", "pdf"))
    assert "<b>" not in texts["md"].replace("\\<", "") and "Thanks <b>a lot</b>" in texts["docx"]
    headings = [line for line in texts["md"].splitlines() if line.startswith("#")]
    assert headings[1:] == ["## Question", "## Answer", "### Spending", "### Sources", "## Question", "## Answer"]
    (citation,) = json.loads(texts["json"])["turns"][0]["citations"]
    assert (citation["page"], citation["text"], citation["check"]) == (17, CAPEX, "found")


@pytest.mark.parametrize("compares", [False, True])
async def test_a_locked_files_text_is_not_exported(newcomer, tmp_path, compares):
    chat = newcomer.session.chat
    chat.attach([write_pdf(tmp_path / "locked.pdf", [CAPEX], password="sesame")], "sesame")
    question = "What was capital expenditure?"
    turn = await (chat.compare([question]) if compares else chat.send(question))
    assert "1,577" in turn.reply.text
    for kind in READERS:
        text = await exported(newcomer, kind, tmp_path)
        assert "locked.pdf" in text and "1,577" not in text


async def test_an_unknown_format_is_refused(user, server, tmp_path):
    server.script(say("Hello"))
    await user.ask("Hi")
    user.session.problem.connect((problems := []).append)
    path = export(user, "md", tmp_path / "chat.rtf")
    assert "End the name in" in (await until(lambda: problems))[0] and not path.exists()
