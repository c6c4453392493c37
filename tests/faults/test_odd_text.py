"""Our own parsers of text, on a jumble of their marks and on one mark repeated far beyond the usual."""

import io
import random
import re

import docx
import pytest

from agent.documents import jobs, query
from agent.documents.citations.resolve import resolve_citations
from agent.documents.follow_ups import context_of
from agent.documents.mentions import mentions
from agent.documents.sql import Source
from agent.documents.sql.database import Database
from agent.export.markdown import as_markdown
from agent.export.report import report_of
from agent.export.word import as_docx
from agent.markup import markdown
from agent.messages import Message, Passage, Text
from agent.models.calls import arguments_of, read_text_call
from agent.models.reply_parser import ReplyParser
from tests.fakes.files import write_text
from tests.faults.seeds import LONG, seeds

pytestmark = pytest.mark.timeout(1800 if LONG else 300)

WORD = "qz"
PLAIN = [*' \n\t1.,-()"北é²٣', "\n\n", "9" * 40, *[f" {WORD} "] * 5]
ANSWER = [*"[]`*_$\\#|<:“”%\r\0", "[1]", "[1-3]", "```", "**", "$$", "> ", "- ", "1. ", "|-|\n", "~~", "\ufdd0", "万"]
ANSWER += [" million", "1,577", "FY18", "fell ", "Source: ", "    ", "![", "999999999. "]
RTF = [
    *"{}",
    r"\par ",
    r"\cell ",
    r"\row ",
    r"\intbl ",
    r"\'e9",
    r"\u-10179 ",
    r"{\footnote ",
    r"\nestcell ",
    r"\pard ",
]
RTF += [r"\strike ", r"\super ", r"\ansicpg936 ", r"\ansicpg-1 ", r"\outlinelevel1 ", r"\bin-5 ", r"\f9999999999 "]
TABLE = [*',,;|\n\n"$%', "a,b\n", "1,2\n", "Total", "2024", '="', "1e99", "31/01/2024", "sep=", "n/a", "1.200"]
QUESTION = [*"?@/第页呢", "page ", "pages ", "FY", " and ", " to ", "@a", "@a.pdf", "İ", "e\u0301", "twenty-", "十"]
REPLY = [*"{}>`:'\\", "<tool_call>", "</tool_call>", "<function=", "<parameter=", "</function>", "<code>", "</code>"]
REPLY += ["<think>", "</think>", "```", "✿FUNCTION✿", "✿ARGS✿", '{"name": "f", "arguments": ', "["]


def jumbles(marks, quick, long):
    """Every tenth ends in a few marks, repeated for 5,000 characters."""
    for seed in seeds(quick, long):
        chance = random.Random(seed)
        text = "".join(chance.choices(PLAIN + marks, k=chance.randrange(40)))
        unit = "".join(chance.choices(PLAIN + marks, k=chance.randint(1, 3)))
        yield text + unit * (5_000 // len(unit)) * (seed % 10 == 9)


def test_an_answer_is_checked_and_exported_with_all_its_words():
    texts = list(jumbles(ANSWER, 40, 3000))
    for at, (text, source) in enumerate(zip(texts, reversed(texts), strict=True)):
        passages = {1: Passage("a", "a.pdf", 0, 0, f"x{source}", len(source) + 1, 9, n=1)}
        citations = resolve_citations(text, passages)
        assert all(0 <= start < end <= len(source) + 1 for it in citations for start, end in it.spans), text
        report = report_of("", Message("assistant", (Text(text), *citations)), passages)
        written = as_markdown(report).decode().partition("## Sources")[0]
        shown = re.sub("<[^>]*>", "", markdown().render(text))
        assert written.count(WORD) >= shown.count(WORD) or "|" in text, text  # a table drops surplus cells
        if at % 10 == 0 and not re.search("```|~~~", text):  # Word has no place for the language of code
            assert docx.Document(io.BytesIO(as_docx(report))).element.xml.count(WORD) >= written.count(WORD), text


def test_rtf_loses_no_word(tmp_path):
    for text in jumbles(RTF, 100, 10_000):
        sections, _ = jobs.read_whole("doc", write_text(tmp_path / "a.rtf", rf"{{\rtf1 {text}}}"))
        read = "".join(it.text for it in sections).encode().decode()
        assert read.count(WORD) == text.count(WORD) or (WORD in read and "footnote" in text), text  # alike are one


def test_a_table_loses_no_word_and_loads(tmp_path):
    for text in jumbles(TABLE, 100, 5000):
        sections, _ = jobs.read_whole("delimited", path := write_text(tmp_path / "a.csv", f"{text} "))
        assert (WORD in text) == any(WORD in it.text for it in sections), text
        schema = Database((Source("t", "delimited", path),)).answer("").text
        assert "could not be loaded" not in schema or re.search("2,000 columns|1,000 tables", schema), text


def test_a_question_is_understood_somehow():
    for text in jumbles(QUESTION, 100, 10_000):
        assert all(it.phrase and it.weight > 0 for it in query.clauses(text, lambda codes: [False] * len(codes)))
        assert all(page >= query.LAST_PAGE for page in query.pages_named(text))
        assert context_of(["Tea?", text]) in ("", "Tea?")
        named = mentions(text, ["a.pdf", "İ/a é.txt"])
        assert named.rest.count(WORD) == text.count(WORD) and ("@" in text or not named.labels), text


def test_whatever_is_taken_for_a_call_can_be_stored():
    for text in jumbles(REPLY, 200, 20_000):
        parser = ReplyParser(find_calls=True)
        for at in range(0, len(text), 7):
            parser.feed(text[at : at + 7])
        parser.flush()
        for call in (read_text_call(body, []) for body in parser.call_bodies):
            assert call.id and isinstance(arguments_of(call), dict | None), text
