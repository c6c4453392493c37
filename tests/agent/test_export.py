import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agent.documents.citations.resolve import resolve_citations
from agent.errors import QuireError
from agent.export import save_answer
from agent.export.markdown import as_markdown
from agent.export.report import report_of
from agent.export.word import as_docx
from agent.messages import Message, Passage, Text

PASSAGES = {
    1: Passage("a", "Tea news (https://tea.test/a_b)", 0, 0, "It cost $1,577.", 15, 9, heading="Tea news", n=1),
    2: Passage("b", "report.pdf", 59, 0, "Output was 40 tonnes.", 21, 9, page=60, n=2),
}
ANSWER = """It cost **$1,577** [1], and output was 45 tonnes [2]. More is rumoured [9].

## 收入

**收入：**为 $x^2$, `a | b`

1. First
   - Chè xanh
2. Second

Between.

1. Again

| Mill | Tonnes |
| --- | ---: |
| Alder | 40 [2] |

![a plot](https://spy.test/p.png) <img src="https://spy.test/q.png"> [run](file:///etc/passwd)

```python
print("<b>")
```"""
SCRAPS = [
    "![",
    "](",
    "http://x.test/a",
    ")",
    "[1]",
    "]",
    "[",
    "<img src=x>",
    "<",
    "`",
    "``",
    "```",
    "$",
    "$$",
    "\\",
    "|",
]
SCRAPS += [
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "> ",
    "    ",
    "# ",
    "**",
    "*",
    "!",
    "a",
    " ",
    "&lt;",
    "<br>",
    ": ",
    "\x0c",
    "(",
    "~~",
]
SCRAPS += ["\n| a | b |\n| - | - |\n| ", "&#10;", "中"]


def reply(text):
    return Message("assistant", (Text(text), *resolve_citations(text, PASSAGES)))


def saved(path, text=ANSWER):
    save_answer("What did it cost?", reply(text), PASSAGES, path)
    return path


def test_markdown_keeps_its_form_and_lists_its_sources(tmp_path):
    text = saved(tmp_path / "a.md").read_text(encoding="utf-8")
    assert text.startswith("# What did it cost?\n\nIt cost **$1,577** [1], and output was 45 tonnes [2]†.")
    for kept in (
        "## 收入",
        "$x^2$, `a | b`",
        "1. First\n   - Chè xanh\n2. Second",
        "| --- | --: |",
        '```python\nprint("<b>")',
    ):
        assert kept in text
    assert text.partition("## Sources\n\n")[2].split("\n\n") == [
        "[1] Tea news. [https://tea.test/a\\_b](https://tea.test/a_b)",
        "[2] report.pdf, p. 60 **† not found in the source: 45**",
        "[9] No source **† cites nothing: the model was given no such passage**\n",
    ]


def test_word_gets_real_headings_lists_and_tables_and_nothing_to_fetch(tmp_path):
    document = docx.Document(saved(tmp_path / "a.docx"))
    paragraphs = {it.text: it for it in document.paragraphs}
    styles = {
        "What did it cost?": "Heading 1",
        "收入": "Heading 2",
        "First": "List Number",
        "Chè xanh": "List Bullet 2",
    }
    assert {text: paragraphs[text].style.name for text in styles} == styles
    first, second, again = (paragraphs[it]._p.pPr.numPr.numId.val for it in ("First", "Second", "Again"))
    assert first == second != again
    assert [run.text for run in paragraphs["收入：为 x^2, a | b"].runs if run.bold] == ["收入："]
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [
        ["Mill", "Tonnes"],
        ["Alder", "40 [2]"],
    ]
    assert "[2] report.pdf, p. 60 † not found in the source: 45" in paragraphs
    outside = {(it.reltype.rpartition("/")[2], it.target_ref) for it in document.part.rels.values() if it.is_external}
    assert outside == {("hyperlink", "https://spy.test/p.png"), ("hyperlink", "https://tea.test/a_b")}
    assert b"&lt;img" in zipfile.ZipFile(tmp_path / "a.docx").read("word/document.xml")


def test_an_answers_own_title_is_kept_and_a_cut_one_says_so():
    cut = Message("assistant", (Text("# Tea\n\nHalf a"),), complete=False)
    assert as_markdown(report_of("Why?", cut, {})) == b"# Tea\n\nHalf a\n\n*This answer was cut short.*\n"


@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_no_text_becomes_a_picture_or_html_in_a_viewer(text):
    written = as_markdown(report_of(text, reply(text), PASSAGES)).decode()
    tokens = MarkdownIt("commonmark").enable("table").parse(written)
    kinds = {it.type for token in tokens for it in (token, *(token.children or ()))}
    assert not kinds & {"image", "html_inline", "html_block"}


def test_word_takes_what_xml_cannot_hold_and_lists_of_any_depth():
    text = "a\x00\x0b\uffff [x](http://a.test/\x01)\n\n" + "".join(f"{'   ' * n}1. deep\n" for n in range(6))
    assert as_docx(report_of("\x02" + "long " * 200, reply(text), {})).startswith(b"PK")


@pytest.mark.parametrize(("name", "mend"), [("a.pdf", "The window also saves PDF"), ("a.csv", r"\.md or \.docx")])
def test_another_format_is_refused_with_the_mend(tmp_path, name, mend):
    with pytest.raises(QuireError, match=mend):
        saved(tmp_path / name)
