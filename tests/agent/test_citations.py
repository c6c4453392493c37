from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.documents.citations.figures import Conventions, read_figures
from agent.documents.citations.resolve import resolve_citations
from agent.documents.citations.wording import supporting_text
from agent.markup import Formula, escape, scan
from agent.messages import Passage

TABLE = "Statement of Cash Flows\n(Millions) 2018 2017\nDepreciation 1,488 1,544\nPurchases of plant (1,577) (1,373)"


def passages(*texts):
    return {n: Passage("d", "plan_2031.pdf", 0, 100, text, 100 + len(text), 0, n=n) for n, text in enumerate(texts, 1)}


def checks(answer, *texts):
    return [(citation.n, citation.check) for citation in resolve_citations(answer, passages(*texts))]


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("It was 1577", "A total of 1,577 units."),
        ("It was 1,577.00", "A total of 1577 units."),
        ("Tổng cộng là 1.577 chiếc", "A total of 1,577 units."),
        ("Tổng cộng là 1,577 chiếc", "A total of 1,577 units."),
        ("It was 1,577 billion", "Doanh thu đạt 1.577 tỷ đồng."),
        ("Growth was 2.5%", "Tăng trưởng đạt 2,5%."),
        ("It was 1,577", "共计１，５７７台。"),
        ("共计１５７７台", "A total of 1,577 units."),
        ("It was 1,577", "A total of 1\u202f577 units."),
        ("It was $1.577 billion", "It cost $1,577 million."),
        ("It was $1.577bn", "It cost $1,577\nmillion."),
        ("It was **$1,577M**", "It cost $1,577 million."),
        ("支出为15.77亿美元", "It cost $1,577 million."),
        ("It was 120 million", "收入为1亿2000万元。"),
        ("收入为3万元", "单位：万元\n收入 3"),
        ("It was $1,577 million in 2018", TABLE),
        ("It was -$1,577 million", TABLE),
        ("It was −16.55%", "营业收入 -16.55%"),
        ("Revenue fell 16.55%", "Revenue change: -16.55%"),
        ("It was 12 percent", "It grew 12%."),
        ("It is $5 million", "We expect $5 to $7 million."),
        ("In 2019", "For 2018-2019."),
        ("There are 4", "It has four segments."),
        ("On 2018-12-31", "As of December 31, 2018."),
        ("3M spent 7 in Q4, on page 60 of plan_2031.pdf", "It spent 7."),
        ('It says "an efficient method"', "This is an ef-\nficient  method."),
        ("It says “the ﬁrst … to finish”", "We were the first company to finish."),
        ("Tổng là 1,577 tỷ USD", TABLE),
        ("It has 175B weights", "It has 175 billion weights."),
        ("It has 50,000 users", "It has 50K users."),
        ("It is 25, after 30 days", "Twenty-five of them, after thirty days."),
        ("1998年第12条规定30日内付5%", "一九九八年第十二条：三十日内付百分之五。"),
        ("2018年-2020年为5万-7万", "从2018年到2020年，介于5万至7万。"),
        ("In FY18 and 2018–19, by Table 3", "For 2018 and 2019."),
        ("It was $1{,}577$ million", "Spending ($m)\n1,577"),
        ("Sales fell to 90", "Sales, which rose before, were 90."),
        ("Costs fell 5%", "Costs were cut by 5%."),
        ("文中称「风险可控」", "总体风险\n可控。"),
    ],
)
def test_found(statement, source):
    assert checks(f"{statement} [1].", source) == [(1, "found")]


