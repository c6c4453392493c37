"""Questions with known answers, through the real engine and a real model."""

import asyncio
import json
import random
import re
import time
import unicodedata
from decimal import Decimal
from statistics import median
from typing import NamedTuple

from agent import Assistant, Engine
from agent.documents.citations.wording import get_figure_text
from agent.events import ReasoningDelta, TextDelta
from agent.messages import Citation, FigureCheck, Notice
from agent.models.endpoint import BUILT_IN
from tests.benchmarks.measuring import fresh_home, report

DEFAULT_SETS = ("financebench", "mmlongbench")
MAX_TEXT_ANSWER_LENGTH = 30
QUESTION_TIMEOUT_SECONDS = 1_200
# Scoring has a number grammar of its own, so that a fault in the product's cannot hide.
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_SINGLE_VALUE = re.compile(rf"-?\$?({_NUMBER.pattern})%?")
_MARKER = re.compile(r"\[\d+(?:[,-] ?\d+)*\]")
_SCALES = [Decimal(1000) ** exponent for exponent in range(-2, 3)]


class Result(NamedTuple):
    is_correct: bool
    has_marker: bool
    reaches_evidence: bool
    is_found: bool
    has_warning: bool
    prompt_tokens: int
    reply_tokens: int
    seconds_to_first_token: float


def load_questions(corpus, set_names, seed):
    """Return the questions that a rule can score, shuffled: one value for a PDF, or a short span for a text."""
    questions = []
    for set_name in set_names:
        for line in (corpus / set_name / "questions.jsonl").read_bytes().splitlines():
            question = json.loads(line)
            answer = str(question["answer"])
            if _SINGLE_VALUE.fullmatch(answer) if "pages" in question else 0 < len(answer) <= MAX_TEXT_ANSWER_LENGTH:
                questions.append(question | {"answer": answer, "path": corpus / set_name / "docs" / question["doc"]})
    random.Random(seed).shuffle(questions)
    return questions


def is_correct(reply, expected):
    """Whether `reply` contains `expected`. A value may be unrounded, unsigned, or scaled by a power of 1,000."""
    reply = _MARKER.sub(" ", reply)
    if not (match := _SINGLE_VALUE.fullmatch(expected)):
        return normalize_text(expected) in normalize_text(reply)
    value = Decimal(match[1].replace(",", "").removesuffix(".00"))
    is_count = value == value.to_integral() and value < 1000
    tolerance = 0 if is_count else Decimal("0.5").scaleb(value.as_tuple().exponent)
    scales = [1] if is_count or expected.endswith("%") else _SCALES
    numbers = [Decimal(number.replace(",", "")) for number in _NUMBER.findall(reply)]
    return any(abs(number * scale - value) <= tolerance for number in numbers for scale in scales)


def normalize_text(text):
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def contains_evidence(passage, question):
    if "pages" in question:
        return passage.page in question["pages"]
    evidence = question["evidence"]
    spans = [evidence] if isinstance(evidence, str) else evidence
    return any(normalize_text(span) in normalize_text(passage.text) for span in spans)


async def ask_question(engine, assistant, question, think):
    chat = engine.new_chat(assistant)
    chat.thinking = think
    chat.attach([question["path"]])
    await chat.files.settle()
    token_times = []
    chat.subscribe(lambda event: isinstance(event, TextDelta | ReasoningDelta) and token_times.append(time.monotonic()))
    timeout = asyncio.get_running_loop().call_later(QUESTION_TIMEOUT_SECONDS, chat.stop)
    started = time.monotonic()
    turn = await chat.send(question["question"])
    timeout.cancel()

    reply, passages = turn.reply, chat.passages
    citations = [citation for citation in reply.all(Citation) if citation.n in passages]
    on_evidence = [citation for citation in citations if contains_evidence(passages[citation.n], question)]
    failures = [check for check in (*reply.all(Citation), *reply.all(FigureCheck)) if check.check == "not_found"]
    requests = [step for step in turn.steps.values() if step.kind == "request"]
    result = Result(
        is_correct=turn.answered and is_correct(reply.text, question["answer"]),
        has_marker=bool(citations),
        reaches_evidence=bool(on_evidence),
        is_found=any(citation.check == "found" for citation in citations) and not failures,
        has_warning=bool(failures) or not turn.answered,
        prompt_tokens=sum(step.tokens_in for step in requests),
        reply_tokens=sum(step.tokens_out for step in requests),
        seconds_to_first_token=(token_times or [time.monotonic()])[0] - started,
    )
    record = {
        "id": question["id"],
        "question": question["question"],
        "expected": question["answer"],
        "reply": reply.text,
        "evidence_sent": any(contains_evidence(passage, question) for passage in passages.values()),
        "not_found": [get_figure_text(check, reply.text) for check in failures if isinstance(check, FigureCheck)],
        "notices": [notice.text for notice in turn.all(Notice)],
    }
    print(f"  {json.dumps(record | result._asdict(), ensure_ascii=False)}", flush=True)
    await engine.close_chat(chat.id)
    return result


async def measure_answers(options):
    questions = load_questions(options.corpus, options.sets or DEFAULT_SETS, options.seed)[: options.questions]
    async with Engine() as engine:
        assistant = Assistant(engine.model_at(BUILT_IN, str(options.model)))
        await assistant.llm.prepare(assistant.system_message, assistant.tool_specs, lambda _: None)
        results = [await ask_question(engine, assistant, question, options.think) for question in questions]

    def report_count(name, matches):
        matches = list(matches)
        report(name, f"{sum(matches)} of {len(matches)}")

    correct = [result for result in results if result.is_correct]
    report_count("correct", (result.is_correct for result in results))
    report_count("with a marker that cites a passage", (result.has_marker for result in results))
    report_count("with a citation that reaches the evidence", (result.reaches_evidence for result in results))
    report_count("correct, with a citation that is found", (result.is_found for result in correct))
    report_count("wrong, with no warning", (not (result.is_correct or result.has_warning) for result in results))
    report("prompt tokens, median", f"{median(result.prompt_tokens for result in results):,.0f}")
    report("reply tokens, median", f"{median(result.reply_tokens for result in results):,.0f}")
    report("time to the first token, median", f"{median(result.seconds_to_first_token for result in results):.0f} s")


def run(options):
    if not (options.corpus and options.model):
        return report("not run", "it needs --corpus and --model")
    with fresh_home():
        return asyncio.run(measure_answers(options))
