"""The rows under an answer for its uncited figures, and what a failed citation highlights."""

import pytest

from desktop.shell import Shell
from tests.fakes.files import write_pdf, write_text
from tests.fakes.server import citing, say
from tests.waiting import until

PAGES = ["Cover", "Depreciation in 2018 was 1,488.\nThe company employs 412 people."]


async def test_uncited_figures_are_listed_and_a_found_one_opens_its_row(user, server, tmp_path):
    server.script(say("It employs 412 people in 77 plants."))
    await user.attach(write_pdf(tmp_path / "report.pdf", PAGES))
    await user.ask("How many people?")
    assert [(row.text(), row.remark) for row in user.reply.sources] == [
        ("77", "not found in any passage that the model was given"),
        ("412 · report.pdf, p. 2", "not cited, but found in the source"),
    ]
    locations = []
    user.session.sources.requested.connect(locations.append)
    user.click(user.reply.sources[1])
    assert (locations[0].section, locations[0].quotes) == (1, ("The company employs 412 people.",))


@pytest.mark.parametrize("is_pdf", [True, False])
async def test_failed_citation_opens_its_passage_without_a_highlight(user, server, tmp_path, is_pdf):
    server.script(citing("Depreciation in 2018 was 9,999 [n].", "Depreciation"))
    await user.attach(write_pdf(tmp_path / "a.pdf", PAGES) if is_pdf else write_text(tmp_path / "a.txt", PAGES[1]))
    await user.ask("Depreciation?")
    locations = []
    user.session.sources.requested.connect(locations.append)
    user.click(user.reply.sources[0])
    await until(lambda: locations)
    assert locations[0].section == int(is_pdf) and not any(end > start for start, end in locations[0].spans)


async def test_quick_ask_reports_a_figure_that_is_not_found(user, server, tmp_path):
    server.script(say("It employs 7,777 people."))
    user.window.commands["quick_ask"].trigger()
    quick = user.window.findChild(Shell).quick
    (await quick._open_chat()).attach([write_text(tmp_path / "a.txt", PAGES[1])])
    quick.box.insertPlainText("How many people?")
    quick.box.submitted.emit()
    await until(lambda: quick.notices.text() == "7,777: not found in any passage that the model was given")