@pytest.mark.parametrize(
    ("statement", "source"),
    [
        ("It was 1,578", "A total of 1,577 units."),
        ("It was 577", "A total of 1,577 units."),
        ("It was 15", "A total of 15.77 units."),
        ("It was $1,577 billion", "It cost $1,577 million."),
        ("It was $1.577 million", "It cost $1,577 million."),
        ("It was $1,577", "It cost $1,577 million."),
        ("It was $1,577 billion", TABLE),
        ("It was -$1,488 million", TABLE),
        ("收入为3亿元", "收入为3万元。"),
        ("Doanh thu đạt 1,577 tỷ đồng", "Doanh thu đạt 1.577 tỷ đồng."),
        ("Doanh thu đạt 5 triệu đồng", "Doanh thu đạt 5 tỷ đồng."),
        ("It was 16.55%", "Change: -16.55%"),
        ("It was -5", "It was 5."),
        ("利润为-5万元", "利润为5万元。"),
        ("It was 5%", "There are 5 plants, and sales grew 12%."),
        ("It was 7 in 2017", "It was 7 in 2018."),
        ("It was $9,999 million for the year ended Dec. 31, 2018", TABLE + "\nDecember 31"),
        ("Chi 9 tỷ tại TP. Hồ Chí Minh năm 2018", "Chi 7 tỷ năm 2018."),
        ("Sales increased by 5%", "Sales decreased by 5%."),
        ("There was a 5% decline", "Sales grew 5%."),
        ("净利润同比下降70.13%", "收入 -16.55%\n净利润 70.13%"),
        ("收入下降，净利润为4,648元", "净利润 -4,648"),
        ("It was $2,018 million", TABLE),
        ("It was $31 million", TABLE + "\nDecember 31"),
        ("It was $8.89 million", "(Millions, except per share)\nEarnings 8.89"),
        ("It was USD 1,577B", TABLE),
        ("In 2018 it was 12B USD", TABLE),
        ("Q3 2018 sales were 5", "Q1 2018 sales were 5."),
        ("Được nghỉ 5 ngày", "Được nghỉ hằng năm 12 ngày."),
        ("It is 20", "It is twenty-five."),
        ('It is "legal to use"', "It is illegal to use."),
        ('It says "a slow method"', "This is a fast method."),
        ("Có câu “bán hàng”", "Đây là bàn hàng."),
    ],
)
def test_not_found(statement, source):
    assert checks(f"{statement} [1].", source) == [(1, "not_found")]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Sales grew [1].", [(1, "unchecked")]),
        ("Sales grew [9].", [(9, "not_found")]),
        ("1. Sales were 10 [1]", [(1, "found")]),
        ("It is 99. Sales were 10 [1]. It is 98.", [(1, "found")]),
        ("Sales were 11. [1] Costs were 20. [2]", [(1, "not_found"), (2, "found")]),
        ("[1] Sales were 10. [2] Costs were 20.", [(1, "found"), (2, "found")]),
        ("[1] Sales were 10. [1]", [(1, "found"), (1, "unchecked")]),
        ("Sales were 10. Costs were 20. [1] [2]", [(1, "found"), (2, "found")]),
        ("Sales were 11. Costs were 20. [1, 2]", [(1, "not_found"), (2, "not_found")]),
        ("Sales were 10.\n[1]", [(1, "found")]),
        ("Sales were 10 [1] and costs 20 [2].", [(1, "found"), (2, "found")]),
        ("Sales were 10 [2] and costs 20 [1].", [(2, "not_found"), (1, "not_found")]),
        ("Sales were 10 and costs 20 [1][2].", [(1, "found"), (2, "found")]),
        ("Sales were 10 and costs 21 [1, 2].", [(1, "not_found"), (2, "not_found")]),
        ("According to [1], sales were 10, and per [2] costs were 20.", [(1, "found"), (2, "found")]),
        ("销售额为10【1】。成本为21。［2］", [(1, "found"), (2, "not_found")]),
        ("Both rose [1-2].", [(1, "unchecked"), (2, "unchecked")]),
        ("| Sales | 10 [1] |\n| Costs | 22 [2] |", [(1, "found"), (2, "not_found")]),
        ("The figures for 10 shops are [1]:\n\n- Sales: 99\n- Costs: 20 [2]", [(1, "not_found"), (2, "found")]),
        ("According to [1]:\n- Sales: 10\n\nIt is 99.", [(1, "found")]),
        ("| Sales | 99 |\n| Again | 10 |\n\n[1]", [(1, "not_found")]),
        ("It is 99.\n\nSales were 10.\n\n**Source:** [1]", [(1, "found")]),
        ("Sales were 11. (See [1].)", [(1, "not_found")]),
        ("销售增加了[1]，成本为20[2]。", [(1, "unchecked"), (2, "found")]),
        ("As shown in the table [1], sales were 10, while the note [2] gives 20.", [(1, "found"), (2, "found")]),
        ("Sales: 10 m[1]. And 10 [1, p. 60]. And 10 [Passage 1]. And 10 [^1]. And 10 \\[1\\].", [(1, "found")] * 5),
        ("It follows [2019] UKSC 5.", []),
        ("Sales were 10[1].", [(1, "found")]),
        ("Use `a[1]`, a[1], m[1][2] or $x_[1]$, and see [1](https://example.org).", []),
        ("```python\nitems[1]\n\nprint([2])\n```\n\n    rows[1]", []),
        ("```python\nstill_streaming = [1]", []),
    ],
)
def test_each_marker_answers_for_its_own_words(answer, expected):
    assert checks(answer, "Sales were 10.", "Costs were 20.") == expected


