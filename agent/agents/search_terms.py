"""Has the model write the search terms, where the question's own words would find little."""

import re
from string import Template

import resources
from agent.documents.document import Document
from agent.documents.terms import query_phrases
from agent.errors import ModelError, ModelSetupError
from agent.events import Waiting
from agent.run import Run
from agent.text import HAN, one_line
from agent.tools.notes import consultant_of

_SCRIPTS = {
    "chinese": re.compile(f"[{HAN}]"),
    "vietnamese": re.compile("[đươăạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏốồổỗộớờởỡợụủứừửữựỳỵỷỹ]", re.IGNORECASE),
}
_ENOUGH_FOUND = 0.8
_HARDLY_FOUND = 0.3
_LONG_ENOUGH_TO_BE_HARD = 6  # words and pairs of words
_FILES_SAMPLED = 50
_SAMPLE = 300  # characters


async def search_terms(run: Run) -> list[str]:
    """Most questions need none, and cost no request."""
    documents = [document for _, document in run.files.texts(run.files.ready)]
    if sum(document.tokens for document in documents) <= run.budget:
        return []
    question = run.queries[0]
    samples = {script_of(it): it for it in map(sample_of, documents[:: len(documents) // _FILES_SAMPLED + 1])}
    found = await run.files.coverage(question)
    is_hard = found < _HARDLY_FOUND and len(query_phrases(question)) >= _LONG_ENOUGH_TO_BE_HARD
    # Plain letters whose words are found may be Vietnamese without accents, or a code.
    is_foreign = script_of(question) not in samples and (found < _ENOUGH_FOUND or script_of(question) != "other")
    return await write_terms(run, question, "\n\n".join(samples.values())) if is_hard or is_foreign else []


async def write_terms(run: Run, question: str, samples: str) -> list[str]:
    run.emit(Waiting("Choosing words to search for"))
    prompt = Template(resources.prompt("search_terms")).substitute(samples=samples, question=question)
    try:
        return [one_line(await consultant_of(run).consult(run, prompt), 400)]
    except ModelSetupError:
        raise
    except ModelError:
        run.notify_once("The model wrote no search terms, so only the question's own words were searched for.")
        return []


def sample_of(document: Document) -> str:
    return one_line(document.passage(document.chunks[len(document.chunks) // 2], "").text, _SAMPLE)


def script_of(text: str) -> str:
    letters = sum(map(str.isalpha, text))
    return next((name for name, marks in _SCRIPTS.items() if len(marks.findall(text)) > letters / 16), "other")
