import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.documents.mentions import mentions

DECOMPOSED = unicodedata.normalize("NFD", "Hợp đồng.docx")
LABELS = ["a.pdf", "a.pdf copy.pdf", "example.txt", "2023/tax.csv", "2024/tax.csv", "报告.pdf", "me@2x.png", DECOMPOSED]


@pytest.mark.parametrize(
    ("question", "labels"),
    [
        ("What is in @A.PDF?", {"a.pdf"}),
        ("(@a.pdf copy.pdf) and @a.", {"a.pdf copy.pdf", "a.pdf"}),
        ("请总结＠报告.pdf的内容", {"报告.pdf"}),
        ("Tóm tắt @hợp đồng giúp tôi", {DECOMPOSED}),
        ("@tax.csv", {"2023/tax.csv", "2024/tax.csv"}),
        ("@2024/tax.csv", {"2024/tax.csv"}),
        ("@me@2x.png", {"me@2x.png"}),
        ("Write to bob@a.pdf, bob@example.com or 张三@example.com", set()),
        ("See https://site.test/@example, @about and @ a.pdf", set()),
    ],
)
def test_the_files_that_a_question_names(question, labels):
    assert mentions(question, LABELS)[:2] == (labels, [])


def test_a_mistyped_name_is_told_from_other_uses_of_the_sign():
    assert mentions("Is @b.pdf about @property?", LABELS).unknown == ["b.pdf"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(min_size=1).filter(lambda it: it[0].isalnum()), st.text().filter(lambda it: not {*it} & {*"@＠"}))
def test_any_name_is_found_and_taken_out(name, words):
    found = mentions(f"{words} @{name}.pdf", [f"{name}.pdf"])
    assert (found.labels, found.rest) == ({f"{name}.pdf"}, unicodedata.normalize("NFC", words).strip())