@pytest.mark.parametrize(
    "answer",
    [
        "Dense retrieval [12] beats it by 9% [1].",
        "As shown in earlier work [2], it wins by 9% [1].",
        'It says "work [2], dense retrieval" wins [1].',
    ],
)
def test_a_documents_own_marks_are_not_citations(answer):
    paper = "As shown in earlier work [2], dense retrieval [12] wins by 9%."
    assert checks(answer, paper, "Something else.") == [(1, "found")]


@pytest.mark.parametrize(
    ("answer", "source", "expected"),
    [
        ("Plant cost $1,577 million [1].", TABLE, "Purchases of plant (1,577) (1,373)"),
        (
            "Frost hit [1].",
            "Sales rose. A late frost hit\nthe terraces. Costs fell.",
            "A late frost hit\nthe terraces.",
        ),
        ("成本下降了[1]。", "收入增长。成本明显下降。利润持平。", "成本明显下降。"),
        ("It paid 7 [1].", "Acme Inc. paid 7 to J. Doe. That was all.", "Acme Inc. paid 7 to J. Doe."),
    ],
)
def test_the_span_is_the_supporting_sentence(answer, source, expected):
    given_passages = passages(source)
    (citation,) = resolve_citations(answer, given_passages)
    assert supporting_text(citation, given_passages[1]) == expected


@pytest.mark.parametrize(
    "text", ["$5 and $10", "US$5, or US$ 6", "$5-$10", "从$5涨到$10", "$5 [1], in ($) terms", "`$x$`"]
)
def test_money_is_not_maths(text):
    assert not [item for item in scan(text) if isinstance(item, Formula)]


def test_a_rounded_figure_is_not_found_but_its_row_is_shown():
    given_passages = passages(TABLE + "\nProceeds 1 58")
    (citation,) = resolve_citations("It was $1.58 billion [1].", given_passages)
    assert (citation.check, citation.missing) == ("not_found", ("$1.58 billion (rounded)",))
    assert supporting_text(citation, given_passages[1]) == "Purchases of plant (1,577) (1,373)"


def test_maths_in_every_spelling():
    found = [(it.latex, it.display) for it in scan("For $5, $2x$ and \\(y\\): $$a\nb$$ \\[c\\]")]
    assert found == [("2x", False), ("y", False), ("a\nb", True), ("c", True)]


@given(st.integers(0, 10**12), st.integers(0, 99))
def test_a_number_reads_alike_in_every_spelling(whole, cents):
    english = f"{whole:,}.{cents:02}"
    wide = english.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)})
    vietnamese = english.translate(str.maketrans(",.", ".,"))
    for text in (f"It is {english} now", f"共{wide}元", f"Tổng số là {vietnamese} đồng", english.replace(",", "")):
        assert [it.value for it in read_figures(text, Conventions.of(text))] == [Decimal(f"{whole}.{cents:02}")]


pieces = st.sampled_from(
    [
        *'1209.,-()$%"“”`\n 万亿。a[]\\|',
        "[1]",
        "[2]",
        " million",
        "Source:",
        ":",
        "十",
        "fell ",
        "9" * 40,
        "```",
        "ﬁ",
        "½",
        "٣",
        "İ",
    ]
)
noise = st.lists(pieces | st.text(max_size=2), max_size=25).map("".join)


@given(noise, noise.filter(str.strip))
def test_any_answer_resolves_to_places_that_exist(answer, source):
    for citation in resolve_citations(f"{answer} [1]", passages(source)):
        assert answer.join(["", " [1]"])[citation.marker[0]] in "[【［"
        assert all(100 <= start < end <= 100 + len(source) for start, end in citation.spans)


def test_quoted_text_holds_no_markup():
    assert not list(scan(escape("See [12] and $x$, for $5.")))
