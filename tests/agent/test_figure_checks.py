"""Every figure in an answer is checked, whether or not a marker covers it."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent import Assistant
from agent.documents.citations.evidence import Evidence
from agent.documents.citations.resolve import check_answer, resolve_citations
from agent.documents.citations.wording import get_figure_text, supporting_text
from agent.export import save_answer
from agent.export.table import rows_of
from agent.messages import Citation, FigureCheck, Notice, Passage, Text
from tests.fakes.files import write_pdf, write_text
from tests.fakes.server import call, citing, say

CASH_FLOWS = "Cash Flows\n(Millions) 2018 2017\nDepreciation 1,488 1,544\nPurchases of plant (1,577) (1,373)"
STAFF = "The company employs 412 people."


def create_passages(*texts):
    return {n: Passage("d", "plan_2031.pdf", 0, 100, text, 100 + len(text), 0, n=n) for n, text in enumerate(texts, 1)}


def get_figure_results(answer, parts):
    return [(get_figure_text(part, answer), part.check) for part in parts if isinstance(part, FigureCheck)]


def get_reply_results(turn):
    return get_figure_results(turn.reply.text, turn.reply.parts)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("[1] plan_2031.pdf, p. 96\n$9,999 million", [("$9,999 million", "not_found")]),
        ("It was **$1,577** million.", [("$1,577 million", "found")]),
        ("It was $1,577 billion.", [("$1,577 billion", "not_found")]),
        ("It has 412 staff [2]. It has 77 plants.", [("412", "found"), ("77", "not_found")]),
        ("It has 412 staff [1].", [("412", "not_found")]),
        ("It has 412 staff and 77 plants [9].", [("412", "found"), ("77", "not_found")]),
        ("| Year | Plant |\n| --- | --- |\n| 2018 | 1,578 |", [("2018", "found"), ("1,578", "not_found")]),
        ("## 1. Staff\n\n1. It has 412.\n2. See page 7.\n\nStep 3: done.", [("412", "found")]),
        ("It gives the figure 9,999.", [("9,999", "not_found")]),
        ("See Table 3.1 and Note 12.", []),
        ("Cash flow item 1,578 is wrong.", [("1,578", "not_found")]),
        ("It is `77`.\n\n```\n88\n```\n\n```python\nx = 99\n```", [("77", "not_found"), ("88", "not_found")]),
        ("It is $\\frac{1{,}577}{2018}$.", [("1{,}577", "found"), ("2018", "found")]),
        ("支出为15.77亿美元，员工４１３人。", [("15.77亿", "found"), ("４１３", "not_found")]),
        (unicodedata.normalize("NFD", "Tổng số là 412 người, ở 7 tỉnh."), [("412", "found"), ("7", "not_found")]),
        ("Answer:\n\n**42.**", [("42", "not_found")]),
        ("Revenue was 45M, as 3M says in its 10-K.", [("45M", "not_found")]),
        ("见 https://a.test/1，收入为9999万。", [("9999万", "not_found")]),
        ("It has 412 staff (lines 10-14, slide 3, Section 4.2, 第5章).", [("412", "found")]),
        ("It closed on 31.12.2018.", [("31.12.2018", "not_found")]),
    ],
)
def test_check_answer_reports_each_figure(answer, expected):
    assert get_figure_results(answer, check_answer(answer, Evidence(create_passages(CASH_FLOWS, STAFF)))) == expected


def test_uncited_figure_points_at_its_row():
    (figure,) = check_answer("Plant cost $1,577 million.", Evidence(create_passages(CASH_FLOWS, STAFF)))
    ((start, end),) = figure.spans
    assert (figure.n, CASH_FLOWS[start - 100 : end - 100]) == (1, "Purchases of plant (1,577) (1,373)")


@pytest.mark.parametrize(
    "statement", ["Depreciation was $9,999 million in 2018", "Goodwill was 7", 'It says "no cash"']
)
def test_failed_citation_highlights_nothing(statement):
    passages = create_passages(CASH_FLOWS)
    (citation,) = resolve_citations(f"{statement} [1].", passages)
    assert (citation.check, citation.spans, supporting_text(citation, passages[1])) == ("not_found", (), "")


def test_invented_marker_is_reported_when_a_passage_has_the_same_footnote():
    passages = create_passages("Dense retrieval [12] wins.")
    (citation,) = resolve_citations("Revenue doubled [12].", passages)
    assert (citation.n, citation.check) == (12, "not_found")


@given(st.lists(st.tuples(st.integers(1, 10**9), st.sampled_from(["", " [1]", " [7]"]), st.sampled_from(["", "**"]))))
def test_every_generated_figure_is_checked_once(items):
    answer = " ".join(f"It is {stars}{value:,}{stars} now{marker}." for value, marker, stars in items)
    expected = [(f"{value:,}", "found" if value == 412 else "not_found") for value, _, _ in items]
    assert get_figure_results(answer, check_answer(answer, Evidence(create_passages(STAFF)))) == expected


fragments = st.sampled_from([*'120.,-()$%"`*\n 万a\\|{}\u0301', "[1]", "[2]", " million", "Source:", "```", "page "])


@given(st.lists(fragments, max_size=30).map("".join))
def test_figure_spans_are_valid_for_any_answer(answer):
    for part in check_answer(answer, Evidence(create_passages(CASH_FLOWS))):
        if isinstance(part, FigureCheck):
            assert any(map(str.isdigit, answer[slice(*part.span)]))
            assert all(100 <= start < end <= 100 + len(CASH_FLOWS) for start, end in part.spans)


async def test_uncited_figures_are_stored_and_exported(chat, server, tmp_path):
    server.script(say("It employs 412 people in 77 plants."))
    chat.attach([write_pdf(tmp_path / "report.pdf", [STAFF])])
    turn = await chat.send("How many people?")
    assert get_reply_results(turn) == [("412", "found"), ("77", "not_found")]
    assert (await chat.workspace.app.history.load(chat.id)).turns[0].reply == turn.reply
    save_answer(turn.question, turn.reply, chat.passages, tmp_path / "answer.md")
    assert "77: not found in any passage" in (tmp_path / "answer.md").read_text(encoding="utf-8")


def test_command_line_prints_uncited_figures(quire, server, tmp_path):
    server.script(say("It employs 412 people in 77 plants."))
    done = quire("ask", "Staff?", "--file", write_pdf(tmp_path / "report.pdf", [STAFF]), "--base-url", server.url)
    assert done.stdout.splitlines()[-2:] == [
        "77 - not found in any passage that the model was given",
        "412 - not cited, but found in the source: report.pdf, p. 1",
    ]


async def test_chat_without_sources_checks_markers_but_not_figures(chat, server):
    server.script(say("It has 77 plants [1]."))
    reply = (await chat.send("How many plants?")).reply
    assert [(citation.n, citation.check) for citation in reply.all(Citation)] == [(1, "not_found")]
    assert not reply.all(FigureCheck)


async def test_computed_figure_is_unchecked_unless_the_model_supplied_it(chat, server, tmp_path):
    chat.attach([write_text(tmp_path / "sales.csv", "shop,amount\nHue,120\nHanoi,235\n")])
    server.script(call(("sql", {"query": "SELECT sum(amount), 999 FROM sales"})), say("It is 355, not 999."))
    assert get_reply_results(await chat.send("Total?")) == [("355", "unchecked"), ("999", "not_found")]


async def test_figure_from_pasted_text_is_unchecked(chat, server, tmp_path):
    chat.attach([write_text(tmp_path / "staff.txt", STAFF)])
    server.script(say("The mail says 500, not 600."))
    turn = await chat.send((Text("Is it 600? ", origin="typed"), Text("We have 500 staff.", origin="pasted")))
    assert get_reply_results(turn) == [("500", "unchecked"), ("600", "not_found")]


async def test_uncited_figure_in_a_comparison_is_checked_and_exported(chat, server, tmp_path):
    chat.attach([write_text(tmp_path / "staff.txt", STAFF)])
    server.script(say("It has 412 staff [1]. It has 7,777 plants."))
    turn = await chat.compare(["Size?"])
    assert get_reply_results(turn) == [("412", "found"), ("7,777", "not_found")]
    assert rows_of(turn.reply, chat.passages)[1][2].endswith("7,777 (not found in the cited passage)")


@pytest.mark.parametrize("change", ["edit attachment", "edit", "edit and keep a copy", "replace"])
async def test_value_from_before_an_edit_is_not_found(engine, server, tmp_path, change):
    path = write_text(tmp_path / "Leases" / "hanoi.txt", "The rent is 900.")
    chat = engine.new_chat(Assistant(server.llm))
    if change != "edit attachment":
        await chat.use_libraries([(await engine.libraries.add(path.parent)).id])
    else:
        chat.attach([path])
    server.script(say("It is 900 [1]."), citing("It is 900 [1]. It is 900. It is 1,950 [n].", "1,950"))
    assert get_reply_results(await chat.send("Rent?")) == [("900", "found")]

    if change == "edit and keep a copy":
        write_text(path.with_name("old.txt"), "The rent is 900.")
    elif change == "replace":
        path = path.rename(path.with_name("hanoi v2.txt"))
    write_text(path, "The rent is 1,950.")
    turn = await chat.send("Rent?")
    assert (
        "hanoi.txt (edited or removed since, so [1] are out of date)" in server.requests[-1]["messages"][-1]["content"]
    )
    assert any("hanoi.txt was edited" in notice.text for notice in turn.all(Notice))
    assert [(citation.check, citation.outdated) for citation in turn.all(Citation)] == [
        ("not_found", True),
        ("found", False),
    ]
    uncited_reason = None if change == "edit and keep a copy" else "outdated"
    assert [figure.reason for figure in turn.all(FigureCheck)] == ["outdated", uncited_reason, None]
